"""The revocations in force, as the account service and each gateway hold them."""

from itertools import takewhile

from rentier.tokens.identity import Identity
from rentier.tokens.ids import issuer_of
from rentier.v1.account_service_pb2 import Revocation

Subject = tuple[str, str, str]
"""A token's id or else a player's, and an event or none."""


def subject_of(revocation: Revocation) -> Subject:
    return revocation.token_id, revocation.player_id, revocation.event_id


class Revoked:
    """A later revocation of a subject takes in the earlier one."""

    def __init__(self) -> None:
        self._by_subject: dict[Subject, Revocation] = {}

    def get(self, subject: Subject) -> Revocation | None:
        return self._by_subject.get(subject)

    def add(self, revocation: Revocation) -> None:
        known = self.get(subject := subject_of(revocation))
        if not known or known.made_ms < revocation.made_ms:
            self._by_subject.pop(subject, None)
            self._by_subject[subject] = revocation

    def ends(self, who: Identity) -> bool:
        if not self._by_subject:
            return False
        return any(
            (found := self._by_subject.get((*ids, event_id))) and who.issued_ms < found.before_ms
            for ids in ((who.token_id, ""), (issuer_of(who.token_id), ""), ("", who.player_id))
            for event_id in {"", who.event_id}
        )

    def after(self, made_ms: int) -> list[Revocation]:
        """It relies on their having been added in order."""
        return list(takewhile(lambda each: each.made_ms > made_ms, reversed(self._by_subject.values())))[::-1]

    def forget_spent(self, now_ms: int) -> list[Revocation]:
        spent = [subject for subject, each in self._by_subject.items() if each.until_ms <= now_ms]
        return [self._by_subject.pop(subject) for subject in spent]
