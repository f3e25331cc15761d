"""A received message, reduced to what the host needs. No header is trusted to be well formed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from gm.charsets import decode
from gm.mail.addresses import clean_address
from gm.mail.decoding import clean
from gm.mail.machines import bounced, is_machine_mail
from gm.mail.owntext import attached_lines, own_lines

_RECIPIENT_HEADERS = ("To", "Cc", "Delivered-To", "X-Original-To")


@dataclass(frozen=True)
class Letter:
    sender: str
    """Empty if there is no address that could be answered."""
    subject: str
    recipients: tuple[str, ...]
    message_id: str | None
    in_reply_to: str
    references: tuple[str, ...]
    written_at: datetime | None
    machine: bool
    bounced: tuple[str, ...]
    lines: tuple[str, ...]
    attached: tuple[str, ...]
    unreadable: str | None
    """`picture` or `rich_text`, if it carries one in which orders might have been meant."""


def read_letter(raw: bytes, own_address: str = "") -> Letter:
    message = message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf"))
    sender = next(iter(_addresses(message, "From")), "")
    subject, in_reply_to = _decoded(_header(message, "Subject")), _header(message, "In-Reply-To")
    # From our own address, only a reply is a person: the GM, playing.
    machine = is_machine_mail(message, sender, subject) or (
        sender == own_address and not in_reply_to
    )
    kinds = {part.get_content_type() for part in message.walk()}
    picture = "picture" if any(kind.startswith("image/") for kind in kinds) else None
    return Letter(
        sender=sender,
        subject=subject,
        recipients=tuple(
            address for name in _RECIPIENT_HEADERS for address in _addresses(message, name)
        ),
        message_id=next(iter(_identifiers(message, "Message-ID")), None),
        in_reply_to=_decoded(in_reply_to),
        references=_identifiers(message, "References"),
        written_at=_date(message),
        machine=machine,
        bounced=bounced(message) if machine else (),
        lines=() if machine else tuple(own_lines(message)),
        attached=() if machine else tuple(attached_lines(message)),
        unreadable="rich_text" if "application/ms-tnef" in kinds else picture,
    )


def _header(message: Message, name: str) -> str:
    values = (value for key, value in message.raw_items() if key.lower() == name.lower())
    raw = ", ".join(values)[:8000].encode("utf-8", "surrogateescape")
    return " ".join(decode(raw).split())


def _decoded(header: str) -> str:
    with suppress(HeaderParseError):
        words = decode_header(header)
        header = "".join(
            decode(word, charset) if isinstance(word, bytes) else word for word, charset in words
        )
    return " ".join(clean(header).split())


def _addresses(message: Message, name: str) -> list[str]:
    header, found = _header(message, name), []
    bracketed = re.findall(r"<([^<>\s]+@[^<>\s]+)>", re.sub(r'"[^"]*"', "", header))
    listed = [] if header.count("(") > 50 else [address for _, address in getaddresses([header])]
    for address in (*bracketed, *listed):
        with suppress(ValueError):
            found.append(clean_address(address))
    return list(dict.fromkeys(found))


def _identifiers(message: Message, name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"<[^<>\s]+>", _header(message, name)))


def _date(message: Message) -> datetime | None:
    try:
        date = parsedate_to_datetime(_header(message, "Date"))
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
