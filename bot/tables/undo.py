"""Taking a move back, and replaying a game from its opening."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from bot.records.log import Entry, Mover
from bot.records.pace import MINUTE
from bot.records.table import Happening, News, Rewind
from bot.tables import banks
from bot.tables.loaded import LoadedTable
from rules.contract import Refusal, Seat


class History(msgspec.Struct, frozen=True):
    """All that is stored of a game's past."""

    rules_version: int
    opening: Any
    entries: Sequence[Entry]


def replay(loaded: LoadedTable, history: History) -> Iterator[Any]:
    """The state after each entry. IllegalMove means that the rules have changed since."""
    state = history.opening
    for entry in history.entries:
        if entry.seat is not None:
            for move in loaded.moves(entry.moves):
                state = loaded.game.play(state, entry.seat, move).state
        yield state


def last_move(loaded: LoadedTable, history: History, seat: Seat) -> tuple[int, bool]:
    """The entry of the seat's last move, and whether taking it back needs consent."""
    table, player = loaded.table, loaded.table.players[seat]
    own = [*history.entries[player.first_entry :]]
    while table.has_offer_open and own and not loaded.events(own[-1]):
        own.pop()  # Whether anyone has answered is secret.
    by_people = [entry for entry in own if entry.mover is Mover.PERSON]
    theirs = [seat, *table.companions(table.people[seat])]
    if not any(entry.seat in theirs for entry in by_people):
        raise Refusal("You have made no move that could be taken back.")
    if by_people[-1].seat not in theirs:
        raise Refusal("Someone else has moved since, so your move stands.")
    if history.rules_version != loaded.game.version:
        raise Refusal("The rules have been corrected since this game began, so moves stand.")
    number = by_people[-1].number
    # Taking back starts a new clock, so moving and taking back could stall a game for ever.
    again = number <= player.undid_entry and len(table.people) > 1
    if again and loaded.now - player.undid_at > table.pace.period:
        raise Refusal("You took this move back once, over a turn's time ago, so now it stands.")
    if table.terms.has_bank and not banks.may_undo(loaded, seat, by_people[-1].at):
        raise Refusal(
            "Here a move can be taken back only within {minutes} minutes, and while your bank of "
            "time lasts.",
            minutes=banks.UNDO_WITHIN // MINUTE,
        )
    revealed = any(entry.reveals for entry in history.entries[number:])
    revealed |= number < table.plan_met_at
    if revealed and not table.terms.players_decide:
        raise Refusal("Something was revealed since, and at an event such a move stands.")
    if revealed and table.rated and len(table.people) == 1:
        raise Refusal(
            "Something was revealed since, and in this rated game nobody is left to agree."
        )
    return number, revealed and len(table.people) > 1


def check_not_repeated(loaded: LoadedTable, entries: int) -> None:
    """The button carries the length of the log, so that a double tap takes back one move."""
    table = loaded.table
    if entries > table.entries and any(news.what is Happening.UNDONE for news in table.recent_news):
        raise Refusal("That move has already been taken back.")


def before_entry(loaded: LoadedTable, history: History, number: int) -> Rewind:
    state = list(replay(loaded, history))[number - 1]
    return Rewind(number, msgspec.Raw(msgspec.json.encode(state)))


def take_back(loaded: LoadedTable, seat: Seat, rewind: Rewind) -> None:
    table = loaded.table
    others_waited_for = {other for other in loaded.to_act if table.keeper(other) != seat}
    one_entry = table.entries == rewind.entries + 1
    loaded.state = msgspec.json.decode(rewind.state, type=loaded.game.state_type)
    table.entries = rewind.entries
    table.plan_met_at = min(table.plan_met_at, table.entries)
    for player in table.players:
        if player.plan_stopped or player is table.players[seat]:  # It was for another turn.
            player.drop_plan()
        player.first_entry = min(player.first_entry, table.entries)
        player.last_entry = min(player.last_entry, table.entries - 1)
    for leaver in table.leavers:
        leaver.entries = min(leaver.entries, table.entries)
    for spell in table.spells:
        spell.entries = min(spell.entries, table.entries)
        spell.first = spell.first and min(spell.first, table.entries)
    table.recent_news = [News(Happening.UNDONE, seat)]
    mover = table.players[seat]
    mover.draft = ()
    if rewind.entries > mover.undid_entry:
        mover.undid_entry, mover.undid_at = rewind.entries, loaded.now
    # As with a move: in a simultaneous phase, the others keep their controls and their drafts.
    if not (one_entry and others_waited_for.intersection(loaded.to_act)):
        loaded.next_decision()
    # Whoever is waited for both before and after keeps their clock, and is not pinged again.
    loaded.stir()
    loaded.update_waits(moved=seat)
