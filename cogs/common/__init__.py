"""The commands, controls and messages that all games share."""

from bot.client import Tablebee
from cogs.common.general import General
from cogs.common.presenter import DiscordPresenter
from cogs.common.router import Router
from cogs.common.table_commands import TableCommands


async def setup(bot: Tablebee) -> None:
    bot.boards.presenter = DiscordPresenter(bot)
    for cog in (Router(bot), General(), TableCommands()):
        await bot.add_cog(cog)
