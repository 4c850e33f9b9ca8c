"""The commands, in a thread of the test's own process, which saves starting an interpreter for each."""

import asyncio
import json

import pytest
from typer.testing import CliRunner

from rentier.cli.app import app
from rentier.errors import InputError, first_cause
from tests.identity.parts import announce, bytes_in
from tests.support.gateway import Caller, failure_of, serving


async def rentier(*arguments, **options):
    run = await asyncio.to_thread(CliRunner().invoke, app, [*map(str, arguments)], **options)
    if run.exception:
        raise first_cause(run.exception)
    assert (run.exit_code, run.stderr) == (0, "")
    return json.loads(run.stdout) if "--json" in arguments else run.stdout


async def test_a_token_made_in_a_new_folder_works_on_its_server_unless_it_was_revoked(tmp_path):
    data = ("--data", tmp_path / "data")
    [token] = (await rentier("token", "player", "--name", "Ada", *data)).splitlines()
    spare = await rentier("token", "Player", "--name", "ada", "--expires", "2h", "--fixed", "--json", *data)
    assert (
        await rentier("revoke", "-", *data, input=f"{spare['token']}\r\n") == f"The token {spare['id']} is revoked.\n"
    )
    async with serving(tmp_path / "data") as served:
        assert (await Caller(served.channel, token).get_grant()).grant.player_id == spare["player"]
        assert (await failure_of(Caller(served.channel, spare["token"]).get_grant()))[1] == "TOKEN_REVOKED"


@pytest.mark.parametrize("way", ["--data", "--server"])
async def test_the_commands_act_on_a_running_server(tmp_path, monkeypatch, way):
    monkeypatch.setenv("RENTIER_KEYS", str(tmp_path / "keys"))
    async with serving(tmp_path) as served:
        where = way, tmp_path if way == "--data" else served.address
        director = await rentier("token", "director", "--json", *where)
        made = await Caller(served.channel, director["token"]).create_game(seats=2)
        assert await rentier("code", made.game_id, *where) == f"{made.code}\n"
        ada = (await served.stranger.register(code=made.code, name="Ada", email="ada@example.org")).grant.player_id
        again = await rentier("token", "player", "--name", "ada", "--event", made.game_id, "--json", *where)
        assert (again["player"], again["event"]) == (ada, made.event_id)
        listed = await rentier("players", "--event", made.event_id, "--json", *where)
        assert listed == {"players": [{"id": ada, "name": "Ada", "event": made.event_id, "email": "ada@example.org"}]}
        assert (await rentier("revoke", director["id"], "--json", *where))["id"] == director["id"]
        assert (await rentier("revoke", "--player", ada, "--json", *where))["player"] == ada
        assert "is erased" in await rentier("erase", ada, *where)
        assert b"ada@" not in bytes_in(tmp_path)


async def test_tokens_are_listed_handed_over_and_revoked_and_a_code_is_replaced(served, tmp_path):
    data, (event, code) = ("--data", tmp_path), await announce(served)
    first, second = [await rentier("token", "director", "--name", name, "--json", *data) for name in ("Dee", "Sam")]
    link = await Caller(served.channel, first["token"]).issue_token(role="ROLE_PLAYER", event_id=event, name="Ada")
    [listed] = (await rentier("tokens", "--event", event, "--json", *data))["tokens"]
    assert (listed["id"], listed["name"], listed["issuer"]) == (link.grant.token_id, "Ada", first["id"])
    said = await rentier("revoke", first["id"], "--dry-run", *data)
    assert said.endswith("would be revoked.\nThat would end 1 link, 0 other tokens and 0 webhooks.\n")
    said = await rentier("revoke", first["token"], "--hand-over-to", second["id"], *data)
    assert said.endswith(f"The token {second['id']} takes over 1 link.\n")
    assert f"handed over to {second['id']}" in await rentier("tokens", "--all", *data)
    assert (await rentier("revoke", second["id"], "--json", *data))["links"] == 1
    assert await rentier("tokens", "--issuer", first["id"], *data) == "No such token is on record.\n"
    assert "revoke --untraced" in await rentier("revoke", "t" + "a" * 16, *data)
    assert "Every untraced link" in await rentier("revoke", "--untraced", "--event", event, *data)
    new = await rentier("code", event, "--replace", *data)
    assert new == await rentier("code", event, *data)
    assert (await failure_of(served.stranger.register(code=code, name="Bob")))[1] == "WRONG_CODE"
    await served.stranger.register(code=new, name="Bob")


async def test_a_mistake_is_named_and_changes_nothing(tmp_path):
    with pytest.raises(InputError, match="Nothing has been hosted"):
        await rentier("erase", "p1", "--data", tmp_path / "mistyped")
    assert not (tmp_path / "mistyped").exists()
    for call, cause in (
        ("token player", "needs --name"),
        ("token operator --expires 30", "such as 90m"),
        ("token operator --expires 2y", "from 1s to 1y"),
        ("token spectator --event nonesuch", "no tournament 'nonesuch'"),
        ("code nonesuch", "no tournament 'nonesuch'"),
        ("revoke", "either a token"),
        ("revoke junk", "is not whole"),
        ("revoke --player p1", "name the event too"),
        ("revoke --untraced", "one event at a time"),
        ("tokens --issuer Dee", "the id of a token"),
        ("erase Ada", "`rentier players` lists them"),
    ):
        with pytest.raises(InputError, match=cause):
            await rentier(*call.split(), "--data", tmp_path)
