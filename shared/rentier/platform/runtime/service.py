"""What the process that hosts a service needs to know of it."""

from collections.abc import Sequence
from typing import Any, Protocol

from rentier.platform.runtime.projector import Projector
from rentier.platform.runtime.writer import Writer


class Service(Protocol):
    @property
    def writers(self) -> Sequence[Writer[Any]]: ...

    @property
    def projectors(self) -> Sequence[Projector]: ...
