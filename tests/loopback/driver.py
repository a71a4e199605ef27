"""Plays whole tables of any game by commands and taps, as people who choose at random.

    table = Table(discord, Ledger(host.database), "honk", people=2, computers=1)
    await table.play_out()

It taps only what the loopback shows. Whom a table waits for it reads from the database, since
each game words that in its own way. It keeps no place of its own, so a call may be cancelled
when the bot is killed and made again when it is back.
"""

import sqlite3
from collections import defaultdict
from copy import copy
from itertools import count, islice
from random import Random

import msgspec

from bot.records import table as records
from cogs.discord_io import ids
from cogs.kit.screen import TURN

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Fay")
_decode = msgspec.json.Decoder(records.Table).decode


class Ledger:
    """What the bot has stored. One serves any number of tables."""

    def __init__(self, database):
        self._uri = f"{database.as_uri()}?mode=ro"
        self._db = None

    def close(self):
        """It opens again when it is next read."""
        if self._db:
            self._db.close()
            self._db = None

    def rows(self, query, *values):
        self._db = self._db or sqlite3.connect(self._uri, uri=True)
        return self._db.execute(query, values).fetchall()

    def table_in(self, channel):
        found = self.rows("SELECT min(id) FROM tables WHERE channel_id = ?", channel.id)
        return found[0][0]

    def record(self, table_id):
        return _decode(self.rows("SELECT record FROM tables WHERE id = ?", table_id)[0][0])

    def log(self, table_id):
        """Each entry's seat, mover and moves."""
        query = "SELECT seat, mover, moves FROM log WHERE table_id = ? ORDER BY number"
        return self.rows(query, table_id)


def route(control):
    return ids.read(control.value or control.custom_id)


def controls(message, *verbs):
    return [control for control in message.controls if route(control).verb in verbs]


def decision_on(board):
    """The decision that a board's game controls belong to, or 0 if it has none."""
    return next((route(c).decision for c in controls(board, "play", "pick", "open")), 0)


class Table:
    """A table in a channel of its own. `options` go to `/<game> new`."""

    shares_channel = False
    plans = False
    """Whether its people sometimes plan ahead, where the board offers that."""

    def __init__(self, discord, ledger, game, people=2, *, guild=None, seed=0, **options):
        self.discord, self.ledger, self.game, self.options = discord, ledger, game, options
        self.channel = discord.channel(game, guild)
        self.people = [discord.person(name) for name in NAMES[:people]]
        self.id = None
        self.tapped = defaultdict(set)
        """By seat and decision, the controls that were tapped to play or to pick."""
        self.planned = defaultdict(set)
        """By seat, the decision and the place in the plan of each turn that they began to plan."""
        self.last_tap = None
        """The person, message and control of the latest of those."""
        self._seed, self._rng = seed, Random(seed)

    @property
    def record(self):
        return self.ledger.record(self.id)

    @property
    def place(self):
        """The channel or thread that the board is in."""
        return self.discord.channels[self.record.messages.place_id]

    @property
    def log(self):
        return self.ledger.log(self.id)

    def boards(self):
        """The lobbies and boards that are on show, oldest first."""
        found = [
            m for m in self.channel.public() if m.controls and (m.files or "in words:" in m.text)
        ]
        if self.shares_channel:
            return [m for m in found if any(route(c).table_id == self.id for c in m.controls)]
        return found

    async def until(self, find):
        return await self.discord.until(find, self.channel)

    async def start(self):
        host, *guests = self.people
        if not (self.id or self.ledger.table_in(self.channel)):
            await host.command(self.channel, f"{self.game} new", **self.options)
        await self.until(self.boards)
        self.id = self.id or self.ledger.table_in(self.channel)
        for guest in guests:
            if self.record.seat_of(guest.id) is None:
                await guest.tap(await self._showing("Join"), "Join")
                await self.until(lambda guest=guest: self.record.seat_of(guest.id))
        if not self.record.entries and not self.record.wanted:
            await host.tap(await self._showing("Start"), "Start")
        await self.turn()
        return self

    async def turn(self):
        """Wait until a board asks a person to move. Gives both, or None when the game is over."""

        def find():
            record, boards = self.record, self.boards()
            if not record.is_open:
                return any(controls(board, "rematch", "review") for board in boards) and [None]
            current = [board for board in boards if decision_on(board) == record.decision]
            if record.waits and current:
                # People sit in the order in which they joined, but computers come between.
                user_id = record.people[next(iter(record.waits))]
                return [(next(p for p in self.people if p.id == user_id), copy(current[-1]))]
            return None

        return (await self.until(find))[0]

    async def choose(self):
        """Open panels and take steps until a move is on offer: its person, message and control.

        None if the game is over, or if a step turned out to be a whole move.
        """
        if not (turn := await self.turn()):
            return None
        person, board = turn
        shown, mark = board, self._mark(person)
        while shown:
            # Games list their weightiest moves first, so favouring those keeps a game short.
            if choices := controls(shown, "play")[:3]:
                # Asked twice, a person chooses the same: changing a sealed choice is a second move.
                minded = Random(f"{self._seed} {route(choices[0]).decision} {person.user.name}")
                return person, shown, minded.choice(choices)
            if choices := self.steps_on(shown)[:3]:
                control = self._rng.choice(choices)
            else:
                shown, panels = board, controls(board, "open")
                own = [panel for panel in panels if route(panel).arg == TURN]
                control = self._rng.choice(own or panels)
            shown = await self._answer(await self.tap(person, shown, control), person, mark)
        return None

    def steps_on(self, message):
        return controls(message, "pick")

    async def move(self):
        """Make one move and wait until it shows. Gives the interaction that made it, if any."""
        if not (choice := await self.choose()):
            return None
        mark = self._mark(choice[0])
        interaction = await self.tap(*choice)
        await self.until(lambda: self._mark(choice[0]) != mark)
        await self.turn()
        if self.plans and self._rng.random() < 0.5:
            await self.plan(choice[0])
        return interaction

    async def plan(self, person):
        """Set as many turns as the person may, if the board offers that to them."""
        turn = await self.turn()
        if not turn or turn[0] is person:
            return
        shown, seat, mark = turn[1], self.record.seat_of(person.id), self._mark(person)
        choices = controls(shown, "plan")
        while choices:
            does = route(control := self._rng.choice(choices[:3]))
            if does.verb == "plan-turn":
                self.planned[seat].add((does.decision, does.arg.partition("|")[0]))
            shown = await self._answer(await person.tap(shown, control), person, mark)
            # Change plan and Back lead to the start, and so carry no path.
            choices = [c for c in controls(shown, "plan-turn") if not route(c).arg.endswith("|")]

    async def play_out(self, most_moves=None):
        await self.start()
        for _ in islice(count(), most_moves):
            if not await self.turn():
                break
            await self.move()

    async def tap(self, person, message, control):
        if (does := route(control)).verb != "open":
            self.tapped[self.record.seat_of(person.id), does.decision].add(does)
            self.last_tap = person, message, control
        return await person.tap(message, control)

    def _mark(self, person):
        """Changes when the person moves, or the game moves on without them."""
        record = self.record
        query = "SELECT max(number) FROM log WHERE table_id = ? AND seat = ?"
        return record.decision, self.ledger.rows(query, self.id, record.seat_of(person.id))

    async def _answer(self, interaction, person, mark):
        """The panel that a tap opened or redrew, or None if the tap was a move or came late."""
        before = interaction.tapped

        def find():
            if self._mark(person) != mark:
                return [None]
            panel = interaction.channel.messages.get(before.id)
            if before.private and panel and panel.changed_at > interaction.sent_at:
                return [copy(panel)]
            return [copy(reply) for reply in interaction.replies]

        return (await self.until(find))[0]

    async def _showing(self, label):
        def find():
            return [b for b in self.boards() if any(c.label == label for c in b.controls)]

        return (await self.until(find))[-1]
