"""From a part's bytes to clean text, whatever its charset claims."""

import codecs
import re
import unicodedata
from email.message import Message

_ALIASES = {
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
    "gb2312": "gb18030",
    "windows-31j": "cp932",
}
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


def decode(data: bytes, charset: str | None = None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    for name in ("utf-8" if data.startswith(codecs.BOM_UTF8) else charset, "utf-8"):
        try:
            if name:
                return data.decode(_ALIASES.get(name, name))
        except (LookupError, ValueError):
            continue
    return data.decode("cp1252", "replace")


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
