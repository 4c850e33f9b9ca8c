"""`token`, `tokens`, `revoke` and `code` for a director, who has a token and not the cluster's secret."""

import pytest

from rentier.cli.directing import routes
from rentier.errors import ForbiddenError, InputError
from tests.identity.parts import announce, rentier, revoked, with_links
from tests.support.certificates import make_certificate
from tests.support.gateway import Caller, serving


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """The current folder, which has no data folder and no secret."""
    (folder := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize(
    "way", ["options", *(pytest.param(x, marks=pytest.mark.long) for x in ("environment", "usual server"))]
)
async def test_a_director_issues_lists_and_revokes_and_replaces_the_code(served, monkeypatch, elsewhere, way):
    event, director, ann = await with_links(served, "Ann")
    access = ("--server", served.address, "--token", director.token) if way == "options" else ()
    if way != "options":
        monkeypatch.setenv("RENTIER_TOKEN", director.token)
    if way == "environment":
        monkeypatch.setenv("RENTIER_SERVER", served.address)
    monkeypatch.setattr(routes, "USUAL_SERVER", served.address)

    made = await rentier("token", "spectator", "--name", "Sue", "--json", *access)
    listed = (await rentier("tokens", "--issuer", director.grant.token_id, "--json", *access))["tokens"]
    assert [(x["name"], x["event"]) for x in listed] == [("Sue", event), ("Ann", event)]
    assert await rentier("revoke", made["token"], *access) == f"The token {made['id']} is revoked.\n"
    assert f"p1 has been given for {event} is revoked" in await rentier("revoke", "--player", "p1", *access)
    assert all(await revoked(Caller(served.channel, made["token"]), ann))
    old, new = await rentier("code", event, *access), await rentier("code", event, "--replace", *access)
    assert old != new == f"{(await director.get_code(tournament_id=event)).code}\n"
    with pytest.raises(InputError, match="--force"):
        await rentier("revoke", "t" + "a" * 16, *access)
    assert not list(elsewhere.iterdir())


async def test_a_token_that_is_given_has_only_its_own_rights_even_beside_the_secret(served, tmp_path):
    (event, _), director = await announce(served), await served.caller("director")
    access = ("--data", tmp_path, "--token", director.token)
    with pytest.raises(ForbiddenError, match="Only an operator"):
        await rentier("token", "operator", *access)
    made = await rentier("token", "spectator", "--event", event, "--json", *access)
    assert (await rentier("revoke", made["id"], "--event", event, "--json", *access))["id"] == made["id"]


@pytest.mark.parametrize("way", ["--data", "--server"])
async def test_the_secret_is_used_whatever_token_is_exported(served, tmp_path, monkeypatch, way):
    monkeypatch.setenv("RENTIER_KEYS", str(tmp_path / "keys"))
    where = way, tmp_path if way == "--data" else served.address
    for exported in ("junk", (await served.caller("player", "Bob")).token, (await served.caller("director")).token):
        monkeypatch.setenv("RENTIER_TOKEN", exported)
        token = (await rentier("token", "player", "--name", "ann", *where)).strip()
        assert (await Caller(served.channel, token).get_grant()).grant.name == "ann"


async def test_an_exported_players_token_does_not_keep_a_new_folder_from_being_made(served, monkeypatch, elsewhere):
    monkeypatch.setattr(routes, "USUAL_SERVER", served.address)
    monkeypatch.setenv("RENTIER_TOKEN", (await served.caller("player", "Bob")).token)
    await rentier("token", "player", "--name", "ann")
    assert [x["name"] for x in (await rentier("tokens", "--json"))["tokens"]] == ["ann"]
    assert (elsewhere / "rentier-data").is_dir()


async def test_the_options_for_tls_reach_a_server_with_a_token_or_with_the_secret(tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path / "tls")
    async with serving(tmp_path, tls_cert_file=certificate, tls_key_file=key) as served:
        operator = await served.caller("operator", "Olga")
        where = ("--server", served.address, "--tls-ca-file", certificate)
        assert "Olga" in await rentier("tokens", *where, "--token", operator.token)
        monkeypatch.setenv("RENTIER_KEYS", str(tmp_path / "keys"))
        monkeypatch.setenv("RENTIER_TOKEN", "junk")
        assert "Olga" in await rentier("tokens", *where)
