import secrets
from random import Random

import pytest

from tests.results.evening import Evening
from tests.results.pictures import Pictures


@pytest.fixture
def seed():
    return 0


@pytest.fixture
def evening(club, monkeypatch, seed):
    """The seed also decides how events are seated. Pictures are noted instead of drawn."""
    rng, pictures = Random(seed), Pictures()
    monkeypatch.setattr(club.bot.drawing_pool, "_draw", pictures.draw)
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())
    return Evening(club, rng, pictures)
