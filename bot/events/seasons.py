"""A league's seasons: how long one is, how it begins, and the one that follows it."""

from math import ceil

from msgspec.structs import replace

from bot.events.fixtures import division_sizes, fixtures
from bot.events.seating import teams_at
from bot.events.sequel import sequel
from bot.events.standings import by_division, movers
from bot.records.event import Entrant, Event, Presence, Round, Season
from bot.records.pace import DAY, HOUR, OVERTIME, WEEK, Pace
from bot.records.people import Span
from bot.store import results
from bot.store.database import Db
from bot.tables import lengths
from bot.time.calendar import Calendar
from rules.chance import Chance
from rules.contract import AnyGame

MOST_WEEKS = 26
BREAK = 3 * DAY
_WEEKEND = 2 * DAY
_OUTAGES_BORNE = 6 * HOUR
"""More than this in a season puts its date off, by whole days."""
_UNMEASURED_TURNS = 10


def fewest_weeks(game: AnyGame, size: int) -> int:
    """Enough for people who look three times a day, and each have a weekend away."""
    return _weeks_for(game, size, _play(game, size, Pace.DAILY) + size * _WEEKEND)


def usual_weeks(game: AnyGame, size: int) -> int:
    """Enough for people who look only once a day."""
    return max(fewest_weeks(game, size), _weeks_for(game, size, _play(game, size, Pace.RELAXED)))


def bank(game: AnyGame, size: int, weeks: int) -> int:
    """Each player's, in whole hours."""
    return (weeks * WEEK - _reserve(game, size)) // size // HOUR * HOUR


def ends_at(season: Season, outages: list[Span]) -> int:
    """It follows from the outages, so a clock that is set right undoes a delay."""
    date = season.began_at + season.weeks * WEEK
    lost = Calendar(outages).after(season.began_at, season.weeks * WEEK) - date
    return date + ceil((lost - _OUTAGES_BORNE) / DAY) * DAY


async def begin(db: Db, event: Event, season: Season, now: int) -> None:
    """Draw up the divisions and all of their games, which get their tables a few at a time."""
    entrants = event.entrants
    returning = [number for number in event.present if entrants[number].earned]
    skills = {
        number: await results.skill(db, event.guild_id, event.game, entrants[number].user_id)
        for number in Chance(event.seed, "newcomers").shuffled(event.present)
        if number not in returning
    }
    order = [*returning, *sorted(skills, key=lambda number: -skills[number].rating)]
    # The lowest division is promised to nobody, so that it can split as newcomers fill it.
    earned = [entrants[number].earned for number in returning]
    promised = [earned.count(division) for division in range(1, season.earlier_divisions)]
    matches = []
    for size in division_sizes(len(order), event.table_size, promised):
        people, order = order[:size], order[size:]
        season.divisions.append(people)
        matches += fixtures(people, teams_at(event, min(size, event.table_size)))
    event.rounds.append(Round(matches=matches))
    season.began_at = now


def following(event: Event, season: Season, now: int) -> Event:
    """The next season. Its entrants are numbered from the top, and a removal still holds."""
    up, down = movers(event)
    ladder = [
        replace(
            event.entrants[line.number],
            earned=division - (line.number in up) + (line.number in down),
        )
        for division, lines in enumerate(by_division(event), 1)
        for line in lines
        if event.entrants[line.number].presence is Presence.IN
    ]
    # Gaps are filled from below, so whoever has intervened goes last in their division.
    intervened = {event.entrants[act.by].user_id for act in event.interventions}
    ladder.sort(key=lambda entrant: (entrant.earned, entrant.user_id in intervened))
    others = [
        Entrant(user_id=entrant.user_id, name=entrant.name, presence=entrant.presence)
        for number, entrant in event.entrants.items()
        if (entrant.presence is Presence.IN and season.division_of(number) is None)
        or (entrant.presence is Presence.REMOVED and entrant.user_id)
    ]
    starts_at = max(season.ends_at + BREAK, now + DAY)  # Even a late end leaves a day.
    return replace(
        sequel(event, now, starts_at, [*ladder, *others]),
        length=1,
        season=Season(
            number=season.number + 1, weeks=season.weeks, earlier_divisions=len(season.divisions)
        ),
    )


def _weeks_for(game: AnyGame, size: int, play: float) -> int:
    return min(MOST_WEEKS, ceil((play + _reserve(game, size)) / WEEK))


def _play(game: AnyGame, size: int, pace: Pace) -> float:
    """Seconds for one game, among people who look as often as they would at that pace."""
    days = lengths.days(game, size, pace)
    return DAY * (days or _UNMEASURED_TURNS * size / lengths.LOOKS_A_DAY[pace])


def _reserve(game: AnyGame, size: int) -> int:
    """What the banks leave of a season: a day, and overtime for all of one player's turns."""
    turns = game.waits[size] // size if size in game.waits else _UNMEASURED_TURNS
    return DAY + turns * OVERTIME
