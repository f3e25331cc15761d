"""The options and the printing that several commands have in common."""

import json
import logging
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

    from gm.host.office import Office
    from gm.rules.game import Setup

Name = Annotated[str, typer.Argument(metavar="NAME", help="The game's name.")]
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="The player's name or address.")]
Turn = Annotated[int, typer.Option(min=1, help="The turn's number, so that a repeat does no harm.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Kind = Annotated[str, typer.Option("--game", metavar="KIND", help="The kind of game: pitts.")]
Preset = Annotated[str | None, typer.Option(help="'book' turns off our additions to the rules.")]
Rules = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Changes to what `gm rules` prints.")
]
Maps = Annotated[
    list[Path] | None,
    typer.Option(
        "--map", metavar="PATH", help="A pit of your own, or a folder of them. Repeatable."
    ),
]
Generate = Annotated[bool, typer.Option("--generate", help="Fill the ring with generated pits.")]


def open_office(context: typer.Context) -> "Office":
    from gm.host.config import find_config, load_config
    from gm.host.office import Office

    return Office(load_config(find_config(context.obj)))


def setup_from(
    preset: str | None, rules: Path | None, maps: list[Path] | None, generate: bool
) -> "Setup":
    from gm.datafile import TextFile
    from gm.errors import GmError
    from gm.rules.game import Setup

    files: list[Path] = []
    for path in maps or []:
        inside = sorted(path.glob("*.txt")) if path.is_dir() else [path]
        if not inside:
            raise GmError(f"{path}: no maps in this folder; their names end in .txt")
        files += inside
    changes = TextFile.read(rules) if rules else None
    return Setup((), preset, changes, tuple(map(TextFile.read, files)), generate)


def console(stderr: bool = False) -> "Console":
    """A player's text is never read as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str, stderr: bool = False) -> None:
    printable = "".join(mark if mark.isprintable() or mark == "\n" else " " for mark in text)
    print(printable, file=sys.stderr if stderr else sys.stdout)


def print_json(value: object) -> None:
    print(json.dumps(value, default=datetime.isoformat))


def progress_bar() -> "Progress":
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    return Progress(*columns, console=console(stderr=True))


def log_to_terminal(level: int) -> None:
    """Our own log alone: the mail libraries' would show passwords and tokens."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logger = logging.getLogger("gm")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(level)
