"""After a start, some open tables' boards are drawn, so that no player waits for the sprites."""

from contextlib import suppress

import msgspec

from bot.client import Tablebee
from bot.club import lists
from bot.store import StoreError
from bot.work.drawing_pool import Rank, Undrawn
from cogs.discord_io.message import drawing_job
from cogs.wording.tables import FACES
from rules.contract import Refusal

_EACH = 6


async def warm_up(bot: Tablebee) -> None:
    """A game with fewer tables is passed over: it may not be played for hours."""
    with suppress(Undrawn, StoreError, Refusal, msgspec.DecodeError):
        samples = [await lists.newest_under_way(bot.tables, game, _EACH) for game in FACES]
        for loaded_tables in zip(*(s for s in samples if len(s) == _EACH), strict=True):
            for loaded in loaded_tables:
                picture = FACES[loaded.table.game].picture(loaded.view(None))
                await bot.drawing_pool.paint(drawing_job(picture), Rank.LEISURE)
