"""Sending by SMTP, one connection for a whole batch."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiosmtplib

from gm.mail.accounts import TIMEOUT, Offline, SmtpAccount
from gm.mail.ports import Send, Undelivered

_FAULTS = (OSError, aiosmtplib.SMTPException)
_CLOSING, _SIGN_IN_FIRST = 421, 530
_OUR_STANDING = ("5.7.", "5.4.5")
"""Status codes of policy and of quota: they speak of our account, whatever message drew them."""


class SmtpCourier:
    def __init__(self, account: SmtpAccount, username: str, sender: str) -> None:
        self.account, self.username, self.sender = account, username, sender

    @contextmanager
    def connect(self) -> Iterator[Send]:
        account, password = self.account, self.account.secret()
        host, port = account.endpoint
        client = aiosmtplib.SMTP(
            hostname=host,
            port=port,
            local_hostname=self.sender.rpartition("@")[2],
            timeout=TIMEOUT,
            use_tls=account.encryption == "tls",
            start_tls=False,
            tls_context=None if account.encryption == "none" else account.tls(),
        )
        with asyncio.Runner() as runner:
            try:
                runner.run(self._open(client, password))
                yield lambda address, raw: runner.run(self._send(client, address, raw))
                with suppress(*_FAULTS):
                    runner.run(client.quit())
            finally:
                client.close()

    async def _open(self, client: aiosmtplib.SMTP, password: str | None) -> None:
        try:
            await client.connect()
            await client.ehlo()
            if self.account.encryption == "starttls":
                if not client.supports_extension("starttls"):
                    raise self.account.no_starttls()
                await client.starttls()
                await client.ehlo()
            if password is not None:
                if not client.supports_extension("auth"):
                    raise Offline(
                        f"smtp.password: {self.account.host} offers no sign-in here; "
                        "check security and port, or remove the password"
                    )
                await client.login(self.username, password)
        except aiosmtplib.SMTPAuthenticationError:
            raise self.account.wrong_password(self.username) from None
        except _FAULTS as error:
            raise self.account.trouble(error) from None

    async def _send(self, client: aiosmtplib.SMTP, address: str, raw: bytes) -> None:
        try:
            await client.sendmail(self.sender, [address], raw)
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise self._refusal(error.recipients[0], of_recipient=True) from None
        except aiosmtplib.SMTPDataError as error:
            raise self._refusal(error, of_recipient=False) from None
        except aiosmtplib.SMTPSenderRefused as error:
            raise self._shut_out(error) from None
        except _FAULTS as error:
            raise self.account.trouble(error) from None

    def _refusal(self, error: aiosmtplib.SMTPResponseException, of_recipient: bool) -> Exception:
        if error.code in (_CLOSING, _SIGN_IN_FIRST):
            return self._shut_out(error)
        ours = error.message.startswith(_OUR_STANDING)
        permanent = error.code >= 500 and not ours
        return Undelivered(f"{error.code} {error.message}", permanent, of_recipient and not ours)

    def _shut_out(self, error: aiosmtplib.SMTPResponseException) -> Offline:
        return Offline(
            f"smtp: {self.account.host} will not take mail from {self.sender} "
            f"({error.code} {error.message}); check address, username and password"
        )
