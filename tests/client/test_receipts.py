import pytest

from rentier.audit import audit_file, audit_tournament
from rentier.bots import Cautious
from rentier.game import receipts
from tests.client.hosts import moves_of
from tests.support.command import answer, rentier


def play(host, **options):
    client, game = host.player(**options), host.table(bots=["random"], max_rounds=12).game_id
    client.join(game)
    [result] = client.play(Cautious, game, orders=False)
    return client, game, moves_of(result.seat, host.audited(game))


@pytest.mark.long
def test_a_receipt_is_kept_for_each_move_and_for_the_seal(host, tmp_path, caplog):
    client, game, moves = play(host)
    client.export(game, tmp_path / "g.rlog")
    client.export(game.split("-")[0], tmp_path / "t.rlog")
    assert {"Bid", "Pass"} & {type(move).__name__ for move in moves}
    report = audit_file(tmp_path / "g.rlog", receipts=tmp_path / "receipts")
    assert (report.ok, report.receipts, caplog.messages) == (True, len(moves) + 1, [])
    assert audit_tournament(tmp_path / "t.rlog", receipts=tmp_path / "receipts", partial=True).games == (report,)
    call = ("audit", game, "--server", host.address, "--token", client.token, "--receipts")
    assert answer(*call, tmp_path / "receipts")["games"][0]["receipts"] == len(moves) + 1
    play(host, receipts=tmp_path / "others")
    assert "None of those receipts" in rentier(*call, tmp_path / "others").refusal()


def test_they_can_be_done_without(host, tmp_path):
    play(host, receipts=False)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("trouble", ["no valid receipt", "cannot be kept"])
def test_trouble_with_them_is_told_once_and_stops_no_game(host, tmp_path, caplog, monkeypatch, trouble):
    if trouble == "cannot be kept":
        (tmp_path / "receipts").touch()
    else:
        monkeypatch.setattr(receipts, "sign_together", lambda claims, key: [b""] * len(claims))
    play(host)
    assert [trouble in message for message in caplog.messages] == [True]
