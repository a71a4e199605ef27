"""Alveola in Discord: a slash command for each step of a turn. Each opens the panel at the next."""

from typing import TypeAlias

from discord import Interaction, app_commands

from bot.client import Tablebee
from cogs.alveola import reading
from cogs.alveola.face import AlveolaFace
from cogs.kit.game_cog import GameCog
from cogs.kit.screen import Open

Suggestions: TypeAlias = list[app_commands.Choice[str]]


class AlveolaCog(GameCog, name="alveola"):
    face = AlveolaFace()

    @app_commands.command(description="Open your turn where you left it")
    async def turn(self, interaction: Interaction) -> None:
        await self.act(interaction, lambda _: Open())

    @app_commands.command(description="Begin your turn with a flower power")
    @app_commands.describe(name="The power's name")
    async def power(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, lambda reader: reading.read_power(reader, name))

    @app_commands.command(description="Place a tile")
    @app_commands.describe(where="Its number, then three cells, full ones first: 2 M8 N8 P9")
    async def place(self, interaction: Interaction, where: str) -> None:
        await self.act(interaction, lambda reader: reading.read_place(reader, where))

    @app_commands.command(description="Put a bee on the tile that you have just placed")
    @app_commands.describe(move="A cell for a new worker, two cells to move one, queen, or none")
    async def bee(self, interaction: Interaction, move: str) -> None:
        await self.act(interaction, lambda reader: reading.read_bee(reader, move))

    @app_commands.command(description="Move a hornet")
    @app_commands.describe(move="Its cell and where it goes: N10 N9")
    async def hornet(self, interaction: Interaction, move: str) -> None:
        await self.act(interaction, lambda reader: reading.read_hornet(reader, move))

    @power.autocomplete("name")
    async def powers(self, interaction: Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, typed, reading.suggest_powers)

    @place.autocomplete("where")
    async def places(self, interaction: Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, typed, reading.suggest_places)

    @bee.autocomplete("move")
    async def bees(self, interaction: Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, typed, reading.suggest_bees)

    @hornet.autocomplete("move")
    async def hornets(self, interaction: Interaction, typed: str) -> Suggestions:
        return await self.suggest(interaction, typed, reading.suggest_hornets)


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(AlveolaCog(bot))
