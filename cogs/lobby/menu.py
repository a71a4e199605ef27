"""The front door: the game menu that a moderator posts, and `/help`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from discord import app_commands

import locales
from bot.club import server_settings
from bot.tables import opening
from bot.tables.opening import TableRequest
from cogs.discord_io.faults import DISCORD_ERRORS, describe
from cogs.discord_io.posting import with_pictures_or_words
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import GameKey, UnknownControl, Verb
from cogs.discord_io.viewer import sight_of
from cogs.kit.face import AnyFace
from cogs.kit.screen import Button, Card, Control, Link, Picture, Screen
from cogs.lobby.opening import check_place, venue_of
from cogs.wording.tables import FACES, link_to
from locales import _, listing, ngettext
from render.kit.thumbnail import thumbnail
from rules.contract import Level, Refusal


@tapped(Verb.HELP, leisure=True)
async def show_help(tap: Tap) -> None:
    lines = ["## 🐝 Tablebee", *_commands(tap)]
    lines.append("-# " + _("Every move can be typed too: start with the game's name."))
    lines.append(
        "-# " + _("With a screen reader, choose **Play without pictures** in `/reminders`.")
    )
    cards = [_card(tap, face) for face in FACES.values()]
    await tap.reply(Screen("\n".join(lines), controls=_shared_buttons(tap), cards=cards))


async def post_menu(tap: Tap) -> None:
    interaction = tap.interaction
    server = await server_settings.read(tap.bot.tables, interaction.guild_id)
    check_place(interaction, server.channels)
    assert interaction.channel_id is not None
    channel = tap.bot.get_partial_messageable(interaction.channel_id)

    async def post(screen: Screen) -> None:
        view, files = await tap.compose(screen)
        await channel.send(view=view, files=files)

    with locales.speaking(locales.spoken(server.language or locales.language())):
        text = "## 🐝 Tablebee\n" + _("Board games, played right here with buttons.")
        cards = [_card(tap, face) for face in FACES.values()]
        menu = Screen(text, controls=_shared_buttons(tap), cards=cards)
    try:
        await with_pictures_or_words(post, menu)
    except DISCORD_ERRORS as error:
        raise Refusal(
            "Discord did not take the message ({error}).", error=describe(error)
        ) from None


@tapped(Verb.SOLO)
async def play_the_computer(tap: Tap, key: GameKey) -> None:
    """An easy one, and the person moves first, so that there is something to tap at once."""
    request = _request(FACES[key])
    request = replace(request, computers=[Level.EASY] * (request.players - 1), first=0)
    loaded = await opening.open_table(tap.bot.tables, venue_of(tap.interaction), tap.user, request)
    await _point_to(tap.at(loaded.table.id))


@tapped(Verb.FIND)
async def find_a_game(tap: Tap, key: GameKey) -> None:
    if tap.interaction.guild_id is None:
        raise Refusal("Nobody else can join a table in a DM. Open it in a server instead.")
    venue, request = venue_of(tap.interaction), _request(FACES[key])
    loaded = await opening.find_game(tap.bot.tables, venue, tap.user, sight_of(tap), request)
    await _point_to(tap.at(loaded.table.id))


@tapped(Verb.WATCH)
async def tell_me(tap: Tap, key: GameKey = "", switch: str = "") -> None:
    tables, guild_id = tap.bot.tables, tap.interaction.guild_id
    if guild_id is None:
        raise UnknownControl
    if key:
        await opening.watch(tables, guild_id, tap.user.id, key, on=switch == "on")
    watched = await opening.watched(tables, guild_id, tap.user.id)
    text = _(
        "Choose the games of whose new tables in this server you want to hear. I ping you once "
        "a day at most, and never in your quiet hours or while you are away."
    )
    buttons = [
        Button(face.title, Verb.WATCH(game, "off"), "success", "🔔")
        if game in watched
        else Button(face.title, Verb.WATCH(game, "on"), emoji="🔕")
        for game, face in FACES.items()
    ]
    titles = listing(face.title for game, face in FACES.items() if game in watched)
    now = _("You hear of: {games}.", games=titles) if titles else _("You hear of none.")
    await (tap.reply if key else tap.add)(Screen(f"{text}\n{now}", controls=[buttons]))


def _request(face: AnyFace) -> TableRequest:
    """The smallest table at which nobody plays alone."""
    options = face.new_options()
    seats = face.game.seats_for(options)
    return TableRequest(
        face.game.key, options, None, False, (), (), min(max(2, seats[0]), seats[-1])
    )


async def _point_to(tap: Tap) -> None:
    """A note below a new board would only push it out of view."""
    table = await tap.show()
    if table.entries and table.messages.place_id == tap.interaction.channel_id:
        return
    if table.entries:
        text, label = _("Your game has begun."), _("Go to the board")
    else:
        text = ngettext(
            "You have a seat. The game starts by itself when {count} more player joins.",
            "You have a seat. The game starts by itself when {count} more players join.",
            table.wanted - len(table.players),
        )
        label = _("Go to the lobby")
    await tap.note(Screen(text, controls=[[Button(label, Link(link_to(table)))]]))


def _card(tap: Tap, face: AnyFace) -> Card:
    key, seats = face.game.key, face.game.seat_counts
    facts = [
        _("{fewest} to {most} players", fewest=seats[0], most=seats[-1])
        if len(seats) > 1
        else ngettext("{count} player", "{count} players", seats[0])
    ]
    if face.minutes:
        facts.append(_("about {count} minutes", count=face.minutes))
    facts.append(_mention(tap, f"{key} new"))
    buttons = [
        Button(_("Learn"), Verb.RULES(key, 0)),
        Button(_("Play the computer"), Verb.SOLO(key), "primary"),
    ]
    if tap.interaction.guild_id:
        buttons.append(Button(_("Find a game"), Verb.FIND(key), "success"))
    text = f"### {face.emoji} {face.title}\n{_(face.pitch)}\n-# {' · '.join(facts)}"
    cover = face.cover()
    return Card(text, Picture(partial(thumbnail, cover.draw), cover.alt), buttons)


def _shared_buttons(tap: Tap) -> list[Control]:
    puzzle = Button(_("Today's puzzle"), Verb.PUZZLE(), emoji="🧩")
    watch = Button(_("Tell me about new tables"), Verb.WATCH(), emoji="🔔")
    return [[puzzle, watch] if tap.interaction.guild_id else [puzzle]]


def _commands(tap: Tap) -> Iterator[str]:
    shared = [c for c in tap.bot.tree.get_commands() if c.name not in (*FACES, "help")]
    for command in sorted(shared, key=lambda c: isinstance(c, app_commands.Group)):
        if isinstance(command, app_commands.Group):
            yield " ".join(_mention(tap, sub.qualified_name) for sub in command.commands)
        elif isinstance(command, app_commands.Command):
            yield f"{_mention(tap, command.name)} {_(command.description)}"


def _mention(tap: Tap, command: str) -> str:
    """One that can be tapped, once Discord has given it an id."""
    id_ = tap.bot.command_ids.get(command.split()[0])
    return f"</{command}:{id_}>" if id_ else f"`/{command}`"
