"""HONK! in Discord: a slash command for each move."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honk.face import HonkFace
from cogs.honk.typed import cards_move, goose_move, suggestions
from cogs.kit.game_cog import GameCog, suggesting
from cogs.kit.screen import Play
from cogs.kit.typed import Typed
from locales import N_
from rules.honk.model import Discard, Feed, Take


class HonkCog(GameCog, name="honk"):
    face = HonkFace()

    @app_commands.command(description=N_("Feed a free goose"))
    @app_commands.describe(goose=N_("Its letter or its species"))
    @suggesting("goose", lambda reader: suggestions(reader.view, Feed))
    async def feed(self, interaction: discord.Interaction, goose: Typed) -> None:
        await self.act(interaction, lambda r: Play((goose_move(r.view, goose, r.languages),)))

    @app_commands.command(description=N_("Take two food cards of different colours"))
    @app_commands.describe(cards=N_("Two colours, such as: red blue"))
    @suggesting("cards", lambda reader: suggestions(reader.view, Take))
    async def take(self, interaction: discord.Interaction, cards: Typed) -> None:
        await self.act(interaction, lambda r: Play((cards_move(r.view, Take, cards, r.languages),)))

    @app_commands.command(description=N_("Discard down to seven cards"))
    @app_commands.describe(cards=N_("One or two colours, such as: red red"))
    @suggesting("cards", lambda reader: suggestions(reader.view, Discard))
    async def discard(self, interaction: discord.Interaction, cards: Typed) -> None:
        await self.act(
            interaction, lambda r: Play((cards_move(r.view, Discard, cards, r.languages),))
        )


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HonkCog(bot))
