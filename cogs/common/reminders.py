"""`/reminders`: where and when a person is reminded, at all of their tables."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime

from discord import app_commands
from discord.ext import commands

from bot.records.pace import DAY
from bot.records.people import Delivery, Person
from bot.store import people
from bot.tables import absences
from bot.tables.calendar import zone_named
from cogs.common.times import MOST_QUIET_HOURS, hours_text, read_hours, read_return
from cogs.common.zones import read_zone, suggest_zones
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Route, Screen
from cogs.kit.tables import when
from cogs.kit.tap import Interaction, Tap, UnknownControl, tapped
from cogs.kit.text import folded, listed, literal
from rules.contract import Refusal

Typed = app_commands.Range[str, 1, 100]

_DELIVERIES = {
    Delivery.CHANNEL: "In the channel",
    Delivery.DM: "By DM",
    Delivery.OFF: "Off",
}
_CLEARING = ("off", "none", "no", "clear", "reset")
_BACK = (*_CLEARING, "back", "imback", "iamback", "now", "0")
_ABSENCES = ("1 day", "3 days", "1 week", "2 weeks")
_NIGHTS = ("21:00–06:00", "22:00–07:00", "23:00–08:00", "00:00–09:00")
_LONGEST = f"{absences.LONGEST // DAY} days"


class _WhichDate(Refusal):
    def __init__(self, text: str, readings: list[datetime]) -> None:
        days = listed((_day(reading) for reading in readings), "or")
        super().__init__(f"Does **{literal(text)}** mean {days}? Tap the one that you mean.")
        self.readings = readings


class Reminders(commands.Cog):
    @app_commands.command(description="How you are reminded: DMs, time zone, quiet hours, away")
    @app_commands.describe(
        where="Where your pings and reminders go",
        zone="Your time zone: Berlin, Europe/Berlin, UTC+2, or off",
        quiet=f"No pings, and your clock stops. {MOST_QUIET_HOURS} hours at most: 22-7, or off",
        away=f"Until when, {_LONGEST} at most: 5 Jan, 2027-01-05, 3 days, or off",
    )
    @app_commands.choices(
        where=[app_commands.Choice(name=name, value=how.value) for how, name in _DELIVERIES.items()]
    )
    async def reminders(
        self,
        interaction: Interaction,
        where: str | None = None,
        zone: Typed | None = None,
        quiet: Typed | None = None,
        away: Typed | None = None,
    ) -> None:
        # The zone comes before the date, which is read in it.
        given = {"where": where, "zone": zone, "quiet": quiet, "away": away}
        await _change(await Tap.begin(interaction), {k: v for k, v in given.items() if v})

    @reminders.autocomplete("zone")
    async def zones(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        now = interaction.client.tables.clocks.now()
        return [
            app_commands.Choice(name=f"{zone} (now {_local(zone, now):%H:%M})", value=zone)
            for zone in suggest_zones(typed[:100], now)[:MOST_CHOICES]
        ]


@tapped("reminders")
async def change_one(tap: Tap) -> None:
    setting, _, text = tap.route.arg.partition("|")
    if setting and setting not in _SETTERS:
        raise UnknownControl
    await _change(tap, {setting: text} if setting else {})


async def _change(tap: Tap, given: Mapping[str, str]) -> None:
    """Keep what can be understood, and say what became of each argument."""
    now = tap.bot.tables.clocks.now()
    notes: list[str] = []
    answers: list[Button] = []
    if given:
        async with tap.bot.tables.change_person(tap.user.id) as person:
            for setting, text in given.items():
                try:
                    notes.append(f"✅ {_SETTERS[setting](person, text, now)}")
                except _WhichDate as question:
                    notes.append(f"❓ {question}")
                    answers = [
                        Button(_day(day), _route("away", f"{day:%Y-%m-%d %H:%M}"), "primary")
                        for day in question.readings
                    ]
                except Refusal as refusal:
                    notes.append(f"⚠️ `{setting}` is unchanged. {refusal}")
    else:
        async with tap.bot.store.reading() as db:
            person = await people.person(db, tap.user.id)
    text = "\n".join([*notes, "### Your reminders", *_settings(person, now)])
    await tap.reply(Screen(text, controls=[answers] if answers else list(_controls(person, now))))


def _set_delivery(person: Person, text: str, now: int) -> str:
    if text not in _DELIVERIES:
        raise UnknownControl
    person.delivery = Delivery(text)
    return {
        Delivery.CHANNEL: "I will ping you where each game is played.",
        Delivery.DM: "I will DM you. If your DMs are closed, I go back to the channel.",
        Delivery.OFF: "I will not ping you at all. Your clock still runs: `/turns` shows it.",
    }[person.delivery]


def _set_zone(person: Person, text: str, now: int) -> str:
    person.zone = "UTC" if folded(text) in _CLEARING else read_zone(text, now)
    said = f"Your time zone is **{literal(person.zone)}**, "
    said += f"where it is {_local(person.zone, now):%H:%M} now."
    if person.zone.startswith(("UTC+", "UTC-")):
        said += " An offset ignores daylight saving time; a city follows it."
    return said


def _set_quiet(person: Person, text: str, now: int) -> str:
    if folded(text) in _CLEARING:
        person.quiet = None
        return "You have no quiet hours."
    person.quiet = read_hours(text)
    return f"Your quiet hours are **{hours_text(person.quiet)}**, {literal(person.zone)} time."


def _set_away(person: Person, text: str, now: int) -> str:
    if folded(text) in _BACK:
        was_away = person.absence(now)
        absences.set_return(person, now, now)
        return "Welcome back. Your clocks run again." if was_away else "You are not away."
    reading, *others = readings = read_return(text, _local(person.zone, now))
    if others:
        raise _WhichDate(text, readings)
    until, latest = int(reading.timestamp()), absences.latest_return(person, now)
    understood = f"**{_day(reading)}, {reading:%H:%M}**, {literal(person.zone)} time"
    if until <= now:
        raise Refusal(f"I read that as {understood}, which has passed. `off` ends an absence.")
    if until > latest:
        raise Refusal(
            f"I read that as {understood}, but an absence lasts {_LONGEST} at most: "
            f"until {when(latest, 'f')}. For longer, pause your tables with `/table pace`."
        )
    absences.set_return(person, now, until)
    return (
        f"You are away until {understood}. After {absences.PATIENCE // DAY} days away, "
        "a table that waits for you may go on without you."
    )


_SETTERS: dict[str, Callable[[Person, str, int], str]] = {
    "where": _set_delivery,
    "zone": _set_zone,
    "quiet": _set_quiet,
    "away": _set_away,
}


def _settings(person: Person, now: int) -> Iterator[str]:
    absence = person.absence(now)
    yield f"🔔 Pings: **{_DELIVERIES[person.delivery]}**"
    zone = f"🌍 Time zone: **{literal(person.zone)}**, now {_local(person.zone, now):%H:%M}"
    yield f"{zone}. Set yours with `/reminders zone`" if person.zone == "UTC" else zone
    yield f"🌙 Quiet hours: **{hours_text(person.quiet) if person.quiet else 'none'}**"
    yield f"🧳 Away: until {when(absence.end, 'f')}" if absence else "🧳 Away: **no**"
    yield (
        "-# In quiet hours and while you are away, nobody pings you and your clock stands still. "
        "Live tables ignore both."
    )


def _controls(person: Person, now: int) -> Iterator[Control]:
    yield [
        Button(name, _route("where", how), "primary" if how is person.delivery else "secondary")
        for how, name in _DELIVERIES.items()
    ]
    nights = [Choice(hours, _route("quiet", hours), emoji="🌙") for hours in _NIGHTS]
    nights += [Choice("No quiet hours", _route("quiet", "off"))] if person.quiet else []
    yield Menu("Quiet hours…", nights)
    yield Menu("Going away for…", [Choice(t, _route("away", t), emoji="🧳") for t in _ABSENCES])
    if person.absence(now):
        yield [Button("I am back", _route("away", "off"), "success")]


def _route(setting: str, text: str) -> Route:
    return Route("reminders", arg=f"{setting}|{text}")


def _local(zone: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, zone_named(zone))


def _day(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y}"
