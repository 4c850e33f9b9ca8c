"""Runs `rentier revoke`, which ends tokens and says what that has ended."""

import sys

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.identity.connecting import call, event_id_of
from rentier.cli.identity.players import require_an_id
from rentier.errors import InputError
from rentier.platform.console import say, say_json
from rentier.platform.tokens.ids import looks_like_a_token
from rentier.text.words import counted
from rentier.v1.identity_pb2 import RevokeTokenRequest, RevokeTokenResponse


def revoke(request: RevokeTokenRequest, access: DirectorAccess) -> None:
    done = call(access, request.event_id, lambda ask: ask(request))
    if access.as_json:
        named = {"id": done.token_id, "player": request.player_id, "event": done.event_id}
        counts = {field.name: getattr(done.report, field.name) for field in done.report.DESCRIPTOR.fields}
        say_json({**named, **counts, "dry_run": request.dry_run})
    else:
        _print_report(request, done)


def request_for(
    named: str, player_id: str, untraced: bool, event: str, successor: str, dry_run: bool, force: bool
) -> RevokeTokenRequest:
    token = (sys.stdin.readline() if named == "-" else named).strip().removeprefix("Bearer ")
    if sum(map(bool, (token, player_id, untraced))) != 1:
        raise InputError("Give either a token or its id, or else --player or --untraced.")
    request = RevokeTokenRequest(event_id=event_id_of(event), successor=successor, dry_run=dry_run, force=force)
    if player_id:
        require_an_id(player_id, request.event_id)
        request.player_id = player_id
    elif untraced:
        request.untraced = True
    elif looks_like_a_token(token):
        request.token_id = token
    elif event:
        raise InputError("--event goes with an id, --player or --untraced, since a whole token names its own event.")
    else:
        request.token = token
    return request


def _print_report(request: RevokeTokenRequest, done: RevokeTokenResponse) -> None:
    report, dry_run = done.report, request.dry_run
    is_revoked, ends = ("would be revoked", "would end") if dry_run else ("is revoked", "ends")
    if request.player_id:
        scope = f" for {done.event_id}" if done.event_id else ""
        say(f"Every token that {request.player_id} has been given{scope} {is_revoked}.")
    elif request.untraced:
        say(f"Every untraced link and spectator's token of {done.event_id} {is_revoked}.")
    else:
        say(f"The token {done.token_id} {is_revoked}." if done.token_id else "That token has already ended.")
    if report.links or report.other_tokens or report.webhooks:
        others, webhooks = counted(report.other_tokens, "other token"), counted(report.webhooks, "webhook")
        more = ", and any that are not on record" if request.untraced else ""
        say(f"That {ends} {counted(report.links, 'link')}, {others} and {webhooks}{more}.")
    elif request.player_id:
        say(f"That {ends} no working token on record.")
    if done.successor_id:
        takes = "would take" if dry_run else "takes"
        say(f"The token {done.successor_id} {takes} over {counted(report.links_kept, 'link')}.")
    if report.may_have_untraced:
        say("This token is untraced or not on record, so the record may lack some tokens that it has issued.")
        say("They go on working. To end them: rentier revoke --untraced --event ID")
