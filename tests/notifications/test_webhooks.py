"""Webhooks of a real server, posted to receivers of the test's own."""

import pytest

from rentier.notification import http_client as webhook_client
from rentier.notification import sender
from rentier.platform.log import DELIVERIES
from tests.notifications.reading import LASTING, ids, inbox_of, resigned_game
from tests.notifications.receiver import ALLOWED, HANG_UP, NEVER, receiving
from tests.support.gateway import Caller, failure_of, serving
from tests.support.hosting import streams, until


async def faring(caller, condition):
    """The deliveries of the caller's first webhook, once they meet the condition."""

    async def met():
        deliveries = (await caller.list_webhooks()).webhooks[0].deliveries
        return [deliveries] if condition(deliveries) else None

    return (await until(met))[0]


def posted(receiver):
    return sorted(post.id for post in receiver.taken)


@pytest.fixture
async def ann(server):
    return await server.caller("player", "ann")


async def test_a_failed_post_is_tried_again_later_and_later_under_the_same_id(server, ann):
    answers = iter([500, HANG_UP, 302, 404])
    async with receiving(lambda post: next(answers, 204)) as receiver:
        secret = (await ann.create_webhook(url=receiver.url, filter=LASTING)).webhook.secret
        notices = await resigned_game(server, ann, "1")
        deliveries = await faring(ann, lambda deliveries: deliveries.delivered == 2)
        assert (deliveries.failures, deliveries.last_failure, posted(receiver)) == (0, "", ids(notices))
        assert len({(post.id, post.body) for post in receiver.posts[:5]}) == 1
        assert all(post.verified(secret) for post in receiver.posts)

        receiver.answer = lambda post: 503
        await resigned_game(server, ann, "2")
        for least in (1, 7):
            failing = await faring(ann, lambda deliveries, least=least: deliveries.failures >= least)
            assert failing.next_try_ms - failing.last_try_ms == min(2**failing.failures, 50)
        assert failing.last_failure == "The receiver answered 503."


async def test_a_new_webhook_gets_only_what_follows_and_only_its_kinds(server, ann):
    await resigned_game(server, ann, "1")
    async with receiving() as receiver:
        await ann.create_webhook(url=receiver.url, filter={"kinds": ["game_over"]})
        *_, over = await resigned_game(server, ann, "2")
        await receiver.until_taken([over])
    assert posted(receiver) == [over.notice_id]


async def test_a_dead_receiver_delays_nobody_else(server, ann, monkeypatch):
    monkeypatch.setattr(webhook_client, "_ANSWER_S", 3600)
    async with receiving(lambda post: NEVER) as dead, receiving() as alive:
        for _ in range(9):
            await ann.create_webhook(url=dead.url)
        await ann.create_webhook(url=alive.url)
        await alive.until_taken(await resigned_game(server, ann, "1"))
        await dead.until(lambda: len(dead.posts) == 9)
        await alive.until_taken(await resigned_game(server, ann, "2"))
        assert len(dead.posts) == 9
        assert await failure_of(ann.create_webhook(url=alive.url)) == ("RESOURCE_EXHAUSTED", "WEBHOOK_LIMIT")


async def test_a_restart_and_a_rebuild_send_what_is_owed_and_nothing_again(tmp_path):
    async with receiving() as receiver:
        async with serving(tmp_path, webhooks_allow=ALLOWED) as server:
            ann = await server.caller("player", "ann")
            await ann.create_webhook(url=receiver.url, filter=LASTING)
            await resigned_game(server, ann, "1")
            await faring(ann, lambda deliveries: deliveries.delivered == 2)
            receiver.answer = lambda post: 500
            await resigned_game(server, ann, "2")
            await faring(ann, lambda deliveries: deliveries.failures)
        for file in tmp_path.glob("projections.sqlite*"):
            file.unlink()
        async with serving(tmp_path, webhooks_allow=ALLOWED) as server:
            ann, receiver.answer = Caller(server.channel, ann.token), lambda post: 204
            await faring(ann, lambda deliveries: deliveries.delivered == 4)
            await (projector := server.services.notification.projectors[0]).begin_rebuild()
            await projector.finish_rebuild()
            await resigned_game(server, ann, "3")
            await receiver.until_taken(notices := await inbox_of(ann))
    assert posted(receiver) == ids(notices)


async def test_a_notice_that_is_never_taken_is_given_up_and_the_rest_follow(server, ann, monkeypatch):
    monkeypatch.setattr(sender, "MOST_TRIES", 3)
    async with receiving(lambda post: 400 if post.notice["kind"] == "game_began" else 204) as receiver:
        await ann.create_webhook(url=receiver.url, filter=LASTING)
        await resigned_game(server, ann, "1")
        assert (await faring(ann, lambda deliveries: deliveries.delivered == 1)).given_up == 1
    assert len(receiver.posts) == 4


async def test_the_backlog_of_a_dead_receiver_is_given_up_as_it_grows_old(server, ann, monkeypatch):
    monkeypatch.setattr(sender, "MOST_TRIES", 2)
    async with receiving(lambda post: 500) as receiver:
        await ann.create_webhook(url=receiver.url, filter=LASTING)
        await resigned_game(server, ann, "1")
        assert (await faring(ann, lambda deliveries: deliveries.failures > 3)).given_up == 1
        with monkeypatch.context() as a_day_later:
            a_day_later.setattr(sender, "STALE_MS", 0)
            await faring(ann, lambda deliveries: deliveries.given_up == 2)
        receiver.answer = lambda post: 204
        await receiver.until_taken(later := await resigned_game(server, ann, "2"))
    assert posted(receiver) == ids(later)


@pytest.mark.parametrize("ending", ["deleted", "gone", "erased", "revoked"])
async def test_a_webhook_that_has_ended_gets_nothing_more(server, ann, ending):
    operator = await server.caller("operator")
    async with receiving(lambda post: 410 if ending == "gone" else 500) as receiver, receiving() as witness:
        webhook_id = (await ann.create_webhook(url=receiver.url, filter=LASTING)).webhook.webhook_id
        await resigned_game(server, ann, "1")
        await faring(ann, lambda deliveries: deliveries.stopped if ending == "gone" else deliveries.failures)
        if ending != "gone":
            ends = {"erased": ann.erase_player, "revoked": lambda: ann.revoke_token(player_id=ann.grant.player_id)}
            await ends.get(ending, lambda: ann.delete_webhook(webhook_id=webhook_id))()

            async def is_forgotten():
                return not (await streams(server.services.log, DELIVERIES)).get(webhook_id, [b""])[-1]

            await until(is_forgotten)
        await operator.create_webhook(url=witness.url)
        again = await server.caller("player", "ann", player_id=ann.grant.player_id)
        await witness.until_taken(await resigned_game(server, again, "2"))
    assert len({post.id for post in receiver.posts}) == 1


async def test_a_webhook_is_made_once_and_is_only_its_owners_and_the_operators(server, ann):
    bob, operator = await server.caller("player", "bob"), await server.caller("operator")
    async with receiving() as receiver:
        made = (await ann.create_webhook(request_id="r", url=receiver.url)).webhook
        assert (await ann.create_webhook(request_id="r", url=receiver.url)).webhook == made
        other = ann.create_webhook(request_id="r", url=f"{receiver.url}/other")
        assert await failure_of(other) == ("FAILED_PRECONDITION", "REQUEST_ID_REUSED")
        assert (await bob.create_webhook(request_id="r", url=receiver.url)).webhook.secret != made.secret
        assert await failure_of(ann.create_webhook(url=receiver.url + "/" * 2000)) == (
            "RESOURCE_EXHAUSTED",
            "URL_LIMIT",
        )
    assert await failure_of(ann.create_webhook(url="no url")) == ("INVALID_ARGUMENT", "WEBHOOK_URL_REFUSED")
    made.ClearField("secret")
    assert [status.webhook for status in (await ann.list_webhooks()).webhooks] == [made]
    assert await failure_of(bob.delete_webhook(webhook_id=made.webhook_id)) == ("NOT_FOUND", "NOT_FOUND")
    page = await operator.list_webhooks(page_size=1)
    assert len([*page.webhooks, *(await operator.list_webhooks(page_token=page.next_page_token)).webhooks]) == 2
    await operator.delete_webhook(webhook_id=made.webhook_id)
    assert not (await ann.list_webhooks()).webhooks
