"""Time Firebox's odds beside icepool's, and compare every probability.

    pip install icepool==2.1.3
    python3 benches/against_icepool.py

Exits with 1 if the two disagree.
"""

import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import icepool  # type: ignore[import-untyped]
from icepool import Die, d, highest, lowest

ROOT = Path(__file__).resolve().parent.parent
# A built copy of benches/odds.rs may be named instead.
BENCH = sys.argv[1:] or ["cargo", "bench", "--quiet", "--features", "bench", "--bench", "odds", "--"]
TOLERANCE = 1e-12


class Case(NamedTuple):
    odds: Callable[[], Die[int]]
    runs: int = 5
    # Each side cuts the explosions off in its own way. icepool goes deep enough to keep
    # within the tolerance.
    is_cut_off: bool = False


class Run(NamedTuple):
    seconds: float
    chances: dict[int, Fraction]


CASES = {
    "100d100": Case(lambda: 100 @ d(100), runs=1),
    "100d6": Case(lambda: 100 @ d(6)),
    "50d20kh10": Case(lambda: d(20).highest(50, 10)),
    "20d10kh5": Case(lambda: d(10).highest(20, 5)),
    "d66": Case(lambda: 10 * d(6) + d(6)),
    "d666": Case(lambda: 100 * d(6) + 10 * d(6) + d(6)),
    "max(1,1d4-2)": Case(lambda: highest(1, d(4) - 2)),
    "min(2d6,1d12,9)": Case(lambda: lowest(2 @ d(6), d(12), 9)),
    "max(20d100,10d200)": Case(lambda: highest(20 @ d(100), 10 @ d(200)), runs=3),
    "{1d20+5,1d20+3}kh1": Case(lambda: highest(d(20) + 5, d(20) + 3)),
    "{3d6,3d6,3d6,2d10,1d20}kh3": Case(lambda: highest(*[3 @ d(6)] * 3, 2 @ d(10), d(20), keep=3)),
    "ceil(1d6/3)": Case(lambda: -(-d(6) // 3)),
    "ceil(20d100/1d6)": Case(lambda: -(-(20 @ d(100)) // d(6)), runs=3),
    "8d6min2": Case(lambda: 8 @ d(6).clip(2)),
    "10d6!{>=5}": Case(lambda: 10 @ d(6).explode([5, 6], depth=24), runs=3, is_cut_off=True),
    "4d10!{>=9}kh3": Case(
        lambda: d(10).explode_to_pool(4, [9, 10], depth=14).highest(3).sum(), runs=1, is_cut_off=True
    ),
}


def icepool_run(text: str) -> Run:
    start = time.process_time()
    total = CASES[text].odds()
    seconds = time.process_time() - start
    whole = total.denominator()
    return Run(seconds, {value: Fraction(ways, whole) for value, ways in total.items() if ways})


def icepool_cold(text: str) -> Run:
    """The median run. icepool caches its results, so each run gets a new interpreter."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        runs = [pool.apply(icepool_run, (text,)) for _ in range(CASES[text].runs)]
    return Run(statistics.median(run.seconds for run in runs), runs[0].chances)


def firebox_chances() -> dict[str, dict[int, float]]:
    printed = subprocess.check_output([*BENCH, "--outcomes", *CASES], cwd=ROOT)
    return {text: dict(outcomes) for text, outcomes in json.loads(printed).items()}


def firebox_seconds(text: str) -> float:
    """Criterion's median."""
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(
            [*BENCH, "--warm-up-time=0.1", "--measurement-time=0.4", "--nresamples=2000", "--exact", f"odds/{text}"],
            cwd=ROOT,
            env={**os.environ, "CRITERION_HOME": home},
            capture_output=True,
            check=True,
        )
        [estimates] = Path(home).glob("odds/*/new/estimates.json")
        return float(json.loads(estimates.read_text())["median"]["point_estimate"]) / 1e9


def main() -> int:
    chances = firebox_chances()
    agreed = True
    print(f"icepool {icepool.__version__}, Python {sys.version.split()[0]}\n")
    print("| Expression | icepool | Firebox | Ratio | Largest error | Largest relative error |")
    print("|---|--:|--:|--:|--:|--:|")
    for text, case in CASES.items():
        theirs, seconds, ours = icepool_cold(text), firebox_seconds(text), chances[text]
        if ours.keys() != theirs.chances.keys() and not case.is_cut_off:
            sys.exit(f"{text}: the possible totals differ")
        errors = {
            value: abs(Fraction(ours.get(value, 0)) - theirs.chances.get(value, 0))
            for value in ours.keys() | theirs.chances.keys()
        }
        absolute = float(max(errors.values()))
        shares = (error / theirs.chances[value] for value, error in errors.items())
        relative = "" if case.is_cut_off else f"{float(max(shares)):.0e}"
        agreed &= absolute <= TOLERANCE
        print(
            f"| `{text}` | {theirs.seconds * 1e3:,.2f} ms | {seconds * 1e6:,.1f} µs "
            f"| {theirs.seconds / seconds:,.0f} | {absolute:.0e} | {relative} |",
            flush=True,
        )
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
