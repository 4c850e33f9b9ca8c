"""The Go verifier, built from a copy that holds nothing of the product, must agree with `rentier audit`."""

import json
import random
import shutil
import subprocess

import pytest

from rentier.audit import audit_file
from rentier.v1.game_pb2 import GameRecord
from tests.backup.moving import SAMPLE, SAMPLE_REQUEST, hosting, restored
from tests.backup.new_dice import forgeries, played_twice
from tests.support.command import ROOT, answer, rentier, write_sheet
from tests.support.forks import REQUEST, after_game, corrected, id_of, later, saved
from tests.support.games import play
from tests.support.hosting import result_of
from tests.support.tournaments import host

pytestmark = pytest.mark.examples

BUILD = "go generate && go build -o verifier"
VECTORS = ROOT / "docs/vectors"
SHORT = VECTORS / "short.rlog"


def shell(command, folder):
    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    missing = [tool for tool in ("go", "protoc") if not shutil.which(tool)]
    assert not missing, f"These tests need {', '.join(missing)}; on Debian, .ci/install gets what is missing."
    copy = tmp_path_factory.mktemp("checkout")
    folder = copy / "examples/verifier"
    shutil.copytree(ROOT / "examples/verifier", folder, ignore=shutil.ignore_patterns("v1", "verifier"))
    shutil.copytree(VECTORS, copy / "docs/vectors")
    (copy / "proto/rentier/v1").mkdir(parents=True)
    for source in (ROOT / "proto/rentier/v1").glob("*.proto"):
        shutil.copy(source, copy / "proto/rentier/v1")
    shell(BUILD, folder)
    return folder / "verifier"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """The data folder, the id of its tournament, and the ids of that one's games."""
    folder = tmp_path_factory.mktemp("hosted")
    data = folder / "data"
    sheet = write_sheet(folder / "sheet.csv", 8)
    tournament = answer("tournament", "run", sheet, "--rounds", 2, "--data", data, "--seed", 1)["id"]
    games = [game["id"] for game in answer("games", "--data", data)["games"]]
    assert len(games) == 4
    return data, tournament, games


def call(verifier, *arguments):
    return subprocess.run([verifier, *arguments], capture_output=True, text=True, timeout=60)


def verdicts(verifier, *arguments):
    done = call(verifier, "-json", *arguments)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == (0 if all(line["ok"] for line in lines) else 1), done.stderr
    return lines


def agreed(verifier, files):
    """Go's verdicts, once the product has given the same."""

    def outcomes(reports):
        return {report["file"]: (report["ok"], report["fault"] and report["fault"]["seq"]) for report in reports}

    lines = verdicts(verifier, *files)
    assert [line["file"] for line in lines] == [str(file) for file in files]
    assert outcomes(lines) == outcomes(rentier("audit", *files, "--json").json["games"])
    return lines


def export(name, data, folder):
    path = folder / f"{name}.rlog"
    run = rentier("export", name, "-o", path, "--data", data)
    assert run.status == 0, run.err
    return path


def test_its_own_checks_pass(verifier):
    assert shell("gofmt -l *.go", verifier.parent) == ""
    shell("go vet && go test", verifier.parent)


def test_the_readme_gives_the_build_that_is_tested():
    assert BUILD in (ROOT / "examples/README.md").read_text()


def test_both_agree_with_the_index_on_every_vector(verifier):
    index = json.loads((VECTORS / "index.json").read_text())
    assert {vector["file"] for vector in index} == {path.name for path in VECTORS.glob("*.rlog")}
    for vector in index:  # one at a time, since they share an id and a key
        [line], report = verdicts(verifier, VECTORS / vector["file"]), audit_file(VECTORS / vector["file"])
        assert (line["ok"], line["fault"] and line["fault"]["seq"]) == (report.ok, report.seq), line
        fault = line["fault"] and {"seq": line["fault"]["seq"], "check": line["fault"]["check"]}
        assert fault == vector["fault"], line


def test_both_pass_the_games_of_a_fresh_tournament(verifier, hosted, tmp_path):
    data, _, games = hosted
    lines = agreed(verifier, [export(game, data, tmp_path) for game in games])
    assert [(line["id"], line["ok"]) for line in lines] == [(game, True) for game in games]


def test_both_blame_the_same_record_for_a_changed_byte_or_a_cut(verifier, tmp_path):
    good, rng = SHORT.read_bytes(), random.Random(1)
    files = []
    for at in rng.sample(range(len(good)), 400):
        files.append(tmp_path / f"changed-{at}.rlog")
        files[-1].write_bytes(good[:at] + bytes([good[at] ^ rng.randrange(1, 256)]) + good[at + 1 :])
    for at in rng.sample(range(len(good)), 100):
        files.append(tmp_path / f"cut-{at}.rlog")
        files[-1].write_bytes(good[:at])
    assert not any(line["ok"] for line in agreed(verifier, files))


def test_a_tournaments_file_passes_whole_and_fails_without_its_last_game(verifier, hosted, tmp_path):
    data, tournament, games = hosted
    path = export(tournament, data, tmp_path)
    own, *lines = verdicts(verifier, path)
    assert (own["id"], own["ok"]) == (tournament, True)
    assert sorted((line["id"], line["ok"]) for line in lines) == [(game, True) for game in sorted(games)]

    # Apart from its mark, a game's file is what the tournament's holds of it before the four zero bytes.
    last = export(lines[-1]["id"], data, tmp_path).read_bytes()[11:] + bytes(4)
    path.write_bytes(path.read_bytes().removesuffix(last))
    own, *rest = verdicts(verifier, path)
    assert (own["fault"]["check"], rest) == ("file", lines[:-1])


def test_both_fail_the_same_logs_of_two_histories(verifier, tmp_path):
    honest, unseeded = host(REQUEST), play(max_rounds=2)
    [replayed] = [x for x in after_game(4, lambda game: {"replay": {"game_id": game.id}})[1:] if "-a2" in id_of(x)]
    pairs = [
        (honest, honest, True),
        (honest, honest[1], True),
        (honest[1], later(honest[1], GameRecord), True),
        (honest, corrected(2), False),
        (honest, corrected(4), False),
        (replayed, honest, False),
        (honest[1], later(honest[1], GameRecord, from_seq=3), False),
        (unseeded, later(unseeded, GameRecord), False),
    ]

    def outcomes(reports):
        return sorted((each["file"], each["id"], each["fault"]["seq"] if each["fault"] else -1) for each in reports)

    for one, other, passes in pairs:
        files = saved(tmp_path / "a.rlog", one), saved(tmp_path / "b.rlog", other)
        found = rentier("audit", *files, "--json").json
        assert outcomes(verdicts(verifier, *files)) == outcomes(found["games"] + found["tournaments"])
        assert found["ok"] == passes


def test_it_passes_two_honest_runs_of_one_seed(verifier, hosted, tmp_path):
    data, tournament, _ = hosted
    call = ["tournament", "run", data.parent / "sheet.csv", "--rounds", 2, "--data", tmp_path / "again", "--seed", 1]
    answer(*call, env={"RENTIER_KEYS": str(data / "keys"), "RENTIER_GAMES_AT_ONCE": "1"})
    files = export(tournament, data, tmp_path), export(tournament, tmp_path / "again", tmp_path / "again")
    assert [line["ok"] for line in verdicts(verifier, *files)] == [True] * 10


def test_it_names_the_key_that_it_relied_on_and_can_demand_one(verifier):
    key = answer("audit", SHORT)["games"][0]["host_key"]
    done = call(verifier, "-key", key, SHORT)
    assert (done.returncode, done.stdout) == (0, f'{SHORT}: "g": ok, sealed by {key}\n')
    [line] = verdicts(verifier, "-key", "ab" * 32, SHORT)
    assert line["fault"]["check"] == "seal"


def test_it_says_what_it_does_not_check(verifier):
    assert all("Not checked: the rules" in call(verifier, argument).stderr for argument in ("-h", SHORT))


@pytest.mark.parametrize("arguments", [[], ["-what"], ["-key", "ab", SHORT], [VECTORS / "missing"], [VECTORS]])
def test_a_wrong_call_or_an_unreadable_file_exits_with_2(verifier, arguments):
    done = call(verifier, *arguments)
    assert (done.returncode, done.stdout) == (2, "")


async def test_a_restored_tournament_passes_and_is_no_fork_of_an_undisturbed_run_of_its_seed(verifier, tmp_path):
    await restored(SAMPLE, tmp_path / "restored")
    shutil.copytree(tmp_path / "restored/keys", tmp_path / "undisturbed/keys")
    files = [tmp_path / "restored.rlog", tmp_path / "undisturbed.rlog"]
    for file in files:
        async with hosting(file.with_suffix("")) as services:
            await result_of(services.tournament, SAMPLE_REQUEST)
            id_ = (await services.tournament.open_tournament(SAMPLE_REQUEST)).tournament_id
        answer("export", id_, "-o", file, "--data", file.with_suffix(""))
    assert [line["ok"] for line in verdicts(verifier, *files)] == [True] * 4
    audit = answer("audit", *files)
    assert (audit["reruns"], "It was restored" in audit["tournaments"][0]["notes"][0]) == ([id_], True)


async def test_renewed_dice_pass_and_forged_ones_fail(verifier, tmp_path):
    played = await played_twice(tmp_path / "data")
    assert [line["ok"] for line in verdicts(verifier, saved(tmp_path / "t.rlog", played.restored))] == [True] * 3
    for name, (streams, _) in forgeries(played).items():
        faults = [line["fault"] for line in verdicts(verifier, saved(tmp_path / "t.rlog", streams)) if line["fault"]]
        assert "dice" in [fault["check"] for fault in faults], name
