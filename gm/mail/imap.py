"""Reading a mailbox by IMAP. We keep our place by UID, and never change a flag."""

import imaplib
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Event

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from gm.mail.accounts import TIMEOUT, ImapAccount, Offline
from gm.mail.ports import Arrival

log = logging.getLogger(__name__)

Folder = dict[bytes, int]
"""What the server says of a folder when it is opened."""

_FAULTS = (OSError, imaplib.IMAP4.error)
_IDLE_SECONDS = 240
"""Servers and routers drop a connection that is quiet for long, and may not say so."""
_BATCH = 500
_LONGEST_PAUSE = 600


class ImapInbox:
    def __init__(self, account: ImapAccount, username: str, largest: int) -> None:
        self.account, self.username, self.largest = account, username, largest
        self.name = f"{username} {account.host} {account.folder}"
        self._client: IMAPClient | None = None

    def fetch(self, place: str | None, since: datetime) -> Iterator[tuple[Arrival | None, str]]:
        try:
            client, folder = self._select()
            yield from self._fetch(client, folder, place, since)
        except _FAULTS as error:
            self.close()
            raise self.account.trouble(error) from None

    def _fetch(
        self, client: IMAPClient, folder: Folder, place: str | None, since: datetime
    ) -> Iterator[tuple[Arrival | None, str]]:
        known, last, first = map(int, place.split()) if place else (None, 0, int(since.timestamp()))
        validity = folder[b"UIDVALIDITY"]
        if not folder.get(b"EXISTS", 1):  # some servers refuse "*" in an empty folder
            uids, newest, start = [], 0, None
        elif known == validity:
            # "9:*" gives the last message even when its UID is below 9.
            uids = sorted(uid for uid in client.search(["UID", f"{last + 1}:*"]) if uid > last)
            newest, start = last, None
        else:
            # A first connection, or the server has renumbered. The host knows repeats by content.
            start = datetime.fromtimestamp(first, UTC)
            newest = max(client.search(["UID", "*"]), default=0)
            uids = sorted(client.search(["SINCE", (start - timedelta(days=2)).date()]))
        for offset in range(0, len(uids), _BATCH):
            batch = uids[offset : offset + _BATCH]
            sizes = client.fetch(batch, ["INTERNALDATE", "RFC822.SIZE"])
            for uid in batch:
                if b"INTERNALDATE" not in (facts := sizes.get(uid, {})):
                    continue  # deleted meanwhile
                at = facts[b"INTERNALDATE"].astimezone(UTC)
                if start is None or at >= start or uid > newest:
                    yield (
                        self._download(client, uid, at, facts[b"RFC822.SIZE"]),
                        f"{validity} {uid} {first}",
                    )
        if known != validity:
            yield None, f"{validity} {max([newest, *uids])} {first}"

    def _download(self, client: IMAPClient, uid: int, at: datetime, size: int) -> Arrival | None:
        too_large = size > self.largest
        part = "HEADER" if too_large else ""
        fetched = client.fetch([uid], [f"BODY.PEEK[{part}]"]).get(uid, {})
        raw = fetched.get(f"BODY[{part}]".encode())
        return None if raw is None else Arrival(raw, at, too_large)  # None: deleted meanwhile

    def _select(self) -> tuple[IMAPClient, Folder]:
        if self._client is not None:
            with suppress(*_FAULTS):  # a connection that has gone stale is simply made again
                return self._client, self._open_folder(self._client)
            self.close()
        self._client = self._connect()
        return self._client, self._open_folder(self._client)

    def _open_folder(self, client: IMAPClient) -> Folder:
        try:
            return dict(client.select_folder(self.account.folder, readonly=True))
        except imaplib.IMAP4.abort:
            raise
        except imaplib.IMAP4.error:
            names = ", ".join(name for _, _, name in client.list_folders())
            raise Offline(
                f"imap.folder: {self.account.folder} cannot be opened; choose from {names}"
            ) from None

    def _connect(self) -> IMAPClient:
        account, password = self.account, self.account.secret() or ""
        tls = account.encryption == "tls"
        client = IMAPClient(
            *account.endpoint, ssl=tls, ssl_context=account.tls() if tls else None, timeout=TIMEOUT
        )
        client.normalise_times = False  # or times come back naive, and wrong across daylight saving
        try:
            if account.encryption == "starttls":
                if not client.has_capability("STARTTLS"):
                    raise account.no_starttls()
                client.starttls(account.tls())
            try:
                sign_in = (
                    client.login if (self.username + password).isascii() else client.plain_login
                )
                sign_in(self.username, password)
            except LoginError:
                raise account.wrong_password(self.username) from None
        except BaseException:
            _hang_up(client)
            raise
        return client

    def close(self) -> None:
        if self._client is not None:
            _hang_up(self._client)
            self._client = None

    def watch(self, wake: Callable[[], None], stop: Event) -> None:
        """IDLE on a connection of its own. Without IDLE, the daemon's polling is all there is."""
        pause = 1
        while self.account.idle and not stop.is_set():
            client = None
            try:
                client = self._connect()
                if not client.has_capability("IDLE"):
                    log.info(
                        "The IMAP server has no IDLE; polling every %g s", self.account.poll_seconds
                    )
                    return
                self._open_folder(client)
                while not stop.is_set():
                    began = time.monotonic()
                    _idle(client, wake, stop)
                    if time.monotonic() - began > _IDLE_SECONDS / 2:
                        pause = 1
            except (Offline, *_FAULTS) as error:
                log.debug("IDLE was interrupted: %s", error)
                stop.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            finally:
                if client is not None:
                    _hang_up(client)


def _idle(client: IMAPClient, wake: Callable[[], None], stop: Event) -> None:
    client.idle()
    wake()  # IDLE says nothing of mail that came before it began
    until = time.monotonic() + _IDLE_SECONDS
    while not stop.is_set() and (began := time.monotonic()) < until:
        if responses := client.idle_check(timeout=1):
            if any(b"EXISTS" in response for response in responses):
                wake()
        elif time.monotonic() - began < 0.5:
            # A dead server gives an empty answer at once, for ever. Ending IDLE makes it raise.
            stop.wait(0.5)
            break
    client.idle_done()


def _hang_up(client: IMAPClient) -> None:
    with suppress(*_FAULTS):
        client.shutdown()
