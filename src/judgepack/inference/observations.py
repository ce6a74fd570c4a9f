"""Gives a layout's blanks their names and kinds, and sums up the values that the tests have there."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import chain, count

from judgepack.inference.pieces import Blank, ChoicePiece, Filling, Formula, LayoutPiece, LinePiece, RepeatPiece
from judgepack.language.model import Kind

FEW_VALUES = 12
NEGATIVE_ZERO = re.compile(rb"(?<!\S)-0(?:\.0+)?(?!\S)")
_NOT_INTEGER = re.compile(rb"(?m)^(?!(?:0|-?[1-9][0-9]{0,119})$)")
_NOT_NATURAL = re.compile(rb"(?m)^(?!(?:0|[1-9][0-9]*)$)")
_POWER_OF_TEN = re.compile(rb"10{1,4000}")
_NOT_DECIMAL = re.compile(rb"(?m)^(?!(?!-0(?:\.0+)?$)-?(?:0|[1-9][0-9]{0,39})(?:\.[0-9]{1,100})?$)")
_SIZE_NAMES, _LONE_NAMES, _ROW_NAMES = "nmqkhwl", "kxyzdcef", "xyzwabcdef"
_ARRAY_NAMES, _TEXT_NAMES, _EDGE_NAMES = "abcdefp", "stgwp", "uvwcdef"
_SPARE_NAMES = "abcdefghpqrsuvwxyz"

Measured = int | Decimal


@dataclass(eq=False)
class Observation:
    """One name of the draft. The measure of a number is itself, and that of a text is its length."""

    blank: Blank | RepeatPiece
    kind: Kind
    inside: tuple[object, ...]
    """The repeats, the variant and the array that hold it, from the outside in."""
    is_size: bool
    lows: list[Measured | None]
    highs: list[Measured | None]
    """The largest measure in each test; None where the test has no value for the name."""
    totals: list[Measured]
    """The sum of its measures in each test."""
    number_of_values: int
    few: list[str]
    """Its different values, if they are few."""
    texts: list[str]
    """Some of its different values, unless it is a number."""
    characters: set[str]
    decimals: int
    is_nearly_number: bool
    """It is a word only because some zero has a minus sign."""
    is_tag: bool = False
    name: str = field(init=False)

    @cached_property
    def low(self) -> Measured:
        return min(low for low in self.lows if low is not None)

    @cached_property
    def high(self) -> Measured:
        return max(high for high in self.highs if high is not None)

    @property
    def is_number(self) -> bool:
        return self.kind in (Kind.INT, Kind.DECIMAL)

    @property
    def measure(self) -> str:
        return self.name if self.is_number else f"len({self.name})"

    @property
    def length(self) -> Formula | None:
        return self.blank.length if isinstance(self.blank, Blank) else None

    def sees(self, other: Observation) -> bool:
        """Whether each of its values has one value of the other around or beside it."""
        return other is not self and self.inside[: len(other.inside)] == other.inside


def measures(kind: Kind, values: Sequence[bytes]) -> list[Measured]:
    if kind is Kind.INT:
        return list(map(int, values))
    return [Decimal(value.decode()) for value in values] if kind is Kind.DECIMAL else list(map(len, values))


class ObservedLayout:
    def __init__(self, pieces: Sequence[LayoutPiece], fillings: Sequence[Filling]) -> None:
        self.pieces = pieces
        self.fillings = fillings
        self._sizes = {operand for formula in _formulas(pieces) for operand in formula.operands}
        self.observations = list(self._observed(pieces, ()))
        self.names = [each for each in self.observations if not each.is_tag and each.number_of_values]
        """Those that constraints can speak of."""
        self._by_blank = {each.blank: each for each in self.observations}
        self._give_names()
        self.text = "".join(f"{line}\n" for line in self._written(pieces))

    def length_around(self, each: Observation) -> str | None:
        """How many values the name's own list has, as the layout says it."""
        owner = each.inside[-1] if each.inside else None
        formula = owner.times if isinstance(owner, RepeatPiece) else each.length
        return self._formula(formula) if formula else None

    def rows_around(self, each: Observation) -> str | None:
        """How many rows there are, where the name is an array in a counted repeat."""
        owner = each.inside[-2] if each.length and len(each.inside) > 1 else None
        return self._formula(owner.times) if isinstance(owner, RepeatPiece) and owner.times else None

    def _observed(self, pieces: Sequence[LayoutPiece], inside: tuple[object, ...]) -> Iterator[Observation]:
        for piece in pieces:
            if isinstance(piece, LinePiece):
                for blank in piece.blanks:
                    yield self._observe(blank, (*inside, blank) if blank.length else inside)
            elif isinstance(piece, ChoicePiece):
                tag = self._observe(piece.tag, inside)
                tag.is_tag = True
                yield tag
                for variant in piece.variants.values():
                    yield from self._observed([variant], (*inside, variant))
            else:
                if not piece.times:
                    yield self._observe(piece, inside)
                yield from self._observed(piece.body, (*inside, piece))

    def _observe(self, blank: Blank | RepeatPiece, inside: tuple[object, ...]) -> Observation:
        by_test = [filling.get(blank, []) for filling in self.fillings]
        every = b"\n".join(chain.from_iterable(by_test))
        kind = _kind(blank, every)
        lows: list[Measured | None] = []
        highs: list[Measured | None] = []
        totals: list[Measured] = []
        different: dict[bytes, None] = {}
        for values in by_test:
            measured = measures(kind, values)
            lows.append(min(measured, default=None))
            highs.append(max(measured, default=None))
            totals.append(sum(measured))
            if len(different) < 5000:
                different |= dict.fromkeys(values)
        characters = set() if kind is Kind.INT else set(every.decode()) - {"\n"}
        texts = [value.decode() for value in list(different)[:5000]]
        few = sorted(characters) if kind is Kind.CHAR else texts
        return Observation(
            blank,
            kind,
            inside,
            is_size=isinstance(blank, RepeatPiece) or blank in self._sizes,
            lows=lows,
            highs=highs,
            totals=totals,
            number_of_values=len(every) - every.count(b"\n") if kind is Kind.CHAR else sum(map(len, by_test)),
            few=few if len(few) <= FEW_VALUES else [],
            texts=texts,
            characters=characters,
            decimals=max(map(len, re.findall(rb"\.([0-9]+)", every)), default=0) if kind is Kind.DECIMAL else 0,
            is_nearly_number=kind is Kind.WORD and _has_only_negative_zeros_amiss(every),
        )

    def _give_names(self) -> None:
        taken: set[str] = set()
        # The first come first to the usual names: sizes, then what is in lists.
        for each in sorted(self.observations, key=lambda each: 0 if self._is_count(each) else 1 if each.inside else 2):
            wanted = self._wanted_names(each)
            numbered = (f"{wanted[0]}{number}" for number in count(2))
            each.name = next(
                name for name in chain(wanted, _SPARE_NAMES if wanted[1:] else "", numbered) if name not in taken
            )
            taken.add(each.name)

    def _is_count(self, each: Observation) -> bool:
        """A size, or a first value before one, like a graph's number of vertices."""
        beside = [other for other in self.observations if other.inside == each.inside]
        return each.is_size or (each.kind is Kind.INT and each is beside[0] and any(o.is_size for o in beside[1:2]))

    def _wanted_names(self, each: Observation) -> Sequence[str]:
        if each.is_tag:
            return ["op"]
        if self._is_count(each):
            last = self.pieces[-1]
            is_first_of_two = len(self.pieces) == 2 and len(self.observations) > 1 and self.observations[1].inside
            counts_cases = is_first_of_two and isinstance(last, RepeatPiece) and len(last.body) > 1
            return "t" if counts_cases and each is self.observations[0] else _SIZE_NAMES
        if not each.is_number:
            return "cgst" if each.kind is Kind.CHAR and not each.length else _TEXT_NAMES
        if each.length:
            return _ARRAY_NAMES
        row = [other for other in self.observations if other.inside == each.inside]
        if not self._sizes and not each.inside:
            return "n" if len(self.observations) == 1 else _SPARE_NAMES
        if not each.inside or any(other.is_size for other in row):
            return _LONE_NAMES
        most = max((other.high for other in self.observations if self._is_count(other)), default=0)
        is_edge = len(row) > 1 and all(
            other.kind is Kind.INT and 0 <= other.low <= other.high <= most for other in row[:2]
        )
        return _EDGE_NAMES if is_edge else _ROW_NAMES

    def _written(self, pieces: Sequence[LayoutPiece]) -> Iterator[str]:
        for piece in pieces:
            if isinstance(piece, LinePiece):
                yield " ".join(map(self._declared, piece.blanks)) or '""'
            elif isinstance(piece, ChoicePiece):
                yield f"one of {self._by_blank[piece.tag].name}:"
                for tag, variant in piece.variants.items():
                    literal = tag.decode() if self._by_blank[piece.tag].kind is Kind.INT else f'"{tag.decode()}"'
                    yield "  " + " ".join([literal, *map(self._declared, variant.blanks)])
            else:
                if piece.times:
                    yield f"repeat {self._formula(piece.times)}:"
                else:
                    end = "eof" if piece.closing is None else f'"{piece.closing.decode()}"'
                    yield f"repeat {self._by_blank[piece].name} until {end}:"
                yield from (f"  {line}" for line in self._written(piece.body))

    def _declared(self, blank: Blank) -> str:
        each = self._by_blank[blank]
        length = f"[{self._formula(blank.length)}]" if blank.length else ""
        return each.name + length + ("" if each.kind is Kind.INT else f":{each.kind.name.lower()}")

    def _formula(self, formula: Formula) -> str:
        return formula.template.format(*(self._by_blank[operand].name for operand in formula.operands))


def _kind(blank: Blank | RepeatPiece, values: bytes) -> Kind:
    """`values` has one to a line."""
    form = blank.form if isinstance(blank, Blank) else "value"
    if form == "line":
        return Kind.LINE
    if form == "characters":
        return Kind.CHAR
    if not _NOT_INTEGER.search(values):
        is_string_of_digits = re.search(rb"[0-9]{21}", values) and len(set(values) - set(b"-\n")) <= 5
        return Kind.WORD if is_string_of_digits else Kind.INT
    if _POWER_OF_TEN.fullmatch(max(values.split(), key=len)) and not _NOT_NATURAL.search(values):
        return Kind.INT  # No string of digits just happens to be 10^1000.
    if not _NOT_DECIMAL.search(values):
        return Kind.DECIMAL
    return Kind.CHAR if form == "value" and not re.search(rb"\S\S", values) else Kind.WORD


def _has_only_negative_zeros_amiss(values: bytes) -> bool:
    mended, zeros = NEGATIVE_ZERO.subn(b"0", values)
    return zeros > 0 and not _NOT_DECIMAL.search(mended)


def _formulas(pieces: Sequence[LayoutPiece]) -> Iterator[Formula]:
    for piece in pieces:
        if isinstance(piece, LinePiece):
            yield from (blank.length for blank in piece.blanks if blank.length)
        elif isinstance(piece, RepeatPiece):
            yield from filter(None, [piece.times, *_formulas(piece.body)])
