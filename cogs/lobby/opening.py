"""What Discord says of the place where a table is asked for, and of those who are invited."""

from collections.abc import Iterable, Sequence

import discord

import locales
from bot.client import CHANNEL_PERMISSIONS
from bot.records.messages import Place
from bot.tables import opening
from bot.tables.loaded import LoadedTable
from bot.tables.opening import Venue
from cogs.discord_io.access import Access
from cogs.discord_io.tap import Interaction
from cogs.kit.text import literal
from cogs.wording import trouble
from locales import _
from rules.contract import Refusal


def venue_of(interaction: Interaction) -> Venue:
    channel = interaction.channel
    assert interaction.channel_id is not None
    parents = [channel.parent_id] if isinstance(channel, discord.Thread) else []
    return Venue(
        interaction.guild_id,
        place_of(interaction),
        frozenset([interaction.channel_id, *parents]),
        _may_open_thread(interaction),
        locales.language(),
        _obstacle(interaction),
        isinstance(channel, discord.Thread) and channel.is_private(),
    )


def check_place(interaction: Interaction, game_channels: Sequence[int]) -> None:
    """Refuse a place where the server wants no games, or the bot could not show one."""
    opening.check_channel(venue_of(interaction), game_channels)


async def check_guest(
    interaction: Interaction, user_id: int, name: str, place: Place, *, is_bot: bool
) -> None:
    """Refuse to invite someone who could not play at a table in that channel."""
    if is_bot:
        raise Refusal(
            "**{name}** is a bot, and cannot be invited. "
            "To play against me, use the `computers` option.",
            name=literal(name),
        )
    if interaction.guild_id is None:
        raise Refusal("Nobody else can join a table in a DM. Open it in a server instead.")
    if not await Access(interaction.client, user_id).to_place(interaction.guild_id, place):
        raise Refusal(
            "**{name}** cannot view {channel}, and so cannot be invited to a table there.",
            name=literal(name),
            channel=f"<#{place.channel_id}>",
        )


def absences_told(loaded: LoadedTable, invited: Iterable[int]) -> str:
    """For the host, who learns nothing of until when."""
    return "\n".join(
        "🧳 " + _("{name} is away, and will be invited on their return.", name=f"<@{user_id}>")
        for user_id in invited
        if user_id in loaded.table.invited and loaded.person(user_id).absence(loaded.now)
    )


def place_of(interaction: Interaction) -> Place:
    """A table in a thread is found from the parent channel too, unless the thread is private."""
    channel = interaction.channel
    assert interaction.channel_id is not None
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return Place(channel.parent_id, channel.id)
    return Place(interaction.channel_id, interaction.channel_id)


def _obstacle(interaction: Interaction) -> Refusal | None:
    if interaction.guild_id is None:
        return None
    bot = interaction.client
    if bot.is_ready() and bot.get_guild(interaction.guild_id) is None:
        return Refusal(
            "My commands were added to this server, but I was not. "
            "A manager can [invite me]({link}).",
            link=bot.invite_link,
        )
    needed = discord.Permissions(CHANNEL_PERMISSIONS.value)
    if isinstance(interaction.channel, discord.Thread):
        needed.update(send_messages=False, send_messages_in_threads=True)
    if missing := [flag for flag, is_set in needed & ~interaction.app_permissions if is_set]:
        return Refusal(
            "I cannot run a table here without {permissions}. "
            "Ask a moderator to allow that for me in this channel.",
            permissions=trouble.permissions_named(missing),
        )
    return None


def _may_open_thread(interaction: Interaction) -> bool:
    may = interaction.app_permissions
    return (
        interaction.client.settings.threads
        and isinstance(interaction.channel, discord.TextChannel)
        and may.create_public_threads
        and may.send_messages_in_threads
        and interaction.permissions.send_messages_in_threads
    )
