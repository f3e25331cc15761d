"""Telling a line's commands from its orders and its chat. The game has the first try."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from gm.engine.game import Reading
from gm.engine.sentences.lexicon import nearest_words
from gm.engine.sentences.terms import Role
from gm.errors import nearest
from gm.games.registry import kind_titles
from gm.host.core.dates import days_meant
from gm.host.inbound.command_clauses import zone_in
from gm.host.inbound.command_sentences import Found, commands_in
from gm.host.inbound.command_words import COMMAND_WORDS
from gm.host.inbound.commands import AMENDMENTS, LOOKUPS, Command, Doubt, GivenCommand, read_command

_ALSO_TALK = (
    *(Command.YES, Command.ACCEPT, Command.DECLINE, Command.HELP, Command.BACK, Command.CLEAR),
    *(Command.READY, Command.NOT_READY, Command.ADD, Command.JOIN, Command.CHALLENGE),
    Command.REMATCH,
)
"""What one player may well say to another."""
_TAKING_ANY_WORD = (Command.ADD, Command.JOIN, Command.CHALLENGE)
_NAMES = tuple(sorted({word for each in Command for word in each.split() if len(word) > 3}))
_NO_RIVALS = ("me", "us", "it", "you", "is", "was", "accepted", "declined", "refused")
_BOAST = re.compile(
    r"(?:[!?]|[,.]? (?:s?he'?s?|i|i'?m|i'?ll|let'?s|lol|because|for me|please|pls)\b).*"
)
_STYLE = re.compile(r"\b(?:Mrs?|Ms|Dr|Prof)\. (?=[A-Z])")
"""Its full stop would end the sentence before the name."""
_ANY_DAY = date(2000, 1, 1)


@dataclass(frozen=True)
class Circumstances:
    """What is known of a mail's writer, and of the mail that he answers."""

    games: Collection[str] = ()
    players: Collection[str] | None = None
    """Those of his game, if it is known."""
    settled: Collection[Command] = (Command.BACK, Command.READY)
    """The commands that would change nothing if they came with orders."""
    in_own_words: bool = True
    """If not, only a command's standard spelling counts."""
    answers_press: bool = False
    was_asked: bool = False
    """Whether the mail that he answers had numbered questions."""
    was_held: bool = False
    """Whether it asked for a `yes`."""


@dataclass(frozen=True)
class Typed:
    """A command, and the words in which it was given."""

    given: GivenCommand
    text: str
    is_standard: bool = True
    others: tuple[GivenCommand, ...] = ()
    """What else the words may mean."""
    is_request: bool = False
    """Whether it asks something of us, so that it needs an answer whatever else the mail has."""


@dataclass(frozen=True)
class CommandFinder:
    read: Callable[[Sequence[str]], Reading[Any]]
    """Gives what the game makes of some lines."""
    consider: Callable[[Sequence[str]], Reading[Any]]
    """The same, with the game's second look."""
    is_order: Callable[[str], bool]
    known: Circumstances
    is_one_line: bool
    """Whether the mail has no other."""
    ignored: Collection[Command] = ()
    """Those whose looser wordings are left to the game."""

    def standard(self, part: str) -> GivenCommand | None:
        """Return the command that a line is, as the manual spells it."""
        given = read_command(part)
        if given is None or given.command is Command.STOP or _is_saying(part):
            return None
        if self.known.answers_press and given.command in _ALSO_TALK:
            return None
        if not (self._fits(given) or _is_terse(part, given)) or self.is_order(part):
            return None
        is_a_move = given.command is Command.AWAY and not self._fits(given)
        if is_a_move and self.read([part]).orders:
            return None
        if "!" in part and given.command is Command.CLEAR:
            return replace(given, doubt=Doubt.UNSURE)
        if "!" in part and given.command is Command.HELP and not self.is_one_line:
            return replace(given, doubt=Doubt.HINTED)
        return given

    def whole_command(self, spelling: str) -> GivenCommand | None:
        """Return the command that is spelled so, if it has all that it needs."""
        given = read_command(spelling)
        if given is None or given.is_incomplete:
            return None
        is_unchecked = given.command is Command.STATUS and not self.known.games
        return given if is_unchecked or self._fits(given) else None

    def find(self, part: str) -> tuple[list[Typed], str]:
        """Return a line's commands, and what is left of it for the game."""
        typed, rest = self._in_any_spelling(part)
        if any(each.given.command is Command.CHALLENGE for each in typed) and _STYLE.search(part):
            typed, rest = self._in_any_spelling(_STYLE.sub("", part))
        return [replace(each, given=self._spelled(each.given)) for each in typed], rest

    def _spelled(self, given: GivenCommand) -> GivenCommand:
        """Return an amendment with its order in standard spelling, and a challenge with no talk."""
        if given.command is Command.CHALLENGE:
            return replace(given, text=_BOAST.sub("", given.text))
        if given.command not in (Command.ADD, Command.CHANGE):
            return given
        new = self.read([given.text])
        is_sure = len(new.orders) == 1 and not (new.unread or new.chat)
        return replace(given, text=str(new.orders[0])) if is_sure else given

    def _in_any_spelling(self, part: str) -> tuple[list[Typed], str]:
        given = self.standard(part)
        is_placed = given and given.command is Command.ADD and re.search(r"(?i)\bthe end\b", part)
        if given and ((self._fits(given) and not is_placed) or not self.known.in_own_words):
            return [Typed(given, part)], ""
        if not self.known.in_own_words or self.is_order(part):
            return [], part
        found = [each for each in commands_in(part, self.known.players) if self._stands(each, part)]
        if given and all(each.given.doubt for each in found):
            return [Typed(given, part)], ""
        if not found and (mended := self._mended(part)):
            return [Typed(mended, part)], ""
        typed = [
            Typed(each.given, part[each.start : each.end], False, each.others, each.is_request)
            for each in found
        ]
        return typed, _without(part, found)

    def _stands(self, found: Found, part: str) -> bool:
        given, words = found.given, part[found.start : found.end]
        if given.command in self.ignored or (given.command in AMENDMENTS and not self._fits(given)):
            return False
        reading = self.read([words])
        # Asked whom he calls out, "I challenge Cy" answers that. A fight has its own towel.
        is_shared = not found.has_topic or given.command in (Command.CHALLENGE, Command.RESIGN)
        is_games = reading.orders and (is_shared or spells_an_order(words, reading))
        return not (is_games or reading.questions)

    def _fits(self, given: GivenCommand) -> bool:
        """Return whether what follows a command's word is what that command takes."""
        words = given.subject or given.text
        if given.command is Command.ADD:
            added = self.read([given.text])
            return bool(added.orders or added.unread)  # "add me to the next game"
        if given.command is Command.CHANGE and given.text.split()[2:]:
            new = self.read([given.text])  # "change 2 things next time"
            return bool(new.orders or any(line.guess for line in new.unread))
        if given.command is Command.STATUS and words:
            return bool(nearest(words, self.known.games))
        return not words or given.command not in _TAKES or bool(_TAKES[given.command](words))

    def _mended(self, part: str) -> GivenCommand | None:
        """Return the command that a line would be but for a slip in one word."""
        words = part.strip(" .").split()
        is_name = part.istitle() and not self.is_one_line
        if is_name or len(part) > 60 or re.search("[!?]", part):
            return None
        for at, word in enumerate(map(str.lower, words[:2])):
            for meant in () if COMMAND_WORDS.meaning(word) else nearest_words(word, _NAMES):
                given = self.standard(" ".join([*words[:at], meant, *words[at + 1 :]]))
                if not (given and self._fits(given)) or given.command in _TAKING_ANY_WORD:
                    continue
                reading = self.read([part])
                if reading.orders or any(line.guess for line in reading.unread):
                    return None
                is_sure = given.command in LOOKUPS and (word[4:] or sorted(word) == sorted(meant))
                return given if is_sure else replace(given, doubt=Doubt.UNSURE)
        return None


def _names_a_kind(words: str) -> bool:
    return bool(nearest(words, [*kind_titles(), *kind_titles().values()]))


_TAKES: dict[Command, Callable[[str], object]] = {
    Command.RULES: _names_a_kind,
    Command.PRACTICE: _names_a_kind,
    Command.AWAY: lambda words: days_meant(words, _ANY_DAY),
    Command.ADDRESS: lambda words: "@" in words,
    Command.FORMAT: lambda words: nearest(words.split()[0], ("text", "plain", "html", "json")),
    Command.TIMEZONE: lambda words: " " not in words or zone_in(words) == words,
    Command.CHALLENGE: lambda words: words.split()[0].strip(",.!") not in _NO_RIVALS,
}


def _is_terse(part: str, given: GivenCommand) -> bool:
    """Return whether it is typed as a command is, so that a fault in it should be explained."""
    if given.command in (Command.ADD, Command.CHANGE, Command.CHALLENGE):
        return False
    is_named = given.command in (Command.AWAY, Command.TIMEZONE)
    return is_named or not (part.strip()[:1].isupper() or re.search(r"[.!?]\s*$", part))


def _is_saying(part: str) -> bool:
    terms = COMMAND_WORDS.terms(part[:60])
    return bool(terms) and terms[0].role == Role.UNKNOWN and " " in terms[0].text


def spells_an_order(words: str, reading: Reading[Any]) -> bool:
    """Return whether the words are orders in their standard spelling."""
    typed = re.sub(r"^\W*([0-9]+[.)] )?|[\s.]*$", "", " ".join(words.lower().split()))
    return bool(reading.orders) and typed == "; ".join(map(str, reading.orders)).lower()


def _without(part: str, found: Sequence[Found]) -> str:
    """Return a line without its commands, and without the words that only join them to it."""
    taken = [each for each in found if each.given.doubt is not Doubt.HINTED]
    if not taken:
        return part
    ends, starts = [0, *(each.end for each in taken)], [*(each.start for each in taken), len(part)]
    pieces = [part[end:start] for end, start in zip(ends, starts, strict=True)]
    pieces[1:-1] = (each for each in pieces[1:-1] if each.strip(" '") != "n")  # "and", not north
    joints = r"(?i)^[\s,.!?)-]*(?:(?:and|but|so|or)\b)?|(?:\b(?:and|but|so|then|also)\b|[\s,(-])*$"
    left = (re.sub(joints, "", " ".join(piece.split())).strip() for piece in pieces)
    return " ".join(piece if piece[-1] in ".!?" else f"{piece}." for piece in left if piece)
