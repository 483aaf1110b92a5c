PYTHON ?= python3
VENV := .venv
WEB_MESSAGES := web/src/gen/starledger/v1/views_pb.ts
PEER := benchmarks/peer
TS_EXAMPLE := examples/typescript
PLATFORMS := x86_64-apple-darwin aarch64-apple-darwin x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-msvc
# One more than two cores, since tests also wait. Stealing shares out the slow ones.
WORKERS ?= --numprocesses 3 --dist worksteal
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
# Containers often set this. Tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-browser test-long release lint format generate web examples bench faults fuzz random-play test-install constraints wheels clean

run: $(VENV)/.run  ## Serve on SQLite, with the sample games loaded
	$(VENV)/bin/starledger serve --demo $(ARGS)

test: $(VENV)/.test  ## Run the tests that need no browser
	$(VENV)/bin/pytest $(WORKERS) --ignore tests/web $(ARGS)

test-browser: $(VENV)/.test  ## Run the web client's tests, in real browsers
	$(VENV)/bin/pytest $(WORKERS) tests/web $(ARGS)

test-long: $(VENV)/.test  ## Run the seeds and long games that `make test` leaves out
	$(VENV)/bin/pytest $(WORKERS) -m long $(ARGS)

release: $(VENV)/.test $(VENV)/.lint  ## Keep this version's API, surface and stored games in tests/releases
	$(VENV)/bin/python -m tools.release

lint: $(VENV)/.lint examples $(WEB_MESSAGES)  ## Run every static check
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports
	$(VENV)/bin/buf lint
	$(VENV)/bin/buf format --diff --exit-code
	$(VENV)/bin/python -m tools.generate --check
	$(VENV)/bin/python -m tools.release --check
	cd $(TS_EXAMPLE) && npm run --silent check
	cd web && npm run --silent check

format: $(VENV)/.lint web/node_modules/.package-lock.json  ## Format the code
	$(VENV)/bin/ruff check --fix-only
	$(VENV)/bin/ruff format
	$(VENV)/bin/buf format --write
	cd web && npm run --silent format

generate: $(VENV)/.lint  ## Write proto/gen and docs/reference again, after a change to a .proto file
	$(VENV)/bin/python -m tools.generate

web: $(WEB_MESSAGES)  ## Build the web client into the Python package. It needs Node 20 or later
	cd web && npm run --silent build

examples: $(TS_EXAMPLE)/node_modules/.package-lock.json  ## Install what the TypeScript example needs

bench: $(VENV)/.test $(PEER)/node_modules/.package-lock.json  ## Measure what docs/performance.md reports, or with ARGS=battles a part
	$(VENV)/bin/python -m benchmarks $(ARGS)

faults: $(VENV)/.test  ## Kill servers and break their stores under load, and check that nothing is lost
	$(VENV)/bin/python -m tests.faults $(ARGS)

fuzz: $(VENV)/.test  ## Fuzz the parsers at length. SEED=N tries other inputs
	FUZZ_TIMES=$(or $(TIMES),50) FUZZ_SEED=$(or $(SEED),0) $(VENV)/bin/pytest --numprocesses 2 -m fuzz $(ARGS)

random-play: $(VENV)/.test  ## Play hundreds of refereed games at random, and check each
	$(VENV)/bin/python -m tests.support.random_battles $(or $(ARGS),100 300)

test-install: $(VENV)/.lint  ## Install the last commit from a wheel and from git, and try both
	bash tools/try-install.sh

constraints: $(VENV)/.lint  ## Pin the newest versions that pyproject.toml allows, and check for wheels
	$(VENV)/bin/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--upgrade --no-header --no-annotate --quiet --output-file constraints.txt
	@$(MAKE) --no-print-directory wheels

wheels: $(VENV)/.lint  ## Check that the pinned versions install on each platform with no compiler
	@for platform in $(PLATFORMS); do \
		echo "Wheels for $$platform"; \
		$(VENV)/bin/uv pip compile pyproject.toml --all-extras --constraint constraints.txt --quiet \
			--python-version 3.11 --python-platform $$platform --only-binary :all: >/dev/null || exit 1; \
	done

clean:
	rm -rf $(VENV) $(PEER)/node_modules web/node_modules web/src/gen $(addprefix $(TS_EXAMPLE)/,node_modules gen dist) .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Starledger needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: TARGET := .
$(VENV)/.test: TARGET := .[test]
$(VENV)/.lint: TARGET := .[lint]
$(VENV)/.run $(VENV)/.test $(VENV)/.lint: pyproject.toml constraints.txt $(VENV)/pyvenv.cfg
	@echo "Installing Starledger into $(VENV). The first time takes a minute."
	@$(VENV)/bin/python -m pip install --quiet --constraint constraints.txt --editable '$(TARGET)'
	@touch $@

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci --silent

$(TS_EXAMPLE)/node_modules/.package-lock.json: $(TS_EXAMPLE)/package-lock.json
	cd $(TS_EXAMPLE) && npm ci --silent

$(PEER)/node_modules/.package-lock.json: $(PEER)/package-lock.json
	cd $(PEER) && npm ci --silent

$(WEB_MESSAGES): $(wildcard proto/starledger/v1/*.proto) web/node_modules/.package-lock.json | $(VENV)/.lint
	cd web && npm run --silent generate
