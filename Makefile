# ENV=cuda builds the GPU environment.
ENV ?= cpu
CORES ?= 8
PYTHON ?= python3
BIN := .conda/bin
BUILT := .conda/built-from-$(ENV)

.PHONY: env run test lint test-slurm bench

env: $(BUILT)

$(BUILT): envs/$(ENV).yaml pyproject.toml
	$(PYTHON) -m venv .bootstrap
	.bootstrap/bin/pip install --quiet py-rattler pyyaml
	.bootstrap/bin/python -I src/vivamark/environment.py $< .conda --editable ".[workflow,dev]"
	rm -f .conda/built-from-*
	touch $@

run: env
	$(BIN)/snakemake --cores $(CORES) results/st3_dfull.tsv

lint: env
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow

test: lint
	$(BIN)/pytest

test-slurm: env
	tests/slurm/run

bench: env
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m benchmarks --data "$(DATA)" --output results/benchmarks.tsv
