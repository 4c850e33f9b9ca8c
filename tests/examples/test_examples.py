"""The example bots, built from a copy that holds only their sources and the .proto files."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest

from rentier.rules import Buy
from rentier.v1.identity_pb2 import ListTokensRequest
from rentier.v1.ladder_pb2 import LADDER_PHASE_FINISHED
from tests.client.hosts import HostProcess, host_on_a_thread, lapses_in, moves_of
from tests.client.relay import Relay
from tests.runner.ladders import Ladder, until
from tests.runner.ladders import bot as bot_that
from tests.support.certificates import make_certificate
from tests.support.command import ENVIRONMENT, RENTIER, ROOT, answer
from tests.support.size import sized
from tests.support.wall_clock import HOUR_MS, MINUTE_MS, SteppedTime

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
JAVA_ZIP = "jar cMf bot.zip rentier.toml target/bot.jar"
_BUILT = ("v1", "bot", "target", "dist", "generated", "node_modules", "bot.zip")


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


def start(stack, examples, name, command, **settings):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    folder = examples / name if name in RUNS else examples
    bot = stack.enter_context(subprocess.Popen(command, cwd=folder, env=ENVIRONMENT | settings, **pipes))
    stack.callback(bot.kill)
    return bot


def play(host, examples, commands, addresses):
    """Runs the bots at one table, each in a process of its own, and checks the game."""
    game = host.table(outside=len(commands), bots=[], max_rounds=15).game_id
    with ExitStack() as stack:
        bots = []
        for (name, command), address in zip(commands.items(), addresses, strict=True):
            token = host.token(name, fixed_life=True)
            bots.append(start(stack, examples, name, [*command, game], RENTIER_SERVER=address, RENTIER_TOKEN=token))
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


def misdeeds(hosts_file):
    """By name: what a bad program does when it is asked to throw, and what its author is told."""
    return {
        "reads": (f"print(open({str(hosts_file)!r}).read())", "FileNotFoundError"),
        "loops": ("while True: pass", "of processor time"),
        "crashes": ("os.abort()", "signal 6"),
        "forks": ("[subprocess.Popen(['sleep', '60']) for _ in range(140)]; time.sleep(60)", "over 128 processes"),
        "floods": ("while True: print('x' * 9999)", "ran out of time"),
        "eats memory": ("heap = b'x' * (700 << 20); time.sleep(60)", "over 512 MB of memory"),
    }


def test_in_a_class_in_four_languages_each_bad_program_harms_only_itself(host, examples, tmp_path):
    """Each misdeed is done by one program in its trial, and by another only once it meets students."""
    subprocess.run(JAVA_ZIP.split(), cwd=examples / "java", check=True)
    (marks := tmp_path / "marks.csv").write_text("secret")
    bad = dict(list(misdeeds(marks).items())[: sized(usual=1, full=6)])
    codes = [examples / name for name in ("go", "typescript", "java/bot.zip", "python", "my_bot.py")]
    ladder = Ladder(host, tmp_path, max_rounds=sized(usual=5, full=0), table_size=5, final_rounds=1)
    good = [ladder.submit(f"student {n}", codes[n % len(codes)]) for n in range(sized(usual=4, full=48))]
    later = "if any(player.name.startswith('student') for player in view.players):\n  "
    sly = {ladder.submit(f"{name} later", bot_that(later + deed)): told for name, (deed, told) in bad.items()}
    failing = {ladder.submit(name, bot_that(deed)): told for name, (deed, told) in bad.items()}
    for version in (*good, *sly):
        ladder.accept(version)
    for version, told in failing.items():
        assert told in ladder.verdict(version)[0].reason
    ladder.direct(deadline_ms=1)
    ladder.direct(paused=False)
    until(lambda: ladder.summary().ladder.phase == LADDER_PHASE_FINISHED, 800)
    assert not any(ended.void_reason for ended in ladder.facts("match_ended"))
    failures = [failure for ended in ladder.facts("match_ended") for failure in ended.failures]
    assert {failure.version for failure in failures} == {*sly, *failing}
    for version, told in sly.items():
        assert any(each.version == version and told in each.detail and each.seq for each in failures), told
    assert {line.version: line.games for line in ladder.standings()} == dict.fromkeys([*good, *sly], 5)


def test_each_example_connects_again_when_it_is_cut_off(host, examples):
    with ExitStack() as stack:
        relays = [stack.enter_context(closing(Relay(host.address, name, range(40, 70)))) for name in RUNS]
        play(host, examples, RUNS, [relay.address for relay in relays])
    assert all(relay.cuts for relay in relays)


@contextmanager
def host_with_tls(folder):
    """Gives the host, and its certificate."""
    certificate, key = make_certificate(folder / "server")
    with host_on_a_thread(folder / "data", tls_cert_file=certificate, tls_key_file=key) as host:
        yield host, str(certificate)


def test_over_tls_each_example_plays_on_after_its_first_token_has_expired(examples, tmp_path, monkeypatch):
    clock = SteppedTime(monkeypatch)
    # With the server's clock behind, a token seems to have no time left, and a bot renews it every second.
    clock.step(-10 * HOUR_MS)
    with host_with_tls(tmp_path) as (host, certificate), ExitStack() as stack:
        game = host.table(outside=len(RUNS) + 1, bots=[]).game_id
        settings = {"RENTIER_SERVER": host.address, "RENTIER_TLS_CA_FILE": certificate}
        bots = [
            start(stack, examples, name, [*command, game], RENTIER_TOKEN=host.token(name, life_s=3600), **settings)
            for name, command in RUNS.items()
        ]

        def expiries():
            assert [bot.communicate() for bot in bots if bot.poll() is not None] == []
            listed = host.call(ListTokensRequest(include_ended=True)).tokens
            return [each.grant.expires_ms for each in listed if each.grant.name in RUNS]

        def wait_for_renewals():
            latest = max(expiries())
            while min(expiries()) <= latest:
                time.sleep(0.2)

        for _ in range(3):
            # Twice, since a bot has surely received one renewal only when it asks for the next.
            wait_for_renewals()
            wait_for_renewals()
            clock.step(40 * MINUTE_MS)
        last = [*RENTIER, "bot", "buyer", "--join", game]
        bots.append(start(stack, examples, "last", last, RENTIER_TOKEN=host.token(), **settings))
        outputs = [bot.communicate(timeout=300) for bot in bots]
        assert [bot.returncode for bot in bots] == [0] * len(bots), outputs
        assert not lapses_in(host.audited(game))


@pytest.mark.parametrize("setting", ["RENTIER_TLS", "RENTIER_TLS_CA_FILE"])
def test_no_example_talks_to_a_server_whose_certificate_it_does_not_trust(examples, tmp_path, setting):
    other, _ = make_certificate(tmp_path / "other")
    with host_with_tls(tmp_path) as (host, _), ExitStack() as stack:
        settings = {"RENTIER_SERVER": host.address, "RENTIER_TOKEN": "wrong", setting: str(other)}
        for bot in [start(stack, examples, name, command, **settings) for name, command in RUNS.items()]:
            complaint = next(line for line in bot.stderr if "trying again" in line)
            assert re.search("certificate|SSLHandshakeException", complaint, re.IGNORECASE), bot.args


@pytest.mark.parametrize("name", RUNS)
def test_an_example_with_a_wrong_token_says_so_and_stops(host, examples, name):
    env = ENVIRONMENT | {"RENTIER_SERVER": host.address, "RENTIER_TOKEN": "wrong"}
    done = subprocess.run(RUNS[name], cwd=examples / name, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    assert "token" in done.stderr.splitlines()[-1]


def test_the_readme_gives_the_commands_that_are_tested():
    readme = (ROOT / "examples/README.md").read_text()
    assert all(command in readme for command in (*BUILDS.values(), JAVA_ZIP))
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
