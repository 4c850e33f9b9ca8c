"""A cheating host has the key, so each of these tournaments has valid chains and seals throughout."""

import base64
from dataclasses import replace
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.audit.receipts import Receipts
from rentier.bots import Bot
from rentier.domain.pairing.competition import Competition
from rentier.domain.tournament import next_records
from rentier.game.live_game import LiveGame
from rentier.records.dice import commitment_to
from rentier.records.keys import HostKey
from rentier.records.receipts import sign_together
from rentier.rules import HOST, Fine
from rentier.tournament import entry_checks
from rentier.v1.act_pb2 import Act
from rentier.v1.receipt_pb2 import Claim
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support import tournaments
from tests.support.games import KEY, records_of, reseal
from tests.support.hosting import application, audit_streams
from tests.support.size import sized
from tests.support.tournaments import host, play_out

REQUEST = application(8, max_rounds=4)
FIXTURES = []
OWN, *GAMES = host(REQUEST, lambda fixture: FIXTURES.append(fixture) or fixture)
ID = TournamentRecord.FromString(OWN[0]).tournament_id


@pytest.fixture
def records():
    return records_in(OWN)


def records_in(own):
    return list(map(TournamentRecord.FromString, own[:-1]))


def of_kind(records, kind):
    return [record for record in records if record.HasField(kind)]


def fault(records, games=GAMES):
    report = audit_streams([reseal(records), *games])
    assert report.ok == (report.reason is None)
    return report.seq, report.reason


def faults_of_games(streams):
    report = audit_streams(streams)
    assert not report.ok
    return [(game.game_id.removeprefix(ID), game.seq, game.reason) for game in report.games if not game.ok]


def test_the_honest_tournament_passes_in_any_order_of_games(records):
    report = audit_streams([reseal(records), *reversed(GAMES)])
    assert (report.ok, report.finished, report.rounds, len(report.games)) == (True, True, 2, 4)
    assert (report.tournament_id, report.host_key, report.notes) == (ID, KEY.public.hex(), ())


def test_a_rigged_pairing_with_all_that_follows_from_it(monkeypatch):
    def rigged(competition, fair=Competition.pair):
        paired = fair(competition)
        if competition.round:
            (one, *first), (other, *second) = paired.tables
            paired.tables[:] = (other, *first), (one, *second)
        return paired

    with monkeypatch.context() as patch:
        patch.setattr(Competition, "pair", rigged)
        streams = host(REQUEST)
    found, fair = (of_kind(records_in(own), "table_seated")[2] for own in (streams[0], OWN))
    said, meant = (", ".join(seat.name for seat in each.table_seated.seats) for each in (found, fair))
    report = audit_streams(streams)
    assert (report.seq, all(game.ok for game in report.games)) == (found.seq, True)
    assert report.reason == (
        f"it has [{said} at table 1 of round 2] where the pairing gives [{meant} at table 1 of round 2]"
    )


def test_a_chosen_lot(monkeypatch):
    monkeypatch.setattr(
        entry_checks, "lot_of", lambda secret, id_: 0 if id_ == "p3" else next_records.lot_of(secret, id_)
    )
    report = audit_streams(host(REQUEST))
    assert (report.seq, report.reason) == (3, "the lot of bot 2 is not the one that the secret gives")


def test_a_chosen_nonce(monkeypatch):
    monkeypatch.setattr(entry_checks, "hosted_nonce", lambda secret, id_: b"lucky")
    report = audit_streams(host(REQUEST))
    assert (report.seq, "the nonce of bot 0" in report.reason) == (1, True)


def test_an_omitted_game(records):
    seq = of_kind(records, "table_seated")[1].seq
    assert fault(records, [GAMES[0], *GAMES[2:]]) == (seq, f"its game {ID}-1-2 is missing")
    assert fault(records, GAMES[:1]) == (seq, f"its game {ID}-1-2 is missing, and so are 2 more")


def test_a_game_omitted_from_the_tournaments_own_log_too(records):
    kept = [record for record in records if f"{ID}-2-2" not in str(record)]
    seq, reason = fault(kept, GAMES[:3])
    assert (seq, reason.endswith("at table 2 of round 2]")) == (of_kind(records, "table_seated")[3].seq, True)


def test_a_result_that_is_not_waited_for(records):
    last = of_kind(records, "table_decided")[-1]
    records.remove(last)
    assert fault(records) == (last.seq, 'it moves the tournament on too soon: "Round 2 waits for 1 table."')


def test_an_added_game_and_one_given_twice():
    added = play_out(replace(FIXTURES[0], game_id=f"{ID}-1-3"))
    assert faults_of_games([OWN, *GAMES, added, GAMES[0]]) == [
        ("-1-3", 0, "the tournament never seated this game, so it has been added"),
        ("-1-1", 0, "the file holds this game twice"),
    ]


def test_a_game_swapped_for_another_with_the_same_dice(records):
    other, seq = play_out(replace(FIXTURES[0], bots=[Bot] * 4)), of_kind(records, "table_decided")[0].seq
    assert faults_of_games([OWN, other, *GAMES[1:]]) == [
        ("-1-1", len(other) - 2, f"the tournament counts another log of it in record {seq}, so it was swapped")
    ]


def meddled(change):
    def meddle(fixture):
        return (change(fixture) or fixture) if fixture.game_id.endswith("-2-1") else fixture

    return faults_of_games(host(REQUEST, meddle))


def test_a_game_with_dice_of_its_own():
    def change(fixture):
        fixture.opening.dice_commitment = commitment_to(bytes(32))
        return replace(fixture, secret=bytes(32))

    assert meddled(change) == [("-2-1", 0, "its dice do not derive from the secret that the tournament committed to")]


@pytest.mark.parametrize(
    ("what", "change"),
    [
        ("options", lambda fixture: setattr(fixture.opening.options, "start_cash", 9000)),
        ("seats", lambda fixture: fixture.opening.seats.reverse()),
        ("seats", lambda fixture: setattr(fixture.opening.seats[0], "nonce", b"lucky")),
    ],
)
def test_a_game_on_other_terms(records, what, change):
    seq = of_kind(records, "table_seated")[2].seq
    assert meddled(change) == [("-2-1", 0, f"it does not have the {what} that the tournament gives it in record {seq}")]


def test_a_player_resigned_by_the_host_with_no_act(monkeypatch):
    def start(match, now_ms, honestly=LiveGame.start):
        honestly(match, now_ms)
        match.remove(["p1"] * match.id.endswith(("-2-1", "-2-2")), now_ms)

    monkeypatch.setattr(LiveGame, "start", start)
    streams = host(REQUEST)
    [(_, seq, reason)] = faults_of_games(streams)
    assert (seq, reason) == (1, "it resigns for bot 0, whom no act had taken out of the game")


def test_a_fine_with_no_act(monkeypatch):
    def start(match, now_ms, honestly=LiveGame.start):
        honestly(match, now_ms)
        if match.id.endswith("-2-1"):
            match._enact(now_ms, HOST, Fine(0), ())

    monkeypatch.setattr(LiveGame, "start", start)
    [(_, seq, reason)] = faults_of_games(host(REQUEST))
    assert seq == 1
    assert reason.endswith("which no act of a director called for")


def test_a_wrong_ranking_with_all_that_follows_from_it(monkeypatch):
    def certify(account, seal, stored, honestly=tournaments.GameAccount.certify):
        certificate = honestly(account, seal, stored)
        if seal.game_id.endswith("-1-2"):
            certificate.ranking.reverse()
        return certificate

    monkeypatch.setattr(tournaments.GameAccount, "certify", certify)
    streams = host(REQUEST)
    report, game = audit_streams(streams), records_of(streams[2])
    names = [game[0].opening.seats[seat].name for seat in game[-1].events[-1].game_ended.ranking]
    assert report.seq == of_kind(records_in(streams[0]), "table_decided")[1].seq
    assert report.reason == (
        f"it has the order {', '.join(names[::-1])} for game {ID}-1-2, "
        f"where the game's log gives the order {', '.join(names)}"
    )


def test_a_finished_game_passed_off_as_void(monkeypatch):
    monkeypatch.setattr(tournaments.GameAccount, "flaw", "the books are lost")
    assert audit_streams(host(REQUEST)).reason.startswith(f"it has a void table for game {ID}-1-1, where")


def test_a_halted_game_passes_and_is_named(monkeypatch):
    def finish(match, honestly=tournaments.finish):
        return match.stop(1000, "a fire drill") if match.id.endswith("-1-1") else honestly(match)

    monkeypatch.setattr(tournaments, "finish", finish)
    report = audit_streams(host(REQUEST))
    assert (report.ok, report.notes) == (True, (f"The host halted 1 game without a result: {ID}-1-1.",))


def test_wrong_standings(records):
    first, second = of_kind(records, "placed")[:2]
    first.placed.player_id, second.placed.player_id = second.placed.player_id, first.placed.player_id
    seq, reason = fault(records)
    assert (seq, "in place 1" in reason.partition(" where the results give ")[2]) == (first.seq, True)


def test_a_wrong_tie_break(records):
    line = of_kind(records, "placed")[3]
    line.placed.tie_breaks[0] += 1
    assert fault(records)[0] == line.seq
    assert fault(records)[1].endswith("but not with the tie breaks that the results give")


def test_other_ratings_pass_with_a_note(records):
    of_kind(records, "placed")[0].placed.rating.mu += 1
    report = audit_streams([reseal(records), *GAMES])
    assert (report.ok, "ratings" in report.notes[0]) == (True, True)


def test_a_result_changed_with_no_act(records):
    first, began = of_kind(records, "table_decided")[0], of_kind(records, "round_began")[1]
    records.insert(began.seq, TournamentRecord(table_decided={"game_id": first.table_decided.game_id, "ruled": True}))
    assert fault(records) == (began.seq, "it gives a result that follows from no game in play, and from no ruling")


def test_a_ruling_is_listed_and_must_be_followed():
    def correct(aggregate):
        if len(aggregate.state.in_play) == 1 and aggregate.state.competition.round == 2:
            aggregate.direct(Act(by="Dee", why="a phone was seen", correct={"game_id": f"{ID}-1-1"}), {})

    own, *games = host(REQUEST, between=correct)
    [act] = (report := audit_streams([own, *games])).interventions
    assert (report.ok, act.by, act.text) == (True, "Dee", f"corrected game {ID}-1-1 to a void table")
    records = records_in(own)
    records[act.seq + 1].table_decided.ranking.append("p1")
    assert fault(records, games) == (
        act.seq + 1,
        f"it has [the order bot 0 in game {ID}-1-1] where the ruling gives [a void table in game {ID}-1-1]",
    )


def test_an_entrant_slipped_in_late(records):
    seq = of_kind(records, "round_began")[1].seq
    records.insert(seq, TournamentRecord(entered={"entrant": {"player_id": "p9", "name": "the nephew"}}))
    assert fault(records) == (seq, "it enters the nephew when registration is closed, and no director did so")


def test_a_tournament_stopped_while_the_favourite_leads(records):
    seq = of_kind(records, "round_began")[1].seq
    assert fault(records[:seq], GAMES[:2]) == (seq - 1, "the log is sealed before the tournament's end")
    assert fault([*records[:seq], records[-1]], GAMES[:2])[0] == seq
    assert "the pairing gives [round 2" in fault([*records[:seq], *records[-9:]], GAMES[:2])[1]


def test_terms_that_are_changed_after_play(records):
    records[0].opening.terms.name = "Another"
    assert fault(records)[0] == of_kind(records, "table_seated")[0].seq
    for record in of_kind(records, "table_seated"):
        record.table_seated.table.ClearField("terms_hash")
    assert fault(records)[0] == of_kind(records, "table_seated")[0].seq
    for record in of_kind(records, "table_seated"):
        record.table_seated.table.terms_hash = sha256(reseal(records[:1])[0]).digest()
    assert {reason for _, _, reason in faults_of_games([reseal(records), *GAMES])} == {
        "it was played under another first record of the tournament, so the terms have been changed"
    }


@pytest.mark.parametrize(
    ("field", "version", "cause"),
    [
        ("pairing_version", 0, "format 2 and pairing version 0, from before the first release"),
        ("format_version", 1, "format 1 and pairing version 2, from before the first release"),
        ("pairing_version", 3, "format 2 and pairing version 3, which need a newer rentier"),
    ],
)
def test_a_version_that_cannot_be_read_is_named(records, field, version, cause):
    setattr(records[0].opening, field, version)
    assert fault(records) == (0, f"it is written in {cause}")


def test_the_report_shows_what_a_reader_can_compare(records):
    report, first = audit_streams([OWN, *GAMES]), of_kind(records, "placed")[0].placed
    assert report.terms == "swiss; 12-8-4-0 points; ties by wins, opposition, worth, lot"
    assert report.leaders[0] == (f"bot {int(first.player_id[1:]) - 1}", first.points)
    assert report.final_hash == sha256(OWN[-2]).hexdigest()


def test_a_round_that_is_started_early_with_no_act(records):
    records[0].opening.terms.regulations.round_starts_ms.append(2 * 10**12)
    assert fault(records) == (9, 'it moves the tournament on too soon: "Round 1 waits for its set time."')


def test_a_directors_act_passed_off_as_a_players(records):
    records.insert(9, TournamentRecord(act={"own": True, "disqualify": {"player": "p1"}}))
    assert fault(records) == (9, "it is marked as a player's own act, which only a director can do")


def test_only_the_hosts_own_receipt_shows_that_a_game_is_missing(tmp_path):
    claim = Claim(game_id=f"{ID}-9-9", command={"buy": {}}).SerializeToString()
    reasons = []
    for key in (HostKey(Ed25519PrivateKey.from_private_bytes(bytes(32))), KEY):
        (tmp_path / "kept").write_bytes(base64.b64encode(sign_together([claim], key)[0]))
        reasons.append(audit_streams([OWN, *GAMES], Receipts([tmp_path / "kept"])).reason)
    assert reasons == [None, f"the game {ID}-9-9 is missing, though there is a receipt for it"]


def test_another_secret(records):
    records[-1].closing.dice_secret = bytes(32)
    assert fault(records) == (len(records) - 1, "the secret is not the one that the first record commits to")


def test_a_whole_other_log_under_another_key_fails_only_once_the_key_is_pinned(monkeypatch):
    monkeypatch.setattr(tournaments, "KEY", other := HostKey(Ed25519PrivateKey.from_private_bytes(bytes(32))))
    streams = host(REQUEST)
    assert audit_streams(streams).host_key == other.public.hex()
    report = audit_streams(streams, keys=frozenset([KEY.public]))
    assert (report.seq, other.public.hex() in report.reason) == (0, True)


def test_a_change_without_the_key_is_blamed_on_the_chain_and_not_on_the_pairing(records):
    seated = of_kind(records, "table_seated")[0]
    seated.table_seated.seats.reverse()
    report = audit_streams([[*OWN[: seated.seq], seated.SerializeToString(), *OWN[seated.seq + 1 :]], *GAMES])
    assert (report.seq, report.reason.startswith("it was altered")) == (seated.seq, True)


@pytest.mark.long
@pytest.mark.parametrize("rules", ["arena", "classic"])
@pytest.mark.parametrize(
    ("format_", "entrants", "rounds", "games"),
    sized(
        usual=[("swiss", 25, 4, 24), ("knockout", 40, 0, 13), ("league", 12, 4, 12), ("duplicate", 8, 3, 24)],
        full=[("swiss", 201, 4, 200), ("knockout", 400, 0, 133), ("league", 16, 6, 24), ("duplicate", 48, 3, 144)],
    ),
)
def test_honest_tournaments_pass(rules, format_, entrants, rounds, games):
    request = application(entrants, rounds, rules, seed=format_, max_rounds=30)
    request.terms.format = format_
    report = audit_streams(host(request))
    print(len(report.games), "games")
    assert (report.reason, [game for game in report.games if not game.ok]) == (None, [])
    assert len(report.games) >= games
