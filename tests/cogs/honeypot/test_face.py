from dataclasses import replace
from random import Random

import msgspec
import pytest

from cogs.honeypot import typed
from cogs.honeypot.face import HoneypotFace
from cogs.kit.face import Reader
from cogs.kit.screen import ALL_ROUNDS, TURN, Decline, Menu, Pick, Play
from cogs.kit.text import Names
from rules.contract import Refusal
from rules.honeypot import GAME
from rules.honeypot.components import Copies, Kind, components
from rules.honeypot.model import Dig, Keep, Options, Pass, Swipe, Swipes
from rules.playout import playout
from tests.rules.honeypot.positions import PLAIN, after, agent, dealt, passed, seal
from tests.specimens import hint_for

FACE = HoneypotFace()
NAMES = Names(["Ada", "Ben", "Cy", "Dee", "Eli", "Fay"])
MIXED = "berry codebook bad2* honeydipper honeydipper* wild"


def reader(state, seat, **private):
    return Reader(GAME.view(state, seat), seat, NAMES, **private)


def flat(controls):
    return [item for row in controls for item in (row.choices if isinstance(row, Menu) else row)]


def spaced(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def labels(controls):
    return [spaced(item.label) for item in flat(controls)]


@pytest.mark.parametrize("hand", [MIXED, PLAIN, "berry " * 6])
def test_two_choices_and_a_button_reach_every_arrangement_once(hand):
    start = reader(dealt([agent()] * 2, [hand]), 0)

    def onward(at):
        return [item.does for item in flat(FACE.panel(at, TURN).controls) if item.label != "Back"]

    stage = [start]
    for _ in ("top", "middle"):
        stage = [replace(at, draft=FACE.pick(at, to.step)) for at in stage for to in onward(at)]
    sealed = [move for at in stage for play in onward(at) for move in play.moves]
    assert sorted(sealed, key=repr) == sorted(GAME.legal_moves(start.view), key=repr)


def test_the_panel_names_the_receiver_and_what_each_pair_is_worth_to_them():
    panel = FACE.panel(reader(dealt([agent(), agent("codebook berry")], [MIXED]), 0), TURN)
    assert "for 🟦 **Ben**" in panel.text
    worths = {spaced(choice.label): choice.description for choice in flat(panel.controls)}
    worths = {label: spaced(worth) for label, worth in worths.items()}
    assert worths["🍓 Berry + 📘 Codebook"] == "For them: +10 (📘 Codebooks +7 · 🍓 Berries +3)"
    assert (
        worths["🍓 Berry + 🥄 Dipper 💎"]
        == "For them: +15 (🍓 Berries +3 · 🥄 Dippers +6 · 💎 Rubies +6)"
    )


def test_a_placed_pair_and_a_suggested_one_are_priced_item_by_item_too():
    hand = "berry honeydipper* wild wild wild wild"
    at = reader(after(dealt([agent()] * 2, [hand]), (0, seal(hand))).state, 0)
    assert "+14 (🍓 Berries +2 · 🥄 Dippers +6 · 💎 Rubies +6)" in spaced(FACE.panel(at, TURN).text)
    label, _ = typed.suggest_seal(at)[0]
    assert spaced(label) == "Berry + Dipper (1 ruby): +14 (🍓 +2 · 🥄 +6 · 💎 +6) for them"


def test_a_card_to_shred_is_priced_item_by_item():
    state = passed([agent("bad2*"), agent()], "shredder berry wild wild wild wild")
    menu = FACE.controls(GAME.view(GAME.play(state, 0, Keep()).state, None), NAMES)[0]
    assert spaced(menu.choices[-1].description) == "−4 (💣 Bad Intel +2 · 💎 Rubies −6)"


def test_a_middle_pair_prices_the_bottom_too():
    at = reader(dealt([agent()] * 2, [PLAIN]), 0)
    tops = {spaced(choice.label): choice.does for choice in flat(FACE.panel(at, TURN).controls)}
    at = replace(at, draft=FACE.pick(at, tops["🍯 Honeycomb + 🍯 Honeycomb"].step))
    panel = FACE.panel(at, TURN)
    best = flat(panel.controls)[0]
    assert spaced(best.label) == "📘 Codebook + 📘 Codebook"
    assert spaced(best.description) == "For them: +7 (📘 Codebooks +7). Bottom pair: +5"


def test_back_undoes_one_choice_and_a_sealed_folder_can_be_left_as_it_is():
    at = reader(after(dealt([agent()] * 2, [MIXED]), (0, seal(MIXED))).state, 0)
    panel = FACE.panel(at, "rearrange")
    for label, heading in [
        ("🥄 Dipper + 🥸 Wild Disguise", "Now the middle pair"),
        ("Back", "Arrange your folder"),
        ("Leave it as it is", "Your folder is sealed"),
    ]:
        to = flat(panel.controls)[labels(panel.controls).index(label)].does
        at = replace(at, draft=FACE.pick(at, to.step))
        panel = FACE.panel(at, TURN)
        assert heading in panel.text


@pytest.mark.parametrize("step", ["", "pairs-00", "pairs-01-12", "pairs-09", "pairs-01-23-45", "x"])
def test_a_step_that_does_not_fit_is_refused(step):
    with pytest.raises(Refusal, match="do not fit"):
        FACE.pick(reader(dealt([agent()] * 2, [MIXED]), 0), step)


def test_a_spectator_may_see_the_scores_and_nothing_private():
    watching = reader(passed([agent("berry berry", tokens=1), agent(stung=True)]), None)
    assert spaced(FACE.panel(watching, "scores").text).splitlines()[1:] == [
        "🔴 **Ada**: **7**",
        "-# 🍓 Berries +5 · 🐾 Tokens +2",
        "🟦 **Ben**: **−7**",
        "-# 🐝 Bees −7",
    ]
    for name in ("folder", "rearrange", "swiping", "answered"):
        with pytest.raises(Refusal, match="not playing"):
            FACE.panel(watching, name)


def test_keep_says_what_it_scores_and_dig_warns_of_the_bottom_pair():
    state = passed([agent("codebook"), agent()], MIXED)
    assert labels(FACE.controls(GAME.view(state, None), NAMES))[:2] == ["Keep (+9)", "Dig deeper"]
    prompt = FACE.prompt(GAME.view(state, None), NAMES)
    assert prompt.endswith("If kept: 📘\xa0Codebooks\xa0+7 · 🍓\xa0Berries\xa0+2")
    state = GAME.play(state, 0, Dig()).state
    assert "Dig to the bottom" in labels(FACE.controls(GAME.view(state, None), NAMES))


def recap(played):
    return [spaced(FACE.tell(event, NAMES)).replace("**", "") for event in played.events]


def test_the_prompt_names_the_open_pair_and_the_recap_tells_what_became_of_it():
    state = passed([agent()] * 2, "berry bees wild bees good1 good2")
    assert "On top is 🐝 Bees! + 🍓 Berry." in spaced(FACE.prompt(GAME.view(state, None), NAMES))
    dug = GAME.play(state, 0, Dig())
    assert recap(dug) == [
        "🔴 Ada opened 🟦 Ben's folder.",
        "🔴 Ada dug past 🐝 Bees! + 🍓 Berry.",
    ]
    assert "The middle pair is" in FACE.prompt(GAME.view(dug.state, None), NAMES)
    assert recap(GAME.play(dug.state, 0, Keep()))[0].startswith("🔴 Ada kept 🐝 Bees! + 🥸")


def test_the_recap_says_why_a_score_falls_on_anothers_turn():
    state = passed([agent(), agent("good1*")], "bad3** berry wild wild wild wild")
    assert recap(GAME.play(state, 0, Keep()))[2] == "The 💎 ranking changed: 🟦 Ben −2."


def test_no_full_stop_follows_bees():
    state = passed([agent()] * 2, "bees bees " * 3)
    dug = GAME.play(state, 0, Dig())
    said = [
        *recap(dug),
        FACE.prompt(GAME.view(dug.state, None), NAMES),
        *recap(GAME.play(dug.state, 0, Keep())),
        FACE.hint(reader(dealt([agent()] * 2, ["bees " * 6]), 0), [seal("bees " * 6)]),
    ]
    assert "!." not in " ".join(said)


@pytest.mark.parametrize(("held", "idle"), [("", True), ("berry", True), ("berry berry", False)])
def test_the_recap_tells_of_a_shredder_with_nothing_to_shred(held, idle):
    state = passed([agent(held), agent()], "shredder shredder good1 good2 good3 wild")
    assert "If kept, " in FACE.prompt(GAME.view(state, None), NAMES)
    told = recap(GAME.play(state, 0, Keep()))
    assert told.count("🔴 Ada had no card left for the Shredder.") == idle


def test_only_its_author_is_reminded_of_what_is_left_in_a_folder():
    state = GAME.play(passed([agent(tokens=1)] * 3, MIXED), 0, Keep()).state
    assert "Wild Disguise" in spaced(FACE.panel(reader(state, 2), "swiping").text)
    assert "Wild Disguise" not in spaced(FACE.panel(reader(state, 1), "swiping").text)
    assert "you swipe" not in FACE.panel(reader(state, 1), "folder").text


def test_an_author_is_told_the_gain_from_a_swipe_net_of_the_token():
    state = passed([agent(), agent(tokens=1)], "wild wild bad1 bad1 berry berry")
    at = reader(GAME.play(state, 0, Keep()).state, 1)
    for name in ("folder", "swiping"):
        text = spaced(FACE.panel(at, name).text)
        assert text.count("If you swipe it") == 2
        assert "Berry\n-# If you swipe it: +3 (🍓 Berries +5 · 🐾 Tokens −2)" in text
    assert "is still in it: +5 (🍓 Berries +5) for you" in spaced(
        hint_for("honeypot", at.view, [Swipe()])
    )


def test_by_the_book_the_offer_goes_to_one_player_and_nothing_is_called_secret():
    state = GAME.play(passed([agent(tokens=1)] * 3, swipes=Swipes.NEXT), 0, Keep()).state
    assert FACE.prompt(GAME.view(state, None), NAMES) == (
        "🟦 **Ben**, swipe the rest of 🍀 **Cy**'s folder?\n"
        "-# On offer: the middle and bottom pairs. Your own turn follows."
    )
    assert "you swipe" not in FACE.panel(reader(state, 2), "folder").text
    assert "no ping" not in FACE.panel(reader(state, 1), "swiping").text
    for answer in (Swipe(), Pass()):
        assert not FACE.needs_panel(reader(GAME.play(state, 1, answer).state, 1), "answered")
    assert recap(GAME.play(state, 1, Pass())) == ["🟦 Ben did not swipe."]
    last = after(state, (1, Pass()), (1, Keep()), (2, Pass()), (2, Keep())).state
    assert "own turn" not in FACE.prompt(GAME.view(last, None), NAMES)


@pytest.mark.parametrize(
    ("moves", "reminded"),
    [
        ([], [0, 1, 2]),
        ([(0, Dig())], [1, 2]),
        ([(0, Dig()), (0, Dig())], [1, 2]),
        ([(0, Keep())], [1, 2]),
        ([(0, Keep()), (1, Pass())], [2]),
        ([(0, Keep()), (1, Swipe())], [2]),
    ],
)
def test_the_private_note_gives_the_order_until_its_author_plays_again(moves, reminded):
    state = passed([agent(tokens=1)] * 3, MIXED, swipes=Swipes.NEXT)
    state = after(state, *moves).state if moves else state
    notes = [spaced(FACE.private_note(reader(state, seat))) for seat in range(3)]
    assert [seat for seat, note in enumerate(notes) if note] == reminded
    assert notes[2].splitlines() == [
        "**Your folder** went to 🔴 **Ada**.",
        "Top: 🍓 Berry + 📘 Codebook",
        "Middle: 💣 Bad Intel 2 💎 + 🥄 Dipper",
        "Bottom: 🥄 Dipper 💎 + 🥸 Wild Disguise",
    ]
    assert FACE.private_note(reader(state, None)) == ""


def test_a_hint_warns_when_it_would_replace_a_draft():
    at = reader(dealt([agent()] * 2, [PLAIN]), 0)
    warned = {
        spaced(top.label): "would replace"
        in FACE.hint(replace(at, draft=FACE.pick(at, top.does.step)), [seal(PLAIN)])
        for top in flat(FACE.panel(at, TURN).controls)
    }
    assert [label for label in warned if not warned[label]] == ["🍯 Honeycomb + 🍯 Honeycomb"]
    assert "would replace" not in FACE.hint(at, [seal(PLAIN)])


def test_the_ending_names_every_category_and_fits_a_message_even_with_long_names():
    held = "good3 good3 good3 good3 bad3** bad3** bad3** bad3** wild wild wild wild honeydipper "
    full = agent(held + "codebook berry honeycomb " * 4, tokens=5, stung=True)
    ending = FACE.ending(GAME.view(dealt([full] * 6), None), Names(["_" * 32] * 6))
    assert ending.count("·") == 6 * 9
    assert spaced(ending).count("🍓 Berries +") == spaced(ending).count("🐝 Bees −") == 6
    assert len(ending) < 2000


def test_describe_tells_a_folder_that_is_half_arranged():
    start = reader(dealt([agent()] * 2, [MIXED]), 0)
    assert "so far" not in FACE.describe(start)
    top = next(c for c in flat(FACE.panel(start, TURN).controls) if "Berry" in c.label)
    told = FACE.describe(replace(start, draft=FACE.pick(start, top.does.step)))
    chosen = told.partition("Chosen so far, and not yet sealed:\n")[2].splitlines()
    assert chosen[0].startswith("Top: ")
    assert "Berry" in chosen[0]
    assert not chosen[1].startswith("Middle")


def test_describe_tells_what_has_been_dug_past():
    state = passed([agent()] * 2)
    [top] = [line for line in FACE.describe(reader(state, 0)).splitlines() if "Open pair" in line]
    cards = top.removeprefix("Open pair: ").removesuffix(" (top).")
    assert f"Already dug past: {cards}." in FACE.describe(
        reader(GAME.play(state, 0, Dig()).state, 0)
    )


@pytest.mark.parametrize("dig", [[], [(0, Dig())]])
@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ([(2, Swipe())], "unless 🟦 **Ben** wants it too"),
        ([(1, Swipe())], "You get it, and pay, once all have answered"),
        ([(1, Pass())], "You pass"),
        ([(1, Pass()), (2, Pass())], None),
        ([(1, Pass()), (2, Swipe())], None),
        ([(1, Swipe()), (2, Swipe())], None),
        ([(1, Swipe()), (2, Pass())], None),
    ],
)
def test_an_answer_gets_a_receipt_unless_the_board_says_it_all(dig, moves, told):
    state = after(passed([agent(tokens=1)] * 3), *dig, (0, Keep()), *moves).state
    at = reader(state, moves[-1][0])
    assert FACE.needs_panel(at, "answered") == bool(told)
    assert (told or "That offer is settled") in FACE.panel(at, "answered").text


@pytest.mark.parametrize(
    ("through", "told", "others"),
    [
        (0, "asked about every offer", [2, ALL_ROUNDS]),
        (1, "asked about every offer", [2, ALL_ROUNDS]),
        (2, "this round", [0, ALL_ROUNDS]),
        (ALL_ROUNDS, "until you say otherwise", [0, 2]),
    ],
)
def test_the_standing_order_is_told_and_the_other_two_are_offered(through, told, others):
    at = reader(dealt([agent()] * 2, round=2), 0, declines_through=through)
    panel = FACE.panel(at, "swiping")
    assert told in panel.text
    assert "no ping" in panel.text
    assert [item.does for item in flat(panel.controls)] == [Decline(n, "swiping") for n in others]


def test_a_standing_order_does_not_claim_to_undo_a_yes():
    state = after(passed([agent(tokens=1)] * 3), (0, Keep()), (1, Swipe())).state
    text = FACE.panel(reader(state, 1, declines_through=ALL_ROUNDS), "swiping").text
    assert "You want to swipe" in text
    assert "You pass on every later offer" in text


@pytest.mark.parametrize(("seats", "swipes"), [(2, Swipes.NEXT), *((6, s) for s in Swipes)])
def test_the_board_offers_just_the_legal_moves_and_every_move_has_words(seats, swipes):
    opening = GAME.setup(seats, Options(swipes), "words").state
    for step in playout(GAME, opening, ["random"] * seats, Random(4)):
        at, public = reader(step.before, step.seat), GAME.view(step.before, None)
        offered = [item.does for item in flat(FACE.controls(public, NAMES))]
        assert not any(isinstance(does, Pick) for does in offered)
        assert len(FACE.controls(public, NAMES)) == 2
        moves = {does.moves[0] for does in offered if isinstance(does, Play)}
        assert moves == (
            set() if public.board.phase == "arrange" else set(GAME.legal_moves(at.view))
        )
        assert FACE.hint(at, [step.move]).split()[0].strip(".") in ("Put", type(step.move).__name__)
        assert all(FACE.tell(event, NAMES)[-1] in ".!" for event in step.played.events)
        assert len(FACE.picture(public).alt) <= 1024


@pytest.mark.parametrize("answers", [[Swipe()], [Pass()], [Swipe(), Pass()]])
def test_a_secret_answer_changes_nothing_public(answers):
    def public(state):
        view = GAME.view(state, None)
        return view, FACE.prompt(view, NAMES), FACE.controls(view, NAMES), FACE.picture(view).alt

    state = GAME.play(passed([agent(tokens=1)] * 4), 0, Keep()).state
    played = after(state, *((2, answer) for answer in answers))
    assert public(played.state) == public(state)
    assert played.events == ()
    assert FACE.private_note(reader(played.state, 1)) == FACE.private_note(reader(state, 1))
    own = "You pass" if answers[-1] == Pass() else "You want to swipe"
    assert own in FACE.private_note(reader(played.state, 2))


def test_a_new_table_plays_by_the_book_and_only_the_variant_is_named():
    assert FACE.new_options() == Options(Swipes.NEXT)
    assert FACE.variant(FACE.new_options()) == ""
    assert "house variant" in FACE.variant(Options())


@pytest.mark.parametrize("swipes", Swipes)
def test_the_rules_are_short_follow_the_option_and_name_the_house_rules(swipes):
    pages = [page.text for page in FACE.rules_at(Options(swipes), None)]
    assert all(len(page) < 900 for page in pages)
    assert ["house rules" in page for page in pages] == [False, False, True, False, True]
    assert ("the next player may pay" in pages[0]) == (swipes is Swipes.NEXT)
    assert ("in secret" in pages[-1]) == (swipes is Swipes.ANYONE)


def test_the_rules_keep_our_readings_apart_from_the_rulebooks():
    _, points, *_, ours = (page.text for page in FACE.rules())
    assert all(fact in points for fact in ("scored once", "worthless", "win is shared"))
    assert all(fact in ours for fact in ("split", "rounded down", "takes its rubies"))


def test_the_rules_show_the_tables_own_cards():
    box = msgspec.structs.replace(
        components(), deck=(Copies(Kind.BERRY, 100), Copies(Kind.WILD, 30))
    )
    view = msgspec.structs.replace(GAME.view(dealt([agent()] * 2), None), components=box)
    ours, todays = FACE.rules_at(Options(), view)[-1], FACE.rules()[-1]
    assert ("130" in ours.text, "126" in todays.text) == (True, True)
    assert ours.picture.alt.startswith("Deck: Berry ×100, Wild Disguise ×30.")
    assert ours.picture.draw() != todays.picture.draw()
