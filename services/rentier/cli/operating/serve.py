"""`rentier serve`: checks its options, starts the server, and says how to connect."""

import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from rentier.bots.roster import load_roster
from rentier.errors import InputError
from rentier.platform.console import say
from rentier.platform.rpc.addresses import split_address
from rentier.platform.settings import Settings, load_settings
from rentier.server.data_folder import DataFolder
from rentier.server.service_registry import GATEWAY, SERVICES, USUAL_WEB, WEB
from rentier.server.serving import serve_until_signalled


def run(
    names: Sequence[str],
    listen: str,
    web: str | None,
    metrics: str | None,
    registrations: Sequence[str],
    data: Path | None,
) -> None:
    for name in names:
        if name not in (*SERVICES, WEB):
            raise InputError(f"There is no service {name!r}; choose from {', '.join(SERVICES)} and {WEB}.")
    has_web_app = web != "off" and (bool(web) or WEB in names or not names)
    names = sorted({GATEWAY if name == WEB else name for name in names or SERVICES})
    if has_web_app and GATEWAY not in names:
        raise InputError(f"--web is for a process that runs the service {WEB} or {GATEWAY}.")
    settings = load_settings(data)
    if settings.tls_ca_file and not settings.tls_cert_file:
        raise InputError("With RENTIER_TLS_CA_FILE, a server needs RENTIER_TLS_CERT_FILE and RENTIER_TLS_KEY_FILE.")
    if settings.advertise:
        split_address(settings.advertise, "RENTIER_ADVERTISE")
    if registrations and "game" not in names:
        raise InputError("--bot is for the game service, which is where bots play.")
    address, roster = split_address(listen, "--listen"), load_roster(registrations)
    metrics_address = split_address(metrics, "--metrics") if metrics else None
    web_socket = _listen_for_the_web_app(web) if has_web_app else None

    def on_listening(address: str, site: str) -> None:
        if GATEWAY in names and not settings.kafka:
            _say_how_to_connect(address, site, settings)

    serve_until_signalled(settings, names, address, metrics_address, web_socket, roster, registrations, on_listening)


def _listen_for_the_web_app(address: str | None) -> socket.socket:
    """If no address was asked for and the usual port is taken, it takes a free one."""
    from rentier.server.web_server import listening

    try:
        return listening(*split_address(address or USUAL_WEB, "--web"))
    except InputError:
        if address:
            raise
        return listening("127.0.0.1", 0)


def _say_how_to_connect(address: str, site: str, settings: Settings) -> None:
    folder = DataFolder(settings.data)
    server = f"--server {address}{' --tls' if settings.tls_cert_file else ''}"
    say(f"rentier serves gRPC at {address}, and keeps its games in {folder}. In another terminal:")
    say()
    say(f"  export RENTIER_TOKEN=$(rentier token player --name ann {folder.option}".rstrip() + ")")
    say(f"  rentier play {server} --against trader,buyer")
    say(f"  rentier bot cautious {server} --against trader,buyer")
    say(f"  grpcurl {'' if settings.tls_cert_file else '-plaintext '}{address} list")
    say()
    if site:
        say(f"To watch, play or direct in a browser, open {site}")
    say("A program of your own needs only proto/ and docs/playing.md. Ctrl-C stops the server, and loses nothing.")
    sys.stdout.flush()
