"""The one contract through which the host runs every game."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Generic, Protocol, TypeVar

from gm.engine.dice import Dice
from gm.engine.setup import Seat, Setup, adapter
from gm.errors import GmError

State = TypeVar("State")
View = TypeVar("View")
Order = TypeVar("Order")
"""An order's `str` is its standard spelling, which `parse` reads back as the same order."""
Order_co = TypeVar("Order_co", covariant=True)

GAP = "\u2026"
"""A line for `parse` in place of other text, so that what follows does not open the mail."""
UNCLEAR_CHANGE = "unclear_change"
"""The cause of a question from `Game.amend`. A game that gives a `Scope` must word it."""


@dataclass(frozen=True)
class SideGame:
    """A game of its own, such as a tournament's bout, on whose end its parent's turn waits."""

    label: str
    """Letters and digits, never repeated within the parent: `c2b1`."""
    kind: str
    setup: Setup


@dataclass(frozen=True)
class Unread:
    """A line, or a clause of one, that is asked about: it may be an order, and was not taken."""

    text: str
    cause: str
    """The name of a sentence in the game's templates. `word` is the word at fault."""
    word: str = ""
    guess: str | None = None
    """The likeliest reading, in standard spelling. Several orders are joined by `; `."""
    others: tuple[str, ...] = ()
    """Less likely readings, spelled as `guess` is."""
    place: int | None = None
    """How many of `Reading.orders` come before it. None puts it after them all."""
    replaces: int = 0
    """How many of `Reading.orders`, from `place` on, give way to an accepted reading."""

    @property
    def readings(self) -> tuple[str, ...]:
        """What he may have meant, to be numbered from 1. With none, he must say it afresh."""
        return (self.guess, *self.others) if self.guess else ()


@dataclass(frozen=True)
class Taken:
    """A line that gave or changed orders, and the standard spelling of those that it gave."""

    text: str
    orders: tuple[str, ...]
    """Empty if it only withdrew or ruled out an order, or a later line withdrew its own."""
    is_standard: bool = False
    """Whether he typed just that spelling. If not, a receipt shows it as "read as"."""


class Scope(StrEnum):
    """What a mail's orders are to a sheet that is already on file."""

    SHEET = auto()
    """A whole sheet, which replaces it."""
    FRAGMENT = auto()
    """Part of a sheet, such as a lone `3. move S`. It must not replace a filed one."""
    AMENDMENT = auto()
    """Words that change it: "also search", "scratch the search", "make that south"."""


@dataclass(frozen=True)
class Reading(Generic[Order_co]):
    """What a mail's lines mean. Every line that says anything is in `taken`, `unread` or `chat`.

    A line of several clauses can be in more than one. If `scope` is not SHEET and a sheet is on
    file, `Game.amend` says what becomes of it. With none on file, `orders` are the sheet.
    """

    orders: tuple[Order_co, ...] = ()
    """All that was taken or surely read, after any second thoughts in the same mail."""
    unread: tuple[Unread, ...] = ()
    """The questions for the player, in the order of the mail."""
    chat: tuple[str, ...] = ()
    """Courtesy: greetings, thanks, reasons, a signature."""
    questions: tuple[str, ...] = ()
    """What he asked, which changes nothing, in its standard spelling: `card JAB`."""
    taken: tuple[Taken, ...] = ()
    """The lines from which `orders` came. A game may leave it empty."""
    scope: Scope = Scope.SHEET
    amendments: tuple[str, ...] = ()
    """The clauses, as typed, that change a filed sheet, since this mail does not resolve them.

    "Don't attack E1" is one, and gives no order. "Also search" is one, and is in `orders` too.
    """

    @property
    def says_something(self) -> bool:
        """Whether the lines are more than chat."""
        return bool(self.orders or self.unread or self.questions or self.amendments)

    def accepting(self, choices: Mapping[int, int]) -> list[str]:
        """Return the sheet's lines, for `parse`, with some readings accepted.

        `choices` maps an index of `unread` to an index of its `readings`.
        """
        lines = [[str(order)] for order in self.orders] + [[]]
        accepted: list[list[str]] = [[] for _ in lines]
        for question, choice in sorted(choices.items()):
            asked = self.unread[question]
            place = len(self.orders) if asked.place is None else asked.place
            accepted[place] += asked.readings[choice].split("; ")
            for line in lines[place : place + asked.replaces]:
                line.clear()
        return [text for new, old in zip(accepted, lines, strict=True) for text in (*new, *old)]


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


GONE = 1000
"""The misses in a row that are counted for a player who has resigned."""


class Game(Protocol[State, View, Order]):
    """A game that inherits from this needs to write only the methods that have no body."""

    rules_version: int
    """Raise it whenever a frozen setup and the same orders would play out differently.

    A record's turns are replayed only by the version that ran them.
    """
    format: int
    """The version of what `save` writes. To raise it, write `upgrade` and raise both numbers."""
    state_type: type
    """A dataclass. The default of a field stands for "none" or "off", and never changes."""

    def freeze(self, setup: Setup) -> Setup:
        """Return the setup with all that `start` would take from this release's files put in it.

        The game that it starts is the same, whatever a later release does to those files.
        """
        return setup

    def start(self, setup: Setup, dice: Dice) -> State:
        """The position before turn 1. Raises GmError for a setup that cannot be played."""

    def changed_rules(self, setup: Setup) -> Sequence[str]:
        """How a setup, frozen or not, differs from the usual rules: a short line each.

        Anyone may know it.
        """
        return ()

    def usual_waits(self, setup: Setup) -> int | None:
        """About how often such a game waits for a reply, one after another, if that is known."""
        return None

    def waiting_for(self, state: State) -> Sequence[Seat]:
        """The seats whose orders the open turn needs. Anyone may know this."""

    def view(self, state: State, seat: Seat) -> View:
        """All that the seat knows. Reports, receipts and bots get this and nothing else."""

    def overview(self, state: State) -> View:
        """The position with nothing hidden: for the GM, and for everyone once it is over."""

    def redeal(self, state: State, seat: Seat, dice: Dice) -> State | None:
        """Return a position that differs from this one in what the seat cannot know.

        Tests hold his view of the two to be the same. None is for a game that hides nothing.
        """
        return None

    def has_news(self, view: View, since: int) -> bool:
        """Whether to write to a seat that is not asked, whose last report opened turn `since`."""
        return True

    def parse(self, lines: Iterable[str], view: View | None = None) -> Reading[Order]:
        """Read typed lines. A view adds the names that are peculiar to its game."""

    def reconsider(
        self, reading: Reading[Order], lines: Sequence[str], view: View | None = None
    ) -> Reading[Order]:
        """Check what `parse` made of a whole mail. This may be slow, as `parse` may not."""
        return reading

    def amend(self, filed: Sequence[Order], lines: Iterable[str], view: View) -> Reading[Order]:
        """Return the filed sheet as changed by lines whose `Reading.scope` is not SHEET.

        Its `orders` are the whole new sheet. If any change is in doubt, none is made: `orders`
        are then `filed`, and `unread` has the questions, for `Reading.accepting`. By default
        every change is in doubt, and he is offered the mail's orders after or in place of his own.
        """
        lines = [line for line in lines if line.strip() and line != GAP]
        old, new = ([*map(str, orders)] for orders in (filed, self.parse(lines, view).orders))
        guess, *others = ["; ".join(old + new), "; ".join(new)] if new else [""]
        text = " / ".join(lines)[:200]
        asked = Unread(text, UNCLEAR_CHANGE, "", guess or None, tuple(others), 0, len(filed))
        return Reading(tuple(filed), (asked,))

    def check(self, view: View, orders: Sequence[Order]) -> Checked[Order]: ...

    def resolve(self, state: State, moves: Mapping[Seat, Sequence[Order]], dice: Dice) -> State:
        """The position after the open turn. Here as everywhere, `state` is left as it was."""

    def declare(self, state: State, seat: Seat, order: Order) -> State | None:
        """Take a standing order from any seat, awaited or not. It changes no other seat's view.

        None if it is no standing order, or cannot be given; `check` then gets it.
        """
        return None

    def automatic(self, view: View, dice: Dice) -> Sequence[Order] | None:
        """The move of an awaited player who need not be asked; None if he must be."""
        return None

    def in_steps(
        self, state: State, moves: Mapping[Seat, Sequence[Order]], dice: Dice
    ) -> Sequence[Mapping[Seat, Sequence[Order]]]:
        """The moves as the turns that they would take if the first part were `automatic`.

        Between people the host runs these, so that turn numbers do not show who had a choice.
        """
        return [moves]

    def gave_up(self, state: State) -> Sequence[Seat]:
        """The seats that have conceded, by an order or by `fallback`."""
        return ()

    def fallback(self, view: View, dice: Dice, misses: int) -> Sequence[Order]:
        """The orders of a player who has now sent none `misses` times in a row."""

    def side_games(self, state: State) -> Sequence[SideGame]:
        """If there are any, the open turn awaits no seat, and is ended by `conclude`."""
        return ()

    def conclude(self, state: State, endings: Sequence[Any], dice: Dice) -> State:
        """The position after the open turn, from the last state of each of its side games."""
        return state

    def edit(self, state: State, words: str) -> State:
        """A GM's change to the position, such as `heal Ann 3`. Raises GmError for a bad one."""
        raise GmError("this kind of game has nothing that can be edited")

    def bot(self, view: View, dice: Dice) -> Sequence[Order]: ...

    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def save(self, state: State) -> str:
        return adapter(self.state_type).dump_json(state).decode()

    def load(self, saved: str) -> State:
        state: State = adapter(self.state_type).validate_json(saved)
        return state

    def upgrade(self, position: dict[str, Any], old_format: int) -> dict[str, Any]:
        """Return a saved position, as JSON values, in the format after `old_format`."""
        raise GmError(f"there is no way to upgrade a position from format {old_format}")

    def publish(self, view: View) -> dict[str, Any]:
        """The view as JSON values."""

    def tally(self, order: Order) -> Iterable[str]:
        """The names under which a simulation counts this order."""

    def measure(self, history: Sequence[State]) -> Iterable[tuple[str, str, bool]]:
        """Facts of a whole game for a simulation to count: a topic, a subject, and yes or no."""


AnyGame = Game[Any, Any, Any]


def position_hash(rules: AnyGame, state: Any) -> str:
    """Return the SHA-256 of a position.

    It is of sorted JSON without default values, so that a new field changes no old hash.
    """
    values = adapter(rules.state_type).dump_python(state, mode="json", exclude_defaults=True)
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
