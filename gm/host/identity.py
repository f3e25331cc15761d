"""Whose mail this is, for which game and turn, and whether that is proved."""

import re
from dataclasses import dataclass

from sqlmodel import Session, col, select

from gm.host.tokens import tokens_of
from gm.mail.letter import Letter
from gm.store.tables import GameRow, PromptRow, SeatRow


@dataclass(frozen=True)
class Claim:
    seat: SeatRow
    turn: int | None
    """The turn that the mail answers, where it says."""
    proved: bool
    """From the seat's address, with the seat's token. A From line alone proves nothing."""
    prompt: PromptRow | None = None


def known_prompts(session: Session, tokens: list[str]) -> list[PromptRow]:
    query = select(PromptRow).where(col(PromptRow.token).in_(tokens[:500]))
    return sorted(session.exec(query), key=lambda prompt: tokens.index(prompt.token))


def claims_of(session: Session, letter: Letter) -> list[Claim]:
    """No claim for a stranger; several for a player who does not say which game he means."""
    for prompt in known_prompts(session, tokens_of(letter)):
        seat = session.get_one(SeatRow, (prompt.game, prompt.seat))
        return [Claim(seat, prompt.turn, seat.address == letter.sender, prompt)]
    query = select(SeatRow, GameRow).where(
        SeatRow.address == letter.sender, SeatRow.game == GameRow.key
    )
    seats = session.exec(query.order_by(col(GameRow.created_at))).all()
    subject = letter.subject.lower()
    for seat, game in seats:
        if tag := re.search(rf"\[{re.escape(game.key)}\](?: turn ([0-9]{{1,6}})\b)?", subject):
            return [Claim(seat, int(tag[1]) if tag[1] else None, proved=False)]
    playing = [seat for seat, game in seats if not game.finished] or [
        seat for seat, _ in seats[-1:]
    ]
    return [Claim(seat, None, proved=False) for seat in playing]
