"""Time two builds of Firebox turn about, and print tables of medians.

    python3 benches/against_release.py FIRST_RELEASE TODAY [--benches FIRST_RELEASE TODAY]

The first is 006cc30. Each build makes its own campaigns, from the same lines. It needs a Unix
terminal. docs/performance.md says how to build the programs and their benchmarks.
"""

import argparse
import fcntl
import os
import pty
import re
import select
import shutil
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROWS, COLUMNS = 24, 80
# A frame with nothing to type into ends by hiding the cursor.
END_OF_FRAME = b"\x1b[?25l"
PATIENCE = 10.0
CAMPAIGNS = 100
PAGES = 2_000
ENTRIES = 50_000
FIGHT = ["hero Gorza", "foe Knight", "set Gorza max-hp 50", "set Knight max-hp 50", "fight Gorza Knight"]
ROUND = ["heal Gorza Knight 50", "attack Knight", "next", "attack Gorza", "next"]


class Build(NamedTuple):
    program: Path
    home: Path

    def environment(self) -> dict[str, str]:
        return {**os.environ, "FIREBOX_HOME": str(self.home), "TERM": "xterm-256color"}

    def run(self, *words: str | Path, typed: str | None = None) -> str:
        return subprocess.check_output([self.program, *words], input=typed, text=True, env=self.environment())


class Case(NamedTuple):
    title: str
    fill: Callable[[Build], None]
    seconds: Callable[[Build], float]
    most_runs: int = 1_000


def roll(build: Build) -> float:
    """From starting the program until it has ended."""
    start = time.perf_counter()
    printed = build.run("roll", "4d6kh3")
    seconds = time.perf_counter() - start
    if not 3 <= int(printed.split()[-1]) <= 18:
        raise ValueError(f"{build.program} rolled {printed!r}")
    return seconds


def first_frame(build: Build, last_word: bytes, *words: str | Path) -> float:
    """From starting the program until the last byte of its first frame."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    shown = b""
    start = time.perf_counter()
    with subprocess.Popen(
        [build.program, *words], stdin=theirs, stdout=theirs, env=build.environment(), start_new_session=True
    ) as program:
        try:
            while END_OF_FRAME not in shown.partition(last_word)[2]:
                if not select.select([ours], [], [], PATIENCE)[0]:
                    raise TimeoutError(f"{build.program} drew no frame: {shown[-200:]!r}")
                shown += os.read(ours, 1 << 16)
            return time.perf_counter() - start
        finally:
            program.kill()
            os.close(ours)
            os.close(theirs)


def home_screen(build: Build) -> float:
    return first_frame(build, b"quit")


def table(build: Build) -> float:
    return first_frame(build, b"Gorza", "play", build.home / "fight.ron")


def nothing(_: Build) -> None:
    pass


def own_keys(build: Build) -> None:
    (build.home / "config.ron").write_text("""(theme: Light, keys: {"undo": 'Z', "attack": 'X'})""")


def fight(build: Build) -> Path:
    save = build.home / "fight.ron"
    build.run("new", save, "--game", "orcs", "--seed", "1")
    build.run("run", save, *FIGHT, *ROUND * 4)
    return save


def many(save: Path) -> None:
    for number in range(1, CAMPAIGNS):
        os.link(save, save.with_stem(f"copy-{number}"))


def short_campaigns(build: Build) -> None:
    many(fight(build))


def long_campaigns(build: Build) -> None:
    """Prose is the quickest way to a file of 30 MB, about that of 50,000 entries."""
    save = fight(build)
    lines = f"say Gorza {'The fire burns low. ' * 750}\n" * 1_000
    build.run("run", save, typed=lines)
    many(save)


def long_fight(build: Build) -> None:
    build.run("run", fight(build), typed="\n".join(ROUND * (ENTRIES // len(ROUND))))


def large_notebook(build: Build) -> None:
    """The first release has no notebook, so it gets the campaign alone."""
    save, vault = fight(build), build.home / "vault"
    if "notebook" not in build.run("run", save, "help"):
        return
    vault.mkdir()
    for number in range(PAGES):
        (vault / f"Note {number}.md").write_text(f"{'Ash and salt. ' * 130}[[Note {number * 7 % PAGES}]]\n")
    build.run("run", save, f'import "{vault}"')


CASES = [
    Case("`firebox roll 4d6kh3`", nothing, roll),
    Case("The home screen, with no campaign", nothing, home_screen),
    Case("The home screen, with keys of one's own", own_keys, home_screen),
    Case(f"The home screen, with {CAMPAIGNS} short campaigns", short_campaigns, home_screen),
    Case(f"The home screen, with {CAMPAIGNS} campaigns of 30 MB", long_campaigns, home_screen),
    Case(f"The home screen, with a notebook of {PAGES:,} pages", large_notebook, home_screen),
    Case(f"The first frame of a campaign of {ENTRIES:,} entries", long_fight, table, most_runs=11),
]


def medians(case: Case, programs: list[Path], runs: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        builds = [Build(program, Path(folder, str(number))) for number, program in enumerate(programs)]
        for build in builds:
            build.home.mkdir()
            case.fill(build)
        rounds = [[case.seconds(build) for build in builds] for _ in range(min(runs, case.most_runs))]
    return [statistics.median(times) for times in zip(*rounds)]


def commands_a_second(bench: Path, name: str, figure: str) -> dict[str, float]:
    printed = subprocess.check_output([bench, name], text=True)
    return {game: float(rate) for game, rate in re.findall(figure, printed, re.MULTILINE)}


def compare_rules(first: Path, today: Path) -> None:
    """Both play the same encounters by the plain tactic, on one thread."""
    rounds = [
        (
            commands_a_second(first, "forecast", r"^(\w+): typed \d+; 1 threads (\d+)"),
            commands_a_second(today, "rules", r"^(\w+): (\d+) commands"),
        )
        for _ in range(3)
    ]
    print("\n| Commands a second | 006cc30 | Today | Ratio |\n|---|--:|--:|--:|")
    for game in rounds[0][0]:
        old, new = (statistics.median(rates[game] for rates in build) for build in zip(*rounds))
        print(f"| {game} | {old:,.0f} | {new:,.0f} | {new / old:.1f} |")


def program(name: str) -> Path:
    if found := shutil.which(name):
        return Path(found).resolve()
    raise argparse.ArgumentTypeError(f"{name} is no program")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first_release", type=program)
    parser.add_argument("today", type=program)
    parser.add_argument("--runs", type=int, default=201, help="of each build, in each case")
    parser.add_argument("--benches", type=program, nargs=2, help="the two builds of benches/speed")
    asked = parser.parse_args()
    print("| Work | 006cc30 | Today | Ratio |\n|---|--:|--:|--:|")
    for case in CASES:
        first, today = medians(case, [asked.first_release, asked.today], asked.runs)
        print(f"| {case.title} | {first * 1e3:.2f} ms | {today * 1e3:.2f} ms | {today / first:.2f} |", flush=True)
    if asked.benches:
        compare_rules(*asked.benches)


if __name__ == "__main__":
    main()
