"""The `/honeypot` commands."""

import discord
from discord import app_commands

from bot.client import Tablebee
from cogs.honeypot import folder, panels, swiping, typed
from cogs.honeypot.face import HoneypotFace
from cogs.kit.game_cog import GameCog, Suggestions, suggesting
from cogs.kit.screen import Open, Play
from cogs.kit.typed import Typed
from locales import N_
from rules.honeypot.model import Keep, Pass, Swipe


class HoneypotCog(GameCog, name="honeypot"):
    face = HoneypotFace()

    @app_commands.command(description=N_("Arrange your folder and seal it, in one go"))
    @app_commands.describe(
        top=N_("The top pair, such as: Berry + Good Intel 2"),
        middle=N_("The middle pair. The last two cards go at the bottom"),
    )
    @suggesting("top", typed.suggest_seal)
    async def seal(self, interaction: discord.Interaction, top: Typed, middle: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_seal(reader, top, middle))

    @seal.autocomplete("middle")
    async def middle_pairs(self, interaction: discord.Interaction, text: str) -> Suggestions:
        top = interaction.namespace.top
        return await self.suggest(interaction, text, lambda reader: typed.suggest_seal(reader, top))

    @app_commands.command(description=N_("Keep the open pair"))
    async def keep(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda reader: Play((Keep(),)))

    @app_commands.command(description=N_("Discard the open pair and turn up the next"))
    async def dig(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, typed.read_dig)

    @app_commands.command(description=N_("Feed a card of your collection to your Shredder"))
    @app_commands.describe(card=N_("Its name, such as: Bad Intel 3"))
    @suggesting("card", typed.suggest_shred)
    async def shred(self, interaction: discord.Interaction, card: Typed) -> None:
        await self.act(interaction, lambda reader: typed.read_shred(reader, card))

    @app_commands.command(description=N_("Swipe the rest of the open folder, for a token"))
    async def swipe(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda reader: Play((Swipe(),), swiping.RECEIPT))

    @app_commands.command(name="pass", description=N_("Let the rest of the open folder go"))
    async def let_go(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda reader: Play((Pass(),), swiping.RECEIPT))

    @app_commands.command(name="folder", description=N_("Arrange your folder, or look at it again"))
    async def own_folder(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda reader: Open(folder.PANEL))

    @app_commands.command(
        name="auto-pass", description=N_("Pass on swipes in advance, or be asked each time")
    )
    async def standing_order(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda reader: Open(swiping.PANEL))

    @app_commands.command(description=N_("See everyone's score by category"))
    async def scores(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda reader: Open(panels.SCORES))


async def setup(bot: Tablebee) -> None:
    await bot.add_cog(HoneypotCog(bot))
