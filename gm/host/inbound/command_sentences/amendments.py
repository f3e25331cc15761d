"""Changing, adding to and withdrawing the sheet on file."""

import re
from collections.abc import Sequence

from gm.engine.sentences.english import ENGLISH
from gm.engine.sentences.terms import Role, Term
from gm.host.inbound.command_clauses import Said
from gm.host.inbound.command_sentences.found import (
    Found,
    as_said,
    hinted,
    is_plain,
    unsure,
)
from gm.host.inbound.command_words import Slot
from gm.host.inbound.commands import Command, GivenCommand

_ADDITION = re.compile(
    r"(?i)(?:[\w']+ ){0,5}?(?:add|append|put|tack|stick|tag|pop|include)(?: on| in)? "
    r"(?:an? |one )?(?P<text>[^.!?]+?) (?:on ?|in ?)?(?:to|at|on|in|as) "
    r"(?:the (?:end|bottom) of (?:my|the) (?:sheet|orders|list|turn)"
    r"|the (?:end|bottom)(?: of (?:that|it|those|them))?"
    r"|(?:my|the) (?:sheet|orders|list|(?:last|final) (?:order|line)))\b"
    r"(?: please| too| as well| for me| for this turn)*(?=\s*(?:[,.!?]|$))"
)
_MARKED_ADDITION = re.compile(
    r"(?i)(?:(?:[\w']+ ){0,4}(?:add|append)(?: this| these)?: ?"
    r"|(?:(?:also|please|pls|oh|and|just|(?:can|could|would) you) )+"
    r"(?:add|append|ta(?:ck|g) on) (?:an? )?|append )"
    r"(?P<text>[^.!?]+)"
)
_BY_NUMBER = re.compile(r"(?i)(?<!make)(?<!use)(?<!put) [0-9]{1,2} (?:to|for|with) [a-z]")
_REPLACED = re.compile(r"(?i)\b(?:instead|in place) of (?:my |the )?$")
_BEFORE_AN_ASIDE = re.compile(r",| [(\u2013\u2014-]")
_APOLOGIES = ("my mistake", "my bad", "typo", "oops", "whoops", "please")
_FIRST_OF_ALL = re.compile(r"(?i)(?<!\bthe)(?<!\bmy) first\W*$")
_SENTENCE = re.compile(r"[^.!?]*")
_IN_PLACE_OF = re.compile(
    r"(?i)(?:please |(?:can|could) you )*(?:put |use |do |i want )?(?P<text>.+?) "
    r"(?:instead|in place) of (?:my )?(?:order|line|number|no\.|#) ?(?P<number>[0-9]{1,3})"
    r"(?: please)?"
)
_INSTEAD = re.compile(
    r"(?i)[,:. -]+(?:please )?(?:(?:put|use|make (?:it|that)|do|i want) )?"
    r"(?P<text>[^.!?]+?) instead\b(?! of)"
)


def clearing_in(said: Said) -> GivenCommand | None:
    is_unwanted = said.is_negated and said.acts == {"want"} and "line" in said.topics
    if not is_unwanted and (said.acts - {"want"} != {"cancel"} or said.is_negated):
        return None
    # A "first" at the end tells when, and not which: "cancel my orders first".
    idle = ("one", "first") if _FIRST_OF_ALL.search(said.clause.text) else ("one",)
    numbers = [term.value for term in said.all(Role.NUMBER, Slot.ORDINAL) if term.text not in idle]
    is_of_lines = said.topics & {"line", "orders"} or (
        not said.topics and said.clause.terms[-1].role == Role.NUMBER
    )
    if numbers and is_of_lines and said.is_of_now and not said.unknown:
        return as_said(said, Command.REMOVE, ", ".join(numbers))
    if not (said.topics and is_plain(said, "orders", "mail", "turn")):
        return None
    if "orders" not in said.topics:
        return hinted(Command.CLEAR) if "mail" in said.topics else None
    is_remark = said.clause.has(Role.STATEMENT)  # "my orders are clear"
    given = as_said(said, Command.CLEAR)
    may_be_some = any(term.text == "moves" for term in said.clause.terms)
    return None if is_remark else unsure(given) if may_be_some else given


def change_in(said: Said) -> Found | None:
    """ "Swap the second order for a search". The new order runs to the end of the sentence."""
    terms = said.clause.terms
    is_to_be = "line" in said.topics and terms[0].text in ("can", "could")  # "can line 2 be ..."
    verbs = ("make", "be") if is_to_be else ("make",)
    setting = [t for t in terms if t[:2] == (Slot.ACT, "set") or t.text in verbs][:1]
    if not setting or said.is_negated:
        return _corrected_line(said)
    is_about_it = (
        said.clause.has(Role.PRONOUN) or said.is_request or "it" in setting[0].text.split()
    )
    named = _line_named(terms) or (_line_named(said.earlier) if is_about_it else [])
    is_numbered = terms[0].role == Role.NUMBER and terms[1:2] == setting  # "2 should be ..."
    if not named and (is_numbered or _BY_NUMBER.match(said.line, setting[0].end)):
        named = said.all(Role.NUMBER)[:1]
    if not named:
        return None
    joint = max(*named, *setting, key=lambda term: term.end)
    for term in (term for term in terms if term.start >= joint.end):
        if term.role != Role.PRONOUN and term.value not in ("to", "for", "with", "set"):
            break
        joint = term
    if any(term.start < joint.start for term in said.all(Role.UNKNOWN, Role.PAST)):
        return None
    text = _SENTENCE.match(said.line, joint.end)
    assert text is not None
    given = as_said(said, Command.CHANGE, named[0].value[:3], _bare(text[0]))
    return Found(unsure(given) if said.is_hedged else given, said.start, text.end())


def _corrected_line(said: Said) -> Found | None:
    """ "Line 4 is wrong, it should say hide", and "instead of order 2, hide"."""
    named = _line_named(said.earlier)
    lead = said.line[max((term.end for term in named), default=0) : said.start]
    first = min((term.start for term in named), default=0)
    is_replaced = _REPLACED.search(said.line[:first]) and lead.strip() in (",", ":")
    is_new = is_replaced or said.clause.links.get(Role.CORRECTION) == "sure"
    if not (named and is_new) or said.topics or said.is_negated or len(lead) > 60:
        return None
    text = _SENTENCE.match(said.line, said.start)
    assert text is not None
    if not re.search("(?i)[a-z]{3}", text[0]):  # "remove order 3, I mean 4"
        return None
    return Found(
        as_said(said, Command.CHANGE, named[0].value[:3], _bare(text[0])), said.start, text.end()
    )


def _line_named(terms: Sequence[Term]) -> list[Term]:
    """Return the number of a line of the sheet, and the word for a line that goes with it."""
    numbers = [term for term in terms if term.role in (Role.NUMBER, Slot.ORDINAL)][:1]
    lines = [term for term in terms if term[:2] == (Slot.TOPIC, "line")][:1]
    if not (numbers and lines):
        return []
    is_a_count = numbers[0].role == Role.NUMBER and numbers[0].end + 1 == lines[0].start
    return [] if is_a_count else [*numbers, *lines]  # "two steps north"


def replacement_in(said: Said) -> Found | None:
    """ "Put a search instead of order 2"."""
    found = _IN_PLACE_OF.fullmatch(said.line[said.start : said.end])
    if not found or said.is_hedged or not said.is_of_now:
        return None
    given = as_said(said, Command.CHANGE, found["number"], _bare(found["text"]))
    return Found(given, said.start, said.end)


def change_after(said: Said) -> Found | None:
    """ "For order 2, put search instead". Without its "instead" it may be a line of a sheet."""
    numbers = said.all(Role.NUMBER, Slot.ORDINAL)
    if said.topics != {"line"} or len(numbers) != 1 or said.unknown or said.acts - {"mistaken"}:
        return None
    if said.is_negated or not (new := _INSTEAD.match(said.line, said.end)):
        return None
    given = as_said(said, Command.CHANGE, numbers[0].value[:3], _bare(new["text"]))
    return Found(unsure(given) if said.is_hedged else given, said.start, new.end())


def _is_an_aside(text: str) -> bool:
    """Return whether words are only manners or an apology."""
    return all(
        term.role in (Role.COURTESY, Role.PAUSE) or term.text in _APOLOGIES
        for term in ENGLISH.terms(text)
    )


def _bare(order: str) -> str:
    """Return an order without the words around it that are for the GM."""
    tails = (mark for mark in _BEFORE_AN_ASIDE.finditer(order) if mark.start())
    end = next((m.start() for m in tails if _is_an_aside(order[m.end() :].rstrip(") "))), None)
    order = order[:end]
    return re.sub(r"(?i)^an? |(,? (instead|please))+$", "", order.strip(" :\"'\u201c\u201d"))


def addition_in(said: Said) -> Found | None:
    """ "Put a search at the end of my sheet"."""
    added = _ADDITION.match(said.line[said.start :])
    added = added if added and said.start + added.start("text") <= said.end else None
    added = added or _MARKED_ADDITION.match(said.line[said.start :])
    if (
        not added
        or added["text"].lower().startswith(("me ", "us "))
        or said.is_negated
        or not said.is_of_now
    ):
        return None
    given = as_said(said, Command.ADD, text=_bare(added["text"]))
    return Found(given, said.start, said.start + added.end())
