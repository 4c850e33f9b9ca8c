"""An upgrade as a user does it: the released commit stores a day's work, and this checkout takes it over."""

import json
import subprocess
import sys
import time
import venv
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

from filelock import FileLock

from deploy.local.ports import free_port
from tests.support.command import ENVIRONMENT, RENTIER, ROOT, rentier, write_sheet

RELEASE = (Path(__file__).parent / "commit").read_text().strip()
PLAN = 'name = "Open"\nsheet = "people.csv"\nrounds = 1\nmax_rounds = 3\nregistration = "open"\n'
# Tables of two in an odd field, since the pairing and the byes of such a tournament depend on the pairing's version.
PAIRS = ["--table-size", 2, "--rounds", 8, "--seed", 10]


@dataclass(frozen=True)
class Installation:
    """One version's `rentier`, run in a folder, with the settings of a data folder or of a cluster."""

    command: list
    folder: Path
    settings: dict
    address: str

    def start(self, *call, **options):
        return subprocess.Popen(
            [*self.command, *map(str, call)], cwd=self.folder, env=ENVIRONMENT | self.settings, text=True, **options
        )

    def run(self, *call, typed=""):
        return rentier(*call, command=self.command, cwd=self.folder, env=self.settings, input=typed)

    def ask(self, *call, typed=""):
        run = self.run(*call, "--server", self.address, "--json", typed=typed)
        assert run.status == 0, run.err + run.out
        return run.json

    @contextmanager
    def serving(self):
        """The server is killed at the end, as in a crash."""
        log_file = self.folder / "server.log"
        with (
            log_file.open("w") as log,
            self.start("serve", "--listen", self.address, "--web", "off", stdout=log, stderr=log) as server,
        ):
            try:
                while '"Ready."' not in log_file.read_text():
                    assert server.poll() is None, log_file.read_text()
                    time.sleep(0.1)
                yield server
            finally:
                server.kill()


def _released_command():
    """The release is installed once into .tools, and serves every later test and run."""
    constraints = ROOT / "constraints.txt"
    home = ROOT / ".tools" / f"release-{sha256(RELEASE.encode() + constraints.read_bytes()).hexdigest()[:12]}"
    home.parent.mkdir(exist_ok=True)
    with FileLock(home.with_suffix(".lock")):
        if not (home / "installed").exists():
            venv.create(home, clear=True)
            pip = [sys.executable, "-m", "pip", "--python", home, "install", "--quiet", "--no-compile"]
            package = f"git+{ROOT.as_uri()}@{RELEASE}"
            subprocess.run([*pip, "--constraint", constraints, package], check=True, env=ENVIRONMENT)
            (home / "installed").touch()
    return [home / "bin/rentier"]


def install_release(folder, settings):
    """Returns the release, in an environment of its own, and this checkout. Both work on the same data."""
    settings = settings | {"RENTIER_RECEIPTS": str(folder / "receipts"), "RENTIER_WEBHOOKS_ALLOW": "127.0.0.1"}
    release = Installation(_released_command(), folder, settings, f"127.0.0.1:{free_port()}")
    return release, replace(release, command=RENTIER)


def store_a_days_work(release, max_rounds):
    """Games of `max_rounds` must be long enough for the kill to come before the tournament's last round."""
    folder, kept = release.folder, SimpleNamespace(options=[*PAIRS, "--option", f"max_rounds={max_rounds}"])
    write_sheet(folder / "small.csv", 7)
    write_sheet(folder / "large.csv", 21)
    (folder / "people.csv").write_text("name,email,bot\nBea,bea@example.org,\nhouse,,buyer\n")
    (folder / "open.toml").write_text(PLAN)
    assert release.run("keys").status == 0
    with release.serving() as server:
        kept.finished = release.ask("tournament", "run", "small.csv", *kept.options)
        kept.ratings = release.ask("tournament", "ratings")
        release.ask("export", kept.finished["id"], "-o", "finished.rlog")

        kept.player = release.ask("token", "player", "--name", "Ann")["token"]
        kept.director = release.ask("token", "director", "--name", "Dee")["token"]
        kept.revoked = release.ask("token", "spectator")["token"]
        release.ask("revoke", kept.revoked)
        kept.event = release.ask("tournament", "create", "open.toml", "--token", kept.director)
        links = release.ask("tournament", "links", kept.event["id"], "--sheet", "people.csv", "--token", kept.director)
        [kept.link] = links["links"]
        kept.webhooks = _webhooks(release, kept.player, f"http://127.0.0.1:{free_port()}/notices")

        release.ask("play", "--token", kept.player, "--against", "buyer", "--max-rounds", 9, typed="1\n1\n1\n")
        [kept.waiting] = [game["id"] for game in release.ask("games")["games"] if not game["finished"]]
        kept.receipts = len((folder / f"receipts/{kept.waiting}.receipts").read_text().splitlines())

        call = ["tournament", "run", "large.csv", *kept.options, "--unrated", "--server", release.address]
        with release.start(*call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as host:
            assert any(line.startswith("Round") and line >= "Round 2" for line in host.stderr)
            server.kill()
            host.kill()
        kept.killed_ms = time.time() * 1000
    return kept


def assert_it_goes_on(release, current, kept):
    with current.serving():
        _assert_results_are_unchanged(current, kept)
        _assert_the_killed_tournament_ends(current, kept)
        _assert_the_released_client_plays(release, current, kept)
        _assert_the_released_client_plays_duplicate(release, current)
        assert "revoked" in current.run("games", "--server", current.address, "--token", kept.revoked).refusal()
        assert _webhooks(release, kept.player) == kept.webhooks != []
        everything = current.ask("audit", "--all")
        assert (everything["ok"], everything["unfinished"]) == (True, [])


def _assert_results_are_unchanged(current, kept):
    assert _holds(current.ask("tournament", "run", "small.csv", *kept.options), kept.finished)
    assert _holds(current.ask("tournament", "ratings"), kept.ratings)
    current.ask("export", kept.finished["id"], "-o", "again.rlog")
    assert (current.folder / "again.rlog").read_bytes() == (current.folder / "finished.rlog").read_bytes()
    assert current.run("audit", "finished.rlog").status == 0


def _assert_the_killed_tournament_ends(current, kept):
    result = current.ask("tournament", "run", "large.csv", *kept.options, "--unrated")
    first, last = (current.ask("explain", result["tables"][index]["game"], "--at", 1) for index in (0, -1))
    assert first["time_ms"] < kept.killed_ms < last["time_ms"]
    assert [len(table["ranking"]) for table in result["tables"]] == [2] * 80
    assert current.ask("audit", result["id"])["ok"]


def _assert_the_released_client_plays(release, current, kept):
    [game] = release.ask("bot", "buyer", "--token", kept.player, "--join", kept.waiting)["games"]
    assert (game["id"], game["defaults"], game["halt_reason"]) == (kept.waiting, 0, None), game
    [audited] = current.ask("audit", kept.waiting, "--receipts", "receipts")["games"]
    assert audited["ok"]
    assert audited["receipts"] > kept.receipts > 0

    event, as_director = kept.event["id"], ("--token", kept.director)
    assert current.ask("tournament", "create", "open.toml", *as_director)["id"] == event
    [link] = current.ask("tournament", "links", event, "--sheet", "people.csv", *as_director)["links"]
    assert (link["player"], link["email"]) == (kept.link["player"], "bea@example.org")
    seats = (("--token", kept.link["token"]), ("--code", kept.event["code"], "--name", "Cy"))
    call = ["bot", "trader", "--server", release.address, "--json"]
    players = [release.start(*call, *seat, stdout=subprocess.PIPE) for seat in seats]
    try:
        while current.ask("tournament", "status", event)["entrants"] < 3:
            assert [player.poll() for player in players] == [None, None]
        current.ask("tournament", "start", event, *as_director)
        for player in players:
            assert {line["name"] for line in json.load(player.stdout)["standings"]} == {"Bea", "Cy", "house"}
    finally:
        for player in players:
            with player:
                player.kill()
    assert current.ask("audit", event, "--receipts", "receipts")["ok"]


def _assert_the_released_client_plays_duplicate(release, current):
    """The end of its first game comes without the dice secret, which the release expects there."""
    (current.folder / "pair.csv").write_text("name,bot\nold,\nhouse,buyer\n")
    options = ["--format", "duplicate", "--rounds", 1, "--option", "max_rounds=2", "--clock", "live"]
    result = current.ask("tournament", "run", "pair.csv", *options, "--program", f"old={release.command[0]} bot buyer")
    assert [(len(table["ranking"]), table["absent"]) for table in result["tables"]] == [(2, [])] * 2
    assert [line["lapses"] for line in result["standings"]] == [[], []]


def _webhooks(release, token, *new_url):
    script = [release.command[0].with_name("python"), Path(__file__).with_name("webhooks.py")]
    listed = subprocess.run([*script, release.address, token, *new_url], check=True, stdout=subprocess.PIPE, text=True)
    return listed.stdout.splitlines()


def _holds(new, old):
    """Whether the new JSON has all of the old. A later version may add keys."""
    if isinstance(old, dict):
        return all(key in new and _holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_holds, new, old))
    return new == old
