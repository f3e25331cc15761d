"""The Forbidden Pit, behind the contract that every game keeps: one game for each kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gm.engine.dice import Dice, pick
from gm.engine.game import GONE, Game, Outcome, Reading, SideGame
from gm.engine.setup import Seat, Setup, adapter
from gm.games.forbidden_pit import FORMAT, RULES_VERSION
from gm.games.forbidden_pit.rules import length, measuring
from gm.games.forbidden_pit.rules.advice.bot import automatic_move, bot_move, cautious_move
from gm.games.forbidden_pit.rules.bout.editing import edit
from gm.games.forbidden_pit.rules.bout.redealing import redeal
from gm.games.forbidden_pit.rules.bout.resolve import declare, in_steps, resolve
from gm.games.forbidden_pit.rules.bout.start import (
    Lineup,
    deck_of,
    duel_lineup,
    free_for_all_lineup,
    freeze_bout,
    lineup_of,
    rumble_lineup,
    start_bout,
)
from gm.games.forbidden_pit.rules.bout.state import Bout
from gm.games.forbidden_pit.rules.bout.viewing import overview_of, view_of
from gm.games.forbidden_pit.rules.check import check
from gm.games.forbidden_pit.rules.deck import load_deck
from gm.games.forbidden_pit.rules.events import FightEnded, PutOut, RoundEnded
from gm.games.forbidden_pit.rules.faults import Move
from gm.games.forbidden_pit.rules.orders import CallOut, Habit, Order, Word
from gm.games.forbidden_pit.rules.reading.lines import read_lines
from gm.games.forbidden_pit.rules.reading.second_look import second_look
from gm.games.forbidden_pit.rules.reading.viewpoints import in_a_bout, in_a_tournament
from gm.games.forbidden_pit.rules.ring import Ask, Exit
from gm.games.forbidden_pit.rules.tournament import asking, drawing, fights
from gm.games.forbidden_pit.rules.tournament.state import Tournament
from gm.games.forbidden_pit.rules.tournament.view import Fate, Ladder, Stage
from gm.games.forbidden_pit.rules.view import View

MISSES_TO_FORFEIT = 3


def _published(view: View | Ladder) -> dict[str, Any]:
    """The deck is given card by card, and each order as it would be typed."""
    shape: type = type(view)
    unspelled: dict[str, Any] = {"deck": True, "answers": {"__all__": {"orders"}}}
    published: dict[str, Any] = adapter(shape).dump_python(view, mode="json", exclude=unspelled)
    for answer, row in zip(view.answers, published["answers"], strict=True):
        row["orders"] = [str(order) for order in answer.orders]
    cards = view.deck.cards.items()
    return published | {"deck": {code: card.model_dump(mode="json") for code, card in cards}}


def _changed_rules(setup: Setup) -> list[str]:
    """A deck that an earlier release shipped counts as another, since it plays as one."""
    return [] if deck_of(setup) == load_deck() else ["The deck is not today's standard one."]


class Fight(Game[Bout, View, Order]):
    """A duel or a brawl."""

    rules_version = RULES_VERSION
    format = FORMAT
    state_type = Bout

    def __init__(self, line_up: Callable[[Setup], Lineup]) -> None:
        self._line_up = line_up

    def freeze(self, setup: Setup) -> Setup:
        return freeze_bout(setup, self._line_up)

    def start(self, setup: Setup, dice: Dice) -> Bout:
        return start_bout(self.freeze(setup), dice)

    def changed_rules(self, setup: Setup) -> Sequence[str]:
        return _changed_rules(setup)

    def usual_waits(self, setup: Setup) -> int | None:
        lineup = lineup_of(frozen := self.freeze(setup))
        return length.usual_waits(deck_of(frozen), lineup.terms, len(lineup.fighters))

    def waiting_for(self, state: Bout) -> Sequence[Seat]:
        return state.awaited

    def view(self, state: Bout, seat: Seat) -> View:
        return view_of(state, seat)

    def overview(self, state: Bout) -> View:
        return overview_of(state)

    def redeal(self, state: Bout, seat: Seat, dice: Dice) -> Bout:
        return redeal(state, seat, dice)

    def has_news(self, view: View, since: int) -> bool:
        gone = view.seat is not None and view.me.out is Exit.FORFEIT
        return any(
            isinstance(event, FightEnded)
            or (isinstance(event, RoundEnded) and not gone)
            or (isinstance(event, PutOut) and event.fighter == view.seat)
            for event in view.events
            if event.turn >= since
        )

    def parse(self, lines: Iterable[str], view: View | None = None) -> Reading[Order]:
        return read_lines(lines, *in_a_bout(view))

    def reconsider(
        self, reading: Reading[Order], lines: Sequence[str], view: View | None = None
    ) -> Reading[Order]:
        return second_look(reading, lines, *in_a_bout(view))

    def check(self, view: View, orders: Sequence[Order]) -> Move:
        return check(view, orders)

    def resolve(self, state: Bout, moves: Mapping[Seat, Sequence[Order]], dice: Dice) -> Bout:
        return resolve(state, moves, dice)

    def declare(self, state: Bout, seat: Seat, order: Order) -> Bout | None:
        return declare(state, seat, order)

    def automatic(self, view: View, dice: Dice) -> Sequence[Order] | None:
        return automatic_move(view, dice)

    def in_steps(
        self, state: Bout, moves: Mapping[Seat, Sequence[Order]], dice: Dice
    ) -> Sequence[Mapping[Seat, Sequence[Order]]]:
        return in_steps(state, moves, dice)

    def gave_up(self, state: Bout) -> Sequence[Seat]:
        return [seat for seat in state.fighters if seat not in state.in_fight]

    def fallback(self, view: View, dice: Dice, misses: int) -> Sequence[Order]:
        if misses >= MISSES_TO_FORFEIT and view.ask is not Ask.THUMBS:
            return (Word.FORFEIT,)
        return cautious_move(view, dice)

    def edit(self, state: Bout, words: str) -> Bout:
        return edit(state, words)

    def bot(self, view: View, dice: Dice) -> Sequence[Order]:
        return bot_move(view, dice)

    def outcome(self, state: Bout) -> Outcome | None:
        return state.outcome

    def publish(self, view: View) -> dict[str, Any]:
        return _published(view)

    def tally(self, order: Order) -> Iterable[str]:
        return measuring.tally(order)

    def measure(self, history: Sequence[Bout]) -> Iterable[tuple[str, str, bool]]:
        return measuring.measure(history)


class TournamentGame(Game[Tournament, Ladder, Order]):
    rules_version = RULES_VERSION
    format = FORMAT
    state_type = Tournament

    def freeze(self, setup: Setup) -> Setup:
        return fights.freeze(setup)

    def start(self, setup: Setup, dice: Dice) -> Tournament:
        return fights.start(setup)

    def changed_rules(self, setup: Setup) -> Sequence[str]:
        return _changed_rules(setup)

    def usual_waits(self, setup: Setup) -> int | None:
        cup = fights.start(setup)
        return length.usual_tournament_waits(cup.deck, cup.best_of, cup.limit, len(cup.rungs))

    def waiting_for(self, state: Tournament) -> Sequence[Seat]:
        return state.awaited

    def view(self, state: Tournament, seat: Seat) -> Ladder:
        return asking.ladder_of(state, seat)

    def overview(self, state: Tournament) -> Ladder:
        return asking.ladder_of(state, None)

    def redeal(self, state: Tournament, seat: Seat, dice: Dice) -> Tournament:
        habits = {each: pick(dice, asking.HABITS, each) for each in state.autos if each != seat}
        calls = {each: pick(dice, list(state.rungs), "call", each) for each in habits}
        own = {each: rival for each, rival in state.calls_ahead.items() if each == seat}
        return replace(state, autos=state.autos | habits, calls_ahead=calls | own)

    def has_news(self, view: Ladder, since: int) -> bool:
        """A card is over, or he has drawn the bye and so will get no mail from a fight."""
        if view.outcome or (view.seat is not None and view.me.fate is Fate.WITHDRAWN):
            return view.outcome is not None
        return any(
            (card.fought or 0) >= since or (card.bye == view.seat and (card.drawn or 0) >= since)
            for card in view.cards
        )

    def parse(self, lines: Iterable[str], view: Ladder | None = None) -> Reading[Order]:
        return read_lines(lines, *in_a_tournament(view))

    def reconsider(
        self, reading: Reading[Order], lines: Sequence[str], view: Ladder | None = None
    ) -> Reading[Order]:
        return second_look(reading, lines, *in_a_tournament(view))

    def check(self, view: Ladder, orders: Sequence[Order]) -> Move:
        return asking.check(view, orders)

    def resolve(
        self, state: Tournament, moves: Mapping[Seat, Sequence[Order]], dice: Dice
    ) -> Tournament:
        return drawing.resolve(state, moves, dice)

    def declare(self, state: Tournament, seat: Seat, order: Order) -> Tournament | None:
        return asking.declare(state, seat, order)

    def automatic(self, view: Ladder, dice: Dice) -> Sequence[Order] | None:
        if not view.asked or view.ask is not Stage.CALL_OUTS or view.auto is Habit.ASK_ALWAYS:
            return None
        return (Word.PASS,) if view.auto is Habit.AUTO_ALL or len(view.answers) == 1 else None

    def fallback(self, view: Ladder, dice: Dice, misses: int) -> Sequence[Order]:
        if misses >= GONE:
            return (Word.FORFEIT,)
        return (Word.DECLINE if view.ask is Stage.ANSWERS else Word.PASS,)

    def gave_up(self, state: Tournament) -> Sequence[Seat]:
        matches = (match for card in state.cards for match in card.matches)
        conceded = (match for match in matches if match.how is Exit.FORFEIT)
        losers = {seat for match in conceded for seat in match.fighters if seat != match.winner}
        rungs = state.rungs.values()
        return [each.name for each in rungs if each.fate is Fate.WITHDRAWN or each.name in losers]

    def side_games(self, state: Tournament) -> Sequence[SideGame]:
        return fights.side_games(state)

    def conclude(self, state: Tournament, endings: Sequence[Any], dice: Dice) -> Tournament:
        return drawing.open_card(fights.conclude(state, endings), dice)

    def bot(self, view: Ladder, dice: Dice) -> Sequence[Order]:
        """Calls someone out one time in four, and answers as the dice fall."""
        if not view.asked:
            calls = view.may_call_ahead and dice.roll(4, "bold", view.turn, view.seat) == 1
            rivals = view.rivals if calls else ()
            return (CallOut(pick(dice, rivals, "rival", view.turn, view.seat)),) if rivals else ()
        if view.ask is Stage.CALL_OUTS and dice.roll(4, "bold", view.turn, view.seat) > 1:
            return (Word.PASS,)
        return pick(dice, view.answers, "call out", view.turn, view.seat).orders

    def outcome(self, state: Tournament) -> Outcome | None:
        return state.outcome

    def publish(self, view: Ladder) -> dict[str, Any]:
        return _published(view)

    def tally(self, order: Order) -> Iterable[str]:
        return measuring.tally(order)

    def measure(self, history: Sequence[Tournament]) -> Iterable[tuple[str, str, bool]]:
        for rung in history[-1].rungs.values():
            for fate in (Fate.KILLED, Fate.DISGRACED):
                yield "fighters of a tournament", f"were {fate}", rung.fate is fate


DUEL = Fight(duel_lineup)
FFA = Fight(free_for_all_lineup)
RUMBLE = Fight(rumble_lineup)
TOURNAMENT = TournamentGame()
