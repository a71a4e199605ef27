"""The `/nim` commands."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.typed import Typed
from cogs.nim.face import NimFace
from cogs.nim.typed import read_take, suggestions
from locales import N_


class NimCog(GameCog, name="nim"):
    face = NimFace()

    @app_commands.command(description=N_("Take stones from one heap"))
    @app_commands.describe(stones=N_("How many, and from which heap: 2 B"))
    @suggesting("stones", suggestions)
    async def take(self, interaction: discord.Interaction, stones: Typed) -> None:
        await self.act(interaction, lambda reader: read_take(reader, stones))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(NimCog(bot))
