"""One game, open within one transaction."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from gm.errors import GmError, suggestion
from gm.host.kinds import kind_named
from gm.host.office import Office
from gm.host.schedule import Schedule, Weekly, parse_schedule, spell_time
from gm.host.tokens import new_token
from gm.rules.dice import SeededDice
from gm.store.tables import GameRow, PromptRow, SeatRow, SheetRow, TurnRow


class Table:
    def __init__(self, office: Office, session: Session, game: GameRow) -> None:
        self.office, self.session, self.game = office, session, game
        kind = kind_named(game.kind)
        self.rules, self.writer, self.dice = kind.rules, kind.writer, SeededDice(game.seed)
        self._states: dict[int, Any] = {}
        self._views: dict[tuple[int, str], Any] = {}

    @classmethod
    def named(cls, office: Office, session: Session, name: str) -> "Table":
        game = session.get(GameRow, name.lower(), with_for_update=True)
        if game is None:
            names = session.exec(select(GameRow.name)).all()
            raise GmError(f"there is no game {name!r}; {suggestion(name, names)}")
        return cls(office, session, game)

    @cached_property
    def seats(self) -> Sequence[SeatRow]:
        query = select(SeatRow).where(SeatRow.game == self.game.key).order_by(col(SeatRow.number))
        return self.session.exec(query).all()

    @property
    def humans(self) -> list[SeatRow]:
        return [seat for seat in self.seats if seat.address]

    @property
    def awaited(self) -> list[SeatRow]:
        names = self.rules.waiting_for(self.state)
        return [seat for seat in self.seats if seat.name in names]

    def seat(self, name: str) -> SeatRow:
        """A seat by its player's name or address, in any letter case."""
        for seat in self.seats:
            if name.casefold() in (seat.name.casefold(), seat.address):
                return seat
        mend = suggestion(name, (seat.name for seat in self.seats))
        raise GmError(f"{self.game.name} has no player {name!r}; {mend}")

    @property
    def turn_row(self) -> TurnRow:
        return self.session.get_one(TurnRow, (self.game.key, self.game.turn))

    @property
    def state(self) -> Any:
        if self.game.turn not in self._states:
            row = self.turn_row
            if row.format > self.rules.format:
                raise GmError(f"{self.game.name} was saved by a newer pitts-gm; upgrade this one")
            self._states[self.game.turn] = self.rules.load(row.state)
        return self._states[self.game.turn]

    def store_state(self, state: Any) -> None:
        """Keep the position at which the game's turn opens."""
        game, saved = self.game, self.rules.save(state)
        self.session.add(
            TurnRow(game=game.key, number=game.turn, format=self.rules.format, state=saved)
        )
        self._states[game.turn] = state

    def view(self, seat: SeatRow) -> Any:
        key = self.game.turn, seat.name
        if key not in self._views:
            self._views[key] = self.rules.view(self.state, seat.name)
        return self._views[key]

    def sheet(self, seat: SeatRow) -> SheetRow | None:
        return self.session.get(SheetRow, (self.game.key, self.game.turn, seat.name))

    def orders(self, sheet: SheetRow, view: Any) -> Sequence[Any]:
        """A sheet's orders, read by the parser that read them from the mail."""
        return self.rules.parse(sheet.orders, view).orders

    def token(self, seat: SeatRow) -> str:
        """The seat's token for the open turn."""
        query = select(PromptRow).filter_by(
            game=self.game.key, turn=self.game.turn, seat=seat.name, confirms=None
        )
        return (self.session.exec(query).first() or self.new_prompt(seat)).token

    def new_prompt(self, seat: SeatRow, confirms: int | None = None) -> PromptRow:
        game = self.game
        prompt = PromptRow(
            token=new_token(), game=game.key, seat=seat.name, turn=game.turn, confirms=confirms
        )
        self.session.add(prompt)
        return prompt

    @cached_property
    def schedule(self) -> Schedule:
        return parse_schedule(self.game.schedule, self.office.config.zone)

    @property
    def least_time(self) -> timedelta:
        return timedelta(seconds=self.game.least_seconds)

    @property
    def zone(self) -> ZoneInfo:
        return self.schedule.zone if isinstance(self.schedule, Weekly) else self.office.config.zone

    @property
    def deadline_text(self) -> str | None:
        return spell_time(self.game.deadline, self.zone) if self.game.deadline else None

    def update_early_run(self) -> None:
        """Start the wait for second thoughts if every awaited player is ready; else call it off."""
        sheets = [self.sheet(seat) for seat in self.awaited if seat.address]
        ready = not self.game.finished and all(sheet and sheet.ready for sheet in sheets)
        delay = timedelta(seconds=self.game.delay_seconds)
        self.game.early_run = self.office.now() + delay if ready else None
