"""A table: who sits at it, what it waits for, and which messages show it."""

from enum import StrEnum

from msgspec import Raw, Struct, field

from bot.records.messages import LiveMessage, Place, Posted
from bot.records.pace import Pace
from bot.records.terms import AT_EVENT, ORDINARY, PRACTICE, WITH_BANK, Terms
from rules.contract import Level, Outcome, Seat

NUMBERS = 1_000_000
"""Ids leap by multiples of this, so that no control reaches a table of another database."""


def table_number(table_id: int) -> int:
    """What people are shown of an id, as in "#12"."""
    return table_id % NUMBERS


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    """Played out, conceded, or scored as it stood."""
    ABANDONED = "abandoned"
    EXPIRED = "expired"


class Ending(StrEnum):
    PLAYED_OUT = "played out"
    CONCEDED = "conceded"
    """No contest was left, as people had given up their seats."""
    AS_IT_STOOD = "as it stood"
    """It was cut short, and scored by the game's rules."""
    ABANDONED = "abandoned"
    EXPIRED = "expired"


class TableResult(Struct, frozen=True):
    """Decided once, as a game ends. Whatever shows or counts a result reads this."""

    ending: Ending
    outcome: Outcome
    """Seats that were given up come last, and never win."""
    given_up: tuple[Seat, ...]

    @property
    def has_scores(self) -> bool:
        return self.ending in (Ending.PLAYED_OUT, Ending.AS_IT_STOOD)


class PingReason(StrEnum):
    """Why a person is pinged."""

    TURN = "turn"
    HALF_TIME = "half time"
    LAST_CALL = "last call"
    STILL_WAITING = "still waiting"
    SNOOZE = "snooze"
    NUDGE = "nudge"
    INVITE = "invite"
    VOTE = "vote"
    OVERDUE = "overdue"
    IDLE = "idle"
    END = "end"
    STOOD_IN = "stood in"
    SEAT_OPENED = "seat opened"
    SEAT_LOST = "seat lost"
    TURNED_DOWN = "turned down"
    READY = "ready"
    SHORT = "short of players"
    NEW_TABLE = "new table"
    ROUND = "round"


LOSSES = (PingReason.STOOD_IN, PingReason.SEAT_OPENED, PingReason.SEAT_LOST)
"""Each is a message of its own, which gives the way back."""


class Ping(Struct, frozen=True):
    """A ping that is owed from a certain time."""

    user_id: int
    why: PingReason
    at: int


class Wait(Struct, kw_only=True):
    """The table is waiting for a person to move."""

    number: int
    """Tells it from the seat's other waits."""
    since: int
    optional: bool = False
    """It is only an offer, which lapses."""
    extended: bool = False
    """The others chose to wait, so it lasts a period even if the person has long been away."""
    timed: bool = True
    """If not, no other person is kept waiting, and there is no deadline."""
    deadline: int = 0
    overdue: bool = False
    told: list[PingReason] = []
    again: Ping | None = None
    """An extra reminder, after a snooze or a nudge."""
    nudged_at: int = 0


class Grace(Struct, kw_only=True):
    """A late player's time to take their seat back. It runs from when they are told."""

    period: int
    """The pace's at the time, which the others cannot shorten by changing it."""
    told_at: int = 0
    cut_at: int = 0
    """When a substitute took the seat."""


class PlannedTurn(Struct, frozen=True):
    """A game's `Intent`, as JSON."""

    expected: Raw
    moves: Raw


class Player(Struct, kw_only=True):
    """Whoever holds a seat: a person, or else a computer. A new holder gets a new record."""

    user_id: int | None = None
    name: str = ""
    level: Level = Level.NORMAL
    is_companion: bool = False
    """Someone with no account, who plays on another's phone. They have no id and no name."""
    phone_of: int | None = None
    """That user. None once they have had their data deleted."""
    substitute: bool = False
    """Took the seat over from whoever began the game in it."""
    conceded: bool = False
    vacant: bool = False
    """Anyone may take the seat."""
    stand_in: bool = False
    """The computer plays this one turn for the person."""
    missed: bool = False
    """The computer has had to play a turn for them, and they have not been seen since."""
    first_entry: int = 0
    """Where in the log their own moves can begin."""
    last_entry: int = 0
    undid_entry: int = 0
    """The furthest entry of the log that they have taken back, first at `undid_at`."""
    undid_at: int = 0
    active_at: int = 0
    away_until: int = 0
    wait: Wait | None = None
    draft: tuple[str, ...] = ()
    plan: tuple[PlannedTurn, ...] = ()
    """Their next turns. It is secret."""
    plan_stopped: bool = False
    """It will not be played, and is kept until they move only to say why."""
    declines_through: int = 0
    """Their plan for offers: to pass on each, up to and including this round."""
    hinted: tuple[str, ...] = ()
    """The draft that **Do that** would make of their last hint."""
    tips: list[str] | None = None
    """Those that a newcomer to the game has been given. None for anyone else."""
    turns_missed: int = 0
    """In a row, at an event's table."""
    spent: int = 0
    """Seconds of their bank, up to the start of any wait."""
    grace: Grace | None = None
    """Set while their seat is open to a substitute."""
    waits_on: bool = False
    """They could move the lobby on, and have chosen to wait."""
    agreed_period: int = 0
    """That of the pace before a change that they did not agree to. Their next move clears it."""

    @property
    def is_computer(self) -> bool:
        """A person whose data was deleted has no id either, but is still given a name."""
        return not (self.name or self.is_companion)

    def drop_plan(self) -> None:
        self.plan, self.plan_stopped = (), False


class Exit(StrEnum):
    """How a person lost their seat."""

    LEFT = "left"
    RESIGNED = "resigned"
    REPLACED = "replaced"
    """For being overdue."""
    FREED = "freed"
    """By a moderator."""
    REMOVED = "removed"
    """From the event that the table is part of."""


class Leaver(Struct, kw_only=True):
    """A person who no longer holds their seat."""

    user_id: int | None
    """None once they have had their data deleted."""
    name: str
    seat: Seat
    substitute: bool
    entries: int = 0
    """The length of the log when they left."""
    barred: bool = False
    """They resigned, or a moderator freed their seat, so they cannot come back."""
    how: Exit
    played_for: bool = False
    """Someone else has moved in their seat since."""
    grace: Grace | None = None


class Tenure(Struct, kw_only=True):
    """A person's time in a seat, once it is over. It tells whose moves were whose."""

    user_id: int | None
    name: str
    seat: Seat
    entries: int
    """The length of the log when it ended."""
    first: int | None = None
    """And when it began. Format 1 did not store that."""


class Question(StrEnum):
    ABANDON = "abandon"
    PACE = "pace"
    PAUSE = "pause"
    UNDO = "undo"
    COMPUTER = "computer"
    SUBSTITUTE = "substitute"


class Rewind(Struct, frozen=True):
    """The game as it stood when its log had this many entries."""

    entries: int
    state: Raw


class Proposal(Struct, kw_only=True):
    question: Question
    by: Seat
    seats: list[Seat] = []
    pace: Pace | None = None
    rewind: Rewind | None = None
    number: int = 0
    at: int = 0
    agreed: list[Seat] = []


class Happening(StrEnum):
    UNDONE = "undone"
    REFUSED = "refused"
    LEFT = "left"
    RESIGNED = "resigned"
    SEATED = "seated"
    REPLACED = "replaced"
    FREED = "freed"
    REMOVED = "removed"
    STOOD_IN = "stood in"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class News(Struct, frozen=True):
    """What happened at the table outside the game. The board tells it until a person moves."""

    what: Happening
    seat: Seat


class Reminder(Struct):
    seat: Seat
    wait: int
    message: Posted
    deadline: int = 0
    """The one that the message gives."""
    overdue: bool = False
    """Whether the message says that it has passed."""


class LossNotice(Struct, frozen=True):
    """A message that tells someone that their seat is open or lost. It goes when that is not so."""

    user_id: int
    why: PingReason
    message: Posted


class Messages(LiveMessage, kw_only=True):
    """What Discord shows of a table. With `trouble`, the table rests until someone asks for it."""

    live: Posted | None = field(default=None, name="board")
    """First the lobby, then the board."""
    place_id: int
    """The channel or thread in which the board is posted."""
    wants_thread: bool = False
    lobby: Posted | None = None
    """The lobby, once it is no longer the live message."""
    lobby_status: Status = Status.LOBBY
    reminders: list[Reminder] = field(default_factory=list)
    loss_notices: list[LossNotice] = field(default_factory=list)


class Table(Struct, kw_only=True):
    id: int = 0
    game: str
    options: Raw
    pace: Pace
    bank: int = 0
    """The seconds that each player has for the whole game, where its terms say so."""
    hints: bool = False
    guild_id: int | None
    """None in a DM."""
    channel_id: int
    """Commands find the table from here, as well as from where its board is."""
    messages: Messages
    status: Status = Status.LOBBY
    revision: int = 1
    """Goes up with every change that the board shows."""
    decision: int = 0
    """Goes up when the controls that were posted no longer apply."""
    entries: int = 0
    """The length of the log; 0 until the game starts."""
    plan_met_at: int = 0
    """The log's length when a plan last played or stopped. Undo takes that for a revelation."""
    seed: str = ""
    host_id: int | None
    players: list[Player] = []
    leavers: list[Leaver] = []
    spells: list[Tenure] = []
    """Oldest first. Unlike `leavers`, they stay when a person comes back."""
    invited: list[int] = []
    rated: bool = False
    rated_last: list[Seat] = []
    """Seats whose first holder left, and came back only after someone had played for them."""
    paused: bool = False
    paused_at: int = 0
    proposal: Proposal | None = None
    calls: list[Ping] = []
    pinged: list[Ping] = []
    """Those whom the live message mentions, which it goes on doing until they have acted."""
    recent_news: list[News] = []
    idle_since: int
    warned_at: int = 0
    ended_at: int = 0
    result: TableResult | None = None
    rematch_id: int | None = None
    language: str = ""
    """That of whoever opened it. Format 1 has none, and stays in English."""
    wanted: int = 0
    """The lobby starts by itself with so many players. With 0, someone starts it."""
    invited_at: dict[int, int] = {}
    """By user. An invitation holds a seat for a turn's time."""
    seating: list[int | None] = []
    """For a rematch, the user whom each seat is kept for."""
    first: Seat | None = None
    """Who is to move first. With None, chance decides."""
    ready_since: int = 0
    """Since when the lobby has had enough players."""
    host_called: bool = False
    """The host has been told that the lobby is up to them."""
    called_with: int = 0
    """The most players at which that was done. Leaving and joining again pings nobody."""
    others_called: bool = False
    """The others have been told that they may start it too."""
    by_invitation: bool = False
    """The host has invited someone, so no stranger is led here."""
    event_id: int | None = None
    practice: bool = False
    """It goes on from a position of another game, and leaves no results."""
    practice_of: tuple[int, int] | None = None
    """That game's table, and how many moves came before the position."""
    shared: bool = False
    """Its animation has been posted."""

    @property
    def number(self) -> int:
        return table_number(self.id)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def place(self) -> Place:
        return Place(self.channel_id, self.messages.place_id)

    @property
    def terms(self) -> Terms:
        if self.bank:
            return WITH_BANK
        return AT_EVENT if self.event_id else PRACTICE if self.practice else ORDINARY

    @property
    def is_running(self) -> bool:
        """Whether clocks run and computers move."""
        return self.status is Status.PLAYING and not self.paused and not self.messages.trouble

    @property
    def is_timed(self) -> bool:
        """Whether a slow player would keep another person waiting, here or at its event."""
        return len(self.people) > 1 or not self.terms.waits_for_late_players

    @property
    def people(self) -> dict[Seat, int]:
        """The user in each seat that a person holds."""
        return {seat: p.user_id for seat, p in enumerate(self.players) if p.user_id is not None}

    @property
    def waits(self) -> dict[Seat, Wait]:
        return {seat: player.wait for seat, player in enumerate(self.players) if player.wait}

    @property
    def overdue(self) -> list[Seat]:
        return [seat for seat, wait in self.waits.items() if wait.overdue]

    @property
    def back_too_late(self) -> list[Player]:
        """Those who are back in a seat of `rated_last`."""
        return [self.players[s] for s in self.rated_last if not self.players[s].substitute]

    @property
    def has_offer_open(self) -> bool:
        """Who has yet to answer an offer is never said: it would show who passes in advance."""
        return any(wait.optional for wait in self.waits.values())

    def drop_calls(self, user_id: int, why: PingReason | None = None) -> None:
        """Owe a person no ping for this reason, or for any."""
        self.calls = [c for c in self.calls if c.user_id != user_id or why not in (None, c.why)]

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, holder in self.people.items() if holder == user_id), None)

    def companions(self, user_id: int | None = None) -> list[Seat]:
        """The seats of those who play on this user's phone, or on anyone's."""
        phones = {seat: p.phone_of for seat, p in enumerate(self.players) if p.is_companion}
        return [seat for seat, owner in phones.items() if user_id in (None, owner)]

    def keeper(self, seat: Seat) -> Seat:
        """The seat that has this one's clock, pings and vote: for a companion, the phone owner's.

        If the owner has left, it is the companion's own, which has no person, so a computer plays.
        """
        owner = self.players[seat].phone_of
        kept = None if owner is None else self.seat_of(owner)
        return seat if kept is None else kept

    def is_unattended(self, seat: Seat) -> bool:
        """Whether it is a companion's, whose phone has left the table."""
        return self.players[seat].is_companion and self.keeper(seat) == seat

    def holder(self, seat: Seat, entry: int) -> Player | Tenure:
        """Who answers for a seat at an entry of the log: the next to leave it, or who has it."""
        later = (spell for spell in self.spells if spell.seat == seat and entry < spell.entries)
        return next(later, self.players[seat])

    def sitter(self, seat: Seat, entry: int) -> Player | Tenure | None:
        """The person who sat there at an entry of the log, or None if a computer did."""
        holder = self.holder(seat, entry)
        since = holder.first_entry if isinstance(holder, Player) else holder.first or 0
        is_computer = isinstance(holder, Player) and holder.is_computer
        return holder if since <= entry and not is_computer else None

    def sat_before(self, seat: Seat, entry: int) -> Tenure | None:
        """The last person to have left a seat by then."""
        earlier = [spell for spell in self.spells if spell.seat == seat and spell.entries <= entry]
        return earlier[-1] if earlier else None

    def has_played(self, user_id: int) -> bool:
        return self.seat_of(user_id) is not None or self.leaver(user_id) is not None

    def may_return(self, leaver: Leaver) -> bool:
        holder = self.players[leaver.seat]
        return not (leaver.barred or holder.conceded or holder.user_id is not None)

    def leaver(self, user_id: int) -> Leaver | None:
        return next((leaver for leaver in self.leavers if leaver.user_id == user_id), None)
