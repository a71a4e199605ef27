"""`/reminders`: where and when a person is reminded, and how they are spoken to."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import msgspec
from discord import app_commands
from discord.ext import commands

from bot.people import questions
from bot.records.people import Person, PingsBy
from bot.time.calendar import DIGEST_HOUR, local
from cogs.discord_io import ids
from cogs.discord_io.tap import Interaction, Tap, tapped
from cogs.discord_io.verbs import Number, UnknownControl, Verb
from cogs.kit.screen import MOST_CHOICES
from cogs.me.away import clocks_that_run_on, set_away
from cogs.me.changing import Unsettled, changing
from cogs.me.quiet import set_quiet
from cogs.me.settings_panel import DELIVERIES, NIGHTS, panel
from cogs.me.zone_taps import set_zone, zone_label
from cogs.when.date_ranges import absence_text, read_absence
from cogs.when.quiet_hours import hours_text, read_hours
from cogs.when.zones import suggest_zones
from locales import N_, _
from rules.contract import Refusal

Typed = app_commands.Range[str, 1, 100]


class Reminders(commands.Cog):
    @app_commands.command(description=N_("How you are reminded: DMs, time zone, quiet hours, away"))
    @app_commands.describe(
        where=N_("Where your pings and reminders go"),
        zone=N_("Your time zone: Berlin, Europe/Berlin, UTC+2, or off"),
        quiet=N_("No pings, and your clock stops. 12 hours at most: 22-7, or off"),
        away=N_(
            "Until when, or a range. 90 days at most: Monday at 9, 3 days, 15-19 March, or off"
        ),
    )
    @app_commands.choices(
        where=[app_commands.Choice(name=name, value=how.value) for how, name in DELIVERIES.items()]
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
        now = interaction.client.now()
        return [
            app_commands.Choice(name=zone_label(zone, now), value=zone)
            for zone in suggest_zones(typed[:100], now)[:MOST_CHOICES]
        ]

    @reminders.autocomplete("quiet")
    async def hours(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = [hours_text(hours) for hours in read_hours(typed)]
        except Refusal:
            found = [hours for hours in NIGHTS if hours.startswith(typed)]
        return [app_commands.Choice(name=hours, value=hours) for hours in found]

    @reminders.autocomplete("away")
    async def dates(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """How the text so far is read."""
        bot = interaction.client
        person = await bot.tables.person(interaction.user.id)
        try:
            found = read_absence(typed, local(person.zone, bot.now()))
        except Refusal:
            found = []
        texts = [absence_text(absence) for absence in found[:MOST_CHOICES]]
        return [app_commands.Choice(name=text, value=text) for text in texts]


@tapped(Verb.REMINDERS)
async def change_one(tap: Tap, setting: str = "", text: str = "") -> None:
    if setting and setting not in _SETTERS:
        raise UnknownControl
    await _change(tap, {setting: text} if setting else {})


@tapped(Verb.REMINDERS_KEPT)
async def change_the_rest(tap: Tap, asked: Number) -> None:
    async with questions.answering(tap.bot.tables, tap.user.id, asked) as question:
        given = msgspec.json.decode(question.rest, type=dict[str, str])
        await _change(tap, given, question.asked_at)


async def _change(tap: Tap, given: Mapping[str, str], typed_at: int = 0) -> None:
    """Keep what is understood, and ask about the first setting that is not. The rest waits."""
    now = tap.bot.now()
    if not given:
        await tap.reply(panel(await tap.bot.tables.person(tap.user.id), now))
        return
    setters = _SETTERS | {"away": partial(set_away, typed_at=typed_at)}
    notes: list[str] = []
    unsettled: dict[str, Unsettled | None] = {}
    async with changing(tap) as person:
        for setting, text in given.items():
            try:
                if setting == "away" and "zone" in unsettled:  # It is read in that zone.
                    unsettled[setting] = None
                else:
                    notes.append(f"✅ {setters[setting](person, text, now)}")
            except Unsettled as question:
                unsettled[setting] = question
    if given.keys() - unsettled.keys() >= {"away"} and person.away and person.away[-1].end > now:
        notes += await clocks_that_run_on(tap)
    if first := next(iter(unsettled.values()), None):
        rest = {setting: given[setting] for setting in [*unsettled][1:]}
        screen = first.screen(await _kept(tap, rest) if rest else "")
        notes += [_("I will come to `{option}` next.", option=setting) for setting in [*rest][:1]]
        await tap.reply(replace(screen, text="\n".join([*notes, screen.text])))
    else:
        await tap.reply(panel(person, now, notes))


async def _kept(tap: Tap, rest: Mapping[str, str]) -> str:
    """The id of the control that takes these settings up again."""
    question = await questions.keep(tap.bot.tables, tap.user.id, tap.interaction.id, rest)
    return ids.write(Verb.REMINDERS_KEPT(question.id))


def _set_delivery(person: Person, text: str, now: int) -> str:
    if text not in DELIVERIES:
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
    "zone": set_zone,
    "quiet": set_quiet,
    "away": set_away,
    "tips": _set_tips,
    "worded": _set_worded,
}
