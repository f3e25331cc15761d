"""Moving a deadline. Every move is mailed to all."""

from datetime import datetime, timedelta

from gm.host.post import send_notice
from gm.host.schedule import Interval
from gm.host.table import Table

_ORDINARY_DELAY = timedelta(minutes=30)
"""Reports may wait this long in the outbox, as they do between two runs of cron."""


def move_deadline(table: Table, at: datetime, cause: str) -> None:
    table.game.deadline = at
    for seat in table.humans:
        send_notice(table, seat, "deadline_moved", cause=cause)


def excuse_late_reports(table: Table, queued: datetime) -> None:
    """If our own delay has left players less than the least time, give them a whole turn's."""
    game, now, schedule = table.game, table.office.now(), table.schedule
    if game.deadline is None or game.deadline_by_gm:
        return
    least = table.least_time
    owed = min(least, schedule.length) if isinstance(schedule, Interval) else least
    if game.deadline <= now or (now - queued > _ORDINARY_DELAY and game.deadline - now < owed):
        move_deadline(table, schedule.after(now, least), "late_reports")
