"""Finding what the sender himself typed, among quotes and signatures."""

import re
from email.message import Message

from gm.mail.decoding import clean, text_of
from gm.mail.htmltext import html_to_text

LONGEST_PART = 1_000_000
"""Characters of one text or HTML part that are looked at."""

_HEADER_LINE = re.compile(r"\*?[^\W\d](?:[^\W\d]|[ -]){0,20}\*? ?:\*? ?\S")
_RULE = re.compile(r"_{10,}|-{2,} ?[^\W\d][\w ]{3,40}-{2,}")
_OUR_HEADING = re.compile(r"\[[\w-]+\] Turn [0-9]+\b")
"""The first line of all our mail, by which we know a quote that has no other mark."""
_CLOCK = re.compile(r"\b[0-9]{1,2}[:.h][0-9]{2}\b")


def own_lines(message: Message) -> list[str]:
    """The lines of the body that are neither quoted nor a signature."""
    return cut_quotes(clean("\n".join(_bodies(message))).split("\n"))


def attached_lines(message: Message) -> list[str]:
    """The lines of attached text files."""
    files = [
        part
        for part in _leaves(message)
        if _is_attached(part)
        and (
            part.get_content_type() == "text/plain"
            or (part.get_filename() or "").lower().endswith(".txt")
        )
    ]
    return cut_quotes(
        [line for part in files for line in clean(text_of(part)[:LONGEST_PART]).split("\n")]
    )


def cut_quotes(lines: list[str]) -> list[str]:
    lines = [line for line in map(str.strip, lines) if line]
    own: list[str] = []
    for number, line in enumerate(lines):
        following = lines[number + 1 : number + 4]
        if line == "--" or _OUR_HEADING.match(line) or _starts_header_block([line, *following]):
            break
        if line.startswith(">") or _RULE.fullmatch(line):
            continue
        if line.endswith(":") and following and _opens_quote(following[0]):
            # "On Monday, GM wrote:", which may have been wrapped onto this line from the last.
            wrapped = own and own[-1] == lines[number - 1] and not _CLOCK.search(line)
            if wrapped and _CLOCK.search(own[-1]):
                own.pop()
            continue
        own.append(line)
    return own


def _opens_quote(line: str) -> bool:
    return line.startswith(">") or bool(_OUR_HEADING.match(line))


def _starts_header_block(lines: list[str]) -> bool:
    """From, Sent, To and Subject in any language: known by their shape, and by a time of day."""
    if len(lines) < 3 or not all(_HEADER_LINE.match(line) for line in lines[:3]):
        return False
    # A line of the sender's own, such as "goblin: follow", may stand just above the block.
    from_line = "@" in lines[0] or ("@" not in lines[1] and bool(_CLOCK.search(lines[1])))
    return from_line and any(_CLOCK.search(line) for line in lines[1:])


def _bodies(part: Message) -> list[str]:
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        texts = [_bodies(child) for child in _children(part)]
        if kind == "multipart/alternative":  # the last is the richest, and what the sender saw
            return next((text for text in reversed(texts) if "".join(text).strip()), [])
        return [body for text in texts for body in text]
    if _is_attached(part) or kind not in ("text/plain", "text/html"):
        return []
    text = text_of(part)[:LONGEST_PART]
    return [html_to_text(text) if kind == "text/html" else text]


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _leaves(part: Message) -> list[Message]:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        return [leaf for child in _children(part) for leaf in _leaves(child)]
    return [part]


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment" or bool(part.get_filename())
