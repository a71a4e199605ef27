"""The commands, controls and messages that all games share."""

from bot.client import Tablebee
from cogs.common.general import General
from cogs.common.presenter import DiscordPresenter
from cogs.common.reminders import Reminders
from cogs.common.router import Router
from cogs.common.table_commands import TableCommands
from cogs.common.turns import Turns
from cogs.common.warm_up import warm_up


async def setup(bot: Tablebee) -> None:
    bot.boards.presenter = DiscordPresenter(bot)
    for cog in (Router(bot), General(), TableCommands(), Reminders(), Turns()):
        await bot.add_cog(cog)
    bot.desk.meanwhile(warm_up(bot))
