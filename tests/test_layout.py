"""The four games have the same files, names and signatures for the same jobs."""

from importlib import import_module
from inspect import signature

import pytest

GAMES = ("honigtoepfchen", "honk", "honeypot", "alveola")
JOBS = {
    "rules.{}.components": ["components"],
    "rules.{}.model": [],
    "rules.{}.game": [],
    "rules.{}.scoring": ["ranking"],
    "rules.{}.critic": [],
    "rules.{}.computer": ["think", "greedy"],
    "render.{}.board": ["draw", "draw_final"],
    "render.{}.lessons": ["cover"],
    "render.{}.labels": [],
    "render.{}.pieces": [],
    "cogs.{}.face": [],
    "cogs.{}.words": ["prompt", "standing", "ending", "tell"],
    "cogs.{}.describing": ["alt_text", "final_alt_text", "describe"],
    "cogs.{}.hints": ["hint", "tips"],
    "cogs.{}.panels": ["controls"],
    "cogs.{}.rulebook": ["pages"],
    "cogs.{}.typed": [],
    "cogs.{}.spellings": [],
}


@pytest.mark.parametrize("module", JOBS)
def test_every_game_does_a_job_in_the_same_place_and_way(module):
    modules = [import_module(module.format(game)) for game in GAMES]
    for name in JOBS[module]:
        assert len({tuple(signature(getattr(each, name)).parameters) for each in modules}) == 1
