"""Honeypot through a simulated Discord, by commands and taps alone."""

import re
from random import Random

from rules.contract import Played
from rules.honeypot import GAME
from rules.honeypot.model import MIDDLE, Phase
from tests.rules.honeypot.positions import agent, dealt


async def ready_to_seal(club, table, person, rng):
    """Open the panel and choose two pairs: three of the four interactions."""
    panel = await club.tap(person, await table.board(), "Arrange my folder")
    for _ in ("top", "middle"):
        panel = await club.tap(person, panel, rng.choice([c for c in panel.controls if c.value]))
    return panel


async def seal_by_command(club, person):
    top, *_ = await club.suggestions(person, "honeypot seal", "top")
    middle, *_ = await club.suggestions(person, "honeypot seal", "middle", top=top)
    return await club.type(person, "honeypot seal", top=top, middle=middle)


async def first_offer(club, players, **options):
    """A table at which the first player has kept the top pair."""
    table = await club.game("honeypot", players, **options)
    for person in club.people[:players]:
        await seal_by_command(club, person)
    [keeper] = await table.to_act()
    await club.type(keeper, "honeypot keep")
    assert (await table.loaded()).state.board.phase is Phase.OFFER
    return table


async def test_two_people_play_a_whole_game_by_taps(club):
    table, rng = await club.game("honeypot", 2), Random(1)
    while people := await table.to_act():
        board = await table.board()
        if board.moves:
            await club.tap(people[0], board, rng.choice(board.moves))
        else:
            panel = await ready_to_seal(club, table, people[0], rng)
            answer = await club.tap(people[0], panel, "Seal the folder")
            assert "**Your folder" in answer.text if len(people) > 1 else answer is None
    board, loaded = await table.board(), await table.loaded()
    assert "🏆" in board.text
    assert all(f"**{score}**" in board.text for score in loaded.game.outcome(loaded.state).scores)
    assert "Rematch" in board.labels


async def test_three_people_play_a_whole_game_by_commands(club, monkeypatch):
    opening = dealt([agent("berry wild", tokens=2)] * 3, ["shredder berry " * 3] * 3)
    monkeypatch.setattr(GAME, "setup", lambda *args: Played(opening, (), True))
    table, rng = await club.game("honeypot", 3), Random(2)
    for person in club.people[1:3]:
        await club.tap(person, await club.type(person, "honeypot auto-pass"), "Pass until I say")
    typed = set()
    while people := await table.to_act():
        labels = (await table.board()).labels
        if "Arrange my folder" in labels:
            await seal_by_command(club, people[0])
            continue
        options = {}
        if "Pass" in labels:
            assert people == [club.ada]
            command = "swipe" if "pass" in typed else "pass"
        elif labels[0].startswith("Keep"):
            shredder = "Shredder" in (await table.board()).alt
            command = "keep" if shredder else rng.choice(["keep", "keep", "dig"])
        else:
            command = "shred"
            options["card"], *_ = await club.suggestions(people[0], "honeypot shred", "card")
        entries = (await table.loaded()).table.entries
        await club.type(people[0], f"honeypot {command}", **options)
        assert (await table.loaded()).table.entries > entries
        typed.add(command)
    assert typed == {"keep", "dig", "shred", "swipe", "pass"}
    assert "🏆" in (await table.board()).text


async def test_six_people_seal_in_the_same_instant(club):
    table, people = await club.game("honeypot", 6), club.people[:6]
    panels = [await ready_to_seal(club, table, person, Random(3)) for person in people]
    answers = await club.tap_together(
        *((person, panel, "Seal the folder") for person, panel in zip(people, panels, strict=True))
    )
    left_open = [(panel, answer) for panel, answer in zip(panels, answers, strict=True) if answer]
    assert len(left_open) <= 5, "the last to seal needs no panel, and sweeps those made before"
    for panel, answer in left_open:
        assert answer.text.startswith("**Your folder")
        assert answer.alt == panel.alt
    assert (await table.loaded()).table.entries == 1 + 6
    assert "keep or dig?" in (await table.board()).text


async def test_a_double_tap_seals_once(club):
    table = await club.game("honeypot", 2)
    panel = await ready_to_seal(club, table, club.ada, Random(4))
    await club.tap_together(*[(club.ada, panel, "Seal the folder")] * 2)
    assert (await table.loaded()).table.entries == 1 + 1


async def test_a_dismissed_panel_and_a_restart_lose_nothing(club):
    table = await club.game("honeypot", 3)
    sealed = await seal_by_command(club, club.ben)
    draft = await ready_to_seal(club, table, club.ada, Random(5))
    await seal_by_command(club, club.cy)
    await club.restart()
    board = await table.board()
    assert (await club.tap(club.ben, board, "Arrange my folder")).text.endswith(sealed.text)
    assert (await club.tap(club.ada, board, "Arrange my folder")).text == draft.text
    await club.tap(club.ada, draft, "Seal the folder")
    assert (await club.tap(club.ben, await table.board(), "My folder")).alt == sealed.alt


async def test_a_folder_is_rearranged_in_time_and_shown_when_it_is_too_late(club):
    table = await club.game("honeypot", 2)
    panel = await club.tap(club.ada, await seal_by_command(club, club.ada), "Rearrange")
    for _ in ("top", "middle"):
        panel = await club.tap(club.ada, panel, [c for c in panel.controls if c.value][-1])
    sealed = await club.tap(club.ada, panel, "Seal the folder")
    assert (await table.loaded()).table.entries == 1 + 2
    await club.restart()  # Or the panel would be swept away once all have sealed.
    await seal_by_command(club, club.ben)
    late = await club.tap(club.ada, sealed, "Rearrange")
    assert "too late to rearrange" in late.text
    assert (late.alt, late.labels) == (sealed.alt, [])


async def test_all_answer_an_offer_at_once_and_only_the_winner_is_shown(club):
    table = await first_offer(club, 4, swipes="anyone")
    board, loaded = await table.board(), await table.loaded()
    by_id = {person.id: person for person in club.people}
    first, second, third = (by_id[loaded.table.people[seat]] for seat in loaded.state.board.asked)
    assert "You want to swipe" in (await club.tap(third, board, "Swipe for")).text
    await club.tap_together((first, board, "Pass"), (second, board, "Swipe for"))
    text = (await table.board()).text
    assert f"**{second.name}** paid a token" in text
    assert text.count("paid a token") == 1


async def test_whoever_passes_last_gets_no_note_of_a_rivals_swipe(club):
    table = await first_offer(club, 3, swipes="anyone")
    swiper, passer = await table.to_act()
    await club.tap(swiper, await table.board(), "Swipe for")
    assert await club.tap(passer, await table.board(), "Pass") is None


async def test_a_new_table_asks_only_the_next_player_who_passes_straight_into_their_turn(club):
    table = await first_offer(club, 4)
    [asked] = await table.to_act()
    assert await club.tap(asked, await table.board(), "Pass") is None
    assert f"**{asked.name}**, keep or dig?" in (await table.board()).text


async def test_the_order_passed_on_is_told_to_the_last_to_seal_and_to_a_late_rearranger(club):
    def order(answer):
        return re.findall(r"^(?:Top|Middle|Bottom): .*", answer.text, re.MULTILINE)

    await club.game("honeypot", 2)
    sealed = await seal_by_command(club, club.ada)
    panel = await club.tap(club.ada, sealed, "Rearrange")
    await club.restart()  # Or the panel would be swept away once all have sealed.
    assert len(order(await seal_by_command(club, club.ben))) == len(order(sealed)) == 3
    assert order(await club.tap(club.ada, panel, panel.controls[0])) == order(sealed)
    typed = await club.type(club.ada, "honeypot seal", top="a + b", middle="c + d")
    assert order(typed) == order(sealed)


async def test_an_order_to_pass_answers_the_open_offer_too(club):
    table = await first_offer(club, 2)
    [asked] = await table.to_act()
    panel = await club.tap(asked, await table.board(), "Auto-pass")
    panel = await club.tap(asked, panel, "Pass all this round")
    assert "Ask me again" in panel.labels
    assert re.search(rf"The table passed for \S+ \*\*{asked.name}", (await table.board()).text)


async def test_a_typed_dig_brings_the_next_pair_and_its_buttons(club):
    table = await club.game("honeypot", 2)
    for person in club.people[:2]:
        await seal_by_command(club, person)
    [digger] = await table.to_act()
    answer = await club.type(digger, "honeypot dig")
    assert "The middle pair" in answer.text
    await club.tap(digger, answer, "Keep")
    assert (await table.loaded()).state.board.folders[0].kept == MIDDLE


async def test_no_list_shows_who_has_yet_to_answer_an_offer(club):
    table = await first_offer(club, 3, swipes="anyone")
    early, late = await table.to_act()
    [keeper] = (person for person in club.people[:3] if person not in (early, late))
    await club.tap(early, await table.board(), "Pass")
    answers = [
        await club.type(keeper, "turns"),
        await club.type(keeper, "table nudge"),
        await club.tap(keeper, await table.board(), "Pass"),
    ]
    assert all((early.name in answer.text) == (late.name in answer.text) for answer in answers)
