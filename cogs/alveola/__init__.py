"""Alveola in Discord: a slash command for each step of a turn. Each opens the panel at the next."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.alveola import typed
from cogs.alveola.face import AlveolaFace
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.screen import Open
from cogs.kit.typed import Typed
from locales import N_


class AlveolaCog(GameCog, name="alveola"):
    face = AlveolaFace()

    @app_commands.command(description=N_("Open your turn where you left it"))
    async def turn(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda _reader: Open())

    @app_commands.command(description=N_("Begin your turn with a flower power"))
    @app_commands.describe(name=N_("The power's name"))
    @suggesting("name", typed.suggest_power)
    async def power(self, interaction: discord.Interaction, name: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_power(reader, name))

    @app_commands.command(description=N_("Place a tile"))
    @app_commands.describe(
        where=N_("The tile's number and its cells, the full ones first: 2 M8 N8 P9")
    )
    @suggesting("where", typed.suggest_place)
    async def place(self, interaction: discord.Interaction, where: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_place(reader, where))

    @app_commands.command(description=N_("Put a bee on the tile that you have just placed"))
    @app_commands.describe(
        move=N_("A cell for a new worker, two cells to move one, queen, or none")
    )
    @suggesting("move", typed.suggest_bee)
    async def bee(self, interaction: discord.Interaction, move: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_bee(reader, move))

    @app_commands.command(description=N_("Move a hornet"))
    @app_commands.describe(move=N_("Its cell and where it goes: N10 N9"))
    @suggesting("move", typed.suggest_hornet)
    async def hornet(self, interaction: discord.Interaction, move: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_hornet(reader, move))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(AlveolaCog(bot))
