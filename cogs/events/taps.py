"""The controls of an event."""

from functools import partial
from typing import Any

from bot.events import deeds, service
from bot.events.deeds import Official
from bot.events.standings import BYE, WIN, standings
from bot.records.event import Event, Presence, Stage
from bot.records.table import table_number
from cogs.club.paging import arrows, page_of
from cogs.events.message import (
    absence_terms,
    controls,
    interventions,
    link,
    match_line,
    picture_of,
    progress,
    route,
    standing,
    title,
)
from cogs.kit.screen import (
    MOST_CHOICES,
    Button,
    Choice,
    Control,
    Link,
    Menu,
    PeopleMenu,
    Route,
    Screen,
)
from cogs.kit.sight import sight_of
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import one_line
from locales import _, decimal
from rules.contract import Refusal

_SURE = "sure"


async def show(tap: Tap, event_id: int) -> Event:
    event = await tap.bot.notices.show(event_id, tap.interaction)
    if event.notice.failures:
        raise Refusal("That is stored, but the event's message did not get through to Discord.")
    return event


@tapped("event-join")
async def join(tap: Tap) -> None:
    async with service.change(tap.bot.tables, (await _event(tap)).id) as held:
        await deeds.join(held, tap.user)
    await show(tap, held.event.id)
    if held.event.rounds:
        text = _("You play from the next round, and I will ping you with your table.")
    else:
        text = _("You are in, and I will ping you with your table.")
    await tap.note(Screen(f"{text}\n-# {absence_terms()}"))


@tapped("event-leave")
async def leave(tap: Tap) -> None:
    event = await _event(tap, to_leave=True)
    if event.is_playing(event.number_of(tap.user.id)) and _words(tap) != [_SURE]:
        text = _("Withdrawing resigns the game that you are in. You keep your points.")
        await _ask(tap, text, Button(_("Withdraw"), route("event-leave", event, _SURE), "danger"))
        return
    async with service.change(tap.bot.tables, event.id) as held:
        await deeds.withdraw(held, tap.user.id)
    await show(tap, event.id)
    await tap.note(Screen(_("You have left the event.")), in_place=True)


@tapped("event-start")
async def start(tap: Tap) -> None:
    async with service.change(tap.bot.tables, (await _as_organiser(tap)).id) as held:
        await deeds.start(held, _official(tap))
    await show(tap, held.event.id)


@tapped("event-table")
async def my_table(tap: Tap) -> None:
    event = await _event(tap)
    number = event.number_of(tap.user.id)
    table = standings(event)
    lines = [standing(event, line, table) for line in table if line.number == number]
    buttons = []
    match = event.match_of(number)
    if number and event.entrants[number].presence is Presence.REMOVED:
        lines.append(_("You were removed from this event."))
    elif match and (match.places or event.is_playing(number)):
        lines.append(match_line(event, match))
        buttons = [Button(_("Go to the board"), Link(link(event, match.place_id)))]
        if match.places:
            lines.append(_("That game is over."))
        else:
            buttons.insert(0, Button(_("Play my turns"), Route("queue", match.table_id), "primary"))
    elif event.rounds and number in event.rounds[-1].newcomers:
        lines.append(_("You sit this round out."))
    elif event.rounds and number in event.rounds[-1].byes:
        lines.append(_("You sit this round out, for {points} points.", points=BYE))
    else:
        lines.append(_("You have no table in this round."))
    await tap.note(Screen("\n".join(lines), controls=[buttons]))


@tapped("event", leisure=True)
async def show_standings(tap: Tap) -> None:
    event, asked = await _event(tap), _words(tap)
    table = standings(event)
    page = page_of([*range(len(table))], tap.number(asked[0]) if asked else 0)
    lines = [f"### {title(event)}"]
    for line in (table[index] for index in page.ids):
        by_round = " + ".join(
            "–" if points is None else decimal(points) for points in line.by_round
        )
        rivals = _("opponents {points}", points=decimal(line.opposition, "0.##"))
        lines += [
            standing(event, line, ()),
            *([f"-# {by_round} · {rivals}"] if event.rounds else []),
        ]
    lines += [*interventions(event)][-10:]
    lines.append(page.beneath(progress(event)))
    picture = picture_of(event, table) if any(line.points for line in table) else None
    buttons = arrows(page.number, page.last, partial(route, "event", event))
    # With the event's own controls, since its message may have been deleted.
    rows = controls(event) if event.is_open else []
    rows = [[b for b in row if getattr(b.does, "verb", "") != "event"] for row in rows]
    await (tap.reply if asked else tap.add)(Screen("\n".join(lines), picture, [buttons, *rows]))


@tapped("event-rules")
async def explain(tap: Tap) -> None:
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


@tapped("event-run")
async def organise(tap: Tap) -> None:
    event = await _as_organiser(tap)
    match _words(tap):
        case []:
            await tap.reply(_panel(event, _official(tap)))
            return
        case ["end"]:
            text = _("End the event now? Games under way count as they stand.")
            if event.is_playing(event.number_of(tap.user.id)):
                text += " " + _("Your own counts as resigned.")
            if deeds.has_stake(event, tap.user.id):
                text += " " + _(
                    "You have entered, so the others are unrated, and nobody gets a title."
                )
            button = Button(_("End the event"), route("event-run", event, "end", _SURE), "danger")
            await _ask(tap, text, button)
            return
        case ["table", table_id]:
            text = _("End that game? It is scored as it stands.") + _stake(event, tap)
            sure = route("event-run", event, "table", tap.number(table_id), _SURE)
            await _ask(tap, text, Button(_("End the game"), sure, "danger"))
            return
        case ["free", whom]:
            text = _(
                "Free the seat of {name}? They lose that game, and are withdrawn.",
                name=f"<@{tap.number(whom)}>",
            )
            sure = route("event-run", event, "free", whom, _SURE)
            await _ask(tap, text + _stake(event, tap), Button(_("Free the seat"), sure, "danger"))
            return
        case ["remove"]:
            data: Any = tap.interaction.data
            user_id = tap.number("".join(data.get("values", ())[:1]))
            text = _("Remove {name} from the event, for good?", name=f"<@{user_id}>")
            text += _stake(event, tap)
            sure = route("event-run", event, "remove", user_id, _SURE)
            await _ask(tap, text, Button(_("Remove"), sure, "danger"))
            return
    async with service.change(tap.bot.tables, event.id) as held:
        match _words(tap):
            case ["end", "sure"]:
                await deeds.end(held, _official(tap))
            case ["table", table_id, "sure"]:
                await deeds.end_table(held, _official(tap), tap.number(table_id))
            case ["remove", whom, "sure"]:
                await deeds.remove(held, _official(tap), tap.number(whom))
            case ["free", whom, "sure"] if tap.is_moderator:
                await deeds.free_seat(held, _official(tap), tap.number(whom))
            case _:
                raise UnknownControl
    await show(tap, event.id)
    await tap.note(Screen(_("Done.")), in_place=True)


def _stake(event: Event, tap: Tap) -> str:
    if not deeds.has_stake(event, tap.user.id):
        return ""
    return " " + _(
        "You have entered this event, so the game is then unrated, the standings name you, and "
        "you can win no title."
    )


def _official(tap: Tap) -> Official:
    return Official(tap.user.id, tap.is_moderator)


def _panel(event: Event, official: Official) -> Screen:
    if not event.is_open:
        raise Refusal("This event is over.")
    text, may_intervene = (
        f"### {title(event)}\n{progress(event)}",
        deeds.may_intervene(event, official),
    )
    choices = [
        Choice(
            _("Table #{number}", number=table_number(match.table_id)),
            route("event-run", event, "table", match.table_id),
            ", ".join(one_line(event.entrants[number].name) for number in match.seats),
        )
        for match in event.matches
        if may_intervene and not match.places
    ]
    controls: list[Control] = [
        Menu(_("End a game as it stands…"), choices[first : first + MOST_CHOICES])
        for first in range(0, len(choices), MOST_CHOICES)
    ]
    label = _("Call it off") if event.stage is Stage.GATHERING else _("End the event")
    controls.append([Button(label, route("event-run", event, "end"), "danger")])
    if not may_intervene:
        note = _("You have entered, so only a moderator can now remove a person or end a game.")
        return Screen(f"{text}\n-# {note}", controls=controls)
    people = PeopleMenu(_("Remove a person…"), route("event-run", event, "remove"))
    return Screen(text, controls=controls, people=people)


async def _ask(tap: Tap, text: str, button: Button) -> None:
    await tap.reply(Screen(text, controls=[[button, Button(_("Cancel"), Route("cancel"))]]))


async def _event(tap: Tap, *, to_leave: bool = False) -> Event:
    event_id = tap.number(tap.route.arg.partition("|")[0])
    if event_id.bit_length() > 63:
        raise UnknownControl
    return await deeds.read(tap.bot.tables, sight_of(tap), event_id, to_leave=to_leave)


async def _as_organiser(tap: Tap) -> Event:
    event = await _event(tap)
    deeds.require_organiser(event, _official(tap))
    return event


def _words(tap: Tap) -> list[str]:
    return tap.route.arg.split("|")[1:]
