"""A newcomer's tips: one at a time, and each once."""

from bot.tables import drafts
from bot.tables.loaded import Sitting
from cogs.kit.face import Reader, Tip
from cogs.wording.tables import FACES, names_at, reader_at


def on_board(sitting: Sitting) -> str:
    """For the one player whose turn it is, from what anyone can see."""
    return _line(_public(sitting))


def has_seen_board(sitting: Sitting, user_id: int) -> None:
    """They have tapped it, so its tip is spent."""
    seat = sitting.table.seat_of(user_id)
    if seat in sitting.table.waits and (tip := _public(sitting)):
        drafts.spend_tip(sitting, sitting.seat_of(user_id), tip.key)


def for_panel(sitting: Sitting, user_id: int) -> str:
    """Their next, which is then spent."""
    if tip := _unseen(sitting, reader_at(sitting, user_id)):
        drafts.spend_tip(sitting, sitting.seat_of(user_id), tip.key)
    return _line(tip)


def _public(sitting: Sitting) -> Tip | None:
    table = sitting.table
    if len(table.waits) != 1 or table.has_offer_open or table.players[min(table.waits)].draft:
        return None
    return _unseen(sitting, Reader(sitting.view(None), min(table.waits), names_at(table)))


def _unseen(sitting: Sitting, reader: Reader[object]) -> Tip | None:
    if reader.seat is None or (seen := drafts.tips_seen(sitting, reader.seat)) is None:
        return None
    return next(
        (tip for tip in FACES[sitting.table.game].tips(reader) if tip.key not in seen), None
    )


def _line(tip: Tip | None) -> str:
    return f"🎓 {tip.text}" if tip else ""
