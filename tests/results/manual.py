"""What docs/club.md and docs/events.md promise, worked out from what people did.

It shares no code with the bot. A game's own rules say who is ahead, and OpenSkill does its sums.
Where the manual is silent and this follows the bot's choice, a comment says "Unwritten".
"""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from math import inf

from openskill.models import PlackettLuce

LAST = 99
WIN, BYE = 12, 6


class End(StrEnum):
    PLAYED_OUT = "played out"
    CONCEDED = "conceded"
    AS_IT_STOOD = "as it stood"
    ABANDONED = "abandoned"
    EXPIRED = "expired"


class Exit(StrEnum):
    """In the words of /history."""

    LEFT = "Left the game"
    RESIGNED = "Resigned"
    LATE = "Replaced"
    FREED = "Seat freed by a moderator"
    REMOVED = "Removed from the event"


@dataclass(eq=False)
class Member:
    """A person as the bot knows them. Whoever deletes their data comes back as a new one."""

    account: str
    deleted: bool = False
    skills: dict = field(default_factory=dict)
    """By game: OpenSkill's estimate."""

    @property
    def name(self):
        return "Former player" if self.deleted else self.account

    def rating(self, game):
        return round(40 * self.skills[game].mu) if game in self.skills else 1000


@dataclass(eq=False)
class Part:
    """One person's part in one game."""

    member: Member
    seat: int
    substitute: bool = False
    moved: bool = False
    exit: Exit | None = None
    back_too_late: bool = False
    """They left, and came back after a move was made for them."""
    safe_until: float = inf
    """For a seat that was given away for lateness: a turn's time after they were told."""
    may_gain: bool = True
    """False once they have used an organiser's or a moderator's power on this game."""
    change: tuple[int, int] | None = None
    """Their rating before and after."""


@dataclass(eq=False)
class Game:
    key: str
    number: int
    sides: tuple[tuple[int, ...], ...]
    parts: list[Part]
    rated: bool
    in_event: bool = False
    cut_short: End | None = None
    """How someone has just ended it, if there was still a contest."""
    end: End | None = None
    ended_at: int = 0
    by_rules: object = None
    """The game's own Outcome, if it was played out or scored as it stood."""

    @property
    def seats(self):
        return sorted(seat for side in self.sides for seat in side)

    def side_of(self, seat):
        return next(side for side in self.sides if seat in side)

    def part_of(self, member):
        return next((part for part in self.parts if part.member is member), None)

    @property
    def seated(self):
        return [part for part in self.parts if not part.exit]

    @property
    def given_up(self):
        """The seats that a person once had, and none has now."""
        return {part.seat for part in self.parts} - {part.seat for part in self.seated}

    @property
    def was_played(self):
        return any(part.moved for part in self.parts)

    @property
    def is_a_contest(self):
        resigned = {part.seat for part in self.parts if part.exit is Exit.RESIGNED}
        return bool(self.seated) and sum(bool({*side} - resigned) for side in self.sides) > 1

    def ending(self, is_played_out):
        """How it has ended, or None if it goes on."""
        if is_played_out:
            return End.PLAYED_OUT
        if not self.is_a_contest:
            return End.CONCEDED
        # Unwritten: a game in which nobody has moved is not scored.
        if self.cut_short is End.AS_IT_STOOD and not self.was_played:
            return End.ABANDONED
        return self.cut_short

    @property
    def is_decided(self):
        return self.end in (End.PLAYED_OUT, End.CONCEDED, End.AS_IT_STOOD)

    @property
    def counts(self):
        """An abandoned game counts for nothing, unless someone is to be rated for leaving it."""
        leavers = [part for part in self.parts if part.exit or part.back_too_late]
        return self.is_decided or (self.rated and any(map(self.is_rated, leavers)))

    def seat_rank(self, seat):
        """Lower is better. Without scores, all who stayed are level."""
        if seat in self.given_up:
            return LAST
        return self.by_rules.places[seat] if self.by_rules else 1

    def rank(self, part):
        return LAST if part.exit else self.seat_rank(part.seat)

    @property
    def winners(self):
        stayed = [seat for seat in self.seats if seat not in self.given_up]
        best = min(map(self.seat_rank, stayed), default=None)
        return [seat for seat in stayed if self.is_decided and self.seat_rank(seat) == best]

    def won(self, part):
        return not part.exit and part.seat in self.winners

    def score(self, part):
        return self.by_rules.scores[part.seat] if self.by_rules and not part.exit else None

    def place(self, part):
        """Among the sides, for someone who stayed."""
        ranks = [min(map(self.seat_rank, side)) for side in self.sides]
        return 1 + sum(rank < self.rank(part) for rank in ranks)

    def is_rated(self, part):
        # Unwritten: whoever deletes their data is rated against as a newcomer, and is not excused.
        in_time = self.ended_at < part.safe_until and not part.member.deleted
        return part.moved and not part.substitute and not (part.exit is Exit.LATE and in_time)

    def rate(self):
        """Change the ratings of those who played, as the game ends."""
        parties = {}
        for part in filter(self.is_rated, self.parts):
            rank = LAST - 1 if part.back_too_late and not part.exit else self.rank(part)
            alone = part if part.exit or part.back_too_late else None
            parties.setdefault((self.side_of(part.seat), rank, alone), []).append(part)
        if not (self.rated and self.counts and len({side for side, _, _ in parties}) > 1):
            return
        # Someone without their partner is rated as two players like them.
        # Unwritten: not if everyone is without theirs.
        model, size = PlackettLuce(), max(map(len, parties.values()))
        teams = [(party * size)[:size] for party in parties.values()]
        skills = [[p.member.skills.get(self.key, model.rating()) for p in team] for team in teams]
        copies = [[model.rating(skill.mu, skill.sigma) for skill in team] for team in skills]
        rated = model.rate(copies, ranks=[rank for _, rank, _ in parties])
        for party, after in zip(parties.values(), rated, strict=True):
            for part, skill in zip(party, after, strict=False):
                if not part.member.deleted:
                    before = part.member.rating(self.key)
                    part.member.skills[self.key] = skill
                    part.change = before, part.member.rating(self.key)

    def opponents(self, part):
        return [other for other in self.parts if other.seat not in self.side_of(part.seat)]

    def points(self, part):
        """In an event: by the share of their opponents that they beat."""
        if part.exit:
            return 0
        own, others = self.rank(part), [self.rank(other) for other in self.opponents(part)]
        beaten = sum(own < other for other in others) + Fraction(others.count(own), 2)
        return WIN * beaten / len(others)


@dataclass
class Round:
    games: list[Game]
    byes: list[Member]

    @property
    def is_over(self):
        return all(game.end for game in self.games)


@dataclass(eq=False)
class Event:
    name: str
    length: int
    organiser: Member
    entrants: list[Member]
    withdrawn: set[Member] = field(default_factory=set)
    removed: set[Member] = field(default_factory=set)
    rounds: list[Round] = field(default_factory=list)
    judges: set[Member] = field(default_factory=set)
    """Those who have removed someone or ended a game since it began."""
    ended_by_entrant: bool = False
    is_over: bool = False

    @property
    def games(self):
        return [game for round_ in self.rounds for game in round_.games]

    @property
    def ranked(self):
        """Unwritten: whoever is removed is out of the standings."""
        return [member for member in self.entrants if member not in self.removed]

    @property
    def present(self):
        return [member for member in self.ranked if member not in self.withdrawn]

    @property
    def is_called_off(self):
        return self.is_over and not any(game.was_played for game in self.games)

    def took_part(self, member):
        has_sat_out = any(member in round_.byes for round_ in self.rounds)
        return has_sat_out or any(game.part_of(member) for game in self.games)

    def played(self, member):
        return [(game, part) for game in self.games if game.end and (part := game.part_of(member))]

    def points(self, member):
        played = self.played(member)
        byes = sum(member in round_.byes for round_ in self.rounds if round_.is_over and played)
        return sum(game.points(part) for game, part in played) + BYE * byes

    def opposition(self, member):
        met = [other.member for game, part in self.played(member) for other in game.opponents(part)]
        return Fraction(sum(map(self.points, met)), len(met)) if met else 0

    def rank(self, member):
        keys = {other: (self.points(other), self.opposition(other)) for other in self.ranked}
        return 1 + sum(key > keys[member] for key in keys.values())

    @property
    def leaders(self):
        return [member for member in self.ranked if self.rank(member) == 1 and self.points(member)]

    @property
    def title_holders(self):
        """Unwritten: a game night is won at each table, and a draw of all wins nothing."""
        decisive = [game for game in self.games if len({*map(game.rank, game.parts)}) > 1]
        contested = any(len({g.side_of(p.seat) for p in g.parts if p.moved}) > 1 for g in decisive)
        if not (self.is_over and contested) or self.is_called_off or self.ended_by_entrant:
            return []
        first = self.leaders
        if self.length == 1:
            first = [part.member for game in decisive for part in game.parts if game.won(part)]
        return [member for member in first if member not in self.judges | self.removed]
