import pytest

from rentier.bots import Bot
from rentier.client import Client, ConflictError, Order
from rentier.rules import End, Roll
from tests.release.upgrading import install_release


@pytest.mark.long
def test_the_client_plays_on_a_released_server_which_knows_no_orders(tmp_path, caplog):
    release, _ = install_release(tmp_path, {})
    assert release.run("keys").status == 0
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
