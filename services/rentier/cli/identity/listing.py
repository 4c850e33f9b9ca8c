"""Runs `rentier tokens`, which lists the tokens on record."""

from datetime import UTC, datetime

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.identity.connecting import call, event_id_of
from rentier.cli.identity.players import require_an_id
from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table
from rentier.platform.paging import Ask, every_page
from rentier.platform.tokens.identity import ROLE_NAMES
from rentier.platform.tokens.ids import looks_like_a_token
from rentier.v1.identity_pb2 import ROLE_PLAYER, ListedToken, ListTokensRequest, TokenState

_MOST_ROWS = 1000


def list_tokens(event: str, player_id: str, issuer_id: str, ended: bool, access: DirectorAccess) -> None:
    event_id = event_id_of(event)

    async def fetch(ask: Ask) -> list[ListedToken]:
        wanted = ListTokensRequest(event_id=event_id, player_id=player_id, issuer_id=issuer_id, include_ended=ended)
        return [token async for page in every_page(ask, wanted) for token in page.tokens]

    if player_id:
        require_an_id(player_id, event_id)
    if issuer_id and not looks_like_a_token(issuer_id):
        raise InputError("--issuer takes the id of a token; `rentier tokens` lists them.")
    tokens = call(access, event_id, fetch)
    tokens.sort(key=lambda token: (token.grant.role == ROLE_PLAYER, token.issued_ms))
    if access.as_json:
        say_json({"tokens": list(map(_as_json, tokens))})
    elif tokens:
        headings = ("Id", "Role", "Holder", "Event", "Issued by", "Issued (UTC)", "Expires (UTC)", "State")
        say_table(headings, list(map(_row, tokens[:_MOST_ROWS])))
        if tokens[_MOST_ROWS:]:
            say(f"That is {_MOST_ROWS:,} of {len(tokens):,}. Choose with --event, --player or --issuer, or use --json.")
    else:
        say("No token on record matches." if ended else "No working token matches; --all adds the others.")


def _as_json(token: ListedToken) -> dict[str, object]:
    grant = token.grant
    return {
        "id": grant.token_id,
        "role": ROLE_NAMES[grant.role],
        "event": grant.event_id,
        "player": grant.player_id,
        "name": grant.name,
        "issued": _time(token.issued_ms).isoformat() if token.issued_ms else None,
        "expires": _time(grant.expires_ms).isoformat(),
        "renewable": grant.renewable,
        "state": TokenState.Name(token.state).removeprefix("TOKEN_STATE_").lower(),
        "issuer": token.issuer_id,
        "issuer_name": token.issuer_name,
        "from_code": token.from_code,
        "untraced": token.untraced,
        "successor": token.successor_id,
    }


def _row(token: ListedToken) -> list[str]:
    grant, plain = token.grant, _as_json(token)
    holder = f"{grant.name} {grant.player_id}".strip()
    source = "the event's code" if token.from_code else "untraced" if token.untraced else "the host"
    issuer = f"{token.issuer_name} {token.issuer_id}".strip() or source
    times = [f"{_time(ms):%Y-%m-%d %H:%M}" if ms else "" for ms in (token.issued_ms, grant.expires_ms)]
    state = f"handed over to {token.successor_id}" if token.successor_id else str(plain["state"]).replace("_", " ")
    return [grant.token_id, str(plain["role"]), holder, grant.event_id, issuer, *times, state]


def _time(ms: int) -> datetime:
    return datetime.fromtimestamp(ms // 1000, UTC)
