"""Webhooks of a real server, posted to receivers of the test's own."""

import pytest
from prometheus_client import REGISTRY

from rentier.notification import backoff
from rentier.notification import http_client as webhook_client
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


def posts_counted():
    outcomes = "delivered", "failed"
    return [REGISTRY.get_sample_value("rentier_webhook_posts_total", {"outcome": each}) or 0 for each in outcomes]


@pytest.fixture
async def ann(server):
    return await server.caller("player", "ann")


async def test_a_failed_post_is_tried_again_under_the_same_id(server, ann):
    answers, before = iter([500, HANG_UP, 302, 404]), posts_counted()
    async with receiving(lambda post: next(answers, 204)) as receiver:
        secret = (await ann.create_webhook(url=receiver.url, filter=LASTING)).webhook.secret
        notices = await resigned_game(server, ann, "1")
        deliveries = await faring(ann, lambda deliveries: deliveries.delivered == 2)
        assert (deliveries.failures, deliveries.last_failure, posted(receiver)) == (0, "", ids(notices))
        assert (len(receiver.posts), len({(post.id, post.body) for post in receiver.posts})) == (6, 2)
        assert posts_counted() == [before[0] + 2, before[1] + 4]
        assert all(post.verified(secret) for post in receiver.posts)

        receiver.answer = lambda post: 503
        await resigned_game(server, ann, "2")
        failing = await faring(ann, lambda deliveries: deliveries.failures >= 7)
        assert failing.next_try_ms - failing.last_try_ms >= backoff.LONGEST_PAUSE_MS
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
        for number in range(9):
            await ann.create_webhook(url=f"{dead.url}/{number}")
        await ann.create_webhook(url=alive.url)
        await alive.until_taken(await resigned_game(server, ann, "1"))
        await dead.until(lambda: len({post.path for post in dead.posts}) == 9)
        await alive.until_taken(await resigned_game(server, ann, "2"))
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
    monkeypatch.setattr(backoff, "RETRY_SPAN_MS", 20)
    async with receiving(lambda post: 400 if post.notice["kind"] == "game_began" else 204) as receiver:
        await ann.create_webhook(url=receiver.url, filter=LASTING)
        await resigned_game(server, ann, "1")
        await faring(ann, lambda deliveries: (deliveries.delivered, deliveries.given_up) == (1, 1))
    assert len(receiver.posts) >= 3


async def test_a_wait_that_the_receiver_asked_for_outlasts_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(backoff, "LONGEST_RETRY_MS", 86_400_000)
    async with receiving(lambda post: (429, 3600)) as receiver, receiving() as witness:
        async with serving(tmp_path, webhooks_allow=ALLOWED) as server:
            ann = await server.caller("player", "ann")
            await ann.create_webhook(url=receiver.url, filter={"kinds": ["game_over"]})
            await resigned_game(server, ann, "1")
            before = await faring(ann, lambda deliveries: deliveries.failures)
        async with serving(tmp_path, webhooks_allow=ALLOWED) as server:
            ann = Caller(server.channel, ann.token)
            await (await server.caller("operator")).create_webhook(url=witness.url)
            await witness.until_taken(await resigned_game(server, ann, "2"))
            assert await faring(ann, lambda deliveries: True) == before
    assert before.next_try_ms - before.last_try_ms >= 3_600_000
    assert len(receiver.posts) == 1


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
    assert len({post.notice["game_id"] for post in receiver.posts}) == 1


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
