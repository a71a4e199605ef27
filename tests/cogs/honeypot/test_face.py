from dataclasses import replace
from random import Random

import pytest

from cogs.honeypot import typed
from cogs.honeypot.face import HoneypotFace
from cogs.honeypot.words import spelt
from cogs.kit.face import Reader
from cogs.kit.screen import ALL_ROUNDS, TURN, Decline, Menu, Pick, Play
from cogs.kit.text import Names
from rules.contract import Refusal
from rules.honeypot import GAME
from rules.honeypot.arranging import pairs
from rules.honeypot.components import Kind, components
from rules.honeypot.model import Dig, Keep, Options, Pass, Shred, Swipe
from rules.playout import playout
from tests.rules.honeypot.positions import PLAIN, after, agent, cards, dealt, passed, seal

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
    assert worths["🍓 Berry + 📘 Codebook"] == "+10 for 🟦 Ben now"
    assert worths["💣 Bad Intel 2 💎 + 🥸 Wild Disguise"] == "+5 for 🟦 Ben now"


def test_a_middle_pair_prices_the_bottom_too():
    at = reader(dealt([agent()] * 2, [PLAIN]), 0)
    tops = {spaced(choice.label): choice.does for choice in flat(FACE.panel(at, TURN).controls)}
    at = replace(at, draft=FACE.pick(at, tops["🍯 Honeycomb + 🍯 Honeycomb"].step))
    panel = FACE.panel(at, TURN)
    best = flat(panel.controls)[0]
    assert spaced(best.label) == "📘 Codebook + 📘 Codebook"
    assert best.description == "+7 for them · bottom pair +5"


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
    assert "Dig: take the bottom pair" in labels(FACE.controls(GAME.view(state, None), NAMES))


def recap(played):
    return [spaced(FACE.tell(event, NAMES)).replace("**", "") for event in played.events]


def test_a_new_folder_is_announced_once_in_the_prompt_and_once_in_the_recap():
    state = passed([agent()] * 2, "berry bees wild bees good1 good2")
    assert "A new folder from 🟦 **Ben**" in FACE.prompt(GAME.view(state, None), NAMES)
    dug = GAME.play(state, 0, Dig())
    assert recap(dug) == [
        "🔴 Ada opened 🟦 Ben's folder.",
        "🔴 Ada dug past 🐝 Bees! + 🍓 Berry.",
    ]
    assert "new folder" not in FACE.prompt(GAME.view(dug.state, None), NAMES)
    assert recap(GAME.play(dug.state, 0, Keep()))[0].startswith("🔴 Ada kept the middle pair")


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
    assert "If kept, and you shred" in FACE.prompt(GAME.view(state, None), NAMES)
    told = recap(GAME.play(state, 0, Keep()))
    assert told.count("🔴 Ada had no card left for the Shredder.") == idle


def test_only_its_author_is_reminded_of_what_is_left_in_a_folder():
    state = GAME.play(passed([agent(tokens=1)] * 3, MIXED), 0, Keep()).state
    assert "Wild Disguise" in spaced(FACE.panel(reader(state, 2), "swiping").text)
    assert "Wild Disguise" not in spaced(FACE.panel(reader(state, 1), "swiping").text)
    _, top, _, bottom = FACE.panel(reader(state, 2), "folder").text.splitlines()
    assert "for you" not in top
    assert bottom.endswith("(**+13** for you, if you swipe)")  # Dipper 6, wild 1, most rubies 6.
    assert "for you" not in FACE.panel(reader(state, 1), "folder").text


@pytest.mark.parametrize("dig", [[], [(0, Dig())]])
@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ([(2, Swipe())], "unless 🟦 **Ben** wants it too"),
        ([(1, Swipe())], "You get it, and pay, once all have answered"),
        ([(1, Pass())], "You pass"),
        ([(1, Pass()), (2, Pass())], None),
        ([(1, Pass()), (2, Swipe())], None),
        ([(1, Swipe()), (2, Swipe())], "**Ben** was first in line to swipe. You paid nothing"),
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


@pytest.mark.parametrize("seats", [2, 6])
def test_the_board_offers_just_the_legal_moves_and_every_move_has_words(seats):
    opening = GAME.setup(seats, Options(), "words").state
    for step in playout(GAME, opening, ["random"] * seats, Random(4)):
        at, public = reader(step.before, step.seat), GAME.view(step.before, None)
        offered = [item.does for item in flat(FACE.controls(public, NAMES))]
        assert not any(isinstance(does, Pick) for does in offered)
        moves = {does.moves[0] for does in offered if isinstance(does, Play)}
        assert moves == (
            set() if public.board.phase == "arrange" else set(GAME.legal_moves(at.view))
        )
        assert FACE.hint(at, [step.move]).split()[0].strip(".") in ("Put", type(step.move).__name__)
        assert all(FACE.tell(event, NAMES)[-1] in ".!" for event in step.played.events)
        assert len(FACE.picture(public).alt) <= 1024


def test_the_prompt_does_not_say_who_has_answered():
    state = GAME.play(passed([agent(tokens=1)] * 4), 0, Keep()).state
    answered = after(state, (1, Swipe()), (2, Pass())).state
    before, since = (FACE.prompt(GAME.view(s, None), NAMES) for s in (state, answered))
    assert before == since
    assert "the middle and bottom pairs" in before


def test_the_rules_are_short_and_name_the_house_rules():
    assert all(len(page.text) < 900 for page in FACE.rules())
    assert ["house rules" in page.text for page in FACE.rules()] == [False, False, True, True]


def test_the_rules_keep_our_readings_apart_from_the_rulebooks():
    _, points, _, ours = (page.text for page in FACE.rules())
    assert all(fact in points for fact in ("scored once", "worthless", "split", "win is shared"))
    assert all(fact in ours for fact in ("next player", "rounded down", "takes its rubies"))


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("Berry + Codebook", "berry codebook"),
        ("  book,BERRY ", "berry codebook"),
        ("🍓 Berry and wild", "berry wild"),
        ("bad 2 & Wild Disguise", "bad2* wild"),
        ("Bad Intel −2 / dipper", "bad2* honeydipper"),
        ("honeydipper with a ruby + berry", "berry honeydipper*"),
        ("🥄 Dipper 💎 + berry", "berry honeydipper*"),
        ("bery codebok", "berry codebook"),
        ("bad intel 2 code book", "bad2* codebook"),
        ("badintel two + ?", "bad2* wild"),
        ("intel and disguise", "bad2* wild"),
        ("2 dippers", "honeydipper honeydipper*"),
        ("Honey diper x2", "honeydipper honeydipper*"),
        ("dipper + dipper ruby", "honeydipper honeydipper*"),
        ("dipper + dipper", "honeydipper honeydipper*"),
        ("Berry + Dipper (1 ruby): +8 for them", "berry honeydipper*"),
    ],
)
def test_ordinary_spellings_of_a_pair(text, pair):
    view = GAME.view(dealt([agent()] * 2, [MIXED]), 0)
    middle = typed.pair_suggestions(view, text)[0][1]
    assert pairs(view.hand, typed.read_seal(view, text, middle))[0] == cards(pair)


@pytest.mark.parametrize(
    ("top", "middle", "complaint"),
    [
        ("berry", "wild + book", "Top pair: Name two of your cards"),
        ("berry + berry", "wild + book", "Top pair: “berry” is not among"),
        ("berry + wild", "wild + book", "Middle pair: “wild” is not among"),
        ("berry + bad intel 3", "wild + book", "“bad intel 3” is not among"),
        ("berry + @everyone", "wild + book", "@\u200beveryone"),
        ("berry + wild", "wild + book", "Choose from Bad Intel 2"),
        ("berry + dipper 2 rubies", "wild + book", "not among"),
    ],
)
def test_a_pair_that_cannot_be_made_is_refused(top, middle, complaint):
    with pytest.raises(Refusal, match=complaint):
        typed.read_seal(GAME.view(dealt([agent()] * 2, [MIXED]), 0), top, middle)


def test_a_vague_name_is_taken_only_when_one_kind_of_card_fits():
    hand = "disguise_b disguise_d good3 bad3** berry berry"
    view = GAME.view(dealt([agent()] * 2, [hand]), 0)
    with pytest.raises(Refusal, match="could be Disguise B or Disguise D"):
        typed.read_seal(view, "disguise + berry", "good + bad")
    with pytest.raises(Refusal, match="not among"):
        typed.read_seal(view, "disguisec + berry", "good + bad")
    with pytest.raises(Refusal, match="Name two"):
        typed.read_seal(view, "berry + berry", "good intel 3")
    top, middle, _ = pairs(view.hand, typed.read_seal(view, "disguise + b", "intel 3 + good"))
    assert (top, middle) == (cards("disguise_b disguise_d"), cards("bad3** good3"))


def test_every_card_in_the_box_can_be_shredded_by_its_name():
    box = {*components().cards(), *components().bonus_cards()}
    held = sorted(card for card in box if card.kind not in ("bees", "spare_key", "shredder"))
    everything = type(agent())(tuple(held))
    state = GAME.play(passed([everything, agent()], f"shredder {MIXED[6:]}"), 0, Keep()).state
    view = GAME.view(state, 0)
    for card in held:
        assert typed.read_shred(view, spelt(card)) == Shred(card.kind, card.rubies)
    assert typed.read_shred(view, "a") == Shred(Kind.DISGUISE_A, 0)
    assert len(flat(FACE.controls(view, NAMES)[:1])) == len(GAME.legal_moves(view))
