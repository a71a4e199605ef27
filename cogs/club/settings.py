"""`/settings`: where and how a server's games are played."""

import discord

from bot.records.pace import Pace
from bot.records.people import Server
from bot.store import servers
from bot.tables.service import MOST_PER_PERSON, MOST_PER_SERVER
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Route, Screen
from cogs.kit.tables import PACES
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import listed
from rules.contract import Refusal

MOST_CHANNELS = MOST_CHOICES
"""They are removed through one menu."""


@tapped("settings")
async def show(tap: Tap) -> None:
    """Make the change that the route asks for, if any, and show how things stand."""
    guild = tap.interaction.guild
    # A server can open the command to other roles, and a panel can outlive a permission.
    if guild is None or not tap.interaction.permissions.manage_guild:
        raise Refusal("A server's settings are for those who have **Manage Server** in it.")
    async with tap.bot.store.transaction() as db:
        server = await servers.load(db, guild.id)
        if tap.route.arg:
            _change(tap, server)
            await servers.save(db, guild.id, server)
    await tap.reply(Screen(_describe(tap, server), controls=_controls(tap, guild, server)))


def _change(tap: Tap, server: Server) -> None:
    match tap.route.arg.split("|"):
        case ["threads", ("on" | "off") as switch]:
            server.threads = switch == "on"
        case ["pace", pace] if pace in list(Pace):
            server.pace = Pace(pace)
        case ["add", channel]:
            server.channels = list(dict.fromkeys([*server.channels, tap.number(channel)]))
            if len(server.channels) > MOST_CHANNELS:
                raise Refusal(f"The limit is {MOST_CHANNELS} channels. Remove one first.")
        case ["remove", channel]:
            server.channels = [id_ for id_ in server.channels if id_ != tap.number(channel)]
        case ["anywhere"]:
            server.channels = []
        case _:
            raise UnknownControl


def _describe(tap: Tap, server: Server) -> str:
    channels = listed(f"<#{channel_id}>" for channel_id in server.channels)
    threads = "on: each game gets its own" if server.threads else "off: games stay in the channel"
    if not tap.bot.settings.threads:
        threads = "none in the demo"
    return (
        "## Server settings\n"
        f"**Channels for games** · {channels or 'any'}\n"
        f"**Threads** · {threads}\n"
        f"**Default pace** · {PACES[server.pace]}\n"
        "-# Changes apply to new tables. `/settings add_channel:` adds any channel. "
        f"The limits are {MOST_PER_SERVER:,} open tables a server and {MOST_PER_PERSON} a person."
    )


def _controls(tap: Tap, guild: discord.Guild, server: Server) -> list[Control]:
    def route(*words: object) -> Route:
        return Route("settings", arg="|".join(map(str, words)))

    def name(channel_id: int) -> str:
        channel = guild.get_channel(channel_id)
        return f"#{channel.name}" if channel else "A deleted channel"

    channel = tap.interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else tap.interaction.channel_id
    switch = "off" if server.threads else "on"
    buttons = [Button(f"Turn threads {switch}", route("threads", switch))]
    if here not in server.channels:
        label = "Add this channel" if server.channels else "Only this channel"
        buttons.append(Button(label, route("add", here)))
    paces = [Choice(label, route("pace", pace)) for pace, label in PACES.items()]
    controls: list[Control] = [buttons, Menu("Change the default pace…", paces)]
    if server.channels:
        buttons.append(Button("Any channel", route("anywhere")))
        choices = [Choice(name(id_), route("remove", id_)) for id_ in server.channels]
        controls.append(Menu("Remove a channel…", choices))
    return controls
