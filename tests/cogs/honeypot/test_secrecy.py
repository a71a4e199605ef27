"""Two games that differ only in one seat's secrets look the same to everyone else."""

import re

import pytest
from msgspec.structs import replace

from bot.tables import lobby
from cogs.honeypot.words import spelt
from rules.honeypot import GAME
from rules.honeypot.model import Phase
from tests.club import open_club
from tests.cogs.honeypot.test_whole_games import first_offer
from tests.rules.honeypot.positions import cards

SPY = 0
TOP = "berry codebook"
OTHERS = "good1* good2 bad1 honeycomb honeydipper wild"


def rigged(hidden):
    """The set-up of a game in which only the spy's lower pairs and the far deck are chosen."""
    setup = type(GAME).setup

    def rigged_setup(seats, options, seed):
        played = setup(GAME, seats, options, seed)
        hands = [tuple(sorted(cards(text))) for text in (f"{TOP} {hidden}", *[OTHERS] * 3)]
        deck = sum(hands, ()) * 2 + cards(hidden) * 9
        bonuses = (*played.state.bonuses[:2], *cards(hidden)[:2])
        board = replace(played.state.board, first=0)
        state = replace(played.state, hands=tuple(hands), deck=deck, bonuses=bonuses, board=board)
        return replace(played, state=state)

    return rigged_setup


def as_sent(shown):
    # Deadlines follow the real clock.
    return re.sub(r"<t:\d+", "<t:", shown.text), shown.controls, shown.alt, shown.picture


async def two_rounds(database, spy_answers):
    """All that the other players and a spectator are sent, and the spy's own last panel."""
    async with open_club(database) as club:
        table, seen = await club.game("honeypot", 4, swipes="anyone"), []
        by_id = {person.id: person for person in club.people}
        seated = [by_id[user_id] for user_id in (await table.loaded()).table.people.values()]
        while (state := (await table.loaded()).state).board.round < 3:
            seat, board = GAME.to_act(state)[0], await table.board()
            if state.board.phase is Phase.ARRANGE:
                rest = [card for card in state.hands[seat] if card not in cards(TOP)]
                top = cards(TOP) if seat == SPY else rest[2:4]
                answer = await club.type(
                    seated[seat], "honeypot seal", top=spelt(*top), middle=spelt(*rest[:2])
                )
            elif state.board.phase is Phase.CHOOSE:
                answer = await club.tap(seated[seat], board, "Keep")
            else:
                # Where the spy is second in line, the first swipes, and the spy's answer is lost.
                lost = state.board.asked[1] == SPY
                label = "Pass" if not lost else spy_answers if seat == SPY else "Swipe for"
                answer = await club.tap(seated[seat], board, label)
            if seat != SPY and answer:
                seen.append(as_sent(answer))
            seen += map(as_sent, [*club.messages(), *club.messages(board.channel_id)])
            if seat == SPY:
                board = await table.board()
                seen.append(as_sent(await club.tap(club.gus, board, "Scores")))
                for label in ("folder", "Auto-pass"):
                    seen.append(as_sent(await club.tap(seated[1], board, label)))
        assert sum(folder.swiper is not None for folder in state.board.folders) == 2
        return seen, as_sent(await club.type(seated[SPY], "honeypot folder"))


async def test_unrevealed_cards_and_losing_answers_change_nothing_that_others_are_sent(
    tmp_path, monkeypatch, no_logged_errors
):
    monkeypatch.setattr(lobby, "new_seed", lambda: "the same")
    monkeypatch.setattr(GAME, "setup", rigged("bees bad3** shredder bad2*"))
    one, own_one = await two_rounds(tmp_path / "one.db", "Pass")
    monkeypatch.setattr(GAME, "setup", rigged("good3 good3 disguise_a spare_key"))
    other, own_other = await two_rounds(tmp_path / "other.db", "Swipe for")
    assert one == other
    assert len({picture for *_, picture in one}) > 20
    assert own_one != own_other


async def all_that_is_shown_to(club, table, person):
    """The public messages with the time of their last edit, and the person's own panels."""
    board = await table.board()
    public = [*club.messages(), *club.messages(board.channel_id)]
    panels = [await club.tap(person, board, label) for label in ("Scores", "folder", "Auto-pass")]
    panels += [await club.type(person, command) for command in ("turns", "table log")]
    return [(as_sent(m), m.payload["edited_timestamp"]) for m in public], [*map(as_sent, panels)]


@pytest.mark.parametrize("answer", ["Pass", "Swipe for"])
async def test_nobody_can_tell_whether_someone_has_answered_an_offer(club, answer):
    """A new nickname, which a tap would otherwise bring to the board, must not tell either."""
    table = await first_offer(club, 3, swipes="anyone")
    spy, rival = await table.to_act()
    [keeper] = (person for person in club.people[:3] if person not in (spy, rival))
    before = [await all_that_is_shown_to(club, table, person) for person in (keeper, rival)]
    club.env.backend.guilds[club.guild.id].members[spy.id].nick = "Renamed"
    await club.wait(5)  # So that an edit of the board would have a later time.
    await club.tap(spy, await table.board(), answer)
    assert await table.to_act() == [rival]
    assert [await all_that_is_shown_to(club, table, person) for person in (keeper, rival)] == before
