"""Reading an input in Python: its values, whether it is legal, and why not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from judgepack.language.model import Spec, Values
from judgepack.validation.explain import Illegal, explained
from judgepack.validation.lowering import LoweredSpec
from judgepack.validation.mend import mended
from judgepack.validation.parsing import Scan, compiled
from judgepack.validation.runtime.scanner import MAX_DIGITS, Fault, Scanner

__all__ = ["Illegal", "Reader", "Survey"]


@dataclass(frozen=True)
class Survey:
    """What the declaration says about a legal input."""

    outside: frozenset[int]
    """The subtasks whose constraints it breaks."""
    reached: frozenset[int]
    """Indexes into `LoweredSpec.bounds`, which starts with `Spec.bounds`."""


class Reader:
    """It knows only the declaration, and not the setter's validators. `subtasks` extend `spec`."""

    def __init__(self, spec: Spec, subtasks: Sequence[Spec] = ()) -> None:
        self.spec = spec
        self.lowered = LoweredSpec(spec, subtasks)

    @cached_property
    def _scan_layout(self) -> Scan:
        return compiled(self.lowered, rules=False)

    @cached_property
    def _scan_rules(self) -> Scan:
        return compiled(self.lowered, rules=True)

    @cached_property
    def _scan_bounds(self) -> Scan:
        return compiled(self.lowered, rules=True, bounds=True)

    def read(self, data: bytes, name: str = "input") -> Values:
        """Raises `Illegal`."""
        return self._examine(self._scan_rules, data, name, set(), set())

    def survey(self, data: bytes, name: str = "input") -> Survey:
        """Raises `Illegal`."""
        outside: set[int] = set()
        reached: set[int] = set()
        self._examine(self._scan_bounds, data, name, outside, reached)
        return Survey(frozenset(outside), frozenset(reached))

    def reached(self, data: bytes) -> set[int]:
        return set(self.survey(data).reached)

    def accepts(self, data: bytes, subtask: int | None = None) -> bool:
        outside: set[int] = set()
        try:
            self._scan_rules(Scanner(data), outside, set())
        except Fault:
            return False
        return subtask not in outside

    def refuses_start(self, head: bytes) -> bool:
        """Whether every input that starts so is illegal for the same reason as `head` itself."""
        try:
            self._scan_rules(Scanner(head), set(), set())
        except Fault as fault:
            # Reading never looks past either of these, nor further than the longest number.
            rest = head[fault.at :]
            return b"\n" in rest or b"\0" in rest or len(rest) > 2 * MAX_DIGITS + len("-. ")
        return False

    def mend(self, data: bytes) -> tuple[bytes, list[str]]:
        """A copy with white-space faults mended as far as the layout can be followed, and what was done."""
        return mended(data, self.spec, self._scan_layout)

    def _examine(self, scan: Scan, data: bytes, name: str, outside: set[int], reached: set[int]) -> Values:
        try:
            return scan(Scanner(data), outside, reached)
        except Fault as fault:
            raise explained(fault, data, name, self.lowered, lambda: self._scan_layout) from None
