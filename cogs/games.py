"""Finds each game's package in `cogs/`, by the keys in `rules.games`."""

from importlib import import_module
from types import ModuleType

from cogs.wording.tables import FACES
from rules.games import KEYS


def load_games() -> list[ModuleType]:
    """Importing a package registers its face. `FACES` is left in the order of the keys."""
    packages = [import_module(f"cogs.{key}") for key in KEYS]
    FACES.update({key: FACES.pop(key) for key in KEYS if key in FACES})
    return packages
