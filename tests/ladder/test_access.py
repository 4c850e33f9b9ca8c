"""Who may enter a ladder, and who may read its code, output and roster."""

import pytest

from tests.support.gateway import Caller, failure_of
from tests.support.ladder import FakeRunner, ServedLadder, bot_file, submit

pytestmark = pytest.mark.long
DENIED = "PERMISSION_DENIED"


async def test_only_the_author_and_a_director_read_or_choose_a_submission(server):
    ladder, other = await ServedLadder.made(server), await ServedLadder.made(server)
    ann, bob = await ladder.entrant("ann", with_a_bot=True), await ladder.entrant("bob")
    [version] = (await ann.list_versions()).versions
    own = {"ladder_id": ladder.id, "version": version.version}
    namesake = await server.caller("player", "ann")
    strangers = bob, namesake, await server.caller("spectator"), await server.caller("director", event_id=other.id)
    for caller in (ann, ladder.director, await server.caller("director", event_id=ladder.id), *strangers):
        calls = (
            caller.read_code(**own),
            caller.get_version(**own),
            caller.get_program_output(**own, match=version.trial),
            caller.list_versions(ladder_id=ladder.id, player_id=version.player_id),
            caller.direct_ladder(ladder_id=ladder.id, act={"choose": version.version}),
        )
        assert {(await failure_of(call))[0] for call in calls} == {DENIED if caller in strangers else "OK"}
    assert (await failure_of(ann.get_roster()))[0] == DENIED
    assert (await failure_of(ann.direct_ladder(act={"paused": True})))[0] == DENIED
    assert (await failure_of(await submit(namesake, bot_file(), ladder_id=ladder.id)))[0] == "NOT_FOUND"
    assert not (await ann.get_ladder()).code
    assert bot_file("ann") not in b"".join(await ladder.entries())


async def test_nobody_plays_or_directs_a_match_by_hand(server):
    ladder, runner = await ServedLadder.made(server, setup={"private": True}), FakeRunner(server)
    ann = await ladder.entrant("ann", with_a_bot=True)
    [game_id, _] = await runner.play(job := await runner.take())
    action = {"game_id": game_id, "command_id": "1", "command": {"resign": {}}}
    assert (await ann.act(action=action)).outcome.refusal_code == "wrong_event"
    director, seat = ladder.director, job.programs[0].player_id
    assert (await failure_of(director.issue_token(role="ROLE_PLAYER", event_id=game_id, player_id=seat)))[0] == DENIED
    correction = {"why": "typo", "correct": {"game_id": game_id}}
    assert (await failure_of(director.direct(tournament_id=job.match_id, act=correction)))[0] == DENIED

    outsider = await server.caller("player", "cy")
    assert (await ann.get_game(game_id=game_id)).opening.private
    assert (await failure_of(outsider.get_game(game_id=game_id)))[0] == "NOT_FOUND"
    assert (await failure_of(outsider.get_ladder(ladder_id=ladder.id)))[0] == "NOT_FOUND"
    assert not (await outsider.list_ladders()).ladders
    await outsider.enter_tournament(code=ladder.code)
    assert (await outsider.get_game(game_id=game_id)).opening.private


async def test_a_roster_is_private_closes_the_code_and_can_be_sent_again(server):
    rows = [
        {"name": "Ann Lee", "roster_id": "007", "email": "lee@example.org"},
        {"name": "Ann Lee", "roster_id": "008"},
        {"name": "Bo Lee", "email": "lee@example.org"},
        {"name": "buyer"},
    ]
    ladder = await ServedLadder.made(server, roster=rows)
    director, own = ladder.director, {"ladder_id": ladder.id}
    refusal = await failure_of(server.stranger.register(code=ladder.code, name="Cy"))
    assert refusal == ("FAILED_PRECONDITION", "ENTRIES_CLOSED")
    await ladder.act(open_to_code=True)
    await ladder.entrant("cy")

    again = [*rows[::-1][:3], {"name": "LEE, Ann", "roster_id": "7"}, {"name": "Cy", "roster_id": "9"}, {"name": "Di"}]
    assert (await director.add_to_roster(**own, roster=again)).entered == 1
    clash = director.add_to_roster(**own, roster=[{"name": "Ed"}, {"name": "Flo", "roster_id": "8"}])
    assert await failure_of(clash) == ("FAILED_PRECONDITION", "NAME_AMBIGUOUS")
    entrants = (await director.get_roster(**own, with_tokens=True)).entrants
    names = ["Ann Lee", "Ann Lee (2)", "Bo Lee", "buyer (2)", "cy", "Di"]
    assert [(x.row.name, x.row.roster_id) for x in entrants] == list(
        zip(names, ["007", "008", "", "", "9", ""], strict=True)
    )
    assert b"example.org" not in b"".join(await ladder.entries())

    corrected = {"name": "Ann Lee", "roster_id": "A-7", "email": "LEE@example.org"}
    assert (await director.add_to_roster(**own, roster=[corrected])).entered == 0
    assert (await director.get_roster(**own)).entrants[0].row.roster_id == "A-7"
    unsure = director.add_to_roster(**own, roster=[{"name": "Cy", "roster_id": "10"}])
    assert await failure_of(unsure) == ("FAILED_PRECONDITION", "NAME_AMBIGUOUS")
    assert (await director.add_to_roster(**own, roster=[{"name": "Cy (2)", "roster_id": "10"}])).entered == 1

    ann = Caller(server.channel, entrants[0].token)
    assert (await (await submit(ann, bot_file()))).version.player_id == entrants[0].player_id
    await ann.erase_player()
    row = (await director.get_roster(**own)).entrants[0].row
    assert (row.name, row.roster_id, row.email) == ("Ann Lee", "", "")


async def test_a_ladder_that_could_not_be_played_is_refused_with_the_cause(server):
    director = await server.caller("director")
    for request, cause in (
        ({"setup": {"name": "x", "bots": ["buyer"]}}, "needs 3 house bots"),
        ({"setup": {"name": "x", "edition": "junior"}, "settings": {"table_size": 6}}, "6"),
        ({"setup": {"name": "x"}, "settings": {"limits": {"memory_mb": 1}}}, "memory_mb"),
        ({"setup": {"name": "x"}, "settings": {"deadline_ms": 5}}, "passed"),
        ({"setup": {"name": "x", "seed": "1"}}, "no seed"),
        ({}, "needs a name"),
    ):
        assert (await failure_of(call := director.create_ladder(**request)))[0] == "INVALID_ARGUMENT"
        assert cause in await call.details()
    assert not (await director.list_ladders()).ladders
    made = [await director.create_ladder(request_id="1", setup={"name": "x"}) for _ in range(2)]
    assert made[0] == made[1]
    assert (await director.get_ladder(ladder_id=made[0].ladder_id)).terms.clock.bank_ms == 10_000
