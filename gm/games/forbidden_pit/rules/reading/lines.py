"""Reading a mail. A move cannot be undone, so doubt on any line makes a question of all of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gm.engine.game import GAP, Reading, Taken, Unread
from gm.engine.sentences.terms import Role
from gm.games.forbidden_pit.rules.orders import Choice, Defend, Order
from gm.games.forbidden_pit.rules.reading.excerpts import parts_around_excerpt
from gm.games.forbidden_pit.rules.reading.force import parts_of
from gm.games.forbidden_pit.rules.reading.grammar import NotUnderstood, Trouble, order_from
from gm.games.forbidden_pit.rules.reading.guards import with_guards_whole
from gm.games.forbidden_pit.rules.reading.moves import Meaning, Move, Moves
from gm.games.forbidden_pit.rules.reading.parts import Force, Part
from gm.games.forbidden_pit.rules.reading.second_thoughts import Draft, draft_of
from gm.games.forbidden_pit.rules.reading.situation import Situation
from gm.games.forbidden_pit.rules.reading.vocabulary import Vocabulary, Words, folded, words_of

LONGEST_LINE = 500
_MOST_READINGS = 4
_WRAPPED = 60
"""A line as long as this may have been broken by his mail program."""
_LIST_MARK = re.compile(r"\s*(?:\(?([0-9]{1,2})[.):]\s+|[-*\u2022\u2013\u2014\u00b7]\s*)(?=\S)")
_DANGLING = re.compile(
    r"(?i)(\b(not|n't|never|to|should|will|if|i|the|with|or|and|then|maybe)|n't|:)$"
)
_FROM_THE_MENU = re.compile(r"Reply ?[0-9]+(: |\t)[A-Z]")
"""A line of ours, which his mail program may have quoted with no mark."""
_SIGNING = re.compile(r"(?i)\W*(-|thanks|thx|cheers|regards|best)")
_ORNAMENTS = "*_-.,!'\"`()[]#\u201c\u2018"
_LOOSE_VERBS = ("block", "parry", "evade", "counter")
_NOBODY = Situation()


def read_lines(
    lines: Iterable[str], vocabulary: Vocabulary, situation: Situation = _NOBODY
) -> Reading[Order]:
    texts = with_guards_whole(_unwrapped(_split(lines), vocabulary), LONGEST_LINE)
    parts: list[Part] = []
    for number, (text, sentence) in enumerate(zip(texts, _unnumbered(texts), strict=True)):
        found = _short_parts(text, number, vocabulary, situation)
        if found is None and len(text) <= LONGEST_LINE and not _FROM_THE_MENU.match(text):
            found = parts_around_excerpt(sentence, number, vocabulary, situation)
        if found is None:
            found = parts_of(sentence, number, vocabulary, situation)
            _doubt_initials(text, found, parts, situation)
            for part in found if _FROM_THE_MENU.match(text) else ():
                part.doubt(Trouble.UNSURE)
        parts += found or [Part(number, force=Force.CHAT)]
    if texts[:1] == [GAP]:  # after a command or press, cards alone may be the end of that
        for part in (part for part in parts if part.plays and part.is_bare):
            part.doubt(Trouble.NEEDS_VERB, force=Force.FAINT)
    draft, moves = draft_of(parts), Moves(vocabulary, situation)
    meaning = moves.meaning(draft.move) if draft.move else Meaning()
    has_move = any(meaning.readings) or bool(meaning.doubt)
    doubts = draft.doubts or ([] if has_move else draft.faint)
    questions = tuple(dict.fromkeys(part.question for part in parts if part.question))
    if doubts or meaning.doubt:
        reading, used = _asking(texts, draft, doubts, meaning, moves)
    else:
        reading, used = _taking(texts, parts, draft, next(iter(meaning.readings), ()))
    used |= {part.line for part in parts if part.question}
    chat = (text for at, text in enumerate(texts) if at not in used and re.search(r"\w", text))
    return replace(reading, chat=tuple(text[:200] for text in chat), questions=questions)


def are_short_forms(lines: Iterable[str], vocabulary: Vocabulary, situation: Situation) -> bool:
    """Return whether none of the lines needs reading as English."""
    return all(_short_parts(text, 0, vocabulary, situation) for text in _split(lines))


def _split(lines: Iterable[str]) -> Iterable[str]:
    return (each.strip() for line in lines for each in line.split(";") if each.strip())


def _unwrapped(lines: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    """Join a line to the one before it if that one stops in the middle of a sentence."""
    joined: list[str] = []
    last = ""
    for line in lines:
        is_broken = len(last) >= _WRAPPED and last[-1].isalpha() and not last[-2:].isupper()
        goes_on = (is_broken and line[0].islower()) or (" " in last and _DANGLING.search(last[-9:]))
        fits = goes_on and len(joined[-1]) + len(line) < LONGEST_LINE
        if fits and not _short_form(words_of(last), vocabulary, _NOBODY):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        last = line
    return joined


def _unnumbered(texts: Sequence[str]) -> list[str]:
    """Return the lines without the numbers of a list that counts up from 1."""
    marks = [_LIST_MARK.match(text) for text in texts]
    numbers = [int(mark[1]) for mark in marks if mark and mark[1]]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return list(texts)
    return [
        f"then {text[mark.end() :]}" if mark and mark[1] else text
        for text, mark in zip(texts, marks, strict=True)
    ]


def _short_parts(
    text: str, number: int, vocabulary: Vocabulary, situation: Situation
) -> list[Part] | None:
    """Return the parts of a line that needs no reading as English, or else None."""
    if len(text) > LONGEST_LINE:
        return None
    mark = _LIST_MARK.match(text)
    words = words_of(text[mark.end() if mark else 0 :])
    if number and folded(words) in vocabulary.fighters.things and situation.ask != "call_outs":
        return []  # he may be called Mercy
    short = _short_form(words, vocabulary, situation)
    if short is None or (isinstance(short, Choice) and mark and mark[1] not in (None, "1")):
        return None
    if isinstance(short, Order):
        return [Part(number, orders=[short], is_short_form=True)]
    return [Part(number, force=Force.CHAT, question=short)]


def _short_form(words: Words, vocabulary: Vocabulary, situation: Situation) -> Order | str | None:
    """Return the order or the question that the words are, if they are a short form."""
    while words and words[0] in _ORNAMENTS:
        words = words[1:]
    try:
        found = order_from(words, vocabulary) if words else None
    except NotUnderstood:
        return None
    if isinstance(found, Order) and _has_question_mark(words, vocabulary):
        return None
    if isinstance(found, Defend) and situation.ask == "defend":
        # "Block low" names a block, and "defend the hook with LB" names the enemy's card.
        verb, *rest = folded(words)
        names_his = any(code in situation.faced for parry in found.parries for code in parry)
        if verb in _LOOSE_VERBS or (names_his and {"the", "with"} & set(rest)):
            return None
    return found


def _has_question_mark(words: Words, vocabulary: Vocabulary) -> bool:
    """Whether there is one that is no part of a fighter's name."""
    place = 0
    while place < len(words) and words[place] != "?":
        named = vocabulary.fighters.at(words, place)
        place = named[1] if named else place + 1
    return place < len(words)


def _doubt_initials(
    text: str, parts: Sequence[Part], before: Sequence[Part], situation: Situation
) -> None:
    """A code of one or two letters on a line of its own may be his signature."""
    playing = [part for part in parts if part.plays]
    letters = re.sub(
        r"[\W_]", "", _SIGNING.sub("", text, count=1) if _SIGNING.match(text) else text
    )
    if not playing or len(letters) > 2:
        return
    is_his = letters[:1].casefold() == (situation.writer or "")[:1].casefold()
    opens = not before or (len(before) == 1 and before[0].line == 0 and _greets(before[0]))
    if is_his or _SIGNING.match(text) or not (opens or before[-1].plays):
        playing[0].doubt(Trouble.NEEDS_VERB, force=Force.FAINT)


def _greets(part: Part) -> bool:
    return part.clause.follows(Role.COURTESY) and bool(part.target)


def _taking(
    texts: Sequence[str], parts: Sequence[Part], draft: Draft, move: Move
) -> tuple[Reading[Order], set[int]]:
    """Return the reading of a mail that is in no doubt, and the lines that it accounts for."""
    given: dict[int, list[Order]] = {}
    moving = [part for part in draft.move if part.named] or [p for p in draft.move if p.says]
    for part in draft.standing:
        given.setdefault(part.line, []).extend(part.orders)
    if all(part.is_short_form for part in moving) and len(moving) == len(move):
        for part, order in zip(moving, move, strict=True):
            given.setdefault(part.line, []).append(order)
        spans = {line: [line] for line in given}
    else:
        lines = sorted({part.line for part in moving}) if move else []
        spans = {line: [line] for line in given if line not in lines}
        for line in lines:
            given.setdefault(lines[0], []).extend(given.pop(line, []) if line != lines[0] else [])
        if lines:
            given[lines[0]] = [*move, *given[lines[0]]]
            spans[lines[0]] = lines
    used = {line for span in spans.values() for line in span}
    undone = {part.line for part in parts if part.force is Force.SURE and part.named} - used
    taken = []
    for line in sorted({*spans, *undone}):
        text = " / ".join(texts[at] for at in spans.get(line, [line]))
        spelled = tuple(map(str, given.get(line, ())))
        taken.append(Taken(text[:200], spelled, _plain(text) == _plain(" ".join(spelled))))
    orders = tuple(order for line in sorted(spans) for order in given[line])
    return Reading(orders, taken=tuple(taken)), used | undone


def _asking(
    texts: Sequence[str], draft: Draft, doubts: Sequence[Part], meaning: Meaning, moves: Moves
) -> tuple[Reading[Order], set[int]]:
    """Return one question, each of whose readings is all that the mail would do."""
    standing = tuple(order for part in draft.standing for order in part.orders)
    doubted = [part for part in doubts if part.says][: 2 * _MOST_READINGS]
    habits = tuple(order for part in doubted if part.is_standing for order in part.orders)
    doubted = [part for part in doubted if not part.is_standing]
    readings = list(meaning.readings)
    if doubted:
        apart = any(p.clause.follows(Role.OR) or p.cause is Trouble.TAKEN_BACK for p in doubted)
        together = sorted({id(p): p for p in (*draft.move, *doubted)}.values(), key=_position)
        each = [move for part in doubted for move in moves.meaning([part]).readings]
        readings = [*readings, *each] if apart else [*moves.meaning(together).readings, *readings]
    readings += moves.meaning(draft.replaced).readings if draft.replaced else ()
    legal = [move for move in readings if move and moves.situation.allows(move)]
    whole = [(*move, *standing, *habits) for move in legal or readings[:2] or [()]]
    spelled = list(dict.fromkeys("; ".join(map(str, move)) for move in whole if move))
    cause, word = (doubts[0].cause, doubts[0].word) if doubts else (meaning.doubt, "")
    numbers = {order for move in readings for order in move if isinstance(order, Choice)}
    if numbers and (len(numbers) > 1 or spelled[1:]):
        # He would answer "2" for the menu's 2, whichever reading that was. So he gets the menu.
        cause = Trouble.SEVERAL_NUMBERS if len(numbers) > 1 else Trouble.SEVERAL_MOVES
        word, spelled = "", []
    used = {part.line for part in (*doubts, *draft.standing, *draft.move, *draft.replaced)}
    text = " / ".join(texts[at] for at in sorted(used))
    guess, *others = spelled[:_MOST_READINGS] or [""]
    asked = Unread(text[:200], cause or Trouble.UNSURE, word[:40], guess or None, tuple(others))
    return Reading(unread=(asked,)), used


def _plain(text: str) -> Words:
    return folded(word for word in words_of(text) if word.isalnum())


def _position(part: Part) -> tuple[int, int]:
    return part.line, part.clause.terms[0].start if part.clause.terms else 0
