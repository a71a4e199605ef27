from rules.chance import Chance


def test_a_seed_and_purpose_give_the_draws_that_stored_games_rely_on():
    assert Chance("sëed", "die", 12).shuffled(range(12)) == [1, 7, 2, 8, 3, 6, 0, 5, 10, 9, 4, 11]
