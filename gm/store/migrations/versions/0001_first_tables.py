"""Games, their turns and sheets, and mail in and out."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TIME = sa.DateTime(timezone=True)


def _needed(name: str, kind: Any, *more: Any, **options: Any) -> "sa.Column[Any]":
    return sa.Column(name, kind, *more, nullable=False, **options)


def _game(**options: Any) -> "sa.Column[Any]":
    return _needed("game", sa.String, sa.ForeignKey("game.key"), **options)


def upgrade() -> None:
    op.create_table(
        "game",
        _needed("key", sa.String, primary_key=True),
        _needed("name", sa.String),
        _needed("kind", sa.String),
        _needed("seed", sa.LargeBinary),
        _needed("chosen_seed", sa.Boolean),
        _needed("schedule", sa.String),
        _needed("delay_seconds", sa.Integer),
        _needed("least_seconds", sa.Integer),
        _needed("created_at", TIME),
        _needed("turn", sa.Integer),
        sa.Column("deadline", TIME, index=True),
        _needed("deadline_by_gm", sa.Boolean),
        sa.Column("early_run", TIME, index=True),
        _needed("finished", sa.Boolean),
        _needed("failures", sa.Integer),
        sa.Column("paused", sa.String),
    )
    op.create_table(
        "seat",
        _game(primary_key=True),
        _needed("name", sa.String, primary_key=True),
        _needed("number", sa.Integer),
        sa.Column("address", sa.String, index=True),
        _needed("bouncing", sa.Boolean),
    )
    op.create_table(
        "turn",
        _game(primary_key=True),
        _needed("number", sa.Integer, primary_key=True),
        _needed("format", sa.Integer),
        _needed("state", sa.String),
        sa.Column("moves", sa.JSON),
        sa.Column("ran_at", TIME),
    )
    op.create_table(
        "incoming",
        _needed("id", sa.Integer, primary_key=True),
        _needed("fingerprint", sa.String, unique=True),
        _needed("raw", sa.LargeBinary),
        _needed("too_large", sa.Boolean),
        _needed("arrived_at", TIME),
        _needed("state", sa.String, index=True),
        _needed("failures", sa.Integer),
    )
    op.create_table(
        "prompt",
        _needed("token", sa.String, primary_key=True),
        _game(),
        _needed("seat", sa.String),
        _needed("turn", sa.Integer),
        sa.Column("confirms", sa.Integer, sa.ForeignKey("incoming.id")),
        sa.Index("ix_prompt_game_turn", "game", "turn"),
    )
    op.create_table(
        "sheet",
        _game(primary_key=True),
        _needed("turn", sa.Integer, primary_key=True),
        _needed("seat", sa.String, primary_key=True),
        _needed("orders", sa.JSON),
        _needed("points", sa.Integer),
        _needed("ready", sa.Boolean),
        _needed("written_at", TIME),
    )
    op.create_table(
        "outgoing",
        _needed("id", sa.Integer, primary_key=True),
        _needed("recipient", sa.String),
        _needed("purpose", sa.String),
        sa.Column("game", sa.String, sa.ForeignKey("game.key")),
        sa.Column("turn", sa.Integer),
        _needed("raw", sa.LargeBinary),
        _needed("state", sa.String, index=True),
        _needed("queued_at", TIME),
        _needed("next_try", TIME),
        sa.Column("sent_at", TIME),
        _needed("attempts", sa.Integer),
        _needed("their_fault", sa.Boolean),
        sa.Column("error", sa.String),
        sa.Index("ix_outgoing_recipient", "recipient", "queued_at"),
        sa.Index("ix_outgoing_game_turn", "game", "turn"),
    )
    op.create_table(
        "bookmark",
        _needed("mailbox", sa.String, primary_key=True),
        _needed("place", sa.String),
    )
