"""Whatever people do at tables and events, every place shows the result that the manual gives.

To try other seeds: TABLEBEE_SEEDS=100-399 pytest tests/results/test_one_result.py
"""

import os

import pytest

from tests.results import places
from tests.results.at_a_table import play_a_table
from tests.results.at_an_event import hold_an_event

FIRST, _, LAST = os.environ.get("TABLEBEE_SEEDS", "0-5").partition("-")


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
async def test_every_place_agrees_with_the_manual(evening):
    for occasion in evening.rng.sample([play_a_table, play_a_table, hold_an_event], 3):
        await occasion(evening)
    await places.check_records(evening)
