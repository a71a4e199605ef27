"""What a league's next season and a series' next night have in common."""

import secrets
from collections.abc import Iterable

from bot.records.event import Entrant, Event, Notice
from bot.records.pace import MINUTE


def sequel(event: Event, now: int, starts_at: int, entrants: Iterable[Entrant]) -> Event:
    """A new event on the same terms, in the same place."""
    return Event(
        game=event.game,
        options=event.options,
        name=event.name,
        pace=event.pace,
        table_size=event.table_size,
        starts_at=starts_at,
        guild_id=event.guild_id,
        place=event.place,
        threads=event.threads,
        language=event.language,
        organiser_id=event.organiser_id,
        seed=secrets.token_hex(16),
        opened_at=now,
        entrants=dict(enumerate(entrants, 1)),
        notice=Notice(retry_at=now + MINUTE),  # So that it is posted below the last one's result.
    )
