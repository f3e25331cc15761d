"""Words that are to be passed on to other players."""

import re
from collections.abc import Collection

from gm.engine.sentences.terms import Role
from gm.engine.sentences.words import words_of
from gm.host.inbound.command_clauses import Said
from gm.host.inbound.command_sentences.found import Found
from gm.host.inbound.command_words import COMMAND_WORDS
from gm.host.inbound.commands import Command, Doubt, GivenCommand

_EVERYONE = (
    *("all", "everyone", "everybody", "the others", "the other players", "all the players"),
    *("all players", "the table", "the group", "the whole table", "all the others"),
    *("the lot of them", "them all", "all of them"),
)
_TO_ALL = re.compile(r"(?i)(?:a |public )*(?:announce|announcement|broadcast|shout)")
_CUES = frozenset(
    """to @ tell message msg note pm dm press whisper announce announcement broadcast privately
    private eyes pass forward convey deliver transmit shout relay inform send write ask
    know say ping proclaim proclaimed""".split()  # noqa: SIM905
)
"""A heading needs one of these. "For Bob:" and "Bob:" may as well head his orders."""
_IDLE = frozenset(
    """for a an the this that these following quick little short word words secret secretly only
    just please pls kindly can could would will you on along let from me my i like want also and oh
    ps p s . , - ( ) ' in confidence public publicly saying with is here one
    hi give help u""".split()  # noqa: SIM905
)
_WEAK_CUES = frozenset(("to", "@", "ask", "know", "say", "send", "pass", "forward", "eyes"))
"""With any other, a heading with a stray word or two is still offered as press."""
_MOST_STRAYS = 2
_MESSAGE = re.compile(
    r"(?i)\W*(?:(?:also|and|oh|please|pls|ps|(?:can|could|would|will) you)\W+){0,4}"
    r"(?:(?:(?:send|pass) (?:on )?)?(?:a |this |some )?(?:private |quick )?"
    r"(?:message|msg|note|word|press|this) (?:on )?(?:to|for)|(?:write|say|whisper) to"
    r"|tell|ask|message|pm|dm|inform|let|send(?= \w+ (?:a|this) (?:message|note))|to(?= \w+:)) "
    rf"(?P<to>{'|'.join(_EVERYONE)}|the gm|[^\W\d_]+)\b"
    r"(?: (?:a|this) (?:message|note))?(?: know| from me| for me| please| saying)?"
    r"(?P<mark> ?:|,)? ?(?:that )?(?P<text>\S.*)"
)
_QUOTED = re.compile(r"[\"\u201c']([^\"\u201c\u201d]+)[\"\u201d'][.!?]?")


def message_in(said: Said, players: Collection[str] | None) -> GivenCommand | None:
    """ "Tell Bob that I agree" goes at once only with a colon or quotation marks, as `say` does."""
    if said.is_conditional and said.clause.follows(Role.IF):
        return None
    if not (found := _MESSAGE.fullmatch(said.line[said.start :].strip())):
        return None
    to, text = found["to"], found["text"]
    if re.search(r"(?i)\blet " + re.escape(to) + r"\b(?! know)", found[0][: found.end("to") + 6]):
        return None
    is_known = to.istitle() if players is None else to.lower() in map(str.lower, players)
    if not (is_known or to.lower() in (*_EVERYONE, "gm", "the gm")):
        return None
    quoted = _QUOTED.fullmatch(text)
    is_marked = (quoted or ":" in (found["mark"] or "")) and not said.clause.follows(Role.OR)
    text, doubt = quoted[1] if quoted else text, None if is_marked else Doubt.UNMARKED
    if to.lower() in _EVERYONE:
        if text.startswith("to "):  # "tell everyone to follow me" is for his own side
            return None
        return GivenCommand(Command.SAY, "", text, doubt)
    return GivenCommand(Command.PRESS, "gm" if to.lower().endswith("the gm") else to, text, doubt)


def _may_be_a_name(word: str, heading: str, known: list[str]) -> bool:
    is_sent = re.search(rf"(?i)\b(dm|pm|msg|tell) {re.escape(word)}\b", heading) is not None
    if word.lower() in ("we", "they", "he", "she"):
        return False
    return word.lower() in known or word.istitle() or (is_sent and not COMMAND_WORDS.meaning(word))


def addressed_in(line: str, players: Collection[str] | None) -> Found | None:
    """Return a message whose heading has only its reader and words of sending: "To Cy, privately:".

    `players` is None if they are not known, and then any name will do.
    """
    mark = re.search(r':\s*(?=\S)|(?<=\s)(?=["\u201c])', line)
    if not mark:
        return None
    start = max(line.rfind(f"{stop} ", 0, mark.start()) for stop in ".!?") + 1
    heading, text = line[start : mark.start()], line[mark.end() :].strip()
    known = [*_EVERYONE, "the gm", "gm", *(players or ())]
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    pattern = rf"(?<!\w)(?i:{names})(?!\w)" + (r"|\b[^\W\d_]{2,}\b" if players is None else "")
    readers = [name for name in re.findall(pattern, heading) if name.lower() not in _IDLE | _CUES]
    if players is None and readers[1:]:
        readers = [name for name in readers if _may_be_a_name(name, "to", known)]
    if not readers and _TO_ALL.fullmatch(heading.strip()):
        readers = ["all"]
    if len(readers) != 1 or (players is None and not _may_be_a_name(readers[0], heading, known)):
        return None
    words = {
        word.text for word in words_of(re.sub(rf"\b{re.escape(readers[0])}(?!\w)", " ", heading))
    }
    quoted = _QUOTED.fullmatch(text)
    strays = words - _IDLE - _CUES
    most = _MOST_STRAYS if words & _CUES - _WEAK_CUES else 0
    if len(strays) > most or not words & _CUES or not (quoted or ":" in mark[0]):
        return None
    to, text, doubt = readers[0], quoted[1] if quoted else text, Doubt.UNSURE if strays else None
    if to.lower() in _EVERYONE:
        return Found(GivenCommand(Command.SAY, "", text, doubt), start, len(line), has_topic=False)
    to = "gm" if to.lower() in ("gm", "the gm") else to
    return Found(GivenCommand(Command.PRESS, to, text, doubt), start, len(line), bool(players))
