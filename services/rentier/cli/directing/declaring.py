"""The options that a director's and an auditor's commands share. It imports little, as `--help` loads it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any, Concatenate

from typer import Option, Typer

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.options import CaFile, Data, Json, Server, Tls, TlsName

if TYPE_CHECKING:
    from rentier.cli.directing.session import Session

_Command = Callable[Concatenate["Call", ...], None]


def _of_an_act(
    why: Annotated[str, Option("--why", metavar="TEXT", help="The reason, for the tournament's log.")] = "",
    by: Annotated[str, Option("--by", metavar="NAME", help="Who acts, without a token; by default this user.")] = "",
) -> None: ...


def _of_every_command(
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
        Option("--patience", min=0, metavar="SECONDS", help="How long to sit out an outage; by default 30."),
    ] = None,
    as_json: Json = False,
) -> None: ...


@dataclass(frozen=True)
class Call:
    """What those options say."""

    access: DirectorAccess
    as_json: bool
    why: str
    acts: bool

    def run(
        self,
        work: Callable[Concatenate["Session", ...], Awaitable[None]],
        *given: Any,
        may_begin_a_folder: bool = False,
    ) -> None:
        from rentier.cli.directing import routes

        if self.acts:
            routes.act(self.access, lambda session: work(session, *given), self.as_json, self.why, may_begin_a_folder)
        else:
            routes.read(self.access, lambda session: work(session, *given), self.as_json)

    def do(self, target: str, kind: str, **message: Any) -> None:
        from rentier.cli.directing.acts import do

        self.run(partial(do, **message), target, kind)


def declarer(commands: Typer, *, acts: bool) -> Callable[[str], Callable[[_Command], None]]:
    """A decorator like `commands.command`, which adds the shared options and hands them over as a `Call`."""
    shared = [*(_parameters(_of_an_act) if acts else ()), *_parameters(_of_every_command)]

    def declare(name: str, command: _Command) -> None:
        @wraps(command)
        def called(as_json: bool, why: str = "", **given: Any) -> None:
            access = DirectorAccess(
                **{each.name: given.pop(each.name) for each in fields(DirectorAccess) if each.name in given}
            )
            command(Call(access, as_json, why, acts), **given)

        parameters = [*_parameters(command)[1:], *shared]
        vars(called)["__signature__"] = Signature(parameters)
        called.__annotations__ = {each.name: each.annotation for each in parameters}
        commands.command(name)(called)

    return lambda name: lambda command: declare(name, command)


def _parameters(function: Callable[..., None]) -> list[Parameter]:
    return list(signature(function).parameters.values())
