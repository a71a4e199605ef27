"""`/board` and `/help`."""

from discord import app_commands
from discord.ext import commands

from bot.club import server_settings
from bot.tables import finding
from cogs.discord_io.limits import BOARDS
from cogs.discord_io.tap import Interaction, Tap, tapped
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Link, Screen
from cogs.lobby.opening import check_place, place_of
from cogs.table.finding import follow_one
from cogs.wording import trouble
from cogs.wording.tables import link_to
from locales import N_, _
from rules.contract import Refusal


class BoardAndHelp(commands.Cog):
    @app_commands.command(
        description=N_("Bring the board to the bottom, or resume a table that is stuck")
    )
    async def board(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction)
        assert interaction.channel_id is not None
        where = interaction.guild_id, interaction.channel_id
        tables = await finding.to_bring_down(tap.bot.tables, *where, tap.user.id)
        await follow_one(tap, [(t, Verb.BOARD(table=t.id)) for t in tables if await tap.sees(t)])

    @app_commands.command(description=N_("The games, and what you can type"))
    async def help(self, interaction: Interaction) -> None:
        await Tap.answer(interaction, Verb.HELP())


@tapped(Verb.BOARD)
async def bring_board(tap: Tap) -> None:
    """Post the board anew where it lives. If it cannot be shown there, a player moves it here."""
    interaction, table_id = tap.interaction, tap.route.table_id
    tap.bot.limits.spend(tap.user.id, BOARDS)
    table = await tap.bot.scheduler.follow_up(table_id, interaction, anew=True)
    same_server = table.guild_id == interaction.guild_id  # A reminder's button may be in a DM.
    elsewhere = same_server and table.messages.place_id != interaction.channel_id
    if table.messages.trouble and elsewhere and table.seat_of(tap.user.id) is not None:
        server = await server_settings.read(tap.bot.tables, interaction.guild_id)
        check_place(interaction, server.channels)
        place = place_of(interaction)
        table = await tap.bot.scheduler.follow_up(table_id, interaction, move_to=place)
    if table.messages.trouble:
        raise Refusal(
            "I cannot show this table. {cause} "
            "A player can move it by typing `/board` in another channel.",
            cause=trouble.explained(table),
        )
    if table.messages.failures:
        raise Refusal("Discord is not taking my messages just now. I will keep trying.")
    if table.messages.place_id == interaction.channel_id:
        await tap.dismiss()
    else:
        link = Button(_("Go to the board"), Link(link_to(table)))
        text = _("The board is at the bottom of {place}.", place=f"<#{table.messages.place_id}>")
        await tap.note(Screen(text, controls=[[link]]), in_place=True)
