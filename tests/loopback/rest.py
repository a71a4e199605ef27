"""The routes that need the bot's token. Each gives the JSON of its answer, or None."""

import time

from tests.loopback import errors, payloads
from tests.loopback.errors import Refused, need
from tests.loopback.limits import check_commands
from tests.loopback.model import (
    ATTACH,
    DM,
    FORUM,
    HISTORY,
    SEND,
    SEND_IN_THREADS,
    START_THREADS,
    TEXT_CHANNEL,
    VIEW,
    Channel,
    Message,
)

NONCE_LIFE = 120
ROUTES = {}


def route(name):
    def register(handler):
        ROUTES[name] = handler
        return handler

    return register


@route("GET /users/@me")
def me(discord):
    return payloads.user(discord.bot)


@route("GET /oauth2/applications/@me")
def application(discord):
    return payloads.application(discord.bot) | discord.application


@route("PATCH /applications/@me")
def edit_application(discord, body, uploads):
    discord.application |= body
    return application(discord)


@route("DELETE /users/@me/guilds/{guild_id}")
def leave(discord, guild_id):
    if int(guild_id) not in discord.guilds:
        raise Refused(*errors.UNKNOWN_GUILD)
    discord.remove_bot(discord.guilds[int(guild_id)])


@route("GET /gateway/bot")
def gateway(discord):
    limit = {
        "total": 1000,
        "remaining": discord.gateway.logins_left,
        "reset_after": int(discord.gateway.logins_reset_after * 1000),
        "max_concurrency": 1,
    }
    url = f"ws://127.0.0.1:{discord.port}/gateway"
    return {"url": url, "shards": discord.gateway.shards, "session_start_limit": limit}


@route("GET /applications/{application_id}/commands")
def commands(discord, application_id):
    return discord.commands


@route("PUT /applications/{application_id}/commands")
def set_commands(discord, application_id, body, uploads):
    check_commands(body)
    ids = {command["name"]: command["id"] for command in discord.commands}
    discord.commands = [
        command
        | {"id": ids.get(command["name"], str(discord.new_id())), "application_id": application_id}
        for command in body
    ]
    return discord.commands


@route("GET /guilds/{guild_id}/members/{user_id}")
def member(discord, guild_id, user_id):
    if int(guild_id) not in discord.guilds:
        raise Refused(*errors.UNKNOWN_GUILD)
    if int(user_id) in discord.guilds[int(guild_id)].departed:
        raise Refused(*errors.UNKNOWN_MEMBER)
    return payloads.member(_user(discord, user_id))


@route("GET /users/{user_id}")
def user(discord, user_id):
    return payloads.user(_user(discord, user_id))


@route("POST /users/@me/channels")
def open_dm(discord, body, uploads):
    person = _user(discord, body["recipient_id"])
    if len(discord.calls("POST /users/@me/channels")) > discord.faults.dms_opened:
        raise Refused(*errors.DMS_TOO_FAST)
    if person.id not in discord.dms:
        dm = Channel(discord.new_id(), person.name, None, DM, recipient=person)
        discord.dms[person.id] = discord.channels[dm.id] = dm
    return payloads.channel(discord.dms[person.id], discord.bot)


@route("GET /channels/{channel_id}")
def channel(discord, channel_id):
    return payloads.channel(_channel(discord, channel_id), discord.bot)


@route("PATCH /channels/{channel_id}")
def edit_thread(discord, channel_id, body, uploads):
    thread = _channel(discord, channel_id)
    if not thread.parent or "locked" in body:
        raise Refused(*errors.MISSING_PERMISSIONS)
    if thread.locked:
        raise Refused(*errors.LOCKED)
    if thread.archived and body.get("archived") is not False:
        raise Refused(*errors.ARCHIVED)
    discord.change(thread, **{name: body[name] for name in ("name", "archived") if name in body})
    return payloads.channel(thread, discord.bot)


@route("PUT /channels/{channel_id}/thread-members/{user_id}")
def add_to_thread(discord, channel_id, user_id, body, uploads):
    thread = _channel(discord, channel_id, SEND_IN_THREADS)
    if thread.archived:
        raise Refused(*errors.ARCHIVED)
    member(discord, thread.guild.id, user_id)
    if int(user_id) not in thread.members:
        thread.members.add(int(user_id))
        line = Message(discord.new_id(), thread, "[added to the thread]", pings={int(user_id)})
        thread.messages[line.id] = line


@route("POST /channels/{channel_id}/messages")
def send(discord, channel_id, body, uploads):
    place = discord.find_channel(channel_id)
    needed = SEND_IN_THREADS if place.parent else SEND
    needed |= (ATTACH if uploads else 0) | (HISTORY if body.get("message_reference") else 0)
    _channel(discord, channel_id, needed)
    if place.kind == FORUM:
        raise Refused(*errors.WRONG_CHANNEL_TYPE)
    if place.recipient and not place.recipient.accepts_dms:
        raise Refused(*errors.CLOSED_DMS)

    nonces, nonce, now = discord.nonces, str(body.get("nonce") or ""), time.monotonic()
    need(len(nonce) <= 25, "a nonce has 25 characters at most")
    while nonces and next(iter(nonces.values()))[0] < now - NONCE_LIFE:
        nonces.popitem(last=False)
    # A nonce belongs to its author, not its channel, and outlives its message.
    if body.get("enforce_nonce") and nonce in nonces:
        return payloads.message(nonces[nonce][1], discord.bot)
    message = discord.post(place, body, uploads)
    if nonce:
        nonces.setdefault(nonce, (now, message))
    return payloads.message(message, discord.bot)


@route("GET /channels/{channel_id}/messages/{message_id}")
def message(discord, channel_id, message_id):
    found = _message(_channel(discord, channel_id, HISTORY), message_id)
    return payloads.message(found, discord.bot)


@route("PATCH /channels/{channel_id}/messages/{message_id}")
def edit(discord, channel_id, message_id, body, uploads):
    found = _message(_channel(discord, channel_id, ATTACH if uploads else 0), message_id)
    return payloads.message(discord.edit(found, body, uploads), discord.bot)


@route("DELETE /channels/{channel_id}/messages/{message_id}")
def delete(discord, channel_id, message_id):
    discord.delete(_message(_channel(discord, channel_id), message_id))


@route("POST /channels/{channel_id}/messages/{message_id}/threads")
def start_thread(discord, channel_id, message_id, body, uploads):
    parent = _channel(discord, channel_id, START_THREADS)
    if parent.kind != TEXT_CHANNEL:
        raise Refused(*errors.WRONG_CHANNEL_TYPE)
    # A thread has the id of the message that it grew from.
    id = _message(parent, message_id).id
    if id in discord.channels:
        raise Refused(*errors.HAS_THREAD)
    need(1 <= len(body["name"]) <= 100, "a thread's name has 1 to 100 characters")
    return payloads.channel(discord.thread(parent, body["name"], id), discord.bot)


def _user(discord, id):
    if int(id) not in discord.users:
        raise Refused(*errors.UNKNOWN_USER)
    return discord.users[int(id)]


def _channel(discord, id, needed=0):
    found = discord.find_channel(id)
    if not found.permissions & VIEW:
        raise Refused(*errors.MISSING_ACCESS)
    if needed & ~found.permissions:
        raise Refused(*errors.MISSING_PERMISSIONS)
    return found


def _message(place, id):
    found = place.messages.get(int(id))
    if found is None or found.private:
        raise Refused(*errors.UNKNOWN_MESSAGE)
    return found
