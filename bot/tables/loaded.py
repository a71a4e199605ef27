"""A table's record and its game at one moment, and the changes yet to be stored."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec

from bot.records.log import Entry
from bot.records.pace import MINUTE, Pace
from bot.records.people import Person, PingsBy, Span
from bot.records.table import (
    LOSSES,
    Ending,
    Grace,
    Happening,
    Leaver,
    News,
    Ping,
    PingReason,
    Player,
    Status,
    Table,
    TableResult,
    Wait,
)
from bot.tables import outcomes
from bot.time.calendar import Calendar
from locales import ENGLISH
from rules.contract import AnyGame, Refusal, Seat
from rules.phrase import Phrase

JUST_ACTIVE = 2 * MINUTE
"""Someone who touched the table this recently is taken to be looking at it."""
PING_IF_IDLE_FOR = MINUTE
"""How long someone who is at the table may touch nothing before they are pinged."""


class GameOver(Refusal):
    """A tap that came after the end. The player should be shown how it ended."""

    def __init__(self, loaded: "LoadedTable") -> None:
        super().__init__(Phrase("This game is over."))
        self.loaded = loaded


@dataclass
class LoadedTable:
    table: Table
    game: AnyGame
    state: Any
    """None until the game starts."""
    now: int
    settings: Mapping[int, Person]
    outages: Sequence[Span]
    shelved: bool = False
    """The bot has been removed from the table's server, so nothing is sent to anyone."""
    opening: Any = None
    """Set when the game starts during this change."""
    new_entries: list[Entry] = field(default_factory=list)
    language: str = ENGLISH
    """Of the table's public messages."""

    @property
    def options(self) -> Any:
        return msgspec.json.decode(self.table.options, type=self.game.options_type)

    @property
    def to_act(self) -> tuple[Seat, ...]:
        return self.game.to_act(self.state) if self.table.status is Status.PLAYING else ()

    @property
    def hints_allowed(self) -> bool:
        if not self.table.terms.may_have_hints:
            return False
        alone = len(self.table.people) == 1
        return self.table.hints or self.game.cooperative or (alone and not self.table.rated)

    @property
    def result(self) -> TableResult:
        """Of a game that is over."""
        assert self.table.result is not None
        return self.table.result

    def view(self, seat: Seat | None) -> Any:
        was_cut_short = self.table.result and self.result.ending is Ending.AS_IT_STOOD
        return self.game.view(
            self.game.end_early(self.state) if was_cut_short else self.state, seat
        )

    def events(self, entry: Entry) -> Sequence[Any]:
        return _decoder(self.game.event_type).decode(entry.events)

    def moves(self, json: msgspec.Raw) -> Sequence[Any]:
        return _decoder(self.game.move_type).decode(json)

    def person(self, user_id: int) -> Person:
        return self.settings.get(user_id) or Person()

    def is_worded(self, user_id: int) -> bool:
        """Whether a person plays without pictures, by choice or because Discord refuses them."""
        return self.person(user_id).worded or self.table.messages.pictures_refused

    def calendar(self, user_id: int, *, with_absences: bool = True) -> Calendar:
        """When a person's clock runs at this table, which is also when they may be pinged."""
        # A leaver's time to come back runs on, even if only one person is left.
        has_clock = self.table.is_timed or self.table.leaver(user_id)
        if self.table.pace is Pace.LIVE and self.table.is_running and has_clock:
            return Calendar(self.outages)
        person = self.person(user_id)
        away = person.away if with_absences and self.table.terms.waits_for_late_players else []
        return Calendar([*self.outages, *away], person)

    def is_pinged(self, user_id: int, why: PingReason) -> bool:
        """Not by their own choice. A digest is no use at a live table, and tells of no loss."""
        delivery = self.person(user_id).delivery_at(self.now)
        if delivery is PingsBy.DIGEST:
            return self.table.pace is Pace.LIVE or why in (
                *LOSSES,
                PingReason.END,
                PingReason.NEW_TABLE,
                PingReason.ROUND,
            )
        return delivery is not PingsBy.OFF

    def require_game(self) -> None:
        if self.table.status is Status.LOBBY:
            raise Refusal("This game has not started yet. The host starts it in the lobby.")
        if not self.table.is_open:
            raise GameOver(self)

    def seat_of(self, user_id: int) -> Seat:
        """The person's seat in a game under way, or a Refusal."""
        self.require_game()
        seat = self.table.seat_of(user_id)
        if seat is not None:
            return seat
        if self.table.leaver(user_id):
            raise Refusal("You no longer hold your seat at this table.")
        raise Refusal("You are watching this game, not playing in it.")

    def playing_seat(self, seat: Seat) -> Seat:
        """Whom the phone of this seat's holder plays for just now: them, or else a companion."""
        theirs = [each for each in self.to_act if self.table.keeper(each) == seat]
        return seat if seat in theirs or not theirs else theirs[0]

    def touch(self, user_id: int) -> None:
        """Note that a person is at the table, and so needs no ping just now."""
        seat = self.table.seat_of(user_id)
        if seat is not None and self.table.is_open:
            self.table.players[seat].active_at = self.now
            self.table.players[seat].missed = False

    def changed(self) -> None:
        """The board is now out of date."""
        self.table.revision += 1

    def stir(self) -> None:
        """A person has done something that the board shows, so the table is not idle."""
        self.changed()
        self.table.idle_since = self.now
        self.table.warned_at = 0
        self.hush(PingReason.IDLE)

    def next_decision(self) -> None:
        """Outdate the controls that are posted, and the drafts that were built with them."""
        self.table.decision += 1
        for player in self.table.players:
            player.draft = player.hinted = ()

    def drop_proposal(self) -> None:
        self.table.proposal = None
        self.hush(PingReason.VOTE)
        self.changed()

    def call(self, seats: Iterable[Seat], why: PingReason) -> None:
        """Ping the people in these seats, unless they are looking at the table."""
        self.hush(why)
        for seat in seats:
            player = self.table.players[seat]
            player.waits_on = False
            if player.user_id is None or not self.is_pinged(player.user_id, why):
                continue
            if self.now - player.active_at > JUST_ACTIVE:
                self.table.calls.append(Ping(player.user_id, why, self.now))
            elif why in (PingReason.VOTE, PingReason.READY, PingReason.SHORT):
                # They are needed, and may just have left.
                self.table.calls.append(Ping(player.user_id, why, self.now + PING_IF_IDLE_FOR))

    def tell(self, user_id: int | None, why: PingReason) -> None:
        """Ping a person, with or without a seat, wherever they are looking."""
        calls = self.table.calls
        is_owed = any((call.user_id, call.why) == (user_id, why) for call in calls)
        if user_id is not None and self.is_pinged(user_id, why) and not is_owed:
            calls.append(Ping(user_id, why, self.now))

    def report(self, what: Happening, seat: Seat) -> None:
        """Have the board tell this, in place of any older news of that seat."""
        others = [news for news in self.table.recent_news if news.seat != seat]
        self.table.recent_news = [*others, News(what, seat)]

    def give_grace(self, player: Player, why: PingReason) -> Grace:
        self.tell(player.user_id, why)
        return Grace(period=max(self.table.pace.period, player.agreed_period))

    def excused_until(self, leaver: Leaver) -> int | None:
        """When a late player's grace ends, if it had not when their seat was last to be had.

        An absence does not lengthen it, or going away would avoid any loss.
        """
        if not (self.table.rated and (grace := leaver.grace) and leaver.user_id):
            return None
        was_live = grace.period == Pace.LIVE.period
        calendar = Calendar(self.outages, None if was_live else self.person(leaver.user_id))
        ends_at = calendar.after(grace.told_at or calendar.awake(self.now), grace.period)
        return ends_at if ends_at > (grace.cut_at or self.now) else None

    def hush(self, why: PingReason) -> None:
        self.table.calls = [call for call in self.table.calls if call.why is not why]

    def update_waits(self, moved: Seat | None = None) -> None:
        """Start and stop people's clocks, so that they run for those whom the game waits for."""
        table = self.table
        waited_for = [*map(table.keeper, self.to_act)] if table.is_running else []
        for seat, player in enumerate(table.players):
            player.stand_in = player.stand_in and seat in waited_for
            if seat not in waited_for or player.user_id is None or player.stand_in:
                self._stop_clock(seat)
                continue
            old, optional = player.wait, self.game.offer(self.view(seat)) is not None
            if old is None or seat == moved or old.optional != optional:
                # The next step of one's own turn gets a new clock, but no second ping.
                same_turn = old is not None and not old.optional and not optional
                told = (
                    [PingReason.TURN] if old and same_turn and PingReason.TURN in old.told else []
                )
                self._stop_clock(seat)
                player.wait = Wait(
                    number=table.revision, since=self.now, optional=optional, told=told
                )
        if not table.overdue:
            self.hush(PingReason.OVERDUE)

    def restart_clocks(self, seats: Iterable[Seat] | None = None) -> None:
        """Give these seats, or all, a whole period from now, with a new ping."""
        self.stir()
        for seat in list(self.table.waits if seats is None else seats):
            self._stop_clock(seat)
        self.update_waits()

    def spent(self, seat: Seat) -> int:
        """Of the seat's bank, by now. An offer costs none, which would show who has answered."""
        player = self.table.players[seat]
        if not (self.table.terms.has_bank and player.wait) or player.wait.optional:
            return player.spent
        return player.spent + Calendar(self.outages).between(player.wait.since, self.now)

    def _stop_clock(self, seat: Seat) -> None:
        player = self.table.players[seat]
        player.spent, player.wait = self.spent(seat), None

    def end(self, status: Status, *, as_it_stands: bool = False) -> None:
        table = self.table
        table.status, table.ended_at = status, self.now
        if table.entries:
            table.result = outcomes.decide(table, self.game, self.state, as_it_stands=as_it_stands)
        self.next_decision()
        for player in table.players:
            player.drop_plan()
        table.paused = False
        table.proposal = None
        table.calls = [call for call in table.calls if call.why is PingReason.SEAT_LOST]
        self.changed()
        self.update_waits()
        if table.entries and status is not Status.EXPIRED:
            self.call(table.people, PingReason.END)
            yet_to_hear = [call.user_id for call in table.calls]
            for leaver in table.leavers:
                if leaver.user_id not in yet_to_hear:
                    self.tell(leaver.user_id, PingReason.END)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[tuple[Any, ...]]:
    return msgspec.json.Decoder(tuple[kind, ...])
