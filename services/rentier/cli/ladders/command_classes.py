"""Command classes that add an entrant's options. It imports little, for `--help`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Concatenate, cast

from typer import Context

from rentier.cli.ladders.access import EntrantAccess
from rentier.cli.options_command import OptionsCommand

if TYPE_CHECKING:
    from rentier.cli.directing.session import Session


class EntrantCall(Context):
    @property
    def access(self) -> EntrantAccess:
        return cast("EntrantAccess", self.obj)

    def run(self, work: Callable[Concatenate["Session", str, ...], Awaitable[None]], ladder: str, *given: Any) -> None:
        """`work` gets the ladder's id, which is the token's if `ladder` is empty."""
        from rentier.cli.ladders.connecting import run

        acts = isinstance(self.command, EntrantAct)
        run(self.access, ladder, lambda session, id_: work(session, id_, *given), through_a_gateway=acts)


class EntrantCommand(OptionsCommand):
    """It takes an entrant's token or code, or else a director's means. On a data folder it needs no server."""

    context_class = EntrantCall
    options = EntrantAccess
    omitted = ("why", "by")


class EntrantAct(EntrantCommand):
    """`call.run` always goes through a gateway."""
