"""Keeps the players' accounts, by id and by name."""

from collections.abc import Iterable

from rentier.account.store import AccountStore
from rentier.v1.account_service_pb2 import AccountRecord, Player


class Players:
    def __init__(self, store: AccountStore, stored: Iterable[Player]) -> None:
        self._store = store
        self._by_id: dict[str, Player] = {}
        self._by_name: dict[tuple[str, str], list[Player]] = {}  # under pseudonyms, an event can have namesakes
        for player in sorted(stored, key=lambda player: player.created_ms):
            self._note(player)

    def get(self, player_id: str) -> Player | None:
        return self._by_id.get(player_id)

    def named(self, event_id: str, name: str) -> list[Player]:
        return self._by_name.get((event_id, name.casefold()), [])

    def after(self, player_id: str, event_id: str) -> list[Player]:
        """In the order of their ids, and of every event if none is given."""
        later = (self._by_id[id_] for id_ in sorted(self._by_id) if id_ > player_id)
        return [player for player in later if event_id in ("", player.event_id)]

    def add(self, player: Player) -> Player:
        self._store.put(AccountRecord(player=player))
        self._note(player)
        return player

    def remove(self, player: Player) -> None:
        self._store.delete(AccountRecord(player=player))
        del self._by_id[player.player_id]
        self._by_name[name := (player.event_id, player.name.casefold())].remove(player)
        if not self._by_name[name]:
            del self._by_name[name]

    def _note(self, player: Player) -> None:
        self._by_id[player.player_id] = player
        self._by_name.setdefault((player.event_id, player.name.casefold()), []).append(player)
