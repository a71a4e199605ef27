"""The demo's club: its past, and members who take their turns as time passes."""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from random import Random
from unittest.mock import patch

from bot.events import actions, service
from bot.events.actions import EventRequest, Official
from bot.events.seasons import fewest_weeks
from bot.records.log import Mover
from bot.records.pace import DAY, HOUR, MINUTE, WEEK, Pace
from bot.records.people import User
from bot.store import Store
from bot.store import tables as stored
from bot.store.database import Db
from bot.tables import lobby, moves, opening
from bot.tables.loaded import LoadedTable
from bot.tables.opening import TableRequest, Venue
from bot.tables.service import Tables
from cogs.wording.tables import FACES
from rules.contract import Level
from rules.games import KEYS, game_for

_BETWEEN_LOOKS = 4 * HOUR
_LEAGUE_TABLE = 2
_OPENING_TURNS = 6


class Members:
    """A chore of the demo. A few times a day, all who are not `viewers` take their turns."""

    def __init__(
        self, tables: Tables, channel_id: int, viewers: Callable[[], Collection[int]]
    ) -> None:
        self._tables, self._channel_id, self._viewers = tables, channel_id, viewers
        self._next_look = 0

    async def due_at(self, db: Db) -> int | None:
        self._next_look = self._next_look or self._tables.clocks.now() + HOUR // 2
        return self._next_look

    async def do(self) -> None:
        self._next_look = self._tables.clocks.now() + _BETWEEN_LOOKS
        for table_id in await _open_tables(self._tables, self._channel_id):
            async with self._tables.change(table_id) as loaded:
                _play(loaded, turns=len(loaded.table.players), but=self._viewers())


class Past:
    """Plays the club's last weeks into the store, before the bot starts and posts their boards."""

    def __init__(self, store: Store, venue: Venue, members: Sequence[User], now: int) -> None:
        """The first of the `members` is the viewer."""
        self._venue, self._members, self._today, self._now = venue, members, now, now
        self._tables = Tables(store, lambda: self._now, [service.hear_of_table])

    async def play(self) -> None:
        rivalries = [key for key in KEYS if not game_for(key).cooperative]
        seeds = map(str, count())
        with patch.object(lobby, "new_seed", lambda: next(seeds)):
            await self._half_a_season(rivalries[0])
            self._now = self._today - HOUR
            async with self._tables.change(await self._open(rivalries[0], 1)) as loaded:
                _play(loaded, turns=1000)
            for rival, key in enumerate(rivalries, 2):
                async with self._tables.change(await self._open(key, rival)) as loaded:
                    _play(loaded, turns=_OPENING_TURNS)
                    _play(loaded, turns=_OPENING_TURNS, but=[self._members[0].id])

    async def _open(self, key: str, rival: int) -> int:
        request = TableRequest(key, FACES[key].new_options(), Pace.DAILY, False, (), (), players=2)
        opened = await opening.open_table(self._tables, self._venue, self._members[0], request)
        async with self._tables.change(opened.table.id) as loaded:
            lobby.join(loaded, self._members[rival % len(self._members)])
        return opened.table.id

    async def _half_a_season(self, key: str) -> None:
        weeks, organiser = fewest_weeks(game_for(key), _LEAGUE_TABLE), self._members[-1]
        self._now = self._today - weeks * WEEK // 2
        options = FACES[key].new_options()
        request = EventRequest(key, options, table_size=_LEAGUE_TABLE, is_league=True, weeks=weeks)
        # In threads, so that its boards do not fill the one channel that the page shows.
        venue = self._venue._replace(may_open_thread=True)
        event = await actions.open_event(self._tables, venue, organiser, request, is_moderator=True)
        async with service.change(self._tables, event.id) as league:
            league.event.seed = "demo"
            for member in self._members[:-1]:
                await actions.join(league, member)
            await actions.start(league, Official(organiser.id, is_moderator=True))
        while league.event.unopened:
            self._now += MINUTE
            async with service.change(self._tables, event.id) as league:
                league.event.untold = {}
        while self._now + DAY < self._today:
            self._now += DAY - HOUR
            table_ids = await _open_tables(self._tables, venue.place.channel_id)
            async with self._tables.store.transaction() as db:
                for table_id in table_ids:
                    async with self._tables.change_in(db, table_id) as loaded:
                        # A third are slow enough to run on, and one of those is the viewer's.
                        _play(loaded, turns=3 + loaded.table.number % 3)
            async with service.change(self._tables, event.id):
                pass  # It takes in the day's results.


async def _open_tables(tables: Tables, channel_id: int) -> list[int]:
    async with tables.store.reading() as db:
        return [table.id for table in await stored.open_in(db, channel_id)]


def _play(loaded: LoadedTable, turns: int, but: Collection[int] = ()) -> None:
    """People play as the easy computer does, which leaves Review something to find."""
    table, game = loaded.table, loaded.game
    for _turn in range(turns):
        waited_for = [seat for seat in table.waits if table.people[seat] not in but]
        if not waited_for:
            return
        seat, goes_on = waited_for[0], True
        while goes_on:
            turn = game.think(loaded.view(seat), Level.EASY, Random(table.entries))
            moves.play(loaded, seat, turn, Mover.PERSON)
            goes_on = seat in table.waits and game.turn_goes_on(loaded.view(seat))
