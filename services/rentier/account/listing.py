"""Lists the tokens on record, in result pages."""

from collections.abc import Iterator
from itertools import islice

from rentier.account.issued import IssuedTokens, token_in, unexpired, unrevoked
from rentier.account.players import Players
from rentier.errors import InputError
from rentier.platform.paging import MOST_LINES
from rentier.platform.tokens import ids
from rentier.platform.tokens.revoked import RevocationSet
from rentier.v1 import identity_pb2 as api
from rentier.v1.account_service_pb2 import Claims, Revocation


def list_tokens(
    request: api.ListTokensRequest, issued: IssuedTokens, revoked: RevocationSet, players: Players, now_ms: int
) -> api.ListTokensResponse:
    """A page token is the id of the token that comes next."""
    if request.page_token and not ids.looks_like_a_token(request.page_token):
        raise InputError("The page token is not one that this call gave.", "BAD_PAGE_TOKEN")
    size = min(request.page_size or MOST_LINES, MOST_LINES)
    found = list(islice(_matching(request, issued, revoked, max(now_ms, revoked.expired_ms)), size + 1))
    for listed in found:
        if account := players.get(listed.grant.player_id):
            listed.grant.name = account.name
    return api.ListTokensResponse(
        tokens=found[:size], next_page_token=found[size].grant.token_id if found[size:] else ""
    )


def _matching(
    request: api.ListTokensRequest, issued: IssuedTokens, revoked: RevocationSet, now_ms: int
) -> Iterator[api.ListedToken]:
    start_id, start_number = ids.split_token_id(request.page_token)
    predecessors = _predecessors(request.issuer_id, revoked) if request.issuer_id else {}
    issuer_ids = [request.issuer_id, *predecessors] if request.issuer_id else []
    for issuance in issued.find(
        event_id=request.event_id, player_id=request.player_id, issuer_ids=issuer_ids, start=start_id
    ):
        claims, is_of_another_secret = issuance.claims, issued.is_of_another_secret(issuance)
        if (handover := predecessors.get(claims.issuer_id)) and not _was_handed_over(claims, handover):
            continue
        if is_of_another_secret and not request.include_ended:
            continue
        numbers = unexpired(issuance, 0 if request.include_ended else now_ms, request.player_id)
        numbers = [number for number in numbers if claims.token_id != start_id or number >= start_number]
        working, issuer = unrevoked(issuance, revoked, numbers), issued.get(claims.issuer_id)
        is_working = set(working).__contains__
        for number in numbers if request.include_ended else working:
            who = token_in(issuance, number)
            if not is_working(number):
                state = api.TOKEN_STATE_REVOKED
            elif is_of_another_secret:
                state = api.TOKEN_STATE_SECRET_REPLACED
            else:
                state = api.TOKEN_STATE_VALID if who.expires_ms > now_ms else api.TOKEN_STATE_EXPIRED
            revocation = revoked.get((who.token_id, "", ""))
            yield api.ListedToken(
                grant=who.grant(),
                state=state,
                issued_ms=issuance.made_ms,
                issuer_id=who.issuer_id,
                issuer_name=issuer.name if issuer else "",
                untraced=who.untraced,
                successor_id=revocation.successor_id if revocation else "",
                from_code=who.token_id == ids.registered_token_id(who.player_id),
            )


def _predecessors(token_id: str, revoked: RevocationSet) -> dict[str, Revocation]:
    """The tokens that were handed over to this one, directly or through others, with their revocations."""
    handovers, waiting, found = revoked.handovers(), [token_id], dict[str, Revocation]()
    while waiting:
        for revocation in handovers.pop(waiting.pop(), ()):
            if revocation.token_id != token_id:
                found[revocation.token_id] = revocation
                waiting.append(revocation.token_id)
    return found


def _was_handed_over(claims: Claims, handover: Revocation) -> bool:
    """A director hands over only their links, and an operator for all events everything."""
    ended_before_ms = handover.links_before_ms if claims.role == api.ROLE_PLAYER else handover.others_before_ms
    return ended_before_ms <= claims.issued_ms < handover.before_ms
