"""Holds the revocations in force, and says whether they end a token. The account service and gateways use it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from rentier.platform.tokens.identity import Identity
from rentier.platform.tokens.ids import is_outside, issuer_of, registered_token_id
from rentier.v1.account_service_pb2 import Revocation
from rentier.v1.identity_pb2 import ROLE_PLAYER

Subject = tuple[str, str, str]
"""A token's id or else a player's, and an event or none. Any other kind of revocation has `*KIND` as its token's id."""


def subject_of(revocation: Revocation) -> Subject:
    kind = revocation.WhichOneof("of")
    token_id = revocation.token_id if kind in ("token_id", "player_id") else f"*{kind}"
    return token_id, revocation.player_id, revocation.event_id


class RevocationSet:
    """A later revocation of a subject includes the earlier one, and replaces it."""

    def __init__(self, revocations: Iterable[Revocation] = ()) -> None:
        self._by_subject: dict[Subject, Revocation] = {}
        self.expired_ms = 0  # no token that expires by then works, even if the clock is set back
        for revocation in revocations:
            self.add(revocation)

    def __iter__(self) -> Iterator[Revocation]:
        return iter(self._by_subject.values())

    def get(self, subject: Subject) -> Revocation | None:
        return self._by_subject.get(subject)

    def add(self, revocation: Revocation) -> None:
        known = self.get(subject := subject_of(revocation))
        if not known or known.made_ms < revocation.made_ms:
            self._by_subject.pop(subject, None)
            self._by_subject[subject] = revocation
            self.expired_ms = max(self.expired_ms, revocation.expired_ms)

    def ends(self, who: Identity) -> bool:
        if not self._by_subject:
            return False
        return (
            who.expires_ms <= self.expired_ms
            or self.ends_by_id(who, who.token_id, who.player_id)
            or self.ends_by_issuer(who)
        )

    def ends_by_id(self, like: Identity, token_id: str, player_id: str) -> bool:
        """Whether a revocation names the token that has these ids, and is otherwise `like` this one."""
        for event_id in ("", like.event_id):
            for subject in ((token_id, "", event_id), ("", player_id, event_id)):
                if (found := self._by_subject.get(subject)) and _came_after(found, like):
                    return True
        return False

    def ends_by_issuer(self, who: Identity) -> bool:
        if not who.issuer_id:
            return is_of_unknown_issuer(who) and ("*untraced", "", who.event_id) in self._by_subject
        for event_id in ("", who.event_id):
            if found := self._by_subject.get((who.issuer_id, "", event_id)):
                if issuer_of(who.token_id):
                    before_ms = found.before_ms
                else:
                    before_ms = found.links_before_ms if who.role == ROLE_PLAYER else found.others_before_ms
                if who.issued_ms < before_ms:
                    return True
        return False

    def codes_withdrawn(self, event_id: str) -> int:
        found = self.get(("*codes", "", event_id))
        return found.codes if found else 0

    def handovers(self) -> dict[str, list[Revocation]]:
        """The revocations that name a successor, by the successor's id."""
        by_successor: dict[str, list[Revocation]] = {}
        for revocation in self:
            if revocation.successor_id:
                by_successor.setdefault(revocation.successor_id, []).append(revocation)
        return by_successor

    def after(self, made_ms: int) -> list[Revocation]:
        """The revocations made after this time. It relies on their having been added in order."""
        return list(takewhile(lambda each: each.made_ms > made_ms, reversed(self._by_subject.values())))[::-1]

    def forget(self, revocation: Revocation) -> None:
        del self._by_subject[subject_of(revocation)]

    def spent(self, expired_ms: int) -> list[Revocation]:
        """The revocations that end only tokens which expire by then."""
        return [revocation for revocation in self if revocation.until_ms <= expired_ms]


def is_of_unknown_issuer(who: Identity) -> bool:
    """Whether a director may have issued it, under a version that did not note by whom."""
    from_elsewhere = is_outside(who.token_id) or who.token_id == registered_token_id(who.player_id)
    return who.untraced and not who.is_staff and not from_elsewhere


def _came_after(revocation: Revocation, who: Identity) -> bool:
    if not (who.untraced and revocation.outside_before_ms):
        return who.issued_ms < revocation.before_ms
    # The host's own untraced tokens are older than any revocation that has this field, whatever their times say.
    return not is_outside(who.token_id) or who.issued_ms < revocation.outside_before_ms
