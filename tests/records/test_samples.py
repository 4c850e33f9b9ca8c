"""What a release has stored must open in every later one.

Add samples for whatever the next release will be the first to store, and never change one that has been released.
"""

import json
import shutil
from pathlib import Path

import pytest

from rentier.audit import audit_file
from rentier.platform.key_folder import ensure_secret
from rentier.records import codec
from rentier.records.logfile import pack, unpack
from tests.support.command import answer
from tests.support.games import play, records_of, save_key
from tests.support.gateway import answer_to, failure_of, serving
from tests.support.hosting import audit_stored

SAMPLES = Path(__file__).parent / "samples"
GAME_FILES = sorted(SAMPLES.glob("*/*.rlog"))


@pytest.mark.parametrize("path", GAME_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_exported_game_audits_and_ends_as_it_did(path):
    assert audit_file(path).reason is None
    assert answer("show", path) == json.loads((path.parent / "positions.json").read_text())[path.name]


def test_the_samples_hold_every_kind_of_command_and_event():
    records = []
    for path in GAME_FILES:
        with path.open("rb") as file:
            records += records_of(list(unpack(file)))
    assert {event.WhichOneof("kind") for record in records for event in record.events} == set(codec.EVENTS)
    commands = {record.command.WhichOneof("kind") for record in records if record.HasField("command")}
    assert commands == set(codec.COMMANDS) - {"bid", "pass"}  # those are stored inside close_auction


async def test_a_stored_game_with_a_clock_goes_on_from_its_open_prompt_and_its_tournament_from_its_acts(tmp_path):
    save_key(tmp_path)
    ensure_secret(tmp_path / "keys/cluster.secret")
    shutil.copy(SAMPLES / "2/log.sqlite", tmp_path)
    async with serving(tmp_path) as server:
        id_ = "m4mv6id6ti7p"
        ann = await server.caller("player", "Ann", id_, player_id="p6")
        points = {line.name: line.placed.points for line in (await ann.list_standings(tournament_id=id_)).standings}
        assert points == {"buyer": 12, "Ann": 12, "buyer 2": 12, "buyer 3": 12, "buyer 4": 6, "late": 2, "buyer 5": 0}
        assert "upheld protest" in " ".join(line.text for line in (await ann.list_acts(tournament_id=id_)).acts)
        player_stream = await ann.sit()
        prompt = await player_stream.prompt()
        assert (prompt.game_id, prompt.id, prompt.command_id) == (f"{id_}-2-1", 14, "14.3")
        await player_stream.send(answer_to(prompt))
        await player_stream.play()
        await failure_of(ann.watch_game(game_id=f"{id_}-2-2"))
        games = (await ann.list_games()).games
        assert len([await server.audited(game.game_id) for game in games]) == 4
        report = await audit_stored(server.services, id_, partial=True)
        assert (report.reason, report.ok, len(report.games)) == (None, True, 4)


@pytest.mark.parametrize("bots", [("buyer",) * 4, ("trader", "buyer", "cautious", "random")])
def test_a_turn_takes_at_most_400_bytes(bots):
    """In an exported file, which unlike the embedded log is not compressed, and with a hosted game's length of id."""
    games = [play(bots, seed=seed) for seed in range(4)]
    turns = sum(event.HasField("turn_began") for game in games for r in records_of(game) for event in r.events)
    longer_id = len("phpce5fm-10-2500") - len("g")
    assert sum(len(pack(game)) + longer_id * len(game) for game in games) / turns <= 400
