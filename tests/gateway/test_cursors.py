import pytest

from tests.support.gateway import failure_of

BAD_CURSOR = "INVALID_ARGUMENT", "BAD_CURSOR"


@pytest.mark.parametrize("over", [False, True])
async def test_a_cursor_past_the_end_is_refused_by_every_call_that_takes_one(server, over):
    game, ann = await server.table("ann", bots=["buyer"], max_rounds=2)
    player_stream, event = await ann.sit(), game.partition("-")[0]
    await player_stream.play(until=lambda prompt: not over)
    length = len(await server.entries(game))
    for cursor in (length + 1, 2**64 - 1):
        for records in (False, True):
            assert await failure_of(ann.follow(records=records, cursors={game: cursor})) == BAD_CURSOR
        for call in (ann.watch_game, ann.read_game):
            assert await failure_of(call(game_id=game, from_seq=cursor)) == BAD_CURSOR
    for call in (ann.watch_tournament, ann.read_tournament):
        assert await failure_of(call(tournament_id=event, from_seq=100)) == BAD_CURSOR
    for call in (ann.get_feed, ann.get_journal, ann.get_statement):
        assert await failure_of(call(game_id=game, page_token="[9999]")) == ("INVALID_ARGUMENT", "BAD_PAGE_TOKEN")

    assert not (await ann.read_game(game_id=game, from_seq=length)).entries
    at_the_end = await ann.sit(records=True, cursors={game: length})
    assert bool(await at_the_end.prompt()) != over


async def test_a_cursor_in_a_private_game_of_others_is_refused_like_one_in_no_game(server):
    game, ann = await server.table("ann", bots=["buyer"], private=True)
    await (await ann.sit()).prompt()
    eve, nowhere = await server.caller("player", "eve"), "a" * 12 + "-1-1"
    theirs, absent = (eve.follow(cursors={each: 1}) for each in (game, nowhere))
    assert await failure_of(theirs) == await failure_of(absent) == BAD_CURSOR
    assert (await theirs.details()).replace(game, nowhere) == await absent.details()
