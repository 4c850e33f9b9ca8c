"""`python -m deploy.podman COMMAND` runs a command with podman as its Docker engine, and with stand-in images."""

import argparse
import os
import signal
import subprocess
import sys

from deploy.local.errors import ClusterError
from deploy.podman.engine import running_engine
from deploy.podman.stand_ins import make_stand_ins


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m deploy.podman", description=__doc__)
    parser.add_argument("program", help="such as make")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with running_engine() as engine:
        env = os.environ | engine.variables | make_stand_ins(engine)
        with subprocess.Popen([options.program, *options.arguments], env=env) as command:
            # The command has to stop its containers while the engine still runs. Ctrl-C reaches it by itself.
            signal.signal(signal.SIGINT, lambda *_: None)
            signal.signal(signal.SIGTERM, lambda *_: command.terminate())
            return command.wait()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (ClusterError, FileNotFoundError) as error:
        sys.exit(str(error))
