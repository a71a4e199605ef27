import pytest

from rules.honeypot import GAME, scoring
from tests.rules.honeypot.positions import agent, cards, dealt


@pytest.mark.parametrize(
    ("collection", "points"),
    [
        ("good1 good2 good3 good3", 12),
        ("good1 good2 good3 " * 2, 18),
        ("good2 good3", 5),
        ("bad1 bad2 bad3 bad2", -2),
        ("bad1 bad3 bad3", -7),
        ("bad1 bad2 bad3 " * 2, 0),
        *[("codebook " * n, points) for n, points in enumerate([0, 0, 7, 7, 14])],
        *[("berry " * n, points) for n, points in enumerate([0, 2, 5, 9, 14, 0, 2])],
        *[("honeydipper " * n, points) for n, points in enumerate([0, 6, 3, 0, 6])],
        ("honeycomb honeycomb", 6),
        ("wild", 1),
        ("disguise_a disguise_e", 4),
        ("disguise_a disguise_a disguise_b wild", 8),
        ("disguise_a disguise_b wild wild", 12),
        ("disguise_a disguise_b disguise_c disguise_d disguise_e " * 2 + "wild", 18),
    ],
)
def test_sets_score_as_the_rulebook_says(collection, points):
    assert scoring.totals([agent(collection), agent()]) == [points, 0]


@pytest.mark.parametrize(
    ("rubies", "points"),
    [
        ([5, 5, 3, 1], [5, 5, 2, 0]),
        ([4, 2, 2, 0], [6, 3, 3, 0]),
        ([1, 2, 3, 4], [0, 2, 4, 6]),
        ([1, 0], [6, 0]),
        ([0, 0], [0, 0]),
        ([2, 2, 2, 2, 2], [2, 2, 2, 2, 2]),
        ([3, 2, 1, 1, 1], [6, 4, 0, 0, 0]),
    ],
)
def test_ruby_places_are_pooled_and_rounded_down(rubies, points):
    assert scoring.ruby_points(rubies) == points


def test_a_full_set_of_bad_intel_takes_its_rubies_with_it():
    assert scoring.rubies(agent("bad2* bad3** good1*").collection) == 4
    assert scoring.rubies(agent("bad1 bad2* bad3** bad3** good1*").collection) == 3


def test_tokens_and_the_bees_count_and_a_total_may_be_negative():
    assert scoring.totals([agent(tokens=1, stung=True), agent(tokens=3)]) == [-5, 6]


def test_a_tie_goes_to_the_most_rubies_and_is_otherwise_shared():
    assert scoring.ranking(
        GAME.view(dealt([agent("rubies*", tokens=1), agent("rubies**")]), None)
    ).winners == (1,)
    assert scoring.ranking(
        GAME.view(dealt([agent("rubies*"), agent("rubies*")]), None)
    ).winners == (0, 1)


@pytest.mark.parametrize(
    ("held", "pair", "swing"),
    [
        ("berry berry berry", "berry honeycomb", 5 + 3),
        ("berry berry berry", "berry berry", -9),
        ("", "good1* spare_key", 1 + 6 + 2),
        ("", "bees bees", -7),
        ("bad3 honeycomb", "shredder good2", 3 + 2),
        ("honeycomb", "shredder shredder", -3),
        ("", "shredder honeycomb", 0),
    ],
)
def test_the_swing_of_a_pair_counts_its_actions(held, pair, swing):
    assert scoring.swing((agent(held), agent()), 0, cards(pair)) == swing
