"""Results and ratings. What is expected comes from OpenSkill itself."""

import pytest
from openskill.models import PlackettLuce

from bot.records.table import Status
from bot.store import tables as stored
from bot.tables import privacy, seats, votes
from rules.contract import Outcome, Refusal
from rules.games import game_for
from tests.parlour import ADA, BEN, CY, DEE, ELI, GUILD, play_on

MODEL = PlackettLuce()


def rated(sides, ranks, before=None):
    """Each person's (mu, sigma) after one game."""
    teams = [[MODEL.rating(*(before or {}).get(user.id, ())) for user in side] for side in sides]
    return {
        user.id: (rating.mu, rating.sigma)
        for side, ratings in zip(sides, MODEL.rate(teams, ranks=ranks), strict=True)
        for user, rating in zip(side, ratings, strict=True)
    }


async def skills(parlour, game="honk", guild=GUILD):
    query = "SELECT user_id, mu, sigma FROM ratings WHERE guild_id = ? AND game = ?"
    return {id_: pytest.approx((mu, s)) for id_, mu, s in await parlour.rows(query, guild, game)}


@pytest.fixture
def scoring(monkeypatch):
    """Makes a game end with these scores, however it is played."""

    def fix(key, *scores):
        rules = type(game_for(key))
        real = rules.outcome
        monkeypatch.setattr(
            rules, "outcome", lambda self, state: real(self, state) and Outcome.ranked(scores)
        )

    return fix


async def test_ratings_follow_places_from_game_to_game(parlour):
    expected = {}
    for seed in range(2):
        table = await parlour.game("honk", [ADA, BEN, CY])
        sitting = await parlour.do(table, play_on, seed=seed)
        outcome, before = sitting.game.outcome(sitting.state), expected
        expected = rated([[ADA], [BEN], [CY]], list(outcome.places), before)
        assert await skills(parlour) == expected
    result = (await parlour.results(table))[BEN.id]
    assert (result.place, result.score) == (outcome.places[1], outcome.scores[1])
    assert result.rating_before == round(40 * before[BEN.id][0])
    assert result.rating_after == round(40 * expected[BEN.id][0])


async def test_a_tie(parlour, scoring):
    scoring("honk", 9, 4, 9)
    table = await parlour.game("honk", [ADA, BEN, CY])
    await parlour.do(table, play_on)
    assert await skills(parlour) == rated([[ADA], [BEN], [CY]], [1, 3, 1])
    assert {u for u, r in (await parlour.results(table)).items() if r.won} == {ADA.id, CY.id}


async def test_teams(parlour, scoring):
    scoring("alveola", 5, 8, 5, 8)
    await parlour.do(await parlour.game("alveola", [ADA, BEN, CY, DEE], teams=True), play_on)
    assert await skills(parlour, "alveola") == rated([[ADA, CY], [BEN, DEE]], [2, 1])


async def test_a_partner_who_leaves_ranks_last_and_the_other_can_still_win(parlour, scoring):
    scoring("alveola", 8, 5, 8, 5)
    table = await parlour.game("alveola", [ADA, BEN, CY, DEE], teams=True)
    await parlour.do(table, seats.resign, 2)
    await parlour.do(table, play_on)
    assert await skills(parlour, "alveola") == rated([[ADA, ADA], [BEN, DEE], [CY, CY]], [1, 2, 3])


@pytest.mark.parametrize(
    "go", [seats.resign, seats.remove, lambda s, seat: seats.give_to_computer(s, seat, vacant=True)]
)
async def test_whoever_goes_ranks_last_even_if_their_seat_scores_best(parlour, scoring, go):
    scoring("honk", 30, 10, 20)
    table = await parlour.game("honk", [ADA, BEN, CY])
    await parlour.do(table, go, 0)
    await parlour.do(table, play_on)
    assert await skills(parlour) == rated([[CY], [BEN], [ADA]], [1, 2, 3])
    results = await parlour.results(table)
    assert [(results[u.id].place, results[u.id].won) for u in (CY, BEN, ADA)] == [
        (1, True),
        (2, False),
        (3, False),
    ]


async def test_a_substitute_can_win_but_is_not_rated(parlour, scoring):
    scoring("honk", 30, 10, 20)
    table = await parlour.game("honk", [ADA, BEN, CY])
    await parlour.do(table, seats.give_to_computer, 0, vacant=True)
    await parlour.do(table, seats.take, ELI)
    await parlour.do(table, play_on)
    assert await skills(parlour) == rated([[CY], [BEN], [ADA]], [1, 2, 3])
    assert (await parlour.results(table))[ELI.id].won


async def test_someone_who_comes_back_is_rated_as_if_they_had_stayed(parlour, scoring):
    scoring("honk", 30, 10)
    table = await parlour.game("honk", [ADA, BEN])
    await parlour.do(table, seats.give_to_computer, 0, vacant=True)
    await parlour.do(table, seats.take, ADA)
    await parlour.do(table, play_on)
    assert await skills(parlour) == rated([[ADA], [BEN]], [1, 2])


async def test_abandoning_erases_no_leavers_loss_and_otherwise_counts_for_nothing(parlour):
    agreed = await parlour.game("honk", [ADA, BEN])
    for user in (ADA, BEN):
        await parlour.do(agreed, votes.ask_to_abandon, user.id)
    assert await parlour.results(agreed) == await skills(parlour) == {}

    table = await parlour.game("honk", [ADA, BEN, CY])
    await parlour.do(table, seats.resign, 0)
    for user in (BEN, CY):
        sitting = await parlour.do(table, votes.ask_to_abandon, user.id)
    assert sitting.table.status is Status.ABANDONED
    assert await skills(parlour) == rated([[BEN], [CY], [ADA]], [1, 1, 2])


async def test_a_moderator_who_ends_their_own_rated_game_loses_it(parlour):
    await parlour.do(await parlour.game("honk", [ADA, BEN]), seats.end_as_moderator, ADA.id)
    assert await skills(parlour) == rated([[BEN], [ADA]], [1, 2])


async def test_the_others_are_rated_after_a_player_has_deleted_their_data(parlour, scoring):
    scoring("honk", 30, 10, 20)
    table = await parlour.game("honk", [ADA, BEN, CY])
    await privacy.forget(parlour.tables, ADA.id)
    await parlour.do(table, play_on)
    expected = rated([[CY], [BEN], [ADA]], [1, 2, 3])
    del expected[ADA.id]
    assert await skills(parlour) == expected


@pytest.mark.parametrize(
    ("game", "terms"),
    [("honk", {"computers": 1}), ("honk", {"hints": True}), ("honigtoepfchen", {})],
)
async def test_computers_hints_and_cooperation_leave_a_result_but_no_rating(parlour, game, terms):
    table = await parlour.game(game, [ADA, BEN], **terms)
    await parlour.do(table, play_on)
    assert set(await parlour.results(table)) == {ADA.id, BEN.id}
    assert await skills(parlour, game) == {}


async def test_ratings_belong_to_one_game_in_one_server(parlour):
    places = [("honk", GUILD), ("honeypot", GUILD), ("honk", 99)]
    for game, guild in places:
        await parlour.do(await parlour.game(game, [ADA, BEN], guild=guild), seats.resign, 1)
    for game, guild in places:
        assert await skills(parlour, game, guild) == rated([[ADA], [BEN]], [1, 2])


async def test_a_result_counts_exactly_once(parlour, monkeypatch):
    table = await parlour.game("honk", [ADA, BEN])

    async def crash(*_):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(stored, "save", crash)  # The last write, after the ratings.
        with pytest.raises(OSError):  # noqa: PT011
            await parlour.do(table, seats.resign, 1)
    assert await parlour.results(table) == await skills(parlour) == {}

    await parlour.do(table, seats.resign, 1)
    await parlour.do(table, lambda sitting: sitting.changed())
    with pytest.raises(Refusal, match="over"):
        await parlour.do(table, lambda sitting: seats.resign(sitting, sitting.seat_of(ADA.id)))
    assert await skills(parlour) == rated([[ADA], [BEN]], [1, 2])
    assert await parlour.rows("SELECT games FROM ratings") == [(1,), (1,)]
