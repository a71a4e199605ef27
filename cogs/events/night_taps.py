"""**I'm here**, and the organiser's controls for an event's time."""

from typing import Literal

from bot.events import actions, rescheduling, service
from bot.records.event import Event, Stage
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Timestamp, Verb
from cogs.discord_io.viewer import sight_of
from cogs.events.taps import official_of, read, show
from cogs.kit.screen import Button, Screen
from cogs.widgets.moment_picker import local_time, moment_question
from cogs.widgets.starts import start_text
from cogs.wording.tables import when
from locales import _


@tapped(Verb.EVENT_HERE)
async def here(tap: Tap, event_id: Number) -> None:
    event = await actions.read(tap.bot.tables, sight_of(tap), event_id, from_anywhere=True)
    async with service.change(tap.bot.tables, event.id) as loaded:
        await actions.answer_roll_call(loaded, tap.user)
    event = await show(tap, event.id)
    if event.stage is Stage.GATHERING and not event.roll_call:
        text = _("It now starts {when}, and I will ask you again.", when=when(loaded.begins_at))
    elif event.rounds and not event.has_seated(event.number_of(tap.user.id) or 0):
        text = _("You play from the next round, and I will ping you with your table.")
    else:
        text = _("You are in, and I will ping you with your table.")
    await tap.note(Screen(text))


@tapped(Verb.EVENT_MOVE)
async def move(tap: Tap, event_id: Number, which: Literal["one", "all"], to: Timestamp = 0) -> None:
    event, official = await read(tap, event_id), official_of(tap)
    rescheduling.require_movable(event, official)
    if to <= tap.bot.now():
        again = Verb.EVENT_MOVE(event.id, which)
        await tap.reply(moment_question(_("When does it start?"), await local_time(tap), again))
        return
    async with service.change(tap.bot.tables, event.id) as loaded:
        await rescheduling.move(loaded, official, to, for_good=which == "all")
    await _show_moved(tap, loaded.event)


@tapped(Verb.EVENT_SKIP)
async def skip(tap: Tap, event_id: Number, starts_at: Timestamp) -> None:
    async with service.change(tap.bot.tables, (await read(tap, event_id)).id) as loaded:
        await rescheduling.skip(loaded, official_of(tap), starts_at)
    await _show_moved(tap, loaded.event)


def time_buttons(event: Event) -> list[Button]:
    """For **Organise…**."""
    if event.stage is not Stage.GATHERING:
        return []
    if not event.series:
        label = _("Move the start…") if event.starts_at else _("Set a start…")
        return [Button(label, Verb.EVENT_MOVE(event.id, "one"))]
    return [
        Button(_("Skip this night"), Verb.EVENT_SKIP(event.id, event.starts_at)),
        Button(_("Move this night…"), Verb.EVENT_MOVE(event.id, "one")),
        Button(_("Move every night…"), Verb.EVENT_MOVE(event.id, "all")),
    ]


async def _show_moved(tap: Tap, event: Event) -> None:
    await show(tap, event.id)
    await tap.reply(Screen(await start_text(tap, event.starts_at)))
