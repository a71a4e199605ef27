"""A control's id: what it does, to which table, and the decision that it belongs to.

Ids outlive the process in messages already posted, so this format and every verb must stay.
"""

import re
import zlib
from dataclasses import dataclass
from functools import cached_property

import msgspec

from cogs.kit.screen import Action, Decline, Open, Pick, Play, Route

_ID = re.compile(r"([a-z-]+):([0-9]{1,18}):([0-9]{1,18}):(.*)", re.DOTALL)


@dataclass(frozen=True)
class Stamp:
    """The moment that a message's game controls belong to."""

    table_id: int = 0
    decision: int = 0
    draft: tuple[str, ...] | None = None
    """In a private panel, the draft that it shows."""

    def route(self, does: Action | Route) -> Route:
        if isinstance(does, Route):
            return does
        verb, arg = self._spelt(does)
        return Route(verb, self.table_id, arg, self.decision)

    def id_for(self, does: Action | Route) -> str:
        if isinstance(does, Route):
            return write(does)
        return _written(self.table_id, self.decision, *self._spelt(does))

    def _spelt(self, does: Action) -> tuple[str, str]:
        match does:
            case Pick():
                return "pick", f"{self._mark}|{does.step}"
            case Play():
                return "play", f"{does.then}|{msgspec.json.encode(does.moves).decode()}"
            case Open():
                return "open", does.panel
            case Decline():
                return "decline", f"{does.then}|{does.through_round}"

    @cached_property
    def _mark(self) -> str:
        return "" if self.draft is None else draft_mark(self.draft)


def draft_mark(draft: tuple[str, ...]) -> str:
    return f"{zlib.crc32(msgspec.json.encode(draft)):x}"


def write(route: Route) -> str:
    return _written(route.table_id, route.decision, route.verb, route.arg)


def _written(table_id: int, decision: int, verb: str, arg: str) -> str:
    return f"{verb}:{table_id}:{decision}:{arg}"


def read(text: str) -> Route | None:
    match = _ID.fullmatch(text)
    return Route(match[1], int(match[2]), match[4], int(match[3])) if match else None
