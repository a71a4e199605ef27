"""Events on paper: entrants and results, with no store and no game played."""

import msgspec

from bot.events.seating import next_round
from bot.records.event import GAVE_UP, Entrant, Event, Notice, Stage
from bot.records.messages import Place
from bot.records.pace import Pace
from rules.games import KEYS, game_for


def kinds():
    """Each competitive game with each table size, and with teams if it has that option."""
    for key in KEYS:
        game = game_for(key)
        has_teams = "teams" in game.options_type.__struct_fields__
        for options in [] if game.cooperative else [{}, *[{"teams": True}] * has_teams]:
            for size in game.seats_for(game.options_type(**options)):
                yield key, options, size


def event_of(people, key="honk", options=None, size=4, **fields):
    return Event(
        game=key,
        options=msgspec.Raw(msgspec.json.encode(options or {})),
        pace=Pace.LIVE,
        table_size=size,
        guild_id=1,
        place=Place(2, 2),
        language="en",
        organiser_id=1000,
        opened_at=0,
        entrants={n: Entrant(user_id=1000 + n, name=f"P{n}") for n in range(people)},
        notice=Notice(),
        **{"seed": "seed", "stage": Stage.PLAYING} | fields,
    )


def decide(round_, rng, quitting=0.0):
    """Random results, with ties, in which partners share a place."""
    for match in round_.matches:
        scores = {team: rng.randrange(8) for team in match.teams}
        places = [1 + sum(scores[t] > scores[own] for t in match.teams) for own in match.teams]
        match.places = [GAVE_UP if rng.random() < quitting else place for place in places]


def play_round(event, rng, quitting=0.0):
    event.rounds.append(round_ := next_round(event))
    decide(round_, rng, quitting)
    return round_
