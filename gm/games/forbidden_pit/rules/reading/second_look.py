"""Weighing the rules' reading of a reply in a fight against the networks'.

A move cannot be undone, so the networks must be surer than for a sheet of The Pitts. They do not
see the numbered answers or his hand, and seldom object where the rules may have gone by those.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gm.engine.game import GAP, Reading, Unread
from gm.engine.learned.fates import reread, said_in
from gm.engine.learned.opinion import Opinion, opinion_on
from gm.engine.learned.tokens import ASK, Token
from gm.engine.sentences.terms import Role
from gm.games.forbidden_pit.rules.orders import Attack, Choice, Guard, NextAttack, Order, Word
from gm.games.forbidden_pit.rules.reading.grammar import Trouble
from gm.games.forbidden_pit.rules.reading.lines import are_short_forms, read_lines
from gm.games.forbidden_pit.rules.reading.phrases import Slot
from gm.games.forbidden_pit.rules.reading.situation import Situation
from gm.games.forbidden_pit.rules.reading.tokens import lines_from, tokens_of, written
from gm.games.forbidden_pit.rules.reading.vocabulary import Vocabulary

SURE_TOGETHER = 0.9
"""The chance that they must give to a move that the rules only offered."""
SURE = 0.98
"""The same, for a move of their own where the rules were in doubt."""
SURE_ALONE = 0.99
"""The same, to find a move in what the rules took for chat, or chat in what they asked about."""
UNLIKELY = 0.3
"""Below this chance, a move that the rules were sure of is asked about."""
MAY_BE_CHAT = 0.15
"""The same, if they give this chance to the mail's being only chat."""
WORTH_ASKING = 0.3
_ALWAYS_ASKED = (Trouble.QUESTION, Trouble.CONDITIONAL, Trouble.GIVES_UP, Trouble.UNCLEAR_GUARD)
_MOST_CARDS = 3
"""They lose count in a longer combination."""
_LOOSE_ENDS = [[joint, word] for joint in ("and", "then", "with") for word in ("the", "a", "my")]
_Move = tuple[Order, ...]


def second_look(
    reading: Reading[Order], lines: Sequence[str], vocabulary: Vocabulary, situation: Situation
) -> Reading[Order]:
    """Return a reading of these lines, as the networks leave it."""
    is_left = (
        are_short_forms(said_in(lines), vocabulary, situation)
        or reading.questions
        or any(isinstance(order, Guard) for order in reading.orders)
        or any(question.cause in _ALWAYS_ASKED for question in reading.unread)
    )
    if is_left or not situation.ask:
        return reading
    tokens = tuple(tokens_of(said_in(lines), vocabulary, situation))
    opinion = opinion_on(tokens)
    strikes = [len(order.strikes) for order in reading.orders if isinstance(order, Attack)]
    named = sum(token.role == Slot.CARD for token in tokens)
    if opinion is None or min([named, *strikes]) > _MOST_CARDS:
        return reading
    look = _Look(reading, lines, tokens, opinion, vocabulary, situation)
    return look.at_a_move() if reading.orders else look.at_a_doubt()


@dataclass(frozen=True)
class _Look:
    reading: Reading[Order]
    lines: Sequence[str]
    tokens: Sequence[Token]
    opinion: Opinion
    vocabulary: Vocabulary
    situation: Situation

    def at_a_move(self) -> Reading[Order]:
        """The rules were sure of one."""
        ruled = self.reading.orders
        if self._breaks_off() or self._only_echoes(ruled) or self._may_be_chat(ruled):
            return self._asked([ruled])
        forms = map(self._written, (ruled, self._spelled_out(ruled)))
        if any(self.opinion.gives(form, UNLIKELY) for form in forms):
            return self.reading
        own = self._own()
        is_rival = own and self._may_be_played(own) and self.opinion.sureness >= SURE
        if not self.situation.allows(ruled):  # nothing can come of it but a refusal
            return self._asked([own]) if is_rival else self.reading
        may_judge = is_rival or (not self._goes_by_the_view(ruled) and self._could_write(ruled))
        is_sound = self._is_same(own, ruled) or not may_judge
        return self.reading if is_sound else self._asked([own, ruled])

    def _could_write(self, move: _Move) -> bool:
        """They are no judge of a move that they misread in standard spelling."""
        move = self._spelled_out(move)
        opinion = opinion_on(tuple(tokens_of(map(str, move), self.vocabulary, self.situation)))
        return opinion is not None and opinion.has_the_words_of(self._written(move))

    def at_a_doubt(self) -> Reading[Order]:
        """The rules asked, or found no move."""
        own, sureness = self._own(), self.opinion.sureness
        offered = [self._move(each.split("; ")) for q in self.reading.unread for each in q.readings]
        if self.opinion.best == ASK and not self.reading.unread and sureness >= WORTH_ASKING:
            return self._asked([])
        if not own:
            is_chat = not self.opinion.best and sureness >= SURE_ALONE
            return reread(self.reading, self.lines, ()) if is_chat else self.reading
        is_offered = bool(offered) and self._is_same(own, offered[0])
        needed = SURE_TOGETHER if is_offered else SURE if self.reading.unread else SURE_ALONE
        if sureness >= needed and self._may_be_played(own) and not self._may_be_talk(own):
            return reread(self.reading, self.lines, own)
        if sureness < WORTH_ASKING or is_offered or (self.reading.unread and not offered):
            return self.reading
        return self._asked([own, *(each for each in offered if not self._is_same(own, each))])

    def _breaks_off(self) -> bool:
        """ "The jab and the" was sent too soon."""
        return [token.word for token in self.tokens[-3:-1]] in _LOOSE_ENDS

    def _may_be_chat(self, move: _Move) -> bool:
        return not self._goes_by_the_view(move) and self.opinion.chance_of(()) >= MAY_BE_CHAT

    def _only_echoes(self, move: _Move) -> bool:
        """ "A jab, is that all you've got?" names the attack that he faces, and no counter."""
        roles, cards = {token.role for token in self.tokens}, self._cards_in(move)
        is_of_others = Role.OTHER_SUBJECT in roles and Role.SPEAKER not in roles
        return is_of_others and bool(cards) and cards <= {*self.situation.faced} & self._named()

    def _may_be_talk(self, move: _Move) -> bool:
        """A maybe is his own doubt, and "you rock" and "he is 4" are said of somebody else."""
        words = self._written(move)
        tokens = (token for token in self.tokens if token.role != Role.STATEMENT)
        return self._breaks_off() or any(
            token.role == Role.HEDGE or (token.role == Role.OTHER_SUBJECT and after.copy in words)
            for token, after in pairwise(tokens)
        )

    def _own(self) -> _Move:
        best = self.opinion.best
        return () if best == ASK else self._move(lines_from(best, self.vocabulary))

    def _move(self, spellings: Sequence[str]) -> _Move:
        return read_lines(spellings, self.vocabulary).orders

    def _written(self, move: _Move) -> tuple[str, ...]:
        return written(map(str, move), self.vocabulary)

    def _spelled_out(self, move: _Move) -> _Move:
        """Return it with a numbered answer's own orders, and with no target in a duel."""
        numbered = enumerate(self.situation.answers, 1)
        answers: dict[Order, _Move] = {Choice(at): each.orders for at, each in numbered}
        orders = (each for order in move for each in answers.get(order, (order,)))
        if self.situation.ask == "attack" and len(move) == 1:  # his next attack is this one
            orders = (each.attack if isinstance(each, NextAttack) else each for each in orders)
        is_duel = not self.situation.brawl
        return tuple(
            replace(each, target=None) if is_duel and isinstance(each, Attack) else each
            for each in orders
        )

    def _is_same(self, one: _Move, other: _Move) -> bool:
        return self._spelled_out(one) == self._spelled_out(other)

    def _named(self) -> set[str]:
        return {token.value for token in self.tokens if token.role in (Slot.CARD, Slot.CARDS)}

    def _cards_in(self, move: _Move) -> set[str]:
        words = self._written(self._spelled_out(move))
        return {code for code in self.vocabulary.deck.cards if code.lower() in words}

    def _goes_by_the_view(self, move: _Move) -> bool:
        """ "Block it" is whichever block he holds."""
        typed = {token.copy for token in self.tokens}
        is_by_number = any(isinstance(order, Choice) and str(order) in typed for order in move)
        return not is_by_number and not self._cards_in(move) <= self._named()

    def _may_be_played(self, move: _Move) -> bool:
        """After a command or press, the words may be the end of that. "2, the jab" must be true."""
        is_by_number = any(isinstance(order, Choice) for order in move)
        others = self._named() - self._cards_in(move) - {*self.situation.faced}
        is_torn = is_by_number and any(
            question.cause in (Trouble.SEVERAL_MOVES, Trouble.NEEDS_VERB) and others
            for question in self.reading.unread
        )
        is_lasting = any(order is Word.FORFEIT or isinstance(order, Guard) for order in move)
        is_allowed = not is_lasting and self.situation.allows(move)
        return is_allowed and not is_torn and self.lines[0] != GAP

    def _asked(self, moves: Sequence[_Move]) -> Reading[Order]:
        spelled = [*dict.fromkeys("; ".join(map(str, move)) for move in moves if move)][:4]
        alone = Trouble.GIVES_UP if spelled == [str(Word.FORFEIT)] else Trouble.UNSURE
        cause = Trouble.SEVERAL_MOVES if spelled[1:] else alone
        if spelled[1:] and any(isinstance(order, Choice) for move in moves for order in move):
            spelled = []  # he would answer "2" for the menu's 2, so he gets the menu
        guess, *others = spelled or [""]
        question = Unread("", cause, "", guess or None, tuple(others))
        return reread(self.reading, self.lines, (), question)
