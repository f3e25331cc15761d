"""What a mail has spoken of so far, and so whom its pronouns, kinds and groups mean."""

from dataclasses import dataclass, field

from gm.engine.sentences.terms import Role, Term
from gm.games.pitts.rules.board import Terrain
from gm.games.pitts.rules.conditions import ENEMY
from gm.games.pitts.rules.hexes import Hex
from gm.games.pitts.rules.landmarks import PORTAL, TREASURE
from gm.games.pitts.rules.orders import (
    EVERYONE,
    EXPLORE,
    ME,
    Cast,
    GoTo,
    Handle,
    Hold,
    Order,
    Strike,
    Target,
    Walk,
    group_of,
)
from gm.games.pitts.rules.reading.causes import Cause, NotUnderstood
from gm.games.pitts.rules.reading.fact_words import IT
from gm.games.pitts.rules.reading.standard import place_from
from gm.games.pitts.rules.reading.vocabulary import Vocabulary
from gm.games.pitts.rules.reading.words import Slot
from gm.games.pitts.rules.spellbook import Aim
from gm.games.pitts.rules.view import View

_FIGURES = (Slot.LABEL, Slot.LORD, Slot.ENEMY, Slot.ALLY, Slot.KIND, Slot.GROUP)


def kind_of(ally: str) -> str:
    return ally.rstrip("0123456789")


def _is_on_a_portal(view: View) -> bool:
    return view.charts[view.lord.at.pit].pit.terrain(view.lord.at) in (Terrain.TO, Terrain.FROM)


@dataclass
class Mentions:
    vocabulary: Vocabulary
    enemy: Target | None = None
    allies: list[str] = field(default_factory=list)
    """The ally, or allies together, last spoken of."""
    named: dict[str, None] = field(default_factory=dict)
    """The allies that have had orders by name, which is all there is to go by with no view."""
    ally_is_latest: bool = False
    """Whether they were spoken of since any enemy."""
    lord_is_latest: bool = False
    """Whether the last order was the Lord's, and spoke of no other figure."""
    lords_pronoun: str = ""
    has_others: bool = False
    """Whether any figure but the Lord has been spoken of."""
    is_lord_named: bool = False
    """Whether he is spoken of as "my Lord", and so may be "he"."""
    place: Hex | None = None
    named_place: Hex | None = None
    """The hex last spoken of, in an order or not."""
    thing: str | None = None
    spell: str | None = None
    conjured: list[str] = field(default_factory=list)
    landmark: str | None = None
    """The place, object or figure that "it" would be after a verb of going."""
    sighted: str | None = None
    """The subject of the last condition."""
    has_walked: bool = False
    """Whether an order so far takes a figure to a place of its own choosing."""
    has_strayed: bool = False
    """Whether an order so far may lead the Lord off his hex, as a chase does."""

    @property
    def is_off_any_portal(self) -> bool:
        """Whether the Lord stands on none as the turn opens, or may since have left it."""
        view = self.vocabulary.view
        is_off = self.has_strayed or (view is not None and not _is_on_a_portal(view))
        return is_off and self.vocabulary.has_goals

    def suppose(self, subject: str | None) -> None:
        """Note what a condition is about, for the "it" of the order under it."""
        if subject in (None, ME, IT) or subject is None:
            return
        self.sighted = self.landmark = subject
        if subject == ENEMY or subject[0].isupper():
            self.enemy, self.ally_is_latest, self.lord_is_latest = subject, False, False
        elif self.vocabulary.is_ally(subject):
            named = self.own(subject) if subject == kind_of(subject) else []
            self.allies, self.ally_is_latest = named or [subject], True

    def hear(self, terms: list[Term]) -> None:
        """Note the figures that a clause names, whether or not it is an order."""
        for term in terms:
            is_other = term.role in _FIGURES and not self.is_own_name(term)
            self.has_others |= is_other
            self.is_lord_named |= term[:2] == (Role.SPEAKER, "lord")
            if term.role == Slot.HEX and isinstance(place := place_from(term.value), Hex):
                self.named_place = place
            if term.role == Slot.THING and not term.is_slip and self.vocabulary.is_thing(term.text):
                self.thing = self.thing if term.text in (self.thing or "") else term.text
            if (
                term.role in (Slot.PORTAL, Slot.THING, Slot.LABEL, Slot.PLACE)
                or term.value == TREASURE
            ):
                is_portal = term.role == Slot.PORTAL
                self.landmark = PORTAL if is_portal else term.value or term.text
            self.spell = term.value if term.role == Slot.SPELL else self.spell
            if term.role == Slot.LABEL or (term.role == Slot.LORD and not self.is_own_name(term)):
                self.enemy, self.ally_is_latest, self.lord_is_latest = term.value, False, False
            elif term.role == Slot.ALLY:
                self.allies, self.ally_is_latest = [term.value], True

    def note(self, orders: list[Order]) -> None:
        """Note what some orders that were given together speak of."""
        named = [order.ally for order in orders if order.ally]
        for order in orders:
            self._note_way(order)
            match order.action:
                case Cast(conjures=str(kind), target=target):
                    self.place = target if isinstance(target, Hex) else self.place
                    for _ in range(order.times):
                        self.conjured.append(self._next_name(kind))
                        named.append(self.conjured[-1])
                case Walk(steps=(*_, last)):
                    self.place = last if isinstance(last, Hex) else None
                case Cast(target=Hex() as place) | Hold(place=Hex() as place):
                    self.place = place
                case Cast(spell=spell, target=str(name)) if self._is_aided(spell, name):
                    self.allies = [name]
                case Strike(target=target) if target:
                    self.enemy = target
                case Handle(thing=thing):
                    self.thing = thing
        self.lord_is_latest = bool(orders) and not named
        self.named |= dict.fromkeys(name for name in named if name != kind_of(name))
        if named:
            self.allies, self.ally_is_latest = list(dict.fromkeys(named)), True

    def _note_way(self, order: Order) -> None:
        action = order.action
        if isinstance(action, GoTo):
            self.landmark, self.place = action.landmark, None
            self.thing = (
                action.landmark if self.vocabulary.is_thing(action.landmark) else self.thing
            )
        elif order.until and order.until.subject:
            self.suppose(order.until.subject)
        is_teleport = isinstance(action, Cast) and action.spell == "teleport"
        is_walk = isinstance(action, GoTo) or (isinstance(action, Walk) and bool(action.steps))
        self.has_walked |= is_teleport or is_walk
        is_chase = isinstance(action, Strike) and action.verb == "attack"
        is_errand = isinstance(action, Handle) and action.verb == "pick up" and bool(action.thing)
        self.has_strayed |= not order.ally and (is_chase or is_errand or action == EXPLORE)

    def _is_aided(self, spell: str, name: str) -> bool:
        return self.vocabulary.spells[spell].aim is Aim.FRIEND and self.vocabulary.is_ally(name)

    def recount(self, orders: list[Order]) -> None:
        """Name the conjured allies afresh, from the orders that now stand."""
        self.conjured, self.allies, self.named = [], [], {}
        for order in orders:
            self.note([order])

    def _next_name(self, kind: str) -> str:
        view = self.vocabulary.view
        before = view.conjured.get(kind, 0) if view else 0
        return f"{kind}{before + 1 + sum(kind_of(name) == kind for name in self.conjured)}"

    def is_own_name(self, term: Term) -> bool:
        view = self.vocabulary.view
        return bool(view and term.role == Slot.LORD and term.value == view.seat)

    def own(self, kind: str = "") -> list[str]:
        """Return his allies of a kind, or of any, with those that this mail conjures."""
        view = self.vocabulary.view
        names = [*(ally.name for ally in (view.allies if view else ())), *self.conjured]
        return [name for name in names if kind in ("", kind_of(name))]

    def actors_meant(self, term: Term) -> list[str]:
        """Return whom a subject names: a group by its own name, where the game has such orders."""
        if term.role == Slot.GROUP and self.vocabulary.has_groups:
            is_both = term.text.startswith(("both", "you two", "you both")) and not term.value
            for pair in (self.allies, self.conjured) if is_both else ():
                if len(pair) == 2:
                    return pair
            return [group_of(term.value) if term.value else EVERYONE]
        return self.allies_meant(term)

    def allies_meant(self, term: Term) -> list[str]:
        """Return the allies that a term names. Raises NotUnderstood if it could be several."""
        if term.role == Slot.ALLY:
            return [term.value]
        if term.role == Slot.KIND:
            just_named = [name for name in self.allies if kind_of(name) == term.value]
            numbered = [name for name in self.named if kind_of(name) == term.value]
            first = term.value if self.vocabulary.view else f"{term.value}1"
            found = just_named or self.own(term.value) or numbered or [first]
            if found[1:]:
                raise NotUnderstood(Cause.WHICH_ONE, term.text, tuple(found))
            return found
        found = self.own(term.value) if term.role == Slot.GROUP else self.allies
        if term.role in (Role.PRONOUN, Role.OTHER_SUBJECT) and term.text not in ("them", "they"):
            found = found if len(found) == 1 else []
        if not found:
            raise NotUnderstood(Cause.NEEDS_ALLY, term.text)
        return found
