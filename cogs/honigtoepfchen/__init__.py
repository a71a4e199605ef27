"""The `/honigtoepfchen` commands."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honigtoepfchen.face import HonigtoepfchenFace
from cogs.honigtoepfchen.words import flight_labels, read_bee
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.screen import Play
from rules.honigtoepfchen.model import Fly


class HonigtoepfchenCog(GameCog, name="honigtoepfchen"):
    face = HonigtoepfchenFace()

    @app_commands.command(description="Fly a bee as far as the die says")
    @app_commands.describe(bee="Its colour: yellow, green, blue or pink")
    @suggesting("bee", lambda reader: flight_labels(reader.view))
    async def fly(self, interaction: discord.Interaction, bee: str) -> None:
        await self.act(interaction, lambda reader: Play((Fly(read_bee(bee)),)))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HonigtoepfchenCog(bot))
