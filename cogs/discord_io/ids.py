"""A control's id: what it does, to which table, and the decision that it belongs to.

Ids outlive the process in messages already posted, so this format and every verb must stay.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import msgspec

from bot.tables.drafts import draft_mark
from cogs.discord_io.verbs import Verb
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
            case Route():
                return does
            case Pick():
                route = Verb.PICK(self._mark, does.step)
            case Play():
                route = Verb.PLAY(does.then, msgspec.json.encode(does.moves).decode())
            case Open():
                route = Verb.OPEN(does.panel)
            case Decline():
                route = Verb.DECLINE(does.then, does.through_round)
        return Route(route.verb, self.table_id, route.arg, self.decision)

    def id_for(self, does: Action | Route) -> str:
        return write(self.route(does))

    @cached_property
    def _mark(self) -> str:
        return "" if self.draft is None else draft_mark(self.draft)


def write(route: Route) -> str:
    return f"{route.verb}:{route.table_id}:{route.decision}:{route.arg}"


def read(text: str) -> Route | None:
    match = _ID.fullmatch(text)
    return Route(match[1], int(match[2]), match[4], int(match[3])) if match else None
