"""The Pitts, behind the contract that every game keeps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gm.engine.dice import Dice
from gm.engine.game import Game, Outcome, Reading
from gm.engine.setup import Seat, Setup, adapter
from gm.games.pitts import FORMAT, RULES_VERSION
from gm.games.pitts.bot.strategy import write_sheet
from gm.games.pitts.rules.build_view import overview_of, view_of
from gm.games.pitts.rules.edits import apply_edit
from gm.games.pitts.rules.freezing import freeze, frozen_part
from gm.games.pitts.rules.orders import Cast, GoTo, Hold, Order, is_group, name_of
from gm.games.pitts.rules.reading.vocabulary import Vocabulary
from gm.games.pitts.rules.redealing import redeal
from gm.games.pitts.rules.regions import hexes_of
from gm.games.pitts.rules.rulefile import differences, load_rules
from gm.games.pitts.rules.sheet.check import check
from gm.games.pitts.rules.sheet.plan import Plan
from gm.games.pitts.rules.start import start
from gm.games.pitts.rules.state import State
from gm.games.pitts.rules.turn.crown import first_bearer
from gm.games.pitts.rules.turn.resolve import resolve
from gm.games.pitts.rules.upgrades import UPGRADES
from gm.games.pitts.rules.view import View


class Pitts(Game[State, View, Order]):
    rules_version = RULES_VERSION
    format = FORMAT
    state_type = State

    def freeze(self, setup: Setup) -> Setup:
        return freeze(setup)

    def changed_rules(self, setup: Setup) -> Sequence[str]:
        rules = frozen_part(setup).rules
        by_the_book = ["played as printed, without our additions", *differences(rules, "book")]
        lines = min(differences(rules), by_the_book, key=len)
        return [line.removeprefix("house.") for line in lines]

    def upgrade(self, position: dict[str, Any], old_format: int) -> dict[str, Any]:
        if old_format in UPGRADES:
            return UPGRADES[old_format](position)
        return super().upgrade(position, old_format)

    def start(self, setup: Setup, dice: Dice) -> State:
        return start(setup, dice)

    def waiting_for(self, state: State) -> Sequence[Seat]:
        return () if state.outcome else state.lords

    def view(self, state: State, seat: Seat) -> View:
        return view_of(state, seat)

    def overview(self, state: State) -> View:
        return overview_of(state)

    def redeal(self, state: State, seat: Seat, dice: Dice) -> State:
        return redeal(state, seat, dice)

    def parse(self, lines: Iterable[str], view: View | None = None) -> Reading[Order]:
        # The reader is slow to load, and most commands read no orders.
        from gm.games.pitts.rules.reading.lines import read_lines  # noqa: PLC0415

        return read_lines(lines, Vocabulary(view.rules if view else load_rules(), view))

    def reconsider(
        self, reading: Reading[Order], lines: Sequence[str], view: View | None = None
    ) -> Reading[Order]:
        from gm.games.pitts.rules.reading.learned.second_look import second_look  # noqa: PLC0415

        return second_look(reading, lines, Vocabulary(view.rules if view else load_rules(), view))

    def amend(self, filed: Sequence[Order], lines: Iterable[str], view: View) -> Reading[Order]:
        # The reader is slow to load, and most commands read no orders.
        from gm.games.pitts.rules.reading.amending import amend  # noqa: PLC0415

        return amend(filed, lines, Vocabulary(view.rules, view))

    def check(self, view: View, orders: Sequence[Order]) -> Plan:
        return check(view, orders)

    def resolve(self, state: State, moves: Mapping[Seat, Sequence[Order]], dice: Dice) -> State:
        return resolve(state, moves, dice)

    def fallback(self, view: View, dice: Dice, misses: int) -> Sequence[Order]:
        if misses > 1:
            return self.bot(view, dice)
        injured = [Order(Hold("defend"), ally.name) for ally in view.allies if ally.injured]
        return [Order(Hold("guard")), Order(Hold("defend")), *injured]

    def edit(self, state: State, words: str) -> State:
        return apply_edit(state, words)

    def bot(self, view: View, dice: Dice) -> Sequence[Order]:
        return write_sheet(view)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def publish(self, view: View) -> dict[str, Any]:
        published: dict[str, Any] = adapter(View).dump_python(view, mode="json")
        published["unfinished"] = list(map(str, view.unfinished))
        for number, chart in view.charts.items():
            published["charts"][str(number)] |= {
                "in_sight": [place.number for place in hexes_of(chart.in_sight, number)],
                "searched": [place.number for place in hexes_of(chart.searched, number)],
            }
        return published

    def tally(self, order: Order) -> Iterable[str]:
        action = order.action
        forms = {
            "landmark": isinstance(action, GoTo),
            "group": is_group(order.ally),
            "until": order.until,
            "if": order.when,
        }
        spell = [action.spell] if isinstance(action, Cast) else []
        return [name_of(action), *spell, *(form for form, is_used in forms.items() if is_used)]

    def measure(self, history: Sequence[State]) -> list[tuple[str, str, bool]]:
        first, last = history[0], history[-1]
        winners = last.outcome.winners if last.outcome and not last.outcome.by_limit else ()
        facts = [("games", "a rival attacked the crown's bearer", last.contested)]
        if bearer := first_bearer(history):
            facts.append(
                (
                    "games",
                    "the first bearer won",
                    last.outcome is not None and bearer in last.outcome.winners,
                )
            )
        for seat in first.lords:
            lord = first.figures[seat]
            weapon = first.rules.gear[lord.natural or lord.items[0].kind].name
            distance = first.rules.portals_between(lord.at.pit, first.lair.pit)
            facts.append(("wins by weapon", weapon, seat in winners))
            facts.append(("wins by portals from the crown", str(distance), seat in winners))
        return facts
