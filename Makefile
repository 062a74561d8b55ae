PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install run test lint lock translations

install: $(INSTALLED)

run: $(INSTALLED)
	@$(BIN)/kohera serve $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	export KOHERA_HOME="$$(mktemp -d)"; trap 'rm -r "$$KOHERA_HOME"' EXIT; \
		$(BIN)/mypy && $(BIN)/kohera makemigrations --check --dry-run
	$(BIN)/lint-imports

# Needs uv. Versions that are locked already stay as they are.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

# Needs GNU gettext.
translations: $(INSTALLED)
	$(BIN)/kohera makemessages --locale da --no-location --no-obsolete --ignore tests --ignore benchmarks
	msgfmt --check-format kohera/locale/da/LC_MESSAGES/django.po -o kohera/locale/da/LC_MESSAGES/django.mo

$(INSTALLED): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kohera needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[transformers,dev]'
	touch $@
