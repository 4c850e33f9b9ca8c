"""The commands for tokens and accounts, with the cluster's secret."""

import pytest

from rentier.errors import InputError
from rentier.platform.clock import system_clock
from rentier.platform.settings import Settings
from rentier.platform.tokens import Identity
from rentier.server.token_issuers import load_tokens
from rentier.v1.account_service_pb2 import ListRevocationsRequest
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_PLAYER
from tests.identity.parts import DAY_MS, announce, bytes_in, holder, rentier, revoked, with_links
from tests.support.gateway import Caller, failure_of, serving

pytestmark = pytest.mark.long  # these start processes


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
    assert (
        await rentier("tokens", "--issuer", first["id"], *data) == "No working token matches; --all adds the others.\n"
    )
    assert "revoke --untraced" in await rentier("revoke", "t" + "a" * 16, "--force", *data)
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
        ("token player --player Ada", "give a name with --name"),
        ("token operator --expires 30", "such as 90m"),
        ("token operator --expires 2y", "from 1s to 1y"),
        ("token spectator --event nonesuch", "no tournament 'nonesuch'"),
        ("code nonesuch", "no tournament 'nonesuch'"),
        ("revoke", "either a token"),
        ("revoke junk", "is not whole"),
        ("revoke junk --event cup", "names its own event"),
        ("revoke --player p1", "name the event too"),
        ("revoke --untraced", "one event at a time"),
        ("tokens --issuer Dee", "the id of a token"),
        ("erase Ada", "`rentier players`"),
    ):
        with pytest.raises(InputError, match=cause):
            await rentier(*call.split(), "--data", tmp_path)


def mistyped(id_):
    return id_[:-1] + ("a" if id_[-1] != "a" else "b")


async def test_an_id_that_is_not_on_record_is_refused(served, tmp_path):
    (event, _, link), ada = await with_links(served, "Ann"), await served.caller("player", "Ada")
    for call in (
        f"revoke {mistyped(ada.grant.token_id)}",
        f"revoke {mistyped(ada.grant.token_id)} --dry-run",
        f"revoke {(await link.get_grant()).grant.token_id}_1",
        f"revoke --player {mistyped(ada.grant.player_id)}",
        f"revoke --player {ada.grant.player_id} --event {event}",  # she has nothing in that event
        f"revoke --player p11 --event {event}",
        f"erase {mistyped(ada.grant.player_id)}",
        f"erase p11 --event {event}",
    ):
        with pytest.raises(InputError, match=r"is on record.*--force") as refusal:
            await rentier(*call.split(), "--data", tmp_path)
        assert refusal.value.reason == "NOT_ON_RECORD"
    assert not (await served.services.account.list_revocations(ListRevocationsRequest())).revocations
    for said in ("is erased", "has no account"):  # a repeat is no mistake
        assert said in await rentier("erase", ada.grant.player_id, "--data", tmp_path)


async def test_a_token_that_was_never_put_on_record_can_be_revoked(served, tmp_path):
    data, (event, director, _) = ("--data", tmp_path), await with_links(served, "Ann")
    await director.direct(tournament_id=event, act={"enter": {"signups": [{"name": "Bob"}]}})
    tokens, now_ms = load_tokens(Settings(data=tmp_path)), system_clock()

    def untraced(letter, **claims):
        who = Identity(
            token_id="t" + letter * 16, issued_ms=now_ms, expires_ms=now_ms + DAY_MS, untraced=True, **claims
        )
        return Caller(served.channel, tokens.sign(who))

    by_id, whole = untraced("a", role=ROLE_DIRECTOR), untraced("b", role=ROLE_DIRECTOR)
    entrant = untraced("c", role=ROLE_PLAYER, event_id=event, player_id="p2")
    unknown = untraced("d", role=ROLE_PLAYER, player_id="o" + "d" * 24)
    await rentier("revoke", "t" + "a" * 16, "--force", *data)
    await rentier("revoke", whole.token, *data)
    assert "no working token on record" in await rentier("revoke", "--player", "p2", "--event", event, *data)
    await rentier("revoke", "--player", "o" + "d" * 24, "--force", *data)
    assert all(await revoked(by_id, whole, entrant, unknown))


async def test_tokens_of_a_replaced_secret_are_not_listed_as_valid_until_it_is_restored(tmp_path):
    data, secret_file = ("--data", tmp_path), Settings(data=tmp_path).secret_path

    async def states(*options):
        return {x["name"]: x["state"] for x in (await rentier("tokens", *options, "--json", *data))["tokens"]}

    old = await rentier("token", "director", "--name", "Old", "--json", *data)
    await rentier("token", "player", "--name", "Ada", *data)
    lost = secret_file.rename(tmp_path / "lost")
    await rentier("keys", "--replace-lost", *data)
    new = await rentier("token", "director", "--name", "New", "--json", *data)
    assert await states() == {"New": "valid"}
    assert await states("--all") == {"Old": "secret_replaced", "Ada": "secret_replaced", "New": "valid"}
    with pytest.raises(InputError, match="no longer works"):
        await rentier("revoke", new["id"], "--hand-over-to", old["id"], *data)
    assert (
        await rentier(
            "revoke",
            "--player",
            (await rentier("players", "--json", *data))["players"][0]["id"],
            "--dry-run",
            "--json",
            *data,
        )
    )["links"] == 0
    lost.replace(secret_file)
    assert await states() == {"Old": "valid", "Ada": "valid"}


async def test_the_list_names_a_sheets_entrants_and_says_which_tokens_came_from_the_code(served, tmp_path):
    data, (event, director, *_) = ("--data", tmp_path), await with_links(served, "Ann", "Bob")
    await holder(served, served.stranger.register(code=(await director.get_code(tournament_id=event)).code, name="Cy"))
    listed = (await rentier("tokens", "--json", *data))["tokens"]
    players = {(x["name"], x["issuer_name"], x["from_code"]) for x in listed if x["player"]}
    assert players == {("Ann", "Dee", False), ("Bob", "Dee", False), ("Cy", "", True)}
    with pytest.raises(InputError, match=f"`rentier tokens --event {event}`"):
        await rentier("revoke", "--player", "Ann", "--event", event, *data)
    table = await rentier("tokens", "--event", event, *data)
    assert "Ann p1" in table
    assert [("the event's code" in row, "the host" in row) for row in table.splitlines() if "Cy" in row] == [
        (True, False)
    ]


async def test_a_successors_list_has_the_links_that_they_took_over(served, tmp_path):
    data, (event, first, _) = ("--data", tmp_path), await with_links(served, "Ann")
    second, third = [await served.caller("director", event_id=event) for _ in range(2)]
    await first.issue_token(role="ROLE_SPECTATOR")
    await (await holder(served, first.issue_token(role="ROLE_DIRECTOR"))).issue_token(role="ROLE_PLAYER", name="Bob")
    await second.issue_token(role="ROLE_PLAYER", name="Cy")
    for leaving, successor in ((first, second), (second, third)):
        await leaving.revoke_token(successor=successor.token)
        listed = await rentier("tokens", "--issuer", successor.grant.token_id, "--all", "--json", *data)
        assert sorted(x["name"] for x in listed["tokens"]) == ["Ann", "Bob", "Cy"]
