"""Command classes that add the options for reaching a server. It imports little, as `--help` loads it.

Declare a command with `cls=ReadCommand` or `cls=ActCommand`, and give it a parameter of type `Call`.
"""

from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Concatenate

from typer import Context, Option, Typer
from typer.core import TyperCommand
from typer.main import get_command

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.options import CaFile, Data, Json, Server, Tls, TlsName

if TYPE_CHECKING:
    from rentier.cli.directing.session import Session


class Call(Context):
    """A command's context, with the values of the shared options."""

    access: DirectorAccess
    as_json: bool
    why: str

    def run(
        self,
        work: Callable[Concatenate["Session", ...], Awaitable[None]],
        *given: Any,
        may_begin_a_folder: bool = False,
    ) -> None:
        from rentier.cli.directing import routes

        if isinstance(self.command, ActCommand):
            routes.act(self.access, lambda session: work(session, *given), self.as_json, self.why, may_begin_a_folder)
        else:
            routes.read(self.access, lambda session: work(session, *given), self.as_json)

    def do(self, target: str, kind: str, **message: Any) -> None:
        from rentier.cli.directing.acts import do

        self.run(partial(do, **message), target, kind)


def _read_shared_options(
    call: Call,
    why: Annotated[str, Option("--why", metavar="TEXT", help="The reason, for the tournament's log.")] = "",
    by: Annotated[str, Option("--by", metavar="NAME", help="Who acts, without a token; by default this user.")] = "",
    data: Data = None,
    server: Server = None,
    token: Annotated[
        str | None, Option("--token", metavar="TOKEN", help="By default RENTIER_TOKEN, or else the cluster's secret.")
    ] = None,
    tls: Tls = False,
    ca_file: CaFile = None,
    tls_name: TlsName = None,
    patience_s: Annotated[
        float | None,
        Option("--patience", min=0, metavar="SECONDS", help="How long to retry in an outage; by default 30."),
    ] = None,
    as_json: Json = False,
) -> None:
    call.access = DirectorAccess(data, server, token, tls, ca_file, tls_name, patience_s, by)
    call.as_json, call.why = as_json, why


@cache
def _shared_options() -> Any:
    """That function as a Click command, whose `params` other commands can take."""
    app = Typer(add_completion=False)
    app.command()(_read_shared_options)
    return get_command(app)


class ReadCommand(TyperCommand):
    """`call.run` reads a data folder directly, and needs no server there."""

    context_class = Call
    omitted: tuple[str, ...] = ("why", "by")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._shared = [option for option in _shared_options().params if option.name not in self.omitted]
        self.params += self._shared

    def invoke(self, ctx: Any) -> Any:
        _shared_options().callback(**{option.name: ctx.params.pop(option.name) for option in self._shared})
        return super().invoke(ctx)


class ActCommand(ReadCommand):
    """`call.run` goes through a gateway. It also takes --why and --by."""

    omitted = ()
