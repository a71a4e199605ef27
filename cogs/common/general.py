"""`/board` and `/help`."""

from discord import app_commands
from discord.ext import commands

from bot.store import servers
from bot.store import tables as stored
from cogs.kit.finding import follow_one, tables_here
from cogs.kit.opening import check_place, place_of
from cogs.kit.screen import Button, Link, Route, Screen
from cogs.kit.tables import FACES, link_to, rules_route
from cogs.kit.tap import Interaction, Tap, tapped
from rules.contract import Refusal
from rules.games import seats_in_words


class General(commands.Cog):
    @app_commands.command(description="Bring the board to the bottom, or resume a stranded table")
    async def board(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction)
        async with tap.bot.store.reading() as db:
            own = await stored.open_for(db, tap.user.id)
        own = [table for table in own if table.guild_id == interaction.guild_id]
        here = await tables_here(interaction)
        stranded = [table for table in own if table.messages.trouble and table not in here]
        await follow_one(
            tap, [(t, Route("board", t.id)) for t in (here + stranded if here else own)]
        )

    @app_commands.command(description="The games, and what you can type")
    async def help(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction)
        lines = ["## 🐝 Tablebee", "Open a table, then play with the buttons under the board."]
        for key, face in FACES.items():
            lines.append(f"{face.emoji} **{face.title}** `/{key} new`")
            lines.append(f"-# {seats_in_words(face.game.seat_counts)} players. {face.pitch}")
        common = [c for c in tap.bot.tree.get_commands() if c.name not in (*FACES, "help")]
        lines.append("### Commands")
        for command in sorted(common, key=lambda c: isinstance(c, app_commands.Group)):
            if isinstance(command, app_commands.Group):
                names = " ".join(f"`{sub.name}`" for sub in command.commands)
                lines.append(f"`/{command.name}` {command.description}: {names}")
            elif isinstance(command, app_commands.Command):
                lines.append(f"`/{command.name}` {command.description}")
        lines += ["-# Every move can be typed too: start with the game's name.", "### Learn a game"]
        buttons = [
            Button(face.title, rules_route(key), emoji=face.emoji) for key, face in FACES.items()
        ]
        await tap.reply(Screen("\n".join(lines), controls=[buttons]))


@tapped("board")
async def bring_board(tap: Tap) -> None:
    """Post the board anew where it lives. If it cannot be shown there, a player moves it here."""
    interaction, table_id = tap.interaction, tap.route.table_id
    table = await tap.bot.scheduler.follow_up(table_id, interaction, anew=True)
    same_server = table.guild_id == interaction.guild_id  # A reminder's button may be in a DM.
    elsewhere = same_server and table.messages.place_id != interaction.channel_id
    if table.messages.trouble and elsewhere and table.seat_of(tap.user.id) is not None:
        async with tap.bot.store.reading() as db:
            check_place(interaction, (await servers.load(db, interaction.guild_id)).channels)
        place = place_of(interaction)
        table = await tap.bot.scheduler.follow_up(table_id, interaction, move_to=place)
    if table.messages.trouble:
        raise Refusal(
            f"I cannot show this table. {table.messages.trouble} "
            "A player can move it by typing `/board` in another channel."
        )
    if table.messages.failures:
        raise Refusal("Discord is not taking my messages just now. I will keep trying.")
    if table.messages.place_id == interaction.channel_id:
        await tap.dismiss()
    else:
        link = Button("Go to the board", Link(link_to(table)))
        text = f"The board is at the bottom of <#{table.messages.place_id}>."
        await tap.reply(Screen(text, controls=[[link]]))
