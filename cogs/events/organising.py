"""**Organise…**: removing a person, and ending a game or the event."""

from typing import Literal

from bot.events import actions, service
from bot.events.actions import Official
from bot.records.event import Event, Stage
from bot.records.table import table_number
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Sure, Verb
from cogs.events.message import progress, title
from cogs.events.night_taps import time_buttons
from cogs.events.taps import official_of, read, show
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, PeopleMenu, Screen
from cogs.kit.text import one_line
from cogs.widgets.confirm import SURE, confirm
from locales import _
from rules.contract import Refusal

_MOST_GAMES_LISTED = 3 * MOST_CHOICES
"""A league may have more. A moderator can end any from its own table."""


@tapped(Verb.EVENT_RUN)
async def organise(
    tap: Tap,
    event_id: Number,
    action: Literal["", "end", "table", "remove", "free"] = "",
    subject: Number | Literal["sure"] = 0,
    sure: Sure = None,
) -> None:
    """`subject` is a table or a user. Ending the event has none, so its "sure" comes there."""
    event, official = await read(tap, event_id), official_of(tap)
    actions.require_organiser(event, official)
    if isinstance(subject, str):
        sure, subject = SURE, 0
    if not action:
        await tap.reply(_panel(event, official))
    elif not sure:
        chosen = [user.id for user in tap.chosen_people]
        await _ask(tap, event, action, chosen[0] if chosen else subject)
    else:
        async with service.change(tap.bot.tables, event.id) as loaded:
            match action:
                case "end":
                    await actions.end(loaded, official)
                case "table":
                    await actions.end_table(loaded, official, subject)
                case "remove":
                    await actions.remove(loaded, official, subject)
                case "free":
                    await actions.free_seat(loaded, official, subject)
        await show(tap, event.id)
        await tap.note(Screen(_("Done.")), in_place=True)


async def _ask(tap: Tap, event: Event, action: str, subject: int) -> None:
    name = f"<@{subject}>"
    match action:
        case "end":
            text, label = _ending_text(event, tap.user.id), _("End the event")
        case "table":
            text, label = _("End that game? It is scored as it stands."), _("End the game")
        case "remove":
            text, label = _("Remove {name} from the event, for good?", name=name), _("Remove")
        case _ if event.season:
            text = _("Withdraw {name}? They lose all their games that still run.", name=name)
            label = _("Free the seat")
        case _:
            text = _("Free the seat of {name}? They lose that game, and are withdrawn.", name=name)
            label = _("Free the seat")
    if action != "end" and actions.has_stake(event, tap.user.id):
        text += " " + _(
            "You have entered this event, so the game is then unrated, the standings name you, and "
            "you can win no title."
        )
    await confirm(tap, text, (label, Verb.EVENT_RUN(event.id, action, subject, SURE)))


def _ending_text(event: Event, user_id: int) -> str:
    text = _("End the event now? Games under way count as they stand.")
    if event.season:
        text += " " + _("No season follows.")
    if event.series:
        text += " " + (_("The next night follows.") if event.rounds else _("No night follows."))
    if event.is_playing(event.number_of(user_id)):
        text += " " + _("Your own counts as resigned.")
    if actions.could_gain_by_ending(event, user_id):
        text += " " + _("You have entered, so the others are unrated, and nobody gets a title.")
    return text


def _panel(event: Event, official: Official) -> Screen:
    if not event.is_open:
        raise Refusal("This event is over.")
    text, may_intervene = (
        f"### {title(event)}\n{progress(event)}",
        actions.may_intervene(event, official),
    )
    choices = [
        Choice(
            _("Table #{number}", number=table_number(match.table_id)),
            Verb.EVENT_RUN(event.id, "table", match.table_id),
            ", ".join(one_line(event.entrants[number].name) for number in match.seats),
        )
        for match in event.matches
        if may_intervene and match.table_id and not match.places
    ]
    choices = choices[:_MOST_GAMES_LISTED]
    controls: list[Control] = [
        Menu(_("End a game as it stands…"), choices[first : first + MOST_CHOICES])
        for first in range(0, len(choices), MOST_CHOICES)
    ]
    controls.append(time_buttons(event))
    label = _("Call it off") if event.stage is Stage.GATHERING else _("End the event")
    controls.append([Button(label, Verb.EVENT_RUN(event.id, "end"), "danger")])
    if not may_intervene:
        note = _("You have entered, so only a moderator can now remove a person or end a game.")
        return Screen(f"{text}\n-# {note}", controls=controls)
    people = PeopleMenu(_("Remove a person…"), Verb.EVENT_RUN(event.id, "remove"))
    return Screen(text, controls=controls, people=people)
