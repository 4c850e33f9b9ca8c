"""Nothing gives away a duplicate table's dice secret while a game with those dice is still to be played."""

import asyncio
from base64 import b64decode

import pytest

from rentier.audit.game import audit_entries
from rentier.bots import Buyer
from rentier.client import Client
from rentier.platform.clock import system_clock
from rentier.platform.settings import Settings
from rentier.platform.tokens import Identity
from rentier.records.receipts import read_receipt
from rentier.server.token_issuers import load_tokens
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.identity_pb2 import ROLE_PLAYER
from rentier.v1.play_pb2 import Action
from tests.gateway.test_directing import Event
from tests.support.gateway import Caller


@pytest.fixture
async def table(server, tmp_path):
    """Two rotations. Gives the event, the program's token for all of it, and a token for each game."""
    event = await Event.of(server, bots=1, rounds=1, format="duplicate", regulations={"table_size": 2})
    await event.act(enter={"signups": [{"name": "mine", "program": "mine"}]})
    [link] = (await event.director.export_links(tournament_id=event.id)).links
    await event.act(advance={})
    games = [f"{event.id}-1-1-r{rotation}" for rotation in (1, 2)]
    tokens, now_ms = load_tokens(Settings(data=tmp_path / "data")), system_clock()
    who = {"role": ROLE_PLAYER, "event_id": event.id, "player_id": link.player_id, "issued_ms": now_ms}
    identities = {game: Identity(token_id=game, game_id=game, expires_ms=now_ms + 600_000, **who) for game in games}
    programs = {game: Caller(server.channel, tokens.sign(identity)) for game, identity in identities.items()}
    return event, Caller(server.channel, link.token), programs


async def played(program, **follow):
    player_stream = await program.sit(records=True, **follow)
    await player_stream.play()
    player_stream.close()
    return player_stream


def entries_in(player_stream):
    return [entry for update in player_stream.updates for entry in update.entries]


async def test_a_seat_gets_the_secret_only_with_the_last_rotation(server, table):
    event, everywhere, programs = table
    (first, one), (last, two) = programs.items()
    live = await played(one)
    stored = await server.audited(first)
    secret = stored[-2].closing.dice_secret
    resumed = await played(one, cursors={first: 1})
    later = await played(everywhere, cursors={first: 1})
    move = next(record for record in stored if record.command_id)
    repeat = await one.act(action=Action(game_id=first, command_id=move.command_id, command=move.command))
    notices = await everywhere.list_notices()
    assert (len(secret), repeat.outcome.seq) == (32, move.seq)
    for sent in (*live.frames, *resumed.frames, *later.frames, repeat, notices):
        assert secret not in sent.SerializeToString()

    stored[-2].closing.ClearField("dice_secret")
    assert list(map(GameRecord.FromString, entries_in(live))) == stored
    assert entries_in(resumed) == entries_in(live)[1:]
    [told] = [update for update in later.updates if update.game_id == first]
    assert (told.entries, told.position.players) == ([], [])
    assert told.position.outcome == stored[-2].events[-1].game_ended

    assert audit_entries(entries_in(await played(two)), last).ok
    await event.assert_sound()
    assert audit_entries((await one.read_game(game_id=first)).entries, first).ok


async def test_the_client_plays_a_rotation_to_its_result_and_keeps_only_valid_receipts(server, table, tmp_path):
    (first, one), _ = table[2].items()

    def play():
        with Client(server.address, one.token, receipts=tmp_path) as client:
            return client.play(Buyer)

    [result] = await asyncio.to_thread(play)
    assert (result.game_id, sorted(result.ranking)) == (first, ["buyer", "mine"])
    receipts = (tmp_path / f"{first}.receipts").read_bytes().split()
    assert receipts
    assert all(read_receipt(b64decode(line)) for line in receipts)
