"""One event, at which entrants, the organiser and moderators do all that they can, at random."""

from math import inf

from tests.club import TableAt
from tests.results import places
from tests.results.at_a_table import make_moves
from tests.results.evening import MINUTE, MOMENT, PERIODS
from tests.results.manual import End, Event, Exit, Round

MOST_DEEDS = 30


async def hold_an_event(evening):
    club, rng = evening.club, evening.rng
    key = rng.choice(["honk", "honk", "honk", "honeypot", "alveola"])
    options = {"rounds": rng.choice([1, 1, 2, 2, 3])}
    options |= {"pace": rng.choice([*PERIODS]), "table_size": rng.choice([2, 2, 3])}
    if key == "alveola":
        options |= {"teams": "Teams", "table_size": 4}
    fewest = 4 if key == "alveola" else 2
    people = rng.sample(club.people, rng.randint(fewest + 1, 7))
    running = await open_event(evening, key, people, fewest, **options)
    if rng.random() < 0.35:
        await running.withdraw(running.event.organiser)
    await running.start()
    await running.play()


async def open_event(evening, key, people, fewest=2, **options):
    """The first of `people` opens it, and the others join. A game needs `fewest` players."""
    options = {"name": "Cup", "rounds": 1, "pace": "daily"} | options
    organiser, *others = map(evening.member, people)
    evening.say(organiser, "opens an event of", key, options)
    await evening.club.type(people[0], f"{key} event", **options)
    event = Event(options["name"], options["rounds"], organiser, [organiser])
    evening.events.append(event)
    running = AtAnEvent(evening, event, options["pace"], fewest)
    for member in others:
        await running.join(member)
    return running


class AtAnEvent:
    def __init__(self, evening, event, pace, fewest):
        self.evening, self.event, self.pace, self.fewest = evening, event, pace, fewest
        self.club, self.rng = evening.club, evening.rng

    async def start(self):
        await self.tap(self.event.organiser, "Start")
        await self._note_round()

    async def play(self):
        await self._make_first_moves()
        deeds = {
            self.move: 5,
            self.play_out: 0.4,
            self.resign: 5,
            self.leave: 0.5,
            self.be_late: 1.5,
            self.withdraw: 0.7,
            self.join: 1,
            self.remove: 1.5,
            self.free_a_seat: 0.5,
            self.end_a_game: 4,
            self.end: 0.7,
            self.delete: 0.4,
        }
        for _ in range(MOST_DEEDS):
            if not self.event.is_over:
                await self.evening.choose(deeds)
                await self.look()
        if not self.event.is_over:
            await self.end(self.evening.member(self.club.gus))
            await self.look()

    async def move(self):
        await make_moves(self.evening, self._any_game(), self.rng.randint(1, 8))

    async def play_out(self):
        await make_moves(self.evening, self._any_game(), inf)

    async def resign(self):
        game = self._any_game()
        await self.evening.resign(game, self.rng.choice(game.seated))

    async def leave(self):
        game = self._any_game()
        await self.evening.leave(game, self.rng.choice(game.seated))

    async def be_late(self):
        """Who misses three turns depends on whose they are, so that is read from the tables."""
        for _ in range(self.rng.choice([1, 3, 5])):
            if self.event.is_over:
                return
            await self.evening.wait(PERIODS[self.pace] + MOMENT)
            for game in self.evening.running:
                for part in game.seated:
                    if await self.evening.seat_of(game, part.member) is None:
                        part.exit, part.safe_until = Exit.LATE, 0
                        self.event.withdrawn.add(part.member)
            await self.look()

    async def join(self, member=None):
        event = self.event
        member = member or self.evening.member(self.rng.choice(self.club.people))
        await self.tap(member, "Join")
        is_referee = member in event.judges and member not in event.entrants
        if len(event.rounds) < event.length and member not in event.removed and not is_referee:
            event.entrants += [member] * (member not in event.entrants)
            event.withdrawn.discard(member)

    async def withdraw(self, member=None):
        event = self.event
        if not (member := member or self._any_of(event.present)):
            return
        asked = await self.tap(member, "Leave")
        if "Withdraw" in asked.labels:
            await self.club.tap(self.evening.person(member), asked, "Withdraw")
        self._unseat(member, Exit.RESIGNED)
        if event.took_part(member) or member in event.judges:
            event.withdrawn.add(member)
        else:
            event.entrants.remove(member)

    async def delete(self):
        if member := self._any_of(self.event.entrants):
            await self.evening.delete(member)
            self.event.withdrawn.add(member)

    async def remove(self):
        official, member = self._any_official(), self._any_of(self.event.ranked)
        if not member:
            return
        self.evening.say(official, "would remove", member)
        asker = self._who_is_offered(official)
        panel = await self.tap(asker, "Organise")
        asked = await self.club.choose(self.evening.person(asker), panel, self._person(member))
        await self.club.tap(self._person(official), asked, "Remove")
        if self._may_judge(official):
            self._judge(
                official, self._unseat(member, Exit.REMOVED), of_themselves=official is member
            )
            self.event.removed.add(member)

    async def free_a_seat(self):
        game, moderator = self._any_game(), self.rng.choice(self.evening.moderators)
        official, member = self.evening.member(moderator), self.rng.choice(game.seated).member
        command = ("table free", "Free the seat")
        await self.evening.type(moderator, game, *command, player=self._person(member))
        self._judge(official, self._unseat(member, Exit.FREED), of_themselves=official is member)
        self.event.withdrawn.add(member)

    async def end_a_game(self, official=None):
        official, game = official or self._any_official(), self._any_game()
        await self._avoid_unplayed_walkovers()
        person = self._person(official)
        if person in self.evening.moderators and self.rng.random() < 0.5:
            await self.evening.type(person, game, "table abandon", "End the game")
        else:
            self.evening.say(official, f"would end #{game.number}")
            asked = await self.tap(
                self._who_is_offered(official), "Organise", f"Table #{game.number}"
            )
            await self.club.tap(person, asked, "End the game")
        if self._may_judge(official):
            game.cut_short = End.AS_IT_STOOD
            self._judge(official, game)

    async def end(self, official=None):
        event, running = self.event, self.evening.running
        official = official or self._any_official()
        if not self._may_organise(official):
            assert not (await self.tap(official, "Organise")).controls
            return
        await self._avoid_unplayed_walkovers()
        await self.tap(official, "Organise", "End the event", "End the event")
        event.is_over, event.ended_by_entrant = True, official in event.entrants
        self._unseat(official, Exit.RESIGNED)
        for game in running:
            game.cut_short = End.AS_IT_STOOD
            if own := game.part_of(official):
                own.may_gain = False
            elif event.ended_by_entrant:
                game.rated = False

    async def look(self):
        """Check what has ended, and take in the next round if one is due."""
        event, before = self.event, len(self.evening.running)
        await self.evening.look()
        if len(self.evening.running) == before:
            return
        if not self.evening.running and not event.is_over:
            await self._end_round()
        await places.check_event(self.evening, event)

    async def _end_round(self):
        event = self.event
        if len(event.rounds) == event.length:
            event.is_over = True
            return
        if self.pace == "live":
            await self.evening.wait(2 * MINUTE)
        if len(event.present) >= self.fewest:
            await self._note_round()
            await self._make_first_moves()
        else:
            # A leader who withdraws, or an entrant who puts others out, has ended it early.
            has_judged = event.judges & {*event.entrants}
            event.ended_by_entrant = bool(has_judged or {*event.leaders} - {*event.present})
            event.is_over = True

    async def _note_round(self):
        first = max((game.number for game in self.evening.games), default=0) + 1
        numbers = range(first, (await self.club.newest_table()).id + 1)
        tables = [TableAt(self.club, number) for number in numbers]
        games = [await self.evening.begun(table, rated=True, in_event=True) for table in tables]
        seated = [part.member for game in games for part in game.parts]
        assert games
        assert {*seated} <= {*self.event.present}
        self.event.rounds.append(Round(games, [m for m in self.event.present if m not in seated]))

    async def _make_first_moves(self):
        """Mostly, since whoever has not moved is not rated."""
        if self.rng.random() < 0.75:
            for game in self.evening.running:
                await make_moves(self.evening, game, self.rng.randint(1, 3) * len(game.parts))

    def _may_organise(self, official):
        return official is self.event.organiser or self._person(official) in self.evening.moderators

    def _may_judge(self, official):
        is_neutral = official is self.event.organiser and official not in self.event.entrants
        return is_neutral or self._person(official) in self.evening.moderators

    def _who_is_offered(self, official):
        """Someone who is not offered a button may still send it, so a moderator fetches it."""
        return official if self._may_judge(official) else self.evening.member(self.club.gus)

    def _judge(self, official, game, *, of_themselves=False):
        """Unwritten: a moderator who takes only their own seat leaves the game rated."""
        self.event.judges.add(official)
        if game and official in self.event.entrants:
            game.rated = game.rated and of_themselves
            if own := game.part_of(official):
                own.may_gain = False

    def _unseat(self, member, how):
        for game in self.evening.running:
            if (part := game.part_of(member)) and not part.exit:
                part.exit = how
                return game
        return None

    async def _avoid_unplayed_walkovers(self):
        """A game night crowns their players: that open fault is in test_sore_losers.py."""
        for game in self.evening.running:
            if self.event.length == 1 and game.given_up and not game.was_played:
                await make_moves(self.evening, game, 1)

    def _any_game(self):
        return self.rng.choice(self.evening.running)

    def _any_of(self, members):
        return self.rng.choice([member for member in members if not member.deleted] or [None])

    def _any_official(self):
        """Mostly one who has some power, and now and then anyone."""
        organiser = self._person(self.event.organiser)
        people = [organiser, organiser, *self.evening.moderators, self.rng.choice(self.club.people)]
        return self.evening.member(self.rng.choice(people))

    def _person(self, member):
        return self.evening.person(member)

    async def tap(self, member, *labels):
        self.evening.say(self.event.name, member, *labels)
        shown = places.message_of(self.club, self.event)
        for label in labels:
            shown = await self.club.tap(self._person(member), shown, label)
        return shown
