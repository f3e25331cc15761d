"""Making a reply anew for each pass, so that the network learns its sense and not its letters."""

import random
from collections import defaultdict

from gm.engine.learned.alphabet import UNKNOWN_WORD
from gm.engine.learned.tokens import LINE_BREAK, Token
from gm.engine.sentences.terms import Role
from gm.games.pitts.rules.reading.learned.spelling import written
from gm.games.pitts.rules.reading.words import Slot
from training.lessons import Lesson

COUNTS = dict(zip("345678", ["three", "four", "five", "six", "seven", "eight"], strict=True))
STOP = Token(".", Role.STOP, copy=".")
THEN = Token("then", Role.THEN, copy="then")
COMMA = Token(",", Role.PAUSE, copy=",")
REACHING_BACK = (
    *(Role.CORRECTION, Role.NEW_SHEET, Role.WITHDRAWAL, Role.INSTEAD, Role.FIRST, Role.RECAP),
    *(Role.BEFORE, Role.AGAIN, Role.NOT, Slot.REST, Slot.POINTS),
)
"""With these, a reply could mean something else after another."""
NEVER_BLURRED = (Slot.WAY, Role.NUMBER, Role.TIMES, "card", "cards")
SWAPPED_THINGS = ("wand", "staff", "sword", "axe", "mace", "spear", "trident", "helmet")


class Variations:
    """Makes a reply anew with other directions, creatures and counts, or beside another reply."""

    def __init__(self, lessons: list[Lesson], chance: random.Random) -> None:
        self.chance = chance
        self.chat: dict[Token, list[list[Token]]] = defaultdict(list)
        for each in (each for each in lessons if not each.answer and len(each.tokens) < 20):
            self.chat[each.opening[0]].append(each.tokens)
        self.sequels = [
            each
            for each in lessons
            if each.orders
            and len(each.tokens) < 16
            and not any(t.role in (*REACHING_BACK, Role.PRONOUN) for t in each.tokens)
            and not each.tokens[0].word.isdigit()
        ]
        self.spellings: dict[tuple[str, str, bool], list[Token]] = defaultdict(list)
        for token in (token for each in lessons if each.orders for token in each.tokens):
            if token.role in (Slot.WAY, Slot.KIND):
                self.spellings[token.role, token.value, len(token.word) < 3].append(token)

    def of(self, lesson: Lesson) -> Lesson:
        lesson = self._joined(lesson)
        swaps = (self._other_ways, self._other_kinds, self._other_things, self._other_count)
        for swap in swaps if lesson.orders else (self._other_names,):
            lesson = swap(lesson) if self.chance.random() < 0.6 else lesson
        tokens = lesson.tokens
        if self.chance.random() < 0.08:  # as it is dictated
            tokens = [t for t in tokens if t not in (COMMA, STOP)] if lesson.orders else tokens
        return lesson._replace(tokens=[self._blurred(token) for token in tokens])

    def _joined(self, lesson: Lesson) -> Lesson:
        roll, tokens = self.chance.random(), lesson.tokens
        if roll < (0.1 if lesson.orders else 0.18) and lesson.answer:
            talk = self.chance.choice(self.chat[lesson.opening[0]])
            first, last = (talk, tokens) if self.chance.random() < 0.6 else (tokens, talk)
            return lesson._replace(tokens=self._in_turn(first, last, [STOP]))
        if roll < 0.24 and lesson.orders and len(tokens) < 20:
            sequel = self.chance.choice(self.sequels)
            whose = {order.partition(" ")[0][-1] == ":" for order in lesson.orders[-1:]}
            is_apart = not {*lesson.orders} & {*sequel.orders} and whose == {False}
            if is_apart and not any(t.role in (Slot.REST, Role.LATER) for t in tokens):
                orders = lesson.orders + sequel.orders
                joint = self.chance.choice([[STOP], [COMMA, THEN], [STOP, THEN]])
                tokens = self._in_turn(tokens, sequel.tokens, joint)
                return Lesson(lesson.opening, tokens, written(orders), orders)
        return lesson

    def _in_turn(self, first: list[Token], last: list[Token], joint: list[Token]) -> list[Token]:
        if self.chance.random() < 0.35 or LINE_BREAK in first[:-1] or LINE_BREAK in last[:-1]:
            return first + last
        is_ended = first[-2].role in (Role.STOP, Role.QUESTION)
        return first[:-1] + ([] if is_ended else joint) + last

    def _other_ways(self, lesson: Lesson) -> Lesson:
        if any(token.role == Slot.SIDEWAYS or token.word == "back" for token in lesson.tokens):
            return lesson
        return self._swapped(lesson, Slot.WAY, ["N", "NE", "SE", "S", "SW", "NW"])

    def _other_kinds(self, lesson: Lesson) -> Lesson:
        if any(token.role == Slot.GROUP for token in lesson.tokens):
            return lesson
        kinds = sorted({value for role, value, _ in self.spellings if role == Slot.KIND})
        return self._swapped(lesson, Slot.KIND, kinds)

    def _swapped(self, lesson: Lesson, role: str, values: list[str]) -> Lesson:
        said = {token.copy for token in lesson.tokens if token.role == role}
        others = dict(zip(values, self.chance.sample(values, len(values)), strict=True))
        copies = {old.lower(): new.lower() for old, new in others.items()}
        if not said.issuperset(copies.keys() & lesson.answer):
            return lesson

        def swapped(token: Token) -> Token:
            like = self.spellings.get((role, others.get(token.value, ""), len(token.word) < 3))
            like = like or self.spellings[role, others[token.value], False]
            return self.chance.choice(like)._replace(shape=token.shape)

        return lesson._replace(
            tokens=[swapped(t) if t.role == role else t for t in lesson.tokens],
            answer=tuple(copies.get(word, word) for word in lesson.answer),
        )

    def _other_things(self, lesson: Lesson) -> Lesson:
        things = SWAPPED_THINGS
        others = dict(zip(things, self.chance.sample(things, len(things)), strict=True))
        if not {t.word for t in lesson.tokens}.issuperset(others.keys() & lesson.answer):
            return lesson
        return lesson._replace(
            tokens=[
                t._replace(word=others[t.word], copy=others[t.word]) if t.word in others else t
                for t in lesson.tokens
            ],
            answer=tuple(others.get(word, word) for word in lesson.answer),
        )

    def _other_count(self, lesson: Lesson) -> Lesson:
        """Only where no sum can hang on it."""
        counts = [t.value for t in lesson.tokens if t.role in (Role.NUMBER, Role.TIMES) and t.value]
        if len({*counts}) != 1 or counts[0] not in COUNTS or lesson.answer.count(counts[0]) != 1:
            return lesson
        if any(token.role in (Slot.REST, Slot.ALLY) for token in lesson.tokens):
            return lesson
        old, new = counts[0], self.chance.choice([*COUNTS])
        words = {old: new, COUNTS[old]: COUNTS[new]}
        if not any(token.word in words for token in lesson.tokens):  # "thrice"
            return lesson
        return lesson._replace(
            tokens=[
                t._replace(word=words.get(t.word, t.word), value=new, copy=new)
                if t.value == old
                else t
                for t in lesson.tokens
            ],
            answer=tuple(new if word == old else word for word in lesson.answer),
        )

    def _other_names(self, lesson: Lesson) -> Lesson:
        """Give a command another word for each name in it, so that it learns to copy any."""
        names = {t.copy for t in lesson.tokens if t.role == Role.UNKNOWN and t.shape == "capital"}
        names &= {*lesson.answer[1:]} - {"pitts", "rumble", "tournament", "ffa", "json", "html"}
        return lesson._replace(
            tokens=[t._replace(word=UNKNOWN_WORD) if t.copy in names else t for t in lesson.tokens]
        )

    def _blurred(self, token: Token) -> Token:
        """The reader's tables were made for these replies. New ones have words that they lack."""
        roll = self.chance.random()
        if not token.word.isalpha() or token.role in NEVER_BLURRED:
            return token
        if roll < 0.015:
            return token._replace(word=UNKNOWN_WORD)
        if roll < 0.035 and len(token.word) > 3:  # a slip that no table mends
            at = self.chance.randrange(1, len(token.word))
            word = (
                token.word[:at] + self.chance.choice(["", "", "a", "e", "s"]) + token.word[at + 1 :]
            )
            return Token(word, shape=token.shape, copy=word)
        if roll < 0.12 and token.shape != "slip":
            return token._replace(role=Role.UNKNOWN, value="", copy=token.word)
        return token
