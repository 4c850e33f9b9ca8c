"""Answers for games that are no longer in play, from the archive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rentier.errors import NotFoundError
from rentier.game import actions
from rentier.game.accepted import AcceptedActions
from rentier.game.context import GameContext
from rentier.game.positions import position_message
from rentier.platform.lru import LruCache
from rentier.platform.peers import Archive
from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import linked, naming_damage, parse
from rentier.records.dice import are_dice_used_again
from rentier.records.receipts import receipt_of_a_seal
from rentier.records.replay import Replay, read_records
from rentier.rules.refusals import Code
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameRecord
from rentier.v1.play_pb2 import Action, Outcome
from rentier.v1.watch_pb2 import GetGameResponse

_MOST_REMEMBERED = 64


@dataclass
class _PastGame:
    view: GetGameResponse
    accepted: AcceptedActions = field(default_factory=AcceptedActions)
    receipt: bytes = b""


class PastGames:
    def __init__(self, archive: Archive, context: GameContext) -> None:
        self._archive, self._context = archive, context
        self._remembered = LruCache[str, _PastGame]()

    async def look_at(self, game_id: str) -> GetGameResponse:
        return (await self._read(game_id)).view

    async def outcome(self, player_id: str, action: Action) -> tuple[Outcome, bytes]:
        """With its receipt. The move that ended a game can be repeated too."""
        try:
            past = await self._read(action.game_id)
        except NotFoundError:
            return actions.not_seated(action), b""
        for seat, player in enumerate(past.view.opening.seats):
            if (player.player_id, player.control) != (player_id, CONTROL_OUTSIDE):
                continue
            if outcome := actions.repeated_outcome(past.accepted, seat, action, past.view.over):
                return outcome, past.receipt
            if past.view.over:
                return actions.refused(action, Code.GAME_OVER, "The game is over."), b""
            return actions.refused(action, Code.NOT_NOW, "The game waits for a host that can play it."), b""
        return actions.not_seated(action), b""

    async def _read(self, game_id: str) -> _PastGame:
        if past := self._remembered.get(game_id):
            return past
        entries = await entries_of(self._archive.read_game, game_id)
        with naming_damage(f"The log of game {game_id}"):
            [first], _ = read_records(entries[:1])
            past = _PastGame(GetGameResponse(opening=first.opening))
            await self._context.in_turn(_replay(entries, past))
        if past.view.over:
            self._remembered.put(game_id, past)
            self._remembered.trim(_MOST_REMEMBERED)
        return past


def _replay(entries: Sequence[bytes], past: _PastGame) -> Iterator[None]:
    """Checks the chain as it goes, because for a long game even that takes a while."""
    view = past.view
    replay, auction_seq = Replay(view.opening), 0
    for seq, (entry, sealed) in enumerate(linked(entries, view.opening.host_key)):
        if sealed and not are_dice_used_again(view.opening):  # this receipt holds the dice secret
            past.receipt = receipt_of_a_seal(entries[seq - 1], entry, view.opening.host_key)
        if (record := parse(GameRecord, seq, entry)).seal:
            break
        last = record
        opened = replay.state.auctions_opened
        past.accepted.note_record(record, replay.apply(record)[0], auction_seq)
        if replay.state.auctions_opened > opened:
            auction_seq = record.seq
        yield
    view.over = last.HasField("closing")
    view.next_seq = last.seq + 1 + view.over
    view.position.CopyFrom(position_message(replay.state, last.closing.halt_reason))
    for player, bank_ms in zip(view.position.players, last.clocks_ms, strict=False):
        player.bank_ms = bank_ms
