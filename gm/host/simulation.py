"""Games between bots, with no mail and no database."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
from typing import Any

from gm.host.kinds import kind_named
from gm.rules.dice import SeededDice
from gm.rules.game import Setup

MOST_TURNS = 200
"""Where a game whose rules have no limit is given up."""
_GAMES_A_TASK = 10


@dataclass(frozen=True)
class Played:
    turns: int
    winners: tuple[str, ...]
    """Empty unless the game was won by the rules."""
    used: Counter[str]
    facts: list[tuple[str, str, bool]]


def play(kind: str, setup: Setup, seed: int, number: int) -> Played:
    rules = kind_named(kind).rules
    dice = SeededDice.from_number(seed * 1_000_000 + number)
    history, used = [rules.start(setup, dice)], Counter[str]()
    while not (outcome := rules.outcome(history[-1])) and len(history) <= MOST_TURNS:
        state = history[-1]
        moves = {
            seat: rules.bot(rules.view(state, seat), dice) for seat in rules.waiting_for(state)
        }
        used.update(
            name for orders in moves.values() for order in orders for name in rules.tally(order)
        )
        history.append(rules.resolve(state, moves, dice))
    winners = outcome.winners if outcome and not outcome.by_limit else ()
    return Played(len(history) - 1, winners, used, list(rules.measure(history)))


def simulate(
    kind: str,
    games: int,
    players: int | None,
    seed: int,
    setup: Setup,
    progress: Callable[[], None],
) -> dict[str, Any]:
    seats = tuple(
        f"Bot{number}"
        for number in range(1, (kind_named(kind).usual_players if players is None else players) + 1)
    )
    played = []
    for game in _play_all(partial(play, kind, replace(setup, seats=seats), seed), games):
        played.append(game)
        progress()
    facts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for topic, subject, held in sorted(fact for game in played for fact in game.facts):
        facts[topic][subject].append(held)
    return {
        "games": games,
        "finished": sum(bool(game.winners) for game in played),
        "median_turns": median(game.turns for game in played),
        "wins_by_seat": [sum(seat in game.winners for game in played) for seat in seats],
        "used": dict(sorted(sum((game.used for game in played), Counter[str]()).items())),
        "rates": {
            topic: {
                subject: {"count": sum(held), "of": len(held)} for subject, held in subjects.items()
            }
            for topic, subjects in facts.items()
        },
    }


def _play_all(play_one: Callable[[int], Played], games: int) -> Iterator[Played]:
    yield play_one(0)  # here, so that a bad setup is refused before any process starts
    workers = min(os.cpu_count() or 1, games // _GAMES_A_TASK)
    if workers < 2:
        yield from map(play_one, range(1, games))
        return
    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(play_one, range(1, games), chunksize=_GAMES_A_TASK)
