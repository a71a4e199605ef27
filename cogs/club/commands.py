"""The club's commands. Each does what a control with its route does."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.club import stats
from cogs.discord_io.tap import Interaction, Tap
from cogs.discord_io.verbs import Verb
from cogs.wording.tables import FACES
from locales import N_

GameChannel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


class ClubCommands(commands.Cog):
    def __init__(self) -> None:
        games = [app_commands.Choice(name=face.title, value=key) for key, face in FACES.items()]
        for command in (self.history, self.leaderboard):
            app_commands.choices(game=games)(command)

    @app_commands.command(description=N_("Find a game to join or watch"))
    async def tables(self, interaction: Interaction) -> None:
        await Tap.answer(interaction, Verb.TABLES())

    @app_commands.command(description=N_("Today's puzzle: find the best turn"))
    async def puzzle(self, interaction: Interaction) -> None:
        await Tap.answer(interaction, Verb.PUZZLE())

    @app_commands.command(description=N_("Finished games, to replay"))
    @app_commands.describe(
        player=N_("Whose games (yours, unless you say)"), game=N_("Only this game")
    )
    async def history(
        self, interaction: Interaction, player: discord.User | None = None, game: str = ""
    ) -> None:
        await Tap.answer(interaction, Verb.HISTORY((player or interaction.user).id, game))

    @app_commands.command(description=N_("Wins, best scores and rivals"))
    @app_commands.describe(player=N_("Whose record (yours, unless you say)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await stats.show(await Tap.begin(interaction, leisure=True), player or interaction.user)

    @app_commands.command(description=N_("This server's best players"))
    @app_commands.describe(game=N_("One game's top ten"))
    @app_commands.guild_only()
    async def leaderboard(self, interaction: Interaction, game: str = "") -> None:
        await Tap.answer(interaction, Verb.LEADERBOARD(game))

    @app_commands.command(description=N_("Channels, threads, pace and language, for managers"))
    @app_commands.describe(add_channel=N_("Add a channel to those where tables may be opened"))
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def settings(
        self, interaction: Interaction, add_channel: GameChannel | None = None
    ) -> None:
        route = Verb.SETTINGS("add", add_channel.id) if add_channel else Verb.SETTINGS()
        await Tap.answer(interaction, route)

    @app_commands.command(description=N_("See, export or delete your data"))
    async def privacy(self, interaction: Interaction) -> None:
        await Tap.answer(interaction, Verb.PRIVACY())
