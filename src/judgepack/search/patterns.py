"""Ways to make alike inputs at any size, so that what is learnt on a modest one can be carried up to full size."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace

from judgepack.generation.analysis.preferences import analysis_for, competing_sizes
from judgepack.generation.edits.grow import enlarge
from judgepack.generation.planning.outline import with_shapes
from judgepack.generation.sizes import size_bounds
from judgepack.generation.style import SHAPES, Style, fields_by_name, random_style
from judgepack.search.budget import Clock
from judgepack.search.sources import Declaration, Draw
from judgepack.shapes.rng import Rng

WAYS = ("tile", "stretch", "smooth", "pad-equal", "chain")

_SIZE_FIELDS = ("size", "cap", "cases", "volume")
_ENLARGING_SECONDS = 4
_REHEARSAL, _MOST_ROWS = 5000, 500_000
_MODEST_SIZES = (300, 100, 33, 11)
MODEST_BYTES = 32 << 10


class InputPattern(ABC):
    @abstractmethod
    def draw(self, cap: int | None, rng: Rng) -> Draw | None:
        """One case, whose sizes are as large as `cap` and the spec allow."""


@dataclass(frozen=True, eq=False)
class Styled(InputPattern):
    source: Declaration
    subtask: str | None
    style: Style

    def draw(self, cap: int | None, rng: Rng) -> Draw | None:
        form = "" if cap and self.style.form == "wide" else self.style.form  # That form heeds no cap.
        sized = replace(self.style, size="largest", cap=cap, cases=1, form=form)
        return self.source.draw_in(self.source.specs[self.subtask], self.subtask, sized, rng)

    @classmethod
    def at_random(cls, source: Declaration, subtask: str | None, rng: Rng) -> Styled:
        return cls(source, subtask, random_style(source.specs[subtask], rng, 1))

    @classmethod
    def in_each_shape(cls, source: Declaration) -> Iterator[Styled]:
        """One for each shape that suits a list of the input. All else in it is random."""
        suited = {field for fields in fields_by_name(source.spec).values() for field in fields} - {"numbers"}
        for field in (each for each in SHAPES if each in suited):
            for shape in (each for each in SHAPES[field] if each not in ("random", "mixed")):
                yield cls(source, None, with_shapes(Style(asks=True), {field: shape}))

    def with_shapes(self, by_name: dict[str, str]) -> Styled:
        named = dict(self.style.named) | by_name
        return replace(self, style=replace(self.style, named=tuple(named.items())))

    def varied(self, rng: Rng) -> Styled:
        """With one name in another shape, or a trait or two of another style."""
        spec, style = self.source.specs[self.subtask], self.style
        if (by_name := fields_by_name(spec)) and rng.chance(0.4):
            name = rng.choice(list(by_name))
            shape = rng.choice(list(SHAPES[rng.choice(by_name[name])]))
            return self.with_shapes({name: shape})
        other = random_style(spec, rng, 1)
        used = {field for each in by_name.values() for field in each}
        traits = [each.name for each in fields(Style) if each.name in used or each.name not in (*SHAPES, *_SIZE_FIELDS)]
        differing = [name for name in traits if getattr(other, name) != getattr(style, name)]
        changes = {name: getattr(other, name) for name in rng.shuffled(differing)[: rng.integer(1, 2)]}
        return replace(self, style=replace(style, **changes))


@dataclass(frozen=True, eq=False)
class Enlarged(InputPattern):
    """A small input whose lists are lengthened in one of the `WAYS`."""

    source: Declaration
    clock: Clock
    small: Draw
    way: str
    seed: int
    """It picks the case, the sizes that grow and what is repeated, which must be the same at every size."""

    def draw(self, cap: int | None, rng: Rng) -> Draw | None:
        """A pattern that would take too long at full size shows that at a small fraction of it."""
        spec = self.source.spec
        rows = min(cap or max(size_bounds(spec).values(), default=0), _MOST_ROWS)
        # Where sizes compete, a part of each can already be the whole input.
        is_rehearsed = rows > 4 * _REHEARSAL and not competing_sizes(analysis_for(spec))
        if is_rehearsed and not self._within(_REHEARSAL, _ENLARGING_SECONDS * _REHEARSAL / rows):
            return None
        return self._within(cap, _ENLARGING_SECONDS)

    def _within(self, cap: int | None, seconds: float) -> Draw | None:
        # At full size, repairing takes ten times as long as all the rest, and most repeated rows need none.
        is_late = self.clock.timer(seconds)
        for repairs in (False, True):
            own = Rng(self.seed)
            values = self.source.one_case(self.small, own)
            if (values_at_size := enlarge(self.source.spec, values, own, self.way, cap, repairs, is_late)) is None:
                return None
            draw = self.source.of_values(values_at_size, f"a small input, enlarged ({self.way})", self.small.seed)
            if self.source.is_legal(draw.data, None):
                return draw
        return None


def modest_size(source: Declaration, rng: Rng, is_quick: Callable[[Draw], bool] = lambda draw: True) -> int:
    """One at which a run takes about a millisecond, and yet quadratic work stands out. A grid's is the lowest."""
    for size in _MODEST_SIZES[:-1]:
        draw = Styled(source, None, Style(asks=True)).draw(size, rng)
        if draw and len(draw.data) <= MODEST_BYTES and is_quick(draw):
            return size
    return _MODEST_SIZES[-1]
