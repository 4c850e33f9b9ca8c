# `make run` and `make test` need only Python 3.11+ and make: they install everything else into .venv.
PYTHON ?= python3
SHEET ?= examples/entrants.csv
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
PROTOC := $(BIN)/python -m grpc_tools.protoc --proto_path=proto $(wildcard proto/rentier/v1/*.proto)

.PHONY: run test test-long lint format proto bench clean

run: .venv/.product ## Host a sample tournament; SHEET=FILE hosts your own
	$(BIN)/rentier tournament run "$(SHEET)"

test: .venv/.test ## The quick tests
	$(BIN)/pytest --numprocesses auto --dist worksteal

test-long: .venv/.test ## Thousands of games, and installs from a wheel and from git
	$(BIN)/pytest --numprocesses auto --dist worksteal -m long -rP

lint: .venv/.lint ## Style, types, imports, the contract, and whether the generated code is current
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto
	@fresh=$$(mktemp -d) && trap 'rm -r "$$fresh"' EXIT && \
	$(PROTOC) --python_out="$$fresh" --pyi_out="$$fresh" && \
	diff -r -x '*.proto' -x '__*' -x py.typed "$$fresh/rentier" proto/rentier || \
	{ echo 'The generated code is out of date: run make proto.'; exit 1; }

format: .venv/.lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

proto: .venv/.lint ## Generate code from proto/
	rm -f proto/rentier/v1/*_pb2.py proto/rentier/v1/*_pb2.pyi
	$(PROTOC) --python_out=proto --pyi_out=proto

bench: .venv/.product ## Speed, memory and size, as docs/performance.md gives them
	$(BIN)/python -m benchmarks

clean: ## Remove what make installed; tournaments in rentier-data stay
	rm -rf .venv .hypothesis .*_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo 'rentier needs Python 3.11 or later; name it with make PYTHON=python3.11.'; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@
