"""Fails if a public function, class, argument or constant of a release is gone."""

import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import griffe

RELEASES = ("6052519",)
PACKAGES = ("bot", "cogs", "render", "rules")
ALLOWED = (griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE,)


def load(folder):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    packages = [loader.load(name, try_relative_path=False) for name in PACKAGES]
    loader.resolve_aliases(implicit=True, external=False)
    return packages


def breaks(release):
    archive = subprocess.run(
        ["git", "archive", release, *PACKAGES], check=True, stdout=subprocess.PIPE
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar,
    ):
        tar.extractall(folder, filter="data")
        for old, new in zip(load(folder), load(Path.cwd()), strict=True):
            for found in griffe.find_breaking_changes(old, new):
                # Every class has an `__init_subclass__`, whether or not it defines one.
                if found.kind not in ALLOWED and found.obj.name != "__init_subclass__":
                    yield f"{found.obj.path}: {found.kind.value} since {release}: {found.old_value}"


found = [line for release in RELEASES for line in breaks(release)]
print("\n".join(found) or "Every released name is still there.")
sys.exit(bool(found))
