"""The way in: a spec, a seed and a style give the bytes of one legal input."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from judgepack.generation.render import render
from judgepack.generation.solve import Solver
from judgepack.generation.style import Style, with_random_shapes
from judgepack.generation.table import MAX_BYTES, Exhausted, Starved, Stuck, Table, TooBig, starved
from judgepack.generation.wishes import program_for, row_bytes
from judgepack.language.model import Constraint, Spec
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Illegal, Reader

__all__ = ["Generated", "Starved", "compose", "generate"]

_BUDGET = 40_000_000
"""Work for all attempts at one input, in rows: a few seconds."""
_ATTEMPT = 20_000
"""What an attempt counts for at the least."""
_TINY = 3
_LIKELY = (
    {"grids": "empty", "ranges": "disjoint", "queries": "in-blocks", "numbers": "near-min", "arrays": "distinct"},
    {"grids": "sparse", "ranges": "point", "queries": "alternating", "numbers": "min", "arrays": "sorted"},
    {"grids": "maze", "ranges": "nested", "texts": "one-letter", "numbers": "max", "arrays": "min"},
)
"""Shapes that guarantees written in code often accept."""


@dataclass(frozen=True)
class Generated:
    data: bytes
    note: str = ""
    """Says so if the input is smaller than the style asked for, and why."""


def generate(
    spec: Spec,
    seed: int,
    style: Style = Style(),  # noqa: B008
    accept: Callable[[bytes], bool] | None = None,
    words: Sequence[str] = (),
) -> bytes:
    """One legal input that `accept` accepts. `words` come from the samples. Raises Starved."""
    return compose(spec, seed, style, accept, words).data


def compose(
    spec: Spec,
    seed: int,
    style: Style = Style(),  # noqa: B008
    accept: Callable[[bytes], bool] | None = None,
    words: Sequence[str] = (),
) -> Generated:
    """As `generate`, but tells whether the input had to shrink."""
    rng, search = Rng(seed), _Search(spec, accept, words)
    for attempt, shrunk in search.styles(style, rng):
        if (data := search.attempt(attempt, rng)) is not None:
            return Generated(data, f"it is smaller than planned: {search.obstacle(True).diagnostic.message}" * shrunk)
    raise search.obstacle(False)


@lru_cache(maxsize=64)
def _reader(spec: Spec) -> Reader:
    return Reader(spec)


class _Search:
    def __init__(self, spec: Spec, accept: Callable[[bytes], bool] | None, words: Sequence[str]) -> None:
        self._spec, self._accept, self._words = spec, accept, words
        self._spent = 0
        self._largest = 0
        """The longest list of the last attempt."""
        self._reasons: tuple[Constraint, ...] = ()
        self._refusal: Illegal | None = None
        self._declined = 0

    def styles(self, style: Style, rng: Rng) -> Iterator[tuple[Style, bool]]:
        """The style as asked, then with other contents, then ever smaller; each with whether it is smaller."""
        yield from ((each, False) for each in first_tries(style))
        loose = replace(style, reach=(), form="", named=(), slack=2)
        for index in range(40):
            if self._spent > _BUDGET // 3 and index > len(_LIKELY):
                break
            varied = replace(loose, **_LIKELY[index]) if index < len(_LIKELY) else with_random_shapes(loose, rng)  # type: ignore[arg-type]
            yield replace(varied, slack=index % 8), False
        cap, wanted = max(self._largest, _TINY), self._largest
        while self._spent < _BUDGET or cap > _TINY:
            cap = max(cap // 4, _TINY)
            for index in range(4 if cap > 1000 else 24):
                varied = replace(loose, **_LIKELY[index]) if index < len(_LIKELY) else with_random_shapes(loose, rng)  # type: ignore[arg-type]
                size = "large" if cap > _TINY else "random"
                top = cap if cap > _TINY else rng.choice((1, 2, 3, 5, 8, 20))
                cases = min(style.cases or 1, rng.choice((1, top)))
                yield replace(varied, size=size, cap=top, cases=cases, slack=0, different=False), wanted > 4 * top  # type: ignore[arg-type]

    def attempt(self, style: Style, rng: Rng) -> bytes | None:
        program = program_for(self._spec, style.form, style.reach, style.volume)
        solver = Solver(program, rng, self._words)
        try:
            table = solver.solve(style)
        except (Stuck, Exhausted):
            self._reasons = solver.work.reasons or self._reasons
            return None
        finally:
            self._spent += _ATTEMPT + solver.work.spent + 2 * solver.work.rows
            self._largest = max(self._largest, solver.work.rows)
        _refuse_if_too_big(table, sum(row_bytes(program, axis) * rows.size for axis, rows in table.groups.items()) // 2)
        data = render(table)
        _refuse_if_too_big(table, len(data))
        if table.doubtful or program.lowered.may_meet_sentinel:
            self._spent += len(data)
            try:
                _reader(self._spec).read(data)
            except Illegal as refusal:
                self._refusal = refusal
                return None
        if self._accept and not self._accept(data):
            self._spent += len(data) // 2
            self._declined += 1
            return None
        return data

    def obstacle(self, at_full_size: bool) -> Starved:
        where = "no larger input that was tried" if at_full_size else "no input that was tried"
        if self._declined:
            hint = "write a generator for it in generators/, or declare what can be declared"
            return Starved(f"{where} passes the problem's validators", None, hint)
        hint = "it may be impossible; if it is only rare, write a generator for it in generators/"
        if self._refusal:
            return Starved(f"{where} is legal: {self._refusal.diagnostic.message}", None, hint)
        return starved(self._reasons or self._spec.constraints, f"{where} satisfies", hint)


def first_tries(style: Style) -> list[Style]:
    """The style as asked, and with the least changes that often help."""
    return [style, replace(style, slack=1), replace(style, slack=2, numbers="random", spread=None)]


def _refuse_if_too_big(table: Table, size: int) -> None:
    if size > MAX_BYTES:
        longest = max((axis for axis in table.groups if axis), key=lambda axis: table.groups[axis].size, default=None)
        raise TooBig(
            f"the input would pass {MAX_BYTES >> 20} MiB, the limit for one file", longest.place if longest else None
        )
