"""The example bots, built from a copy that holds only their sources and the .proto files."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from rentier.rules import Buy
from tests.client.hosts import HostProcess, lapses_in, moves_of
from tests.client.relay import Relay
from tests.support.command import ENVIRONMENT, RENTIER, ROOT, answer

pytestmark = pytest.mark.examples

BUILDS = {
    "go": "go generate && go build -o bot",
    "typescript": "npm install && npm run build",
    "java": "mvn -q package",
}
RUNS = {
    "go": ["./bot"],
    "typescript": ["node", "dist/bot.js"],
    "java": ["java", "-jar", "target/bot.jar"],
    "python": [sys.executable, "bot.py"],
}
_BUILT = ("v1", "bot", "target", "dist", "generated", "node_modules")


def require(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    assert not missing, f"These tests need {', '.join(missing)}; on Debian, .ci/install gets what is missing."


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    require("go", "protoc", "node", "npm", "java", "mvn")
    copy = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "proto", copy / "proto", ignore=shutil.ignore_patterns("*.py", "*.pyi", "__pycache__"))
    shutil.copytree(ROOT / "examples", copy / "examples", ignore=shutil.ignore_patterns(*_BUILT))

    def build(name):
        return subprocess.run(BUILDS[name], shell=True, cwd=copy / "examples" / name, capture_output=True, text=True)

    with ThreadPoolExecutor(len(BUILDS)) as pool:
        for done in pool.map(build, BUILDS):
            assert done.returncode == 0, f"{done.args}\n{done.stdout}\n{done.stderr}"
    return copy / "examples"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(HostProcess(tmp_path_factory.mktemp("data"))) as host:
        yield host


def play(host, examples, commands, addresses):
    """Runs the bots at one table, each in a process of its own, and checks the game."""
    game = host.table(outside=len(commands), bots=[], max_rounds=15).game_id
    with ExitStack() as stack:
        bots = []
        for (name, command), address in zip(commands.items(), addresses, strict=True):
            env = ENVIRONMENT | {"RENTIER_SERVER": address, "RENTIER_TOKEN": host.token(name)}
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            folder = examples / name if name in RUNS else examples
            bots.append(stack.enter_context(subprocess.Popen([*command, game], cwd=folder, env=env, **pipes)))
            stack.callback(bots[-1].kill)
        outputs = [bot.communicate(timeout=300) for bot in bots]
        assert [bot.returncode for bot in bots] == [0] * len(bots), outputs
    records = host.audited(game)
    assert {seat.name for seat in records[0].opening.seats} == set(commands)
    assert not lapses_in(records)
    assert all(game in out for out, _ in outputs)
    # The default is to decline, so a purchase is a bot's own choice.
    assert all(Buy() in moves_of(seat, records) for seat in range(len(bots)))


def test_bots_in_every_language_finish_a_game_at_one_table_and_it_audits(host, examples):
    commands = RUNS | {"rentier bot": [*RENTIER, "bot", "my_bot.py:MyBot", "--join"]}
    play(host, examples, commands, [host.address] * len(commands))


def test_the_four_play_as_programs_in_the_sandbox(examples, tmp_path):
    programs = {
        "go": "./go/bot",
        "typescript": "node typescript/dist/bot.js",
        "java": "java -jar java/target/bot.jar",
        "python": f"{sys.executable} python/bot.py",
    }
    (sheet := tmp_path / "class.csv").write_text("\n".join(["name", *programs, ""]))
    given, data = [f"--program={name}={command}" for name, command in programs.items()], ("--data", tmp_path / "data")
    options = "--rounds", 1, "--option", "max_rounds=15", *data
    [table] = answer("tournament", "run", sheet, *given, *options, cwd=examples)["tables"]
    logs = [log.read_text() for log in tmp_path.glob("data/programs/*/*/*.log")]
    assert (len(logs), table["absent"]) == (4, []), logs
    assert not any("started again" in log for log in logs), logs
    assert [game["ok"] for game in answer("audit", "--all", *data)["games"]] == [True]
    assert "timeout" not in {line["kind"] for line in answer("journal", table["game"], *data)["lines"]}


def test_each_example_connects_again_when_it_is_cut_off(host, examples):
    with ExitStack() as stack:
        relays = [stack.enter_context(closing(Relay(host.address, name, range(40, 70)))) for name in RUNS]
        play(host, examples, RUNS, [relay.address for relay in relays])
    assert all(relay.cuts for relay in relays)


@pytest.mark.parametrize("name", RUNS)
def test_an_example_with_a_wrong_token_says_so_and_stops(host, examples, name):
    env = ENVIRONMENT | {"RENTIER_SERVER": host.address, "RENTIER_TOKEN": "wrong"}
    done = subprocess.run(RUNS[name], cwd=examples / name, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    assert "token" in done.stderr.splitlines()[-1]


def test_the_readme_gives_the_commands_that_are_tested():
    readme = (ROOT / "examples/README.md").read_text()
    assert all(command in readme for command in BUILDS.values())
    assert all(" ".join(RUNS[name]) in readme for name in BUILDS)


def test_grpcurl_lists_the_services_and_reads_a_game(host):
    require("grpcurl")

    def grpcurl(*arguments):
        done = subprocess.run(["grpcurl", "-plaintext", *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    services = re.findall(r"^rentier\.v1\.(\w+)$", grpcurl(host.address, "list"), re.M)
    assert {"IdentityService", "LobbyService", "PlayService", "WatchService"} <= set(services)

    client = host.player("ann")
    game = client.create_game(["buyer"], clock="days").id
    call = ("-H", f"authorization: Bearer {client.token}", "-d", json.dumps({"game_id": game}), host.address)
    next(client.watch(game))
    seen = json.loads(grpcurl(*call, "rentier.v1.WatchService/GetGame"))
    assert [player["name"] for player in seen["position"]["players"]] == ["ann", "buyer"]
