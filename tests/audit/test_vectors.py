import hmac
import json

import pytest

from rentier.audit import audit_file
from rentier.records.dice import Stream, VerifiableChance, _mix, commitment_to, derive, keyed_by
from rentier.rules.chance import DEEDS
from rentier.v1.game_pb2 import Seat
from tests.audit.vectors import FOLDER, derived_files

INDEX = json.loads((FOLDER / "index.json").read_text())


@pytest.mark.parametrize("vector", INDEX, ids=lambda vector: vector["file"])
def test_the_audit_finds_what_the_index_says(vector):
    assert audit_file(FOLDER / vector["file"]).seq == (vector["fault"] or {}).get("seq")


def test_the_bad_vectors_are_what_their_recipes_make():
    assert [name for name, content in derived_files().items() if (FOLDER / name).read_bytes() != content] == []
    assert {path.name for path in FOLDER.glob("*.rlog")} == {vector["file"] for vector in INDEX}


def test_the_figures_on_the_page_are_those_of_the_dice():
    secret = derive(bytes(range(32)), "game/1/1/1")
    seats = [Seat(player_id="p2", nonce=b"bob"), Seat(player_id="p10", nonce=b"\0\1"), Seat(player_id="p1")]
    mix, chance = _mix(seats), VerifiableChance(secret, seats)
    seat, deck = Stream(keyed_by(secret), mix + b"seat/0"), Stream(keyed_by(secret), mix + b"deck/chance")
    figures = [
        *map(
            bytes.hex, (secret, commitment_to(secret), mix, hmac.digest(secret, mix + b"seat/0" + bytes(8), "sha256"))
        ),
        " ".join("{}-{}".format(*chance.throw(0, (6, 6))) for _ in range(10)),
        " ".join(str(seat.below(40000)) for _ in range(4)),
        " ".join(str(deck.below(bound)) for bound in (16, 15, 14, 13)),
        " ".join(chance.draw(DEEDS, [str(value) for value in range(bound)]) for bound in (28, 27, 26, 25)),
    ]
    page = (FOLDER.parent / "log-format.md").read_text()
    assert [figure for figure in figures if f"`{figure}`" not in page] == []
