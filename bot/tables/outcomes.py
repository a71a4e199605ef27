"""A game's one result: the rules' outcome, with the seats that were given up ranked last."""

from typing import Any

import msgspec

from bot.records.table import Ending, Status, Table, TableResult
from rules.contract import AnyGame, Outcome, Seat


def decide(table: Table, game: AnyGame, state: Any, *, as_it_stands: bool = False) -> TableResult:
    """For a table that has just closed. Where it has no scores, all who stayed are level."""
    seats = len(table.players)
    scored = game.outcome(game.end_early(state) if as_it_stands else state)
    if scored:
        ending = Ending.AS_IT_STOOD if as_it_stands else Ending.PLAYED_OUT
    else:
        ending = Ending.CONCEDED if table.status is Status.FINISHED else Ending(table.status)
    given_up = tuple(
        seat
        for seat, player in enumerate(table.players)
        if (player.is_computer and player.substitute) or table.is_unattended(seat)
    )
    outcome = scored or Outcome.undecided(seats)
    if not game.cooperative:
        teams = game.teams(seats, msgspec.json.decode(table.options, type=game.options_type))
        outcome = _reranked(outcome, teams, given_up)
    has_winners = table.status is Status.FINISHED
    winners = tuple(seat for seat in outcome.winners if has_winners and seat not in given_up)
    return TableResult(ending, Outcome(outcome.scores, outcome.places, winners), given_up)


def last_place(outcome: Outcome, given_up: tuple[Seat, ...]) -> int:
    """Of whoever gave up a seat: behind everyone who holds one."""
    held = (place for seat, place in enumerate(outcome.places) if seat not in given_up)
    return max([len(outcome.places), *(place + 1 for place in held)])


def _reranked(
    outcome: Outcome, teams: tuple[tuple[Seat, ...], ...], given_up: tuple[Seat, ...]
) -> Outcome:
    """A team is still in the contest while any of its seats is."""
    stayed = {seat for team in teams if {*team} - {*given_up} for seat in team}
    seats = range(len(outcome.places))
    ranked = Outcome.ranked([s in stayed for s in seats], [-place for place in outcome.places])
    last = last_place(ranked, given_up)
    places = tuple(last if seat in given_up else ranked.places[seat] for seat in seats)
    return Outcome(outcome.scores, places, ranked.winners)
