from collections import Counter
from contextlib import closing

import pytest

from rentier.audit.game import audit_entries
from rentier.bots.roster import load_roster
from rentier.domain.ledger import Ledger
from rentier.errors import InputError, StorageError
from rentier.platform.log import AUCTIONS, AUDITS, GAMES, TOURNAMENTS, sqlite
from rentier.platform.runtime import committer
from rentier.platform.runtime.database import SqliteDatabase
from rentier.records.chain import check_chain
from rentier.records.dice import commitment_to, derive
from rentier.records.keys import Keyring
from rentier.server.wiring import Services
from rentier.tournament.creation import new_with_field
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support.games import KEY, records_of
from tests.support.hosting import application, result_of, streams


async def host(services, request):
    async with services.running():
        return await result_of(services.tournament, request)


async def host_elsewhere(folder, request):
    folder.mkdir()
    with closing(sqlite.SqliteLog(folder / "log")) as log, closing(SqliteDatabase(folder / "tables")) as database:
        return await host(Services(log, database, Keyring([KEY]), load_roster()), request)


@pytest.mark.parametrize(("entrants", "sizes"), [(2, [2]), (3, [3]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [4, 5])])
async def test_everybody_plays_each_round_and_is_ranked_by_points(services, entrants, sizes):
    standings, tables = await host(services, application(entrants, max_rounds=3))
    everybody = sorted(f"bot {n}" for n in range(entrants))
    for round_ in (1, 2):
        assert [len(table.seats) for table in tables if table.round == round_] == sizes
        assert sorted(name for table in tables if table.round == round_ for name in table.seats) == everybody
    earned = Counter()
    for table in tables:
        for place, name in enumerate(table.ranking):
            earned[name] += 12 - 12 * place // (len(table.seats) - 1)
    assert [line.placed.rank for line in standings] == list(range(1, entrants + 1))
    assert [line.placed.points for line in standings] == sorted(earned.values(), reverse=True)
    assert {line.name: line.placed.points for line in standings} == earned


@pytest.mark.parametrize("rules", ["arena", "classic"])
async def test_every_auction_goes_through_its_service_and_every_result_through_the_bank(services, log, rules):
    _, tables = await host(services, application(rules=rules))
    games, auctions, audits = [await streams(log, topic) for topic in (GAMES, AUCTIONS, AUDITS)]
    assert set(games) == set(audits) == {table.game_id for table in tables}
    assert auctions
    for game_id, entries in games.items():
        assert audit_entries(entries, game_id).ok
        events = [event for record in records_of(entries) for event in record.events]
        steps = map(AuctionRecord.FromString, auctions.get(game_id, []))
        assert [(step.number, step.closed.winner, step.closed.price) for step in steps if step.HasField("closed")] == [
            (closed.number, closed.winner, closed.price) for e in events if (closed := e.auction_closed).number
        ]
        [certificate] = map(Certificate.FromString, audits[game_id])
        assert list(certificate.worth) == list(events[-1].game_ended.worth)


async def test_its_log_is_sealed_and_accounts_for_the_dice_of_every_game(services, log):
    await host(services, application(seed=None))
    [entries] = (await streams(log, TOURNAMENTS)).values()
    assert check_chain(entries, KEY.public)
    records = list(map(TournamentRecord.FromString, entries))
    secret = records[-2].closing.dice_secret
    assert records[0].opening.dice_commitment == commitment_to(secret)
    assert not any(secret in entry for entry in entries[:-2])
    final_hashes = {record.table_decided.game_id: record.table_decided.final_hash for record in records}
    for game_id, stored in (await streams(log, GAMES)).items():
        game = records_of(stored)
        assert game[-1].closing.dice_secret == derive(secret, game[0].opening.table.dice_label)
        assert not any(game[-1].closing.dice_secret in entry for entry in (*stored[:-2], *entries))
        assert final_hashes[game_id] == commitment_to(stored[-2])


@pytest.mark.long
async def test_a_seed_repeats_a_tournament_and_no_seed_does_not(tmp_path):
    results = [await host_elsewhere(tmp_path / str(n), application(seed=seed)) for n, seed in enumerate("112")]
    assert results[0] == results[1] != results[2]
    unseeded = [await host_elsewhere(tmp_path / name, application(seed=None)) for name in "ab"]
    assert unseeded[0] != unseeded[1]


@pytest.mark.parametrize("rules", ["arena", "classic"])
@pytest.mark.parametrize("answer_lost", [False, True])
@pytest.mark.long
async def test_a_host_that_dies_at_every_few_commits_gets_the_same_result(
    make_services, log, tmp_path, monkeypatch, rules, answer_lost
):
    request = application(4, rules=rules, max_rounds=12)
    undisturbed = await host_elsewhere(tmp_path / "calm", request)
    append, commits = sqlite._Appender.append, Counter()

    async def flaky(self, entries, bookmark):
        commits["tried"] += 1
        if commits["tried"] % 3:
            return await append(self, entries, bookmark)
        if answer_lost:
            await append(self, entries, bookmark)
        raise StorageError("The power is cut.")

    monkeypatch.setattr(sqlite._Appender, "append", flaky)
    monkeypatch.setattr(committer, "CHECKPOINT_ENTRIES", 50)
    result = None
    while result is None:
        try:
            result = await host(make_services(), request)
        except* StorageError:
            commits["crashes"] += 1
    assert commits["crashes"] > 5
    assert result == undisturbed
    assert all(audit_entries(entries, key).ok for key, entries in (await streams(log, GAMES)).items())
    assert {len(certificates) for certificates in (await streams(log, AUDITS)).values()} == {1}


async def test_a_table_that_the_bank_refuses_is_void_and_the_tournament_goes_on(services, monkeypatch):
    post = Ledger.post

    def quarrel(ledger, record):
        if record.game_id.endswith("-1-1"):
            ledger.discrepancy = 0, "a coin is missing"
        post(ledger, record)

    monkeypatch.setattr(Ledger, "post", quarrel)
    standings, (void, *others) = await host(services, application(max_rounds=3))
    assert (void.ranking, void.void_reason) == ([], "the books do not balance at record 0: a coin is missing")
    assert all(table.ranking for table in others)
    assert sum(line.placed.points for line in standings) == 3 * 24


async def test_the_same_request_opens_one_tournament(services, log):
    request = application(max_rounds=1)
    async with services.running():
        first, again = [await services.tournament.open_tournament(request) for _ in range(2)]
        await result_of(services.tournament, request)
    assert (first.tournament_id, first.existed, again.existed) == (again.tournament_id, False, True)
    assert list(await streams(log, TOURNAMENTS)) == [first.tournament_id]


def test_only_a_seeded_tournament_has_the_same_id_on_every_log():
    assert new_with_field(application(), "here").tournament_id == new_with_field(application(), "there").tournament_id
    assert (
        new_with_field(application(seed=None), "here").tournament_id
        != new_with_field(application(seed=None), "there").tournament_id
    )


def test_the_order_of_the_entrants_changes_nothing_and_a_name_only_the_id():
    usual, shuffled, named = application(), application(), application()
    shuffled.entrants.reverse()
    named.terms.name = "Spring cup"
    assert new_with_field(shuffled) == new_with_field(usual)
    assert new_with_field(named).secret == new_with_field(usual).secret
    assert new_with_field(named).tournament_id != new_with_field(usual).tournament_id


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"entrants": [{"name": "BOT  1"}]}, "Two entrants are called"),
        ({"entrants": [{"name": ""}]}, "name must be 1 to 120"),
        ({"terms": {"format": "ladder"}}, "not 'ladder'"),
        ({"terms": {"rounds": 101}}, "at most 100 rounds"),
        ({"terms": {"points": [{"by_place": [1, 0]}] * 2}}, "once for each size"),
        ({"terms": {"tie_breaks": ["age"]}}, "'age'"),
        ({"terms": {"regulations": {"round_starts_ms": [1800000000]}}}, "in milliseconds"),
        ({"terms": {"regulations": {"stages": [{"format": "swiss"}]}}}, "for each stage"),
        ({"terms": {"format": "duplicate"}, "entrants": [{"name": "ann", "control": 3}]}, "ann could remember"),
        ({"terms": {"edition": {"min_players": 3}}}, "only for lone games"),
    ],
)
def test_a_tournament_that_could_not_be_played_is_refused(change, complaint):
    request = application()
    request.MergeFrom(type(request)(**change))
    with pytest.raises(InputError, match=complaint):
        new_with_field(request)
