"""The routes that answer an interaction, which its own token opens."""

import time

from tests.loopback import errors, payloads
from tests.loopback.errors import Refused, need
from tests.loopback.limits import EPHEMERAL, LOADING, check_choices
from tests.loopback.model import AUTOCOMPLETE, COMMAND, TAP, Message
from tests.loopback.rest import route

ACKNOWLEDGE_WITHIN = 3.0
TOKEN_LIFE = 15 * 60.0

REPLY, THINK, DEFER_UPDATE, UPDATE, SUGGEST = 4, 5, 6, 7, 8
_ALLOWED = {
    COMMAND: {REPLY, THINK},
    TAP: {REPLY, THINK, DEFER_UPDATE, UPDATE},
    AUTOCOMPLETE: {SUGGEST},
}


@route("POST /interactions/{interaction_id}/{interaction_token}/callback")
def acknowledge(discord, interaction_id, interaction_token, body, uploads):
    event, now = discord.interactions.get(interaction_token), time.monotonic()
    if event and event.acknowledged_at:
        raise Refused(*errors.ALREADY_ACKNOWLEDGED)
    if not event or event.expired or now - event.sent_at > ACKNOWLEDGE_WITHIN:
        raise Refused(*errors.UNKNOWN_INTERACTION)
    kind, data = body["type"], body.get("data") or {}
    need(kind in _ALLOWED[event.kind], f"answer type {kind} does not suit this interaction")

    message = None
    if kind == SUGGEST:
        check_choices(data["choices"])
        event.choices = data["choices"]
    elif kind == REPLY:
        message = _reply(discord, event, data, uploads)
    elif kind == THINK:
        flags = LOADING | data.get("flags", 0) & EPHEMERAL
        message = Message(discord.new_id(), event.channel, flags=flags, owner=event.user)
        event.channel.messages[message.id] = message
        event.replies.append(message)
    elif kind == UPDATE:
        message = discord.edit(_existing(event, event.tapped.id), data, uploads)
    else:
        message = event.tapped
    event.acknowledged_at = now
    discord.notify(event.channel)

    answer = {"interaction": {"id": interaction_id, "type": event.kind}, "resource": {"type": kind}}
    if message:
        event.original = message.id
        answer["interaction"] |= {
            "response_message_id": str(message.id),
            "response_message_loading": message.loading,
            "response_message_ephemeral": message.private,
        }
    if kind in (REPLY, UPDATE):
        answer["resource"]["message"] = payloads.message(message, discord.bot)
    return answer


@route("POST /webhooks/{webhook_id}/{webhook_token}")
def follow_up(discord, webhook_id, webhook_token, body, uploads):
    event = _open(discord, webhook_token)
    original = event.channel.messages.get(event.original)
    # Straight after "thinking", a follow-up fills that message in, whoever it was meant for.
    if original and original.loading:
        return payloads.message(discord.edit(original, body, uploads), discord.bot)
    return payloads.message(_reply(discord, event, body, uploads), discord.bot)


@route("GET /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def read(discord, webhook_id, webhook_token, message_id):
    return payloads.message(_own(discord, webhook_token, message_id), discord.bot)


@route("PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def edit(discord, webhook_id, webhook_token, message_id, body, uploads):
    message = discord.edit(_own(discord, webhook_token, message_id), body, uploads)
    return payloads.message(message, discord.bot)


@route("DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}")
def delete(discord, webhook_id, webhook_token, message_id):
    discord.delete(_own(discord, webhook_token, message_id))


def _reply(discord, event, body, uploads):
    message = discord.post(discord.find_channel(event.channel.id), body, uploads, event.user)
    event.replies.append(message)
    return message


def _open(discord, token):
    event = discord.interactions.get(token)
    if not event or not event.acknowledged_at:
        raise Refused(*errors.UNKNOWN_WEBHOOK)
    if event.expired or time.monotonic() - event.sent_at > TOKEN_LIFE:
        raise Refused(*errors.EXPIRED_TOKEN)
    discord.find_channel(event.channel.id)
    return event


def _own(discord, token, id):
    """A token reaches the message that was tapped and its own replies, and no other."""
    event = _open(discord, token)
    id = event.original if id == "@original" else int(id)
    if id != event.original and all(reply.id != id for reply in event.replies):
        raise Refused(*errors.UNKNOWN_MESSAGE)
    return _existing(event, id)


def _existing(event, id):
    if id not in event.channel.messages:
        raise Refused(*errors.UNKNOWN_MESSAGE)
    return event.channel.messages[id]
