"""Games of towers, sides and districts: the Go verifier checks them, and the release's example bots finish them."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

import pytest

from rentier.domain.ledger import Ledger
from tests.client.hosts import HostProcess, lapses_in
from tests.examples.test_verifier import verdicts, verifier  # noqa: F401
from tests.support.command import ENVIRONMENT, ROOT
from tests.support.forks import saved
from tests.support.games import records_of, reseal
from tests.support.whole_games import NAMES, log_of

pytestmark = pytest.mark.examples

RELEASED = {
    "go": ("go generate && go build -o bot", ["./bot"]),
    "typescript": ("npm install && npm run build", ["node", "dist/bot.js"]),
    "java": ("mvn -q package", ["java", "-jar", "target/bot.jar"]),
    "python": ("true", [sys.executable, "bot.py"]),
}
OF_THE_BOOKS = ("paid", "deed_moved", "piece_moved", "group_completed", "side_chosen", "pieces_placed", "rent_waived")


def forged(entries, luck):
    """One figure of one event is changed, or the event is dropped or doubled. Each kind of event is as likely."""
    records = records_of(entries)
    by_kind = {}
    for record in records:
        for place, event in enumerate(record.events):
            if (kind := event.WhichOneof("kind")) in OF_THE_BOOKS:
                by_kind.setdefault((kind, event.paid.reason), []).append((record, place, getattr(event, kind)))
    record, place, payload = luck.choice(luck.choice(list(by_kind.values())))
    field = luck.choice([None, None, *(x for x in payload.DESCRIPTOR.fields if x.type != x.TYPE_STRING)])
    if field:
        setattr(payload, field.name, getattr(payload, field.name) + 1)
    elif luck.random() < 0.5:
        del record.events[place]
    else:
        record.events.insert(place, record.events[place])
    return records


def verdict_of(verifier, path, entries):  # noqa: F811
    [line] = verdicts(verifier, saved(path, entries))
    return line["fault"] and (line["fault"]["seq"], line["fault"]["check"])


@pytest.mark.parametrize("name", [*NAMES, "squares"])
def test_the_verifier_passes_honest_games_and_blames_the_record_that_the_ledger_does(verifier, tmp_path, name):  # noqa: F811
    luck, blamed = Random(name), 0
    for seed in range(6):
        assert verdict_of(verifier, tmp_path / "game.rlog", log_of(name, seed)) is None
        for _ in range(12):
            records = forged(log_of(name, seed), luck)
            ledger = Ledger(records[0].opening)
            for record in records:
                ledger.post(record)
            expected = ledger.discrepancy and (ledger.discrepancy[0], "money")
            assert verdict_of(verifier, tmp_path / "game.rlog", reseal(records)) == expected, ledger.discrepancy
            blamed += bool(expected)
    assert blamed > 36


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Built against the release's own .proto files, which know none of the new commands."""
    assert all(map(shutil.which, ("go", "protoc", "npm", "mvn"))), "On Debian, .ci/install gets what is missing."
    copy, commit = tmp_path_factory.mktemp("release"), (ROOT / "tests/release/commit").read_text().strip()
    archive = subprocess.run(["git", "archive", commit, "examples", "proto"], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=copy, input=archive.stdout, check=True)

    def build(name):
        return subprocess.run(
            RELEASED[name][0], shell=True, cwd=copy / "examples" / name, capture_output=True, text=True
        )

    with ThreadPoolExecutor(len(RELEASED)) as pool:
        for done in pool.map(build, RELEASED):
            assert done.returncode == 0, f"{done.args}\n{done.stdout}\n{done.stderr}"
    return copy


def test_the_released_example_bots_finish_every_edition(released, tmp_path):
    with closing(HostProcess(tmp_path)) as host:
        for name in NAMES:
            game = host.table(outside=len(RELEASED), bots=[], max_rounds=12, edition=name).game_id
            with ExitStack() as stack:
                bots = []
                for language, (_, command) in RELEASED.items():
                    env = {"RENTIER_SERVER": host.address, "RENTIER_TOKEN": host.token(language)}
                    env = ENVIRONMENT | env | {"PYTHONPATH": str(released / "proto")}
                    bot = subprocess.Popen([*command, game], cwd=released / "examples" / language, env=env)
                    bots.append(stack.enter_context(bot))
                    stack.callback(bot.kill)
                assert [bot.wait(timeout=300) for bot in bots] == [0] * len(bots)
            records = host.audited(game)
            assert (records[0].opening.edition.name, lapses_in(records)) == (name, [])
