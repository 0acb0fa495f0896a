PYTHON ?= python3
BIN := .venv/bin

.PHONY: install serve kernels test lint public constraints

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Gridwright needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q service workers migrations
	touch $@

serve: install
	$(BIN)/gridwright serve $(ARGS)

# Once, and not in each process that the tests start.
kernels: install
	$(BIN)/python -c 'from gridwright_workers.tasks import warm_up; warm_up.run()'

# One process more than there are cores, since many tests wait for servers and leases.
test: kernels
	$(BIN)/pytest --numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --maxprocesses 4 \
		--dist loadgroup --no-loadscope-reorder $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Records what is public. It refuses to drop anything.
public: install
	$(BIN)/python -m tests.public.surface

# Needs uv. Pins every dependency, for every platform and supported Python.
constraints:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt
