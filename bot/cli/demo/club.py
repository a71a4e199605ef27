"""The demo's club: its past, and members who take their turns as time passes."""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from random import Random
from unittest.mock import patch

from bot.events import actions, service
from bot.events.actions import EventRequest, Official
from bot.events.seasons import fewest_weeks
from bot.records.event import Event, Stage
from bot.records.log import Mover
from bot.records.pace import DAY, HOUR, MINUTE, WEEK, Pace
from bot.records.people import User
from bot.records.table import Table
from bot.store import Store, events
from bot.store import tables as stored
from bot.store.database import Db
from bot.tables import lobby, moves, opening
from bot.tables.loaded import LoadedTable
from bot.tables.opening import TableRequest, Venue
from bot.tables.service import Tables
from cogs.wording.tables import FACES
from rules.contract import Level, Seat
from rules.games import KEYS, game_for

_BETWEEN_LOOKS = 4 * HOUR
_LEAGUE_TABLE = 2
_OPENING_TURNS = 6
_WHOLE_GAME = 1000


class Members:
    """A chore of the demo, for all who are not `viewers`. They take their turns a few times a day.

    They enter an event, answer its roll call and move at its live tables at once.
    """

    def __init__(
        self,
        tables: Tables,
        venue: Venue,
        members: Sequence[User],
        viewers: Callable[[], Collection[int]],
    ) -> None:
        self._tables, self._venue, self._members, self._viewers = tables, venue, members, viewers
        self._next_look = 0

    async def due_at(self, db: Db) -> int | None:
        now = self._tables.clocks.now()
        self._next_look = self._next_look or now + HOUR // 2
        is_urgent = await self._answers_owed(db) or await self._turns_owed(db, at_leisure=False)
        return now if is_urgent else self._next_look

    async def do(self) -> None:
        tables = self._tables
        if at_leisure := self._next_look <= tables.clocks.now():
            self._next_look = tables.clocks.now() + _BETWEEN_LOOKS
        async with tables.store.transaction() as db:
            for event, member in await self._answers_owed(db):
                async with service.change_in(tables, db, event) as entered:
                    if event.stage is Stage.GATHERING:
                        await actions.answer_roll_call(entered, member)
            for table in await self._turns_owed(db, at_leisure=at_leisure):
                async with tables.change_in(db, table.id) as loaded:
                    turns = _WHOLE_GAME if _is_live_event(table) else len(table.players)
                    _play(loaded, turns, but=self._viewers())

    async def _answers_owed(self, db: Db) -> list[tuple[Event, User]]:
        owed = []
        for event in await events.open_in(db, self._venue.guild_id):
            if event.stage is Stage.GATHERING:
                others = [member for member in self._members if member.id not in self._viewers()]
                owed += [(event, member) for member in _yet_to_answer(event, others)]
        return owed

    async def _turns_owed(self, db: Db, *, at_leisure: bool) -> list[Table]:
        return [
            table
            for table in await stored.open_in(db, self._venue.place.channel_id)
            if (at_leisure or _is_live_event(table)) and _waited_for(table, self._viewers())
        ]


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
                _play(loaded, turns=_WHOLE_GAME)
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
            async with self._tables.store.transaction() as db:
                for table in await stored.open_in(db, venue.place.channel_id):
                    async with self._tables.change_in(db, table.id) as loaded:
                        # A third are slow enough to run on, and one of those is the viewer's.
                        _play(loaded, turns=3 + table.number % 3)
            async with service.change(self._tables, event.id):
                pass  # It takes in the day's results.


def _yet_to_answer(event: Event, members: Sequence[User]) -> list[User]:
    """A live event gets one table's worth, as a second board would push the viewer's away."""
    here = event.roll_call.here if event.roll_call else event.present
    silent = [m for m in members if event.number_of(m.id) in {*event.present} - {*here}]
    strangers = [member for member in members if event.number_of(member.id) is None]
    room = max(0, event.table_size - len(event.present)) if event.pace is Pace.LIVE else None
    return silent + strangers[:room]


def _is_live_event(table: Table) -> bool:
    return bool(table.event_id) and table.pace is Pace.LIVE


def _waited_for(table: Table, but: Collection[int]) -> list[Seat]:
    return [seat for seat in table.waits if table.people[seat] not in but]


def _play(loaded: LoadedTable, turns: int, but: Collection[int] = ()) -> None:
    """People play as the easy computer does, which leaves Review something to find."""
    table, game = loaded.table, loaded.game
    for _turn in range(turns):
        if not (waited_for := _waited_for(table, but)):
            return
        seat, goes_on = loaded.playing_seat(waited_for[0]), True
        while goes_on:
            turn = game.think(loaded.view(seat), Level.EASY, Random(table.entries))
            moves.play(loaded, seat, turn, Mover.PERSON)
            goes_on = seat in loaded.to_act and game.turn_goes_on(loaded.view(seat))
