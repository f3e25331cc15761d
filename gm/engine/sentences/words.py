"""Splitting a line into words, numbers and marks."""

import re
import unicodedata
from typing import NamedTuple

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_WORD = re.compile(
    r"(?i)(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    r"|(?<!\w)[:;]-?[()dp](?!\w)|<3+(?=\W*$)"
    r"|\d+(?:st|nd|rd|th|am|pm)\b|\b(?=o?\d)(?=\w*o)[\do]{4}\b"
    r"|(?<![^\W_])(?:\d{1,2}:\d{2,4}|\d{1,2},\d{1,2}|0\d[./-]\d\d)(?!\d)"
    r"|(?<![^\W\d_])e-?\d+|\+\d\b|\d+|(?<=\d)['\u2019]s\b"
    rf"|{_LETTERS}(?:['\u2019`]{_LETTERS})?|\.{{2,}}|[-=]+>|--+|(?<![^\W_])-|-(?![^\W_])|[^\w\s-]"
)
EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")
_ENDINGS = {"ll": "will", "m": "am", "re": "are", "ve": "have", "d": "would", "s": "'s"}
_BEFORE_IS = frozenset(
    ["it", "that", "he", "she", "what", "whatever", "there", "here", "who", "where", "how"]
)
_NEGATED = ("do", "does", "did", "is", "are", "was", "were", "has", "have", "had")
_SHORT_FORMS = {
    **{
        verb + ending: f"{verb} not"
        for verb in (*_NEGATED, "could", "would", "should", "must", "need")
        for ending in ("n't", "nt")
    },
    **dict.fromkeys(["can't", "cant", "cannot"], "can not"),
    **dict.fromkeys(["won't", "wont", "shan't"], "will not"),
    **dict.fromkeys(["let's", "lets"], "let us"),
    **{f"{word}s": f"{word} is" for word in ("that", "he", "she", "what", "there", "here", "who")},
    **{"im": "i am", "ive": "i have", "ain't": "is not", "aint": "is not", "u": "you"},
    "goin": "going",
    **{"gonna": "going to", "wanna": "want to", "gotta": "got to", "lemme": "let me"},
}


class Word(NamedTuple):
    text: str
    """Folded. A short form such as `don't` gives two words, which share its place."""
    start: int
    end: int


def fold(text: str) -> str:
    """Return text in lower case, without what a Turkish, Arabic or Indian keyboard adds."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    text = re.sub("\u0131|i\u0307", "i", text)
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)


def words_of(line: str) -> list[Word]:
    """Return a line's words. Letters part from digits, but in a label such as `E1`."""
    return [
        Word(text, *found.span())
        for found in _WORD.finditer(line)
        for text in _written_out(fold(found[0]).replace("`", "'"))
    ]


def _written_out(word: str) -> list[str]:
    if word in _SHORT_FORMS:
        return _SHORT_FORMS[word].split()
    stem, _, ending = word.partition("'")
    if stem and ending in _ENDINGS:
        return [stem, "is" if ending == "s" and stem in _BEFORE_IS else _ENDINGS[ending]]
    return [word]
