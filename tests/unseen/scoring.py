"""Scoring all three readers on files of replies, which may be of sheets, fights or commands."""

import tomllib
from pathlib import Path

from tests.host import command_scoring
from tests.rules.forbidden_pit.scoring import judged
from tests.rules.pitts.scoring import read_as_mail, verdict

UNSEEN = Path(__file__).parent
_OF_COMMANDS = {
    **dict.fromkeys(["right", "chat quiet", "chat asked", "doubt left alone"], "right"),
    **dict.fromkeys(["wrong", "chat fired", "doubt acted on"], "wrong"),
    "asked": "asked",
}


def replies_in(path):
    """Return which reader a file is for, and its replies."""
    ((reader, replies),) = tomllib.loads(Path(path).read_text("utf-8")).items()
    return reader, replies


def verdict_on(reader, reply):
    """Return "right", "asked" or "wrong"."""
    if reader == "sheet":
        return verdict(reply, read_as_mail(reply["text"]))
    if reader == "fight":
        return judged(reply)[0]
    return _OF_COMMANDS[command_scoring.verdict(reply, command_scoring.read(reply["text"]))]
