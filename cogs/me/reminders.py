"""`/reminders`: where and when a person is reminded, and how they are spoken to."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime

from discord import app_commands
from discord.ext import commands

from bot.events import actions
from bot.people import queue
from bot.records.pace import DAY, Pace
from bot.records.people import Person, PingsBy
from bot.time import absences
from bot.time.calendar import DIGEST_HOUR, next_digest, zone_named
from cogs.discord_io.tap import Interaction, Tap, tapped
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Screen
from cogs.kit.text import literal, shorten
from cogs.kit.typed import Ambiguous, key_of, spellings_in, tidied, understood
from cogs.me.zone_taps import times_now, zone_buttons, zone_label
from cogs.when.times import hours_text, moment_text, read_hours, read_return
from cogs.when.zones import WhichZone, read_zone, suggest_zones
from cogs.wording.tables import FACES, title_of, when
from locales import N_, _, language, listing, ngettext, pgettext, speaking
from rules.contract import Refusal
from rules.phrase import Phrase

Typed = app_commands.Range[str, 1, 100]

_DELIVERIES = {
    PingsBy.CHANNEL: N_("In the channel"),
    PingsBy.DM: N_("By DM"),
    PingsBy.DIGEST: N_("One DM a day"),
    PingsBy.OFF: N_("Off"),
}
_NIGHTS = ("21:00–06:00", "22:00–07:00", "23:00–08:00", "00:00–09:00")


class Reminders(commands.Cog):
    @app_commands.command(description=N_("How you are reminded: DMs, time zone, quiet hours, away"))
    @app_commands.describe(
        where=N_("Where your pings and reminders go"),
        zone=N_("Your time zone: Berlin, Europe/Berlin, UTC+2, or off"),
        quiet=N_("No pings, and your clock stops. 12 hours at most: 22-7, or off"),
        away=N_("Until when, 90 days at most: Monday at 9, 5 Jan, 3 days, or off"),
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
            app_commands.Choice(name=zone_label(zone, now), value=zone)
            for zone in suggest_zones(typed[:100], now)[:MOST_CHOICES]
        ]

    @reminders.autocomplete("quiet")
    async def hours(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = [hours_text(read_hours(typed))]
        except Refusal:
            found = [hours for hours in _NIGHTS if hours.startswith(typed)]
        return [app_commands.Choice(name=hours, value=hours) for hours in found]

    @reminders.autocomplete("away")
    async def dates(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_moments(interaction, typed)


async def suggest_moments(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """How the text so far is read."""
    tables = interaction.client.tables
    person = await tables.person(interaction.user.id)
    try:
        found = read_return(typed, _local(person.zone, tables.clocks.now()))
    except Refusal:
        found = []
    return [app_commands.Choice(name=moment_text(at), value=_written(at)) for at in found]


@tapped(Verb.REMINDERS)
async def change_one(tap: Tap, setting: str = "", text: str = "") -> None:
    if setting and setting not in _SETTERS:
        raise UnknownControl
    await _change(tap, {setting: text} if setting else {})


async def _change(tap: Tap, given: Mapping[str, str]) -> None:
    """Keep what can be understood, and say what became of each argument."""
    now = tap.bot.tables.clocks.now()
    notes: list[str] = []
    answers: list[Control] = []
    if not given:
        person = await tap.bot.tables.person(tap.user.id)
    else:
        async with tap.bot.tables.change_person(tap.user.id) as person:
            for setting, text in given.items():
                try:
                    if setting == "away" and answers:
                        raise Refusal("It is read in your time zone, so choose that first.")
                    notes.append(f"✅ {_SETTERS[setting](person, text, now)}")
                except (WhichZone, Ambiguous) as question:
                    notes.append(f"❓ {_(question.phrase)}")
                    answers += _answers(question, now)
                except UnknownControl:
                    raise
                except Refusal as refusal:
                    unchanged = _("`{option}` is unchanged.", option=setting)
                    notes.append(f"⚠️ {unchanged} {_(refusal.phrase)}")
            person.language = language()
            if person.delivery is PingsBy.DIGEST:
                person.digest_at = next_digest(person, now)
    if "away" in given and person.absence(now):
        notes += await _clocks_that_run_on(tap)
    if answers:
        await tap.reply(Screen("\n".join(notes), controls=answers))
    else:
        text = "\n".join([*notes, "### " + _("Your reminders"), *_settings(person, now)])
        await tap.reply(Screen(text, controls=[*_controls(person, now)]))


async def _clocks_that_run_on(tap: Tap) -> list[str]:
    tables = [table for table, _loaded in await queue.tables_of(tap.bot.tables, tap.user.id)]
    names = [
        title_of(table)
        for table in tables
        if table.seat_of(tap.user.id) is not None
        and (table.pace is Pace.LIVE or not table.terms.waits_for_late_players)
    ]
    events = await actions.entered(tap.bot.tables, tap.user.id)
    names += dict.fromkeys(_("{game} event", game=FACES[event.game].title) for event in events)
    if not names:
        return []
    text = _(
        "Events and live tables wait for nobody, so your clock runs on and you are pinged at: "
        "{tables}.",
        tables=literal(shorten(listing(names), 500)),
    )
    return [f"⚠️ {text}"]


def _answers(question: WhichZone | Ambiguous, now: int) -> list[Control]:
    if isinstance(question, Ambiguous):
        return [*question.screen().controls]
    return zone_buttons(question.zones, now) if question.zones else [*times_now(now)]


def _set_delivery(person: Person, text: str, now: int) -> str:
    if text not in _DELIVERIES:
        raise UnknownControl
    person.delivery = PingsBy(text)
    return {
        PingsBy.CHANNEL: _("I will ping you where each game is played."),
        PingsBy.DM: _("I will DM you. If your DMs are closed, I go back to the channel."),
        PingsBy.DIGEST: _(
            "I will DM you at {time} your time, on days when something waits. "
            "Live tables still ping you.",
            time=f"{DIGEST_HOUR:02}:00",
        ),
        PingsBy.OFF: _("I will not ping you at all. Your clock still runs: `/turns` shows it."),
    }[person.delivery]


def _set_zone(person: Person, text: str, now: int) -> str:
    person.zone = "UTC" if _clears(text) else read_zone(text, now)
    said = _(
        "Your time zone is **{zone}**, where it is {time} now.",
        zone=literal(person.zone),
        time=f"{_local(person.zone, now):%H:%M}",
    )
    if person.zone.startswith(("UTC+", "UTC-")):
        said += " " + _("An offset ignores daylight saving time; a city follows it.")
    return said


def _set_quiet(person: Person, text: str, now: int) -> str:
    if _clears(text):
        person.quiet = None
        return _("You have no quiet hours.")
    person.quiet = read_hours(text)
    hours, zone = hours_text(person.quiet), literal(person.zone)
    return _("Your quiet hours are **{hours}**, {zone} time.", hours=hours, zone=zone)


def _set_away(person: Person, text: str, now: int) -> str:
    if _clears(text, or_back=True):
        was_away = person.absence(now)
        absences.set_return(person, now, now)
        return _("Welcome back. Your clocks run again.") if was_away else _("You are not away.")
    reading, *others = readings = read_return(text, _local(person.zone, now))
    if others:
        raise Ambiguous(
            [(moment_text(at), Verb.REMINDERS("away", _written(at))) for at in readings],
            Phrase("What does **{text}** mean?", text=literal(shorten(text, 100))),
        )
    read = {"moment": moment_text(reading), "zone": literal(person.zone)}
    try:
        absences.go_away(person, now, int(reading.timestamp()))
    except absences.AlreadyPast:
        raise Refusal(
            "I read that as **{moment}**, {zone} time, which has passed. `off` ends an absence.",
            **read,
        ) from None
    except absences.TooLong as error:
        raise Refusal(
            "I read that as **{moment}**, {zone} time, but an absence lasts {days} days at most: "
            "until {latest}. For longer, pause your tables with `/table pace`.",
            **read,
            days=absences.LONGEST // DAY,
            latest=when(error.latest, "f"),
        ) from None
    return _(
        "You are away until **{moment}**, {zone} time. After {days} days away, "
        "a table that waits for you may go on without you.",
        **read,
        days=absences.LONGEST_WAIT // DAY,
    )


def _set_tips(person: Person, text: str, now: int) -> str:
    person.tips = text == "on"
    return _("Your first game of each kind has tips.") if person.tips else _("You get no tips.")


def _set_worded(person: Person, text: str, now: int) -> str:
    person.worded = text == "on"
    if person.worded:
        return _(
            "Your panels say every choice in words. **Describe**, under **More…**, "
            "tells all that a picture shows."
        )
    return _("Your panels rely on their pictures.")


_SETTERS: dict[str, Callable[[Person, str, int], str]] = {
    "where": _set_delivery,
    "zone": _set_zone,
    "quiet": _set_quiet,
    "away": _set_away,
    "tips": _set_tips,
    "worded": _set_worded,
}


def _clears(text: str, *, or_back: bool = False) -> bool:
    words = []
    for code in understood():
        with speaking(code):
            words += spellings_in(pgettext("typed", "off, none, no, clear, reset"))
            if or_back:
                words += spellings_in(pgettext("typed", "back, I'm back, I am back, now, 0"))
    return key_of(tidied(text)) in map(key_of, words)


def _settings(person: Person, now: int) -> Iterator[str]:
    yield "🔔 " + _("Pings: **{where}**", where=_(_DELIVERIES[person.delivery]))
    time = f"{_local(person.zone, now):%H:%M}"
    yield "🌍 " + _("Time zone: **{zone}**, now {time}", zone=literal(person.zone), time=time)
    if person.quiet:
        yield "🌙 " + _("Quiet hours: **{hours}**", hours=hours_text(person.quiet))
    else:
        yield "🌙 " + _("Quiet hours: **none**")
    if absence := person.absence(now):
        yield "🧳 " + _("Away: until {time}", time=when(absence.end, "f"))
    else:
        yield "🧳 " + _("Away: **no**")
    yield "-# " + _(
        "In quiet hours and while you are away, nobody pings you and your clock stands still. "
        "Live tables ignore both, and events ignore absences."
    )


def _controls(person: Person, now: int) -> Iterator[Control]:
    yield [
        Button(
            _(name),
            Verb.REMINDERS("where", how),
            "primary" if how is person.delivery else "secondary",
        )
        for how, name in _DELIVERIES.items()
    ]
    nights = [Choice(hours, Verb.REMINDERS("quiet", hours), emoji="🌙") for hours in _NIGHTS]
    nights += [Choice(_("No quiet hours"), Verb.REMINDERS("quiet", "off"))] if person.quiet else []
    yield Menu(_("Quiet hours…"), nights)
    lengths = {f"{n}d": ngettext("{count} day", "{count} days", n) for n in (1, 3)}
    lengths |= {f"{n}w": ngettext("{count} week", "{count} weeks", n) for n in (1, 2)}
    choices = [
        Choice(label, Verb.REMINDERS("away", text), emoji="🧳") for text, label in lengths.items()
    ]
    yield Menu(_("Going away for…"), choices)
    row = (
        [Button(_("I am back"), Verb.REMINDERS("away", "off"), "success")]
        if person.absence(now)
        else []
    )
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


def _local(zone: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, zone_named(zone))


def _written(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
