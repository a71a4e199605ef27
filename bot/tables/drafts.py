"""What a player has in hand between moves: a half-built turn, a hint, and the tips still unseen."""

import zlib

import msgspec

from bot.records.mentions import Command
from bot.tables.loaded import LoadedTable
from bot.tables.moves import Mistimed, mover_seat
from rules.contract import Refusal, Seat
from rules.phrase import Phrase


def draft_mark(draft: tuple[str, ...]) -> str:
    """Short enough for a control to carry, so that a tap on an older panel is known."""
    return f"{zlib.crc32(msgspec.json.encode(draft)):x}"


def check_mark(loaded: LoadedTable, seat: Seat, mark: str) -> None:
    """A board's controls carry no mark."""
    if mark and mark != draft_mark(loaded.table.players[seat].draft):
        raise _out_of_date(loaded)


def save(loaded: LoadedTable, seat: Seat, draft: tuple[str, ...]) -> None:
    loaded.table.players[seat].draft = draft


def seat_for_hint(loaded: LoadedTable, user_id: int) -> Seat:
    table = loaded.table
    seat = mover_seat(loaded, user_id, table.decision)
    if not table.terms.may_have_hints:
        raise Refusal("There are no hints at an event's tables.")
    if not loaded.hints_allowed:
        raise Refusal(
            "Hints are off at this table. {option} opens one that has them.",
            option=Command("hints: True"),
        )
    if seat not in loaded.to_act:
        raise Mistimed(Phrase("You have already made your move."), table.id)
    return seat


def keep_hint(loaded: LoadedTable, seat: Seat, draft: tuple[str, ...]) -> None:
    loaded.table.players[seat].hinted = draft


def follow_hint(loaded: LoadedTable, seat: Seat, mark: str) -> None:
    player = loaded.table.players[seat]
    if mark != draft_mark(player.hinted):
        raise _out_of_date(loaded)
    player.draft = player.hinted


def tips_seen(loaded: LoadedTable, seat: Seat) -> list[str] | None:
    """None for someone who is given no tips."""
    table = loaded.table
    if (seen := table.players[seat].tips) is None or not table.is_open:
        return None
    return seen if loaded.person(table.people[seat]).tips else None


def spend_tip(loaded: LoadedTable, seat: Seat, key: str) -> None:
    player = loaded.table.players[seat]
    player.tips = [*(player.tips or ()), key]


def _out_of_date(loaded: LoadedTable) -> Mistimed:
    return Mistimed(Phrase("That step was out of date. This is where you are."), loaded.table.id)
