"""The typed, immutable model that `input` and `constraints` are parsed into.

Every scope is explicit here: a consumer never works out which list a name ranges over.
Arithmetic is exact. Dividing by zero, or a power past `MAX_POWER_BITS`, breaks the constraint that does it.
Text is printable ASCII and compares by byte. `and`, `or` and chains stop at the first deciding operand.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, get_args

from judgepack.diagnostics import Place
from judgepack.properties.parts import Demand, GraphProperty, ListProperty, NumberProperty

MAX_NESTING = 8
"""Lists inside lists."""
MAX_EXPRESSION_DEPTH = 50
MAX_POWER_BITS = 400_000
"""The largest `bit_length(base) * abs(exponent)`; enough for 10^100000. Bases 0, 1 and -1 are exempt."""

Number = int | Fraction
Scalar = int | Fraction | str

Values = dict[str, Any]
"""A parsed input. Each name holds its value, inside one Python list for each of its axes.

Lists count from 0 whatever the spec's numbering. An integer is an `int`, a decimal a `decimal.Decimal` with its digits
as written, text a `str`; a `char` array is one `str`. A name that a row's variant lacks is `None` there.
"""


class Kind(Enum):
    """How a value is written."""

    INT = "int"
    DECIMAL = "decimal"
    """An integer, optionally followed by a point and digits. No exponent and no negative zero."""
    WORD = "word"
    """One or more characters, none a space."""
    LINE = "line"
    """The rest of the line; may be empty."""
    CHAR = "char"
    """One character. An array of them has no separators, and holds spaces only if it is in `Spec.spaced_rows`."""


class Type(Enum):
    """What an expression gives."""

    INT = "integer"
    RATIONAL = "decimal"
    TEXT = "text"
    BOOL = "condition"


# Names


@dataclass(frozen=True, eq=False)
class Axis:
    """One list: a `repeat` or an array. Compared by identity; `id` is its position in `Spec.axes`."""

    id: int
    parent: Axis | None
    first: Expr
    """The number of its first element."""
    length: Expr
    """Uses only names that are read before the list starts; but for `until`, it is the name of the count."""
    place: Place

    @property
    def path(self) -> tuple[Axis, ...]:
        """This list and those around it, outermost first."""
        return (*(self.parent.path if self.parent else ()), self)


@dataclass(frozen=True, eq=False)
class Variable:
    """A declared name, a `one of` tag or the count of an `until`. Compared by identity."""

    name: str
    kind: Kind
    axes: tuple[Axis, ...]
    """The lists around each of its values, outermost first; an array's own list is the last."""
    place: Place
    is_array: bool = False
    tag: Variable | None = None
    """For a name inside `one of`: the tag, and in `tag_values` the variants that have the name."""
    tag_values: tuple[int | str, ...] = ()

    @property
    def axis(self) -> Axis | None:
        """Its innermost list."""
        return self.axes[-1] if self.axes else None

    @property
    def is_text(self) -> bool:
        return self.kind not in (Kind.INT, Kind.DECIMAL)


# Expressions


@dataclass(frozen=True)
class Const:
    value: Scalar
    written: str = field(default="", compare=False)
    """As typed, such as `1e9`. Arithmetic on constants is not folded, so that `2*10^5` can be typeset."""


@dataclass(frozen=True)
class Ref:
    """A variable's value. `subscripts` has one per axis, in the spec's numbering; None is the current position."""

    variable: Variable
    subscripts: tuple[Expr | None, ...]


@dataclass(frozen=True)
class Letter:
    """A name bound by `Span` or `Among`."""

    name: str
    type: Type


@dataclass(frozen=True)
class Unary:
    op: Literal["-", "not"]
    operand: Expr


@dataclass(frozen=True)
class Binary:
    """`/` gives an exact rational, as does `^` with a constant negative exponent; any other negative one breaks."""

    op: Literal["+", "-", "*", "/", "//", "%", "^", "and", "or"]
    left: Expr
    right: Expr


Relation = Literal["<", "<=", ">", ">=", "==", "!="]
RELATIONS: tuple[str, ...] = get_args(Relation)


@dataclass(frozen=True)
class Compare:
    """A chain: `ops[i]` stands between `operands[i]` and `operands[i + 1]`."""

    operands: tuple[Expr, ...]
    ops: tuple[Relation, ...]


@dataclass(frozen=True)
class Function:
    """A function of single values. `decimals` takes a `Ref`; `distinct` says that its arguments differ."""

    function: Literal["abs", "min", "max", "len", "decimals", "gcd", "distinct"]
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class In:
    """One of some constants; `g in ".#"` lists each character."""

    operand: Expr
    options: tuple[Scalar, ...]


@dataclass(frozen=True)
class Pattern:
    """A regular expression as an automaton that starts in state 0, with a window on the length of what it accepts."""

    source: str
    transitions: tuple[tuple[int, ...], ...] = field(compare=False, repr=False)
    """`transitions[state][ord(char) - 32]` for the 95 printable characters; -1 where no match can follow."""
    accepting: frozenset[int] = field(compare=False, repr=False)
    min_length: int = 0
    max_length: int | None = None


@dataclass(frozen=True)
class Matches:
    operand: Expr
    pattern: Pattern


@dataclass(frozen=True)
class Aggregate:
    """A number from the instances of `domain`. `count` counts where `operand` holds; `total` binds every axis."""

    function: Literal["sum", "count", "min", "max"]
    operand: Expr
    domain: Domain
    written: str = field(default="", compare=False)


@dataclass(frozen=True)
class NumberHas:
    """That an integer has a property, as in `prime(w)`."""

    operand: Expr
    prop: NumberProperty


@dataclass(frozen=True)
class ListHas:
    """That the values of `key` in the instances of `domain` have a property, as in `sorted(a)`."""

    prop: ListProperty
    key: tuple[Expr, ...]
    domain: Domain

    @property
    def demand(self) -> Demand:
        return Demand(0) if callable(self.prop.construct) else self.prop.construct

    @property
    def is_of_word(self) -> bool:
        """Whether the list is that of the characters of one text."""
        return not self.domain.binders


@dataclass(frozen=True)
class GraphHas:
    """That the edges (`source`, `target`) over `domain`, on the vertices `first..last`, have a property."""

    prop: GraphProperty
    first: Expr
    last: Expr
    source: Expr
    target: Expr
    directed: bool
    domain: Domain
    marked: tuple[Expr, ...] = ()

    @property
    def demand(self) -> Demand:
        return Demand(0) if callable(self.prop.construct) else self.prop.construct

    @property
    def key(self) -> tuple[Expr, Expr]:
        return self.source, self.target

    @property
    def vertices(self) -> tuple[Expr, ...]:
        """What is worked out outside `domain`."""
        return self.first, self.last, *self.marked


OverList = Aggregate | ListHas | GraphHas
"""The expressions that have a domain of their own."""
Expr = Const | Ref | Letter | Unary | Binary | Compare | Function | In | Matches | NumberHas | OverList


# Scopes


@dataclass(frozen=True)
class Each:
    """Sets the position of `axis` to each in turn, hiding any outer one. Its parent's position is already set."""

    axis: Axis


@dataclass(frozen=True)
class Extent:
    """The first or last number of one list: `axis`, at `subscripts` (as in `Ref`) in the lists around it."""

    axis: Axis
    subscripts: tuple[Expr | None, ...]


@dataclass(frozen=True)
class Span:
    """Gives `letter` each integer of a range, rising.

    Either `for x in first..last`, or an undeclared letter, which runs over the numbering of the list `over`, moved by
    `shift`: the letter in `a[i + 1]` has shift -1. Where that list does not exist there are no instances.
    """

    letter: Letter
    first: Expr | None = None
    last: Expr | None = None
    over: Extent | None = None
    shift: int = 0


@dataclass(frozen=True)
class Among:
    """Gives `letter` each of some constants."""

    letter: Letter
    options: tuple[Scalar, ...]


Binder = Each | Span | Among


@dataclass(frozen=True)
class Domain:
    """Nested loops, outermost first. An instance is skipped unless each guard, in order, exists and `condition` holds.

    A `Ref` exists when its variant has it and its subscripts are in range; a `min` or `max` when it has an instance.
    Whatever might not exist is a guard of the outermost domain that binds all it uses.
    """

    binders: tuple[Binder, ...] = ()
    guards: tuple[Ref | Aggregate, ...] = ()
    condition: Expr | None = None


@dataclass(frozen=True, eq=False)
class Constraint:
    """`body` holds in every instance of `domain`. One written line may give several, as `1 <= n, q <= 9` does."""

    body: Expr
    domain: Domain
    written: str
    place: Place
    pairwise: tuple[Expr, Domain] | None = field(default=None, compare=False)
    """The body and the domain that the setter wrote, where a quicker count stands for them. Readers are told these."""


# Layout


@dataclass(frozen=True)
class Field:
    """A value, or a whole array. An empty array or `line` takes no separator either."""

    variable: Variable


@dataclass(frozen=True)
class Line:
    """Fields and literal text, one space apart. With no items, an empty line."""

    items: tuple[Field | str, ...]
    place: Place


@dataclass(frozen=True)
class OneOf:
    """A line that starts with a key of `variants`, which is the value of `tag`; the `Line` holds what follows it."""

    tag: Variable
    variants: Mapping[int | str, Line]
    place: Place


@dataclass(frozen=True)
class Repeat:
    """With a `counter` it runs until the line `sentinel`, or to the end of the file when that is None."""

    axis: Axis
    body: tuple[LayoutNode, ...]
    counter: Variable | None = None
    sentinel: str | None = None


LayoutNode = Line | OneOf | Repeat


def nodes_in(layout: Sequence[LayoutNode]) -> Iterator[LayoutNode]:
    """Every line, `one of` and repeat, in reading order."""
    for node in layout:
        yield node
        if isinstance(node, Repeat):
            yield from nodes_in(node.body)


# The whole


@dataclass(frozen=True)
class Interval:
    """Closed; None is unbounded."""

    low: Number | None = None
    high: Number | None = None


@dataclass(frozen=True, eq=False)
class Bound:
    """A link `smaller <= larger` (or `<`) between numbers, in a constraint whose body is a chain.

    An input reaches it when, in some instance of the constraint, the sides are equal; or 1 apart, for `<` on integers.
    A `<` on decimals cannot be reached and is no `Bound`.
    """

    constraint: Constraint
    smaller: Expr
    larger: Expr
    strict: bool
    label: str
    """The link as written, such as `n <= 2*10^5`."""


@dataclass(frozen=True, eq=False)
class Spec:
    layout: tuple[LayoutNode, ...]
    variables: Mapping[str, Variable]
    """In reading order."""
    axes: tuple[Axis, ...]
    constraints: tuple[Constraint, ...]
    bounds: tuple[Bound, ...]
    ranges: Mapping[str, Interval]
    """What all values of each name obey in every legal input, stated or implied. For text it bounds the length."""
    cases: Repeat | None
    """The outer repeat, when the file looks like independent cases. A guess: legality never depends on it."""
    text: str
    """The source of layout and constraints without comments; equal text means an equal spec."""

    @cached_property
    def tags(self) -> dict[Variable, tuple[int | str, ...]]:
        """Each `one of` tag, with the values that it can take."""
        return {node.tag: tuple(node.variants) for node in nodes_in(self.layout) if isinstance(node, OneOf)}

    @cached_property
    def members(self) -> dict[Axis, list[Variable]]:
        """The names inside each list, at any depth, in reading order."""
        return {axis: [each for each in self.variables.values() if axis in each.axes] for axis in self.axes}

    @cached_property
    def spaced_rows(self) -> frozenset[Variable]:
        """The arrays of characters that may hold spaces, because a constraint such as `g in "# "` lists one."""
        listed = (each.body for each in self.constraints if isinstance(each.body, In) and " " in each.body.options)
        names = (body.operand.variable for body in listed if isinstance(body.operand, Ref))
        return frozenset(name for name in names if name.kind is Kind.CHAR and name.is_array)

    @cached_property
    def repeats(self) -> list[Repeat]:
        return [node for node in nodes_in(self.layout) if isinstance(node, Repeat)]

    @property
    def case_axis(self) -> Axis | None:
        return self.cases.axis if self.cases else None
