"""`gm serve`: passes of the service, whenever mail arrives or something falls due."""

import logging
import time
from dataclasses import dataclass
from datetime import UTC
from threading import Event, Thread

from apscheduler.schedulers.background import BackgroundScheduler
from sqlalchemy.exc import OperationalError

from gm.host.intake import unhandled
from gm.host.office import Office
from gm.host.outbox import waiting
from gm.host.service import Service
from gm.host.tokens import masked
from gm.host.turns import due_games

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 300.0


@dataclass
class Backoff:
    """Spacing out attempts on what is failing, so that a provider does not lock us out."""

    name: str
    pause: float = 0
    until: float = 0

    @property
    def open(self) -> bool:
        return time.monotonic() >= self.until

    @property
    def retry_due(self) -> bool:
        return bool(self.pause) and self.open

    def note(self, trouble: str | None) -> None:
        if trouble:
            self.pause = min(2 * self.pause or _FIRST_PAUSE, _LONGEST_PAUSE)
            self.until = time.monotonic() + self.pause
            log.warning("%s (trying again in %g s)", trouble, self.pause)
        elif self.pause:
            self.pause = 0
            log.info("%s works again", self.name)


class Daemon:
    def __init__(self, office: Office) -> None:
        self.office, self.service = office, Service(office)
        self._wake, self._stop = Event(), Event()
        self._reading, self._sending = Backoff("Reading mail"), Backoff("Sending mail")
        self._passing = Backoff("The service")

    def stop(self) -> None:
        """Finish the pass in hand, and then return from `run`."""
        self._stop.set()

    def run(self) -> None:
        config = self.office.config
        self.service.check_settings()
        # Deadlines are rows in our own table. The scheduler only wakes us to look at them.
        scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        scheduler.add_job(self._wake_if_due, "interval", seconds=1)
        scheduler.add_job(
            self._wake.set, "interval", seconds=config.imap.poll_seconds if config.imap else 60
        )
        scheduler.start()
        Thread(
            target=self.service.inbox.watch, args=(self._wake.set, self._stop), daemon=True
        ).start()
        where = (
            f"{config.imap.folder} at {config.imap.host}" if config.imap else config.maildir.inbox
        )
        log.info("Serving as %s, reading %s", config.address, where)
        self._wake.set()
        try:
            while not self._stop.is_set():
                if self._wake.wait(0.2):
                    self._wake.clear()
                    self._pass()
        finally:
            self._stop.set()
            scheduler.shutdown()
            self.service.close()
        log.info("Stopped")

    def _pass(self) -> None:
        if not self._passing.open:
            return
        read, send = self._reading.open, self._sending.open
        try:
            done = self.service.tick(read, send)
        except OperationalError as error:
            self._passing.note(f"{self.office.config.database}: {error.orig}")
            return
        except Exception as error:  # a daemon that died here would miss every later deadline
            self._passing.note(f"A pass failed: {masked(repr(error))}")
            return
        self._passing.note(None)
        if read:
            self._reading.note(done.inbox_trouble)
        if send:
            self._sending.note(done.courier_trouble)

    def _wake_if_due(self) -> None:
        now = self.office.now()
        with self.office.database.reading() as session:
            if (
                self._reading.retry_due
                or self._passing.retry_due
                or unhandled(session)
                or (self._reading.open and due_games(session, now, now))
                or (self._sending.open and waiting(session, now))
            ):
                self._wake.set()
