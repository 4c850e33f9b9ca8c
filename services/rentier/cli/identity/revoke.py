"""`rentier revoke`."""

import sys
from dataclasses import dataclass

from rentier.cli.identity.players import about_an_event, require_an_id
from rentier.errors import InputError
from rentier.gateway.identity import holder_of, successor_named
from rentier.platform.console import say, say_json
from rentier.platform.tokens.ids import looks_like_a_token
from rentier.server.administering import settings_of
from rentier.server.location import Location
from rentier.server.token_issuers import load_tokens
from rentier.server.wiring import Services
from rentier.text.words import counted
from rentier.v1.account_service_pb2 import RevokeRequest, RevokeResponse


@dataclass(frozen=True)
class RevokeOptions:
    token: str
    player_id: str
    untraced: bool
    event: str
    successor: str
    dry_run: bool


def revoke(order: RevokeOptions, where: Location, as_json: bool) -> None:
    token = (sys.stdin.readline() if order.token == "-" else order.token).strip().removeprefix("Bearer ")
    if sum(map(bool, (token, order.player_id, order.untraced))) != 1:
        raise InputError("Give either a token or its id, or else --player or --untraced.")
    if order.player_id:
        require_an_id(order.player_id)
    if token and order.event:
        raise InputError("--event goes with --player or --untraced, since a token names its own event.")

    async def ask(services: Services, event_id: str) -> RevokeResponse:
        request, tokens = RevokeRequest(event_id=event_id, dry_run=order.dry_run), load_tokens(settings_of(where))
        if order.player_id:
            request.player_id = order.player_id
        elif order.untraced:
            request.untraced = True
        elif looks_like_a_token(token):
            request.token_id = token
        else:
            request.token.CopyFrom((await holder_of(tokens, token)).claims())
        if order.successor:
            request.successor.CopyFrom(await successor_named(tokens, order.successor))
        return await services.account.revoke(request)

    done = about_an_event(order.event, where, ask)
    if as_json:
        named = {"id": done.revocation.token_id, "player": done.revocation.player_id, "event": done.revocation.event_id}
        counts = {field.name: getattr(done.report, field.name) for field in done.report.DESCRIPTOR.fields}
        say_json({**named, **counts, "dry_run": order.dry_run})
    else:
        _tell(done, order.dry_run)


def _tell(done: RevokeResponse, dry_run: bool) -> None:
    revocation, report = done.revocation, done.report
    is_revoked, ends = ("would be revoked", "would end") if dry_run else ("is revoked", "ends")
    if revocation.player_id:
        scope = f" for {revocation.event_id}" if revocation.event_id else ""
        say(f"Every token that {revocation.player_id} has been given{scope} {is_revoked}.")
    elif revocation.untraced:
        say(f"Every untraced link and spectator's token of {revocation.event_id} {is_revoked}.")
    else:
        say(f"The token {revocation.token_id} {is_revoked}.")
    if report.links or report.other_tokens or report.webhooks:
        others, webhooks = counted(report.other_tokens, "other token"), counted(report.webhooks, "webhook")
        more = ", and any that are not on record" if revocation.untraced else ""
        say(f"That {ends} {counted(report.links, 'link')}, {others} and {webhooks}{more}.")
    if revocation.successor_id:
        say(
            f"The token {revocation.successor_id} {'would take' if dry_run else 'takes'} over "
            f"{counted(report.links_kept, 'link')}."
        )
    if report.may_have_untraced:
        say("This token is untraced or not on record, so the record may lack some tokens that it has issued.")
        say("They go on working. To end them: rentier revoke --untraced --event ID")
