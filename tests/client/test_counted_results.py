"""What the client and the commands say of a game that a director has ruled on, corrected or had played again."""

import csv
import json
import time
from queue import SimpleQueue

import pytest

from rentier.bots import Bot
from rentier.client import LimitError, Ruling
from rentier.v1.tournament_service_pb2 import GetTournamentRequest, ListTablesRequest
from rentier.v1.watch_pb2 import GetJournalRequest
from tests.client.hosts import meanwhile
from tests.support.command import answer, rentier, start
from tests.support.rulings import BOTS, Cup


def at(host, cup):
    return "--server", host.address, "--token", cup.token


def test_a_result_follows_each_act_and_names_who_did_it_and_why(host):
    with Cup(host) as cup:
        first, second, third, fourth = cup.ranking()
        assert (cup.line().result.note, cup.line().result.HasField("ruling")) == ("", False)
        cup.act("a miscount", correct={"game_id": cup.game, "ranking": [second, first]})
        assert cup.line().result.note.replace(f"{fourth} and {third}", f"{third} and {fourth}") == (
            f"The result that counts: 1st {second}, 2nd {first}; {third} and {fourth} score nothing. "
            "Corrected by director Dee: a miscount."
        )
        cup.act("Collusion!", correct={"game_id": cup.game})
        assert cup.line().result.note == "This game is void, and nobody scores. Corrected by director Dee: Collusion!"

        cup.act(pause={})
        cup.act("wrong seats", replay={"game_id": cup.game})
        [waiting] = host.call(ListTablesRequest(tournament_id=cup.id)).tables
        assert (waiting.game_id, waiting.waiting, waiting.result.replay.why) == (f"{cup.game}-a2", True, "wrong seats")
        cup.act(resume={})
        assert len(cup.ranking(waiting.game_id)) == 4
        old, new = cup.line().result, cup.line(waiting.game_id).result
        assert (old.state, old.replayed_as, old.ruling.by, old.final) == (
            "replayed",
            waiting.game_id,
            "director Dee",
            False,
        )
        assert new.note == "This game is a replay ordered by director Dee: wrong seats."
        cup.act(advance={})
        assert cup.line().result.final
        with pytest.raises(LimitError, match="at most 500 games"):
            host.call(ListTablesRequest(tournament_id=cup.id, game_ids=["x"] * 501))


def test_each_game_of_a_replayed_duplicate_table_names_the_one_in_its_place(host):
    with Cup(host, seats=2, max_rounds=2, format="duplicate") as cup:
        for game in ("r1", "r2"):
            cup.ranking(f"{cup.game}-{game}")
        cup.act("wrong bot", replay={"game_id": f"{cup.game}-r1"})
        for game in ("r1", "r2"):
            cup.ranking(again := f"{cup.game}-a2-{game}")
            assert cup.line(f"{cup.game}-{game}").result.replayed_as == again
            assert cup.line(again).result.replay.why == "wrong bot"


def test_only_an_event_with_a_ruling_is_marked_irregular(host):
    with Cup(host) as cup:
        cup.ranking()
        assert not host.call(GetTournamentRequest(tournament_id=cup.id)).irregular
        cup.act("wrong seats", replay={"game_id": cup.game})
        assert host.call(GetTournamentRequest(tournament_id=cup.id)).irregular


def test_a_game_in_play_has_no_result_once_its_tournament_is_called_off(host):
    with Cup(host, ["ann"]) as cup:
        cup.act("a fire", cancel={})
        assert cup.line().result.note == "This game has no result. Called off by director Dee: a fire."


def test_the_client_returns_a_correction_that_came_after_the_games_end(host):
    with Cup(host, ["ann"], max_rounds=2) as cup:
        ended = SimpleQueue()
        playing = meanwhile(lambda: host.connect(cup.tokens["ann"]).play(Bot, on_result=ended.put))
        assert list(ended.get(timeout=60).ranking) == cup.ranking()
        cup.act("she came late", correct={"game_id": cup.game, "ranking": BOTS[:3]})
        cup.act(advance={})
        [result] = playing.result(60)
    assert (result.ranking, result.unplaced, result.place) == ((*BOTS[:3], "ann"), ("ann",), None)
    assert (result.ruling, ended.empty()) == (Ruling(kind="correct", by="director Dee", why="she came late"), True)


@pytest.mark.parametrize(("ranking", "place"), [(["ann", "bob"], 1), ([], None)])
def test_the_client_reports_a_ruling_as_the_game_ends(host, ranking, place):
    game = host.table(outside=2, bots=[])
    ann, bob = host.player("ann"), host.player("bob")
    for each in (ann, bob):
        each.join(game.event_id)
    host.direct(game.event_id, why="time", rule={"game_id": game.game_id, "ranking": ranking})
    ended = []
    [result] = ann.play(Bot, game.game_id, on_result=ended.append)
    assert (list(result.ranking), result.place, result.ruling.why, ended) == (ranking, place, "time", [result])


@pytest.mark.long
def test_every_command_shows_a_correction(host, tmp_path):
    with Cup(host) as cup:
        first, second, third, fourth = cup.ranking()
        cup.act("a miscount", correct={"game_id": cup.game, "ranking": [second, first, fourth]})
        note, where = cup.line().result.note, at(host, cup)
        for command in ("show", "log", "explain", "statement"):
            assert rentier(command, cup.game, *where).out.splitlines()[-1] == note
            result = answer(command, cup.game, *where)["result"]
            assert (result["ranking"], result["unplaced"]) == ([second, first, fourth], [third])
            assert (result["ruling"]["by"], result["ruling"]["why"]) == ("director Dee", "a miscount")
        assert "has won" not in rentier("show", cup.game, *where).out
        [game] = answer("games", "--tournament", cup.id, *where)["games"]
        assert (game["winner"], game["winner_on_the_board"]) == (second, first)
        for command in (["games", "--tournament", cup.id], ["tournament", "seating", cup.id]):
            assert "corrected by director Dee: a miscount" in rentier(*command, *where).out
        rentier("tournament", "seating", cup.id, "-o", tmp_path / "s.csv", *where)
        rows = list(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
        assert {x["name"]: x["place"] for x in rows} == {second: "1", first: "2", fourth: "3", third: ""}
        assert {x["ruling"] for x in rows} == {"corrected by director Dee: a miscount"}
        assert answer("tournament", "results", cup.id, *where)["tables"][0]["result"]["note"] == note

        lone, whole = tmp_path / "game.rlog", tmp_path / "cup.rlog"
        assert note in rentier("export", cup.game, "-o", lone, *where).err
        shown = rentier("show", lone)
        assert f"on the board {first} came first" in shown.out
        assert "does not say whether a director gave it another result" in shown.err
        rentier("export", cup.id, "-o", whole, *where)
        shown = rentier("show", whole)
        assert (note in shown.out, "may have changed since" in shown.err) == (True, True)
        cup.act(advance={})
        rentier("export", cup.id, "-o", whole, *where)
        shown = rentier("show", whole)
        assert (note in shown.out, shown.err) == (True, "")


@pytest.mark.long
def test_the_list_of_games_names_no_winner_of_a_replayed_or_a_void_game(host):
    with Cup(host) as cup:
        cup.ranking()
        cup.act("wrong seats", replay={"game_id": cup.game})
        cup.ranking(again := f"{cup.game}-a2")
        cup.act("collusion", correct={"game_id": again})
        games = answer("games", "--tournament", cup.id, *at(host, cup))["games"]
        assert [(x["winner"], x["result"]["state"]) for x in games] == [(None, "replayed"), (None, "void")]
        rows = rentier("games", "--tournament", cup.id, *at(host, cup)).out.splitlines()[-2:]
        assert ("(replayed)" in rows[0], "wrong seats" in rows[0], "(void)" in rows[1]) == (True, True, True)


@pytest.mark.long
@pytest.mark.parametrize("command", [["bot", "buyer"], ["play"]])
def test_a_players_command_reports_a_ruling_and_its_later_correction(host, command, tmp_path):
    with Cup(host, ["ann", "bob"]) as cup:
        where = "--server", host.address, "--token", cup.tokens["ann"]
        with start(*command, *where, "--json", stdin=-1, cwd=tmp_path) as process:
            try:
                while not host.call(GetJournalRequest(game_id=cup.game)).lines:  # until she has come
                    assert process.poll() is None
                    time.sleep(0.05)
                cup.act("the hall closes", rule={"game_id": cup.game, "ranking": ["ann", "bob"]})
                told = next(line for line in process.stderr if "The result that counts" in line)
                assert "1st ann, 2nd bob" in told
                assert "Ruled by director Dee: the hall closes." in told
                cup.act("the other way round", correct={"game_id": cup.game, "ranking": ["bob", "ann"]})
                cup.act(advance={})
                assert "Corrected by director Dee: the other way round." in process.stderr.read()
                [game] = json.loads(process.stdout.read())["games"]
            finally:
                process.kill()
    assert (game["place"], game["ranking"][0], game["ruling"]["kind"]) == (2, "bob", "correct")
