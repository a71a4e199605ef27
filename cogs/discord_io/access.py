"""Whether a person can still view a table's channel, wherever they are asking from."""

from contextlib import suppress

import discord

from bot.client import Tablebee
from bot.records.messages import Place
from cogs.discord_io.posting import passing_faults


class Access:
    """Make one for each tap or message. No event reports a departure, so nothing is kept longer.

    Its methods raise Unavailable if Discord does not answer.
    """

    def __init__(self, bot: Tablebee, user_id: int, asker: discord.Member | None = None) -> None:
        """`asker` is the person as their interaction gives them, which saves a request."""
        self._bot, self._user_id = bot, user_id
        self._members: dict[int, discord.Member | None] = {asker.guild.id: asker} if asker else {}

    async def to_place(self, guild_id: int | None, place: Place) -> bool:
        """A DM's tables are only ever asked about for the person whose DM it is."""
        if guild_id is None:
            return True
        with passing_faults():
            guild = self._bot.get_guild(guild_id)
            if guild is None or (member := await self._member_of(guild)) is None:
                return False
            if (channel := await _find_channel(guild, place.channel_id)) is None:
                return True  # Any member may then move a stranded table of theirs.
            may = channel.permissions_for(member)
            if isinstance(channel, discord.Thread) and channel.is_private() and may.view_channel:
                return may.manage_threads or await self._is_in(channel)
            return may.view_channel

    async def _member_of(self, guild: discord.Guild) -> discord.Member | None:
        if guild.id not in self._members:
            try:
                self._members[guild.id] = await guild.fetch_member(self._user_id)
            except discord.NotFound:
                self._members[guild.id] = None
        return self._members[guild.id]

    async def _is_in(self, thread: discord.Thread) -> bool:
        with suppress(discord.NotFound):
            await thread.fetch_member(self._user_id)
            return True
        return False


async def _find_channel(
    guild: discord.Guild, channel_id: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """None if it is gone, or closed to the bot. An archived thread is missing from the cache."""
    with suppress(discord.NotFound, discord.Forbidden):
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        # Discord hides who may view such a channel, and sends it as closed to everyone.
        if channel.permissions_for(guild.me).view_channel:
            return channel
    return None
