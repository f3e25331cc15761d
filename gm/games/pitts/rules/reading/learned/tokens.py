"""A reply to a report of The Pitts, as the network is shown it."""

import re
from collections.abc import Iterable

from gm.engine.learned.tokens import Token, in_lines, shape_of, tokens_of_term
from gm.engine.sentences.terms import Role, Term
from gm.engine.sentences.words import fold
from gm.games.pitts.rules.reading.mentions import kind_of
from gm.games.pitts.rules.reading.terms import plain_terms_of
from gm.games.pitts.rules.reading.vocabulary import Vocabulary
from gm.games.pitts.rules.reading.words import Slot

_COPIED_BY_VALUE = (Slot.SPELL, Slot.VERB, Role.NUMBER, Role.TIMES)
_WAY_BEFORE_A_COUNT = re.compile(r"(?i)\b([ns][ew]?)(?=x[0-9])")


def tokens_of(lines: Iterable[str], vocabulary: Vocabulary) -> list[Token]:
    spaced = (_WAY_BEFORE_A_COUNT.sub(r"\1 ", line) for line in lines)
    return [Token("<orders>"), *in_lines(_tokens_in(line, vocabulary) for line in spaced)]


def _tokens_in(line: str, vocabulary: Vocabulary) -> list[Token]:
    terms = plain_terms_of(line, vocabulary)
    return [token for term in terms for token in _tokens_for(term, line, vocabulary)]


def _tokens_for(term: Term, line: str, vocabulary: Vocabulary) -> list[Token]:
    shape = shape_of(term, line)
    if term.role in (Slot.HEX, Slot.LABEL):  # it is not told which, and can only copy one
        return [Token(f"<{term.role}>", term.role, copy=fold(term.value))]
    if term.role == Slot.ALLY:
        kind = kind_of(term.value)
        number = term.value.removeprefix(kind)
        return [Token(kind, Slot.KIND, kind, shape, kind), Token(number, Slot.ALLY, copy=number)]
    if term.role in (Slot.WAY, Slot.KIND):
        return [Token(term.text.replace(" ", ""), term.role, term.value, shape, fold(term.value))]
    if term.role == Slot.THING and term.is_slip:
        return tokens_of_term(term, line, vocabulary.thing_word(term))
    return tokens_of_term(term, line, term.value if term.role in _COPIED_BY_VALUE else "")
