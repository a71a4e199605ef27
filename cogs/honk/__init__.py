"""HONK! in Discord: a slash command for each move."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honk.face import HonkFace
from cogs.honk.reading import read_cards, read_goose, suggestions
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.screen import Play
from rules.honk.model import Discard, Feed, Take


class HonkCog(GameCog, name="honk"):
    face = HonkFace()

    @app_commands.command(description="Feed a free goose")
    @app_commands.describe(goose="Its letter or its species")
    @suggesting("goose", lambda reader: suggestions(reader.view, Feed))
    async def feed(self, interaction: discord.Interaction, goose: str) -> None:
        await self.act(interaction, lambda reader: Play((read_goose(reader.view, goose),)))

    @app_commands.command(description="Take two food cards of different colours")
    @app_commands.describe(cards="Two colours, such as: red blue")
    @suggesting("cards", lambda reader: suggestions(reader.view, Take))
    async def take(self, interaction: discord.Interaction, cards: str) -> None:
        await self.act(interaction, lambda _: Play((Take(read_cards(cards)),)))

    @app_commands.command(description="Discard down to seven cards")
    @app_commands.describe(cards="One or two colours, such as: red red")
    @suggesting("cards", lambda reader: suggestions(reader.view, Discard))
    async def discard(self, interaction: discord.Interaction, cards: str) -> None:
        await self.act(interaction, lambda _: Play((Discard(read_cards(cards)),)))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HonkCog(bot))
