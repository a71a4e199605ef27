"""Servers, channels and messages: what a test arranges, what the bot changes, and waiting."""

import asyncio
import time
from collections import defaultdict
from dataclasses import replace

from tests.loopback import errors, payloads
from tests.loopback.errors import Refused, need
from tests.loopback.gateway import Gateway
from tests.loopback.limits import EPHEMERAL, LOADING, V2, check_message
from tests.loopback.model import TEXT_CHANNEL, THREAD, Channel, File, Guild, Message, User

SILENT = 1 << 12
PATIENCE = 30


class World:
    def __init__(self, keep_pictures=False):
        self.keep_pictures = keep_pictures
        self.ahead = 0
        """Seconds that have been skipped: see `Host.skip`."""
        self._last_id = 0
        self._waiters = defaultdict(set)
        self.bot = User(self.new_id(), "Tablebee", bot=True)
        self.users = {self.bot.id: self.bot}
        self.guilds = {}
        self.channels = {}
        self.commands = []
        self.application = {}
        self.interactions = {}
        self.gateway = Gateway(self)

    def new_id(self):
        now = (int((time.time() + self.ahead) * 1000) - payloads.EPOCH_MS) << 22
        self._last_id = max(now, self._last_id + 1)
        return self._last_id

    # Waiting

    async def until(self, find, channel=None, patience=PATIENCE):
        """Wait for `find()` to give something, asking again after each change in the channel."""
        changed = asyncio.Event()
        self._waiters[channel].add(changed)
        try:
            async with asyncio.timeout(patience):
                while not (found := find()):
                    await changed.wait()
                    changed.clear()
                return found
        finally:
            self._waiters[channel].discard(changed)
            if not self._waiters[channel]:
                del self._waiters[channel]

    def notify(self, channel=None):
        for place in {None, channel, channel and channel.parent}:
            for changed in self._waiters.get(place, ()):
                changed.set()

    async def board(self, channel, since=0.0):
        """The newest public picture with controls, here or in a thread, once it changed `since`."""

        def find():
            boards = [message for message in channel.public() if message.files and message.controls]
            return boards and boards[-1].changed_at > since and boards[-1]

        return await self.until(find, channel)

    # What a server's people do

    def guild(self):
        return self.invite_bot(Guild(self.new_id()))

    def invite_bot(self, guild):
        self.guilds[guild.id] = guild
        self.gateway.send(guild, "GUILD_CREATE", payloads.guild(guild, self.bot))
        return guild

    def channel(self, name="games", guild=None, kind=TEXT_CHANNEL):
        """A new channel, in the first server unless another is given."""
        guild = guild or next(iter(self.guilds.values()), None) or self.guild()
        return self._add(Channel(self.new_id(), name, guild, kind), "CHANNEL_CREATE")

    def thread(self, parent, name="thread", id=None):
        thread = Channel(id or self.new_id(), name, parent.guild, THREAD, parent)
        parent.threads.append(thread)
        return self._add(thread, "THREAD_CREATE")

    def _add(self, channel, event):
        self.channels[channel.id] = channel.guild.channels[channel.id] = channel
        self._announce(channel, event)
        return channel

    def change(self, channel, **fields):
        """Set `granted` (the bot's permissions), `hidden_from`, `archived` or `locked`."""
        for name, value in fields.items():
            setattr(channel, name, value)
        self._announce(channel, "THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE")

    def delete_channel(self, channel):
        for place in (channel, *channel.threads):
            del self.channels[place.id], place.guild.channels[place.id]
        if channel.parent:
            channel.parent.threads.remove(channel)
        self._announce(channel, "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE")

    def remove_bot(self, guild):
        for id in self.guilds.pop(guild.id).channels:
            del self.channels[id]
        self.gateway.send(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def delete(self, message):
        del message.channel.messages[message.id]
        self.notify(message.channel)

    def _announce(self, channel, event):
        self.gateway.send(channel.guild, event, payloads.channel(channel, self.bot))
        self.notify(channel)

    # What the bot does, by any route

    def find_channel(self, id):
        if int(id) not in self.channels:
            raise Refused(*errors.UNKNOWN_CHANNEL)
        return self.channels[int(id)]

    def post(self, channel, body, uploads, owner=None):
        if channel.locked:
            raise Refused(*errors.LOCKED)
        flags = body.get("flags") or 0
        need(owner or not flags & EPHEMERAL, "only an answer can be ephemeral")
        blank = Message(self.new_id(), channel, flags=flags & EPHEMERAL, owner=owner)
        message = self._written(blank, body, uploads)
        if not flags & (SILENT | EPHEMERAL):
            message.pings = _notified(message, body.get("allowed_mentions"))
            # Discord would take it, and notify with no words.
            need(message.content or not message.pings, "a message that notifies has no content")
        message.mentioned = _notified(message, body.get("allowed_mentions"))
        if channel.archived and not message.private:
            self.change(channel, archived=False)
        if channel.parent and not message.private:
            channel.members |= message.mentioned
        channel.messages[message.id] = message
        self.notify(channel)
        return message

    def edit(self, message, body, uploads):
        if message.channel.archived and not message.private:
            raise Refused(*errors.ARCHIVED)
        edited = self._written(message, body, uploads)
        for name in ("content", "components", "embeds", "files", "flags", "changed_at"):
            setattr(message, name, getattr(edited, name))
        message.mentioned = _notified(message, body.get("allowed_mentions"))
        self.notify(message.channel)
        return message

    def _written(self, message, body, uploads):
        """The message as the body would leave it, if Discord accepts that."""
        if uploads and (guild := message.channel.guild) and not guild.takes_uploads:
            raise Refused(*errors.UPLOADS_LIMITED)
        given = {name: body[name] or [] for name in ("components", "embeds") if name in body}
        if "content" in body:
            given["content"] = body["content"] or ""
        # No edit changes who sees a message, or takes it back from V2.
        flags = (message.flags | (body.get("flags") or 0) & V2) & ~LOADING
        files = self._files(message, body, uploads)
        written = replace(message, **given, flags=flags, files=files, changed_at=time.monotonic())
        check_message(written)
        return written

    def _files(self, message, body, uploads):
        named = {int(entry["id"]): entry for entry in body.get("attachments") or ()}
        known = {*uploads, *(file.id for file in message.files)}
        need(named.keys() <= known, "an attachment was neither uploaded nor on the message")
        files = [file for file in message.files if "attachments" not in body or file.id in named]
        for index, (name, data) in uploads.items():
            entry = named.get(index, {})
            kept = data if self.keep_pictures else None
            name = entry.get("filename", name)
            files.append(File(self.new_id(), name, len(data), entry.get("description"), kept))
        return files


def _notified(message, allowed):
    mentioned = frozenset(message.mentions)
    if allowed is None or "users" in allowed.get("parse", ()):
        return mentioned
    return mentioned & {int(id) for id in allowed.get("users", ())}
