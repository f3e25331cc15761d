"""Real mail servers on loopback: aiosmtpd takes mail, and pymap or Dovecot holds it."""

import grp
import imaplib
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

HOST = "127.0.0.1"
PASSWORD = "demopass"
ADDRESSES = ("gm@example.com", "ann@example.org", "bob@example.org")
DOVECOT = shutil.which("dovecot", path=f"{os.environ.get('PATH')}:/usr/sbin:/usr/local/sbin")


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class Provider:
    """An SMTP server that delivers to the mailboxes of an IMAP server."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="pitts-", dir="/tmp"))  # short, for its sockets
        self.folder.chmod(0o755)
        authority = trustme.CA()
        self.ca_file = self.folder / "ca.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(
            self.folder / "server.pem"
        )
        self.trust = ssl.create_default_context(cafile=self.ca_file)
        self.server_tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.server_tls.load_cert_chain(self.folder / "server.pem")
        self.imap_port, self.smtp_port = free_port(), free_port()
        self.refusals, self.sign_ins, self.imap, self.smtp = {}, [], None, None

    def start_smtp(self, security):
        self.smtp_security = security
        self.smtp = Controller(
            self,
            hostname=HOST,
            port=self.smtp_port,
            server_hostname="mail.example.com",
            ready_timeout=30,
            authenticator=self._authenticate,
            auth_require_tls=security == "starttls",
            tls_context=self.server_tls if security == "starttls" else None,
            ssl_context=self.server_tls if security == "tls" else None,
        )
        self.smtp.start()

    def stop_smtp(self):
        if self.smtp:
            self.smtp.stop()
            self.smtp = None

    def _authenticate(self, _server, _session, _envelope, _mechanism, given):
        self.sign_ins.append(given.login)
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    async def handle_RCPT(self, _server, session, envelope, address, _options):
        if not session.authenticated:
            return "530 5.7.0 sign in first"
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, _server, _session, envelope):
        for address in envelope.rcpt_tos:
            self.deliver(envelope.mail_from, address, envelope.content)
        return "250 OK"

    def submit(self, message):
        """Send as a player's mail client does."""
        with smtplib.SMTP(HOST, self.smtp_port, "example.org", timeout=30) as client:
            if self.smtp_security == "starttls":
                client.starttls(context=self.trust)
            client.login("player", PASSWORD)
            client.send_message(message)

    def stop_imap(self):
        if self.imap:
            os.killpg(self.imap.pid, signal.SIGKILL)  # Dovecot has a process for each client
            self.imap.wait(30)
            self.imap = None

    def close(self):
        self.stop_smtp()
        self.stop_imap()
        shutil.rmtree(self.folder, ignore_errors=True)


class Pymap(Provider):
    """No TLS. pymap has one user, so each address has a folder."""

    def start(self):
        options = "--no-tls --no-service admin --no-service managesieve --no-service swim dict"
        program = [sys.executable, "-c", "from pymap.main import main; main()"]
        self.imap = subprocess.Popen(
            [*program, "--host", HOST, "--port", str(self.imap_port), *options.split()],
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        eventually(lambda: listening(self.imap_port))
        with self._client() as client:
            for address in ADDRESSES:
                client.create(self._folder(address))
        self.start_smtp("none")

    def settings(self):
        account = {"host": HOST, "security": "none", "username": "demouser", "password": PASSWORD}
        return {
            "imap": account | {"port": self.imap_port, "folder": "gm"},
            "smtp": account | {"port": self.smtp_port},
        }

    def _client(self):
        client = imaplib.IMAP4(HOST, self.imap_port, timeout=30)
        client.login("demouser", PASSWORD)
        return client

    def _folder(self, address):
        return address.partition("@")[0].partition("+")[0]

    def deliver(self, _sender, address, raw):
        with self._client() as client:
            client.append(self._folder(address), None, None, raw)

    def mailbox(self, address):
        client = self._client()
        client.select(self._folder(address))
        return client


class Dovecot(Provider):
    """TLS on IMAP, STARTTLS on SMTP, and delivery by LMTP."""

    def start(self):
        self.lmtp_port, self.starttls_port = free_port(), free_port()
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        values = {
            "DIR": self.folder,
            "USER": user.pw_name,
            "GROUP": grp.getgrgid(user.pw_gid).gr_name,
            "IMAP": self.starttls_port,
            "IMAPS": self.imap_port,
            "LMTP": self.lmtp_port,
        }
        text = Path(__file__).with_name("dovecot.conf.in").read_text()
        for name, value in values.items():
            text = text.replace(f"@{name}@", str(value))
        (self.folder / "dovecot.conf").write_text(text)
        (self.folder / "users").write_text(
            "".join(f"{address}:{PASSWORD}\n" for address in ADDRESSES)
        )
        (self.folder / "users").chmod(0o644)
        (self.folder / "mail").mkdir()
        os.chown(self.folder / "mail", user.pw_uid, user.pw_gid)
        self.start_imap()
        self.start_smtp("starttls")

    def start_imap(self):
        (self.folder / "run/master.pid").unlink(missing_ok=True)
        self.imap = subprocess.Popen(
            [DOVECOT, "-F", "-c", self.folder / "dovecot.conf"], start_new_session=True
        )
        eventually(lambda: listening(self.imap_port) and listening(self.lmtp_port))

    def settings(self):
        account = {"host": HOST, "ca_file": str(self.ca_file), "password": PASSWORD}
        return {
            "imap": account | {"port": self.imap_port},
            "smtp": account | {"port": self.smtp_port, "security": "starttls"},
        }

    def deliver(self, sender, address, raw):
        with smtplib.LMTP(HOST, self.lmtp_port, "mail.example.com", timeout=30) as client:
            client.sendmail(sender, [address], raw)

    def mailbox(self, address):
        client = imaplib.IMAP4_SSL(HOST, self.imap_port, ssl_context=self.trust, timeout=30)
        client.login(address, PASSWORD)
        client.select()
        return client
