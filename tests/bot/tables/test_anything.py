"""Whatever people do, in any order. `Room.work` itself fails if a table stays due."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.delivery.presenter import Unavailable, Unreachable
from bot.records.pace import HOUR, Pace
from bot.records.people import PingsBy, Span
from bot.records.table import Question, Status
from bot.tables import plan_editing, reminders, votes
from rules.contract import Level, Refusal
from rules.games import KEYS, game_for
from tests.room import ADA, BEN, CHANNEL, CY, DEE, START, leave, open_room, resign, take


def vote(loaded, user_id, agree):
    proposal = loaded.table.proposal
    votes.vote(loaded, user_id, proposal.number if proposal else 0, agree=agree)


def plan(loaded, user_id, turns):
    game, seat = loaded.game, plan_editing.planner_seat(loaded, user_id)
    for kept in range(turns):
        if state := plan_editing.position(loaded, seat, kept):
            turn = game.think(game.view(state, seat), Level.EASY, Random(0))
            plan_editing.set_turn(loaded, seat, kept, turn)


PEOPLE = st.sampled_from([ADA, BEN, CY, DEE])
HOURS = st.sampled_from([0.02, 0.1, 3, 13, 25, 80, 200])
DEEDS = [
    (votes.wait_longer,),
    (votes.let_computer_stand_in,),
    (votes.ask_to_replace, Question.COMPUTER),
    (votes.ask_to_replace, Question.SUBSTITUTE),
    *((votes.ask_for_pace, pace) for pace in (None, *Pace)),
    (vote, True),
    (vote, False),
    (reminders.snooze,),
    (reminders.nudge_others,),
    (plan_editing.pass_through, 3),
    (take,),
    (leave,),
    (resign,),
    (votes.ask_to_abandon,),
]


class AnyTable(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = AsyncExitStack()
        self.loop = asyncio.new_event_loop()
        folder = Path(self.cleanup.enter_context(TemporaryDirectory()))
        self.room = self.run(self.cleanup.enter_async_context(open_room(folder / "tablebee.db")))

    def run(self, work):
        with suppress(Refusal):
            return self.loop.run_until_complete(work)

    def teardown(self):
        self.run(self.cleanup.aclose())
        self.loop.close()

    @property
    def table(self):
        return self.run(self.room.table())

    def later(self, hours):
        return (self.room.now - START) / HOUR + hours

    @initialize(game=st.sampled_from(KEYS), pace=st.sampled_from(Pace), seats=st.integers(2, 3))
    def begin(self, game, pace, seats):
        seats = min(seats, game_for(game).seats_for(game_for(game).options_type())[-1])
        self.run(self.room.game([ADA, BEN, CY][:seats], game, pace))

    @rule(hours=HOURS | st.just(800))
    def wait(self, hours):
        self.run(self.room.until(self.later(hours)))

    @rule(hours=HOURS)
    def restart(self, hours):
        self.run(self.room.restart(self.later(hours)))

    @rule(times=st.integers(1, 4))
    def move(self, times):
        for _ in range(times):
            if (table := self.table).waits:
                self.run(self.room.move(table.people[min(table.waits)]))

    @rule(user_id=PEOPLE, deed=st.sampled_from(DEEDS))
    def tap(self, user_id, deed):
        self.run(self.room.do(deed[0], user_id, *deed[1:]))

    @rule(user_id=PEOPLE, turns=st.integers(1, plan_editing.MOST_TURNS))
    def plan(self, user_id, turns):
        self.run(self.room.do(plan, user_id, turns))

    @rule()
    def all_agree(self):
        for user_id in self.table.people.values():
            self.run(self.room.do(vote, user_id, True))

    @rule(user_id=PEOPLE)
    def undo(self, user_id):
        self.run(self._undo(user_id))

    async def _undo(self, user_id):
        room = self.room
        async with room.store.reading() as db:
            history = await room.tables.history(db, await room.tables.load(db, room.table_id))
        await room.do(votes.ask_to_undo, user_id, history)

    @rule(
        user_id=PEOPLE,
        delivery=st.sampled_from(PingsBy),
        quiet=st.sampled_from([None, Span(22 * 60, 7 * 60), Span(0, 12 * 60)]),
        away=st.none() | st.just(0) | HOURS,
    )
    def settle_in(self, user_id, delivery, quiet, away):
        until = None if away is None else self.later(away)
        self.run(self.room.set(user_id, delivery=delivery, quiet=quiet, away_until=until))

    @rule(fault=st.sampled_from([Unavailable, Unreachable]), hours=st.sampled_from([0.1, 3]))
    def discord_fails(self, fault, hours):
        self.room.wall.fault, self.room.wall.dms_closed = fault("No."), True
        self.run(self.room.until(self.later(hours)))
        self.room.wall.fault, self.room.wall.dms_closed = None, False
        self.run(self.room.boards.show(self.room.table_id, "a tap"))
        self.run(self.room.work())

    @invariant()
    def the_table_is_in_order(self):
        self.run(self.room.work())
        loaded = self.run(self.room.loaded())
        table, shown = loaded.table, loaded.table.messages
        assert len(set(table.people.values())) == len(table.people)
        assert set(table.waits) == set(loaded.to_act if table.is_running else ())
        for seat, wait in table.waits.items():
            assert bool(table.players[seat].plan) == table.players[seat].plan_stopped
            assert wait.overdue == (wait.timed and wait.deadline <= loaded.now)
            assert wait.optional == (loaded.game.offer(loaded.view(seat)) is not None)
        if table.proposal:
            assert set(table.proposal.seats) <= set(table.overdue)
        # Nothing stands in the channel but the board, a reminder a seat, and news of losses.
        reminded = {reminder.seat: reminder.message for reminder in shown.reminders}
        assert set(reminded) <= set(table.waits)
        in_channel = {m for m in self.room.wall.standing if m.channel_id == CHANNEL}
        notices = {notice.message for notice in shown.loss_notices}
        stood_in = [ping for ping in self.room.wall.pings if ping.why == "stood in"]
        others = in_channel - {shown.live, *reminded.values(), *notices}
        assert len(others) <= len(self.room.wall.explained) + len(stood_in)
        if table.status is Status.PLAYING:
            assert self.run(self.room._soonest()), "it would stay open for ever"


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(
    max_examples=30,
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
