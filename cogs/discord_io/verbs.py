"""What a control can do. Controls stay posted for years, so no verb or argument may ever go."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from cogs.kit.screen import Route
from rules.contract import Refusal
from rules.games import KEYS
from rules.phrase import Phrase

Number: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Timestamp: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=10**11)]
"""Any of these can be shown as a date."""
GameKey: TypeAlias = Annotated[
    str, msgspec.Meta(pattern=rf"\A({'|'.join(map(re.escape, KEYS))})\Z")
]
Sure: TypeAlias = Literal["sure"] | None
"""The last argument of a control that asks before it acts."""


class UnknownControl(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("I do not know that control. `/board` brings a fresh board."))


class Verb(StrEnum):
    """Each has one function marked `@tapped`, whose parameters are its arguments."""

    ABANDON = "abandon"
    ADD_COMPUTER = "add-computer"
    AWAY = "away"
    AWAY_CANCEL = "away-cancel"
    BOARD = "board"
    CANCEL = "cancel"
    COMPANION = "companion"
    DECLINE = "decline"
    DESCRIBE = "describe"
    DO_THAT = "do-that"
    DROP_PLAN = "drop-plan"
    EVENT = "event"
    EVENT_AT = "event-at"
    EVENT_HERE = "event-here"
    EVENT_JOIN = "event-join"
    EVENT_LEAVE = "event-leave"
    EVENT_MOVE = "event-move"
    EVENT_RULES = "event-rules"
    EVENT_RUN = "event-run"
    EVENT_SKIP = "event-skip"
    EVENT_START = "event-start"
    EVENT_TABLE = "event-table"
    EXPORT = "export"
    FILL = "fill"
    FIND = "find"
    FORGET = "forget"
    FREE = "free"
    HELP = "help"
    HINT = "hint"
    HISTORY = "history"
    INVITE = "invite"
    JOIN = "join"
    LEADERBOARD = "leaderboard"
    LEAVE = "leave"
    LEAVE_LOBBY = "leave-lobby"
    LOG = "log"
    MENU = "menu"
    MOMENT = "moment"
    MORE = "more"
    NUDGE = "nudge"
    OPEN = "open"
    PACE = "pace"
    PICK = "pick"
    PLAN = "plan"
    PLAN_TURN = "plan-turn"
    PLAY = "play"
    PRIVACY = "privacy"
    PUZZLE = "puzzle"
    PUZZLE_TRY = "puzzle-try"
    QUEUE = "queue"
    QUIET = "quiet"
    RECAP = "recap"
    REMATCH = "rematch"
    REMINDERS = "reminders"
    REMINDERS_KEPT = "reminders-kept"
    REMOVE_COMPUTER = "remove-computer"
    REPLACE = "replace"
    REPLAY = "replay"
    RESIGN = "resign"
    REVIEW = "review"
    REVIEW_TRY = "review-try"
    RULES = "rules"
    SEATS = "seats"
    SETTINGS = "settings"
    SHARE = "share"
    SKIP = "skip"
    SNOOZE = "snooze"
    SOLO = "solo"
    STAND_IN = "stand-in"
    START = "start"
    TABLES = "tables"
    TAKE_SEAT = "take-seat"
    TRY_AGAIN = "try-again"
    TURNS = "turns"
    UNDO = "undo"
    VOTE = "vote"
    WAIT = "wait"
    WAIT_ON = "wait-on"
    WATCH = "watch"
    ZONE = "zone"
    ZONE_IS = "zone-is"

    def __call__(self, *arguments: object, table: int = 0, decision: int = 0) -> Route:
        text = "|".join("" if argument is None else str(argument) for argument in arguments)
        return Route(self.value, table, text, decision)


def arguments_for(handler: Callable[..., object], route: Route) -> list[Any]:
    """A route's arguments, as the types that the handler's parameters after the first have.

    An empty one takes its default. A last one of plain `str` takes the rest, bars and all.
    """
    parameters = _parameters(handler)
    takes_rest = bool(parameters) and parameters[-1].annotation is str
    texts = route.arg.split("|", len(parameters) - 1 if takes_rest else -1) + [""] * len(parameters)
    try:
        return [
            msgspec.convert(text, parameter.annotation, strict=False)
            if text or parameter.default is Parameter.empty
            else parameter.default
            for parameter, text in zip(parameters, texts, strict=False)
        ]
    except msgspec.ValidationError:
        raise UnknownControl from None


@cache
def _parameters(handler: Callable[..., object]) -> list[Parameter]:
    return [*signature(handler).parameters.values()][1:]
