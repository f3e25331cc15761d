"""The one contract through which the host runs every game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from gm.datafile import TextFile
from gm.rules.dice import Dice

Seat = str
"""A player, known by his name in the game."""

State = TypeVar("State")
View = TypeVar("View")
Order = TypeVar("Order")
"""An order's `str` is its standard spelling, which `parse` reads back as the same order."""
Order_co = TypeVar("Order_co", covariant=True)


@dataclass(frozen=True)
class Setup:
    """What the GM chose when he started a game."""

    seats: tuple[Seat, ...] = ()
    preset: str | None = None
    rules: TextFile | None = None
    maps: tuple[TextFile, ...] = ()
    generate: bool = False


@dataclass(frozen=True)
class Unread:
    """A line that looks like an order and is not one. `cause` names a sentence in a template."""

    text: str
    cause: str
    word: str = ""
    guess: str | None = None


@dataclass(frozen=True)
class Reading(Generic[Order_co]):
    orders: tuple[Order_co, ...] = ()
    unread: tuple[Unread, ...] = ()
    chat: tuple[str, ...] = ()


class Checked(Protocol[Order_co]):
    """A sheet as the turn will run it."""

    @property
    def orders(self) -> Sequence[Order_co]:
        """The orders that stand. Checking them again changes nothing."""

    @property
    def points(self) -> int:
        """How much of the turn they use."""

    @property
    def faulty(self) -> bool:
        """Whether anything was refused or cut."""


@dataclass(frozen=True)
class Outcome:
    winners: tuple[Seat, ...]
    by_limit: bool = False


class Game(Protocol[State, View, Order]):
    format: int
    """The version of what `save` writes."""

    def start(self, setup: Setup, dice: Dice) -> State:
        """The position before turn 1. Raises GmError for a setup that cannot be played."""

    def waiting_for(self, state: State) -> Sequence[Seat]:
        """The seats whose orders the open turn needs."""

    def view(self, state: State, seat: Seat) -> View:
        """All that the seat knows. Reports, receipts and bots get this and nothing else."""

    def parse(self, lines: Iterable[str], view: View | None = None) -> Reading[Order]:
        """Read typed lines. A view adds the names that are peculiar to its game."""

    def check(self, view: View, orders: Sequence[Order]) -> Checked[Order]: ...

    def resolve(self, state: State, moves: Mapping[Seat, Sequence[Order]], dice: Dice) -> State:
        """The position after the open turn. `state` is left as it was."""

    def declare(self, state: State, seat: Seat, order: Order) -> State | None:
        """Take a standing order from a seat that is not awaited, or None if it is not one."""

    def fallback(self, view: View) -> Sequence[Order]:
        """The orders of a player who sent none."""

    def bot(self, view: View, dice: Dice) -> Sequence[Order]: ...

    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def save(self, state: State) -> str: ...

    def load(self, saved: str) -> State: ...

    def publish(self, view: View) -> dict[str, Any]:
        """The view as JSON values."""

    def tally(self, order: Order) -> Iterable[str]:
        """The names under which a simulation counts this order."""

    def measure(self, history: Sequence[State]) -> Iterable[tuple[str, str, bool]]:
        """Facts of a whole game for a simulation to count: a topic, a subject, and yes or no."""
