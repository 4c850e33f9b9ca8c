"""What outside players find after a restore: their tokens, webhooks, games and receipts."""

import base64

import pytest

from rentier.audit import audit_file
from rentier.audit.forks import comparing
from rentier.audit.history import of_a_game
from rentier.records.logfile import pack
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, DECISION_KIND_BUY
from tests.backup.moving import backed_up, moved, restored
from tests.notifications.conftest import _short_pauses  # noqa: F401
from tests.notifications.reading import LASTING, inbox_of, resigned_game
from tests.notifications.receiver import ALLOWED, receiving
from tests.support.gateway import PATIENT, Caller, answer_to, failure_of, serving
from tests.support.hosting import until

PEOPLE = [("director",), ("player", "ann"), ("player", "thief"), ("player", "Erasmus")]


def told(posts):
    return sorted((post.notice["kind"], post.notice["game_id"]) for post in posts)


async def delivered(caller, count):
    async def is_so():
        return (await caller.list_webhooks()).webhooks[0].deliveries.delivered == count

    await until(is_so)


@pytest.mark.long
@pytest.mark.parametrize("counts", [[4], [1], [3, 7, 2]])
async def test_a_webhook_gets_what_it_had_not_got_and_nothing_else(tmp_path, counts):
    folder = tmp_path / "data"
    async with receiving() as receiver:
        async with serving(folder, webhooks_allow=ALLOWED) as server:
            ann = await server.caller("player", "ann")
            await resigned_game(server, ann, "before the webhook")
            secret = (await ann.create_webhook(url=receiver.url, filter=LASTING)).webhook.secret
            for seed in "123456":
                await resigned_game(server, ann, seed)
            await delivered(ann, 12)
            receiver.answer = lambda post: 503
            owed = [notice for seed in "789" for notice in await resigned_game(server, ann, seed)]
        for count in counts:
            folder = await moved(folder, count)
        receiver.posts.clear()
        receiver.answer = lambda post: 204
        async with serving(folder, webhooks_allow=ALLOWED) as server:
            ann = Caller(server.channel, ann.token)
            owed += await resigned_game(server, ann, "after the restore")
            await receiver.until(lambda: len(receiver.taken) >= len(owed))
            await delivered(ann, 12 + len(owed))
            stream = ann.watch_notices(cursor=(await ann.list_webhooks()).webhooks[0].webhook.cursor)
            assert (await stream.read()).cursor
            assert len(await inbox_of(ann, **LASTING)) == 2 * 11
    assert told(receiver.posts) == sorted((notice.kind, notice.game_id) for notice in owed)
    assert all(post.verified(secret) for post in receiver.posts)


async def test_tokens_codes_revocations_and_erasures_are_kept(tmp_path):
    async with serving(tmp_path / "data") as server:
        director, ann, thief, gone = [await server.caller(*each) for each in PEOPLE]
        made = await director.create_game(setup={"bots": ["buyer"], "clock": PATIENT, "max_rounds": 2}, seats=2)
        await thief.revoke_token(token_id=thief.grant.token_id)
        await gone.erase_player()
        folder = await moved(tmp_path / "data", 3)
    assert not any(b"Erasmus" in path.read_bytes() for path in folder.glob("log.sqlite*"))
    async with serving(folder) as server:
        assert await failure_of(Caller(server.channel, thief.token).get_grant()) == ("UNAUTHENTICATED", "TOKEN_REVOKED")
        ann = Caller(server.channel, ann.token)
        await ann.join_game(game_id=made.game_id, code=made.code)
        await (await ann.sit()).play()
        assert (await server.audited(made.game_id))[0].opening.table.after_restore


@pytest.mark.parametrize("kind", [DECISION_KIND_BUY, DECISION_KIND_AUCTION])
async def test_a_receipt_for_a_lost_move_fails_the_audit_which_says_why(tmp_path, kind):
    def decline(prompt):
        return Command(decline={}) if prompt.kind == DECISION_KIND_BUY else prompt.default_command

    async with serving(tmp_path / "data") as server:
        game_id, ann = await server.table("ann", bots=["cautious"], max_rounds=4)
        stream = await ann.sit()
        kept = (await ann.act(action=answer_to(await stream.prompt()))).receipt
        prompt = await stream.play(decline, until=lambda prompt: prompt.kind == kind)
        path, length = await backed_up(tmp_path / "data"), len(await server.entries(game_id))
        other = Command(buy={}) if kind == DECISION_KIND_BUY else Command(bid={"amount": 900})
        lost = (await ann.act(action=answer_to(prompt, other))).receipt
        await stream.play(decline)
        first_history = await server.entries(game_id)
    await restored(path, tmp_path / "new", 3)
    async with serving(tmp_path / "new") as server:
        stream = await Caller(server.channel, ann.token).sit()
        again = await stream.prompt()
        assert (again.id, again.kind, again.command_id) == (prompt.id, kind, prompt.command_id)
        await stream.send(answer_to(again, decline(again)))
        await stream.play(decline)
        entries, journal = (
            await server.entries(game_id),
            await Caller(server.channel, ann.token).get_journal(game_id=game_id),
        )
        assert not any(record.lapses for record in await server.audited(game_id))
    assert [line.seq for line in journal.lines if "restored from a backup" in line.text] == [length]

    def audited(*receipts):
        (tmp_path / "g.rlog").write_bytes(pack(entries))
        (tmp_path / "g.receipts").write_bytes(b"\n".join(map(base64.b64encode, receipts)))
        return audit_file(tmp_path / "g.rlog", receipts=tmp_path / "g.receipts")

    honest, belied = audited(kept), audited(kept, lost)
    assert (honest.ok, honest.receipts) == (True, 1)
    assert any(note.startswith("The game was restored from a backup of 20") for note in honest.notes)
    assert belied.reason.startswith("the host signed a receipt for [b")
    assert f"record {length} says that the game was restored from a backup" in belied.reason

    with comparing() as forks:
        forks.add("first", of_a_game(first_history))
        forks.add("second", of_a_game(entries))
        faults = list(forks.find().values())
    assert [(fault.seq, fault.reason.endswith("was restored from a backup")) for fault in faults] == [
        (length, True)
    ] * 2
