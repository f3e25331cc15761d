"""A sheet as it is being read: its orders and questions so far, in the order in which they run."""

from collections import Counter
from dataclasses import dataclass, field, replace

from gm.engine.game import Unread
from gm.engine.sentences.clauses import Clause
from gm.engine.sentences.terms import Role
from gm.games.pitts.rules.hexes import Direction
from gm.games.pitts.rules.landmarks import PORTAL
from gm.games.pitts.rules.orders import (
    CONTINUE,
    ENTER,
    EXPLORE,
    Cast,
    Dismiss,
    GoTo,
    Handle,
    Order,
    Walk,
    name_of,
)
from gm.games.pitts.rules.reading.causes import Cause
from gm.games.pitts.rules.sheet.tasks import LISTED

FILED = -1
"""The line of an order that was on file."""


@dataclass(eq=False)
class Item:
    """What one phrase gave: orders, or else a question."""

    text: str
    line: int
    sentence: int = 0
    orders: list[Order] = field(default_factory=list)
    question: Unread | None = None
    verb: str = ""
    figures: tuple[str | None, ...] = (None,)
    """Whose orders they are. None is the Lord."""
    needs_company: bool = False
    """Whether it counts only in a mail with other orders."""
    clause: Clause | None = None
    """What it was read from, unless that was in standard spelling."""
    is_in_talk: bool = False
    """Whether its sentence has talk in it, so that only an order in that sentence is company."""
    is_idle: bool = False
    """Whether it was a question, and has turned out to be only talk."""
    topic: str = ""
    """The figure that a clause with no verb names. If the next order is about it, that is all."""

    lead: list[Clause] = field(default_factory=list)
    """The clauses since the last order, ending with its own if it is that clause's first."""
    follows_a_change: bool = False
    """Whether an order before it in its sentence was a second thought."""
    has_replaced: bool = False
    is_listed: bool = False
    """Whether its line has a number or a bullet."""

    def ask(self, cause: Cause, word: str = "", *others: str) -> None:
        """Turn its orders into the first reading of a question."""
        guess, *rest = [*filter(None, [spelled(self.orders), *others])] or [""]
        self.question = Unread(self.text[:200], cause, word[:40], guess or None, tuple(rest))
        self.orders = []


def spelled(orders: list[Order]) -> str:
    return "; ".join(map(str, orders))


def words_of_order(order: Order) -> set[str]:
    """Return the words by which a player could point to an order."""
    words = {*str(order).replace(": ", " ").split(), (order.ally or "").rstrip("0123456789")}
    words |= {PORTAL} if order.action == ENTER else set()
    return words | ({"attack", "swing"} if name_of(order.action) in ("attack", "swing") else set())


@dataclass
class Draft:
    items: list[Item] = field(default_factory=list)
    gap: int | None = None
    """Where an order was just withdrawn, and so where the next belongs."""
    withdrawn: Item | None = None

    def add(self, item: Item, place: int | None = None) -> None:
        place = self.gap if place is None else place
        self.items.insert(len(self.items) if place is None else place, item)
        self.gap = self.withdrawn = None

    def insert_after(self, added: dict[Item | None, list[Item]]) -> None:
        """Put each list after the item that is its key, or at the start for None."""
        self.items[:] = [
            *added.get(None, ()),
            *(each for item in self.items for each in (item, *added.get(item, ()))),
        ]

    def words_used(self) -> set[str]:
        """Return the words of its orders, with each hex apart from its pit."""
        orders = (order for item in self.items for order in item.orders)
        return {word.split(":")[-1] for order in orders for word in words_of_order(order)}

    def withdraw(self, item: Item) -> None:
        self.gap, self.withdrawn = self.items.index(item), item
        self.items.remove(item)

    @property
    def last(self) -> Item | None:
        return self.items[-1] if self.items else None

    def recent(self) -> list[Item]:
        """Return the items that a second thought can reach, latest first."""
        return self.items[:-41:-1]

    def in_sentence_of(self, last: Item) -> list[Item]:
        """Return the recent items that share a sentence with one, itself included."""
        return [i for i in self.recent() if (i.line, i.sentence) == (last.line, last.sentence)]

    def doubt_sentence_of(self, last: Item) -> None:
        """Ask whether the orders of an item's sentence still stand."""
        for item in self.in_sentence_of(last):
            if item.orders:
                item.ask(Cause.MAY_BE_CHANGED)

    def points_left(self, points: int) -> int | None:
        """Return what the orders so far leave of a turn, if that can be told without the map."""
        costs = [cost_of(order) for item in self.recent() for order in item.orders]
        if None in costs or any(item.question for item in self.recent()):
            return None
        return max(0, points - sum(filter(None, costs)))

    def settle(self) -> None:
        """Decide the orders that count only beside others, or only without them."""
        giving = [item for item in self.items if item.orders]
        has_orders = len({item.verb for item in giving}) > 1 or not all(
            item.needs_company for item in giving
        )
        sentences = Counter((item.line, item.sentence) for item in giving)
        for item in self.items:
            is_alone = item.is_in_talk and sentences[item.line, item.sentence] < 2
            if item.needs_company and item.orders and (is_alone or not has_orders):
                item.ask(Cause.NOT_MEANT)
        self._settle_staying()
        self._settle_aims()

    def hold_what_follows_a_doubt(self) -> None:
        """Ask about each order that starts from the end of a move that is asked about."""
        astray: set[str | None] = set()
        for item in self.items:
            if astray.intersection(item.figures) and any(map(starts_from_here, item.orders)):
                item.ask(Cause.AFTER_QUESTION)
            if item.question and item.verb in (
                "move",
                "send",
                "sneak",
                "explore",
                "enter",
                "teleport",
            ):
                astray.update(item.figures)
            elif item.orders and name_of(item.orders[0].action) == "move":
                astray.difference_update(item.figures)

    def _settle_aims(self) -> None:
        """In "Get the crown: move to 0707 and pick it up", the first clause is only the aim."""
        fetched: dict[tuple[str | None, str | None], Item] = {}
        for item in self.items:
            for order in item.orders:
                if not isinstance(order.action, Handle):
                    continue
                earlier = fetched.pop((order.ally, order.action.thing), None)
                earlier = earlier or (
                    next(iter(fetched.values()), None)
                    if item.clause and item.clause.has(Role.PRONOUN) and not order.action.thing
                    else None
                )
                if earlier and earlier.orders and name_of(order.action) == "pick up":
                    earlier.orders = []
                if item.verb == "take" and order.action.thing and item.orders == [order]:
                    fetched[order.ally, order.action.thing] = item

    def _settle_staying(self) -> None:
        """ "I stay here" is no order beside others, and cannot stand beside a move."""
        others = (order for item in self.items if item.verb != "stay" for order in item.orders)
        busy = {order.ally for order in others}
        staying = {who for item in self.items if item.verb == "stay" for who in item.figures}
        stayed: set[str | None] = set()
        for item in self.items if staying else ():
            if item.verb == "stay" and item.orders:
                stayed.update(item.figures)
                item.orders = [o for o in item.orders if o.until or o.when or o.ally not in busy]
                stayed.difference_update(o.ally for o in item.orders if o.until or o.when)
            elif stayed.intersection(item.figures) and any(map(_is_a_move, item.orders)):
                item.ask(Cause.CONTRADICTS)

    def questions(self) -> tuple[Unread, ...]:
        asked: list[Unread] = []
        place = 0
        for item in self.items:
            question = item.question and replace(item.question, place=place)
            if question and (question.guess or asked[-1:] != [question]):
                asked.append(question)
            place += len(item.orders)
        return tuple(asked)


def _is_a_move(order: Order) -> bool:
    is_walk = isinstance(order.action, Walk) and bool(order.action.steps)
    return not order.when and (is_walk or isinstance(order.action, GoTo) or order.action == EXPLORE)


def starts_from_here(order: Order) -> bool:
    if isinstance(order.action, Walk):
        return any(isinstance(step, Direction) for step in order.action.steps[:1])
    return name_of(order.action) in ("enter", "pick up", "drop")


def cost_of(order: Order) -> int | None:
    """Return an order's points, if they can be told without the map."""
    action = order.action
    if isinstance(action, Dismiss) or (order.ally and name_of(action) in LISTED):
        return 0
    if order.until or order.when or isinstance(action, GoTo) or action in (EXPLORE, CONTINUE):
        return None
    if isinstance(action, Walk) and action.steps and not order.ally:
        if not all(isinstance(step, Direction) for step in action.steps):
            return None
        return len(action.steps) * order.times * (1 if name_of(action) == "move" else 2)
    if isinstance(action, Cast) and action.spell == "teleport":
        return action.points
    return order.times * ((action.points or 1) if isinstance(action, Cast) else 1)
