"""A control's id: what it does, to which table, and the decision that it belongs to.

Ids outlive the process in messages already posted, so this format and every verb must stay.
"""

import re
import zlib
from dataclasses import dataclass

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
        match does:
            case Play(moves, then):
                verb, arg = "play", f"{then}|{msgspec.json.encode(moves).decode()}"
            case Pick(step):
                verb, arg = "pick", f"{'' if self.draft is None else draft_mark(self.draft)}|{step}"
            case Open(panel):
                verb, arg = "open", panel
            case Decline(through_round, then):
                verb, arg = "decline", f"{then}|{through_round}"
            case Route():
                return does
        return Route(verb, self.table_id, arg, self.decision)


def draft_mark(draft: tuple[str, ...]) -> str:
    return f"{zlib.crc32(msgspec.json.encode(draft)):x}"


def write(route: Route) -> str:
    return f"{route.verb}:{route.table_id}:{route.decision}:{route.arg}"


def read(text: str) -> Route | None:
    match = _ID.fullmatch(text)
    return Route(match[1], int(match[2]), match[4], int(match[3])) if match else None
