"""Weighing the commands that the rules found in a line against those that the networks find."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gm.engine.learned.opinion import Opinion, opinion_on
from gm.engine.learned.tokens import ASK, Answer
from gm.engine.sentences.terms import Role
from gm.host.inbound.command_finder import CommandFinder, Typed
from gm.host.inbound.command_tokens import as_typed, tokens_of, written
from gm.host.inbound.command_words import COMMAND_WORDS
from gm.host.inbound.commands import AMENDMENTS, LOOKUPS, MESSAGES, Command, Doubt, GivenCommand

SURE_TOGETHER = 0.82
"""The chance that they must give to a command that the rules found too, if with doubts."""
SURE_ALONE = 0.92
SURE_AMONG_ORDERS = 0.99
"""The same, for one that they alone find, in a line that gives orders."""
SURE_OF_CLEAR = 0.99
"""The same, to wipe a sheet. The other costly commands wait for a `yes` anyway."""
SURE_OF_CHAT = 0.9
"""Below this chance of its being chat, a line is not passed over without a question."""
SURE_OF_NONE = 0.5
UNLIKELY = 0.03
"""Below this chance, commands that the rules were sure of are asked about."""
WORTH_ASKING = 0.3
LIKELY = 0.48
"""It is under a half, so that one of the two networks can give it alone."""
SURE_OF_A_REQUEST = 0.6
"""With this chance, a command in doubt is asked about even beside orders."""
_MOST_PARTS = 30
"""In a mail with more lines and semicolons than this, commands are left to the rules."""
_LEFT_TO_THE_RULES = (*MESSAGES, *AMENDMENTS, Command.YES)
_NEED_A_SEAT = (Command.STATUS, Command.ORDERS, Command.RESEND, Command.MAP, Command.HISTORY)
_NEED_BOTH = (Command.CLEAR, Command.RESIGN, Command.STOP, Command.ADDRESS, Command.NEWKEY)
"""A mistake in these costs the most, so the networks alone can only have them asked about."""
_NOT_AMONG_ORDERS = (*_NEED_BOTH, Command.ACCEPT, Command.DECLINE)
"""Beside an order, "I don't want to fight him" is its reason."""
_FEW_WORDS = 3


@dataclass(frozen=True)
class SecondLook:
    finder: CommandFinder
    lines: Sequence[str]
    """All those of the mail."""

    def find(self, part: str) -> tuple[list[Typed], str]:
        """Return a line's commands, and what is left of it for the game."""
        typed, rest = self.finder.find(part)
        opinion = opinion_on(tuple(tokens_of([part]))) if self._is_open(typed, part) else None
        if opinion is None:
            return typed, rest
        found, rest = self._weighed(typed, rest, part, opinion)
        is_slight = found and not typed and opinion.sureness < SURE_AMONG_ORDERS
        is_hinted = all(each.given.doubt is Doubt.HINTED for each in typed)
        is_rash = is_hinted and any(each.given.command in _NOT_AMONG_ORDERS for each in found)
        if (is_slight or is_rash) and self.finder.consider([part]).orders:
            return [], part
        kept = [each for each in found if not self._is_the_games(each.given, part)]
        return kept, rest if kept == found else part

    def _is_open(self, typed: list[Typed], part: str) -> bool:
        """Return whether the networks are to read a line."""
        if any(each.is_standard or each.given.command in _LEFT_TO_THE_RULES for each in typed):
            return False
        is_signed = "@" in part and not part.split()[1:] and not self.finder.is_one_line
        is_read = self.finder.known.in_own_words and self._is_short and not is_signed
        return is_read and not self.finder.is_order(part) and bool(typed or self._may_have_any)

    @cached_property
    def _is_short(self) -> bool:
        return sum(line.count(";") + bool(line.strip()) for line in self.lines) <= _MOST_PARTS

    @cached_property
    def _may_have_any(self) -> bool:
        """One look at the whole mail mostly saves one at each line."""
        opinion = opinion_on(tuple(tokens_of(self.lines)))
        return opinion is None or not opinion.is_chat(SURE_OF_CHAT)

    def _weighed(
        self, typed: list[Typed], rest: str, part: str, opinion: Opinion
    ) -> tuple[list[Typed], str]:
        sure = [each for each in typed if not each.given.doubt]
        given = [*dict.fromkeys(each.given for each in sure)]
        ruled = written(map(str, given))
        if sure == typed and opinion.gives(ruled, LIKELY if typed else SURE_OF_CHAT):
            return typed, self._for_the_game(rest, part) if typed else rest
        own = self._commands_in(opinion.best, part)
        if not typed and (not own or opinion.sureness < WORTH_ASKING):
            guessed = self._commands_in(opinion.best_but_chat, part) or ()
            return [_doubted(Typed(each, part, False), Doubt.HINTED) for each in guessed], part
        is_alike = own and len(own) == len(given) and all(map(_has_the_numbers_of, own, given))
        if opinion.is_at_a_loss or (is_alike and opinion.sureness < SURE_TOGETHER):
            return typed, rest  # a date has many spellings
        if own and opinion.sureness >= WORTH_ASKING:
            found = [_as_sure_as(each, opinion.sureness, typed, part) for each in own]
            # A question that only they take for a command may be one for the GM as well.
            if not typed or all(each.given.doubt is Doubt.HINTED for each in found):
                return found, part
            is_more = self.finder.consider([rest]).says_something
            return found, self._for_the_game(rest, part) if is_more else ""
        if own == [] and opinion.sureness >= SURE_OF_NONE:
            kept = sure if opinion.sureness >= SURE_OF_CHAT else typed
            return [_doubted(each, Doubt.HINTED) for each in kept], part
        is_likely = opinion.gives(ruled, UNLIKELY)
        return [each if is_likely else _doubted(each, Doubt.UNSURE) for each in typed], rest

    def _for_the_game(self, rest: str, part: str) -> str:
        """Cutting a command out of its sentence may make an order, or take one with it."""
        left, whole = self.finder.consider([rest]), self.finder.consider([part])
        if whole.orders:
            return rest if left.says_something else part
        if left.orders:
            return part
        return "" if left.unread and not whole.says_something else rest

    def _commands_in(self, answer: Answer, part: str) -> list[GivenCommand] | None:
        """Return None if they would ask, or if what they have written is no command."""
        spellings = " ".join(answer).split(";")[:-1]
        own = [self.finder.whole_command(as_typed(each, part)) for each in spellings]
        if answer == ASK or None in own:
            return None
        known = self.finder.known
        has_a_seat = known.games or known.players is None or known.players
        idle = (*self.finder.ignored, *(() if has_a_seat else _NEED_A_SEAT))
        return [given for given in own if given and given.command not in idle]

    def _is_the_games(self, given: GivenCommand, part: str) -> bool:
        """In a tournament, "I challenge Cy" and "I accept" answer what he was asked."""
        if given.command not in (Command.CHALLENGE, Command.ACCEPT, Command.DECLINE):
            return False
        reading = self.finder.consider([part])
        orders = [*map(str, reading.orders), *(each.guess or "" for each in reading.unread)]
        name = given.subject or given.text
        return any(each.startswith(given.command) or (name and name in each) for each in orders)


def _as_sure_as(given: GivenCommand, sureness: float, typed: list[Typed], part: str) -> Typed:
    offered = [other for each in typed for other in (each.given, *each.others)]
    is_shared = any(other.command is given.command for other in offered)
    is_torn = is_shared and not any(_has_the_numbers_of(given, other) for other in offered)
    is_sure = sureness >= (SURE_TOGETHER if is_shared else SURE_ALONE) and not is_torn
    is_unopposed = given.command in LOOKUPS or any(
        each.given.command is given.command and not each.given.doubt for each in typed
    )
    may_settle = is_shared or given.command not in _NEED_BOTH
    if given.command is Command.CLEAR:
        may_settle &= sureness >= SURE_OF_CLEAR and len(part.split()) > _FEW_WORDS
    if is_sure and (is_unopposed or (may_settle and not _is_hesitant(part))):
        return Typed(given, part, False, is_request=True)
    others = tuple(other for other in offered if is_torn or other.command is not given.command)
    doubt = Doubt.UNSURE if is_sure or typed else Doubt.HINTED
    is_request = sureness >= SURE_OF_A_REQUEST or any(each.is_request for each in typed)
    return Typed(replace(given, doubt=doubt), part, False, others[:2], is_request)


def _has_the_numbers_of(given: GivenCommand, other: GivenCommand) -> bool:
    """Two readings that each have a number must have the same one."""
    one, another = ({*re.findall("[0-9]+", str(each))} for each in (given, other))
    return given.command is other.command and (one <= another or another <= one)


def _is_hesitant(part: str) -> bool:
    """ "I guess so" and "Not ready?" are his own doubts, and no reader can settle those."""
    terms = COMMAND_WORDS.terms(part)
    is_a_query = part.rstrip().endswith("?") and len(part.split()) <= _FEW_WORDS
    return is_a_query or any(term.role == Role.HEDGE for term in terms)


def _doubted(typed: Typed, doubt: Doubt) -> Typed:
    return replace(typed, given=replace(typed.given, doubt=typed.given.doubt or doubt))
