"""What the heaviest mail, and a flood of it, cost a real daemon.

    python -m benchmarks.intake heavy|flood [maildir|imap] [sqlite|postgres] [SHAPE...]

`heavy` sends Ann's mail of each shape with Bob's behind it, and gives the wait for Bob's receipt
and the peak of resident memory, summed over the daemon's processes. `flood` puts 2,000 strangers'
mails before Bob's. It needs Linux, the `test` extra, Dovecot 2.3 for `imap`, and GM_TEST_POSTGRES
for `postgres`.
"""

import json
import os
import re
import signal
import subprocess
import sys
import time
from base64 import b64encode, encodebytes
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from email import message_from_bytes, policy
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from imapclient import IMAPClient

from tests import postgres
from tests.club import reply_to
from tests.end_to_end.people import Gm, settings_text
from tests.end_to_end.servers import HOST, PASSWORD, Dovecot, eventually

GM, FULL = "gm@example.com", 24_500_000
HTML, MIXED = b"Content-Type: text/html\r\n\r\n", b"Content-Type: multipart/mixed; boundary=b\r\n"
TYPED = MIXED + b"\r\n--b\r\n\r\nsearch\r\n--b\r\n"
PHOTO = b"Content-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n"


def filled(line: bytes, size: int = FULL) -> bytes:
    return line * (size // len(line))


def encoded(data: bytes) -> bytes:
    return encodebytes(data).replace(b"\n", b"\r\n")


def attributes(names: range) -> bytes:
    return b"".join(b"a%d=1%s" % (each, b" " if each % 50 else b"\r\n") for each in names)


SHAPES: dict[str, Callable[[], bytes]] = {
    "photo": lambda: TYPED + PHOTO + encoded(os.urandom(17_800_000)),
    "150-photos": lambda: TYPED + (PHOTO + encoded(os.urandom(118_000)) + b"--b\r\n") * 150,
    "photo-in-html": lambda: (
        b"Content-Transfer-Encoding: base64\r\n"
        + HTML
        + encoded(b'search<img src="data:image/png;base64,%s">' % b64encode(os.urandom(13_300_000)))
    ),
    "text": lambda: b"\r\n" + filled(b"lorem ipsum " * 6 + b"\r\n"),
    "text-and-photo": lambda: (
        MIXED
        + b"\r\n--b\r\nContent-Type: text/plain; charset=utf-8\r\n\r\nsearch\r\n"
        + ("> " + "\U0001f409" * 95 + "\r\n").encode() * 19_900
        + b"--b\r\n"
        + PHOTO
        + encoded(os.urandom(12_000_000))
    ),
    "part-headers": lambda: TYPED + (filled(b"X-A: b\r\n", 99_000) + b"\r\n--b\r\n") * 240,
    "empty-lines": lambda: b"\r\nsearch" + filled(b"\r\n"),
    "parts": lambda: TYPED + filled(b"\r\nx\r\n--b\r\n"),
    "headers": lambda: filled(b"X-A: b\r\n", 5_000_000) + b"\r\nsearch",
    "attributes": lambda: HTML + b"<p %s>search" % attributes(range(190_000)),
    "body-attributes": lambda: (
        HTML
        + b"".join(b"<body %s>" % attributes(range(n, n + 400)) for n in range(0, 180_000, 400))
    ),
    "styles": lambda: (
        HTML + b"".join(b'<p style="a:%d;%s">x\r\n' % (n, b"b:1;" * 200) for n in range(2300))
    ),
    "tags": lambda: HTML + b"search<blockquote>" + b"<p>some words in a quote</p>\r\n" * 19_000,
    "quoted-lines": lambda: b"\r\nhello\r\n" + (b"> " + b"From: a 1:00 " * 7 + b"\r\n") * 19_900,
    "many-orders": lambda: b"\r\n" + (b"go north and search, " * 45 + b"\r\n") * 35,
    "many-numbers": lambda: b"\r\n" + (b"hide, " + b"1, " * 320 + b"\r\n") * 12,
    "long-lines": lambda: b"\r\n" + (b"move north and " * 60 + b"\r\n") * 299,
}
FLOODS = {
    "letters": b"Subject: Hello\r\n\r\n" + b"Some words that are not for the game.\r\n" * 30,
    "help": b"Subject: help\r\n\r\nhelp\r\n",
}


class Installation:
    """A game of Ann and Bob, whose daemon is started for each measurement."""

    def __init__(self, stack: ExitStack, transport: str, database: str) -> None:
        self.folder, self.numbers = Path(stack.enter_context(TemporaryDirectory())), count()
        # In his own words, so that the daemon has loaded the networks.
        self.orders = cycle(["I'll search", "I'll hide"])
        url = stack.enter_context(postgres.fresh_database()) if database == "postgres" else "a.db"
        settings, self.server = f"database = {json.dumps(url)}\n", None
        if transport == "imap":
            self.server = stack.enter_context(closing(Dovecot()))
            self.server.start("mdbox")
            self.server.deliver = lambda _from, to, raw: self._file(f"to/{to}", raw)
            settings = settings_text(self.server, settings)
        self.gm = Gm(self.folder, settings)
        players = [f"--player={name} <{name.lower()}@example.org>" for name in ("Ann", "Bob")]
        self.gm("new", "pit", "--game", "pitts", *players)
        self.gm("tick")
        self.ann, self.bob = (
            message_from_bytes(self.received(name)[0].read_bytes(), policy=policy.default)
            for name in ("ann", "bob")
        )

    def _file(self, folder: str, raw: bytes) -> None:
        (new := self.folder / "mail" / folder / "new").mkdir(parents=True, exist_ok=True)
        (self.folder / "coming").write_bytes(raw)
        (self.folder / "coming").replace(new / f"{next(self.numbers):06}")

    def received(self, name: str) -> list[Path]:
        return list(self.folder.glob(f"mail/to/{name}@example.org/new/*"))

    def deliver(self, raws: list[bytes]) -> None:
        if not self.server:
            for raw in raws:
                self._file("inbox", raw)
            return
        with IMAPClient(HOST, self.server.imap_port, ssl_context=self.server.trust) as client:
            client.login(GM, PASSWORD)
            client.multiappend("INBOX", raws)

    def measure(self, raws: list[bytes]) -> str:
        """Let a warm daemon find these mails, and Bob's behind them, all at once."""
        daemon = subprocess.Popen([*self.gm.command, "serve"], stderr=subprocess.DEVNULL)
        try:
            self.deliver([first := self.from_bob()])
            eventually(lambda: self.has_answered(first))
            time.sleep(1)
            daemon.send_signal(signal.SIGSTOP)
            self.deliver([*raws, last := self.from_bob()])
            began, cpu, peak = time.monotonic(), cpu_seconds(daemon.pid), 0
            daemon.send_signal(signal.SIGCONT)
            while not self.has_answered(last) and time.monotonic() < began + 120:
                peak = max(peak, sum(kilobytes(pid, "VmRSS") for pid in family(daemon.pid)))
                time.sleep(0.01)
            waited, cpu = time.monotonic() - began, cpu_seconds(daemon.pid) - cpu
            peak = max(peak, kilobytes(daemon.pid, "VmHWM"))
            return f"{waited:5.1f} s ({cpu:4.1f} s of CPU) {peak * 1024 / 1e6:4.0f} MB"
        finally:
            daemon.kill()
            daemon.wait()

    def has_answered(self, raw: bytes) -> bool:
        message_id = re.findall(rb"Message-ID:\s*(<.*>)", raw)[0]
        return any(message_id in file.read_bytes() for file in self.received("bob"))

    def from_bob(self) -> bytes:
        """The same words over and over would be taken for a machine's, and go unanswered."""
        return reply_to(self.bob, f"{next(self.orders)}\nnot ready").as_bytes(policy=policy.SMTP)

    def from_ann(self, rest: bytes) -> bytes:
        head = reply_to(self.ann, "")
        head.clear_content()
        return head.as_bytes(policy=policy.SMTP).rstrip() + b"\r\n" + rest


def family(pid: int) -> Iterator[int]:
    """A process, and its children once they are more than a copy of it."""
    yield pid
    with suppress(OSError):
        own = Path(f"/proc/{pid}/cmdline").read_bytes()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                if Path(f"/proc/{child}/cmdline").read_bytes() != own:
                    yield int(child)


def kilobytes(pid: int, name: str) -> int:
    with suppress(OSError):
        if found := re.search(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1])
    return 0


def cpu_seconds(pid: int) -> float:
    """Its own, and its finished children's."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def main(what: str, transport: str = "maildir", database: str = "sqlite", *only: str) -> None:
    with ExitStack() as stack:
        game = Installation(stack, transport, database)
        for name in only or (SHAPES if what == "heavy" else FLOODS):
            if what == "heavy":
                raws = [game.from_ann(SHAPES[name]())]
            else:
                head = b"From: %s%d@example.com\r\nTo: gm@example.com\r\n"
                raws = [head % (name.encode(), n) + FLOODS[name] for n in range(2000)]
            size = sum(map(len, raws)) / 1e6
            print(f"{name:<16}{size:5.1f} MB of mail: {game.measure(raws)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
