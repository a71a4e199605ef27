"""Results and ratings. What is expected comes from OpenSkill itself."""

import pytest
from openskill.models import PlackettLuce

from bot.delivery.presenter import Unavailable
from bot.people import privacy
from bot.records.pace import Pace
from bot.records.people import PingsBy, Span
from bot.records.table import Ending, Question, Status
from bot.store import tables as stored
from bot.tables import seats, votes
from rules.contract import Outcome, Refusal
from rules.games import game_for
from tests.room import ADA, BEN, CY, DEE, ELI, GUILD, all_move, at, play_on, take

MODEL = PlackettLuce()


def rated(sides, ranks, before=None):
    """Each person's (mu, sigma) after one game."""
    teams = [[MODEL.rating(*(before or {}).get(user, ())) for user in side] for side in sides]
    return {
        user: (rating.mu, rating.sigma)
        for side, ratings in zip(sides, MODEL.rate(teams, ranks=ranks), strict=True)
        for user, rating in zip(side, ratings, strict=True)
    }


async def skills(room, game="honk", guild=GUILD):
    query = "SELECT user_id, mu, sigma FROM ratings WHERE guild_id = ? AND game = ?"
    return {id_: pytest.approx((mu, s)) for id_, mu, s in await room.rows(query, guild, game)}


async def under_way(room, *people_and_game, **terms):
    table = await room.begin(*people_and_game, **terms)
    await room.apply(table, all_move)
    return table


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


async def test_ratings_follow_places_from_game_to_game(room):
    expected = {}
    for seed in range(2):
        table = await under_way(room, [ADA, BEN, CY], "honk")
        loaded = await room.apply(table, play_on, seed=seed)
        outcome, before = loaded.game.outcome(loaded.state), expected
        expected = rated([[ADA], [BEN], [CY]], list(outcome.places), before)
        assert await skills(room) == expected
    result = (await room.results(table))[BEN]
    assert (result.place, result.score) == (outcome.places[1], outcome.scores[1])
    assert result.rating_before == round(40 * before[BEN][0])
    assert result.rating_after == round(40 * expected[BEN][0])


async def test_a_tie(room, scoring):
    scoring("honk", 9, 4, 9)
    table = await under_way(room, [ADA, BEN, CY], "honk")
    await room.apply(table, play_on)
    assert await skills(room) == rated([[ADA], [BEN], [CY]], [1, 3, 1])
    assert {u for u, r in (await room.results(table)).items() if r.won} == {ADA, CY}


async def test_teams(room, scoring):
    scoring("alveola", 5, 8, 5, 8)
    await room.apply(await under_way(room, [ADA, BEN, CY, DEE], "alveola", teams=True), play_on)
    assert await skills(room, "alveola") == rated([[ADA, CY], [BEN, DEE]], [2, 1])


async def test_a_partner_who_leaves_ranks_last_and_the_other_can_still_win(room, scoring):
    scoring("alveola", 8, 5, 8, 5)
    table = await under_way(room, [ADA, BEN, CY, DEE], "alveola", teams=True)
    await room.apply(table, seats.resign, 2)
    await room.apply(table, play_on)
    assert await skills(room, "alveola") == rated([[ADA, ADA], [BEN, DEE], [CY, CY]], [1, 2, 3])


@pytest.mark.parametrize(
    "go",
    [
        seats.resign,
        lambda s, seat: seats.free_as_moderator(s, ELI, s.table.people[seat]),
        lambda s, seat: seats.give_to_computer(s, seat, vacant=True),
    ],
)
async def test_whoever_goes_ranks_last_even_if_their_seat_scores_best(room, scoring, go):
    scoring("honk", 30, 10, 20)
    table = await under_way(room, [ADA, BEN, CY], "honk")
    await room.apply(table, go, 0)
    await room.apply(table, play_on)
    assert await skills(room) == rated([[CY], [BEN], [ADA]], [1, 2, 3])
    results = await room.results(table)
    assert [(results[u].place, results[u].won) for u in (CY, BEN, ADA)] == [
        (1, True),
        (2, False),
        (3, False),
    ]


async def test_a_substitute_can_win_but_is_not_rated(room, scoring):
    scoring("honk", 30, 10, 20)
    table = await under_way(room, [ADA, BEN, CY], "honk")
    await room.apply(table, seats.give_to_computer, 0, vacant=True)
    await room.apply(table, take, ELI)
    await room.apply(table, play_on)
    assert await skills(room) == rated([[CY], [BEN], [ADA]], [1, 2, 3])
    assert (await room.results(table))[ELI].won


async def test_someone_who_is_back_before_a_move_is_made_for_them_is_rated_in_full(room, scoring):
    scoring("honk", 30, 10)
    table = await under_way(room, [ADA, BEN], "honk")
    await room.apply(table, seats.give_to_computer, 0, vacant=True)
    await room.apply(table, take, ADA)
    await room.apply(table, play_on)
    assert await skills(room) == rated([[ADA], [BEN]], [1, 2])


async def sit_out(room, table, *, vacant=True):
    """Ada's seat is the computer's for a few rounds, and then hers again."""
    await room.apply(table, seats.give_to_computer, 0, vacant=vacant)
    await room.apply(table, play_on, 6)
    await room.apply(table, take, ADA)


async def test_someone_who_leaves_and_lets_the_computer_play_can_win_but_is_rated_last(
    room, scoring
):
    scoring("honk", 30, 10, 20)
    table = await under_way(room, [ADA, BEN, CY], "honk")
    await sit_out(room, table)
    await room.apply(table, seats.give_to_computer, 0, vacant=True)  # A quick return mends nothing.
    await room.apply(table, take, ADA)
    await room.apply(table, play_on)
    assert await skills(room) == rated([[CY], [BEN], [ADA]], [1, 2, 3])
    assert (await room.results(table))[ADA].won


async def test_a_vote_on_a_substitute_does_not_excuse_the_one_who_left(room, scoring):
    scoring("honk", 30, 10)
    table = await under_way(room, [ADA, BEN], "honk")
    await room.apply(table, seats.give_to_computer, 0, vacant=True)
    await room.apply(table, take, CY)
    await sit_out(room, table, vacant=False)
    await room.apply(table, play_on)
    assert await skills(room) == rated([[BEN], [ADA]], [1, 2])


async def test_resigning_is_a_loss_even_against_someone_who_came_back_late(room):
    table = await under_way(room, [ADA, BEN], "honk")
    await sit_out(room, table)
    await room.apply(table, seats.resign, 1)
    assert await skills(room) == rated([[ADA], [BEN]], [1, 2])


async def test_someone_who_leaves_twice_is_rated_once(room):
    table = await under_way(room, [ADA, BEN], "honk")
    await sit_out(room, table)
    await room.apply(table, seats.resign, 0)
    assert await skills(room) == rated([[BEN], [ADA]], [1, 2])


async def test_coming_back_to_abandon_erases_no_loss(room):
    table = await under_way(room, [ADA, BEN], "honk")
    await sit_out(room, table)
    for user in (ADA, BEN):
        await room.apply(table, votes.ask_to_abandon, user)
    assert await skills(room) == rated([[BEN], [ADA]], [1, 2])


async def test_someone_whose_seat_was_voted_to_the_computer_is_rated_in_full(room, scoring):
    scoring("honk", 30, 10)
    table = await under_way(room, [ADA, BEN], "honk")
    await sit_out(room, table, vacant=False)
    await room.apply(table, play_on)
    assert await skills(room) == rated([[ADA], [BEN]], [1, 2])


async def test_abandoning_erases_no_leavers_loss_and_otherwise_counts_for_nothing(room):
    agreed = await under_way(room, [ADA, BEN], "honk")
    for user in (ADA, BEN):
        await room.apply(agreed, votes.ask_to_abandon, user)
    assert await room.results(agreed) == await skills(room) == {}

    table = await under_way(room, [ADA, BEN, CY], "honk")
    await room.apply(table, seats.resign, 0)
    for user in (BEN, CY):
        loaded = await room.apply(table, votes.ask_to_abandon, user)
    assert loaded.table.status is Status.ABANDONED
    assert await skills(room) == rated([[BEN], [CY], [ADA]], [1, 1, 2])


async def test_a_moderator_who_ends_their_own_rated_game_loses_it(room):
    await room.apply(await under_way(room, [ADA, BEN], "honk"), seats.end_as_moderator, ADA)
    assert await skills(room) == rated([[BEN], [ADA]], [1, 2])


async def test_a_moderator_cannot_win_a_rated_game_by_freeing_a_rivals_seat(room):
    table = await under_way(room, [ADA, BEN])
    with pytest.raises(Refusal, match="another moderator"):
        await room.apply(table, seats.free_as_moderator, ADA, BEN)
    await room.apply(table, seats.give_to_computer, 0, vacant=True)
    with pytest.raises(Refusal, match="another moderator"):
        await room.apply(table, seats.free_as_moderator, ADA, BEN)
    unrated = await under_way(room, [ADA, BEN], hints=True)
    assert (await room.apply(unrated, seats.free_as_moderator, ADA, BEN)).table.people == {0: ADA}


async def test_the_others_are_rated_after_a_player_has_deleted_their_data(room, scoring):
    scoring("honk", 30, 10, 20)
    table = await under_way(room, [ADA, BEN, CY], "honk")
    await privacy.forget(room.tables, ADA)
    await room.apply(table, play_on)
    expected = rated([[CY], [BEN], [ADA]], [1, 2, 3])
    del expected[ADA]
    assert await skills(room) == expected


@pytest.mark.parametrize(
    ("game", "terms"),
    [("honk", {"computers": 1}), ("honk", {"hints": True}), ("honigtoepfchen", {})],
)
async def test_computers_hints_and_cooperation_leave_a_result_but_no_rating(room, game, terms):
    table = await under_way(room, [ADA, BEN], game, **terms)
    await room.apply(table, play_on)
    assert set(await room.results(table)) == {ADA, BEN}
    assert await skills(room, game) == {}


async def test_ratings_belong_to_one_game_in_one_server(room):
    places = [("honk", GUILD), ("honeypot", GUILD), ("honk", 99)]
    for game, guild in places:
        await room.apply(await under_way(room, [ADA, BEN], game, guild=guild), seats.resign, 1)
    for game, guild in places:
        assert await skills(room, game, guild) == rated([[ADA], [BEN]], [1, 2])


async def test_a_result_counts_exactly_once(room, monkeypatch):
    table = await under_way(room, [ADA, BEN], "honk")

    async def crash(*_, **__):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(stored, "save", crash)  # The last write, after the ratings.
        with pytest.raises(OSError):  # noqa: PT011
            await room.apply(table, seats.resign, 1)
    assert await room.results(table) == await skills(room) == {}

    await room.apply(table, seats.resign, 1)
    await room.apply(table, lambda loaded: loaded.changed())
    with pytest.raises(Refusal, match="over"):
        await room.apply(table, lambda loaded: seats.resign(loaded, loaded.seat_of(ADA)))
    assert await skills(room) == rated([[ADA], [BEN]], [1, 2])
    assert await room.rows("SELECT games FROM ratings") == [(1,), (1,)]


async def test_whoever_never_moved_is_not_rated_and_nobody_gains_from_them(room):
    two, three = await room.begin([ADA, BEN]), await room.begin([CY, DEE, ELI])
    await room.apply(two, seats.resign, 1)
    [silent] = (await room.apply(three, play_on, 2)).to_act
    await room.apply(three, seats.resign, silent)
    ended = await room.apply(three, play_on)
    assert (await room.results(two))[ADA].won
    others, places = ended.table.people, ended.game.outcome(ended.state).places
    assert await skills(room) == rated([[u] for u in others.values()], [places[s] for s in others])


async def ben_is_late(room, question=Question.COMPUTER):
    """Both have moved. It is hour 25, and Ada has just acted on his lateness."""
    await room.game([ADA, BEN])
    for user in (ADA, BEN, ADA):
        await room.move(user)
    await room.until(25)
    await room.do(votes.ask_to_replace, ADA, question)


def resign(loaded, user_id):
    seats.resign(loaded, loaded.seat_of(user_id))


@pytest.mark.parametrize("end", [votes.ask_to_abandon, resign, lambda s, _ada: play_on(s)])
async def test_a_late_player_is_not_rated_if_the_game_ends_within_a_further_period(room, end):
    await ben_is_late(room)
    await room.do(votes.ask_for_pace, ADA, Pace.LIVE)  # That does not shorten it.
    await room.until(48.9)
    await room.do(end, ADA)
    assert await skills(room) == {}


@pytest.mark.parametrize(
    ("settings", "hours"),
    [
        ({}, 49),
        ({"delivery": PingsBy.OFF}, 49),
        ({"away_until": 2000}, 49),
        # He is told at 03:00, and the night of the next day does not count.
        ({"quiet": Span(60, 180)}, 53),
    ],
)
async def test_a_late_player_who_was_told_and_stays_away_is_rated_last(room, settings, hours):
    await room.game([ADA, BEN])
    for user in (ADA, BEN, ADA):
        await room.move(user)
    await room.until(25)
    async with room.change() as loaded:
        seats.give_to_computer(loaded, 1, vacant=False)
        room.wall.fault = Unavailable("Not yet")
    await room.set(BEN, **settings)
    room.wall.fault = None
    await room.until(hours - 0.1)
    loaded = await room.loaded()
    assert loaded.excused_until(loaded.table.leavers[0])
    await room.until(hours + 0.1)
    await room.do(votes.ask_to_abandon, ADA)
    assert await skills(room) == rated([[ADA], [BEN]], [1, 2])


async def test_the_time_to_come_back_does_not_run_until_the_player_is_told(room):
    await room.game([ADA, BEN])
    for user in (ADA, BEN, ADA):
        await room.move(user)
    await room.until(25)
    room.wall.fault = Unavailable("Discord is down")
    await room.do(votes.ask_to_replace, ADA, Question.COMPUTER)
    await room.until(60)
    await room.do(votes.ask_to_abandon, ADA)
    assert await skills(room) == {}


@pytest.mark.parametrize(("taken_at", "is_rated"), [(26, False), (50, True)])
async def test_a_substitute_who_takes_the_seat_at_once_costs_nobody_rating(
    room, taken_at, is_rated
):
    await ben_is_late(room, Question.SUBSTITUTE)
    await room.until(taken_at)
    await room.do(take, CY)
    await room.until(100)
    await room.do(resign, CY)
    assert await skills(room) == (rated([[ADA], [BEN]], [1, 2]) if is_rated else {})


async def test_a_notice_of_a_lost_seat_goes_when_the_seat_is_taken_back(room):
    for question, come_back in ((Question.COMPUTER, take), (Question.SUBSTITUTE, None)):
        room.now = at(0)
        await ben_is_late(room, question)
        [notice] = (await room.table()).messages.loss_notices
        assert notice.message in room.wall.standing
        await (room.do(come_back, BEN) if come_back else room.move(BEN))
        assert notice.message not in room.wall.standing


async def test_a_partner_who_resigned_is_no_winner(room):
    table = await room.begin([ADA, CY, BEN], "alveola", computers=1, teams=True)
    for seat in (2, 1, 0):
        ended = await room.apply(table, seats.resign, seat)
    assert ended.result.outcome.winners == (3,)
    assert not any(result.won for result in (await room.results(table)).values())


@pytest.mark.parametrize(
    ("end", "ending", "is_scored"),
    [
        (play_on, Ending.PLAYED_OUT, True),
        (lambda loaded: loaded.end(Status.FINISHED, as_it_stands=True), Ending.AS_IT_STOOD, True),
        (lambda loaded: seats.resign(loaded, 2), Ending.CONCEDED, False),
        (lambda loaded: loaded.end(Status.ABANDONED), Ending.ABANDONED, False),
    ],
)
async def test_each_ending_is_stored_with_names_teams_and_only_real_scores(
    room, end, ending, is_scored
):
    table = await under_way(room, [ADA, BEN, CY])
    await room.apply(table, seats.resign, 1)
    result = (await room.apply(table, end)).result
    assert (result.ending, result.outcome.places[1]) == (ending, 3)
    query = "SELECT name, team, score IS NOT NULL FROM results WHERE seat < 2 ORDER BY seat"
    assert await room.rows(query) == [("Adalberta", 0, is_scored), ("Benedikt", 1, False)]


async def test_a_team_wins_without_the_partner_who_resigned(room, scoring):
    scoring("alveola", 9, 1, 9, 1)
    table = await under_way(room, [ADA, BEN, CY, DEE], "alveola", teams=True)
    await room.apply(table, seats.resign, 2)
    ended = await room.apply(table, lambda loaded: loaded.end(Status.FINISHED, as_it_stands=True))
    assert (ended.result.outcome.places, ended.result.outcome.winners) == ((1, 3, 4, 3), (0,))
