#!/usr/bin/env bash
# Checks this machine's GPU with dragsweep's kernels, and writes gpu-check-report.txt in the current folder.
# It needs NVIDIA's driver and nothing else. `check --help` lists the options.
#
# To run it under a tool:  RUN_UNDER=compute-sanitizer ./check --sweeps 26 --no-timing
set -uo pipefail
here=$(cd "$([[ $0 == */* ]] && echo "${0%/*}" || echo .)" && pwd)
read -ra tool <<<"${RUN_UNDER:-}"
{
  if command -v nvidia-smi >/dev/null; then nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv,noheader; fi
  ${tool[@]+"${tool[@]}"} "$here/runtime/bin/java" --add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED -XX:+UseParallelGC \
    -XX:ObjectAlignmentInBytes=32 -Dslf4j.internal.verbosity=ERROR -cp "$here/lib/*" org.dragsweep.cli.GpuCheckCommand "$@"
} 2>&1 | while IFS= read -r line; do
  echo "$line"
  echo "$line" >&3
done 3>gpu-check-report.txt
