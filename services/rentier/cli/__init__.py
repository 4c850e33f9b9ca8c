"""The `rentier` command starts here. It has one package for each group of commands. Private."""

from rentier.platform.exit_status import run_reporting


def main() -> None:
    run_reporting(_run_the_command)


def _run_the_command() -> None:
    from rentier.cli.app import app  # here, so that Ctrl-C is quiet while it loads

    app(prog_name="rentier")
