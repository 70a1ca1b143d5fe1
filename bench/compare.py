"""Measures dragsweep against the peers and against itself, in one run, and prints Markdown tables.

    micromamba create -y -p ./target/peers -f bench/peers/environment.yml
    target/peers/bin/python bench/compare.py [peers] [writing] [cliffs] [run] [start] [scale]

With no names it does every section, which takes 15 to 40 minutes. It needs Linux, g++ and an idle machine.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
DRAGSWEEP = str(BENCH.parent / "dragsweep")
BALL = str(BENCH / "bench-ball.conf")
QUERY = "SELECT regime, count(*), avg(max_speed) FROM results GROUP BY regime"
STEPPERS = ["euler", "kinematic", "drag-gravity", "lagged", "midpoint", "heun", "rk4", "box2d-3"]
ONE_CORE = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
NO_WALLS = ("floor=null", "width=null", "restitution=null")


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def timed(*command: str, env: Mapping[str, str] | None = None) -> tuple[float, float]:
    """A command's seconds, and its peak resident memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env={**os.environ, **(env or {})}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def median_seconds(*command: str, env: Mapping[str, str] | None = None, rounds: int = 5) -> float:
    return statistics.median(timed(*command, env=env)[0] for _ in range(rounds))


def sets(changes: Sequence[str]) -> list[str]:
    return [word for change in changes for word in ("--set", change)]


def bench(*changes: str) -> dict[str, Any]:
    """`dragsweep bench` with everything, the JIT compiler and the collector too, held to one core."""
    options = ("--backend", "cpu", "--threads", "1", "--format", "json")
    row: dict[str, Any] = json.loads(output(*ONE_CORE, DRAGSWEEP, "bench", *options, *sets(changes)))[0]
    return row


def run(scratch: Path, *changes: str) -> list[str]:
    return [DRAGSWEEP, "run", BALL, "--backend", "cpu", "--out", str(scratch / "out"), "--overwrite", *sets(changes)]


def one_configuration(scratch: Path) -> list[str]:
    return run(scratch, "b=0.1", "dt=0.01", "rho=1", "mass=1", "restitution=0.5")


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def require_same_means(ours: Mapping[str, Any], peer: Mapping[str, Any]) -> None:
    """The peers fuse multiplications, which moves a few landings by a step in f32, so the last digits may differ."""
    for name, theirs in peer["means"].items():
        mine = ours.get(f"mean_{name}", ours.get(f"mean_final_{name}"))
        if abs(mine - theirs) > (1e-6 if peer["precision"] == "f64" else 1e-4):
            raise RuntimeError(f"the mean of {name} is {mine} here and {theirs} in {peer['peer']}")


def peers(_: Path) -> None:
    header("M steps/s on one core", "dragsweep", "C++", "Numba", "JAX", "× C++", "× Numba or JAX", "vector law")
    for precision in ("f64", "f32"):
        ours = bench(f"precision={precision}")
        rates = []
        for name in ("native", "numba", "jax"):
            script = str(BENCH / "peers" / f"{name}_peer.py")
            peer = json.loads(output(*ONE_CORE, sys.executable, "-B", script, "--precision", precision))
            require_same_means(ours, peer)
            rates.append(peer["steps_per_second"])
        rate = ours["engine_steps_per_second"]
        vector = bench(f"precision={precision}", "drag_law=vector")["engine_steps_per_second"]
        ratios = f"{rate / rates[0]:.2f}", f"{rate / max(rates[1:]):.2f}", f"{vector / 1e6:.0f} ({vector / rate:.2f})"
        row(precision, *(f"{each / 1e6:.0f}" for each in (rate, *rates)), *ratios)
    print(f"\n{ours['machine']}")


def writing(_: Path) -> None:
    header("through to Parquet, on one core", "measured")
    full = bench("steps=1", "dt.count=64")["parquet_rows_per_second"]
    row("1 step per configuration", f"{full / 1e6:.1f} M rows/s")
    lean = bench("steps=1", "dt.count=64", "columns=[]")["parquet_rows_per_second"]
    row("the same with `columns = []`", f"{lean / 1e6:.1f} M rows/s ({lean / full:.1f} ×)")
    samples = bench("trajectories.configs=all", "dt.count=2", "b.count=2", "rho.count=8")
    row("every step of every trajectory", f"{samples['parquet_trajectory_rows_per_second'] / 1e6:.1f} M rows/s")
    plain = bench()["parquet_rows_per_second"]
    row("all five checks, against none", f"{plain / bench('checks=all')['parquet_rows_per_second']:.2f} × the time")
    unshared = ("restitution=0.5", "mass.count=64", "checks=all")
    row("the same where no probes are shared", f"{plain / bench(*unshared)['parquet_rows_per_second']:.2f} × the time")


def cliffs(_: Path) -> None:
    small = ("dt.count=2",)
    header("M steps/s on one core, f64", "per-axis", "vector")
    for stepper in ("symplectic-euler", *STEPPERS):
        laws = (bench(*small, f"stepper={stepper}", f"drag_law={law}") for law in ("per-axis", "vector"))
        row(f"`{stepper}`", *(f"{each['engine_steps_per_second'] / 1e6:.0f}" for each in laws))
    print()
    header("awkward sweeps", "M completed steps/s")
    log_dt = "dt={from=1e-4, to=0.1, count=2048, scale=log}"
    awkward = {
        "every other cell diverges at once": (*small, "restitution=0.5", "vx0=[10, 9e5]", "mass.count=32"),
        "`duration`, with every lane's dt different, over three decades": (
            *("steps=null", "duration=2", log_dt, "b=0.1", "rho=1", "mass=1", "restitution=0.5"),
        ),
        "speeds that decay into subnormals and stay there": (*small, "b={from=100, to=120, count=16}", "dt=0.004"),
        "three dimensions, with lift and thrust": (*small, "vy0=1", "lift_factor=0.001", "thrust_x=0.1"),
        "no walls": (*small, *NO_WALLS, "mass.count=64"),
        "one configuration of 10⁸ steps": ("steps=1e8", "b=0.1", "dt=0.01", "rho=1", "mass=1", "restitution=1"),
    }
    for name, changes in awkward.items():
        extra = ("steps=4000", "rho.count=4") if "subnormals" in name else ()
        row(name, f"{bench(*changes, *extra)['engine_steps_per_second'] / 1e6:.0f}")


def whole_run(scratch: Path) -> None:
    cores = len(os.sched_getaffinity(0))
    header(f"a whole `run` on {cores} cores", "seconds", "start-up", f"share of {cores} × the one-core engine rate")
    start = median_seconds(*one_configuration(scratch), rounds=3)
    uneven = ("steps=null", "duration=2", "dt={from=1e-4, to=0.1, count=32, scale=log}")
    for name, changes, rounds in (
        ("8.4 M configurations", ("dt.count=512",), 3),
        ("`duration`, dt over three decades", uneven, 1),
    ):
        plan = output(DRAGSWEEP, "plan", BALL, *sets(changes))
        steps = int(plan.split("\nsteps  ")[-1].split()[0].replace(",", ""))
        # The engine is timed between the runs, so that a machine whose speed drifts weighs on both alike.
        engine, seconds = [], []
        for _ in range(rounds):
            engine.append(bench("dt.count=2")["engine_steps_per_second"])
            seconds.append(timed(*run(scratch, *changes))[0])
        share = steps / (statistics.median(seconds) - start) / (cores * statistics.median(engine))
        row(name, f"{statistics.median(seconds):.1f}", f"{start:.1f}", f"{share:.0%}")


def start_up(scratch: Path) -> None:
    header("seconds", "dragsweep", "the other", "ratio")
    output(
        "javac",
        "-proc:none",
        "-cp",
        f"{BENCH.parent}/jobs/target/lib/*",
        "-d",
        str(scratch),
        f"{BENCH}/BareSparkJob.java",
    )
    classes = {"DRAGSWEEP_CLASSPATH": str(scratch)}
    pairs = [
        (timed(DRAGSWEEP, "java", "BareSparkJob", env=classes), timed(*one_configuration(scratch))) for _ in range(7)
    ]
    bare, one = (statistics.median(seconds for seconds, _ in side) for side in zip(*pairs, strict=True))
    row(
        "`run` of one configuration; a bare RDD job in the same JVM set-up",
        f"{one:.2f}",
        f"{bare:.2f}",
        f"{one / bare:.2f}",
    )
    output(*run(scratch, "dt.count=64"))
    sql = (DRAGSWEEP, "sql", str(scratch / "out"), QUERY)
    duck, spark = median_seconds(*sql), median_seconds(*sql, "--engine", "spark", rounds=3)
    row("`sql` over a million rows; the same in Spark SQL", f"{duck:.2f}", f"{spark:.2f}", f"{duck / spark:.2f}")
    row("`plan`", f"{median_seconds(DRAGSWEEP, 'plan', BALL):.2f}", "", "")


def scale(scratch: Path) -> None:
    header("with a 1 GB heap", "seconds", "peak MB")
    heap = {"DRAGSWEEP_JAVA_OPTS": "-Xmx1g"}
    small, large = (timed(*run(scratch, f"dt.count={count}"), env=heap) for count in (512, 5120))
    row("8.4 M configurations", f"{small[0]:.1f}", f"{small[1]:.0f}")
    row(
        "84 M configurations",
        f"{large[0]:.1f} ({large[0] / small[0]:.1f} ×)",
        f"{large[1]:.0f} ({large[1] / small[1]:.2f} ×)",
    )


SECTIONS: dict[str, Callable[[Path], None]] = {
    "peers": peers,
    "writing": writing,
    "cliffs": cliffs,
    "run": whole_run,
    "start": start_up,
    "scale": scale,
}


def main(names: Sequence[str]) -> None:
    if not set(names) <= set(SECTIONS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        output(*one_configuration(Path(scratch)))
        for name in names or SECTIONS:
            print(f"\n### {name}\n")
            SECTIONS[name](Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
