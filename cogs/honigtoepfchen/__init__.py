"""The `/honigtoepfchen` commands."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honigtoepfchen import typed
from cogs.honigtoepfchen.face import HonigtoepfchenFace
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.typed import Typed
from locales import N_


class HonigtoepfchenCog(GameCog, name="honigtoepfchen"):
    face = HonigtoepfchenFace()

    @app_commands.command(description=N_("Fly a bee as far as the die says"))
    @app_commands.describe(bee=N_("Its colour: yellow, green, blue or pink"))
    @suggesting("bee", typed.suggest_fly)
    async def fly(self, interaction: discord.Interaction, bee: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_fly(reader, bee))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HonigtoepfchenCog(bot))
