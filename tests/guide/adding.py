"""`python -m tests.guide.adding FOLDER` makes a copy of Tablebee there, and adds Nim to it.

Nim is registered in such a copy only, so no other test meets it.
"""

import re
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
NIM = HERE / "nim"
"""Laid out as its author would have it in the repository."""
FOLDERS = ("bench", "bot", "cogs", "docs", "locales", "render", "rules", "tests")


def copy_with_nim(target):
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, target / folder, ignore=shutil.ignore_patterns(HERE.name, "__pycache__")
        )
    shutil.copy(ROOT / "pyproject.toml", target)
    shutil.copytree(NIM, target, dirs_exist_ok=True)
    shutil.copy(HERE / "playing_nim.py", target / "tests" / "test_playing_nim.py")

    games = target / "rules" / "games.py"
    text, found = re.subn(r"(?m)^KEYS\b.*$", '\\g<0>\nKEYS += ("nim",)', games.read_text("utf-8"))
    assert found == 1, "The guide has an author add the key to KEYS in rules/games.py"
    games.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    copy_with_nim(Path(sys.argv[1]))
