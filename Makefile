# Each target installs what it needs into .venv first.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: help run demo test lint catalogues transcripts bench gallery palettes constraints

help:
	@echo "make run          run the bot, or the demo if no token is set"
	@echo "make demo         play in a browser, with no token"
	@echo "make test         run the tests"
	@echo "make lint         check style, types and imports"
	@echo "make catalogues   bring the translations in line with the source"
	@echo "make transcripts  rewrite the recorded games and picker, after a change of wording"
	@echo "make bench        measure all that the manual states, on an idle machine (about an hour)"
	@echo "make gallery      draw every kind of picture into gallery/"
	@echo "make palettes     choose each game's colours anew, after a change to its art"
	@echo "make constraints  pin the newest version of every dependency"

run: $(VENV)/has-demo
	@exec $(BIN)/tablebee run --or-demo

demo: $(VENV)/has-demo
	@exec $(BIN)/tablebee demo

# A third process works while others wait, and each bot that they start reuses the bytecode.
test: $(VENV)/has-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 3 --dist worksteal

lint: $(VENV)/has-lint $(VENV)/has-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogues: $(VENV)/has-demo
	$(BIN)/python -m locales.update

transcripts: $(VENV)/has-test
	TABLEBEE_REWRITE=1 $(BIN)/pytest --numprocesses 2 tests/transcripts

bench: $(VENV)/has-bench
	$(BIN)/python -m bench

gallery: $(VENV)/has-demo
	$(BIN)/python -m bench.gallery

palettes: $(VENV)/has-demo
	$(BIN)/python -m bench.palettes

constraints: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--upgrade --no-annotate --custom-compile-command "make constraints" -o constraints.txt

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Tablebee needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)
