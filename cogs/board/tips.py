"""A newcomer's tips: one at a time, and each once."""

from bot.tables import drafts
from bot.tables.loaded import LoadedTable
from cogs.kit.face import Reader, Tip
from cogs.wording.tables import FACES, names_at, reader_at


def on_board(loaded: LoadedTable) -> str:
    """For the one player whose turn it is, from what anyone can see."""
    return _line(_public(loaded))


def has_seen_board(loaded: LoadedTable, user_id: int) -> None:
    """They have tapped it, so its tip is spent."""
    seat = loaded.table.seat_of(user_id)
    if seat in loaded.table.waits and (tip := _public(loaded)):
        drafts.spend_tip(loaded, loaded.seat_of(user_id), tip.key)


def for_panel(loaded: LoadedTable, user_id: int) -> str:
    """Their next, which is then spent."""
    if tip := _unseen(loaded, reader_at(loaded, user_id)):
        drafts.spend_tip(loaded, loaded.seat_of(user_id), tip.key)
    return _line(tip)


def _public(loaded: LoadedTable) -> Tip | None:
    table = loaded.table
    if len(table.waits) != 1 or table.has_offer_open or table.players[min(table.waits)].draft:
        return None
    return _unseen(loaded, Reader(loaded.view(None), min(table.waits), names_at(table)))


def _unseen(loaded: LoadedTable, reader: Reader[object]) -> Tip | None:
    if reader.seat is None or (seen := drafts.tips_seen(loaded, reader.seat)) is None:
        return None
    return next((tip for tip in FACES[loaded.table.game].tips(reader) if tip.key not in seen), None)


def _line(tip: Tip | None) -> str:
    return f"🎓 {tip.text}" if tip else ""
