"""Points from places, and the order that they put the entrants in."""

from collections.abc import Collection, Iterable

from bot.records.event import GAVE_UP, Cut, Event, Final, Match, Presence, Round, Stage, Standing

WIN = 12
"""It divides evenly at tables of up to five."""
BYE = WIN // 2
"""What a seat is worth on average, at a table of any size."""
NO_TITLE = (Cut.BY_ENTRANT, Cut.UNREACHABLE)
"""An entrant may have deleted the channel, and Discord does not say who did."""
MOVERS = 2
"""So many go up from each division of a league, and so many down."""
_PARTS = 10
"""Points are added up in tenths, which are exact at tables of up to six."""


def points(match: Match) -> dict[int, float]:
    """WIN times the share of opponents that each has beaten. A tie is half a win."""
    if (places := match.places) is None:
        return {}
    earned = {}
    for seat, own in enumerate(places):
        others = [places[other] for other in _opponents(match, seat)]
        halves = 0 if own == GAVE_UP else sum(2 * (own < p) + (own == p) for p in others)
        earned[match.seats[seat]] = WIN * halves / (2 * len(others))
    return earned


def standings(event: Event) -> list[Standing]:
    """Best first, and division by division. Level entrants keep the order that they began in."""
    if event.final:
        return event.final.standings
    rounds = event.rounds
    played = {
        n for round_ in rounds for match in round_.matches if match.places for n in match.seats
    }
    # In the first round everyone is a newcomer, so a bye there counts once its holder has played.
    earned = [_earned(round_, () if index else played) for index, round_ in enumerate(rounds)]
    totals = {n: round(_PARTS * sum(each.get(n, 0) for each in earned)) for n in event.entrants}
    met: dict[int, list[int]] = {number: [] for number in event.entrants}
    for match in (match for round_ in rounds for match in round_.matches if match.places):
        for seat, number in enumerate(match.seats):
            met[number] += [totals[match.seats[other]] for other in _opponents(match, seat)]
    # On level points, whoever is still playing goes before whoever has lost already.
    keys = {
        n: (totals[n] / _PARTS, event.is_playing(n), sum(met[n]) / (_PARTS * max(1, len(met[n]))))
        for n, entrant in event.entrants.items()
        if entrant.presence not in (Presence.REMOVED, Presence.ABSENT)
    }
    lines = []
    for group in (event.season and event.season.divisions) or [[*keys]]:
        order = sorted((n for n in group if n in keys), key=keys.__getitem__, reverse=True)
        for number in order:
            rank = 1 + sum(keys[other] > keys[number] for other in order)
            total, _is_playing, opposition = keys[number]
            by_round = tuple(each.get(number) for each in earned)
            lines.append(Standing(number, rank, total, opposition, by_round))
    return lines


def by_division(event: Event) -> list[list[Standing]]:
    """The standings, from the top division down. Any other event is one division."""
    lines = standings(event)
    if not (event.season and event.season.divisions):
        return [lines]
    return [[line for line in lines if line.number in each] for each in event.season.divisions]


def movers(event: Event) -> tuple[list[int], list[int]]:
    """Who goes up and who goes down, as things stand. Nobody moves in a leaver's place."""
    if event.final:
        return event.final.up, event.final.down
    divisions, staying = by_division(event), {*event.present}
    may_rise = staying - {intervention.by for intervention in event.interventions}
    best = (line for lines in divisions[1:] for line in lines[:MOVERS])
    up = [line.number for line in best if line.points and line.number in may_rise]
    worst = (line.number for lines in divisions[:-1] for line in lines[-MOVERS:])
    return up, [number for number in worst if number in staying and number not in up]


def winners(event: Event) -> list[int]:
    return event.final.winners if event.final else []


def decide(event: Event) -> Final:
    """For an event that has closed."""
    interested = {intervention.by for intervention in event.interventions}
    won = [number for number in _winners(event) if number not in interested]
    was_played_out = event.stage is Stage.FINISHED and event.cut is None
    return Final(standings(event), won, *(movers(event) if was_played_out else ([], [])))


def _winners(event: Event) -> list[int]:
    games = (match for round_ in event.rounds for match in round_.matches)
    if event.stage is not Stage.FINISHED or event.cut in NO_TITLE:
        return []
    if not any(match.was_contested and table_winners(match) for match in games):
        return []
    if not event.is_game_night:
        return [line.number for line in by_division(event)[0] if line.rank == 1 and line.points]
    won = [number for match in event.matches for number in table_winners(match)]
    return [n for n in won if event.entrants[n].presence is not Presence.REMOVED]


def table_winners(match: Match) -> list[int]:
    """Nobody, where all of the table tied: a game that is given up wins nothing."""
    places = match.places or []
    if len(set(places)) < 2 or not match.has_winner:
        return []
    return [n for n, place in zip(match.seats, places, strict=True) if place == min(places)]


def _earned(round_: Round, excused: Collection[int]) -> dict[int, float]:
    """A bye counts once its round is over, so that it puts nobody ahead of those still playing.

    Nor may it alone beat anyone who has played, so a newcomer's counts only if they are `excused`.
    """
    byes = [n for n in round_.byes if n in excused or n not in round_.newcomers]
    earned = dict.fromkeys(byes if round_.is_over else (), float(BYE))
    for match in round_.matches:
        earned |= {n: earned.get(n, 0) + won for n, won in points(match).items()}
    return earned


def _opponents(match: Match, seat: int) -> Iterable[int]:
    return (other for other, team in enumerate(match.teams) if team != match.teams[seat])
