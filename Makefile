# Every target installs what it needs. `make serve LAN=1` opens the site to a phone on your network.
PYTHON ?= python3
PORT ?= 8000
WORKERS ?= 2
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: serve site test lint test-webkit bench screenshots browser

serve: $(INSTALLED)
	$(BIN)/woundcard serve --port $(PORT) $(if $(LAN),--lan)

site: $(INSTALLED)
	$(BIN)/woundcard build dist

test: lint browser
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-webkit: $(INSTALLED)
	$(BIN)/pytest tests/webkit

bench: browser
	$(BIN)/python -m bench

screenshots: browser
	$(BIN)/python docs/screenshots.py

browser: $(INSTALLED)
	@command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
