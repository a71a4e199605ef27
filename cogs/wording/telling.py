"""What has happened at a table, in words: the log's entries, its news, and who lost a seat."""

from collections.abc import Iterator, Sequence

from bot.records.log import Entry, Mover
from bot.records.table import Exit, Happening, Leaver, News, Table
from bot.tables import plans
from bot.tables.loaded import LoadedTable
from cogs.kit.text import literal
from cogs.wording.tables import FACES, name_of, names_at, names_for
from locales import N_, _
from rules.contract import Seat

_NEWS = {
    Happening.UNDONE: N_("↩️ {name} took their last move back."),
    Happening.REFUSED: N_("{name} said no to the proposal."),
    Happening.WITHDRAWN: N_("{name} withdrew their proposal."),
    Happening.LAPSED: N_("The proposal of {name} has lapsed."),
    Happening.SEATED: N_("{name} has taken the seat."),
    Happening.STOOD_IN: N_("🤖 The computer played for {name}, whose time was up."),
}
_EXITS = {
    Exit.LEFT: N_("{name} left the game."),
    Exit.RESIGNED: N_("{name} resigned."),
    Exit.REPLACED: N_("{name} ran out of time, and was replaced."),
    Exit.FREED: N_("A moderator freed the seat of {name}."),
    Exit.REMOVED: N_("{name} was removed from the event."),
}


def told(loaded: LoadedTable, entry: Entry) -> list[str]:
    """An entry's lines, with whoever really made its moves."""
    return [line for line, _seats in told_of_whom(loaded, entry)]


def told_of_whom(loaded: LoadedTable, entry: Entry) -> Iterator[tuple[str, Sequence[Seat]]]:
    """Each of an entry's lines, and the seats that it happened to."""
    face, names = FACES[loaded.table.game], names_for(loaded.table, entry)
    others = [seat for seat in range(len(loaded.table.players)) if seat != entry.seat]
    for event in loaded.events(entry):
        if entry.mover is Mover.TABLE and entry.seat is not None and face.is_pass(event):
            yield _("The table passed for {name}.", name=names[entry.seat]), [entry.seat]
            continue
        for line in face.tell(event, names).splitlines():
            yield line, [] if face.is_routine(event) else [s for s in others if names[s] in line]


def news_told(table: Table) -> list[str]:
    return [_news(table, news) for news in table.recent_news if table.is_open]


def plan_stopped(loaded: LoadedTable, user_id: int) -> list[str]:
    """A line that says why a person's plan has stopped at this turn, if it has."""
    why = plans.why_stopped(loaded, user_id)
    return [_(why)] if why else []


def exit_told(leaver: Leaver) -> str:
    return _(_EXITS[leaver.how], name=f"**{literal(name_of(leaver))}**")


def exits_told(table: Table) -> Iterator[str]:
    return (exit_told(leaver) for leaver in table.leavers)


def _news(table: Table, news: News) -> str:
    if news.what in _NEWS:
        return _(_NEWS[news.what], name=names_at(table)[news.seat])
    gone = [exit_told(leaver) for leaver in table.leavers if leaver.seat == news.seat]
    return " ".join([*gone[-1:], _("The computer plays on in that seat.")])
