"""The model as the JSON that Discord sends."""

from datetime import UTC, datetime

from tests.loopback.limits import FILE_LIMIT
from tests.loopback.model import DM, THREAD, USUAL, VIEW

EPOCH_MS = 1_420_070_400_000


def _made(id):
    return datetime.fromtimestamp(((id >> 22) + EPOCH_MS) / 1000, UTC).isoformat()


def user(who):
    return {
        "id": str(who.id),
        "username": who.name.lower(),
        "global_name": who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who.bot,
    }


def member(who):
    return {
        "user": user(who),
        "roles": [],
        "joined_at": _made(who.id),
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": str(who.permissions),
    }


def application(bot):
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(bot),
        "verify_key": "",
        "flags": 0,
    }


def channel(place, bot):
    data = {"id": str(place.id), "type": place.kind}
    if place.kind == DM:
        return data | {"recipients": [user(place.recipient)]}
    data |= {"guild_id": str(place.guild.id), "name": place.name}
    if place.kind != THREAD:
        allow, deny = place.granted & ~USUAL, USUAL & ~place.granted
        overwrite = {"id": str(bot.id), "type": 1, "allow": str(allow), "deny": str(deny)}
        hidden = [
            {"id": str(id), "type": 1, "allow": "0", "deny": str(VIEW)} for id in place.hidden_from
        ]
        return data | {"position": 0, "permission_overwrites": [overwrite, *hidden]}
    return data | {
        "parent_id": str(place.parent.id),
        "owner_id": str(bot.id),
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 10080,
            "archive_timestamp": _made(place.id),
        },
    }


def guild(server, bot):
    places = server.channels.values()
    everyone = {"id": str(server.id), "name": "@everyone", "permissions": str(USUAL)}
    return {
        "id": str(server.id),
        "name": "Loopback",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "roles": [everyone],
        "members": [member(bot)],
        "channels": [channel(p, bot) for p in places if p.kind != THREAD],
        "threads": [channel(p, bot) for p in places if p.kind == THREAD and not p.archived],
    }


def message(sent, bot):
    files = [
        {
            "id": str(file.id),
            "filename": file.name,
            "size": file.size,
            "description": file.description,
            "url": f"attachment://{file.name}",
            "proxy_url": f"attachment://{file.name}",
        }
        for file in sent.files
    ]
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": user(bot),
        "content": sent.content,
        "components": sent.components,
        "embeds": sent.embeds,
        "attachments": files,
        "flags": sent.flags,
        "timestamp": _made(sent.id),
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
    }


def interaction(event, data, bot):
    place = event.channel
    payload = {
        "id": str(event.id),
        "application_id": str(bot.id),
        "type": event.kind,
        "token": event.token,
        "version": 1,
        "data": data,
        "channel_id": str(place.id),
        "channel": channel(place, bot),
        "app_permissions": str(place.permissions),
        "attachment_size_limit": FILE_LIMIT,
        "locale": "en-GB",
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(place.guild.id if place.guild else 0)},
    }
    if event.tapped:
        payload["message"] = message(event.tapped, bot)
    if not place.guild:
        return payload | {"context": 1, "user": user(event.user)}
    return payload | {"context": 0, "guild_id": str(place.guild.id), "member": member(event.user)}
