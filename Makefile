# Every target installs what it needs. `make serve LAN=1` opens the site to a phone on your network.
PYTHON ?= python3
PORT ?= 8000
WORKERS ?= 2
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := .venv/installed
RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: serve site test lint test-firefox test-webkit bench screenshots browser

serve: $(INSTALLED)
	$(BIN)/woundcard serve --port $(PORT) $(if $(filter 1 yes true on,$(LAN)),--lan)

site: $(INSTALLED)
	$(BIN)/woundcard build dist

test: lint browser
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-firefox: $(INSTALLED)
	$(BIN)/pytest tests/firefox

test-webkit: $(INSTALLED)
	$(BIN)/pytest tests/webkit

bench: browser
	$(BIN)/python -m bench

screenshots: browser
	$(BIN)/python docs/screenshots.py

browser: $(INSTALLED)
	@command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium

# A .venv that is half made, or made by too old a Python, is replaced.
$(INSTALLED): pyproject.toml
	@test -x $(BIN)/pip && $(BIN)/python $(RECENT) || { \
	  $(PYTHON) $(RECENT) || { echo "Woundcard needs Python 3.11 or later, which $(PYTHON) isn't." \
	    "Name one that is: make PYTHON=python3.11 $(MAKECMDGOALS)" >&2; exit 1; }; \
	  $(PYTHON) -m venv --clear .venv; }
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
