"""Keeps the record of tokens: who was given each, by whom, and until when."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from rentier.account.store import AccountStore
from rentier.platform.tokens import Identity, ids
from rentier.platform.tokens.revoked import RevocationSet
from rentier.v1.account_service_pb2 import AccountRecord, Claims, Issuance
from rentier.v1.identity_pb2 import ROLE_PLAYER


class IssuedTokens:
    """Links that are issued together are one record, which is kept encoded: about 30 bytes for a link."""

    def __init__(self, store: AccountStore, stored: Iterable[Issuance], secret_id: bytes) -> None:
        self._store, self._secret_id = store, secret_id
        self._encoded: dict[str, bytes] = {}  # by the first token's id
        self._by_issuer: dict[str, set[str]] = {}
        self.count_by_event: Counter[str] = Counter()
        for issuance in stored:
            self._index(issuance)

    def get(self, token_id: str) -> Identity | None:
        """The token's latest renewal, if it is on record."""
        issuance, number = self.issuance_of(token_id), ids.split_token_id(token_id)[1]
        is_there = issuance and number < len(issuance.holders) and issuance.holders[number].expires_ms
        return token_in(issuance, number) if issuance and is_there else None

    def issuance_of(self, token_id: str) -> Issuance | None:
        encoded = self._encoded.get(ids.split_token_id(token_id)[0])
        return Issuance.FromString(encoded) if encoded else None

    def is_of_another_secret(self, issuance: Issuance | None) -> bool:
        """Whether its tokens were signed with a secret that has been replaced, and so do not work."""
        return issuance is not None and issuance.secret_id not in (b"", self._secret_id)

    def has_issued(self, token_id: str) -> bool:
        return token_id in self._by_issuer

    def find(
        self, *, event_id: str = "", player_id: str = "", issuer_ids: Sequence[str] = (), start: str = ""
    ) -> Iterator[Issuance]:
        """In the order of their first ids, from `start` on. With a player, those that hold a token of theirs."""
        # A field is encoded alike wherever it stands, so few records have to be decoded.
        event = Claims(event_id=event_id).SerializeToString()
        player = Issuance.Holder(player_id=player_id).SerializeToString()
        first_ids = chain(*(self._by_issuer.get(id_, ()) for id_ in issuer_ids)) if issuer_ids else self._encoded
        likely = (id_ for id_ in first_ids if id_ >= start and player in (data := self._encoded[id_]) and event in data)
        for first_id in sorted(likely):
            issuance = Issuance.FromString(self._encoded[first_id])
            is_theirs = not player_id or any(holder.player_id == player_id for holder in issuance.holders)
            if is_theirs and event_id in ("", issuance.claims.event_id):
                yield issuance

    def add(self, first: Identity, made_ms: int, player_ids: Sequence[str] = ()) -> None:
        """With `player_ids`, a token like the first for each of them."""
        issuance = self._new_issuance(first, made_ms)
        for player_id in player_ids or [first.player_id]:
            issuance.holders.add(player_id=player_id, expires_ms=first.expires_ms)
        self._put(issuance)

    def note(self, who: Identity) -> Identity:
        """Puts a token on record, or a later one with the same id. Returns what is then on record."""
        number = ids.split_token_id(who.token_id)[1]
        issuance = self.issuance_of(who.token_id) or self._new_issuance(who, who.issued_ms)
        while len(issuance.holders) <= number:  # a link can be younger than a backup that has been restored
            issuance.holders.add()
        holder = issuance.holders[number]
        if who.expires_ms > holder.expires_ms or who.issued_ms > issuance.claims.issued_ms:
            holder.player_id, holder.expires_ms = who.player_id, max(holder.expires_ms, who.expires_ms)
            issuance.claims.issued_ms = max(issuance.claims.issued_ms, who.issued_ms)
            self._put(issuance)
        return token_in(issuance, number)

    def erase(self, player_id: str, event_id: str) -> None:
        for issuance in list(self.find(player_id=player_id, event_id=event_id)):
            for holder in issuance.holders:
                if holder.player_id == player_id:
                    holder.Clear()
            if last_expiry_ms(issuance):
                self._put(issuance)
            else:
                self.delete(issuance)

    def delete(self, issuance: Issuance) -> None:
        claims = issuance.claims
        self._store.delete(AccountRecord(issuance=issuance))
        del self._encoded[claims.token_id]
        self.count_by_event[claims.event_id] -= len(issuance.holders)
        if not self.count_by_event[claims.event_id]:
            del self.count_by_event[claims.event_id]
        if claims.issuer_id:
            self._by_issuer[claims.issuer_id].remove(claims.token_id)
            if not self._by_issuer[claims.issuer_id]:
                del self._by_issuer[claims.issuer_id]

    def _new_issuance(self, who: Identity, made_ms: int) -> Issuance:
        """A player's name is left out, and so is any from an outside issuer, since erasure could not find it."""
        is_outside = ids.is_outside(who.token_id)
        name = "" if who.role == ROLE_PLAYER or is_outside else who.name
        shared = replace(who, token_id=ids.split_token_id(who.token_id)[0], player_id="", name=name)
        return Issuance(claims=shared.claims(), made_ms=made_ms, secret_id=b"" if is_outside else self._secret_id)

    def _put(self, issuance: Issuance) -> None:
        self._store.put(AccountRecord(issuance=issuance))
        self._index(issuance)

    def _index(self, issuance: Issuance) -> None:
        claims, first_id = issuance.claims, issuance.claims.token_id
        earlier = self.issuance_of(first_id) or Issuance()
        self.count_by_event[claims.event_id] += len(issuance.holders) - len(earlier.holders)
        if claims.issuer_id:
            self._by_issuer.setdefault(claims.issuer_id, set()).add(first_id)
        self._encoded[first_id] = issuance.SerializeToString()


def token_in(issuance: Issuance, number: int) -> Identity:
    """The latest renewal of the token with this number."""
    first, holder = Identity.of(issuance.claims), issuance.holders[number]
    who = replace(first, token_id=ids.nth_token_id(first.token_id, number), player_id=holder.player_id)
    return who if holder.expires_ms == first.expires_ms else who.renewed(holder.expires_ms - first.life_ms)


def last_expiry_ms(issuance: Issuance) -> int:
    return max(holder.expires_ms for holder in issuance.holders)


def unrevoked(issuance: Issuance, revoked: RevocationSet, numbers: Iterable[int]) -> list[int]:
    """Those of these tokens that no revocation ends."""
    first, holders = token_in(issuance, 0), issuance.holders
    if revoked.ends_by_issuer(first):
        return []
    return [
        number
        for number in numbers
        if not revoked.ends_by_id(first, ids.nth_token_id(first.token_id, number), holders[number].player_id)
    ]


def unexpired(issuance: Issuance, now_ms: int, player_id: str = "") -> list[int]:
    """The numbers of its tokens that expire later, and are this player's if one is given."""
    holders = enumerate(issuance.holders)
    return [n for n, holder in holders if holder.expires_ms > now_ms and player_id in ("", holder.player_id)]
