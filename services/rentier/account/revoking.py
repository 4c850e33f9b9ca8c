"""Works out what a request to revoke ends. It changes nothing."""

from collections.abc import Iterable

from rentier.account.issued import IssuedTokens, last_expiry_ms, unexpired, unrevoked
from rentier.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from rentier.platform.tokens import Identity, ids
from rentier.platform.tokens.revoked import RevocationSet, subject_of
from rentier.platform.tokens.terms import LONGEST_LIFE_S, require_a_player
from rentier.records.ids import event_of
from rentier.v1.account_service_pb2 import Issuance, Revocation, RevokeRequest
from rentier.v1.identity_pb2 import ROLE_OPERATOR, ROLE_PLAYER, RevocationReport

# A revocation outlasts its tokens by this, since the gateways' clocks are not this one.
MARGIN_MS = 3600_000
FOREVER_MS = 2**63 - 1
_ONLY_GROWING = ("before_ms", "outside_before_ms", "links_before_ms", "others_before_ms", "until_ms")


class RevocationPlan:
    """A token names its issuer, so it takes one revocation for each issuer and none for each link.

    `made_ms` is later than every token so far. `now_ms` is the wall clock's time.
    """

    def __init__(
        self, request: RevokeRequest, issued: IssuedTokens, revoked: RevocationSet, made_ms: int, now_ms: int
    ) -> None:
        self._issued, self._revoked, self._made_ms, self._now_ms = issued, revoked, made_ms, now_ms
        self.revocations: list[Revocation] = []  # the first is of what the request names
        self.issuances: dict[str, Issuance] = {}  # all that hold a token which these may end
        self.report = RevocationReport()
        self._event_id = event_of(request.event_id)
        if request.event_id and not ids.is_id(self._event_id):
            raise InputError(f"{request.event_id[:80]!r} is not the id of an event.")
        which = request.WhichOneof("which")
        if which in ("player_id", "untraced") and request.HasField("successor"):
            raise InputError("Only a director's or an operator's token can be handed over.")
        if which == "player_id":
            self._of_a_player(request.player_id)
        elif request.untraced:
            self._of_the_untraced()
        else:
            self._of_a_token(request)
        self._complete()
        if request.HasField("successor"):
            outright = RevokeRequest.FromString(request.SerializeToString())
            outright.ClearField("successor")
            self.report.links_kept = (
                RevocationPlan(outright, issued, revoked, made_ms, now_ms).report.links - self.report.links
            )

    def _of_a_player(self, player_id: str) -> None:
        require_a_player(player_id, self._event_id)
        self._include(self._issued.find(player_id=player_id, event_id=self._event_id))
        self._add(Revocation(player_id=player_id, event_id=self._event_id), LONGEST_LIFE_S * 1000)

    def _of_the_untraced(self) -> None:
        if not self._event_id:
            raise InputError("Untraced tokens are revoked for one event at a time, so name it.")
        self._include(each for each in self._issued.find(event_id=self._event_id) if each.claims.untraced)
        self.revocations.append(Revocation(untraced=True, event_id=self._event_id, until_ms=FOREVER_MS))

    def _of_a_token(self, request: RevokeRequest) -> None:
        seen = Identity.of(request.token) if request.HasField("token") else None
        if not ids.is_id(token_id := seen.token_id if seen else request.token_id):
            raise InputError(f"{token_id[:80]!r} is not the id of a token.")
        if known := self._issued.get(token_id) or seen:
            if self._event_id not in ("", known.event_id):
                raise ForbiddenError(
                    f"The token {token_id} was not made for the event {self._event_id}.", "WRONG_EVENT"
                )
            self._event_id = ""  # so that all revocations of one token have one subject
        successor_id = self._successor_id(request, known) if request.HasField("successor") else ""
        if issuance := self._issued.issuance_of(token_id):
            self._include([issuance])
        revocation = self._add(
            Revocation(token_id=token_id, event_id=self._event_id), _longest_left_ms(token_id, known)
        )
        if seen:
            revocation.outside_before_ms = max(revocation.outside_before_ms, seen.issued_ms + 1)
            revocation.until_ms = max(revocation.until_ms, seen.expires_ms + MARGIN_MS)
        if successor_id and known and known.has_every_right:
            revocation.successor_id = successor_id  # or each change of an operator's token would end every director's
        else:
            self._end_what_it_issued(revocation, successor_id)
        may_be_old = not known or (known.untraced and known.is_staff and not ids.is_outside(token_id))
        self.report.may_have_untraced = may_be_old and not successor_id

    def _successor_id(self, request: RevokeRequest, leaving: Identity | None) -> str:
        given = request.successor
        successor = Identity.of(given) if given.role else self._issued.get(given.token_id)
        if not leaving or not successor:
            missing = given.token_id if leaving else request.token_id
            raise NotFoundError(f"No token with the id {missing[:80]!r} is on record; give the token itself.")
        if not (leaving.is_staff and successor.is_staff):
            raise InputError("A handover is from one director's or operator's token to another.")
        if not successor.covers(leaving.event_id) or (leaving.has_every_right and successor.role != ROLE_OPERATOR):
            raise ForbiddenError("The successor's token must cover all that the revoked one does.", "WRONG_EVENT")
        has_ended = successor.expires_ms <= self._now_ms or self._revoked.ends(successor)
        if has_ended or self._issued.is_of_another_secret(self._issued.issuance_of(successor.token_id)):
            raise ConflictError("The successor's token no longer works.", "BAD_SUCCESSOR")
        if leaving.token_id in (successor.token_id, ids.issuer_of(successor.token_id)):
            raise ConflictError(
                "The successor's token ends with this one; have an operator issue one.", "BAD_SUCCESSOR"
            )
        return successor.token_id

    def _end_what_it_issued(self, first: Revocation, successor_id: str) -> None:
        """Also what those tokens have issued, and so on. With a successor, the players' links pass to them."""
        handed_over = self._revoked.handovers() if self._may_be_staff(first.token_id) else {}
        waiting, seen = [first], {first.token_id}
        while waiting:
            revocation = waiting.pop()
            revocation.others_before_ms, revocation.successor_id = revocation.before_ms, successor_id
            revocation.links_before_ms = 0 if successor_id else revocation.before_ms
            issuances = list(self._issued.find(issuer_ids=[revocation.token_id], event_id=self._event_id))
            self._include(issuances)
            claims = (each.claims for each in issuances if each.claims.issued_ms < revocation.before_ms)
            for token_id in (each.token_id for each in claims if each.token_id not in seen):
                if self._issued.has_issued(token_id) or token_id in handed_over:
                    seen.add(token_id)
                    waiting.append(self._add(Revocation(token_id=token_id), 0))
            for earlier in () if successor_id else handed_over.get(revocation.token_id, ()):
                if earlier.token_id not in seen and not self._event_id:
                    seen.add(earlier.token_id)
                    self.revocations.append(again := Revocation(token_id=earlier.token_id, before_ms=earlier.before_ms))
                    waiting.append(again)

    def _may_be_staff(self, token_id: str) -> bool:
        known = self._issued.get(token_id)
        return not known or known.is_staff

    def _include(self, issuances: Iterable[Issuance]) -> None:
        self.issuances.update((issuance.claims.token_id, issuance) for issuance in issuances)

    def _add(self, revocation: Revocation, life_ms: int) -> Revocation:
        # Only a player, or an outside issuer's subject, can be given a new token under the same id.
        is_final = revocation.token_id and not ids.is_outside(revocation.token_id)
        revocation.before_ms = FOREVER_MS if is_final else self._made_ms
        outside = (each.claims.issued_ms for id_, each in self.issuances.items() if ids.is_outside(id_))
        revocation.outside_before_ms = FOREVER_MS if is_final else max([self._now_ms, *outside]) + 1
        revocation.until_ms = self._made_ms + life_ms + MARGIN_MS
        self.revocations.append(revocation)
        return revocation

    def _complete(self) -> None:
        # A token that was signed while the clock was ahead can last longer than any life says.
        last_ms = max(map(last_expiry_ms, self.issuances.values()), default=0) + MARGIN_MS
        for number, revocation in enumerate(self.revocations):
            revocation.made_ms, revocation.until_ms = self._made_ms + number, max(revocation.until_ms, last_ms)
            if earlier := self._revoked.get(subject_of(revocation)):
                for field in _ONLY_GROWING:
                    setattr(revocation, field, max(getattr(revocation, field), getattr(earlier, field)))
        self._count()

    def _count(self) -> None:
        planned, named, report = RevocationSet(self.revocations), self.revocations[0], self.report
        for first_id, issuance in self.issuances.items():
            if first_id == ids.split_token_id(named.token_id)[0] or self._issued.is_of_another_secret(issuance):
                continue
            before = unrevoked(issuance, self._revoked, unexpired(issuance, self._now_ms, named.player_id))
            kept = len(unrevoked(issuance, planned, before))
            if issuance.claims.role == ROLE_PLAYER:
                report.links += len(before) - kept
            else:
                report.other_tokens += len(before) - kept


def _longest_left_ms(token_id: str, known: Identity | None) -> int:
    """How long a renewal of the token can last, of which there is no record."""
    if not known or ids.is_outside(token_id):
        return LONGEST_LIFE_S * 1000
    return known.life_ms if known.untraced else 0
