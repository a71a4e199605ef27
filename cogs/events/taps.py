"""The controls of an event."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.events import actions, roll_call, service
from bot.events.actions import Official
from bot.events.standings import BYE, WIN, standings
from bot.records.event import Event, Presence, Standing
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Sure, Verb
from cogs.discord_io.viewer import sight_of
from cogs.events import league
from cogs.events.message import (
    absence_terms,
    controls,
    interventions,
    link,
    match_line,
    picture_of,
    progress,
    standing,
    title,
)
from cogs.kit.screen import Button, Link, Picture, Screen
from cogs.widgets.confirm import SURE, confirm
from cogs.widgets.paging import Page, paged
from locales import _, decimal
from rules.contract import Refusal


async def show(tap: Tap, event_id: int) -> Event:
    event = await tap.bot.event_messages.show(event_id, tap.interaction)
    if event.notice.failures or event.notice.trouble:
        raise Refusal("That is stored, but the event's message did not get through to Discord.")
    return event


@tapped(Verb.EVENT_JOIN)
async def join(tap: Tap, event_id: Number) -> None:
    event = await read(tap, event_id)
    while event.season and event.season.next_id:  # The button is an earlier season's.
        event = await read(tap, event.season.next_id)
    async with service.change(tap.bot.tables, event.id) as loaded:
        await actions.join(loaded, tap.user)
    await show(tap, loaded.event.id)
    if season := loaded.event.season:
        await tap.note(Screen(league.joined_text(loaded.event, season, tap.user.id)))
        return
    if roll_call.is_needed(loaded.event) and not loaded.event.roll_call:
        text = _("You are in. Shortly before the start, I will ask whether you are here.")
    elif loaded.event.rounds:
        text = _("You play from the next round, and I will ping you with your table.")
    else:
        text = _("You are in, and I will ping you with your table.")
    await tap.note(Screen(f"{text}\n-# {absence_terms()}"))


@tapped(Verb.EVENT_LEAVE)
async def leave(tap: Tap, event_id: Number, sure: Sure = None) -> None:
    event = await actions.read(tap.bot.tables, sight_of(tap), event_id, from_anywhere=True)
    if event.is_playing(event.number_of(tap.user.id)) and not sure:
        text = _("Withdrawing resigns the game that you are in. You keep your points.")
        if event.season:
            text = _("Withdrawing resigns all your games in this season. You keep your points.")
        await confirm(tap, text, (_("Withdraw"), Verb.EVENT_LEAVE(event.id, SURE)))
        return
    async with service.change(tap.bot.tables, event.id) as loaded:
        await actions.withdraw(loaded, tap.user.id)
    await show(tap, event.id)
    await tap.note(Screen(_("You have left the event.")), in_place=True)


@tapped(Verb.EVENT_START)
async def start(tap: Tap, event_id: Number) -> None:
    async with service.change(tap.bot.tables, (await read(tap, event_id)).id) as loaded:
        await actions.start(loaded, official_of(tap))
    await show(tap, loaded.event.id)


@tapped(Verb.EVENT_TABLE, leisure=True)
async def my_table(tap: Tap, event_id: Number) -> None:
    event = await read(tap, event_id)
    if event.season:
        await tap.add(league.my_games(event, event.season, tap.user.id))
        return
    number = event.number_of(tap.user.id)
    table = standings(event)
    lines = [standing(event, line, table) for line in table if line.number == number]
    buttons = []
    match = next(iter(event.matches_of(number)), None)
    if number and event.entrants[number].presence is Presence.REMOVED:
        lines.append(_("You were removed from this event."))
    elif match and (match.places or event.is_playing(number)):
        lines.append(match_line(event, match))
        buttons = [Button(_("Go to the board"), Link(link(event, match.place_id)))]
        if match.places:
            lines.append(_("That game is over."))
        else:
            buttons.insert(
                0, Button(_("Play my turns"), Verb.QUEUE(table=match.table_id), "primary")
            )
    elif event.rounds and number in event.rounds[-1].newcomers:
        lines.append(_("You sit this round out."))
    elif event.rounds and number in event.rounds[-1].byes:
        lines.append(_("You sit this round out, for {points} points.", points=BYE))
    else:
        lines.append(_("You have no table in this round."))
    await tap.note(Screen("\n".join(lines), controls=[buttons]))


@tapped(Verb.EVENT, leisure=True)
async def show_standings(tap: Tap, event_id: Number, number: Number | None = None) -> None:
    event = await read(tap, event_id)
    picture: Picture | None
    if (season := event.season) and season.divisions:
        own = season.division_of(event.number_of(tap.user.id)) or 0
        page = Page.among(season.divisions, own if number is None else number)
        lines, picture = league.division_page(event, season, page.number)
    else:
        table = standings(event)
        page = Page.among(pages := paged(table), number or 0)
        lines = [text for line in pages[page.number] for text in _in_detail(event, line)]
        picture = picture_of(event, table) if any(line.points for line in table) else None
    lines = [f"### {title(event)}", *lines, *[*interventions(event)][-10:]]
    lines.append(page.footer(progress(event)))
    buttons = page.arrows(partial(Verb.EVENT, event.id))
    rows = _own_controls(event, tap.user.id) if event.is_open else []
    await (tap.add if number is None else tap.reply)(
        Screen("\n".join(lines), picture, [buttons, *rows])
    )


def _own_controls(event: Event, user_id: int) -> list[list[Button]]:
    """Those of the event's message that are of use to a person, since it may have been deleted."""
    number, useless = event.number_of(user_id), [Verb.EVENT(event.id)]
    if number in event.present:
        useless.append(Verb.EVENT_JOIN(event.id))
    if not event.may_leave(number):
        useless.append(Verb.EVENT_LEAVE(event.id))
    return [[button for button in row if button.does not in useless] for row in controls(event)]


def _in_detail(event: Event, line: Standing) -> Iterator[str]:
    yield standing(event, line, ())
    if event.rounds:
        by_round = " + ".join("–" if each is None else decimal(each) for each in line.by_round)
        rivals = _("opponents {points}", points=decimal(line.opposition, "0.##"))
        yield f"-# {by_round} · {rivals}"


@tapped(Verb.EVENT_RULES)
async def explain(tap: Tap, _event_id: Number = 0, form: Literal["", "league"] = "") -> None:
    if form:
        await tap.note(Screen(league.rules_text()))
        return
    text = _(
        "- A game gives up to {win} points, by the share of your opponents that you beat. "
        "A tie is half.\n"
        "- You meet those near you in the standings whom you have met least.\n"
        "- Sitting out gives {bye} points. First moves and byes go round.\n"
        "- On level points, whoever met stronger opponents is ahead. Then the place is shared.\n"
        "- There are no hints and no pauses. Whoever loses their seat gets no points for that "
        "game.",
        win=WIN,
        bye=BYE,
    )
    await tap.note(Screen(text))


async def read(tap: Tap, event_id: int) -> Event:
    """A ping by DM has controls too. There, Discord is asked what the person may see."""
    if tap.interaction.guild_id is None:
        event = await actions.by_id(tap.bot.tables, event_id)
        if await tap.sees_place(event.guild_id, event.place):
            return event
    return await actions.read(tap.bot.tables, sight_of(tap), event_id)


def official_of(tap: Tap) -> Official:
    return Official(tap.user.id, tap.is_moderator)
