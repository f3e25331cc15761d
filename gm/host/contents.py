"""Parting a mail's own text into commands for the host and orders for the game."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from gm.mail.letter import Letter
from gm.rules.game import Game, Reading


class Command(StrEnum):
    HELP = "help"
    RULES = "rules"
    STATUS = "status"
    ORDERS = "orders"
    RESEND = "resend"
    CLEAR = "clear"
    READY = "ready"
    NOT_READY = "not ready"
    YES = "yes"


_YES = re.compile(r"yes\W+(please|thanks|thank you|(it|that)(\W| i)s (me|mine))|confirm(ed)?")

CHANGES = (Command.CLEAR, Command.READY, Command.NOT_READY)
"""The commands that touch a sheet, and so need proof of who sent them."""


@dataclass(frozen=True)
class Contents:
    commands: tuple[Command, ...]
    reading: Reading[Any]

    @property
    def changes_sheet(self) -> bool:
        return bool(self.reading.orders) or any(command in CHANGES for command in self.commands)


def contents_of(
    letter: Letter, rules: Game[Any, Any, Any], view: Any, most_lines: int
) -> Contents | None:
    """None if there are more lines than we read."""
    contents = _parted(letter.lines, rules, view, most_lines)
    if contents and not contents.reading.orders and letter.attached:
        attached = _parted((*contents.commands, *letter.attached), rules, view, most_lines)
        contents = attached if attached and attached.reading.orders else contents
    if contents and not letter.in_reply_to and (command := _command(letter.subject)):
        return Contents(tuple(dict.fromkeys((command, *contents.commands))), contents.reading)
    return contents


def _parted(
    lines: tuple[str, ...], rules: Game[Any, Any, Any], view: Any, most_lines: int
) -> Contents | None:
    parts = [part for line in lines for part in line.split(";") if part.strip()]
    if len(parts) > most_lines:
        return None
    commands: list[Command] = []
    for_the_game = []
    for part in parts:
        if command := _command(part):
            commands = [*(each for each in commands if each != command), command]  # the last counts
        else:
            for_the_game.append(part)
    return Contents(tuple(commands), rules.parse(for_the_game, view))


def _command(line: str) -> Command | None:
    bare = re.sub(r"^[\W\d]+|[\s.!?*\"'\u201d]+$", "", line[:100].lower())
    if _YES.fullmatch(bare):
        return Command.YES
    return next((command for command in Command if command == " ".join(bare.split())), None)
