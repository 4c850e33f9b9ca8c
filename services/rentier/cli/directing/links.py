"""`rentier tournament links` and `reissue`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.cli.directing.entering import SheetFile, ambiguous_rows, match_all
from rentier.cli.directing.routes import USUAL_SERVER
from rentier.cli.directing.session import Session
from rentier.cli.directing.spreadsheets import require_writable, write
from rentier.errors import InputError
from rentier.platform.console import warn
from rentier.platform.rpc.addresses import split_address
from rentier.reports.sheets.problems import short_list
from rentier.text.words import counted
from rentier.v1.director_pb2 import ExportLinksRequest, PersonalLink, ReissueLinkRequest
from rentier.v1.operator_service_pb2 import GetStatusRequest

_COLUMNS = ("name", "email", "token", "server", "command", "link")


@dataclass(frozen=True)
class ServerAddress:
    """How players reach the server, which may differ from how its director does."""

    address: str
    tls: bool
    site: str = ""

    def link(self, token: str) -> str:
        return self.site and f"{self.site}/join#token={token}"

    def options(self, token: str) -> str:
        return f"--server {self.address}{' --tls' * self.tls} --token {token}"


async def export(
    session: Session, tournament: str, output: Path | None, server: ServerAddress, *sheets: SheetFile
) -> None:
    if output:
        require_writable(output, session.where)
        if any(sheet.is_at(output) for sheet in sheets):
            raise InputError(f"{output} is a sign-up sheet; write the links to another file.")
    elif not session.as_json:
        raise InputError("Name a file for the links with -o, such as links.xlsx or links.csv.")
    server = await completed(session, server)
    emails = await _emails(session, tournament, sheets)
    pages = session.pages(ExportLinksRequest(tournament_id=tournament, why=session.why))
    links = [_link(each, server, emails) async for page in pages for each in page.links]
    if sheets and (unknown := [link["name"] for link in links if not link["email"]]):
        warn(f"There is no e-mail address for {short_list(unknown)} in {short_list([sheet.path for sheet in sheets])}.")
    whole = {"id": tournament, "links": links}
    if output is None:
        session.tell(whole)
        return
    write(output, {"Links": [_COLUMNS, *([link[key] for key in _COLUMNS] for link in links)]}, whole, 0o600)
    sentence = f"Wrote {counted(len(links), 'link')} to {output}. Whoever has a link can play that seat."
    session.tell({"id": tournament, "file": str(output), "count": len(links)}, sentence)


async def reissue(session: Session, tournament: str, player: str, server: ServerAddress) -> None:
    server = await completed(session, server)
    response = await session.ask(ReissueLinkRequest(tournament_id=tournament, player=player, why=session.why))
    link = _link(response.link, server, {})
    warn(f"The earlier links of {link['name']} no longer work.")
    session.tell({"id": tournament, **link}, link["link"] or link["command"])


async def _emails(session: Session, tournament: str, sheets: Sequence[SheetFile]) -> dict[str, str]:
    """By player id. A link is a seat, so none is addressed where the rows disagree on who is meant."""
    emails: dict[str, str] = {}
    for sheet in sheets:
        rows = await match_all(session, tournament, await sheet.read(session))
        if unclear := ambiguous_rows(rows):
            sentence = f"No link is addressed to these rows of {sheet.path}, as it is unclear who they are:"
            warn("\n".join([sentence, *unclear]))
        for entrant, match in (row for row in rows if row.match.player_id and row.entrant.email):
            if emails.setdefault(match.player_id, entrant.email).casefold() != entrant.address:
                warn(f"The sheets have different addresses for {match.name}, so that link gets none.")
                emails[match.player_id] = ""
    return emails


async def _default_address(session: Session) -> str:
    """--server, or else where the data folder's server listens, or else where `rentier serve` would."""
    if session.where.server:
        return session.where.server.partition(",")[0]
    if not session.services or session.has_own_server:
        return USUAL_SERVER
    return (await session.services.operator.get_status(GetStatusRequest())).copies[0].address


async def completed(session: Session, server: ServerAddress) -> ServerAddress:
    address = server.address or await _default_address(session)
    if not (server.address or server.site or session.where.server):
        warn(f"This is for {address}; if players reach the server at another address, give --address HOST:PORT.")
    site = server.site.strip().rstrip("/")
    if site and not re.fullmatch(r"https?://[^\s/?#]+", site):
        raise InputError(f"--site takes the address of the web app, such as https://games.example.org, not {site!r}.")
    return ServerAddress("{}:{}".format(*split_address(address, "--address")), server.tls, site)


def _link(link: PersonalLink, server: ServerAddress, emails: Mapping[str, str]) -> dict[str, str]:
    return {
        "player": link.player_id,
        "name": link.name,
        "email": emails.get(link.player_id, ""),
        "token": link.token,
        "server": server.address,
        "command": f"rentier play {server.options(link.token)}",
        "link": server.link(link.token),
    }
