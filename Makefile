# `make demo` and `make test` install what they need into .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A file's tests share fixtures, and some run in order, so each file stays in one process.
PYTEST := $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder
TORCH := $(shell grep '^torch==' constraints.txt)
# PyPI's torch has no kernels for cards older than compute capability 7.5, such as the V100.
OLD_CARD := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null \
	| awk '$$1 + 0 > 0 && $$1 + 0 < 7.5')
TORCH_INDEX ?= $(if $(OLD_CARD),https://download.pytorch.org/whl/cu126)

.PHONY: install demo test quick lint bench cluster cluster-stop

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet $(TORCH) $(if $(TORCH_INDEX),--index-url $(TORCH_INDEX))
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# A second `make demo` finds the finished run and goes straight to the page. The run's name changes
# with the sample, since a run cannot be resumed on other data.
demo: install
	$(BIN)/warmline train csd --config demo.yaml --name demo-5 --resume
	$(BIN)/warmline serve

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(PYTEST)

quick: install
	$(BIN)/ruff check .
	$(PYTEST) -m 'not slow'

bench: install
	$(BIN)/python -m benchmarks

cluster: install
	$(BIN)/warmline cluster start
	@echo 'Now: source $(BIN)/activate && ray job submit -- python ray_jobs/train_csd.py'

cluster-stop: install
	$(BIN)/warmline cluster stop
