"""Going away and coming back, by typing or by taps."""

from collections.abc import Sequence
from datetime import datetime

from babel.dates import format_skeleton

from bot.events import actions
from bot.people import queue
from bot.records.event import Event
from bot.records.pace import DAY, Pace
from bot.records.people import Person
from bot.time import absences
from bot.time.calendar import local
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Timestamp, Verb
from cogs.kit.screen import Button, Screen
from cogs.kit.text import literal, shorten
from cogs.me.changing import Unsettled, changing, is_off, is_one_of, refused, which
from cogs.me.settings_panel import panel
from cogs.when.date_ranges import Absence, absence_text, read_absence
from cogs.when.quiet_hours import moment_text
from cogs.widgets.moment_picker import day_question, local_time, moment_question
from cogs.wording.tables import FACES, title_of, when
from locales import _, listing, locale, pgettext
from rules.contract import Refusal


def set_away(person: Person, text: str, now: int, typed_at: int = 0) -> str:
    if is_off(text) or _is_back(text):
        return _end(person, now, with_plan=is_off(text))
    here = local(person.zone, now)
    try:
        reading, *others = readings = read_absence(text, local(person.zone, typed_at or now))
        if others:
            raise Unsettled(lambda _then: _ask_start(which(text), here, readings))
        if reading.end is None and _stamp(reading.start) <= now + absences.FURTHEST:
            raise Unsettled(lambda _then: _ask_return(reading.start or here))
        return _go_away(person, now, reading)
    except Refusal as refusal:
        why = refused("away", refusal)
        raise Unsettled(lambda _then: _ask_start(why, here)) from None


@tapped(Verb.AWAY)
async def choose_absence(tap: Tap, start: Timestamp | None = None, end: Timestamp = 0) -> None:
    now = tap.bot.now()
    if start is None:
        await tap.reply(_ask_start("", await local_time(tap)))
    elif not end:
        await tap.reply(_ask_return(await local_time(tap, max(start, now))))
    else:
        try:
            async with changing(tap) as person:
                begins = local(person.zone, start) if start > now else None
                said = _go_away(person, now, Absence(begins, local(person.zone, end)))
        except Refusal as refusal:
            await tap.reply(_ask_start(refused("away", refusal), await local_time(tap)))
        else:
            await tap.reply(panel(person, now, [f"✅ {said}", *await clocks_that_run_on(tap)]))


@tapped(Verb.AWAY_CANCEL)
async def cancel_plan(tap: Tap) -> None:
    async with changing(tap) as person:
        absences.drop_plan(person, tap.bot.now())
    await tap.reply(panel(person, tap.bot.now(), ["✅ " + _("You have no absence planned.")]))


async def clocks_that_run_on(tap: Tap) -> list[str]:
    tables = [table for table, _loaded in await queue.tables_of(tap.bot.tables, tap.user.id)]
    names = [
        title_of(table)
        for table in tables
        if table.seat_of(tap.user.id) is not None
        and (table.pace is Pace.LIVE or not table.terms.waits_for_late_players)
    ]
    events = await actions.entered(tap.bot.tables, tap.user.id)
    names += dict.fromkeys(map(kind_of, events))
    if not names:
        return []
    text = _(
        "Events and live tables wait for nobody, so your clock runs on and you are pinged at: "
        "{tables}.",
        tables=literal(shorten(listing(names), 500)),
    )
    return [f"⚠️ {text}"]


def kind_of(event: Event) -> str:
    game = FACES[event.game].title
    return _("{game} league", game=game) if event.season else _("{game} event", game=game)


def _is_back(text: str) -> bool:
    return is_one_of(text, lambda: pgettext("typed", "back, I'm back, I am back, now, 0"))


def _end(person: Person, now: int, *, with_plan: bool) -> str:
    said = _("Welcome back. Your clocks run again.") if person.absence(now) else ""
    absences.come_back(person, now)
    if with_plan and person.planned_absence(now):
        absences.drop_plan(person, now)
        said += " " + _("You have no absence planned.")
    return said.lstrip() or _("You are not away.")


def _go_away(person: Person, now: int, wanted: Absence) -> str:
    zone, planned = literal(person.zone), person.planned_absence(now)
    read = {"moment": absence_text(wanted), "zone": zone}
    start, end = (_stamp(moment) for moment in wanted)
    try:
        span = absences.go_away(person, now, end, start)
    except absences.AlreadyPast:
        raise Refusal(
            "I read that as **{moment}**, {zone} time, which has passed. `off` ends an absence.",
            **read,
        ) from None
    except absences.TooFarAhead:
        raise Refusal(
            "I read that as **{moment}**, {zone} time, but an absence begins within {days} days.",
            **read,
            days=absences.FURTHEST // DAY,
        ) from None
    except absences.TooLong as error:
        raise Refusal(
            "I read that as **{moment}**, {zone} time, but an absence lasts {days} days at most: "
            "until {latest}. For longer, pause your tables with `/table pace`.",
            **read,
            days=absences.LONGEST // DAY,
            latest=when(error.latest, "f"),
        ) from None
    first, last = (moment_text(local(person.zone, moment)) for moment in span)
    if span.start > now:
        said = _(
            "You will be away from **{start}** until **{end}**, {zone} time.",
            start=first,
            end=last,
            zone=zone,
        )
    else:
        said = _("You are away until **{moment}**, {zone} time.", moment=last, zone=zone)
    if planned and start > now and planned != span:
        said += " " + _("That replaces the absence from {start}.", start=when(planned.start, "f"))
    patience = _(
        "After {days} days away, a table that waits for you may go on without you.",
        days=absences.LONGEST_WAIT // DAY,
    )
    return f"{said} {patience}"


def _ask_start(why: str, now: datetime, readings: Sequence[Absence] = ()) -> Screen:
    buttons = [Button(_label(absence), Verb.AWAY(*map(_stamp, absence))) for absence in readings]
    if not buttons:
        why = "\n".join([why, _("From which day are you away?")]).lstrip()
        buttons = [Button(_("From now"), Verb.AWAY(0), "primary")]
    return day_question(why, now, lambda day: Verb.AWAY(_stamp(day)), Verb.AWAY(), buttons)


def _ask_return(start: datetime) -> Screen:
    text = _("If you leave on **{start}**, when are you back?", start=moment_text(start))
    return moment_question(text, start, Verb.AWAY(_stamp(start)))


def _label(absence: Absence) -> str:
    """Two dates in full are too long for a button."""
    if not (absence.start and absence.end):
        return absence_text(absence)
    days = (format_skeleton("MMMEd", at, at.tzinfo, locale=locale()) for at in absence if at)
    return " – ".join(f"{day} {at:%H:%M}" for day, at in zip(days, absence, strict=True))


def _stamp(moment: datetime | None) -> int:
    return max(1, int(moment.timestamp())) if moment else 0
