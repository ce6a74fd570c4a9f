"""The way in: a spec, a seed and a style give the bytes of one legal input."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from judgepack.generation.analysis.preferences import analysis_for, row_bytes
from judgepack.generation.solving.declined import restored, with_shared_words
from judgepack.generation.solving.render import render
from judgepack.generation.solving.solve import Solver
from judgepack.generation.solving.table import MAX_BYTES, Exhausted, Stuck, Table, TooBig
from judgepack.generation.starved import Obstacle, Shortfall, Starved, starved
from judgepack.generation.style import SHAPES, Style, fields_by_name, with_random_shapes
from judgepack.language.model import Constraint, Spec
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Illegal, Reader

__all__ = ["DrawnInput", "Starved", "compose", "generate"]

_BUDGET = 20_000_000
"""Work for all attempts at one input, in rows: a few seconds."""
_ATTEMPT = 20_000
"""What an attempt counts for at the least."""
_TINY = 3
"""The size at which making an input smaller stops."""
_SMALLER = "it is smaller than planned: no larger input that was tried"
_LOWER = "some of its values differ from the plan: no closer input that was tried"
_RESTORING_BYTES, _RESTORING_TRIES = 1_000_000, 150
"""The most that is shown to a check while values are given back their shapes."""
_ANY = Style()
_LIKELY: Sequence[Mapping[str, Any]] = (
    {"grids": "sparse", "ranges": "disjoint", "queries": "in-blocks"},
    {"grids": "empty", "ranges": "disjoint", "queries": "alternating", "numbers": "near-min", "arrays": "distinct"},
    {"grids": "full", "ranges": "point", "queries": "in-blocks", "numbers": "min", "arrays": "min", "texts": "min"},
)
"""Shapes that guarantees written in code often accept."""


@dataclass(frozen=True)
class DrawnInput:
    data: bytes
    shortfall: Shortfall | None = None


def _unexplained(declined: bytes) -> Obstacle:
    return Obstacle("check", "the problem's validators")


def generate(
    spec: Spec,
    seed: int,
    style: Style = _ANY,
    accept: Callable[[bytes], bool] | None = None,
    words: Sequence[str] = (),
    tries: int | None = None,
) -> bytes:
    """One legal input that `accept` accepts. `words` come from the samples. Raises Starved.

    `tries` gives up after that many styles, for a caller that would rather ask for something else.
    """
    return compose(spec, seed, style, accept, words, tries).data


def compose(
    spec: Spec,
    seed: int,
    style: Style = _ANY,
    accept: Callable[[bytes], bool] | None = None,
    words: Sequence[str] = (),
    tries: int | None = None,
    explain: Callable[[bytes], Obstacle] = _unexplained,
) -> DrawnInput:
    """As `generate`, but tells whether the input falls short. `explain` says why `accept` declined an input."""
    # Adding a sample must not change the tests that did not ask for its words.
    asked = "sample-words" in (style.texts, *(shape for _, shape in style.named))
    rng, attempts = Rng(seed), _Attempts(spec, accept, explain, words if asked else ())
    for tried, warning in islice(attempts.styles(style, rng), tries):
        if table := attempts.attempt(tried, rng):
            shortfall = attempts.shortfall(table, warning)
            return DrawnInput(attempts.nearest(style, tried, table, rng), shortfall)
    raise attempts.failure("no input that was tried")


@lru_cache(maxsize=64)
def _reader(spec: Spec) -> Reader:
    return Reader(spec)


class _Attempts:
    def __init__(
        self,
        spec: Spec,
        accept: Callable[[bytes], bool] | None,
        explain: Callable[[bytes], Obstacle],
        words: Sequence[str],
    ) -> None:
        self._spec, self._accept, self._explain, self._words = spec, accept, explain, words
        self._spent = 0
        self._largest = 0
        """The longest list of any attempt."""
        self._has_failed = False
        """Whether a constraint has stopped the solver."""
        self._reasons: tuple[Constraint, ...] = ()
        self._illegal: bytes | None = None
        self._declined = 0
        """How many inputs `accept` has declined."""
        self._first_declined = b""
        """The one that is nearest to what was asked for."""
        self._is_shrinking = False
        self._data = b""
        """The last input that passed."""

    def styles(self, style: Style, rng: Rng) -> Iterator[tuple[Style, str]]:
        """The style as asked, then with other contents, then ever smaller; each with its warning, if it has one.

        Each is made only after the one before it has failed, and depends on how that failed.
        """
        for each in first_tries(style):
            if self._is_cheap():
                yield style if self._declined else each, ""  # Slack helps the solver, but not with a check.
        loose = replace(style, reach=(), form=style.form if style.form in ("square", "wide") else "", named=())
        has_large_values = style.size == "largest" and style.spread is None
        for index in range(120):
            if index >= len(_LIKELY) and not self._is_cheap():
                break
            # It was the check that refused, so a bound that is wanted can still be met with other contents.
            reach = style.reach if self._declined and index < len(_LIKELY) else ()
            varied = self._varied(replace(loose, reach=reach), index, rng)
            varied = replace(varied, spread=style.spread, slack=index % 8 if self._has_failed else 0)
            is_lowered = has_large_values and varied.numbers == varied.arrays == "min" != style.numbers
            yield varied, _LOWER if is_lowered else ""
        wanted = cap = self._largest
        self._is_shrinking = True
        # Tiny inputs are tried whatever has been spent, so that a legal one is found if chance can find any.
        while self._spent < _BUDGET or cap > _TINY:
            # Large attempts cost most, so there the size falls faster and each gets fewer tries.
            cap = max(cap // (16 if cap > 10_000 else 4), _TINY)
            for index in range(4 if cap > 100 else 16):
                top = cap if cap > _TINY else rng.choice((1, 2, 3, 5, 8, 20))
                cases = min(style.cases or 1, rng.choice((1, top)))
                smaller = replace(loose, size="large" if cap > _TINY else "random", cap=top, cases=cases)
                smaller = self._varied(replace(smaller, different=False), index, rng)
                if wanted > 4 * top:
                    yield smaller, _SMALLER
                else:
                    yield smaller, _LOWER if has_large_values and smaller.spread is not None else ""

    def shortfall(self, table: Table, warning: str) -> Shortfall | None:
        smaller = self._is_shrinking and max(rows.size for rows in table.groups.values()) != self._largest
        if warning == _SMALLER and not smaller:
            warning = ""  # The size is fixed.
        if not smaller and not warning:
            return None
        reason = self.failure(warning)
        return Shortfall(reason.obstacle, smaller, reason.diagnostic.message if warning else "")

    def _is_cheap(self) -> bool:
        return self._spent < _BUDGET // 8

    def _varied(self, style: Style, index: int, rng: Rng) -> Style:
        """Other contents: likely ones first, then by turns another shape for one name and for all."""
        if index < len(_LIKELY):
            return replace(style, **_LIKELY[index])
        if index % 2 and (fields := fields_by_name(self._spec)):
            name = rng.choice(list(fields))
            shapes = SHAPES[rng.choice(fields[name])]
            shape = "primes" if "primes" in shapes and rng.chance(0.25) else rng.choice(list(shapes))
            return replace(style, named=((name, shape),))
        return with_random_shapes(style, rng)

    def attempt(self, style: Style, rng: Rng) -> Table | None:
        declined_before, table = self._declined, self._drawn(style, rng)
        if not table or self._passes(table, table.doubtful):
            return table
        if self._declined == declined_before:
            return None  # It broke a constraint, which sharing words would not cure.
        return next(filter(self._passes, islice(with_shared_words(table, rng), 2)), None)

    def nearest(self, wanted: Style, found: Style, table: Table, rng: Rng) -> bytes:
        """The input that passed, with the wanted shapes back in the values that the checks do not mind."""
        shapes: dict[str, Any] = {field: getattr(wanted, field) for field in (*SHAPES, "named")}
        if self._declined and found != wanted and wanted.size != "smallest":
            shaped = replace(found, **shapes, spread=wanted.spread)
            plain = replace(shaped, numbers="random", arrays="random", texts="random", named=())
            tries = min(_RESTORING_BYTES // (len(self._data) + 1), _RESTORING_TRIES)
            drawn = (self._drawn(style, rng) for style in (shaped, shaped, *[plain] * (tries // 8)))
            restored(table, filter(None, drawn), self._passes, tries, rng)
        return self._data

    def _drawn(self, style: Style, rng: Rng) -> Table | None:
        analysis = analysis_for(self._spec, style.form, style.reach, style.volume)
        solver = Solver(analysis, rng, self._words)
        try:
            table = solver.solve(style)
        except (Stuck, Exhausted):
            self._has_failed |= bool(solver.work.reasons)
            self._reasons = solver.work.reasons or self._reasons or solver.work.testing
            return None
        finally:
            self._spent += _ATTEMPT + solver.work.spent + 2 * solver.work.rows
            self._largest = max(self._largest, solver.work.rows)
        estimate = sum(row_bytes(analysis, axis) * rows.size for axis, rows in table.groups.items())
        _refuse_if_too_big(table, estimate // 2)  # Halved, because it takes every number at its longest.
        return table

    def _passes(self, table: Table, doubtful: bool = True) -> bool:
        data = render(table)
        _refuse_if_too_big(table, len(data))
        if doubtful or table.encoded.may_meet_sentinel:
            self._spent += len(data)
            if not _reader(self._spec).accepts(data):
                self._illegal = data
                return False
        if self._accept and not self._accept(data):
            self._spent += len(data) // 2
            if not self._declined:
                self._first_declined = data
            self._declined += 1
            return False
        self._data = data
        return True

    def failure(self, where: str) -> Starved:
        """`where` is the subject of the message."""
        if self._declined:
            hint = "write a generator for it in generators/, or declare what can be declared"
            return Starved(f"{where} passes the problem's validators", None, hint, self._explain(self._first_declined))
        hint = "it may be impossible; if it is only rare, write a generator for it in generators/"
        try:
            if self._illegal is not None:
                _reader(self._spec).read(self._illegal)
        except Illegal as refusal:
            text = refusal.cause.constraint or refusal.diagnostic.message
            place = next((each.place for each in self._spec.constraints if each.written == text), None)
            message = f"{where} is legal: {refusal.diagnostic.message}"
            return Starved(message, None, hint, Obstacle("constraint", text, place))
        return starved(self._reasons or self._spec.constraints, f"{where} satisfies", hint)


def first_tries(style: Style) -> list[Style]:
    """The style as asked, and with the least changes that often help."""
    return [style, replace(style, slack=1), replace(style, slack=2, numbers="random", spread=None)]


def _refuse_if_too_big(table: Table, size: int) -> None:
    if size > MAX_BYTES:
        longest = max((axis for axis in table.groups if axis), key=lambda axis: table.groups[axis].size, default=None)
        message = f"the input would pass {MAX_BYTES >> 20} MiB, the limit for one file"
        raise TooBig(message, longest.place if longest else None)
