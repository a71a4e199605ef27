"""A club's evening: who its members are, and what has become of the games that they began."""

import sqlite3
from contextlib import closing

import discord

from tests.results import places
from tests.results.manual import End, Exit, Game, Member, Part

MINUTE, HOUR, DAY = 60, 3600, 86_400
PERIODS = {"live": 5 * MINUTE, "daily": DAY}
MOMENT = 15
"""Time passes in multiples of this. The harness waits out a nearer timer in real time."""


class Evening:
    """It notes what people do, in the manual's terms, and checks each game as it ends."""

    def __init__(self, club, rng, pictures):
        self.club, self.rng, self.pictures = club, rng, pictures
        self._members = {person.name: Member(person.name) for person in club.people}
        self.moderators = [club.fay, club.gus]
        self.games, self.events = [], []
        self.tables = {}
        """By game: where the harness finds it."""
        staff = discord.Permissions(manage_messages=True)
        role = club.guild.create_role("staff", permissions=staff)
        for person in self.moderators:
            club.env.backend.add_member_role(club.guild.id, person.id, role.id)

    def member(self, person):
        return self._members[person.name]

    def person(self, member):
        return next(person for person in self.club.people if person.name == member.account)

    @property
    def running(self):
        return [game for game in self.games if not game.end]

    def say(self, *words):
        """pytest prints the story of a seed that fails."""
        print(*(getattr(word, "name", word) for word in words))

    async def begun(self, table, **terms):
        loaded, by_id = await table.loaded(), {person.id: person for person in self.club.people}
        rules, seated = loaded.game, loaded.table.people
        parts = [Part(self.member(by_id[user_id]), seat) for seat, user_id in seated.items()]
        sides = rules.teams(len(loaded.table.players), loaded.options)
        game = Game(rules.key, table.id, sides, parts, **terms)
        self.games.append(game)
        self.tables[game] = table
        self.say(f"#{table.id}", rules.key, sides, *(part.member for part in parts), terms)
        return game

    async def seat_of(self, game, member):
        seated = (await self.tables[game].loaded()).table.people
        own = (seat for seat, user_id in seated.items() if user_id == self.person(member).id)
        return None if member.deleted else next(own, None)

    def movers(self, game):
        """The seat of each move. The computer's are too quick to watch, so this asks the store."""
        with closing(sqlite3.connect(self.club.settings.database)) as db:
            query = "SELECT seat FROM log WHERE table_id = ? ORDER BY number"
            return [seat for (seat,) in db.execute(query, (game.number,))]

    async def type(self, person, game, command, *labels, **options):
        """At a game's table, and then tap through the answers."""
        self.say(f"#{game.number}", person, f"/{command}", *options.values(), *labels)
        place = await self.tables[game].place()
        shown = await self.club.type(person, command, channel=place, **options)
        for label in labels:
            shown = await self.club.tap(person, shown, label)
        return shown

    async def resign(self, game, part):
        await self.type(self.person(part.member), game, "table resign", "Resign")
        part.exit = Exit.RESIGNED

    async def leave(self, game, part):
        await self.type(self.person(part.member), game, "table leave", "Leave the game")
        part.exit = Exit.LEFT

    async def delete(self, member):
        self.say(member, "deletes their data")
        person = self.person(member)
        shown = await self.club.type(person, "privacy")
        for label in ("Delete my data", "Delete everything"):
            shown = await self.club.tap(person, shown, label)
        member.deleted, member.skills = True, {}
        self._members[person.name] = Member(person.name)
        for game in self.running:
            if part := game.part_of(member):
                part.exit = part.exit or Exit.LEFT

    async def wait(self, seconds):
        self.say(f"{seconds} s pass")
        await self.club.wait(seconds)

    async def look(self):
        """Check that just those games have ended that should have, and how they are shown."""
        for game in self.running:
            loaded = await self.tables[game].loaded()
            rules, state = loaded.game, loaded.state
            for part in game.parts:
                seat = await self.seat_of(game, part.member)
                assert seat == (None if part.exit else part.seat), part
            game.end = game.ending(is_played_out=rules.outcome(state) is not None)
            assert loaded.table.is_open == (game.end is None), game
            if game.end:
                if game.end in (End.PLAYED_OUT, End.AS_IT_STOOD):
                    game.by_rules = rules.outcome(rules.end_early(state))
                game.ended_at = self.club.now
                game.rate()
                self.say(f"#{game.number} is over:", game.end.value, game.by_rules)
                await places.check_game(self, game)

    async def choose(self, deeds):
        """Do one of the deeds, which are given with their weights."""
        [deed] = self.rng.choices([*deeds], deeds.values())
        await deed()
