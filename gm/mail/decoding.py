"""From a part's bytes to clean text, whatever its charset claims."""

import re
import unicodedata
from email.message import Message

from gm.charsets import decode

_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


def clean(text: str) -> str:
    """One kind of line break and of space, and nothing that cannot be seen."""
    text = re.sub("\r+\n?|[\u2028\u2029]", "\n", text)
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).replace("\t", " ")


def text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    text = decode(data if isinstance(data, bytes) else b"", part.get_content_charset())
    if str(part.get_param("format", "")).lower() == "flowed":
        text = _unflow(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _unflow(text: str, delete_space: bool) -> str:
    """Join the lines that RFC 3676 broke."""
    lines: list[str] = []
    open_depth = None
    for line in text.replace("\r\n", "\n").split("\n"):
        body = line.lstrip(">")
        depth, body = len(line) - len(body), body.removeprefix(" ")
        soft = body.endswith(" ") and body != "-- "
        piece = body[:-1] if soft and delete_space else body
        if depth == open_depth and body != "-- ":
            lines[-1] += piece
        else:
            lines.append(">" * depth + piece)
        open_depth = depth if soft else None
    return "\n".join(lines)
