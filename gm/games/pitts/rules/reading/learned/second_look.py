"""Weighing the rules' reading of a mail against the networks'.

The rules know the player's view, and can say why they doubt. The networks know more English. What
both read is taken. Where they differ he is asked, unless the rules were in doubt and the networks
are sure.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gm.engine.game import Reading, Scope, Unread
from gm.engine.learned.fates import reread, said_in
from gm.engine.learned.opinion import Opinion, opinion_on
from gm.engine.sentences.terms import Role
from gm.games.pitts.rules.orders import Cast, Order
from gm.games.pitts.rules.reading.causes import Cause
from gm.games.pitts.rules.reading.draft import spelled, starts_from_here, words_of_order
from gm.games.pitts.rules.reading.learned.spelling import acts_of, orders_from, written
from gm.games.pitts.rules.reading.learned.tokens import tokens_of
from gm.games.pitts.rules.reading.lines import read_lines
from gm.games.pitts.rules.reading.mentions import Mentions, kind_of
from gm.games.pitts.rules.reading.signatures import INITIAL
from gm.games.pitts.rules.reading.terms import plain_terms_of
from gm.games.pitts.rules.reading.vocabulary import Vocabulary

SURE_TOGETHER = 0.75
"""The chance that they must give to a reading that the rules only offered."""
SURE_ALONE = 0.8
"""The same, for a reading of their own of a mail that the rules asked about."""
SURE_OF_ANY = 0.9
"""The same, if the rules took no order, so that the mail may be chat."""
SURE_AGAINST_TALK = 0.996
"""The same, if the rules also took all that they asked about for talk."""
SURE_OF_NO_CHANGE = 0.99
"""The same, to leave as they are orders that a remark may change."""
SURE_OF_MORE = 0.97
"""The same, to add an order to those that the rules were sure of."""
SURE_OF_TALK = 0.9
"""The same, to pass over what is asked about, beside other orders."""
SURE_OF_CHAT = 0.99
"""The same, to pass over the whole mail."""
LIKELY = 0.5
"""Below this chance, a reading that the rules were sure of is asked about."""
MAY_BE_CHAT = 0.15
"""The same, if they give this chance to the mail's being only chat."""
_ALWAYS_ASKED = (
    *(Cause.TOO_LONG, Cause.BAD_COUNT, Cause.GOES_THROUGH),
    *(Cause.NO_EAST_OR_WEST, Cause.CONTRADICTS, Cause.SAID_TWICE),
)
_CHANGES = (Cause.MAY_BE_CHANGED, Cause.UNCLEAR_CHANGE)
_FEW_WORDS = 3


def second_look(
    reading: Reading[Order], lines: Sequence[str], vocabulary: Vocabulary
) -> Reading[Order]:
    """Return a reading of these lines, as the networks leave it."""
    is_standard = all(line.is_standard for line in reading.taken)
    if is_standard and not (reading.unread or reading.chat):
        return reading
    blind = Vocabulary(vocabulary.rules)
    initials = {line for line in reading.chat if INITIAL.fullmatch(line)}
    said = (line for line in said_in(lines) if line.strip() not in initials)
    opinion = opinion_on(tuple(tokens_of(said, blind)))
    return _Look(reading, lines, opinion, vocabulary, blind).verdict() if opinion else reading


@dataclass(frozen=True)
class _Look:
    reading: Reading[Order]
    lines: Sequence[str]
    opinion: Opinion
    vocabulary: Vocabulary
    blind: Vocabulary
    """With no view, as the networks are."""

    def verdict(self) -> Reading[Order]:
        reading = self.reading
        if not reading.unread and self._may_stand(reading.orders):
            return reading
        if self._would_change_a_short_form():
            return reading
        unaided = read_lines(self.lines, self.blind) if self.vocabulary.view else reading
        if _gist(unaided) != _gist(reading):
            # The view has told the rules something, so the networks can only object.
            is_sound = reading.unread or unaided.unread or self._may_stand(unaided.orders)
            return reading if is_sound else self._asked([])
        if not reading.unread:
            return self._at_other_orders(self._own or [])
        if self._own is None or any(each.cause in _ALWAYS_ASKED for each in reading.unread):
            return reading
        return self._at_questions(self._own)

    def _would_change_a_short_form(self) -> bool:
        """If all his orders are in standard spelling, they can only add to them."""
        if not self.reading.orders or not all(line.is_standard for line in self.reading.taken):
            return False
        return not _is_within(self.reading.orders, self._own or ())

    def _at_other_orders(self, own: list[Order]) -> Reading[Order]:
        """They may have understood a remark that the rules passed over."""
        ruled = acts_of(self.reading.orders)
        only_adds = bool(ruled) and _is_within(ruled, acts_of(own))
        if only_adds and self.opinion.sureness >= SURE_OF_MORE:
            return reread(self.reading, self.lines, own)
        # The rules take most ways to say `continue` for chat, since its words are everyday ones.
        if not ruled and spelled(own) == "continue" and self.opinion.sureness >= SURE_AGAINST_TALK:
            return replace(reread(self.reading, self.lines, own), scope=Scope.FRAGMENT)
        return self._asked(own)

    def _at_questions(self, own: list[Order]) -> Reading[Order]:
        reading = self.reading
        drops_some = bool(Counter(acts_of(reading.orders)) - Counter(acts_of(own)))
        if drops_some and not self._can_judge(reading.orders):
            return reading
        if self.opinion.sureness >= self._sureness_needed(own):
            # Without the rules' support, it is not plainly a new sheet, and replaces none unasked.
            is_plain = reading.orders or not own or self._is_offered(own)
            scope = reading.scope if is_plain or reading.amendments else Scope.FRAGMENT
            return replace(reread(reading, self.lines, own), scope=scope)
        return self._asked(own) if drops_some else self._with_reading(own)

    def _sureness_needed(self, own: list[Order]) -> float:
        if acts_of(own) != acts_of(self.reading.orders):
            return self._sureness_to_take(own)
        # They would pass over all that is asked about. But a short line is seldom talk.
        typed = {line.strip(" .!") for line in self.lines}
        asked = (each.text.strip(" .!") for each in self.reading.unread)
        is_short = any(text in typed and len(text.split()) <= _FEW_WORDS for text in asked)
        if is_short or any(not line[:1].isalpha() for line in typed - {""}):
            return math.inf
        return SURE_OF_TALK if own else SURE_OF_CHAT

    def _sureness_to_take(self, own: list[Order]) -> float:
        ruled, unread, is_offered = self.reading.orders, self.reading.unread, self._is_offered(own)
        if not ruled and all(self._is_hesitant(each.text) for each in unread):
            return math.inf
        if not ruled and all(each.cause is Cause.NOT_MEANT for each in unread):
            return SURE_AGAINST_TALK
        if is_offered and any(each.cause in _CHANGES for each in unread):
            return SURE_OF_NO_CHANGE
        return SURE_OF_ANY if not ruled else SURE_TOGETHER if is_offered else SURE_ALONE

    def _is_hesitant(self, words: str) -> bool:
        """A maybe is his own doubt, and no reader can settle that."""
        return any(term.role == Role.HEDGE for term in plain_terms_of(words, self.blind))

    def _is_offered(self, own: list[Order]) -> bool:
        """Return whether it is what he would get by answering `yes`."""
        firsts = {at: 0 for at, question in enumerate(self.reading.unread) if question.guess}
        return written(map(str, own)) == written(self.reading.accepting(firsts))

    def _with_reading(self, own: list[Order]) -> Reading[Order]:
        """Give their reading to a lone question that has none."""
        (question, *others), ruled = self.reading.unread, list(self.reading.orders)
        start = question.place or 0
        end = len(own) - len(ruled[start:])
        fits = own[:start] + own[end:] == ruled and start < end
        if others or question.guess or not fits or self.opinion.sureness < LIKELY:
            return self.reading
        return replace(self.reading, unread=(replace(question, guess=spelled(own[start:end])),))

    @cached_property
    def _own(self) -> list[Order] | None:
        """Their orders. None if they would ask, or have written what cannot be meant."""
        own = orders_from(self.opinion.best, self.vocabulary)
        return own if own is None or self._names_the_right_allies(own) else None

    def _may_stand(self, orders: Sequence[Order]) -> bool:
        if self.opinion.gives(written(map(str, orders)), LIKELY) or self.opinion.is_at_a_loss:
            return True
        own = orders_from(self.opinion.best, self.blind)
        is_same = own is not None and acts_of(own) == acts_of(orders)
        if is_same:
            return not orders or self.opinion.chance_of(()) < MAY_BE_CHAT
        return not self._can_judge(orders)

    def _can_judge(self, orders: Sequence[Order]) -> bool:
        """They are no judge of a spell that they were not taught."""
        spells = (order.action.spell for order in orders if isinstance(order.action, Cast))
        return all(self.opinion.knows(spell.split()[0]) for spell in spells)

    def _names_the_right_allies(self, own: list[Order]) -> bool:
        """They call "the goblin" `goblin1`. That must be the only one that he can mean."""
        vocabulary, view = self.vocabulary, self.vocabulary.view
        if view is None:
            return True
        typed = {term.value for line in self.lines for term in plain_terms_of(line, vocabulary)}
        mentions = Mentions(vocabulary)
        mentions.note([order for order in own if isinstance(order.action, Cast)])
        words = {word for order in own for word in words_of_order(order)} - typed
        return all(
            mentions.own(kind_of(name)) == [name]
            or (name in mentions.conjured and not view.conjured.get(kind_of(name)))
            for name in words
            if vocabulary.is_ally(name) and name != kind_of(name)
        )

    def _asked(self, own: list[Order]) -> Reading[Order]:
        """Ask about all but the orders with which both readings begin and end."""
        ruled = list(self.reading.orders)
        own = [] if acts_of(own) == acts_of(ruled) else own  # the doubt is whether it is chat
        if not (ruled or own):
            return self.reading
        start = _shared(ruled, own)
        end = _shared(ruled[start:][::-1], own[start:][::-1])
        last = ruled[len(ruled) - end :]
        last = [] if any(map(starts_from_here, last)) else last
        middles = (spelled(each[start : len(each) - len(last)]) for each in (own, ruled))
        guess, *others = filter(None, middles)
        cause = Cause.TWO_READINGS if others else Cause.MAY_BE_AN_ORDER
        question = Unread("", cause, "", guess, tuple(others), start)
        return reread(self.reading, self.lines, ruled[:start] + last, question)


def _gist(reading: Reading[Order]) -> object:
    """Leave out the readings that its questions offer, which the view often fills in."""
    return reading.orders, [(each.text, each.cause) for each in reading.unread]


def _is_within(some: Sequence[object], more: Sequence[object]) -> bool:
    """Return whether the second has all of the first, in the same order."""
    rest = iter(more)
    return all(each in rest for each in some)


def _shared(one: list[Order], other: list[Order]) -> int:
    """Return with how many orders both begin."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
