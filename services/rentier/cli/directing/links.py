"""`rentier tournament links` and `reissue`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rentier.cli.directing.entering import SheetFile, doubts_in, match_all
from rentier.cli.directing.routes import USUAL_SERVER
from rentier.cli.directing.session import Session
from rentier.cli.directing.spreadsheets import require_writable, write
from rentier.errors import InputError
from rentier.platform.console import warn
from rentier.platform.rpc.addresses import split_address
from rentier.reports.sheets.problems import listed
from rentier.text.words import counted
from rentier.v1.director_pb2 import ExportLinksRequest, PersonalLink, ReissueLinkRequest

_COLUMNS = ("name", "email", "token", "server", "command", "link")


@dataclass(frozen=True)
class ServerAddress:
    """How players reach the server, which may differ from how its director does."""

    address: str
    tls: bool
    site: str = ""


async def export(
    session: Session, tournament: str, output: Path | None, door: ServerAddress, sheet: SheetFile | None
) -> None:
    if output:
        require_writable(output, session.where)
        if sheet and sheet.is_at(output):
            raise InputError(f"{output} is the sign-up sheet; write the links to another file.")
    elif not session.as_json:
        raise InputError("Name a file for the links with -o, such as links.xlsx or links.csv.")
    door = _whole(session, door)
    rows = await match_all(session, tournament, await sheet.read(session)) if sheet else []
    if doubts := doubts_in(rows):
        warn("\n".join(["No link is addressed to these rows, because it is unclear who they are:", *doubts]))
    emails = {match.player_id: entrant.email for entrant, match in rows if match.player_id}
    pages = session.pages(ExportLinksRequest(tournament_id=tournament, why=session.why))
    links = [_link(each, door, emails) async for page in pages for each in page.links]
    if sheet and (unknown := [link["name"] for link in links if not link["email"]]):
        warn(f"{sheet.path} has no e-mail address for {listed(unknown)}.")
    whole = {"id": tournament, "links": links}
    if output is None:
        session.tell(whole)
        return
    write(output, {"Links": [_COLUMNS, *([link[key] for key in _COLUMNS] for link in links)]}, whole, 0o600)
    sentence = f"Wrote {counted(len(links), 'link')} to {output}. Whoever has a link can play that seat."
    session.tell({"id": tournament, "file": str(output), "count": len(links)}, sentence)


async def reissue(session: Session, tournament: str, player: str, door: ServerAddress) -> None:
    door = _whole(session, door)
    response = await session.ask(ReissueLinkRequest(tournament_id=tournament, player=player, why=session.why))
    link = _link(response.link, door, {})
    warn(f"The earlier links of {link['name']} no longer work.")
    session.tell({"id": tournament, **link}, link["link"] or link["command"])


def _whole(session: Session, door: ServerAddress) -> ServerAddress:
    if not (door.address or door.site or session.where.server):
        warn(f"This is for {USUAL_SERVER}; for players on other machines, give --address HOST:PORT.")
    address = door.address or (session.where.server or USUAL_SERVER).partition(",")[0]
    site = door.site.strip().rstrip("/")
    if site and not re.fullmatch(r"https?://[^\s/?#]+", site):
        raise InputError(f"--site takes the address of the pages, such as https://games.example.org, not {site!r}.")
    return ServerAddress("{}:{}".format(*split_address(address, "--address")), door.tls, site)


def _link(link: PersonalLink, door: ServerAddress, emails: Mapping[str, str]) -> dict[str, str]:
    return {
        "player": link.player_id,
        "name": link.name,
        "email": emails.get(link.player_id, ""),
        "token": link.token,
        "server": door.address,
        "command": f"rentier play --server {door.address}{' --tls' * door.tls} --token {link.token}",
        "link": door.site and f"{door.site}/join#token={link.token}",
    }
