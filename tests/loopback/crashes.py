"""Kills the bot again and again while tables of every game are played, and checks each time."""

import asyncio
import re
import signal
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from itertools import count
from random import Random

import msgspec

from rules.games import KEYS, game_for
from tests.loopback.driver import Ledger, Table, controls, decision_on
from tests.loopback.people import Unanswered
from tests.loopback.tournament import League, Tournament

MOST_REQUESTS = 70
"""A life is measured in requests, so that as much is played on a slow machine as on a fast one."""
_STILLBORN_WORKER = re.compile(r"Traceback.*\n.*\n.*in spawn_main\n( .*\n)+EOFError")
"""What Python prints for a worker whose bot is killed in the act of starting it."""


def _plans_at(table):
    return [player.plan for player in table.record.players] if table.record.entries else []


class Crashes:
    def __init__(self, discord, host, seed=0, *, events=False):
        self.discord, self.host = discord, host
        self.ledger = Ledger(host.database)
        self.tables = []
        self.tally = Counter()
        self._rng = Random(seed)
        self._seeds = count(seed)
        self._current = {key: self._new_table(key) for key in KEYS}
        self._shown, self._plans = {}, {}
        self.events = [self._new_event()] if events else []
        self.leagues = [League(discord, self.ledger, 3, plans=True, table_size=2)] if events else []
        self._requests = 0

    async def live_and_die(self):
        """Start the bot, and kill it during play, or now and then while it is starting."""
        if self.tally["kills"] and self._rng.random() < 0.1:
            bot = await self.host.start("run")
            await asyncio.sleep(self._rng.uniform(0, 2))
        else:
            bot = await self._start()
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as end, asyncio.TaskGroup() as players:
                    for key in KEYS:
                        players.create_task(self._play(key))
                    if self.events:
                        players.create_task(self._hold_events())
                    for league in self.leagues:
                        players.create_task(self._play_season(league))
                    for _ in range(self._rng.randrange(MOST_REQUESTS)):
                        await self._next_request()
                    end.reschedule(asyncio.get_running_loop().time() + self._rng.uniform(0, 0.1))
        self._shown = {table: table.log for table in self.tables if table.id}
        at_events = [t for e in [*self.events, *self.leagues] for t in e.tables.values()]
        self._plans = {t: (t.log, _plans_at(t)) for t in [*self._shown, *at_events]}
        self.ledger.close()  # Recovering the database is left to the next bot.
        # The bot alone is killed. Its output ends only when its worker has gone too.
        assert (await bot.stop(signal.SIGKILL)).code == -signal.SIGKILL
        self.tally["kills"] += 1

    async def finish(self, moves=None):
        """Play every table to its end, or on for so many moves, then check all that was stored."""
        bot = await self._start()
        await asyncio.gather(*(self._play_out(t, moves) for t in self._current.values()))
        if self.events:
            await self.events[-1].play_out()
        for league in self.leagues:
            await self._play_season(league)
        for event in [*self.events, *self.leagues]:
            event.check()
            self.tables += event.tables.values()
            self.tally[f"{event.command}s"] += 1
        for table in self.tables:
            await self._clear_strays(table)
            self._check_moves(table)
        self.ledger.close()
        assert (await bot.stop()).code == 0
        assert not re.search("ERROR|Traceback", _STILLBORN_WORKER.sub("", self.host.output))
        sound = f"replay to the stored position: {len(self.tables)} of {len(self.tables)}"
        assert sound in (await self.host.tablebee("doctor")).output

    def _new_table(self, key):
        counts = game_for(key).seat_counts
        seats = self._rng.choice([n for n in counts if 2 <= n <= 3])
        computers = self._rng.randrange(seats) if len(self.tables) >= len(KEYS) else 1
        level = {"level": self._rng.choice(["easy", "normal", "hard"])} if computers else {}
        table = Table(
            self.discord,
            self.ledger,
            key,
            seats - computers,
            seed=next(self._seeds),
            computers=computers,
            **({"players": seats} if len(self.tables) % 2 else {}),
            **level,
        )
        table.plans = True
        self.tables.append(table)
        return table

    def _new_event(self):
        return Tournament(self.discord, self.ledger, self._rng.randint(4, 7), plans=True, rounds=2)

    async def _hold_events(self):
        while True:
            with suppress(Unanswered):
                await self.events[-1].play_out()
                self.events.append(self._new_event())

    async def _play_season(self, league):
        while True:
            with suppress(Unanswered):
                return await league.play_out()

    async def _start(self):
        """Taps begin as soon as the gateway is up, before the bot has caught up with itself."""
        logins = len(self.discord.gateway.identified)
        bot = await self.host.start("run")
        await self.discord.until(lambda: len(self.discord.gateway.identified) > logins)
        self._requests = len(self.discord.requests)
        for table, log in self._shown.items():
            assert table.log[: len(log)] == log, f"Table {table.id} lost a move"
            shown = max(map(decision_on, table.boards()), default=0)
            assert table.record.decision >= shown, f"Table {table.id} lost a move that was shown"
        for table, (log, before) in self._plans.items():
            now = _plans_at(table)
            if before and table.log == log:
                kept = [after[: len(plan)] for plan, after in zip(before, now, strict=True)]
                assert kept == before, f"Table {table.id} lost a plan"
                self.tally["plans kept through a kill"] += sum(map(bool, before))
        return bot

    async def _next_request(self):
        await self.discord.until(lambda: len(self.discord.requests) > self._requests)
        self._requests += 1

    async def _play(self, key):
        table = self._current[key]
        if table.last_tap:  # Whoever saw nothing happen taps again.
            with suppress(Unanswered):
                await table.tap(*table.last_tap)
        while True:
            await self._play_out(self._current[key])
            self._current[key] = self._new_table(key)

    async def _play_out(self, table, moves=None):
        while True:
            try:
                return await table.play_out(moves)
            except Unanswered:  # The machine is busy. A person would try again.
                self.tally["late acknowledgements"] += 1
                assert self.tally["late acknowledgements"] < 20 + self.tally["kills"]

    async def _clear_strays(self, table):
        """A tap on a board that a crash left behind removes it, and leaves the true one."""

        def strays():
            shown = table.record.messages
            kept = {posted.message_id for posted in (shown.live, shown.lobby) if posted}
            return [board for board in table.boards() if board.id not in kept]

        while table.record.messages.revision != table.record.revision:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        for stray in strays():
            self.tally["stray boards"] += 1
            harmless = controls(stray, "rules", "log", "board")
            assert harmless, f"Nothing removes {stray}, at {table.record}"
            await table.people[0].tap(stray, harmless[0])
        await table.until(lambda: not strays())
        await table.turn()

    def _check_moves(self, table):
        """Each move of a person's uses up a tap at that very decision, or else a planned turn."""
        log, unused, planned = table.log, deepcopy(table.tapped), deepcopy(table.planned)
        for decision, (seat, mover, moves) in zip(self._decisions(table), log[1:], strict=True):
            if mover == "person":
                taps = unused[seat, decision]
                exact = {tap for tap in taps if tap.arg.partition("|")[2] == moves}
                cause = exact or {tap for tap in taps if tap.verb == "pick"}
                earlier = {turn for turn in planned[seat] if turn[0] < decision}
                assert cause or earlier, f"Table {table.id} played {moves} at {decision}: {log}"
                taps -= cause
                # A move by hand ends a plan.
                planned[seat] -= earlier if cause else {min(earlier)}
                self.tally["moves that were planned"] += not cause
        self.tally.update(f"moves by a {mover}" for _, mover, _ in log if mover != "table")
        self.tally[f"tables of {table.game}"] += 1

    def _decisions(self, table):
        """The number of the decision that each entry of the log answered."""
        game, decision = game_for(table.game), 1
        [(opening,)] = self.ledger.rows("SELECT state FROM openings WHERE table_id = ?", table.id)
        state = msgspec.json.decode(opening, type=game.state_type)
        for seat, _, moves in table.log[1:]:
            yield decision
            others = set(game.to_act(state)) - {seat}
            for move in msgspec.json.decode(moves, type=list[game.move_type]):
                state = game.play(state, seat, move).state
            decision += others.isdisjoint(game.to_act(state))
