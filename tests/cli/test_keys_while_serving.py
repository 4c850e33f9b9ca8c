"""`rentier keys` on a data folder whose keys have gone while its server runs."""

import asyncio
import shutil

import pytest

from rentier.cli.operating import keys
from rentier.errors import InputError
from rentier.platform.rpc.credentials import Credentials
from tests.support.gateway import serving


@pytest.mark.long
@pytest.mark.parametrize(("lost", "replace_lost"), [("keys", True), ("keys/cluster.secret", True), ("keys", False)])
async def test_nothing_is_replaced_until_the_server_is_stopped(tmp_path, lost, replace_lost):
    data = tmp_path / "data"
    async with serving(data) as server:
        if replace_lost:
            await server.caller("player", "ann")
        shutil.move(data / lost, tmp_path / "backup")
        with pytest.raises(InputError, match=r"is running on .*backup.*stop the running"):
            await asyncio.to_thread(keys.run, False, replace_lost, data, True)
        assert not (data / lost).exists()
    await asyncio.to_thread(keys.run, False, replace_lost, data, True)
    assert (data / "keys/cluster.secret").exists()


def test_the_message_about_a_missing_secret_names_both_remedies(tmp_path):
    with pytest.raises(InputError, match=r"backup.*`rentier keys --replace-lost`"):
        Credentials(tmp_path / "cluster.secret")
