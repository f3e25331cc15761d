"""One stored mail's way. Each step returns a value, and all that it does commits together."""

from collections.abc import Sequence

from gm.engine.learned.opinion import unload_networks
from gm.host.core.context import Context
from gm.host.core.reply_keys import keys_in_headers, masked
from gm.host.inbound.after_restore import put_by_if_early, repeating_nothing
from gm.host.inbound.answer import answer
from gm.host.inbound.bounces import handle_machine_mail
from gm.host.inbound.contents import NoOrders
from gm.host.inbound.decide import decide
from gm.host.inbound.handlers.letter_finding import with_letter
from gm.host.inbound.handlers.minutes import note_reading
from gm.host.inbound.handlers.presence import is_vacation_notice
from gm.host.inbound.identify import SenderIdentity, identify
from gm.host.inbound.originals import known_of
from gm.host.inbound.read import read_request
from gm.host.inbound.request import Request
from gm.host.inbound.robots import SOUNDS_AWAY, why_it_is_a_robots
from gm.mail.bounded_parsing import SHORT_MAIL, parse_within_bounds
from gm.mail.parsed_mail import ParsedMail
from gm.store.database import Session
from gm.store.incoming import incoming_mail
from gm.store.reply_keys import known_keys
from gm.store.tables import IncomingRow, IncomingState, ReplyKeyRow


def handle(context: Context, number: int) -> None:
    """Handle a stored mail, if that is yet to be done. It is parsed before any lock is taken."""
    with context.database.reading() as session:
        if not (stored := incoming_mail(session, number)):
            return
        raw, known = stored.raw, known_of(session, stored)
    if len(raw) > SHORT_MAIL:
        unload_networks()  # to make room for the process that parses it
    mail = parse_within_bounds(raw, context.config.address, known)
    with context.database.writing() as session:
        keys = [] if mail.machine else known_keys(session, keys_in_headers(mail))
        is_gms = bool(keys) and keys[0].for_gm
        if not is_gms and (stored := _take(context, session, number, mail)):
            _act_on(context, session, stored, mail, keys)
            _finish(stored)
    if is_gms:
        _handle_gms(context, number, mail)


def _take(context: Context, session: Session, number: int, mail: ParsedMail) -> IncomingRow | None:
    """Lock a mail and return it, unless another process was first."""
    if not ((stored := incoming_mail(session, number)) and stored.state is IncomingState.NEW):
        return None
    if mail.refused or len(mail.lines) > context.config.limits.lines:
        stored.raw = stored.raw[:SHORT_MAIL]  # none of it counts
    return stored


def _handle_gms(context: Context, number: int, mail: ParsedMail) -> None:
    from gm.host.inbound.handlers.from_gm import proving  # noqa: PLC0415 - most mail is players'

    backed_up = proving.back_up_if_it_replaces(context, mail)
    with context.database.writing() as session:
        keys = known_keys(session, keys_in_headers(mail))
        if keys and keys[0].for_gm and (stored := _take(context, session, number, mail)):
            his = proving.GmsMail(context, session, stored, mail, keys[0], backed_up)
            with repeating_nothing(context, session, stored, SenderIdentity(keys[0].address)):
                if reason := proving.handle_gms_mail(his):
                    _pass_over(stored, reason)
            _finish(stored)


def _finish(stored: IncomingRow) -> None:
    """Its row is changed last, and so written only once."""
    stored.attempts = 0
    if stored.state is IncomingState.NEW:
        stored.state = IncomingState.HANDLED


def _act_on(
    context: Context,
    session: Session,
    stored: IncomingRow,
    mail: ParsedMail,
    keys: Sequence[ReplyKeyRow],
) -> None:
    if mail.machine:
        if not (mail.bounced or mail.bounce_reason):
            _pass_over(stored, mail.sign)
        return handle_machine_mail(context, session, stored, mail)
    sender = identify(context, session, mail, keys)
    with repeating_nothing(context, session, stored, sender):
        request = read_request(context, session, stored, mail, sender)
        if reason := _why_passed_over(request):
            _pass_over(stored, reason)
        elif not (_only_asks_for_gms_key(request) or put_by_if_early(stored, sender)):
            if is_vacation_notice(request):
                _pass_over(stored, SOUNDS_AWAY)
            request = with_letter(request)
            answer(request, response := decide(request))
            note_reading(request, response)
    return None


def _only_asks_for_gms_key(request: Request) -> bool:
    """Send the GM a key if a mail in his name needs one. Return whether that is all its answer."""
    if request.mail.sender != request.config.notify:
        return False
    from gm.host.inbound.handlers.from_gm.proving import offer_key  # noqa: PLC0415 - as above

    return offer_key(request) and request.stranger


def _why_passed_over(request: Request) -> str | None:
    key, game = request.sender.key, request.sender.game
    if request.mail.sign and key and request.refusal:
        return None  # it was not read, so it may hold orders, and he must be told
    rules = game.rules if game else NoOrders()
    return why_it_is_a_robots(request.mail, request.contents, rules, has_key=key is not None)


def _pass_over(stored: IncomingRow, reason: str) -> None:
    stored.state, stored.error = IncomingState.PASSED_OVER, masked(reason)
