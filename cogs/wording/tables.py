"""How any table is named, linked to and read."""

from copy import copy
from datetime import datetime

from bot.people.privacy import FORMER_PLAYER
from bot.records.log import Entry, Mover
from bot.records.mentions import Channels, Command, Label
from bot.records.pace import DAY, HOUR, Pace
from bot.records.table import Leaver, Player, Table, Tenure
from bot.tables import lobby_seats
from bot.tables.loaded import LoadedTable
from cogs.kit.alt_text import naming
from cogs.kit.face import AnyFace, Reader
from cogs.kit.screen import Picture
from cogs.kit.text import Names, literal, one_line, shorten
from cogs.kit.typed import understood
from locales import N_, _, listing, ngettext
from render.kit.palette import SEATS
from rules.contract import Level, Refusal, Seat

FACES: dict[str, AnyFace] = {}
"""By the game's key. `cogs.games.load_games` fills it."""

PACES = {
    Pace.LIVE: N_("Live: 5 minutes a turn"),
    Pace.DAILY: N_("Daily: 24 hours a turn"),
    Pace.RELAXED: N_("Relaxed: 3 days a turn"),
}
SHORT_PACES = {
    Pace.LIVE: N_("Live pace"),
    Pace.DAILY: N_("Daily pace"),
    Pace.RELAXED: N_("Relaxed pace"),
}
LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}


def name_of(person: Player | Leaver | Tenure) -> str:
    return person.name if person.user_id else _(FORMER_PLAYER)


def names_at(table: Table) -> Names:
    left = {leaver.seat: leaver for leaver in table.leavers if table.entries}

    def name(seat: Seat, player: Player) -> str:
        if player.is_companion and table.entries and table.is_open and table.is_unattended(seat):
            return _computer(seat, player)
        if not player.is_computer:
            return _called(seat, player)
        # Where the game ended as they went, no computer ever played for them.
        if not table.is_open and seat in left and left[seat].entries == table.entries:
            return name_of(left[seat])
        return _computer(seat, left.get(seat))

    by_seat = dict(enumerate(table.players)) if table.entries else lobby_seats.seated(table)
    seats = range(max(by_seat, default=-1) + 1)
    return Names([name(seat, by_seat.get(seat, Player())) for seat in seats])


def names_for(table: Table, entry: Entry) -> Names:
    """Of those who sat there at an entry. Whoever really made its moves has that seat."""
    names = [_name_then(table, seat, entry.number) for seat in range(len(table.players))]
    if (seat := entry.seat) is None:
        return Names(names)
    sitter = table.sitter(seat, entry.number)
    if entry.mover is Mover.COMPUTER and sitter:
        # Format 1 did not store when a spell began, so it may have played for either person.
        is_unknown = isinstance(sitter, Tenure) and sitter.first is None
        in_doubt = is_unknown and table.sat_before(seat, entry.number)
        names[seat] = _("The computer") if in_doubt else _computer(seat, sitter)
    return Names(names)


def short_pace(table: Table) -> str:
    return _("Bank of time") if table.terms.has_bank else _(SHORT_PACES[table.pace])


def bank_text(seconds: int) -> str:
    """Rounded down, so that nobody has less than it says."""
    if seconds >= 2 * DAY:
        return ngettext("{count} day", "{count} days", seconds // DAY)
    return ngettext("{count} hour", "{count} hours", seconds // HOUR)


def on_whose_phone(table: Table, user_id: int) -> str:
    owner = next(player for player in table.players if player.user_id == user_id)
    return _("with {name}", name=literal(owner.name))


def title_of(table: Table) -> str:
    title = f"{FACES[table.game].title} #{table.number}"
    return _("{table} (practice)", table=title) if table.practice else title


def picture_of(loaded: LoadedTable) -> Picture:
    """The board as it stands, or as it ended."""
    face, view = FACES[loaded.table.game], loaded.view(None)
    with naming(names_at(loaded.table)):
        if loaded.table.is_open:
            return face.picture(view)
        return face.final_picture(view, loaded.result.outcome)


def caption(table: Table, limit: int = 80) -> str:
    """Plain text that tells a table from others: "HONK! #12: Ada, Ben"."""
    people = ", ".join(one_line(table.players[seat].name) for seat in table.people)
    title = title_of(table)
    return shorten(f"{title}: {people}" if people else title, limit)


def link_to(table: Table) -> str:
    """To the live message. A link that is to last needs `link_to_place`, as boards are replaced."""
    board = table.messages.live
    return f"{link_to_place(table)}/{board.message_id}" if board else link_to_place(table)


def link_to_place(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id or '@me'}/{table.messages.place_id}"


def when(moment: int, style: str = "R") -> str:
    """A time that each reader sees in their own zone: "R" is relative, "f" is date and time."""
    return f"<t:{moment}:{style}>"


def reader_at(loaded: LoadedTable, user_id: int) -> Reader[object]:
    """All that a person may know of a game that has begun."""
    table = loaded.table
    own = table.seat_of(user_id)
    seat = None if own is None else loaded.playing_seat(own)
    player = Player() if seat is None else table.players[seat]
    return Reader(
        loaded.view(seat),
        seat,
        names_at(table),
        player.draft,
        player.declines_through,
        understood([loaded.language]),
        loaded.is_worded(user_id),
    )


def _name_then(table: Table, seat: Seat, entry: int) -> str:
    sitter = table.sitter(seat, entry)
    return _called(seat, sitter) if sitter else _computer(seat, table.sat_before(seat, entry))


def _called(seat: Seat, person: Player | Leaver | Tenure) -> str:
    """A companion goes by their seat's number. Its colour may also name a game's piece."""
    is_companion = isinstance(person, Player) and person.is_companion
    return _("Player {number}", number=seat + 1) if is_companion else name_of(person)


def _computer(seat: Seat, in_place_of: Player | Leaver | Tenure | None) -> str:
    if in_place_of:
        return _("Computer for {name}", name=_called(seat, in_place_of))
    return _("{colour} bot", colour=_(SEATS[seat].name))


def refusal_text(refusal: Refusal) -> str:
    """In the reader's language, with Discord's markup for what it names."""
    phrase = copy(refusal.phrase)
    phrase.arguments = {name: _marked_up(value) for name, value in phrase.arguments.items()}
    return _(phrase)


def _marked_up(value: object) -> object:
    match value:
        case datetime():
            return when(int(value.timestamp()), "f")
        case Channels(ids):
            return listing((f"<#{channel_id}>" for channel_id in ids), "or")
        case Command(text):
            return f"`{text}`"
        case Label(text):
            return f"**{_(text)}**"
    return value
