"""Game nights and tournaments: `/<game> event`, its message and its controls."""

from discord import app_commands

from bot.client import Tablebee
from cogs.events.announcer import DiscordAnnouncer
from cogs.events.command import event_command
from cogs.kit.tables import FACES


async def setup(bot: Tablebee) -> None:
    bot.notices.announcer = DiscordAnnouncer(bot)
    for key, face in FACES.items():
        group = bot.tree.get_command(key)
        if isinstance(group, app_commands.Group) and not face.game.cooperative:
            group.add_command(event_command(face))
