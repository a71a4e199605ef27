"""`/settings`: where and how a server's games are played."""

import discord
from babel import Locale

import locales
from bot.club import server_settings
from bot.puzzles import posting
from bot.records.pace import Pace
from bot.records.people import Server
from bot.records.puzzles import PuzzlePost
from bot.tables.service import MOST_PER_PERSON, MOST_PER_SERVER
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import Button, Choice, Control, Menu, Screen
from cogs.lobby.menu import post_menu
from cogs.lobby.opening import check_place
from cogs.wording import trouble
from cogs.wording.tables import PACES
from locales import _, decimal, listing
from rules.contract import Refusal


@tapped(Verb.SETTINGS)
async def show(tap: Tap, setting: str = "", value: str = "") -> None:
    """Make the change that the route asks for, if any, and show how things stand."""
    guild = tap.interaction.guild
    # A server can open the command to other roles, and a panel can outlive a permission.
    if guild is None or not tap.interaction.permissions.manage_guild:
        raise Refusal("A server's settings are for those who have **Manage Server** in it.")
    if setting == "menu":
        await post_menu(tap)
        await tap.reply(Screen(_("The game menu is posted. Pin it, so that newcomers find it.")))
        return
    if setting == "puzzle":
        await _change_puzzle(tap, guild.id, value)
    if setting not in ("", "puzzle"):
        async with server_settings.change(tap.bot.tables, guild.id) as server:
            _change(server, setting, value)
    else:
        server = await server_settings.read(tap.bot.tables, guild.id)
    post = await posting.post_of(tap.bot.tables, guild.id)
    controls = _controls(tap, guild, server)
    controls.insert(2, _puzzle_buttons(tap, post))
    await tap.reply(Screen(_describe(tap, server, post), controls=controls))


async def _change_puzzle(tap: Tap, guild_id: int, value: str) -> None:
    channel_id = tap.interaction.channel_id
    if value == "off":
        await posting.turn_off(tap.bot.tables, guild_id)
    elif value == "here" and channel_id:
        check_place(tap.interaction, ())
        await posting.turn_on(tap.bot.tables, guild_id, channel_id, locales.language())
    else:
        raise UnknownControl


def _puzzle_buttons(tap: Tap, post: PuzzlePost | None) -> list[Button]:
    buttons = []
    if post is None or post.channel_id != tap.interaction.channel_id or post.shown.trouble:
        buttons.append(Button(_("Post a daily puzzle here"), Verb.SETTINGS("puzzle", "here")))
    if post:
        buttons.append(Button(_("Stop the daily puzzle"), Verb.SETTINGS("puzzle", "off")))
    return buttons


def _puzzle_place(post: PuzzlePost | None) -> str:
    if post is None:
        return _("Not posted")
    place = f"<#{post.channel_id}>"
    if post.shown.trouble:
        return f"{place} ⚠️ {trouble.explained_at(post.shown, post.channel_id)}"
    return place


def _change(server: Server, setting: str, value: str) -> None:
    match setting, value:
        case ["threads", ("on" | "off") as switch]:
            server.threads = switch == "on"
        case ["events", ("moderators" | "anyone") as who]:
            server.events_by_moderators = who == "moderators"
        case ["pace", pace] if pace in list(Pace):
            server.pace = Pace(pace)
        case ["language", code] if code in ("", *locales.LANGUAGES):
            server.language = code or None
        case ["add", channel] if channel.isascii() and channel.isdecimal():
            server.channels.append(int(channel))
        case ["remove", channel]:
            server.channels = [id_ for id_ in server.channels if str(id_) != channel]
        case ["anywhere", ""]:
            server.channels = []
        case _:
            raise UnknownControl


def _describe(tap: Tap, server: Server, post: PuzzlePost | None) -> str:
    channels = listing(f"<#{channel_id}>" for channel_id in server.channels)
    if not tap.bot.settings.threads:
        threads = _("none in the demo")
    elif server.threads:
        threads = _("on: each game gets its own")
    else:
        threads = _("off: games stay in the channel")
    settings = {
        _("Channels for games"): channels or _("Any channel"),
        _("Threads"): threads,
        _("Default pace"): _(PACES[server.pace]),
        _("Language of tables"): _language(server.language),
        _("Who may open events"): _("Moderators") if server.events_by_moderators else _("Anyone"),
        _("Daily puzzle"): _puzzle_place(post),
    }
    note = _(
        "Changes apply to new tables. `/settings add_channel:` adds any channel. "
        "The limits are {per_server} open tables a server and {per_person} a person.",
        per_server=decimal(MOST_PER_SERVER),
        per_person=decimal(MOST_PER_PERSON),
    )
    lines = [f"**{name}** · {value}" for name, value in settings.items()]
    return "\n".join(["## " + _("Server settings"), *lines, f"-# {note}"])


def _language(code: str | None) -> str:
    """Each by its own name, which its speakers can find whatever language the menu is in."""
    if code is None:
        return _("That of whoever opens the table")
    return (Locale.parse(code).display_name or code).title()


def _controls(tap: Tap, guild: discord.Guild, server: Server) -> list[Control]:
    channel = tap.interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else tap.interaction.channel_id
    if server.threads:
        buttons = [Button(_("Turn threads off"), Verb.SETTINGS("threads", "off"))]
    else:
        buttons = [Button(_("Turn threads on"), Verb.SETTINGS("threads", "on"))]
    if here not in server.channels:
        label = _("Add this channel") if server.channels else _("Only this channel")
        buttons.append(Button(label, Verb.SETTINGS("add", here)))
    paces = [Choice(_(label), Verb.SETTINGS("pace", pace)) for pace, label in PACES.items()]
    languages = [
        Choice(_language(code), Verb.SETTINGS("language", code or ""))
        for code in (None, *locales.LANGUAGES)
    ]
    if server.events_by_moderators:
        events = Button(_("Events: let anyone"), Verb.SETTINGS("events", "anyone"))
    else:
        events = Button(_("Events: moderators only"), Verb.SETTINGS("events", "moderators"))
    controls: list[Control] = [
        [Button(_("Post the game menu here"), Verb.SETTINGS("menu"), "primary"), events],
        buttons,
        Menu(_("Change the default pace…"), paces),
        Menu(_("Change the language…"), languages),
    ]
    if server.channels:
        buttons.append(Button(_("Any channel"), Verb.SETTINGS("anywhere")))
        choices = [
            Choice(_name(guild, id_), Verb.SETTINGS("remove", id_)) for id_ in server.channels
        ]
        controls.append(Menu(_("Remove a channel…"), choices))
    return controls


def _name(guild: discord.Guild, channel_id: int) -> str:
    """For a menu, which shows no mentions. Discord hides the names of some channels from bots."""
    if (channel := guild.get_channel(channel_id)) is None:
        return _("A deleted channel")
    if not channel.permissions_for(guild.me).view_channel:
        return _("A channel that I cannot view ({id})", id=channel_id)
    return f"#{channel.name}"
