#!/bin/sh
# Spark's GPU discovery script: prints this machine's GPUs as {"name": "gpu", "addresses": ["0", "1"]}.
# dragsweep takes an address as a CUDA device number. nvidia-smi counts in the order of the PCI bus, so
# the settings beside this file make CUDA count that way too.
addresses=$(nvidia-smi --query-gpu=index --format=csv,noheader 2>/dev/null | sed -n 's/^ *\([0-9][0-9]*\) *$/"\1"/p' | paste -sd, -)
printf '{"name": "gpu", "addresses": [%s]}\n' "$addresses"
