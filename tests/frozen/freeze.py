"""Writes what is missing from a format's folder, by a released binary. Never overwrites.

    python3 tests/frozen/freeze.py BINARY tests/frozen/format-N

Each scripts/NAME.txt makes the save NAME.ron. Its first line holds the options of `firebox new`.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

GAMES = ["engines", "orcs", "chronicles", "embers", "ashfall"]
SAVE = "a.ron"
STOPS = 2

# Of every game. A transcript holds those that its campaign answers.
CAMPAIGN_FIELDS = """
    total outcome session turn round day phase speed filled length title problems advice-deeds lead deeds
    jacks seed fate score ties potential.fire potential.water potential.growth potential.death comfort
    supplies tired-pay over-pierce moon night tier area waiting default-dc partial-hurts hunger rest-points
    stat-budget skill-budget starting-cap stat-price skill-price mode time difficulty base findings
    lethality critical foe-death-saves pages tables drawn
""".split()


@dataclass
class Scratch:
    binary: Path
    folder: Path

    def attempt(self, *args: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.binary, *args], cwd=self.folder, capture_output=True, encoding="utf-8")

    def firebox(self, *args: str) -> str:
        result = self.attempt(*args)
        if result.returncode:
            sys.exit(f"{args[:3]}: {result.stderr}")
        return result.stdout

    def told(self, line: str) -> str:
        """The line and its answer, or nothing if it is refused."""
        result = self.attempt("run", SAVE, line)
        return "" if result.returncode else f"> {line}\n{result.stdout}"

    def repeated(self, line: str, times: int) -> str:
        """The same for a line with a one-line answer, many times in one process."""
        answers = self.firebox("run", SAVE, *[line] * times).splitlines() if times else []
        if len(answers) != times:
            sys.exit(f"`{line}` gave {len(answers)} lines in {times} answers.")
        return "".join(f"> {line}\n{answer}\n" for answer in answers)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")


def played(script: Path, scratch: Scratch) -> str:
    shutil.copytree(script.parent, scratch.folder, dirs_exist_ok=True)
    options, *lines = script.read_text(encoding="utf-8").splitlines()
    scratch.firebox("new", SAVE, "--title", script.stem, *options.split()[1:])
    scratch.firebox("run", SAVE, *lines)
    return scratch.read(SAVE)


def undo_steps(save: Path, scratch: Scratch) -> int:
    """Fewer than the log's entries, since an action and its reactions are undone as one."""
    shutil.copy(save, scratch.folder / SAVE)
    return len(scratch.attempt("run", SAVE, *["undo"] * 9999).stdout.splitlines())


def transcript(save: Path, scratch: Scratch) -> str:
    moves = undo_steps(save, scratch)
    shutil.copy(save, scratch.folder / SAVE)
    found = re.findall(r'id:\d+,name:"([^"]+)"|\bname\("[^"]+","([^"]+)"\)', scratch.read(SAVE))
    names = dict.fromkeys(first or later for first, later in found)

    def table() -> str:
        sheets = ((name, scratch.told(f'sheet "{name}"')) for name in names)
        # A name that has gone can be the start of another.
        return scratch.told("show") + "".join(told for name, told in sheets if name in told.partition("\n")[2])

    def everything() -> str:
        lines = [f"get {field}" for field in CAMPAIGN_FIELDS] + ["scene list", "journal read"]
        return table() + "".join(map(scratch.told, lines))

    text = scratch.firebox("check", SAVE) + everything() + scratch.told("log 9999")
    stops = [moves * stop // (STOPS + 1) for stop in range(STOPS + 2)]
    for start, end in zip(stops, stops[1:]):
        text += scratch.repeated("undo", end - start) + (table() if end < moves else everything())
    text += scratch.repeated("redo", moves)
    # The script may have ended in undos of its own.
    while told := scratch.told("redo"):
        text += told
    # The dice must go on from where they stood.
    return text + everything() + scratch.told("roll 3d20") + scratch.told("secret 3d20")


def export(save: Path, options: list[str], scratch: Scratch) -> str:
    value = json.loads(scratch.firebox("export", str(save), "--format", "json", *options))
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n"


def commands(game: str, scratch: Scratch) -> str:
    scratch.firebox("new", SAVE, "--game", game)
    text = ""
    for name in re.findall(r"^  (\S+(?: \S+)?)  ", scratch.firebox("run", SAVE, "help"), re.MULTILINE):
        usage, _summary, *arguments = scratch.firebox("run", SAVE, f"help {name}").splitlines()
        text += f"> help {name}\n{usage}\n"
        for argument in arguments:
            values = re.search(r" \((\S+ to \S+|\S+(, \S+)+)\)$", argument)
            text += f"  {argument.split()[0]}{values[0] if values else ''}\n"
    return text


def character(save: Path, scratch: Scratch) -> str:
    shutil.copy(save, scratch.folder / SAVE)
    scratch.firebox("run", SAVE, "export-character Ana out.ron")
    return scratch.read("out.ron")


def arrival(game: str, file: Path, scratch: Scratch) -> str:
    scratch.firebox("new", SAVE, "--game", game, "--seed", "1")
    scratch.firebox("run", SAVE, f'import "{file}"')
    return scratch.told("sheet Ana")


def scenario(game: str, hero: Path, scratch: Scratch) -> str:
    scratch.firebox("new", SAVE, "--from", game)
    scratch.firebox("run", SAVE, f'import "{hero}"', "export-scenario out.ron")
    return scratch.read("out.ron")


def main(binary: Path, folder: Path) -> None:
    def freeze(path: Path, make: Callable[[Scratch], str]) -> None:
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory() as scratch:
                path.write_text(make(Scratch(binary, Path(scratch))), encoding="utf-8")

    def freeze_save(script: Path) -> None:
        freeze(folder / f"{script.stem}.ron", partial(played, script))

    def freeze_output(save: Path) -> None:
        freeze(save.with_suffix(".transcript.txt"), partial(transcript, save))
        freeze(save.with_suffix(".gm.json"), partial(export, save, []))
        freeze(save.with_suffix(".players.json"), partial(export, save, ["--players"]))

    with ThreadPoolExecutor() as pool:
        list(pool.map(freeze_save, folder.glob("scripts/*.txt")))
        list(pool.map(freeze_output, list(folder.glob("*.ron"))))
    for game in GAMES:
        hero = folder / f"content/{game}.character.ron"
        freeze(folder / f"commands/{game}.txt", partial(commands, game))
        freeze(hero, partial(character, folder / f"full-{game}.ron"))
        freeze(hero.with_suffix(".txt"), partial(arrival, game, hero))
        freeze(folder / f"content/{game}.scenario.ron", partial(scenario, game, hero))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
