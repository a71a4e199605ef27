import ast
import os
import re
import subprocess
import sys

from tests.guide.adding import FOLDERS, NIM, ROOT, copy_with_nim


def test_nim_passes_its_own_tests_and_the_shared_ones(tmp_path):
    copy_with_nim(copy := tmp_path / "tablebee")
    ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    run = subprocess.run(
        [
            *(sys.executable, "-m", "pytest", "-k", "nim and not animation", "-v", "--tb=short"),
            f"--basetemp={tmp_path / 'temp'}",
        ],
        cwd=copy,
        env=ours | {"TABLEBEE_REWRITE": "1"},  # As `make transcripts` sets it.
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, f"In {copy}:\n{run.stdout}{run.stderr}"
    for file in ("test_conformance", "test_faces", "test_playing_nim"):
        assert re.search(rf"{file}\.py::.* PASSED", run.stdout), f"{file} did not run on Nim"


def test_the_guide_lists_exactly_the_modules_that_nim_imports():
    imported = set()
    for file in NIM.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
    shared = {name for name in imported if name.split(".")[0] in FOLDERS and ".nim" not in name}

    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page.partition("| Module | For |")[2].partition("\n\n")[0]
    first_column = " ".join(re.findall(r"(?m)^\|(.+?)\|", table))
    assert set(re.findall(r"`(.+?)`", first_column)) == shared
