"""The way in: a spec, a seed and a style give the bytes of one legal input."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from judgepack.generation.analysis.preferences import row_bytes
from judgepack.generation.solving.render import render
from judgepack.generation.solving.solve import Solver
from judgepack.generation.solving.table import (
    BRISK,
    HURRIED,
    MAX_BYTES,
    PATIENT,
    Exhausted,
    Pace,
    Stuck,
    Table,
    TooBig,
    Work,
)
from judgepack.generation.starved import Ceiling, Obstacle, Shortfall, Starved, starved
from judgepack.generation.style import SHAPES, Style, fields_by_name, with_random_shapes
from judgepack.language.model import Constraint, Spec
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Illegal, Reader

__all__ = ["USUAL_EFFORT", "DrawnInput", "Effort", "Starved", "compose", "generate"]

_BUDGET = 20_000_000
"""Work for all attempts at one input, in rows: a few seconds."""
_BUDGET_UNDER_CEILING = 1_600_000
"""The same for an input near or above the size at which random ones are known to starve."""
_CHEAP_PART = 8
"""Attempts count as cheap until one part in so many of the budget is spent."""
_ATTEMPT = 20_000
"""What an attempt counts for at the least."""
_LIST = 40
"""What it counts for that the reader starts a list, however short."""
_TINY = 3
"""The size at which making an input smaller stops."""
_FEWEST_PLAIN, _MOST_PLAIN, _MOST_CONTENTS = 3, 8, 120
"""Attempts at the asked size: with plain random contents, and with any."""
_SMALLER = "it is smaller than planned: no larger input that was tried"
_OTHER_CONTENTS = "its values differ from the plan: no input with random values that was tried"
_LOST_VARIANT = "it has hardly any rows of one variant: no such row that was tried"
_ANY = Style()


@dataclass(frozen=True)
class DrawnInput:
    data: bytes
    shortfall: Shortfall | None = None
    rows: int = 0
    """The length of its longest list, over all cases."""


@dataclass(frozen=True)
class Effort:
    """How hard to try for one input."""

    tries: int | None = None
    """Gives up after that many styles."""
    may_shrink: bool = True
    ceiling: Callable[[], Ceiling | None] = lambda: None
    """Gives what `ceiling_of` has found, so that each test need not find it out. An easy draw never asks, and a
    hard one asks often."""


USUAL_EFFORT = Effort()


def _unexplained(declined: bytes) -> Obstacle:
    return Obstacle("check", "the problem's validators refuse it")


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
    return compose(spec, seed, style, accept, words, Effort(tries)).data


def compose(
    spec: Spec,
    seed: int,
    style: Style = _ANY,
    accept: Callable[[bytes], bool] | None = None,
    words: Sequence[str] = (),
    effort: Effort = USUAL_EFFORT,
    explain: Callable[[bytes], Obstacle] = _unexplained,
) -> DrawnInput:
    """As `generate`, but tells whether the input falls short. `explain` says why `accept` declined an input."""
    # Adding a sample must not change the tests that did not ask for its words.
    rng = Rng(seed)
    attempts = _Attempts(spec, accept, explain, words if style.takes_words else (), effort.ceiling)
    for tried, warning in islice(attempts.styles(style, rng, effort.may_shrink), effort.tries):
        if drawn := attempts.attempt(tried, rng):
            return replace(drawn, shortfall=attempts.shortfall(drawn.rows, warning))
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
        ceiling: Callable[[], Ceiling | None],
    ) -> None:
        self._spec, self._accept, self._explain, self._words = spec, accept, explain, words
        self._ceiling = ceiling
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
        self._lost_variant: Starved | None = None
        """Why the last input that was drawn lacks a variant, if it does."""
        self._usual_pace = PATIENT
        """Of an attempt that the ceiling does not cut short."""
        self._was_hurried = False
        """Whether an attempt was cut short, because it failed where random inputs of its size are known to."""

    def styles(self, style: Style, rng: Rng, may_shrink: bool) -> Iterator[tuple[Style, str]]:
        """The style as asked, then with other contents, then ever smaller; each with its warning, if it has one.

        Each is made only after the one before it has failed, and depends on how that failed.
        """
        for each in first_tries(style):
            if self._spent < _BUDGET // _CHEAP_PART and not self._was_hurried:
                yield style if self._declined else each, ""  # Slack helps the solver, but not with a check.
        loose = style.loosened()
        if self._is_cheap() or not self._is_far_above_ceiling(style, self._largest):
            yield from self._other_contents(style, loose, may_shrink or self._declined > 0, rng)
        if may_shrink and loose.fixes_a_size and self._has_failed:
            loose = replace(loose, form="")  # No legal input may reach that bound, and the form would defeat any cap.
            yield from ((each, "") for each in first_tries(loose)[1:])
            # Slack is only room to stay below a bound, which chance may not use.
            yield from ((replace(loose, slack=slack), "") for slack in (3, 5, 8) if self._has_spent_under(1))
        if may_shrink:
            yield from self._smaller(style, loose, rng)

    def _other_contents(self, style: Style, loose: Style, insists: bool, rng: Rng) -> Iterator[tuple[Style, str]]:
        """One shape may be illegal by itself. Only if random contents fail too is something starving.

        Unless it `insists` on random contents, which have just failed, it tries many shapes briefly instead.
        """
        fewest, most_plain = (_FEWEST_PLAIN, _MOST_PLAIN) if insists else (0, 0)
        self._usual_pace = PATIENT if insists else BRISK
        is_full = _is_full(style)
        for index in range(_MOST_CONTENTS):
            if index >= fewest and not self._is_cheap():
                break
            is_plain = index < most_plain
            # It was the check that refused, so a bound that is wanted can still be met with other contents.
            reach = style.reach if self._declined and index < _MOST_CONTENTS // 2 else ()
            varied = _with_plain_shapes(loose) if is_plain else self._varied(loose, index, rng)
            varied = replace(varied, reach=reach, spread=style.spread, slack=index % 8 if self._has_failed else 0)
            yield varied, _OTHER_CONTENTS if is_full and not is_plain else ""
        if self._has_failed and self._has_spent_under(1):
            # Where each value builds on the one before, the least ones leave the most room for a long list.
            least = replace(_with_plain_shapes(loose), numbers="min", arrays="min", spread=style.spread)
            yield least, _OTHER_CONTENTS if is_full else ""

    def _smaller(self, style: Style, loose: Style, rng: Rng) -> Iterator[tuple[Style, str]]:
        is_full = _is_full(style)
        wanted, self._is_shrinking = self._largest, True
        known = self._ceiling_near(wanted)
        cap = wanted if known is None else min(wanted, 4 * known.rows)
        self._usual_pace = BRISK if known else PATIENT
        # Tiny inputs are tried whatever has been spent, so that a legal one is found if chance can find any.
        budget = _BUDGET_UNDER_CEILING if known and not known.rows else _BUDGET
        while self._spent < budget or cap > _TINY:
            cap = max(cap // (16 if cap > 10_000 else 4), _TINY)  # Large attempts cost most.
            for index in range(_tries_at(cap, known)):
                top = cap if cap > _TINY else rng.choice((1, 2, 3, 5, 8, 20))
                cases = min(style.cases or 1, rng.choice((1, top)))
                smaller = replace(loose, size="large" if cap > _TINY else "random", cap=top, cases=cases)
                smaller = replace(smaller, different=False)
                smaller = self._varied(smaller, index, rng) if index else _with_plain_shapes(smaller)
                yield smaller, _SMALLER if wanted > 4 * top else _OTHER_CONTENTS if is_full else ""

    def shortfall(self, rows: int, warning: str) -> Shortfall | None:
        smaller = self._is_shrinking and rows != self._largest
        if warning == _SMALLER and not smaller:
            warning = ""  # The size is fixed.
        if not smaller and not warning:
            lost = self._lost_variant
            return Shortfall(lost.obstacle, False, lost.diagnostic.message) if lost else None
        reason = self.failure(warning)
        return Shortfall(reason.obstacle, smaller, reason.diagnostic.message if warning else "")

    def _is_cheap(self) -> bool:
        return self._has_spent_under(_CHEAP_PART)

    def _has_spent_under(self, part: int) -> bool:
        """Whether less than one part in so many of the budget is spent."""
        if self._spent < _BUDGET_UNDER_CEILING // part:
            return True
        return self._spent < _BUDGET // part and self._ceiling_near(self._largest) is None

    def _ceiling_near(self, rows: int) -> Ceiling | None:
        """The ceiling, unless there is none or it is so far above these rows that it tells nothing of them."""
        known = self._ceiling()
        return known if known and known.rows <= 16 * rows else None

    def _is_far_above_ceiling(self, style: Style, rows: int) -> bool:
        if not (known := self._ceiling()) or rows <= 4 * known.rows:
            return False
        # The ceiling is that of one case, and says nothing of many small ones.
        return style.cases == 1 or not style.stays_within(known.rows)

    def _pace(self, style: Style, work: Work) -> Pace:
        """A shape may meet the rule that starves random inputs, and still need time for the other rules."""
        known, failing = self._ceiling_near(work.rows), work.reasons or work.testing
        if not known or work.is_nearly_met or not any(each.written in known.obstacles for each in failing):
            return self._usual_pace
        if not self._is_far_above_ceiling(style, work.rows):
            return BRISK
        self._was_hurried = True
        return HURRIED

    def _varied(self, style: Style, index: int, rng: Rng) -> Style:
        """By turns another shape for one name and for all."""
        if index % 2 and (fields := fields_by_name(self._spec)):
            name = rng.choice(list(fields))
            return replace(style, named=((name, rng.choice(list(SHAPES[rng.choice(fields[name])]))),))
        return with_random_shapes(style, rng)

    def attempt(self, style: Style, rng: Rng) -> DrawnInput | None:
        if (table := self._drawn(style, rng)) is None:
            return None
        data = render(table)
        _refuse_if_too_big(table, len(data))
        if not self._passes(data, table):
            return None
        return DrawnInput(data, rows=max(rows.size for rows in table.groups.values()))

    def _drawn(self, style: Style, rng: Rng) -> Table | None:
        analysis = style.analysis_of(self._spec)
        solver = Solver(analysis, rng, self._words, work=Work(partial(self._pace, style)))
        try:
            table = solver.solve(style)
        except (Stuck, Exhausted):
            self._has_failed |= bool(solver.work.reasons)
            self._reasons = solver.work.reasons or self._reasons or solver.work.testing
            return None
        finally:
            self._spent += _ATTEMPT + solver.work.spent + 2 * solver.work.rows
            self._largest = max(self._largest, solver.work.rows)
        # With a size or a value held low, a variant may well be impossible.
        is_free = _is_full(style) and not (style.size_levels or style.levels or style.reach)
        is_lost = is_free and solver.work.reasons and solver.has_lost_variant(table)
        self._lost_variant = starved(solver.work.reasons, f"{_LOST_VARIANT} satisfies") if is_lost else None
        estimate = sum(row_bytes(analysis, axis) * rows.size for axis, rows in table.groups.items())
        _refuse_if_too_big(table, estimate // 2)  # Halved, because it takes every number at its longest.
        return table

    def _passes(self, data: bytes, table: Table) -> bool:
        reading = max(len(data), _LIST * sum(len(lists.counts) for lists in table.groups.values()))
        if table.doubtful or table.encoded.needs_validator:
            self._spent += reading
            if not _reader(self._spec).accepts(data):
                if table.against_graph:  # The reader would blame a property, which could have been built.
                    self._reasons = table.against_graph
                else:
                    self._illegal = data
                return False
        if self._accept and not self._accept(data):
            self._spent += reading // 2
            if not self._declined:
                self._first_declined = data
            self._declined += 1
            return False
        return True

    def failure(self, where: str) -> Starved:
        """`where` is the subject of the message."""
        if self._declined:
            obstacle = self._explain(self._first_declined)
            verb = f"satisfies `{obstacle.text}`" if obstacle.kind == "constraint" else f"passes: {obstacle.text}"
            return Starved(f"{where} {verb}", obstacle.place, obstacle=obstacle)
        try:
            if self._illegal is not None:
                _reader(self._spec).read(self._illegal)
        except Illegal as refusal:
            text = refusal.cause.constraint or refusal.diagnostic.message
            place = next((each.place for each in self._spec.constraints if each.written == text), None)
            message = f"{where} is legal: {refusal.diagnostic.message}"
            return Starved(message, place, obstacle=Obstacle("constraint", text, place))
        return starved(self._reasons or self._spec.constraints, f"{where} satisfies")


def first_tries(style: Style) -> list[Style]:
    """The style as asked, and with the least changes that often help."""
    return [style, replace(style, slack=1), replace(style, slack=2, numbers="random", spread=None)]


def _is_full(style: Style) -> bool:
    """Whether it asks for the largest sizes, with values from their whole ranges."""
    return style.size == "largest" and style.spread is None


def _tries_at(cap: int, ceiling: Ceiling | None) -> int:
    """The smaller, the cheaper and the more. Under a ceiling nearly every test comes here, so it gets fewer."""
    if cap <= (_TINY if ceiling else 20):
        return 16
    return 4 if cap <= 1000 else 2


def _with_plain_shapes(style: Style) -> Style:
    shapes: dict[str, Any] = dict.fromkeys(SHAPES, "random")
    return replace(style, **shapes)


def _refuse_if_too_big(table: Table, size: int) -> None:
    if size > MAX_BYTES:
        longest = max((axis for axis in table.groups if axis), key=lambda axis: table.groups[axis].size, default=None)
        message = f"the input would pass {MAX_BYTES >> 20} MiB, the limit for one file"
        raise TooBig(message, longest.place if longest else None)
