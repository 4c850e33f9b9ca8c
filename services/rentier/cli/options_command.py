"""Lets a command take options that are declared once, as the fields of a dataclass."""

from functools import cache
from typing import Any, ClassVar

from typer import Typer
from typer.core import TyperCommand
from typer.main import get_command


class OptionsCommand(TyperCommand):
    """Subclass it, and give that as a command's `cls`. The command finds an instance of `options` in `context.obj`."""

    options: ClassVar[type]
    omitted: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._declared = _as_command(self.options)
        self._added = [option for option in self._declared.params if option.name not in self.omitted]
        self.params += self._added

    def invoke(self, ctx: Any) -> Any:
        ctx.obj = self._declared.callback(**{option.name: ctx.params.pop(option.name) for option in self._added})
        return super().invoke(ctx)


@cache
def _as_command(options: type) -> Any:
    app = Typer(add_completion=False)
    app.command()(options)
    return get_command(app)
