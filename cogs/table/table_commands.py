"""`/table`: each command finds its table and then does what the button of that name does."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.discord_io.tap import Interaction, Tap
from cogs.discord_io.verbs import Verb
from cogs.table.finding import follow_one, games_here, tables_here
from cogs.table.vote_taps import PAUSE
from cogs.wording.tables import PACES
from locales import N_

_PACES = [
    *(app_commands.Choice(name=label, value=pace.value) for pace, label in PACES.items()),
    app_commands.Choice(name=N_("Pause the table"), value=PAUSE),
]


class TableCommands(
    commands.GroupCog, name="table", description=N_("Act on the table that is here")
):
    @app_commands.command(description=N_("Take back your last move"))
    async def undo(self, interaction: Interaction) -> None:
        await _at_game_here(interaction, Verb.UNDO)

    @app_commands.command(description=N_("Read what has happened in the game"))
    async def log(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction, leisure=True)
        tables = await games_here(interaction, looking=True)
        choices = [(table, Verb.LOG(table=table.id)) for table in tables]
        await follow_one(tap, choices, ask_of_strangers=True)

    @app_commands.command(description=N_("Change the pace, pause or resume, if the others agree"))
    @app_commands.describe(to=N_("The new pace, or a pause. Any pace resumes a paused table"))
    @app_commands.choices(to=_PACES)
    async def pace(self, interaction: Interaction, to: str) -> None:
        await _at_game_here(interaction, Verb.PACE, to)

    @app_commands.command(description=N_("Ping whoever is late"))
    async def nudge(self, interaction: Interaction) -> None:
        await _at_game_here(interaction, Verb.NUDGE)

    @app_commands.command(description=N_("Hand your seat on, so that the game can continue"))
    async def leave(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction)
        tables = await tables_here(interaction)
        await follow_one(tap, [(table, Verb.LEAVE(table=table.id)) for table in tables])

    @app_commands.command(description=N_("Concede the game"))
    async def resign(self, interaction: Interaction) -> None:
        await _at_game_here(interaction, Verb.RESIGN)

    @app_commands.command(
        description=N_("End the game with no winner: by agreement, or as a moderator")
    )
    async def abandon(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction)
        tables = await tables_here(interaction, own_first=not tap.is_moderator)
        await follow_one(tap, [(table, Verb.ABANDON(table=table.id)) for table in tables])

    @app_commands.command(description=N_("Moderators: free a player's seat for someone else"))
    @app_commands.describe(player=N_("The player whose seat you free"))
    async def free(self, interaction: Interaction, player: discord.User) -> None:
        tap = await Tap.begin(interaction)
        tables = await tables_here(interaction, own_first=False)
        theirs = [table for table in tables if table.seat_of(player.id) is not None] or tables[:1]
        await follow_one(tap, [(table, Verb.FREE(player.id, table=table.id)) for table in theirs])


async def _at_game_here(interaction: Interaction, verb: Verb, *arguments: str) -> None:
    tap = await Tap.begin(interaction)
    tables = await games_here(interaction)
    await follow_one(tap, [(table, verb(*arguments, table=table.id)) for table in tables])
