"""The benchmarks seed the database in their own SQL, which must keep up with the schema."""

from math import inf

from bench.club import Stock, open_club
from bench.cores import of_the_first
from bench.positions import play_some
from bench.report import Row, percentile
from rules.games import KEYS


async def test_copied_tables_are_sound_and_the_bot_plays_on_at_them(tmp_path):
    stock = Stock(tmp_path / "stock.db", await play_some(tmp_path / "stock.db", 2))
    shown = 2 * len(KEYS)
    async with open_club(stock, shown, 3 * shown) as club:
        bot = await club.host.run_bot()
        for table in club.tables[len(KEYS) :]:
            entries, revision = table.record.entries, table.record.revision
            *steps, move = await table.timed_move()
            assert table.record.entries > entries
            assert all(0 < step.acknowledged < step.shown for step in steps)
            assert 0 < move.acknowledged <= move.shown
            # A secret answer leaves the board as it is, so there is nothing more to wait for.
            assert (move.acknowledged == move.shown) == (table.record.revision == revision)
        await bot.stop()
        doctor = await club.host.tablebee("doctor")
    assert f"replay to the stored position: {3 * shown} of {3 * shown}" in doctor.output


async def test_every_run_measures_the_same_deals(tmp_path):
    runs = [await play_some(tmp_path / name, 1) for name in ("first.db", "second.db")]
    first, second = ([(p.table.seed, p.table.entries) for p in run] for run in runs)
    assert first == second
    assert len({seed for seed, _ in first}) == len(KEYS)


def test_a_percentile_is_the_nearest_rank_and_of_nothing_meets_no_target():
    assert [percentile(range(200, 0, -1), p) for p in (50, 99, 100)] == [100, 198, 200]
    assert percentile([], 99) == inf


def test_a_row_tells_a_miss_from_a_target_that_could_not_be_judged():
    verdicts = [str(Row("a", "b", "c", holds)) for holds in (True, False, None)]
    assert verdicts == [f"| a | b | c | {word} |" for word in ("yes", "**no**", "unknown")]


def _square_if_odd(seed):
    return seed * seed if seed % 2 else None


def test_several_cores_give_what_one_would_in_the_same_order():
    assert of_the_first(4, _square_if_odd) == [1, 9, 25, 49]
