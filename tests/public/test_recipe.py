"""The recipe of docs/public-server.md: the unit's own command and settings, behind a real nginx with its own file."""

import asyncio
import json
import os
import re
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import grpc
import httpx
import pytest
from grpc import aio
from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect

from rentier.client.channel import open_channel
from tests.deploy.trial import assert_a_submission_passes_its_trial
from tests.public.recipe import IMPATIENCE_S, UNITS, Machine, program
from tests.public.test_ports import assert_is_only_for_players
from tests.support.command import ROOT, answer, rentier
from tests.support.gateway import PATIENT, Caller, answer_to
from tests.web.test_guest_games import made_until_refused, make

pytestmark = pytest.mark.long

RULES = ROOT / "deploy/prometheus/rentier-alerts.yml"


def run(name, *arguments):
    done = subprocess.run([program(name), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_systemd_accepts_the_units_and_rates_them_as_well_confined(tmp_path):
    machine = Machine(tmp_path)
    for unit in UNITS.iterdir():
        (tmp_path / unit.name).write_text(machine.text_of(unit))
    # It only warns of a line that it ignores.
    said = run("systemd-analyze", "verify", *(tmp_path / unit.name for unit in UNITS.iterdir()))
    assert "rentier" not in said
    for unit in tmp_path.glob("*.service"):
        most = 55 if unit.name == "rentier-runner.service" else 20  # the runner must be free to make sandboxes
        run("systemd-analyze", "security", "--offline=true", f"--threshold={most}", unit)


def test_promtool_accepts_the_rules_and_each_alert_fires_only_when_it_should():
    cases = ROOT / "tests/public/alert_cases.yml"
    run("promtool", "check", "config", "--lint-fatal", RULES.with_name("prometheus.yml"))
    run("promtool", "test", "rules", cases)
    alerts = set(re.findall(r"alert: (\w+)", RULES.read_text()))
    assert alerts == set(re.findall(r"alertname: (\w+)", cases.read_text()))
    assert alerts == set(re.findall(r"`(Rentier\w+)`", (ROOT / "docs/monitoring.md").read_text()))


def test_the_proxy_gives_grpc_the_visitors_address_whatever_the_visitor_claims(tmp_path):
    class Echo(grpc.GenericRpcHandler):
        def service(self, details):
            claims = [value for name, value in details.invocation_metadata if name == "x-forwarded-for"]
            return grpc.unary_unary_rpc_method_handler(lambda *_: ",".join(claims).encode())

    machine, server = Machine(tmp_path), grpc.server(ThreadPoolExecutor(1), [Echo()])
    server.add_insecure_port(f"127.0.0.1:{machine.ports[7600]}")
    server.start()
    with machine.proxy(), open_channel(machine.address, True, machine.certificate, None) as channel:
        seen = channel.unary_unary("/rentier.v1.Any/Call")(b"", metadata=[("x-forwarded-for", "192.0.2.1")])
    server.stop(0).wait()
    assert seen == b"127.0.0.1"


async def test_a_public_machine(tmp_path):
    machine = Machine(tmp_path)
    with machine.server(), machine.proxy():
        director = answer("token", "director", "--name", "dana", "--data", machine.data)["token"]
        async with open_channel(machine.address, True, machine.certificate, None, aio) as channel:
            await _pages_are_served(machine)
            await asyncio.gather(
                _a_guest_plays_after_a_silence(machine), _a_program_plays_after_a_silence(channel, director)
            )
            await _links_have_the_public_address(machine, Caller(channel, director))
            await _guests_are_limited_by_their_own_addresses(machine)
            await assert_is_only_for_players(channel, machine.data / "keys/cluster.secret")
        _operators_are_answered_only_on_the_machine(machine)
        _every_metric_of_the_alerts_is_served(machine)
        _the_timers_backup_restores_and_replaces_old_ones(machine)
        with machine.runner():
            keys = {"RENTIER_KEYS": str(machine.data / "keys")}
            assert_a_submission_passes_its_trial(f"127.0.0.1:{machine.ports[7600]}", keys, tmp_path)


def _tls(machine):
    return ssl.create_default_context(cafile=machine.certificate)


def _browser(machine, own_address="127.0.0.2", **headers):
    transport = httpx.AsyncHTTPTransport(verify=_tls(machine), local_address=own_address)
    headers |= {"origin": machine.site}
    return httpx.AsyncClient(base_url=machine.site, transport=transport, headers=headers, trust_env=False, timeout=60)


@asynccontextmanager
async def _socket(machine, path, **greeting):
    url = f"wss://{machine.address}{path}"
    async with connect(url, ssl=_tls(machine), origin=machine.site, proxy=None, ping_interval=None) as socket:
        await socket.send(json.dumps(greeting))
        yield socket


async def _pages_are_served(machine):
    async with _browser(machine) as http:
        front = await http.get("/")
        assert (front.status_code, "strict-transport-security" in front.headers) == (200, True)
        assert (await http.get(re.search(r'"(/static/[^"]+\.js)"', front.text)[1])).is_success
        assert [(await http.get(path)).status_code for path in ("/readyz", "/metrics")] == [200, 404]
        plain = await http.get(f"http://127.0.0.1:{machine.ports[80]}/join")
        assert plain.headers["location"] == "https://games.example.org/join"
        elsewhere = await http.post("/api/call/ListEvents", json={}, headers={"origin": "https://other.test"})
        assert elsewhere.status_code == 403


async def _a_guest_plays_after_a_silence(machine):
    async with _browser(machine) as http:

        async def post(path, **body):
            return (await http.post(path, json=body)).raise_for_status().json()

        setup = {"bots": ["buyer"], "max_rounds": 3, "clock": PATIENT}
        made = await post("/api/guest-game", seats=2, setup=setup)
        token = (await post("/api/call/Register", code=made["code"], name="gus"))["token"]
        http.headers["authorization"], moves = f"Bearer {token}", 0
        async with _socket(machine, f"/live/seats/{made['event_id']}", token=token) as seat:
            async for message in seat:
                said = json.loads(message)
                if prompt := said.get("prompt"):
                    await asyncio.sleep(0 if moves else 3 * IMPATIENCE_S)
                    action = {"game_id": made["game_id"], "prompt_id": prompt["id"], "command_id": prompt["command_id"]}
                    kind = prompt["default_command"].pop("kind")
                    await post("/api/call/Act", action=action | {"command": {kind: prompt["default_command"]}})
                    moves += 1
        assert (said, moves >= 3) == ({"done": True}, True)
        async with _socket(machine, f"/live/games/{made['game_id']}") as spectator:
            assert [json.loads(message) async for message in spectator][-1] == {"done": True}
        assert (await http.get(f"/api/events/{made['event_id']}/results.xlsx")).content.startswith(b"PK")


async def _a_program_plays_after_a_silence(channel, director):
    """On one stream, which this client would not open again if the proxy cut it."""
    setup = {"bots": ["buyer"], "max_rounds": 20, "clock": PATIENT, "seed": "1"}
    made = await Caller(channel, director).create_game(setup=setup, seats=2)
    player = Caller(channel, (await Caller(channel).register(code=made.code, name="pia")).token)
    stream = await player.sit()
    prompt = await stream.prompt()
    await asyncio.sleep(3 * IMPATIENCE_S)
    await stream.send(answer_to(prompt))
    await stream.play(lambda prompt: prompt.default_command)
    assert any(update.over for update in stream.updates)
    assert len(stream.outcomes) >= 20
    stream.close()


async def _links_have_the_public_address(machine, director):
    made = await director.create_tournament(setup={"name": "Cup"})
    await Caller(director.channel).register(code=made.code, name="ann")
    options = "--address", machine.address, "--tls", "--site", machine.site, "--data", machine.data
    [link] = answer("tournament", "links", made.tournament_id, *options)["links"]
    assert link["command"].startswith(f"rentier play --server {machine.address} --tls --token ")
    async with _browser(machine, authorization=f"Bearer {director.token}") as http:
        from_the_page = await http.post(f"/api/events/{made.tournament_id}/links.json", json={"site": machine.site})
        for url in (link["link"], from_the_page.json()["links"][0]["link"]):
            page, token = url.split("#token=")
            assert (page, (await http.get(page)).status_code) == (f"{machine.site}/join", 200)
            assert (await Caller(director.channel, token).get_grant()).grant.name == "ann"


async def _guests_are_limited_by_their_own_addresses(machine):
    async with _browser(machine, "127.0.0.3") as first, _browser(machine, "127.0.0.4") as second:
        assert len(await made_until_refused(first)) == 60
        first.headers["x-forwarded-for"], second.headers["x-forwarded-for"] = "192.0.2.1", "127.0.0.3"
        assert await made_until_refused(first) == []
        assert (await make(second)).is_success


def _operators_are_answered_only_on_the_machine(machine):
    secret = {"RENTIER_DATA": str(machine.data)}
    assert answer("status", "--server", f"127.0.0.1:{machine.ports[7600]}", env=secret)["ok"]
    from_outside = "status", "--server", machine.address
    assert "speaks only TLS" in rentier(*from_outside, env=secret).refusal(1)
    trusting = secret | {"RENTIER_TLS_CA_FILE": str(machine.certificate)}
    assert "is for players" in rentier(*from_outside, env=trusting).refusal()


def _every_metric_of_the_alerts_is_served(machine):
    families = list(text_string_to_metric_families(machine.monitored("/metrics").text))
    endings = {"counter": "_total", "histogram": "_bucket"}
    served = {family.name + endings.get(family.type, "") for family in families}
    assert set(re.findall(r"rentier_\w+", RULES.read_text())) <= served
    values = {sample.name: sample.value for family in families for sample in family.samples}
    disk = os.statvfs(machine.data)
    assert values["rentier_disk_size_bytes"] == disk.f_blocks * disk.f_frsize > values["rentier_disk_free_bytes"] > 0
    assert values["rentier_data_bytes"] > 0
    assert values["rentier_ready"] == 1


def _the_timers_backup_restores_and_replaces_old_ones(machine):
    commands = machine.commands_of("rentier-backup.service")
    (old := machine.backups / "old.backup").touch()
    os.utime(old, (0, 0))
    for command in commands:
        subprocess.run(**command, check=True)
    [backup] = machine.backups.iterdir()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d{6}Z\.backup", backup.name)
    assert rentier("restore", backup, "--data", "restored").status == 0
    assert answer("keys", "--data", "restored")["current"] == answer("keys", "--data", machine.data)["current"]
