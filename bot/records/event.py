"""A game night, a tournament or a league's season: its entrants, its games and its message."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Raw, Struct, field

from bot.records.messages import LiveMessage, Place, Posted
from bot.records.pace import Pace

GAVE_UP = 99
"""The place of someone who lost their seat: behind all who kept theirs."""


class Stage(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    FINISHED = "finished"
    CALLED_OFF = "called off"
    """It closed before any game had a result."""


class Cut(StrEnum):
    """Why an event closed before its last round was over."""

    TOO_FEW = "too few"
    NEVER_STARTED = "never started"
    BY_HAND = "by hand"
    BY_ENTRANT = "by an entrant"
    """Who had a stake in it, so it awards no title."""
    UNREACHABLE = "unreachable"


class Presence(StrEnum):
    IN = "in"
    WITHDRAWN = "withdrawn"
    """They keep their points, and may join again."""
    ABSENT = "absent"
    """They did not answer the roll call. They are not in the standings, but may join again."""
    REMOVED = "removed"
    """They are out of the standings, for good."""


class Entrant(Struct, kw_only=True):
    user_id: int | None
    """None once they have had their data deleted."""
    name: str
    presence: Presence = Presence.IN
    earned: int = 0
    """The division that a league's last season gave them, from 1. A newcomer has none."""
    missed: int = 0
    """How many of a series' nights they have missed in a row, before this one."""


class Intervention(Struct, frozen=True):
    """An entrant has used a moderator's powers in their own event, and can win no title there."""

    by: int
    removed: int = 0
    """The entrant whose seat or entry they took."""
    table_id: int = 0
    """The game that they ended."""


class EventNews(StrEnum):
    """What an entrant is told by a ping of its own."""

    OPENED = "opened"
    """This one is for those who asked to hear of the game's tables."""
    MOVED = "moved"
    ROLL_CALL = "roll call"
    CALLED_OFF = "called off"
    BEGUN = "begun"
    DROPPED = "dropped"
    REMOVED_BY_ORGANISER = "removed by the organiser"
    REMOVED_BY_MODERATOR = "removed by a moderator"


class Match(Struct, kw_only=True):
    """One table of one round."""

    seats: list[int]
    """Entrants' numbers, in the order of play."""
    teams: list[int]
    """Seat by seat: the same for partners."""
    table_id: int = 0
    """0 until it is opened, and for good if too few of its players were left by then."""
    place_id: int = 0
    """Where its board is, for links."""
    retry_at: int = 0
    """Set while its board cannot be shown in the event's own channel."""
    places: list[int] | None = None
    """Seat by seat, once the game is over."""
    was_played: bool = True
    """False if it ended before any person had moved."""
    was_contested: bool = True
    """False unless people on two sides moved."""
    has_winner: bool = True
    resigned: list[int] = []
    """Those who have given this game up, but stay in the event."""
    withdrawn: list[int] = []
    """Those who left the event or lost their seat. Each counts once, so they can join again."""

    def is_playing(self, number: int | None) -> bool:
        return not self.places and number not in self.withdrawn + self.resigned


class Round(Struct, kw_only=True):
    matches: list[Match]
    byes: list[int] = []
    newcomers: list[int] = []
    """Those of the byes who had yet to play. Rounds that 0.2 stored name none."""
    ended_at: int = 0

    @property
    def is_over(self) -> bool:
        return all(match.places for match in self.matches)


class Standing(NamedTuple):
    """An entrant's line in the standings."""

    number: int
    rank: int
    """Those who stay level share one: 1, 1, 3."""
    points: float
    opposition: float
    """The average points of the opponents whom they have met."""
    by_round: tuple[float | None, ...]
    """None where they did not play, or are still playing."""


class Final(Struct, frozen=True):
    """An event's result, decided once as it closes."""

    standings: list[Standing]
    winners: list[int]
    """A tournament's champions, or the winners of a game night's tables."""
    up: list[int] = []
    down: list[int] = []
    """Those who change division in a league."""


class Season(Struct, kw_only=True):
    """What makes an event one season of a league. It has one round, with all of its games."""

    number: int = 1
    weeks: int
    earlier_divisions: int = 0
    """How many the season before had."""
    divisions: list[list[int]] = []
    """Entrants' numbers, from the top. Whoever joins later is in none, and waits for the next."""
    began_at: int = 0
    ends_at: int = 0
    batch_at: int = 0
    """When it last opened some of its tables."""
    next_id: int = 0
    """The event that is the next season."""

    def division_of(self, number: int | None) -> int | None:
        """Its index."""
        return next((i for i, people in enumerate(self.divisions) if number in people), None)


class Series(Struct, kw_only=True):
    """What makes an event one night of those that come every week or two."""

    weeks: int
    zone: str
    """The nights keep their hour in it."""
    rounds: int = 0
    """As the organiser asked."""
    tells_watchers: bool = True
    """Of each night: see `Event.tells_watchers`."""
    is_first: bool = True
    played_for: int = 0
    """The usual time of the last night that was played, before this one."""
    first_at: int = 0
    """The time that all nights count from. With 0, it is this night's own."""
    moved_from: int = 0
    """This night's usual time, if it alone was moved."""
    empty_nights: int = 0
    """In a row, before this one."""
    next_at: int = 0
    """Set as it closes, if a night follows."""


class RollCall(Struct, kw_only=True):
    """Shortly before a live event, its entrants are asked whether they are here."""

    start: int
    """The one that they were asked about."""
    since: int
    here: list[int] = []


class Notice(LiveMessage, kw_only=True):
    """What Discord shows of an event."""

    live: Posted | None = field(default=None, name="message")
    chapter: int = 0
    """The event's, when the message was posted."""
    roll_calls: list[Posted] = field(default_factory=list)
    """The pings that ask who is here. They are deleted once no answer is wanted."""
    asked_about: int = 0
    """The start that those were sent for."""


class Event(Struct, kw_only=True):
    id: int = 0
    game: str
    options: Raw
    name: str = ""
    pace: Pace
    table_size: int
    length: int = 0
    """In rounds. If the organiser names none, it is 0 until the turnout is known."""
    season: Season | None = None
    series: Series | None = None
    roll_call: RollCall | None = None
    times_moved: int = 0
    moved_at: int = 0
    """When someone last changed its start, which shows whether a wrong clock misled them."""
    tells_watchers: bool = False
    """Those who asked to hear of its game's tables have yet to be told of it."""
    starts_at: int = 0
    """0 if it waits for the organiser."""
    put_off_to: int = 0
    """When its next round begins instead, if the bot slept through the time for that."""
    guild_id: int
    place: Place
    threads: bool = False
    """Whether each table gets one."""
    language: str
    organiser_id: int | None
    seed: str
    opened_at: int
    stage: Stage = Stage.GATHERING
    entrants: dict[int, Entrant] = {}
    """By number, which is how the rounds name them."""
    rounds: list[Round] = []
    interventions: list[Intervention] = []
    referees: list[int] = []
    """Users who have removed a person or ended a game without having entered. They cannot enter."""
    untold: dict[int, EventNews] = {}
    """By entrant, the ping that they are owed."""
    ended_at: int = 0
    cut: Cut | None = None
    final: Final | None = None
    revision: int = 1
    """Goes up with every change that the message shows."""
    notice: Notice

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.GATHERING, Stage.PLAYING)

    @property
    def is_game_night(self) -> bool:
        return self.length == 1 and not self.season

    @property
    def has_begun(self) -> bool:
        """A league has in its breaks too."""
        return bool(self.rounds or (self.season and self.season.number > 1))

    @property
    def unopened(self) -> list[Match]:
        """The games that still wait for a table."""
        return [match for match in self.matches if not match.table_id and not match.places]

    @property
    def chapter(self) -> int:
        """Goes up once a round's tables are open and at the end, which are worth a new message."""
        return len(self.rounds) - bool(self.unopened) + (not self.is_open)

    @property
    def present(self) -> list[int]:
        """The numbers of those whom the next round would seat."""
        return [n for n, entrant in self.entrants.items() if entrant.presence is Presence.IN]

    @property
    def matches(self) -> list[Match]:
        """Those of the latest round."""
        return self.rounds[-1].matches if self.rounds else []

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, e in self.entrants.items() if e.user_id == user_id), None)

    def is_playing(self, number: int | None) -> bool:
        return any(match.is_playing(number) for match in self.matches_of(number))

    def may_leave(self, number: int | None) -> bool:
        """Whoever missed the roll call may too, since a later night would call them again."""
        staying = (Presence.IN, Presence.ABSENT)
        return number is not None and self.entrants[number].presence in staying

    def has_seated(self, number: int) -> bool:
        """Whether any round has given an entrant a table or a bye."""
        seats = (match.seats for round_ in self.rounds for match in round_.matches)
        return any(number in those for those in (*seats, *(round_.byes for round_ in self.rounds)))

    def matches_of(self, number: int | None) -> list[Match]:
        """Where an entrant sits in the latest round. Only a season gives them several games."""
        return [match for match in self.matches if number in match.seats]
