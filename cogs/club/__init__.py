"""The game club: logs, replays, records and ratings, a server's settings, and privacy."""

from bot.client import Tablebee
from cogs.club.commands import ClubCommands


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(ClubCommands())
