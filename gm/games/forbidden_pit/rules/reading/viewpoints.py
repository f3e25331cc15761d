"""What a fighter's view, if there is one, gives the reader to go by."""

from gm.games.forbidden_pit.rules.check import check, could_come_next
from gm.games.forbidden_pit.rules.deck import load_deck
from gm.games.forbidden_pit.rules.reading.situation import Situation
from gm.games.forbidden_pit.rules.reading.vocabulary import Vocabulary
from gm.games.forbidden_pit.rules.tournament import asking
from gm.games.forbidden_pit.rules.tournament.view import Ladder, Stage
from gm.games.forbidden_pit.rules.view import View


def in_a_bout(view: View | None) -> tuple[Vocabulary, Situation]:
    if view is None:
        return Vocabulary(load_deck()), Situation()
    faced = view.assault.unanswered if view.assault and view.asked else ()
    situation = Situation(
        writer=view.seat,
        ask=view.ask if view.asked else "",
        answers=view.answers,
        allows=lambda orders: view.asked and not check(view, orders).faulty,
        hand=view.hand,
        faced=tuple(blow.code for blow in faced),
        brawl=view.terms.brawl,
        plans_ahead=view.terms.rulings.plans_ahead,
        allows_ahead=lambda orders: could_come_next(view, orders),
    )
    return Vocabulary(view.deck, [fighter.name for fighter in view.fighters]), situation


def in_a_tournament(view: Ladder | None) -> tuple[Vocabulary, Situation]:
    if view is None:
        return Vocabulary(load_deck()), Situation()
    ahead = Stage.CALL_OUTS if view.may_call_ahead else ""
    situation = Situation(
        writer=view.seat,
        ask=view.ask if view.asked else ahead,
        answers=view.answers,
        allows=lambda orders: (view.asked or bool(ahead)) and not asking.check(view, orders).faulty,
    )
    return Vocabulary(view.deck, [rung.name for rung in view.rungs]), situation
