"""`rentier load`: reads which server to aim at, runs the load, and prints the report."""

import asyncio
import os
import re
import signal
from pathlib import Path

from rentier.errors import InputError
from rentier.server.event_loop import new_loop
from rentier.server.open_files import allow_many_connections
from rentier.tools.load.channel import Target
from rentier.tools.load.phases import load
from rentier.tools.load.plan import LoadPlan


def target_of(
    server: str | None, token: str | None, tls: bool, ca_file: Path | None, tls_name: str | None
) -> Target | None:
    """RENTIER_SERVER is not read: only a server that is named gets a load."""
    if server is None:
        if token or tls or ca_file or tls_name:
            raise InputError("--token and the TLS options go with --server; without that, the load has its own server.")
        return None
    token = (token or os.environ.get("RENTIER_TOKEN", "")).strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError("With --server, give an operator's token as --token or RENTIER_TOKEN.")
    trusted = ca_file or os.environ.get("RENTIER_TLS_CA_FILE")
    return Target(server, token, tls, Path(trusted) if trusted else None, tls_name)


def run(plan: LoadPlan, target: Target | None, as_json: bool) -> int:
    allow_many_connections()
    # As for Ctrl-C, so that its own server does not outlive it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.get_loop().add_signal_handler(signal.SIGUSR1, (enough := asyncio.Event()).set)
        report = runner.run(load(plan, target, finish_games=plan.verify or target is not None, enough=enough))
    if as_json:
        report.say_as_json()
    else:
        report.say_in_words()
    return 0 if report.ok else 1
