"""A league below Discord, and its standings worked out from the manual alone."""

from collections import defaultdict
from contextlib import asynccontextmanager
from fractions import Fraction

from bot.delivery import contents
from bot.delivery.event_messages import EventMessages
from bot.events import actions, service
from bot.events.actions import EventRequest, Official
from bot.records.messages import Place
from bot.records.people import User
from bot.records.table import Exit
from bot.store import events
from bot.tables.opening import Venue
from rules.games import game_for
from tests.room import CHANNEL, GUILD, open_room, play_on

VENUE = Venue(GUILD, Place(CHANNEL, CHANNEL), frozenset([CHANNEL]), False, "en")


def user(number):
    return User(900_000_000_000_001_000 + number, f"Leaguer{number:03}")


class League:
    """Its people are `user(0)`, who organises it, `user(1)` and so on."""

    def __init__(self, room):
        self.room, self.id = room, 0
        self.told = []
        """Each ping of the league's own, as a user's id and the news."""
        post = room.wall.post

        async def noting(content, place, nonce):
            sent = await post(content, place, nonce)
            if isinstance(content, contents.EventContent):
                self.told += [(each, getattr(content, "news", "won")) for each in content.mentioned]
            return sent

        room.wall.post = noting

    async def found(self, people, game="honk", **terms):
        request = EventRequest(game, game_for(game).options_type(), is_league=True, **terms)
        event = await actions.open_event(
            self.room.tables, VENUE, user(0), request, is_moderator=False
        )
        self.id = event.id
        async with service.change(self.room.tables, self.id) as loaded:
            for number in range(1, people):
                await actions.join(loaded, user(number))

    async def start(self):
        await self.do(actions.start, Official(user(0).id, False))

    async def do(self, action, *arguments):
        async with service.change(self.room.tables, self.id) as loaded:
            await action(loaded, *arguments)
        await self.wait(0)

    async def record(self):
        async with self.room.store.reading() as db:
            return await events.load(db, self.id)

    async def turn_to_next_season(self):
        self.id = (await self.record()).season.next_id

    async def tables(self):
        matches = (await self.record()).matches
        return [(await self.room.tables.read(m.table_id)).table for m in matches if m.table_id]

    async def play(self, moves=10_000):
        for table in await self.tables():
            await self.room.apply(table.id, play_on, moves, table.id)
        await self.wait(0)

    async def wait(self, seconds):
        """Do as the scheduler does, for tables and events."""
        room, until = self.room, self.room.now + seconds
        messages = EventMessages(room.tables, room.wall, room.dms)
        while True:
            await room.work()
            [(table_at,)] = await room.rows("SELECT min(due_at) FROM tables")
            async with room.store.reading() as db:
                event_id, event_at = await events.next_due(db, ()) or (0, None)
            at = min((at for at in (table_at, event_at) if at is not None), default=until + 1)
            if at > until:
                room.now = until
                return
            room.now = max(room.now, at)
            if at == event_at:
                await messages.show(event_id)


@asynccontextmanager
async def open_league(database):
    async with open_room(database) as room:
        yield League(room)


def first_holders(table):
    return table.people | {leaver.seat: leaver.user_id for leaver in table.leavers}


def reckoned(divisions, tables):
    """From each division's users, as seeded, and its games between single players.

    Returns each division as (user, rank, points), and who goes up, goes down and is dropped.
    """
    points, met = defaultdict(Fraction), defaultdict(list)
    games, lost = defaultdict(int), defaultdict(int)
    for table in tables:
        users, left = first_holders(table), {gone.seat: gone.how for gone in table.leavers}
        places = table.result.outcome.places
        for seat, user_id in users.items():
            others = [other for other in users if other != seat]
            beaten = sum(o in left or places[seat] < places[o] for o in others)
            tied = sum(o not in left and places[seat] == places[o] for o in others)
            points[user_id] += 0 if seat in left else Fraction(12 * beaten + 6 * tied, len(others))
            met[user_id] += [users[other] for other in others]
            games[user_id] += 1
            lost[user_id] += left.get(seat) is Exit.REPLACED
    merit = {u: (points[u], sum(points[o] for o in met[u]) / len(met[u])) for u in points}
    dropped = {u for u in points if lost[u] >= games[u] / 2}
    orders = [sorted(division, key=merit.get, reverse=True) for division in divisions]
    lines = [
        [(u, 1 + [merit[o] for o in order].index(merit[u]), float(points[u])) for u in order]
        for order in orders
    ]
    up = {u for order in orders[1:] for u in order[:2] if points[u]} - dropped
    down = {u for order in orders[:-1] for u in order[-2:]} - dropped
    return lines, up, down, dropped


def users_by_division(event):
    return [[event.entrants[n].user_id for n in each] for each in event.season.divisions]


def decided(event):
    """What a season stored, in the form of `reckoned`."""
    users = {number: entrant.user_id for number, entrant in event.entrants.items()}
    lines = [
        [(users[n.number], n.rank, n.points) for n in event.final.standings if n.number in each]
        for each in event.season.divisions
    ]
    moves = (event.final.up, event.final.down, event.entrants.keys() - event.present)
    return lines, *({users[number] for number in each} for each in moves)
