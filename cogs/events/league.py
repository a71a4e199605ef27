"""What a league says: its public message, a division's table, and a person's games."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.delivery.contents import EventContent
from bot.events import seasons
from bot.events.fixtures import USUAL_DIVISION
from bot.events.seating import options_of
from bot.events.standings import MOVERS, WIN, by_division, movers, points, winners
from bot.records.event import GAVE_UP, Event, Match, Presence, Season, Stage, Standing
from bot.records.pace import DAY, OVERTIME
from bot.tables.agenda import MOST_TURNS_MISSED
from cogs.events.message import (
    CUTS,
    ROOM,
    controls,
    fitting,
    interventions,
    invitation,
    match_line,
    name,
    plain_name,
    progress,
    season_name,
    standing,
    title,
    verdict,
)
from cogs.kit.screen import Picture, Screen
from cogs.kit.text import ordinal, shorten
from cogs.widgets.buttons import play_my_turns
from cogs.wording.tables import FACES, bank_text, when
from locales import _, decimal, ngettext
from render.kit.league import Cell, Fate, Row, league_table

_SIGNS = {Fate.CHAMPION: " 🏆", Fate.UP: " ⬆️", Fate.DOWN: " ⬇️", Fate.STAYS: ""}
_LONGEST_ALT = 1024


def league_screen(content: EventContent, season: Season) -> Screen:
    """The top division in full, and who leads the others."""
    event, face = content.event, FACES[content.event.game]
    heading = f"## {face.emoji} {title(event)}"
    if event.stage is Stage.GATHERING:
        lines = [heading, *invitation(content), *_terms(event, season)]
        return Screen("\n".join(lines), face.cover(), controls(event))
    top, *others = by_division(event)
    lines = [*verdict(content), heading, _state(event, season)]
    lines += [f"**{division_name(0)}**"] * bool(others)
    rest = [*_lines(event, top), *fitting(interventions(event), 300)]
    rest += _leaders(event, others) if event.is_open else _changes(event, season)
    lines += fitting(rest, ROOM - len("\n".join(lines)))
    return Screen("\n".join(lines), _picture(event, season, 0, top), controls(event))


def division_page(event: Event, season: Season, index: int) -> tuple[list[str], Picture]:
    table = by_division(event)[index]
    lines = [f"**{division_name(index)}**", *_lines(event, table)]
    return lines, _picture(event, season, index, table)


def my_games(event: Event, season: Season, user_id: int) -> Screen:
    number = event.number_of(user_id)
    if number and event.entrants[number].presence is Presence.REMOVED:
        return Screen(_("You were removed from this event."))
    if number is None or (index := season.division_of(number)) is None:
        if number in event.present:
            return Screen(joined_text(event, season, user_id))
        return Screen(_("You have no games in this season."))
    lines, picture = division_page(event, season, index)
    lines.append(f"**{_('My games')}**")
    for match in event.matches_of(number):
        lines += [match_line(event, match), f"-# {_how_it_went(match, number)}"]
    is_playing = event.is_open and event.is_playing(number)
    return Screen("\n".join(lines), picture, [[play_my_turns()] * is_playing])


def joined_text(event: Event, season: Season, user_id: int) -> str:
    if not event.rounds:
        return _("You are in, and I will ping you when the season begins.")
    if season.division_of(event.number_of(user_id)) is None:
        return _("This season is under way, so you play from the next, in the lowest division.")
    return _("You are in again, and play in the next season.")


def rules_text() -> str:
    text = _(
        "- You play in a division of about {people}, and all your games begin at once.\n"
        "- A game gives up to {win} points, by the share of your opponents that you beat. "
        "A tie is half.\n"
        "- Your bank of time runs day and night, but only while that game waits for you.\n"
        "- On the season's date, games that still run are scored as they stand.\n"
        "- The top {movers} of a division go up, and the last {movers} go down. On level points, "
        "whoever met stronger opponents is ahead, and then whoever began the season higher.\n"
        "- The next season begins {days} days later. You stay in, unless you leave or lose your "
        "seat in half of your games. Newcomers enter at the bottom.",
        people=USUAL_DIVISION,
        win=WIN,
        movers=MOVERS,
        days=seasons.BREAK // DAY,
    )
    return f"{text}\n-# {_overtime_terms()}"


def _terms(event: Event, season: Season) -> Iterator[str]:
    face = FACES[event.game]
    bank = bank_text(seasons.bank(face.game, event.table_size, season.weeks))
    facts = [
        ngettext("{count} week", "{count} weeks", season.weeks),
        _("Divisions of about {count}", count=USUAL_DIVISION),
        _("Tables of {count}", count=event.table_size),
        face.variant(options_of(event)),
    ]
    yield f"-# {' · '.join(filter(None, facts))}"
    yield "-# " + _(
        "All your games begin at once. In each, you have a bank of {time} for all your turns.",
        time=bank,
    )
    yield f"-# {_overtime_terms()}"


def _overtime_terms() -> str:
    return _(
        "Once your bank is spent, the computer plays any turn that takes over {time}. After "
        "{count} in a row, you lose that game.",
        time=bank_text(OVERTIME),
        count=MOST_TURNS_MISSED,
    )


def _state(event: Event, season: Season) -> str:
    if event.is_open:
        at = season.ends_at
        ends = _("The season ends {time} ({when}).", time=when(at, "f"), when=when(at))
        return f"{progress(event)}\n{ends}"
    if event.cut:
        return f"{_(CUTS[event.cut])} {_('No season follows.')}"
    if not season.next_id:
        return _("Too few are left for another season, so the league stops here.")
    return progress(event)


def _lines(event: Event, table: Sequence[Standing]) -> Iterator[str]:
    """While the season runs, only the picture shows who would move."""
    for line, fate in zip(table, _fates(event, table), strict=True):
        yield standing(event, line, table) + ("" if event.is_open else _SIGNS[fate])


def _leaders(event: Event, divisions: Sequence[Sequence[Standing]]) -> Iterator[str]:
    for index, table in enumerate(divisions, 1):
        if leaders := [name(event, n.number) for n in table if n.rank == 1 and n.points]:
            division, names = division_name(index), ", ".join(leaders)
            yield "-# " + _("Ahead in {division}: {names}", division=division, names=names)


def _changes(event: Event, season: Season) -> Iterator[str]:
    up, down = movers(event)
    for index in range(1, len(season.divisions)):
        rising = [name(event, n) for n in up if n in season.divisions[index]]
        falling = [name(event, n) for n in down if n in season.divisions[index - 1]]
        if rising:
            division, names = division_name(index - 1), ", ".join(rising)
            yield "⬆️ " + _("Up to {division}: {names}", division=division, names=names)
        if falling:
            division, names = division_name(index), ", ".join(falling)
            yield "⬇️ " + _("Down to {division}: {names}", division=division, names=names)


def _how_it_went(match: Match, number: int) -> str:
    if match.is_playing(number):
        return _("Under way") if match.table_id else _("Its table opens soon")
    if (place := _place(match, number)) == GAVE_UP:
        return _("Given up, for no points")
    earned = decimal(points(match)[number])
    return _("{place} place. Points: {points}", place=ordinal(place), points=earned)


def _place(match: Match, number: int) -> int:
    """In a game that is over for them."""
    return match.places[match.seats.index(number)] if match.places else GAVE_UP


def _fates(event: Event, table: Sequence[Standing]) -> list[Fate]:
    up, down = movers(event) if event.final or any(line.points for line in table) else ([], [])
    fates = dict.fromkeys(down, Fate.DOWN) | dict.fromkeys(up, Fate.UP)
    fates |= dict.fromkeys(winners(event), Fate.CHAMPION)
    return [fates.get(line.number, Fate.STAYS) for line in table]


def _picture(event: Event, season: Season, index: int, table: Sequence[Standing]) -> Picture:
    rows = [
        Row(line.rank, line.points, fate, _cells(event, line.number))
        for line, fate in zip(table, _fates(event, table), strict=True)
    ]
    subtitle = f"{season_name(season)} · {division_name(index)}"
    said = [f"{n.rank}. {plain_name(event, n.number)}, {decimal(n.points)}" for n in table]
    alt = shorten(f"{subtitle}: {'; '.join(said)}", _LONGEST_ALT)
    return Picture(partial(league_table, FACES[event.game].title, subtitle, rows), alt)


def _cells(event: Event, number: int) -> list[Cell]:
    """The best first, so that the rows read like bars."""
    cells = []
    for match in event.matches_of(number):
        if match.is_playing(number):
            cells.append(Cell(None))
        elif _place(match, number) == GAVE_UP:
            cells.append(Cell(0, gave_up=True))
        else:
            cells.append(Cell(points(match)[number] / WIN))
    return sorted(cells, key=lambda cell: (cell.share is None, -(cell.share or 0), cell.gave_up))


def division_name(index: int) -> str:
    return _("Division {number}", number=index + 1)
