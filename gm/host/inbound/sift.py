"""Which mail is for the game. The rest is neither stored nor answered."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from gm.addresses import mailbox_of
from gm.engine.learned.opinion import unload_networks
from gm.games.registry import USUAL_KIND, kind_named, kind_titles
from gm.host.core.context import Context
from gm.host.core.reply_keys import keys_anywhere, keys_in
from gm.host.inbound.commands import GM_VERBS, Command, GivenCommand, read_command
from gm.host.inbound.identify import GATEWAY_TAGS
from gm.mail.bounded_parsing import SHORT_MAIL, parse_within_bounds
from gm.mail.compose import OUR_HEADER
from gm.mail.parse.headers import addresses_in, decode_words, header
from gm.mail.parse.parts import head_of, parse_headers
from gm.mail.parsed_mail import ParsedMail, parse_mail
from gm.mail.transport.interfaces import FolderKind
from gm.store.database import Session
from gm.store.games import name_is_taken
from gm.store.people import has_had_our_mail, seated_addresses, seats_of
from gm.store.reply_keys import keys_among, known_keys

_FOR_NEWCOMERS = (
    *(Command.HELP, Command.RULES, Command.GAMES),
    *(Command.JOIN, Command.PRACTICE, Command.CHALLENGE),
)
_FOR_THOSE_WE_WROTE_TO = (Command.BACK, Command.ACCEPT, Command.DECLINE)
_AS_A_WHOLE_MAIL = (Command.STOP, Command.ACCEPT, Command.DECLINE)
_SHORT_LETTER = 200
"""Characters. In a longer mail, "Join today" and "Challenge yourself" are not commands."""
_JOINING = re.compile(r"""(?i)\bjoin (?:(?:the|your) )?(?:game )?[\["'\u201c]?([\w-]{1,60})""")
_OPENING_LINES = 5
_MOST_KEYS = 30


@dataclass(frozen=True)
class Head:
    """What is needed of a mail's headers to sift it."""

    sender: str
    subject: str
    recipients: tuple[str, ...]
    answers: str
    """Its In-Reply-To."""
    own_id: str | None
    """Its Message-ID, if this program wrote it."""
    keys: tuple[str, ...]
    """The words that have a reply key's shape."""
    delivered: bool
    """A draft, or a copy of what was sent, has no Received header."""

    @classmethod
    def of(cls, raw: bytes) -> "Head":
        fields = parse_headers(raw)
        subject, answers = (decode_words(header(fields, n)) for n in ("Subject", "In-Reply-To"))
        recipients = addresses_in(fields, "To", "Cc", "Delivered-To", "X-Original-To")
        own_id = header(fields, "Message-ID") if OUR_HEADER in fields else None
        thread = reversed(header(fields, "References").split())
        return cls(
            sender=next(iter(addresses_in(fields, "From")), ""),
            subject=subject,
            recipients=recipients,
            answers=answers,
            own_id=own_id,
            keys=tuple(
                keys_in(" ".join([answers, subject, own_id or "", *recipients, *thread]))[
                    :_MOST_KEYS
                ]
            ),
            delivered="Received" in fields,
        )

    @property
    def tags(self) -> list[str]:
        """The words in brackets in its Subject, which may name a game."""
        tags = re.findall(r"\[([\w-]{1,60})\]", self.subject.lower())
        return [tag for tag in tags if not GATEWAY_TAGS.fullmatch(tag)][:5]


class Sifter:
    """Judges a batch of mails, with a few queries for all of them."""

    def __init__(self, context: Context, session: Session, heads: Collection[Head]) -> None:
        self.config, self.session = context.config, session
        self.seated = seated_addresses(session, {head.sender for head in heads})
        self.keys = keys_among(session, {key for head in heads for key in head.keys})

    def has_key(self, head: Head) -> bool:
        return not self.keys.isdisjoint(head.keys)

    def is_players(self, head: Head) -> bool:
        """Return whether it may bear on a game in play, and so goes before strangers' mail."""
        return head.sender in self.seated or self.has_key(head)

    def names_his_game(self, head: Head) -> bool:
        return any(row.slug in head.tags for _, row in seats_of(self.session, head.sender))

    def names_a_game(self, head: Head) -> bool:
        return any(name_is_taken(self.session, tag) for tag in head.tags)

    def is_ruled_out(self, head: Head, folder: FolderKind) -> bool:
        """Return whether its headers show that it is not for the game.

        Folders other than the inbox also hold what the GM himself has written.
        """
        if head.own_id is not None:
            return True
        if folder is FolderKind.INBOX:
            return False
        if head.sender == self.config.address:
            ours = mailbox_of(self.config.reply_address)
            if not (head.delivered and ours in map(mailbox_of, head.recipients)):
                return True
        if self.has_key(head):
            return False
        # A GM who gives the game a folder of its own means the rest of his mail to be left alone.
        if self.config.imap and self.config.imap.folder.upper() != "INBOX":
            return True
        return folder is FolderKind.PERSONAL and not self.names_a_game(head)

    def may_be_misfiled(self, head: Head) -> bool:
        """Return whether a mail that is ruled out is a player's, which the GM may want."""
        return (
            head.own_id is None
            and head.sender in self.seated
            and head.sender != self.config.address
        )

    def why_not_for_the_game(self, head: Head, raw: bytes) -> str | None:
        """Return why a mail that is not ruled out is not for the game, or None if it is."""
        account, seated = self.config.imap, head.sender in self.seated
        if self.has_key(head) or (seated and not (account and account.shared)):
            return None
        addressed = self.names_a_game(head) or bool(account and account.alias in head.recipients)
        if seated and addressed:
            return None
        # The headers may be enough, and a long mail is costly to parse.
        if addressed or len(raw) > SHORT_MAIL:
            if sign := parse_mail(head_of(raw), self.config.address).sign:
                return None if self._returns_our_mail(raw) else sign
            if addressed:
                return None
        if len(raw) > SHORT_MAIL:
            unload_networks()
        mail = parse_within_bounds(raw, self.config.address)
        if mail.sign:
            return None if self._returns_our_mail(raw) else mail.sign
        plays = self._plays(mail) if seated else self._is_newcomers(mail)
        plays = plays or (head.sender == self.config.notify and _begins_as_gms_command(mail))
        return None if plays else "it has no key, no game's name and no command"

    def is_surely_ours(self, raw: bytes) -> bool:
        """Return whether a stranger's mail asks to join a game of ours, or returns our mail."""
        text = raw[:SHORT_MAIL].decode("latin-1")
        return self._asks_to_join(text) or bool(known_keys(self.session, keys_anywhere(raw)))

    def _asks_to_join(self, text: str) -> bool:
        return any(name_is_taken(self.session, name) for name in _JOINING.findall(text)[:5])

    def _returns_our_mail(self, raw: bytes) -> bool:
        marked = f"\n{OUR_HEADER}:".encode() in raw
        return marked or bool(known_keys(self.session, keys_anywhere(raw)))

    def _plays(self, mail: ParsedMail) -> bool:
        """Return whether a player's letter holds an order or a command, or a slip for one."""
        for kind in {row.kind for _, row in seats_of(self.session, mail.sender)} or {USUAL_KIND}:
            rules, most = kind_named(kind).rules, self.config.limits.lines
            # It is slow to load, and most runs of `gm tick` find no mail.
            from gm.host.inbound.contents import STANDARD_ONLY, contents_of  # noqa: PLC0415

            read = contents_of(mail, rules, None, most, STANDARD_ONLY)
            if read and not read.blank:
                return True
            if read and _is_short(mail) and any(line.guess for line in read.reading.unread):
                return True
        return False

    def _is_newcomers(self, mail: ParsedMail) -> bool:
        subject = "" if mail.in_reply_to else re.sub(r"\[[^\]]*\]", "", mail.subject[:400])
        lines = [part for line in mail.lines[:50] for part in line[:400].split(";")[:5]]
        for number, line in enumerate([subject, *lines]):
            if not (given := read_command(line)):
                continue
            alone = len(mail.lines) <= (1 if number else 0)  # a Subject, only over an empty body
            if given.command in _AS_A_WHOLE_MAIL and alone:
                return not mail.refused
            if given.command in _FOR_THOSE_WE_WROTE_TO:
                if _is_short(mail) and has_had_our_mail(self.session, mail.sender):
                    return True
            elif given.command in _FOR_NEWCOMERS and (
                _is_short(mail) or self._is_sure(given, early=number <= _OPENING_LINES)
            ):
                return True
        return _is_short(mail) and self._asks_to_join(" ".join([subject, *mail.lines]))

    def _is_sure(self, given: GivenCommand, early: bool) -> bool:
        """Return whether a line of a long mail can hardly be anything but a command."""
        if given.command is Command.JOIN and name_is_taken(self.session, given.subject):
            return True
        named = given.subject.lower() in kind_titles() or "@" in given.text
        return early and (named or not (given.subject or given.text))


def _is_short(mail: ParsedMail) -> bool:
    return not mail.refused and sum(map(len, mail.lines)) <= _SHORT_LETTER


def _begins_as_gms_command(mail: ParsedMail) -> bool:
    words = (" ".join(mail.lines).strip() or mail.subject).lower().split()
    return _is_short(mail) and bool(words) and words[0] in GM_VERBS
