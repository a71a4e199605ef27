"""Run by the Python of a bare installation, outside the checkout, with a list of source files."""

import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

from rules.games import KEYS

wanted = set(Path(sys.argv[1]).read_text().splitlines())
missing = wanted - {str(file) for file in files("tablebee")}
assert not missing, f"The wheel lacks {sorted(missing)}"

tablebee = Path(sys.executable).with_name("tablebee")
subprocess.run([tablebee, "doctor"], env={"DISCORD_TOKEN": "never.sent.anywhere"}, check=True)
print(f"The wheel works: {len(wanted)} files, {len(KEYS)} games.")
