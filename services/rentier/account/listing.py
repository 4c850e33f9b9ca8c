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
    for issuance in issued.find(
        event_id=request.event_id, player_id=request.player_id, issuer_id=request.issuer_id, start=start_id
    ):
        claims = issuance.claims
        numbers = unexpired(issuance, 0 if request.include_ended else now_ms, request.player_id)
        numbers = [number for number in numbers if claims.token_id != start_id or number >= start_number]
        working, issuer = unrevoked(issuance, revoked, numbers), issued.get(claims.issuer_id)
        is_working = set(working).__contains__
        for number in numbers if request.include_ended else working:
            who = token_in(issuance, number)
            by_time = api.TOKEN_STATE_VALID if who.expires_ms > now_ms else api.TOKEN_STATE_EXPIRED
            revocation = revoked.get((who.token_id, "", ""))
            yield api.ListedToken(
                grant=who.grant(),
                state=by_time if is_working(number) else api.TOKEN_STATE_REVOKED,
                issued_ms=issuance.made_ms,
                issuer_id=who.issuer_id,
                issuer_name=issuer.name if issuer else "",
                untraced=who.untraced,
                successor_id=revocation.successor_id if revocation else "",
            )
