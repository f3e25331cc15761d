"""A line's terms, with names and hexes joined, and each word's meaning told by its place."""

from collections.abc import Sequence

from gm.engine.sentences.terms import Term
from gm.games.pitts.rules.reading.amounts import AMOUNTS
from gm.games.pitts.rules.reading.context import (
    REACH,
    Place,
    Rule,
)
from gm.games.pitts.rules.reading.corrections import CORRECTIONS
from gm.games.pitts.rules.reading.facts import with_conditions
from gm.games.pitts.rules.reading.idioms import FIRST_IDIOMS, LAST_IDIOMS
from gm.games.pitts.rules.reading.naming import HEARING, NAMING
from gm.games.pitts.rules.reading.news import NEWS
from gm.games.pitts.rules.reading.roundabouts import ROUNDABOUTS
from gm.games.pitts.rules.reading.run_ons import RUN_ONS
from gm.games.pitts.rules.reading.scopes import set_apart
from gm.games.pitts.rules.reading.senses import SENSES
from gm.games.pitts.rules.reading.slips import SLIPS
from gm.games.pitts.rules.reading.vocabulary import Vocabulary

_BY_PLACE = (
    *CORRECTIONS,
    *AMOUNTS,
    *ROUNDABOUTS,
    *FIRST_IDIOMS,
    *SLIPS,
    *SENSES,
    *NEWS,
    *LAST_IDIOMS,
    *RUN_ONS,
)


def plain_terms_of(line: str, vocabulary: Vocabulary) -> list[Term]:
    """Return a line's terms with names and hexes joined, and each word in its usual meaning."""
    terms = vocabulary.lexicon.terms(line)
    for rules in (HEARING, NAMING):
        terms = _by_rules(rules, line, terms, vocabulary)
    return terms


def terms_of(line: str, vocabulary: Vocabulary) -> list[Term]:
    """Return the terms of a line."""
    terms = plain_terms_of(line, vocabulary)
    terms = list(set_apart(list(with_conditions(line, terms, vocabulary))))
    return _by_rules(_BY_PLACE, line, terms, vocabulary)


def _by_rules(
    rules: Sequence[Rule], line: str, terms: list[Term], vocabulary: Vocabulary
) -> list[Term]:
    done: list[Term] = []
    at = 0
    while at < len(terms):
        place = Place(line, done, terms[at : at + REACH], vocabulary)
        for rule in rules:
            if found := rule(place):
                break
        term, length = found or (terms[at], 1)
        done.append(term)
        at += length
    return done
