# `make run` and `make test` need only Python 3.11+ and make: they install everything else into .venv.
# The cluster's targets also need a Docker engine, or else Java 17, Maven and PostgreSQL.
# `make test-containers` needs Compose, and a Docker engine or podman.
# `make test-examples` needs the tools that examples/README.md lists, and grpcurl. `make test-browser` needs Chromium.
# `make test-compiled` and `make bench` need a C compiler and Python's headers.
# `make test-long` needs a C compiler and git. It and `make test-examples` need bubblewrap.
# On Debian .ci/install gets them all.
PYTHON ?= python3
SHEET ?= examples/entrants.csv
SEEDS ?= 1-5000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
INSTALL := RENTIER_COMPILE=0 $(PIP) --editable
COMPILED_FROM = hatch_build.py pyproject.toml $(shell find services shared proto -type f -not -name '*.pyc')
PROTOC := $(BIN)/python -m grpc_tools.protoc --proto_path=proto $(wildcard proto/rentier/v1/*.proto)

.PHONY: run cluster test test-long test-compiled test-cluster test-containers test-examples test-browser simulate lint format proto bench bench-players bench-stalls bench-audit bench-editions bench-expert bench-ladder bench-gateway bench-pages bench-scale bench-cluster bench-faults soak clean

run: .venv/.product ## Host a sample tournament; SHEET=FILE hosts your own
	$(BIN)/rentier tournament run "$(SHEET)"

cluster: .venv/.cluster ## Kafka, PostgreSQL and every service, until Ctrl-C; OPTIONS=--help lists the options
	@exec $(BIN)/python -u -m deploy.local $(OPTIONS)

test: .venv/.test ## The quick tests
	$(BIN)/pytest --numprocesses auto --dist worksteal

test-long: .venv/.test ## Thousands of games, and installs from a wheel and from git; ONLY=PATH picks some
	$(BIN)/pytest --numprocesses auto --dist worksteal -m long -rP $(ONLY)

test-compiled: .venv/.test .venv/compiled-0 ## Compiles the package, and checks that it plays as pure Python does
	PYTHONPATH="$(CURDIR)/.venv/compiled-0" $(BIN)/pytest -m 'compiled or not long' \
		tests/compiled tests/rules tests/scenarios tests/bots tests/env

test-cluster: .venv/.test .venv/.cluster .venv/.schemas ## The tests that need a real broker and database
	$(BIN)/pytest -m cluster -rP

test-containers: .venv/.test .venv/.cluster ## The image, the Compose cluster, and some of the cluster's tests on testcontainers
	PATH="$(CURDIR)/.tools/bin:$$PATH"; docker version >/dev/null 2>&1 || engine='$(BIN)/python -m deploy.podman'; \
	$$engine $(BIN)/pytest -m 'containers or cluster' tests/containers tests/deploy/test_servers.py \
	  tests/cluster/test_kafka_log.py tests/cluster/test_postgres.py tests/cluster/test_outside_players.py

test-examples: .venv/.test ## Builds the example bots, and seats them at one table
	PATH="$(CURDIR)/.tools/bin:$$PATH" $(BIN)/pytest -m examples -rP

test-browser: .venv/.test .venv/.browser ## The web app, in Chromium; SCREENSHOTS=DIR keeps a picture of each
	$(BIN)/pytest --numprocesses 2 --dist worksteal --timeout 240 -m browser tests/browser

simulate: .venv/.test ## The services under simulated faults; SEEDS=FIRST-LAST picks the seeds
	$(BIN)/python -m tests.simulator --seeds $(SEEDS) --jobs 2

lint: .venv/.lint .venv/.cluster .venv/.browser ## Style, types, imports, the contract and its compatibility with the release, and whether the generated code is current
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto
	$(BIN)/buf breaking proto --against ".git#ref=$$(cat tests/release/commit),subdir=proto"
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

bench: .venv/.bench .venv/.cluster .venv/compiled-1 ## The compiled package against the peers, on each log; it needs Node.js too
	@export PYTHONPATH="$(CURDIR)/.venv/compiled-1"; missed=0; for part in '' .environment .waiting '.remote --both'; do $(BIN)/python -m benchmarks$$part || missed=1; done; exit $$missed

bench-players: .venv/.cluster ## A tournament of 2,000 outside players, and the calls in clusters of 4 to 64 instances
	$(BIN)/python -m benchmarks.remote.tournament
	$(BIN)/python -m tests.simulator.counts

bench-gateway: .venv/.cluster ## The same for thousands of streams
	$(BIN)/python -m benchmarks.gateway

bench-audit: .venv/.product ## Auditing a tournament, and finding planted colluders
	$(BIN)/python -m benchmarks.audit
	$(BIN)/python -m benchmarks.fair_play --ways round-trip,leftovers,pass-up --seeds 501-506

bench-editions: .venv/.product ## Whether games of the other editions end and audit, how long they take, and who wins
	$(BIN)/python -m benchmarks.editions

bench-expert: .venv/.product ## How often `expert` wins, and how long it thinks; OPTIONS=--help lists the options
	$(BIN)/python -m benchmarks.expert $(OPTIONS)

bench-ladder: .venv/.cluster ## How soon a ladder ranks 60 bots, and its costs at ten times the games; OPTIONS=--help lists the options
	$(BIN)/python -m benchmarks.ladder $(OPTIONS)

bench-pages: .venv/.cluster .venv/.browser ## Opening large standings in Chromium, and 500 spectators on a cluster
	$(BIN)/python -m benchmarks.pages

bench-scale: .venv/.cluster ## Pairing 100,000 entrants, and hosting 10,000 on each log; most of an hour
	$(BIN)/python -m benchmarks.pairing
	$(BIN)/python -m benchmarks.scale --at-once 3000
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.scale --kafka

bench-stalls: .venv/.cluster ## How long other games wait during each job of a tournament of 100,000
	$(BIN)/python -m benchmarks.scale.bystander

bench-cluster: .venv/.cluster ## The same for a cluster
	$(BIN)/python -m benchmarks.cluster

bench-faults: .venv/.test .venv/.cluster ## How long an upgrade, and each fault of three brokers, stops play
	$(BIN)/python -m tests.cluster.faults $(FAULTS)

soak: .venv/.cluster ## Twenty minutes of load on a cluster, with kills; OPTIONS=--help lists the options
	$(BIN)/python -m benchmarks.soak $(OPTIONS)

clean: ## Remove what make installed; tournaments in rentier-data and .cluster stay
	rm -rf .venv .tools .hypothesis .*_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo 'rentier needs Python 3.11 or later; name it with make PYTHON=python3.11.'; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

# The package as `pip install .` builds it. The number is the C compiler's level of optimisation; 0 is the quickest to build.
.venv/compiled-%: $(COMPILED_FROM) | $(BIN)/pip
	rm -rf $@
	RENTIER_COMPILE=1 MYPYC_OPT_LEVEL=$* $(PIP) --no-deps --target $@ .

.venv/.schemas: tests/deploy/requirements.txt constraints.txt | $(BIN)/pip
	$(PIP) --requirement $<
	@touch $@

.venv/.everything: pyproject.toml tests/deploy/requirements.txt constraints.txt | $(BIN)/pip
	$(INSTALL) '.[test,lint,cluster,browser]' --requirement tests/deploy/requirements.txt
	@touch $@ $(addprefix .venv/.,test lint cluster browser schemas)

.venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@
