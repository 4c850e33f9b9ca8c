from rentier.v1.game_service_pb2 import ImportGameRequest
from tests.notifications.reading import resigned_game
from tests.notifications.receiver import ALLOWED, receiving
from tests.support.gateway import serving
from tests.support.wall_clock import MINUTE_MS


async def test_a_webhook_gets_news_after_a_step_back_and_no_imported_history(tmp_path, time):
    async with serving(tmp_path / "other") as other:
        *_, over = await resigned_game(other, await other.caller("player", "bob"), "1")
        history = ImportGameRequest(game_id=over.game_id, entries=await other.entries(over.game_id))
    async with serving(tmp_path / "own", webhooks_allow=ALLOWED) as server, receiving() as receiver:
        operator = await server.caller("operator")
        await operator.create_webhook(url=receiver.url, filter={"kinds": ["game_over"]})
        await server.services.game.import_game(history)
        assert (await operator.list_notices(filter={"kinds": ["game_over"]})).notices
        time.step(-10 * MINUTE_MS)
        *_, over = await resigned_game(server, await server.caller("player", "ann"), "2")
        await receiver.until_taken([over])
    assert {post.notice["game_id"] for post in receiver.taken} == {over.game_id}
