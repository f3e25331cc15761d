"""What any mail shows: that a player is there, or that a robot is."""

from hashlib import sha256

from gm.host.inbound.handlers.prose import substance
from gm.host.inbound.request import Request
from gm.host.inbound.response import Response
from gm.host.play.seats import welcome_back
from gm.store.people import change_person, person_at

_MOST_BLANKS = 8
"""Mails in a row, in one turn, that ask nothing new. Past this it is a robot, however slow."""
_PROSE_WORDS = 12
"""A mail with fewer may well be a player's own order, sent again with another number."""


def is_vacation_notice(request: Request) -> bool:
    contents = request.contents
    unread = request.stored.too_large or contents.reading.unread
    return request.mail.sounds_away and contents.blank and not unread


def note_that_he_wrote(request: Request) -> Response:
    sender = request.sender
    with_his_key = sender.key and not (sender.key.void or sender.key.exposed) and sender.from_him
    if sender.game and sender.seat and (sender.proved or with_his_key):
        return Response().doing(welcome_back, sender.game, sender.seat)
    return Response()


def only_thanks_the_gm(request: Request) -> bool:
    """Return whether it answers the GM's own words with a pleasantry, which needs no answer."""
    key, mail = request.sender.key, request.mail
    is_plain = any(map(str.strip, mail.lines)) and not (mail.unreadable or mail.sheet_in_quote)
    return bool(key and key.from_gm and is_plain and not substance(mail.lines))


def seems_a_robot(request: Request) -> bool:
    """Return whether this mail is one too many of those that ask nothing."""
    blanks = person_at(request.session, request.sender.address).blanks
    return request.contents.blank and blanks >= _MOST_BLANKS


def count_blank_mail(request: Request) -> Response:
    """Count the mail if it asked nothing, or just what the last did, as a responder's prose may.

    A player who keeps mistyping gets more patience.
    """
    address, contents = request.sender.address, request.contents
    if request.stranger and (contents.blank or not request.sender.proved):
        return Response()
    person = person_at(request.session, address)
    asked = person.last_asked if contents.blank else _hashes_of(request)
    is_repeat = contents.blank or {*(asked or "").split()} & {*(person.last_asked or "").split()}
    blanks = person.blanks + 1 if is_repeat else 0
    response = Response(silent=blanks > _MOST_BLANKS * (3 if contents.reading.unread else 1))
    return response.doing(change_person, request.session, address, blanks=blanks, last_asked=asked)


def _hashes_of(request: Request) -> str:
    """Hash what it asks, and any prose without its numbers, which may be read in many ways."""
    contents, reading = request.contents, request.contents.reading
    words = [word for word in " ".join(request.mail.lines).split() if word.isalpha()]
    asked = (
        *contents.commands,
        *reading.orders,
        *reading.amendments,
        *reading.questions,
        contents.answer,
    )
    texts = ["\n".join(map(str, asked)), *([" ".join(words)] if len(words) >= _PROSE_WORDS else [])]
    return " ".join(sha256(text.encode()).hexdigest()[:16] for text in texts)
