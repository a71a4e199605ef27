"""`/<game> event`."""

import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import Any

from discord import app_commands

from bot.events import actions
from bot.events.actions import FURTHEST_START, LONGEST_NAME, EventRequest
from bot.events.seating import MOST_ROUNDS
from bot.records.pace import DAY, Pace
from bot.time.calendar import zone_named
from cogs.discord_io.tap import Interaction, Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.events.taps import show
from cogs.kit.face import AnyFace
from cogs.kit.screen import Screen
from cogs.kit.text import literal, one_line
from cogs.kit.typed import Ambiguous, Typed
from cogs.lobby.new_command import Argument, command_of, options_given, table_arguments
from cogs.lobby.opening import venue_of
from cogs.me.reminders import suggest_moments
from cogs.when.moments import read_moment
from cogs.when.times import moment_text
from locales import N_, _
from rules.contract import Refusal
from rules.phrase import Phrase

_HOURS = (10, 14, 16, 18, 19, 20, 21)
"""Offered when a day is named without a time."""
_BARE_HOUR = re.compile(r"(?i)\b(at|um) +(1[01]|[1-9])\W*$")
"""An event at 7 may well be in the evening."""
_MOST_PLANS = 1000


def event_command(face: AnyFace) -> app_commands.Command[Any, ..., None]:
    arguments = {
        "name": Argument(app_commands.Range[str, None, LONGEST_NAME], N_("A name for the event")),
        "rounds": Argument(
            app_commands.Range[int, 1, MOST_ROUNDS],
            N_("1 round is a game night, more a tournament (by default, to suit the turnout)"),
        ),
        "table_size": Argument(
            app_commands.Range[int, 1, 99],
            Phrase("How many play at each table ({most} at most)", most=face.game.seat_counts[-1]),
        ),
        "starts": Argument(
            Typed,
            N_("When it starts, in your time zone: Friday 19:00. Without this, you tap Start"),
        ),
        **table_arguments(face),
    }

    async def event(interaction: Interaction, **given: Any) -> None:
        tap = await Tap.begin(interaction)
        request = EventRequest(
            face.game.key,
            options_given(face, given),
            one_line(given["name"] or ""),
            given["rounds"] or 0,
            given["table_size"] or 0,
            given["pace"] and Pace(given["pace"]),
        )
        if given["starts"]:
            request = replace(request, starts_at=await _start_of(tap, request, given["starts"]))
        await _open(tap, request)

    about = Phrase("Hold a game night or a tournament of {game}", game=face.title)
    command = command_of("event", about, arguments, event)
    command.autocomplete("starts")(suggest_moments)
    return command


@tapped(Verb.EVENT_AT)
async def choose_start(tap: Tap, asked: Number, starts_at: Number) -> None:
    request = tap.bot.questions.get((tap.user.id, asked))
    if not isinstance(request, EventRequest):
        raise Refusal("That question has lapsed, and nothing was opened. Type the command again.")
    del tap.bot.questions[tap.user.id, asked]
    await _open(tap, replace(request, starts_at=starts_at))


async def _start_of(tap: Tap, request: EventRequest, text: str) -> int:
    now = await _local(tap, tap.bot.tables.clocks.now())
    readings: list[datetime] = []
    for at, is_exact in read_moment(text, now):
        hours = [at.replace(hour=hour) for hour in _HOURS if hour >= at.hour]
        readings += [at] if is_exact else [hour for hour in hours if hour > now] or [at]
        if is_exact and _BARE_HOUR.search(text) and 0 < at.hour < 12:
            readings.append(at.replace(hour=at.hour + 12))
    # Someone who has set no zone seldom means UTC. A length of time is the same anywhere.
    elsewhere = read_moment(text, now.astimezone(timezone(timedelta(hours=1))))[0].at
    in_doubt = str(now.tzinfo) == "UTC" and elsewhere != readings[0]
    if readings[0] <= now or (len(readings) == 1 and not in_doubt):
        return int(readings[0].timestamp())
    plans, asked = tap.bot.questions, tap.interaction.id
    plans[tap.user.id, asked] = request  # It is too long for a button to carry.
    if len(plans) > _MOST_PLANS:
        del plans[next(iter(plans))]
    raise Ambiguous(
        [(moment_text(at), Verb.EVENT_AT(asked, int(at.timestamp()))) for at in readings],
        Phrase(
            "When does it start? These are in {zone} time, which `/reminders` changes.",
            zone=literal(str(now.tzinfo)),
        ),
    )


async def _open(tap: Tap, request: EventRequest) -> None:
    now, read = tap.bot.tables.clocks.now(), {}
    if request.starts_at:
        start = await _local(tap, min(request.starts_at, now + 10_000 * DAY))
        read = {"moment": moment_text(start), "zone": literal(str(start.tzinfo))}
        if not actions.may_start_at(request.starts_at, now):
            raise Refusal(
                "I read that as **{moment}**, {zone} time, but an event starts within the next "
                "{days} days. `/reminders` sets your time zone.",
                **read,
                days=FURTHEST_START // DAY,
            )
    event = await actions.open_event(
        tap.bot.tables, venue_of(tap.interaction), tap.user, request, is_moderator=tap.is_moderator
    )
    await show(tap, event.id)
    if read:
        await tap.reply(Screen(_("It starts on **{moment}**, {zone} time.", **read)))
    else:
        await tap.dismiss()


async def _local(tap: Tap, moment: int) -> datetime:
    person = await tap.bot.tables.person(tap.user.id)
    return datetime.fromtimestamp(max(0, moment), zone_named(person.zone))
