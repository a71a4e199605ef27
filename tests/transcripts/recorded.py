"""Compares a text with its recording, which `make transcripts` writes anew."""

import os
from pathlib import Path


def assert_as_recorded(name, text):
    file = Path(__file__).with_name(name)
    if os.environ.get("TABLEBEE_REWRITE"):
        file.write_text(text, encoding="utf-8")
    assert text.splitlines() == file.read_text(encoding="utf-8").splitlines(), "make transcripts"
