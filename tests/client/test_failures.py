"""A remote bot's failures reach the log, and so the organiser."""

from dataclasses import replace

import pytest

from rentier.audit.game import audit_entries
from rentier.bots import Bot, Buyer
from rentier.bots.roster import load_roster
from rentier.client import UnauthenticatedError
from rentier.game import host_duties
from rentier.platform.paging import every_page
from rentier.records.keys import Keyring
from rentier.server.wiring import Services
from rentier.tools.terminal.report import say_failures
from rentier.tournament.creation import new_with_field
from rentier.v1 import game_pb2 as g
from rentier.v1.archive_service_pb2 import ListLapsesRequest
from rentier.v1.commands_pb2 import Command
from tests.services.test_host_duties import PATIENT
from tests.support.games import KEY, play, records_of
from tests.support.hosting import application, result_of
from tests.support.timed import TimedTable


def failing_in(method, calls):
    def fail(self, view):
        calls.append(method)
        raise KeyError("/home/ann/secret")

    return type("Failing", (Bot,), {method: fail})


@pytest.mark.parametrize("method", ["on_roll", "on_auction", "on_claim"])
def test_each_failure_is_logged_counted_and_told(host, capsys, monkeypatch, method):
    monkeypatch.setattr(host_duties, "CLAIM_WINDOW_MS", 250)
    options = ["rent=claimed", "dealt_deeds=4"] if method == "on_claim" else []
    calls, client, made = [], host.player(), host.table(max_rounds=15, options=options)
    [result] = client.play(failing_in(method, calls), client.join(made.game_id))
    host.audited(made.game_id)
    [lapses] = host.call(ListLapsesRequest(tournament_id=made.event_id)).lapses
    assert (lapses.name, lapses.cause, lapses.detail) == (result.name, g.CAUSE_BOT_ERROR, f"{method} raised KeyError")
    assert lapses.count == result.defaults == len(calls)
    say_failures([result])
    assert f": {method} raised KeyError: '/home/ann/secret'" in capsys.readouterr().out


def test_a_hosted_bots_failure_to_claim_is_logged():
    calls = []
    entries = play((failing_in("on_claim", calls), Buyer), rent="claimed", dealt_deeds=4, max_rounds=20)
    assert sum(len(record.lapses) for record in records_of(entries)) == len(calls) > 0
    assert audit_entries(entries, "g").ok


def test_a_report_is_taken_only_of_a_bots_own_failure_and_with_the_default():
    table = TimedTable(**PATIENT)
    table.act(table.prompt(), failure={"cause": g.CAUSE_NO_SHOW})
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    table.act(prompt, Command(buy={}), failure={"cause": g.CAUSE_BOT_ERROR})
    assert table.lapses() == []
    table.act(table.prompt(), failure={"seat": 1, "cause": g.CAUSE_BOT_ERROR, "detail": "x" * 999})
    assert [(lapse.seat, len(lapse.detail)) for record in table.records for lapse in record.lapses] == [(0, 200)]
    table.assert_audits()


def test_a_result_is_kept_when_the_client_can_no_longer_ask_for_rulings(host, caplog, monkeypatch):
    def revoked(*call):
        raise UnauthenticatedError("The token has been revoked.")

    monkeypatch.setattr("rentier.client.client.fetch_results", revoked)
    client, game = host.player(), host.table().game_id
    [result] = client.play(Buyer, client.join(game))
    assert result.place
    assert "as they stood on the board" in caplog.text


async def test_lapses_are_added_up_for_each_entrant_and_given_in_pages(log, database):
    roster = load_roster()
    roster["buyer"] = replace(roster["buyer"], kind=failing_in("on_roll", calls := []))
    services, request = Services(log, database, Keyring([KEY]), roster), application(4, bots=["buyer"], max_rounds=3)
    async with services.running():
        await result_of(services.tournament, request)
        asked = ListLapsesRequest(tournament_id=new_with_field(request).tournament_id, page_size=3)
        pages = [page.lapses async for page in every_page(services.archive.list_lapses, asked)]
    assert [[each.games for each in page] for page in pages] == [[2, 2, 2], [2]]
    assert sum(each.count for page in pages for each in page) == len(calls)
