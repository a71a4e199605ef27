"""Run by the Python of a bare installation, outside the checkout, with a list of source files."""

import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

from cogs.games import load_games
from cogs.wording.tables import FACES
from locales import LANGUAGES, speaking
from rules.games import KEYS

wanted = set(Path(sys.argv[1]).read_text().splitlines())
missing = wanted - {str(file) for file in files("tablebee")}
assert not missing, f"The wheel lacks {sorted(missing)}"

load_games()
for key in KEYS:
    face = FACES[key]
    game, options = face.game, face.game.options_type()
    state = game.setup(game.seats_for(options)[-1], options, "wheel").state
    for picture in (face.cover(), face.picture(game.view(state, None))):
        assert picture.draw().width > 500, f"{key} draws no picture"

pages = set()
for language in LANGUAGES:
    with speaking(language):
        pages.add(FACES[KEYS[0]].rules()[0].text)
assert len(pages) == len(LANGUAGES) > 1, "A language is missing"

tablebee = Path(sys.executable).with_name("tablebee")
subprocess.run([tablebee, "doctor"], env={"DISCORD_TOKEN": "never.sent.anywhere"}, check=True)
print(f"The wheel works: {len(wanted)} files, {len(KEYS)} games, {len(pages)} languages.")
