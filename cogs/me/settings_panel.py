"""The panel of `/reminders`: a person's settings, and the controls for the common changes."""

from collections.abc import Iterator, Sequence

from bot.records.people import Person, PingsBy
from bot.time.calendar import local
from cogs.board.fitting import Line, Rank, Space, fitting, written
from cogs.board.height import SCREEN
from cogs.discord_io.message import MOST_TEXT
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Choice, Control, Menu, Screen
from cogs.kit.text import literal
from cogs.when.quiet_hours import hours_text
from cogs.wording.tables import when
from locales import N_, _, ngettext

DELIVERIES = {
    PingsBy.CHANNEL: N_("In the channel"),
    PingsBy.DM: N_("By DM"),
    PingsBy.DIGEST: N_("One DM a day"),
    PingsBy.OFF: N_("Off"),
}
NIGHTS = ("21:00–06:00", "22:00–07:00", "23:00–08:00", "00:00–09:00")


def panel(person: Person, now: int, notes: Sequence[str] = ()) -> Screen:
    """On a phone, the `notes` of what has changed get room first."""
    controls, phone = [*_controls(person, now)], Space(SCREEN, MOST_TEXT)
    if not phone.above(controls).holds("\n".join(notes)):
        controls = [[panel_button()]]
    settings = "\n".join(["### " + _("Your reminders"), *_settings(person, now)])
    terms = _(
        "In quiet hours and while you are away, nobody pings you and your clock stands still. "
        "Live tables ignore both, and events ignore absences."
    )
    lines = [
        *map(Line, notes),
        Line(settings, Rank.PERSONAL if notes else Rank.ALWAYS),
        Line(f"-# {terms}", Rank.SMALL_PRINT),
    ]
    return Screen(written(lines, fitting(lines, phone.above(controls))), controls=controls)


def panel_button() -> Button:
    return Button(_("Reminders"), Verb.REMINDERS(), emoji="🔔")


def _settings(person: Person, now: int) -> Iterator[str]:
    yield "🔔 " + _("Pings: **{where}**", where=_(DELIVERIES[person.delivery]))
    time = f"{local(person.zone, now):%H:%M}"
    yield "🌍 " + _("Time zone: **{zone}**, now {time}", zone=literal(person.zone), time=time)
    if person.quiet:
        yield "🌙 " + _("Quiet hours: **{hours}**", hours=hours_text(person.quiet))
    else:
        yield "🌙 " + _("Quiet hours: **none**")
    if absence := person.absence(now):
        yield "🧳 " + _("Away: until {time}", time=when(absence.end, "f"))
    if planned := person.planned_absence(now):
        start, end = (when(moment, "f") for moment in planned)
        yield "🧳 " + _("Away: from {start} until {end}", start=start, end=end)
    if not (absence or planned):
        yield "🧳 " + _("Away: **no**")


def _controls(person: Person, now: int) -> Iterator[Control]:
    yield [
        Button(
            _(name),
            Verb.REMINDERS("where", how),
            "primary" if how is person.delivery else "secondary",
        )
        for how, name in DELIVERIES.items()
    ]
    nights = [Choice(hours, Verb.REMINDERS("quiet", hours), emoji="🌙") for hours in NIGHTS]
    nights.append(Choice(_("Other hours…"), Verb.QUIET()))
    nights += [Choice(_("No quiet hours"), Verb.REMINDERS("quiet", "off"))] if person.quiet else []
    yield Menu(_("Quiet hours…"), nights)
    lengths = {f"{n}d": ngettext("{count} day", "{count} days", n) for n in (1, 3)}
    lengths |= {f"{n}w": ngettext("{count} week", "{count} weeks", n) for n in (1, 2)}
    choices = [
        Choice(label, Verb.REMINDERS("away", text), emoji="🧳") for text, label in lengths.items()
    ]
    choices.append(Choice(_("Other dates…"), Verb.AWAY()))
    yield Menu(_("Going away for…"), choices)
    row = []
    if person.absence(now):
        row.append(Button(_("I am back"), Verb.REMINDERS("away", "back"), "success"))
    if person.planned_absence(now):
        row.append(Button(_("Cancel planned absence"), Verb.AWAY_CANCEL()))
    row.append(Button(_("Time zone…"), Verb.ZONE(), emoji="🌍"))
    if person.tips:
        row.append(Button(_("No more tips"), Verb.REMINDERS("tips", "off"), emoji="🎓"))
    else:
        row.append(Button(_("Give me tips"), Verb.REMINDERS("tips", "on"), emoji="🎓"))
    if person.worded:
        row.append(Button(_("Play with pictures"), Verb.REMINDERS("worded", "off"), emoji="🖼️"))
    else:
        row.append(Button(_("Play without pictures"), Verb.REMINDERS("worded", "on"), emoji="🗣️"))
    yield row
