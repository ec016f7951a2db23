from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable


class Bag:
    def __init__(self, items: Iterable[Hashable] = ()) -> None:
        self._copies = Counter(items)

    def add(self, item: Hashable, times: int = 1) -> None:
        self._copies[item] += times

    def remove(self, item: Hashable) -> None:
        if item not in self:
            raise KeyError(item)
        self._copies -= Counter([item])

    def count(self, item: Hashable) -> int:
        return self._copies[item]

    @property
    def kinds(self) -> int:
        return len(self._copies)

    def __len__(self) -> int:
        return sum(self._copies.values())

    def __contains__(self, item: Hashable) -> bool:
        return item in self._copies

    def __add__(self, other: Bag) -> Bag:
        return Bag((self._copies + other._copies).elements())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bag) and self._copies == other._copies
