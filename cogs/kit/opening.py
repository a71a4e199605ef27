"""Opening a lobby where a command was typed or Rematch was tapped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import discord
import msgspec

from bot.client import CHANNEL_PERMISSIONS
from bot.records.pace import Pace
from bot.records.table import Messages, Place, Table
from bot.store import servers
from bot.store.database import Db
from bot.tables import lobby
from cogs.kit.tap import Interaction, Tap
from cogs.kit.text import listed
from rules.contract import Level, Refusal

_PERMISSION_NAMES = {
    "read_messages": "View Channel",
    "send_messages_in_threads": "Send Messages in Threads",
}


@dataclass(frozen=True)
class Wish:
    """The table that someone has asked for."""

    game: str
    options: object
    pace: Pace | None
    hints: bool
    computers: Sequence[Level]
    invited: Iterable[int]


async def open_lobby(tap: Tap, db: Db, wish: Wish) -> int:
    """Store a lobby with the person seated, and return its id. It has yet to be shown."""
    interaction, tables = tap.interaction, tap.bot.tables
    place = place_of(interaction)
    server = await servers.load(db, interaction.guild_id)
    check_place(interaction, server.channels)
    table = Table(
        game=wish.game,
        options=msgspec.Raw(msgspec.json.encode(wish.options)),
        pace=wish.pace or server.pace,
        hints=wish.hints,
        guild_id=interaction.guild_id,
        channel_id=place.channel_id,
        messages=Messages(
            place_id=place.place_id,
            wants_thread=server.threads and _may_open_thread(interaction),
        ),
        host_id=tap.user.id,
        idle_since=tables.clocks.now(),
    )
    async with tables.create_in(db, table) as sitting:
        lobby.join(sitting, tap.user)
        for level in wish.computers:
            lobby.add_computer(sitting, tap.user.id, level)
        for user_id in wish.invited:
            lobby.invite(sitting, user_id)
    return table.id


def check_place(interaction: Interaction, game_channels: Sequence[int]) -> None:
    """Refuse a place where the server wants no games, or the bot could not show one."""
    if interaction.guild_id is None:
        return
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    if game_channels and not {interaction.channel_id, parent_id}.intersection(game_channels):
        places = listed((f"<#{channel_id}>" for channel_id in game_channels), "or")
        raise Refusal(f"This server plays its games in {places}.")
    needed = discord.Permissions(CHANNEL_PERMISSIONS.value)
    if parent_id:
        needed.update(send_messages=False, send_messages_in_threads=True)
    if missing := permission_names(needed & ~interaction.app_permissions):
        raise Refusal(
            f"I cannot run a table here without {missing}. "
            "Ask a moderator to allow that for me in this channel."
        )


def place_of(interaction: Interaction) -> Place:
    """A table in a thread is found from the parent channel too, unless the thread is private."""
    channel = interaction.channel
    assert interaction.channel_id is not None
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return Place(channel.parent_id, channel.id)
    return Place(interaction.channel_id, interaction.channel_id)


def permission_names(permissions: discord.Permissions) -> str:
    """As Discord's settings spell them."""
    flags = [flag for flag, is_set in permissions if is_set]
    return listed(f"**{_PERMISSION_NAMES.get(f, f.replace('_', ' ').title())}**" for f in flags)


def _may_open_thread(interaction: Interaction) -> bool:
    may = interaction.app_permissions
    return (
        interaction.client.settings.threads
        and isinstance(interaction.channel, discord.TextChannel)
        and may.create_public_threads
        and may.send_messages_in_threads
        and interaction.permissions.send_messages_in_threads
    )
