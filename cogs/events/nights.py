"""What an event's message says of its series, its roll call and its length."""

from collections.abc import Iterator
from math import ceil

from bot.events import nights, roll_call
from bot.events.seating import allowed_sizes, suited_length
from bot.records.event import Event
from bot.records.pace import MINUTE, Pace
from bot.tables import lengths
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button
from cogs.wording.tables import when
from locales import N_, _, ngettext
from rules.games import game_for

REPEATS = {1: N_("Every week"), 2: N_("Every two weeks")}
_MONTH = 30


def here_button(event: Event) -> Button:
    return Button(_("I'm here"), Verb.EVENT_HERE(event.id), "success", "🙋")


def timing_terms(event: Event) -> Iterator[str]:
    """For an event that has yet to begin."""
    if event.series:
        yield _(
            "You stay in for later nights until you leave, or miss {count} in a row.",
            count=nights.MOST_MISSED,
        )
    if roll_call.is_needed(event) and not event.roll_call:
        yield _(
            "I ping you {minutes} minutes before, and seat those who answer.",
            minutes=roll_call.NOTICE // MINUTE,
        )
    if days := _likely_days(event):
        yield ngettext(
            "It is likely to take {count} day or more.",
            "It is likely to take {count} days or more.",
            days,
        )
    if days > _MONTH:
        yield _("A league ends on a date: see `/{game} league`.", game=event.game)


def what_follows(event: Event) -> Iterator[str]:
    if not (series := event.series) or event.is_open or nights.is_called_off(event):
        return
    if series.next_at:
        yield _("The next night is on {time}.", time=when(series.next_at, "F"))
    else:
        yield _(
            "Nobody came to {count} nights in a row, so no more follow.", count=nights.MOST_MISSED
        )


def _likely_days(event: Event) -> int:
    """0 unless it has several slow rounds. Each lasts at least as long as a usual game."""
    if event.pace is Pace.LIVE or event.season:
        return 0
    has_enough = len(event.present) >= allowed_sizes(event).start
    rounds = event.length or (suited_length(event) if has_enough else 0)
    each = lengths.days(game_for(event.game), event.table_size, event.pace)
    return ceil(rounds * each) if each and rounds > 1 else 0
