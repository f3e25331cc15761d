"""One pass of the service: fetch, answer, run what is due, send."""

from dataclasses import dataclass
from datetime import datetime

from filelock import FileLock

from gm.errors import GmError
from gm.host.config import Config
from gm.host.intake import fetch, handle_stored
from gm.host.office import Office
from gm.host.outbox import send_queued
from gm.host.tokens import masked
from gm.host.turns import run_due_turns
from gm.mail.accounts import Offline
from gm.mail.imap import ImapInbox
from gm.mail.maildir import MaildirCourier, MaildirInbox
from gm.mail.ports import Courier, Inbox
from gm.mail.smtp import SmtpCourier


@dataclass
class Pass:
    fetched: int = 0
    turns: int = 0
    sent: int = 0
    inbox_trouble: str | None = None
    courier_trouble: str | None = None


def inbox_of(config: Config) -> Inbox:
    largest = int(config.limits.message_megabytes * 1_000_000)
    if config.imap:
        return ImapInbox(config.imap, config.imap.username or config.address, largest)
    return MaildirInbox(config.maildir.inbox, largest)


def courier_of(config: Config) -> Courier:
    if config.smtp:
        return SmtpCourier(config.smtp, config.smtp.username or config.address, config.address)
    return MaildirCourier(config.maildir.outbox)


class Service:
    def __init__(self, office: Office) -> None:
        self.office = office
        self.inbox, self.courier = inbox_of(office.config), courier_of(office.config)
        # Two processes on one database take turns, so that no mail is sent by both.
        self._lock = FileLock(f"{office.config.database}.lock")

    def tick(self, read: bool = True, send: bool = True) -> Pass:
        office, done = self.office, Pass()
        with self._lock:
            began = self._fetch(done) if read else None
            handle_stored(office, leave_late=True)
            if began:  # a deadline runs only after a fetch that began after it fell due
                done.turns = run_due_turns(office, began)
            handle_stored(office)
            try:
                done.sent = send_queued(office, self.courier) if send else 0
            except Offline as trouble:
                done.courier_trouble = self._explain(trouble)
        return done

    def collect(self) -> str | None:
        """Fetch mail, and do no more. Gives the trouble, if there is any."""
        done = Pass()
        with self._lock:
            self._fetch(done)
        return done.inbox_trouble

    def check_settings(self) -> None:
        """Fail now on what waiting cannot mend."""
        try:
            for account in filter(None, (self.office.config.imap, self.office.config.smtp)):
                account.secret()
                account.tls()
        except Offline as trouble:
            raise GmError(self._explain(trouble)) from None

    def try_courier(self) -> str | None:
        """Sign in to send, and send nothing. Gives the trouble, if there is any."""
        try:
            with self.courier.connect():
                return None
        except Offline as trouble:
            return self._explain(trouble)

    def _fetch(self, done: Pass) -> datetime | None:
        began = self.office.now()
        try:
            done.fetched = fetch(self.office, self.inbox)
        except Offline as trouble:
            done.inbox_trouble = self._explain(trouble)
            return None
        return began

    def _explain(self, trouble: Offline) -> str:
        return f"{self.office.config.source}: {masked(str(trouble))}"

    def close(self) -> None:
        self.inbox.close()
