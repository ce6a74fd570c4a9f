"""Where in the file a value is. Readers do not keep that, so the file is read again up to the value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from judgepack.validation.clues import Value
from judgepack.validation.parsing import Scan
from judgepack.validation.runtime.scanner import Fault, Rows, Scanner


def offset_of(value: Value, data: bytes, scan: Scan) -> int | None:
    """None for a name that is not written in the file, such as the count of an `until`."""
    locator = _Locator(data, value)
    try:
        scan(locator, set(), set())
    except _Located as found:
        return found.at
    except Fault:
        pass
    return None


class _Located(Exception):
    def __init__(self, at: int) -> None:
        self.at = at


class _Locator(Scanner):
    def __init__(self, data: bytes, target: Value) -> None:
        super().__init__(data)
        self._target = target

    def separate(self, wanted: str, name: str = "", detail: Any = None) -> None:
        super().separate(wanted, name, detail)
        self._stop_at(name)

    def rest(self, name: str) -> str:
        text = super().rest(name)
        self._stop_at(name)
        return text

    def array(self, name: str, kind: str, count: int, first: int) -> list[Any]:
        if self._leads_to(name):
            self.at += not self.fresh
            self._skip(b" ", self._target.subscripts[-1] - first)
            raise _Located(self.at)
        return super().array(name, kind, count, first)

    def chars(self, name: str, count: int, first: int, spaces: bool = False) -> str:
        if self._leads_to(name):
            raise _Located(self.at + (not self.fresh) + self._target.subscripts[-1] - first)
        return super().chars(name, count, first, spaces)

    def passes(
        self, count: int | bytes | None, first: int, rows: Rows | None = None, columns: Mapping[str, Any] | None = None
    ) -> Iterator[int]:
        if columns and any(map(self._leads_to, columns)):
            number = self._target.subscripts[-1]
            self._skip(b"\n", number - first)
            self.subscripts.append(number)
            yield number - first
        yield from super().passes(count, first, rows, columns)

    def _skip(self, separator: bytes, count: int) -> None:
        """Move past that many of them. The first reading has shown that they are there."""
        while count and (block := self.peek(1 << 20)):
            *passed, rest = block.split(separator, count)
            count -= len(passed)
            self.at += len(block) - (0 if count else len(rest))

    def _stop_at(self, name: str) -> None:
        if name == self._target.name and tuple(self.subscripts) == self._target.subscripts:
            raise _Located(self.at)

    def _leads_to(self, name: str) -> bool:
        """Whether the list that starts here holds the target."""
        return name == self._target.name and tuple(self.subscripts) == self._target.subscripts[:-1]
