"""Which tables a person may be told of."""

import discord

from bot.records.people import Viewer
from cogs.discord_io.tap import Tap


def sight_of(tap: Tap) -> Viewer:
    """The channels that they can view, by the roles that come with the interaction.

    A table in a public thread belongs to the parent channel, so archiving hides nothing. Who is
    in a private thread is not known, so its tables are seen only from inside it.
    """
    interaction = tap.interaction
    assert interaction.channel_id is not None
    channels = {interaction.channel_id}
    if isinstance(interaction.channel, discord.Thread):
        channels.add(interaction.channel.parent_id)
    if isinstance(member := interaction.user, discord.Member):
        channels |= {c.id for c in member.guild.channels if c.permissions_for(member).view_channel}
    return Viewer(interaction.user.id, interaction.guild_id, frozenset(channels))
