"""Builds the whole bot. This is the one place where the services and the cogs meet."""

from discord import app_commands

from bot.settings import Settings
from bot.store import Store
from bot.work.drawing_pool import DrawingPool
from cogs.club.commands import ClubCommands
from cogs.contents import screen_for
from cogs.discord_io.client import Client
from cogs.events.command import event_command, league_command
from cogs.games import load_games
from cogs.me.reminders import Reminders
from cogs.me.turns import Turns
from cogs.router import Router
from cogs.table.board_and_help import BoardAndHelp
from cogs.table.table_commands import TableCommands
from cogs.warm_up import warm_up
from cogs.wording.tables import FACES


def build(settings: Settings, store: Store, drawing_pool: DrawingPool | None = None) -> Client:
    return Client(settings, store, drawing_pool, screen_for, _add_cogs)


async def _add_cogs(bot: Client) -> None:
    for cog in (Router(bot), BoardAndHelp(), TableCommands(), Reminders(), Turns()):
        await bot.add_cog(cog)
    for package in load_games():
        await package.setup(bot)
    await bot.add_cog(ClubCommands())
    for key, face in FACES.items():
        bot.puzzle_making.options[key] = face.new_options()
        group = bot.tree.get_command(key)
        if isinstance(group, app_commands.Group) and not face.game.cooperative:
            group.add_command(event_command(face))
            group.add_command(league_command(face))
    bot.meanwhile(warm_up(bot))
