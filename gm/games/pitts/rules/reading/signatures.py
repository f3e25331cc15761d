"""Telling the lines with which a player signs his mail."""

import re

from gm.engine.sentences.terms import Role
from gm.games.pitts.rules.reading.line import Line
from gm.games.pitts.rules.reading.words import HEADS, STANDARD_VERBS, Slot

_FAREWELL = re.compile(
    r"(?i)\W*(many |all the )?(thank|thx|cheers|regards|best|kind|warm|yours|bye|love)\w*( \w+)?\W*"
)
_TITLES = re.compile(r"(?:(?:[A-Z][\w'.]*+|[0-9]++|of|and|for|the|at|&)(?:[\s,|/()-]++|$)){1,10}")
INITIAL = re.compile(r"\W{0,3}[A-Z]\.?(?P<kisses> [xX][xoXO]{0,5})?")
_STYLED = re.compile(r"(?:Dr|Mr|Mrs|Ms|Miss|Prof|Rev)\.? ")
_CONTACT = re.compile(
    r"(?i)(tel|phone|mob|mobile|cell|fax|ext|office|[tmf] ?:)\W*[0-9][0-9 ()-]{3}"
)


def is_signature(line: Line, before: Line | None) -> bool:
    """Return whether a line is part of a signature, by its words and the line before it."""
    checks = (_is_an_initial, _is_under_farewell, _is_letterhead)
    return any(check(line, before) for check in checks)


def _is_an_initial(line: Line, before: Line | None) -> bool:
    """ "S x", or a last "-S" under a sentence, is no step south."""
    if before is None or not (found := INITIAL.fullmatch(line.entry.text.strip())):
        return False
    follows_prose = not before.entry.bulleted and before.entry.text.rstrip().endswith((".", "!"))
    return bool(found["kisses"] or (line.entry.bulleted and follows_prose and line.is_last))


def _is_under_farewell(line: Line, before: Line | None) -> bool:
    """Return whether a line with no verb is under a farewell, or under a line that is."""
    if before is None or not (before.is_signature or _FAREWELL.fullmatch(before.entry.text)):
        return False
    roles = {term.role for term in line.terms if not term.is_slip}
    is_postscript = line.entry.text[:3].lower() in ("ps ", "ps:", "p.s", "ps.", "ps,")
    return not (is_postscript or roles & {*HEADS, Role.CORRECTION, Role.WITHDRAWAL, Slot.LABEL})


def _is_letterhead(line: Line, before: Line | None) -> bool:
    """Return whether a line is a name, a post or an address, which may have a word of the game."""
    text, entry = line.entry.text.strip(), line.entry
    if before is None or entry.bulleted or not line.terms:
        return False
    if _CONTACT.match(text):
        return True
    is_named = any(term.role == Role.UNKNOWN for term in line.terms)
    is_order = line.terms[0].text in STANDARD_VERBS or any(
        term.role in (Slot.LABEL, Slot.ALLY, Slot.HEX) for term in line.terms
    )
    is_placed = before.is_signature or (entry.number is None and _is_a_name(before))
    is_placed |= bool(_STYLED.match(text))
    return is_placed and is_named and not is_order and bool(_TITLES.fullmatch(text))


def _is_a_name(line: Line) -> bool:
    is_unknown = all(
        t.role in (Role.UNKNOWN, Slot.LORD, Role.STOP) or t.is_slip for t in line.terms
    )
    return is_unknown and not line.has_bearing and bool(_TITLES.fullmatch(line.entry.text.strip()))
