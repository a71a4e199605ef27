"""How a game came out, in words."""

from bot.records.log import Result
from bot.records.table import Ending
from bot.tables.loaded import LoadedTable
from cogs.wording.tables import (
    names_at,
)
from locales import _, listing, ngettext
from render.kit.figures import signed


def result_line(loaded: LoadedTable) -> str:
    text = _result(loaded)
    return _("Practice game: {result}", result=text) if loaded.table.practice else text


def rating_change(result: Result) -> str:
    if result.rating_before is None or result.rating_after is None:
        return ""
    return f"{result.rating_after} ({signed(result.rating_after - result.rating_before)})"


def _result(loaded: LoadedTable) -> str:
    ending, winners = loaded.result.ending, loaded.result.outcome.winners
    if ending is Ending.ABANDONED and loaded.table.event_id:
        return _("The game was ended as it stood.")
    if ending is Ending.ABANDONED:
        return _("The game was abandoned.")
    if ending is Ending.EXPIRED:
        return _("The table was closed, as nobody had played for a long time.")
    if loaded.game.cooperative and len(winners) != 1:
        return "🏆 " + _("Everyone wins!") if winners else _("The game is lost.")
    if not winners:
        return _("Everyone has left, so nobody wins.")
    who = listing(names_at(loaded.table)[seat] for seat in winners)
    return "🏆 " + ngettext("{names} wins!", "{names} win!", len(winners), names=who)
