PYTHON ?= python3
CORES ?= 4
BIN := .venv/bin
READY := .venv/.ready
OLDEST_PYTHON := 3.11
LOWEST := build/lowest
TEST_TOOLS := hypothesis|playwright|pytest|snakemake-executor-plugin-cluster-generic
PYTHONS := $(OLDEST_PYTHON) 3.12 3.13
PLATFORMS := x86_64-apple-darwin aarch64-apple-darwin x86_64-manylinux_2_28 aarch64-manylinux_2_28

.PHONY: report readme authors-lexicon test test-lowest check check-wheels lock

# Run the study. The result is reports/index.html.
report: $(READY)
	$(BIN)/snakemake --cores $(CORES)

# Write the study's findings and their picture into the README.
readme: $(READY)
	$(BIN)/snakemake --cores $(CORES) readme --forcerun readme

# TRACE's verdicts on its authors' own lexicon, which is not free: make authors-lexicon SLEX=PATH
authors-lexicon: $(READY)
	rm -rf build/authors && $(BIN)/spokenword init build/authors > /dev/null
	cp "$(SLEX)" build/authors/slex
	printf 'trace_lexicon: slex\nrobustness: false\n' > build/authors/config.yaml
	rm -r build/authors/notebooks/cookbook build/authors/notebooks/head-to-head
	grep -rLF 'study.trace(' build/authors/notebooks | xargs rm
	$(BIN)/snakemake --cores $(CORES) --snakefile build/authors/Snakefile --directory build/authors
	cp build/authors/reports/claims.csv reports/authors-lexicon.csv

test: $(READY)
	$(BIN)/pytest

# Test at the lower bounds in pyproject.toml. Its caches are its own, so it can run beside `test`.
test-lowest: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(OLDEST_PYTHON) $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct \
		--requirement pyproject.toml --editable . $$(grep -E '^($(TEST_TOOLS))==' requirements.txt)
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
		NUMBA_CACHE_DIR="$$scratch/numba" HYPOTHESIS_STORAGE_DIRECTORY="$$scratch/hypothesis" \
		$(LOWEST)/bin/pytest --basetemp "$$scratch/tests" -o cache_dir="$$scratch/pytest"

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# No platform may need a compiler to install the lock. connection-pool is a pure-Python sdist.
check-wheels: $(READY)
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		echo "Wheels for Python $$python on $$platform"; \
		$(BIN)/uv pip compile requirements.txt --python-platform $$platform --python-version $$python \
			--only-binary :all: --no-binary connection-pool --quiet > /dev/null || exit; \
	done; done

# Pin the dependencies again after an edit to pyproject.toml.
lock: | $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version $(OLDEST_PYTHON) \
		--no-annotate --custom-compile-command "make lock" --quiet --output-file requirements.txt

$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "spokenword needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt --editable .
	touch $@
