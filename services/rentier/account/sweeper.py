"""Deletes the records of tokens that expired long ago, without trusting any one reading of the clock."""

from rentier.account.issued import IssuedTokens, last_expiry_ms
from rentier.account.store import AccountStore
from rentier.account.webhooks import Webhooks
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.tokens.revoked import RevocationSet
from rentier.v1.account_service_pb2 import AccountRecord

SWEEP_MS = 3600_000
# A time counts as past once the clock has been beyond it at so many sweeps in a row, which take 30 days of running.
SWEEPS_TO_BE_SURE = 720


class Sweeper:
    def __init__(self, store: AccountStore, last: AccountRecord | None, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._earliest_ms, self._sweeps = (last.earliest_ms, last.sweeps) if last else (0, 0)
        since_ms = abs(clock() - (last.swept_ms if last else 0)) if store.is_used else 0
        self._due_ms = steady_clock() + SWEEP_MS - since_ms

    def sweep(self) -> int:
        """Returns a time that is surely past at every `SWEEPS_TO_BE_SURE`th sweep, and otherwise zero.

        A sweep always writes, since Kafka erases nothing from a segment until a later record closes it.
        """
        if not self._store.is_used or steady_clock() < self._due_ms:
            return 0
        now_ms, self._due_ms = self._clock(), steady_clock() + SWEEP_MS
        self._earliest_ms = min(self._earliest_ms, now_ms) if self._sweeps else now_ms
        self._sweeps = (self._sweeps + 1) % SWEEPS_TO_BE_SURE
        self._store.put(AccountRecord(swept_ms=now_ms, earliest_ms=self._earliest_ms, sweeps=self._sweeps))
        return 0 if self._sweeps else self._earliest_ms

    def delete_expired(self, past_ms: int, issued: IssuedTokens, revoked: RevocationSet, webhooks: Webhooks) -> None:
        """A token stays on record while anything that it issued or took over does, since revoking it ends that."""
        successors = {revocation.successor_id for revocation in revoked}
        for issuance in issued.find():
            token_id = issuance.claims.token_id
            if last_expiry_ms(issuance) <= past_ms and not (issued.has_issued(token_id) or token_id in successors):
                issued.delete(issuance)
        for revocation in revoked.spent(past_ms):
            is_needed = issued.has_issued(revocation.token_id) or revocation.token_id in successors
            if not (revocation.successor_id and is_needed):
                revoked.forget(revocation)
                self._store.delete(AccountRecord(revocation=revocation))
        webhooks.drop_expired(past_ms)
