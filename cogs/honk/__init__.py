"""HONK! in Discord: a slash command for each move."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honk.face import HonkFace
from cogs.honk.reading import read_cards, read_goose, suggestions
from cogs.kit.game_cog import GameCog
from cogs.kit.screen import Play
from rules.honk.model import Discard, Feed, Take


class HonkCog(GameCog, name="honk"):
    face = HonkFace()

    @app_commands.command(description="Feed a free goose")
    @app_commands.describe(goose="Its letter or its species")
    async def feed(self, interaction: discord.Interaction, goose: str) -> None:
        await self.act(interaction, lambda reader: Play((read_goose(reader.view, goose),)))

    @app_commands.command(description="Take two food cards of different colours")
    @app_commands.describe(cards="Two colours, such as: red blue")
    async def take(self, interaction: discord.Interaction, cards: str) -> None:
        await self.act(interaction, lambda _: Play((Take(read_cards(cards)),)))

    @app_commands.command(description="Discard down to seven cards")
    @app_commands.describe(cards="One or two colours, such as: red red")
    async def discard(self, interaction: discord.Interaction, cards: str) -> None:
        await self.act(interaction, lambda _: Play((Discard(read_cards(cards)),)))

    @feed.autocomplete("goose")
    async def geese(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self.suggest(interaction, typed, lambda r: suggestions(r.view, Feed))

    @take.autocomplete("cards")
    async def pairs(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self.suggest(interaction, typed, lambda r: suggestions(r.view, Take))

    @discard.autocomplete("cards")
    async def spares(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self.suggest(interaction, typed, lambda r: suggestions(r.view, Discard))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HonkCog(bot))
