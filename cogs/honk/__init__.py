"""HONK! in Discord: a slash command for each move."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honk import typed
from cogs.honk.face import HonkFace
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.typed import Typed
from locales import N_


class HonkCog(GameCog, name="honk"):
    face = HonkFace()

    @app_commands.command(description=N_("Feed a free goose"))
    @app_commands.describe(goose=N_("Its letter or its species"))
    @suggesting("goose", typed.suggest_feed)
    async def feed(self, interaction: discord.Interaction, goose: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_feed(reader, goose))

    @app_commands.command(description=N_("Take two food cards of different colours"))
    @app_commands.describe(cards=N_("Two colours, such as: red blue"))
    @suggesting("cards", typed.suggest_take)
    async def take(self, interaction: discord.Interaction, cards: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_take(reader, cards))

    @app_commands.command(description=N_("Discard down to seven cards"))
    @app_commands.describe(cards=N_("One or two colours, such as: red red"))
    @suggesting("cards", typed.suggest_discard)
    async def discard(self, interaction: discord.Interaction, cards: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_discard(reader, cards))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HonkCog(bot))
