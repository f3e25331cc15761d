"""The games that can be played. A new game is registered here and nowhere else."""

from dataclasses import dataclass
from typing import Any

from gm.errors import WrongCall, suggestion
from gm.reports.pages import Writer
from gm.reports.pitts.writer import PittsWriter
from gm.rules.game import Game
from gm.rules.pitts.game import Pitts


@dataclass(frozen=True)
class Kind:
    rules: Game[Any, Any, Any]
    writer: Writer[Any]
    usual_players: int


KINDS = {"pitts": Kind(Pitts(), PittsWriter(), usual_players=4)}


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise WrongCall(f"there is no kind of game {name!r}; {suggestion(name, KINDS)}")
    return KINDS[name]
