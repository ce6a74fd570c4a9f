PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: build test lint consumers versions check-tex bench strength schemas clean

build: $(INSTALLED)
	$(BIN)/judgepack build

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[test,lint]'
	$(BIN)/python -m compileall -q src
	touch $@

# One worker more than there are cores, since some tests spend their time waiting.
test: $(INSTALLED)
	$(BIN)/pytest --numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --dist loadfile --no-loadscope-reorder

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

consumers:
	bash .ci/consumers

versions:
	bash .ci/versions

check-tex: $(INSTALLED) consumers
	$(BIN)/pytest tests/statements/check_tex.py

# Where Python may not write bytecode, each start would compile every file that has changed since the install.
bench: $(INSTALLED)
	BENCH=1 bash .ci/consumers
	$(BIN)/python -m compileall -q src
	$(BIN)/python benchmarks/speed/against_peers.py
	$(BIN)/python benchmarks/speed/scaling.py
	$(BIN)/python benchmarks/speed/scoring.py
	$(BIN)/python benchmarks/speed/stress_rate.py

strength: $(INSTALLED)
	$(BIN)/python benchmarks/strength/measure.py

schemas: $(INSTALLED)
	$(BIN)/python -m judgepack.workspace.json_schema schemas

clean: $(INSTALLED)
	$(BIN)/judgepack clean
