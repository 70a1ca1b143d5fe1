"""The grid of ../bench-ball.conf as arrays, and the timing that every peer shares."""

import argparse
import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Real = type[np.floating[Any]]
Run = Callable[..., Any]

G, RADIUS, WIDTH, CD, STEPS = 9.81, 0.15, 4.0, 0.47, 1000
X0, Z0, VX0 = 2.0, 4.0, 10.0
TAU, ESCAPE2 = 1e-4, 1e12
COLUMNS = (
    "regime",
    "steps_run",
    "amplification",
    "reversals",
    "bounces",
    "max_speed",
    "energy_gain",
    "late_height",
    "x",
    "z",
    "vx",
    "vz",
)


def grid(dt_count: int, real: Real) -> tuple[Array, ...]:
    b, dt, rho, mass, e = (
        axis.ravel()
        for axis in np.meshgrid(
            np.linspace(0, 0.5, 16),
            np.linspace(0.002, 0.025, dt_count),
            np.linspace(0.5, 2, 16),
            np.linspace(0.1, 2, 8),
            np.linspace(0.1, 0.9, 8),
            indexing="ij",
        )
    )
    k = 0.5 * rho * CD * np.pi * RADIUS**2 / mass
    return tuple(a.astype(real) for a in (b, k, dt, e))


def measure(name: str, build: Callable[[Real], Run]) -> None:
    """build(real) gives run(b, k, dt, e), which returns one row of values per name in COLUMNS."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--precision", choices=("f32", "f64"), default="f64")
    parser.add_argument("--dt-count", type=int, default=8, help="16,384 configurations per value")
    args = parser.parse_args()
    real: Real = np.float32 if args.precision == "f32" else np.float64
    run, inputs = build(real), grid(args.dt_count, real)
    run(*inputs)
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        out = np.asarray(run(*inputs), dtype=np.float64)
        seconds.append(time.perf_counter() - start)
    means = dict(zip(COLUMNS, out.mean(axis=1).round(6).tolist(), strict=True))
    print(
        json.dumps(
            {
                "peer": name,
                "precision": args.precision,
                "configs": out.shape[1],
                "steps_per_second": round(out[1].sum() / np.median(seconds)),
                "means": means,
            }
        )
    )
