"""What has happened at a table, in words: the log's entries, the recap, and who lost a seat."""

from collections.abc import Iterator
from itertools import groupby

from bot.delivery.contents import BoardFacts
from bot.records.log import Entry, Mover
from bot.records.table import Exit, Happening, Leaver, News, Table
from bot.tables.loaded import LoadedTable
from cogs.kit.text import literal, quoted
from cogs.wording.tables import FACES, name_of, names_at, names_for
from locales import N_, _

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
    face, names = FACES[loaded.table.game], names_for(loaded.table, entry)
    lines: list[str] = []
    for event in loaded.events(entry):
        if entry.mover is Mover.TABLE and entry.seat is not None and face.is_pass(event):
            lines.append(_("The table passed for {name}.", name=names[entry.seat]))
        else:
            lines += face.tell(event, names).splitlines()
    return lines


def recap(facts: BoardFacts, room: int) -> str:
    """The latest whole turns that fit in so many characters, and the table's news."""
    table = facts.loaded.table
    turns = [
        lines
        for _seat, entries in groupby(facts.entries, lambda entry: entry.seat)
        if (lines := [line for entry in entries for line in told(facts.loaded, entry)])
    ]
    news = [_news(table, news) for news in table.recent_news if table.is_open]
    first = 0
    while first < len(turns) - 1 and _length([*turns[first:], news]) > room:
        first += 1
    lines, is_cut = [line for turn in turns[first:] for line in turn], first > 0
    while lines and _length([lines, news]) > room:
        lines, is_cut = lines[1:], True
    if lines and is_cut:
        lines[0] = f"… {lines[0]}"
    return quoted([*lines, *news])


def exit_told(leaver: Leaver) -> str:
    return _(_EXITS[leaver.how], name=f"**{literal(name_of(leaver))}**")


def exits_told(table: Table) -> Iterator[str]:
    return (exit_told(leaver) for leaver in table.leavers)


def _news(table: Table, news: News) -> str:
    if news.what in _NEWS:
        return _(_NEWS[news.what], name=names_at(table)[news.seat])
    gone = [exit_told(leaver) for leaver in table.leavers if leaver.seat == news.seat]
    return " ".join([*gone[-1:], _("The computer plays on in that seat.")])


def _length(turns: list[list[str]]) -> int:
    return sum(len(quoted(lines)) for lines in turns)
