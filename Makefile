# ENV=cuda builds the GPU environment.
ENV ?= cpu
CORES ?= 8
# The model folder that `make bench` times.
MODEL ?= results/model
PYTHON ?= python3
BIN := .conda/bin
BUILT := .conda/built-from-$(ENV)
PINS := envs/pins/$(ENV)

.PHONY: env pins run test lint test-slow test-slurm bench bench-scale

env: $(BUILT)

$(BUILT): envs/$(ENV).yaml $(PINS)-conda.txt $(PINS)-pypi.txt pyproject.toml
	$(PYTHON) -m venv .bootstrap
	.bootstrap/bin/pip install --quiet --constraint $(PINS)-pypi.txt py-rattler pyyaml
	.bootstrap/bin/python -I src/vivamark/environment.py $< .conda --editable ".[workflow,dev]"
	rm -f .conda/built-from-*
	touch $@

pins:
	$(PYTHON) -m venv .bootstrap
	.bootstrap/bin/pip install --quiet --upgrade huggingface-hub py-rattler pyyaml uv
	.bootstrap/bin/python envs/refresh_pins.py

run: env
	$(BIN)/snakemake --cores $(CORES) results/st3_dfull.tsv

lint: env
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow

test: lint
	tests/fetch-chromium .conda
	$(BIN)/pytest -n 2

test-slow: env
	$(BIN)/pytest -m slow

test-slurm: env
	tests/slurm/run

bench: env
	$(BIN)/python -m pip install --quiet --constraint $(PINS)-pypi.txt --editable ".[bench]"
	test -d "$(MODEL)" || $(BIN)/snakemake --cores $(CORES) results/model
	$(BIN)/python -m benchmarks --model "$(MODEL)" $(if $(DATA),--data "$(DATA)")

bench-scale: env
	$(BIN)/python -m benchmarks.scale work/_scale > results/scale.tsv
