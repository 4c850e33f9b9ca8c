"""A cache that drops what was used longest ago. Its values may grow, so it measures them only when it is trimmed."""

from collections import OrderedDict
from collections.abc import Callable, Collection
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class LruCache(Generic[_Key, _Value]):
    def __init__(self) -> None:
        self._kept: OrderedDict[_Key, _Value] = OrderedDict()

    def values(self) -> Collection[_Value]:
        return self._kept.values()

    def get(self, key: _Key) -> _Value | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def put(self, key: _Key, value: _Value) -> _Value:
        self._kept[key] = value
        self._kept.move_to_end(key)
        return value

    def pop(self, key: _Key) -> _Value | None:
        return self._kept.pop(key, None)

    def trim(self, most: int, size_of: Callable[[_Value], int] = lambda value: 1) -> list[_Value]:
        """Drops values until their sizes add up to at most `most`, and returns them. The latest stays in any case."""
        size, dropped = sum(map(size_of, self._kept.values())), []
        while size > most and len(self._kept) > 1:
            dropped.append(self._kept.popitem(last=False)[1])
            size -= size_of(dropped[-1])
        return dropped
