"""`/<game> event` and `/<game> league`."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.events import actions
from bot.events.actions import LONGEST_NAME, EventRequest
from bot.events.seasons import MOST_WEEKS
from bot.events.seating import MOST_ROUNDS
from bot.records.pace import Pace
from cogs.discord_io.tap import Interaction, Tap, tapped
from cogs.discord_io.verbs import Number, Timestamp, Verb
from cogs.events.nights import REPEATS
from cogs.events.taps import show
from cogs.kit.face import AnyFace
from cogs.kit.text import one_line
from cogs.kit.typed import Typed
from cogs.lobby.new_command import Argument, command_of, options_given, table_arguments
from cogs.lobby.opening import venue_of
from cogs.widgets.starts import BY_TAPS, Starts, suggest_starts
from locales import N_
from rules.phrase import Phrase


def event_command(face: AnyFace) -> app_commands.Command[Any, ..., None]:
    arguments = {
        "name": Argument(app_commands.Range[str, None, LONGEST_NAME], N_("A name for the event")),
        "rounds": Argument(
            app_commands.Range[int, 1, MOST_ROUNDS],
            N_("1 round is a game night, more a tournament (by default, to suit the turnout)"),
        ),
        **_size_and_start(face),
        "repeat": Argument(
            str,
            N_("Hold it again and again at the same hour, live unless you choose a pace"),
            {label: str(weeks) for weeks, label in REPEATS.items()},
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
            every=int(given["repeat"] or 0),
        )
        await _ask_for(tap, request, given["starts"])

    about = Phrase("Hold a game night or a tournament of {game}", game=face.title)
    command = command_of("event", about, arguments, event)
    command.autocomplete("starts")(suggest_starts)
    return command


def league_command(face: AnyFace) -> app_commands.Command[Any, ..., None]:
    arguments = {
        "name": Argument(app_commands.Range[str, None, LONGEST_NAME], N_("A name for the league")),
        "weeks": Argument(
            app_commands.Range[int, 1, MOST_WEEKS],
            N_("How long a season lasts (by default, what the game needs)"),
        ),
        **_size_and_start(face),
        **table_arguments(face),
    }
    del arguments["pace"]

    async def league(interaction: Interaction, **given: Any) -> None:
        tap = await Tap.begin(interaction)
        request = EventRequest(
            face.game.key,
            options_given(face, given),
            one_line(given["name"] or ""),
            table_size=given["table_size"] or 0,
            is_league=True,
            weeks=given["weeks"] or 0,
        )
        await _ask_for(tap, request, given["starts"])

    about = Phrase("Found a league of {game}, which runs season after season", game=face.title)
    command = command_of("league", about, arguments, league)
    command.autocomplete("starts")(suggest_starts)
    return command


def _size_and_start(face: AnyFace) -> dict[str, Argument]:
    return {
        "table_size": Argument(
            app_commands.Range[int, 1, 99],
            Phrase("How many play at each table ({most} at most)", most=face.game.seat_counts[-1]),
        ),
        "starts": Argument(
            Typed,
            N_("When it starts, in your time zone: Friday 19:00. Without this, you tap Start"),
        ),
    }


async def _ask_for(tap: Tap, request: EventRequest, starts: str | None) -> None:
    if starts or request.every:
        await _STARTS.typed(tap, request, starts or BY_TAPS)
    else:
        await show(tap, await _open(tap, request))
        await tap.dismiss()


@tapped(Verb.EVENT_AT)
async def choose_start(tap: Tap, asked: Number, starts_at: Timestamp = 0) -> None:
    await _STARTS.answered(tap, asked, starts_at)


async def _open(tap: Tap, request: EventRequest, starts_at: int = 0) -> int:
    event = await actions.open_event(
        tap.bot.tables,
        venue_of(tap.interaction),
        tap.user,
        replace(request, starts_at=starts_at),
        is_moderator=tap.is_moderator,
    )
    return event.id


_STARTS = Starts(Verb.EVENT_AT, EventRequest, _open, show)
