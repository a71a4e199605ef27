"""Whether, and where, a server has the puzzle posted each day."""

from bot.records.puzzles import PuzzlePost
from bot.store import puzzles as stored
from bot.tables.service import Tables


async def post_of(tables: Tables, guild_id: int) -> PuzzlePost | None:
    async with tables.store.reading() as db:
        return await stored.post(db, guild_id)


async def turn_on(tables: Tables, guild_id: int, channel_id: int, language: str) -> None:
    """Today's is posted at once, unless it stands in that channel already."""
    async with tables.store.transaction() as db:
        post = await stored.post(db, guild_id)
        if post is None or post.channel_id != channel_id or post.shown.trouble:
            post = PuzzlePost(channel_id=channel_id, language=language)
            await stored.save_post(db, guild_id, post, tables.clocks.now())


async def turn_off(tables: Tables, guild_id: int) -> None:
    async with tables.store.transaction() as db:
        await stored.delete_post(db, guild_id)
