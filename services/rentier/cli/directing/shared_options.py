"""Command classes that add the options for reaching a server. It imports little, as `--help` loads it.

Declare a command with `cls=ReadCommand` or `cls=ActCommand`, and give it a parameter of type `Call`.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, cast

from typer import Context

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.options_command import OptionsCommand

if TYPE_CHECKING:
    from rentier.cli.directing.session import Session


class Call(Context):
    """A command's context, with the values of the shared options."""

    @property
    def access(self) -> DirectorAccess:
        return cast("DirectorAccess", self.obj)

    def run(
        self,
        work: Callable[Concatenate["Session", ...], Awaitable[None]],
        *given: Any,
        may_begin_a_folder: bool = False,
    ) -> None:
        from rentier.cli.directing import routes

        if isinstance(self.command, ReadCommand):
            routes.read(self.access, lambda session: work(session, *given))
        else:
            routes.act(self.access, lambda session: work(session, *given), may_begin_a_folder)

    def do(self, target: str, kind: str, **message: Any) -> None:
        from rentier.cli.directing.acts import do

        self.run(partial(do, **message), target, kind)


class ActCommand(OptionsCommand):
    """`call.run` goes through a gateway."""

    context_class = Call
    options = DirectorAccess


class ReadCommand(ActCommand):
    """`call.run` reads a data folder directly, and needs no server there."""

    omitted = ("why", "by")
