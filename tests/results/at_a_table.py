"""One table outside any event, at which people do all that they can, at random."""

from math import inf

from tests.playing import move
from tests.results.evening import DAY, MOMENT, PERIODS
from tests.results.manual import End, Exit, Part

MOST_DEEDS = 12


async def play_a_table(evening):
    club, rng = evening.club, evening.rng
    key = rng.choice(["honk", "honk", "honeypot", "alveola"])
    size, options = rng.choice([2, 2, 3, 4]), {"pace": rng.choice([*PERIODS])}
    if key == "alveola":
        size, options = 4, options | {"teams": "Teams"}
    elif rng.random() < 0.1:
        options |= rng.choice([{"hints": True}, {"computers": 1, "level": "easy"}])
    table = await club.game(key, rng.sample(club.people, size), **options)
    game = await evening.begun(table, rated=not {"hints", "computers"} & {*options})
    await AtATable(evening, game, PERIODS[options["pace"]]).play()


async def make_moves(evening, game, count):
    table, made = evening.tables[game], 0
    while made < count and (waited_for := await table.to_act()):
        person = evening.rng.choice(waited_for)
        await move(table, evening.rng, person)
        game.part_of(evening.member(person)).moved = True
        made += 1
    evening.say(f"#{game.number}", f"{made} moves")


class AtATable:
    def __init__(self, evening, game, period):
        self.evening, self.game, self.period = evening, game, period
        self.club, self.rng, self.table = evening.club, evening.rng, evening.tables[game]
        self._moves_at_leaving = {}

    async def play(self):
        if self.rng.random() < 0.8:
            await make_moves(self.evening, self.game, len(self.game.parts) + 1)
        meanwhile = {
            self.move: 4,
            self.be_late: 6,
            self.linger: 2,
            self.take_a_seat: 5,
            self.leave: 3,
            self.resign: 1,
            self.free_a_seat: 1,
            self.delete: 0.5,
        }
        endings = {
            self.play_out: 1.5,
            self.resign: 4,
            self.abandon: 3,
            self.end_as_moderator: 3,
            self.expire: 0.5,
        }
        for _ in range(self.rng.randrange(MOST_DEEDS)):
            if not self.game.end:
                await self.evening.choose(meanwhile)
                await self.evening.look()
        while not self.game.end:
            await self.evening.choose(endings)
            await self.evening.look()

    async def move(self):
        await make_moves(self.evening, self.game, self.rng.randint(1, 4))

    async def play_out(self):
        await make_moves(self.evening, self.game, inf)

    async def resign(self):
        await self.evening.resign(self.game, self.rng.choice(self.game.seated))

    async def leave(self):
        part = self.rng.choice(self.game.seated)
        movers = self.evening.movers(self.game)
        # Leaving in mid-turn is an open fault: see test_sore_losers.py.
        if movers[-1] == part.seat and self._person(part) in await self.table.to_act():
            return
        self._moves_at_leaving[part] = len(movers)
        await self.evening.leave(self.game, part)
        if self.game.is_a_contest and self.rng.random() < 0.5:
            await self.move()
            await self.take_a_seat(part.member)

    async def delete(self):
        parts = [part for part in self.game.parts if not part.member.deleted]
        await self.evening.delete(self.rng.choice(parts).member)

    async def linger(self):
        """Often until someone's time to come back is up, or a moment before."""
        ends = [part.safe_until - self.club.now for part in self.game.parts]
        left = next((seconds for seconds in ends if MOMENT < seconds < inf), self.period // 2)
        await self.evening.wait(left - self.rng.choice([0, MOMENT]))

    async def expire(self):
        await self.evening.wait(40 * DAY)
        self.game.cut_short = End.EXPIRED

    async def be_late(self):
        await self.evening.wait(self.period + MOMENT)
        late, others = await self._late_and_others()
        if not (late and others):
            return
        choices = ["Give seat to computer"] * 3 + ["Open seat to a substitute"] * 2
        label = self.rng.choice([*choices, "Computer plays this turn", "Wait longer"])
        self.club.pings()
        for part in others if "seat" in label else others[:1]:
            await self._tap(part.member, label)
        told = [name for ping in self.club.pings() if "seat" in ping.text for name in ping.names]
        for part in late:
            if "seat" in label and part.member.name in told:
                part.safe_until = self.club.now + self.period
            if label == "Give seat to computer":
                assert part.member.name in told
                part.exit = Exit.LATE

    async def take_a_seat(self, member=None):
        evening, game = self.evening, self.game
        if "Take a seat" not in (await self.table.board()).labels:
            return
        gone = [part.member for part in game.parts if part.exit and not part.member.deleted]
        strangers = [m for m in map(evening.member, self.club.people) if not game.part_of(m)]
        member = member or self.rng.choice([*gone, *gone, *strangers[:2]])
        part = game.part_of(member)
        is_played_for = self._is_played_for(part)
        await self._tap(member, "Take a seat")
        seat = await evening.seat_of(game, member)
        if part:
            taken = [other for other in game.parts if other.seat == part.seat]
            is_free = all(other.exit not in (None, Exit.RESIGNED) for other in taken)
            if is_free and part.exit is not Exit.FREED:
                part.back_too_late |= is_played_for
                part.exit, part.safe_until = None, inf
        elif seat is not None:
            for holder in [other for other in game.seated if other.seat == seat]:
                holder.exit = Exit.LATE
                if self.club.now < holder.safe_until:  # They can never have the rest of their time.
                    holder.safe_until = inf
            game.parts.append(Part(member, seat, substitute=True))

    async def abandon(self):
        """All who have a vote agree."""
        late, others = await self._late_and_others()
        for part in others or late[:1]:
            await self.evening.type(self._person(part), self.game, "table abandon", "Abandon")
        self.game.cut_short = End.ABANDONED

    async def end_as_moderator(self):
        game, moderator = self.game, self._any_moderator()
        own = game.part_of(self.evening.member(moderator))
        # A late moderator is an open fault: see test_sore_losers.py. One who is alone abandons.
        if own and (own.exit is Exit.LATE or game.seated == [own]):
            return
        await self.evening.type(moderator, game, "table abandon", "as a moderator")
        game.cut_short = End.ABANDONED
        if own and game.rated:
            own.exit, own.may_gain = own.exit or Exit.RESIGNED, False

    async def free_a_seat(self):
        game, moderator = self.game, self._any_moderator()
        part = self.rng.choice(game.seated)
        labels = ["Free the seat"] * (game.seated == [part])
        await self.evening.type(moderator, game, "table free", *labels, player=self._person(part))
        if not (game.rated and game.part_of(self.evening.member(moderator))):
            part.exit = Exit.FREED

    def _any_moderator(self):
        """Mostly one who has played here, if there is one."""
        everyone = self.evening.moderators
        players = [person for person in everyone if self.game.part_of(self.evening.member(person))]
        return self.rng.choice(everyone + players * 3)

    def _is_played_for(self, part):
        if not part or part.exit is not Exit.LEFT or part.substitute:
            return False
        return part.seat in self.evening.movers(self.game)[self._moves_at_leaving[part] :]

    async def _late_and_others(self):
        lines = (await self.table.board()).text.splitlines()
        notice = next((line for line in lines if "Time is up for" in line), "")
        late = [part for part in self.game.seated if f"**{part.member.name}**" in notice]
        return late, [part for part in self.game.seated if part not in late]

    def _person(self, part):
        return self.evening.person(part.member)

    async def _tap(self, member, label):
        self.evening.say(f"#{self.game.number}", member, label)
        await self.club.tap(self.evening.person(member), await self.table.board(), label)
