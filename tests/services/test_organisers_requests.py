"""What the tournament service accepts from an organiser, and how it words that."""

import time

import pytest

from rentier.domain.tournament.wording import act_in_words
from rentier.errors import ConflictError, InputError
from rentier.gateway.setup import terms_of
from rentier.platform.slices import result_at_once
from rentier.records.keys import Keyring
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import new_for_entries
from rentier.v1.act_pb2 import Act, Signup
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest
from tests.support.games import KEY, reseal
from tests.support.gateway import failure_of, serving
from tests.support.hosting import audit_streams

NOW_MS, HOUR_MS = int(time.time() * 1000), 3_600_000


class Tournament:
    def __init__(self, format_="swiss", rounds=0, players="", closed=False, **regulations):
        terms = terms_of(Setup(), format_, rounds)
        terms.MergeFrom(type(terms)(regulations=regulations))
        new = new_for_entries(AnnounceTournamentRequest(terms=terms, admission={"closed": closed}), "", NOW_MS)
        self.id, self.entries = new.tournament_id, []
        self._own().begin(new, bytes(32), {})
        self.enter(*({"name": name} for name in players))

    def _own(self):
        host = Host(Keyring([KEY]), lambda: NOW_MS, 256)
        self.aggregate = TournamentAggregate(self.id, host, lambda _, entry: self.entries.append(entry))
        return self.aggregate

    def records(self):
        return list(map(TournamentRecord.FromString, self.entries))

    def restart(self):
        list(self._own().resuming(self.entries, iter(self.records())))

    def act(self, **act):
        return self.aggregate.direct(Act(why="so", **act), {})

    def enter(self, *signups):
        return self.act(enter={"signups": signups})

    def who_is(self, signup):
        [found] = result_at_once(self.aggregate.matching([Signup(**signup)]))
        return "unclear" if found.doubt else found.player_id

    def schedule(self, round_, hours):
        return self.act(schedule={"round": round_, "time_ms": hours and NOW_MS + hours * HOUR_MS})

    def last_act(self):
        return act_in_words(self.aggregate.state, self.aggregate.state.acts[-1].act)


def bo(name="Bo Chen", **identity):
    return {"name": name, **identity}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"address_digest": b"typo"}, {"address_digest": b"right"}),
        ({"id_digest": b"901"}, {"id_digest": b"109"}),
        ({"id_digest": b"1", "id_is_serial": True}, {"id_digest": b"2", "id_is_serial": True}),
    ],
)
def test_settling_a_corrected_address_or_id_once_is_enough(old, new):
    tournament = Tournament(players="ab")
    tournament.enter(bo(**old))
    assert tournament.who_is(bo(**new)) == "unclear"
    assert tournament.enter(bo("Bo Chen (p3)", **new)).entered == 0
    assert tournament.last_act() == "updated the address or id of 1 entrant"
    for _ in range(2):
        assert (tournament.who_is(bo(**new)), tournament.who_is(bo(**old))) == ("p3", "unclear")
        assert (tournament.enter(bo(**new)).seq, tournament.enter(bo("Bo Chen (p3)", **new)).seq) == (0, 0)
        tournament.restart()
    assert audit_streams([tournament.entries], partial=True).reason is None


def test_an_export_that_only_numbers_its_rows_afresh_logs_nothing():
    tournament = Tournament()
    tournament.enter(bo(address_digest=b"a", id_digest=b"1", id_is_serial=True))
    assert tournament.enter(bo(address_digest=b"a", id_digest=b"2", id_is_serial=True)).seq == 0


def test_the_audit_holds_changed_tags_to_the_act_that_changed_them():
    tournament = Tournament()
    tournament.enter(bo(address_digest=b"typo"))
    tournament.enter(bo("Bo Chen (p1)", address_digest=b"right"), {"name": "Ann"})
    assert tournament.last_act() == "entered 1 player, and updated the address or id of 1 entrant"
    assert audit_streams([tournament.entries], partial=True).reason is None
    records = tournament.records()
    for forged in ([*records, records[-1]], [*records[:-1], TournamentRecord(act={"pause": {}})]):
        report = audit_streams([reseal(forged)[:-1]], partial=True)
        assert (report.seq, "act has updated" in report.reason) == (len(forged) - 1, True)


@pytest.mark.long
async def test_a_rating_follows_a_corrected_address_into_the_next_tournament(tmp_path):
    async with serving(tmp_path) as server:
        director = await server.caller("director")

        async def entered(*sheets):
            id_ = (await director.create_tournament(setup={"max_rounds": 2}, rounds=1)).tournament_id
            for sheet in sheets:
                signups = [bo(name, bot="buyer", address_digest=address) for name, address in sheet.items()]
                await director.direct(tournament_id=id_, act={"enter": {"signups": signups}})
            return id_

        first = await entered({"Bo Chen": b"typo", "Ann": b"ann"}, {"Bo Chen (p1)": b"right"})
        await director.start_tournament(tournament_id=first)
        async for _ in director.watch_tournament(tournament_id=first):
            pass
        stored = await director.read_tournament(tournament_id=await entered({"Bo Chen": b"right"}))
        assert TournamentRecord.FromString(stored.entries[-1]).entered.HasField("rating")


@pytest.mark.parametrize(
    ("settings", "begun"),
    [({"rounds": 3}, False), ({"closed": True}, False), ({}, True)],
    ids=["its rounds are given", "its registration is closed", "it has begun"],
)
def test_a_round_that_a_league_does_not_have_gets_no_time(settings, begun):
    tournament = Tournament("league", players="abcd", table_size=2, **settings)
    if begun:
        tournament.act(advance={})
    assert tournament.schedule(3, 1).seq
    with pytest.raises(InputError, match="Round 4 cannot have a time, as the tournament has at most 3 rounds"):
        tournament.schedule(4, 2)


def test_a_league_that_players_can_still_join_may_come_to_more_rounds():
    assert Tournament("league", players="abcd", table_size=2).schedule(9, 1).seq


def test_the_times_of_rounds_stay_in_order():
    tournament = Tournament(rounds=4, players="ab")
    tournament.schedule(2, 5)
    with pytest.raises(InputError, match=r"Round 4 cannot start at .* before round 2 at "):
        tournament.schedule(4, 4)
    with pytest.raises(InputError, match=r"Round 1 cannot start at .* after round 2 at "):
        tournament.schedule(1, 6)
    assert all(tournament.schedule(*each).seq for each in [(2, 3), (2, 7), (3, 7), (2, 0), (3, 1)])


async def test_so_do_those_of_a_new_tournament(tmp_path):
    async with serving(tmp_path) as server:
        director = await server.caller("director")
        for hours, reason in ([1, 2, 3, 4], "NO_SUCH_ROUND"), ([2, 0, 1], "TIMES_OUT_OF_ORDER"):
            starts_ms = [each and NOW_MS + each * HOUR_MS for each in hours]
            request = {"format": "league", "rounds": 3, "regulations": {"round_starts_ms": starts_ms}}
            assert await failure_of(director.check_tournament(tournament=request)) == ("INVALID_ARGUMENT", reason)
            assert await failure_of(director.create_tournament(**request)) == ("INVALID_ARGUMENT", reason)


def test_the_advice_to_end_early_can_be_typed_as_it_stands():
    tournament = Tournament(players="ab", manual=True)
    tournament.act(advance={})
    tournament.act(rule={"game_id": f"{tournament.id}-1-1"})
    tournament.act(withdraw={"player": "a"})
    with pytest.raises(ConflictError, match=f"`rentier tournament start {tournament.id} --end-early`"):
        tournament.act(advance={})


def test_a_ruling_names_those_who_score_nothing():
    tournament = Tournament(players="abc")
    tournament.act(advance={})
    game = f"{tournament.id}-1-1"
    tournament.act(rule={"game_id": game, "ranking": ["a", "b"]})
    assert tournament.last_act() == f"stopped game {game}, and ruled the order a, b; c scores nothing"
    tournament.act(correct={"game_id": game, "ranking": ["c"]})
    assert tournament.last_act().removeprefix(f"corrected game {game} to the order c; ") in (
        "a and b score nothing",
        "b and a score nothing",
    )
    tournament.act(correct={"game_id": game, "ranking": ["c", "b", "a"]})
    assert tournament.last_act() == f"corrected game {game} to the order c, b, a"
