import sqlite3
from contextlib import closing

import pytest

from rentier.bots import Bot
from rentier.client import Client, ConflictError, Order
from rentier.rules import End, Roll
from tests.release.upgrading import install_release
from tests.support.command import write_sheet


@pytest.fixture(scope="module")
def installations(tmp_path_factory):
    release, current = install_release(tmp_path_factory.mktemp("installations"), {})
    assert release.run("keys").status == 0
    return release, current


@pytest.mark.long
def test_the_client_plays_on_a_released_server_which_knows_no_orders(installations, tmp_path, caplog):
    release, _ = installations
    with release.serving():
        token = release.ask("token", "player", "--name", "Ann")["token"]
        with Client(release.address, token, receipts=tmp_path / "receipts") as client:
            [result] = client.play(Bot, client.create_game(["buyer"], clock="days", max_rounds=5).id)
            assert (result.defaults, len(result.ranking)) == (0, 2)

            with client.seat(client.create_game(["buyer"], clock="days", seed=1).id) as seat:
                with pytest.raises(ConflictError):
                    seat.set_orders(Order("roll"))
                while (view := seat.wait()).waiting != "roll":
                    seat.act(view.legal.commands[0])
                assert seat.act(Roll(), End()).count == 1
    assert not any("receipt" in message for message in caplog.messages)


@pytest.mark.long
def test_new_tables_are_built_beside_those_that_a_released_server_answers_from(installations):
    release, current = installations

    def tables():
        with closing(sqlite3.connect(release.folder / "rentier-data/projections.sqlite")) as database:
            return dict(database.execute("SELECT name, rootpage FROM sqlite_master WHERE type = 'table'"))

    call = ["tournament", "run", write_sheet(release.folder / "sheet.csv", 4), "--rounds", 1, "--option=max_rounds=3"]
    with release.serving():
        release.ask(*call, "--seed", 1)
        old = tables()
        assert current.run("rebuild").status == 0
        later = release.ask(*call, "--seed", 2)
        both = tables()
    assert old.items() < both.items()
    with current.serving():
        assert later["tables"][0]["game"] in [game["id"] for game in current.ask("games")["games"]]
        while tables().keys() & old.keys():
            assert current.ask("status")
    assert tables().items() == both.items() - old.items()
