"""What the module of a property holds. A part that is left out is an error, from mypy and at start-up.

Every command that reads a spec loads these modules, so they import `shapes` and numpy only inside functions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from judgepack.properties.runtime import Flaw, Graph

if TYPE_CHECKING:
    from judgepack.shapes.rng import Rng


class Operand(Flag):
    """What a list's property takes as one argument."""

    INTEGER = auto()
    """The spec must keep it within 64 bits."""
    CHARACTER = auto()
    """A name of type `char`. If this is the only argument, a word or a line will do, as the list of its characters."""
    ANY_INTEGER = auto()
    ANY_KEY = auto()
    """A number or a text of any size, or a tuple of them."""
    CELLS = auto()
    """A condition on each cell of a grid. The cells are the rows, and the grid's width comes first in their keys."""


class Demand(Flag):
    """What the solver can build by itself. It meets all the demands on one list together, for all cases at once."""

    DISTINCT = auto()
    SORTED = auto()
    FROM_ONE = auto()
    """The values lie between 1 and their number."""
    TREE = auto()
    UNBRANCHED = auto()
    SIMPLE = auto()
    CONNECTED = auto()
    ACYCLIC = auto()
    BIPARTITE = auto()


class Phrase(NamedTuple):
    """Markdown for a statement. It starts in lower case, and has no full stop."""

    en: str
    zh: str


def keys_of(columns: Sequence[list[Any]]) -> list[Any]:
    """The rows of a list, as its check gets them."""
    return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))


class ListDraft(Protocol):
    """One list that lacks a property, to be changed in place. A function that cannot may raise Impossible."""

    rng: Rng

    @property
    def columns(self) -> Sequence[list[Any]]:
        """The values of each argument."""

    @property
    def allowed(self) -> Sequence[Sequence[Any]]:
        """For each argument, the values that all its rows may take, rising. For integers this is mostly a `range`.

        Bounds between the arguments, such as `l <= r`, are left to the property. A grid's condition has no
        values here if it cannot be changed, as `i == 1 and j == 1` cannot.
        """

    @property
    def fixed(self) -> Set[int]:
        """The cells of a grid that another constraint pins to their values."""


class EditedList(ListDraft, Protocol):
    """Changes to `columns` count only where an argument adds or subtracts a name. The methods serve any argument."""

    @property
    def shrinking(self) -> bool:
        """Whether the input should get smaller, so that dropping rows is better than changing them."""

    @property
    def lengths(self) -> range:
        """Those that the list may have."""

    def keep(self, rows: Sequence[int]) -> None:
        """Make `columns`, and the lists beside them, into these rows, which may leave some out and repeat others."""

    def keys(self) -> list[Any]:
        """As the check would get them now."""

    def chosen_first(self) -> list[int]:
        """All rows, starting with those that the edit is about, which should keep their values."""

    def give_new_key(self, row: int, taken: set[Any]) -> None:
        """Change a row until its key is not among those taken, and add that key to them."""

    def add(self, row: int, amount: int) -> None: ...

    def reorder(self, rows: Sequence[int]) -> None: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberProperty:
    """Of one integer, which the spec must keep within 64 bits."""

    name: str
    check: Callable[[int], bool]
    cpp: str
    """Defines `bool check(i64)`."""
    construct: Callable[[int, range], Iterable[int]]
    """From a value that lacks the property and the allowed values, others to try. The first that passes is taken."""
    repair: Callable[[int, range], Iterable[int]]
    """The same for an edited value, once its neighbours, its lower bound and a few random values have failed."""
    wording: Phrase
    """With the field {name}."""
    wording_if_negated: Phrase | None = None
    least: int | None = None
    """No smaller number has the property."""
    listed: Callable[[int], Sequence[int] | None] | None = None
    """All numbers that have it up to a bound; None if they are too many."""

    @property
    def identifier(self) -> str:
        return f"number_{self.name}"

    def messages(self) -> dict[str, Phrase | None]:
        """By the keys under which a workspace may reword them."""
        return {f"claim.{self.name}": self.wording, f"claim.not_{self.name}": self.wording_if_negated}


@dataclass(frozen=True, eq=False, kw_only=True)
class ListProperty:
    """Of the rows of one list."""

    name: str
    operands: tuple[Operand, ...]
    check: Callable[[Sequence[Any]], Flaw | None]
    """It gets a key for each row: the value of the only argument, or a tuple of those of several."""
    cpp: str
    """Defines `struct Check`, with `void add(i64, ...)` for each row and then `bool result()`.

    With an `ANY_` operand it is a template over the types that `add` takes.
    """
    construct: Demand | Callable[[ListDraft], None]
    """Demands that say exactly what `check` does, or else a function."""
    repair: Callable[[EditedList], None]
    wording: Phrase
    """With the field {values}, and if need be {range}, which is 1 to their number.

    Instead of {values} it may have {points} or {intervals}. A grid has {cells1} and so on.
    """
    wording_for_tuples: Phrase | None = None
    relation: str = ""
    """The TeX between neighbours, if a list of numbers is best worded as a chain."""
    fewest_rows: int = 0
    rows_multiple_of: int = 1
    most_rows: Callable[[Sequence[Sequence[int]], int], int] | None = None
    """From the allowed values and a number of rows that is wanted, as many of them as can be constructed."""
    spare_room: Callable[[Any, Sequence[Any], Sequence[Any]], Any] | None = None
    """The same as a formula, for bounds that are names, as in `0 <= x, y <= w`.

    From polynomials for the number of rows and each argument's least and most, one that must not be negative.
    """
    shapes: Mapping[str, Callable[[ListDraft], None]] = field(default_factory=dict)
    """Constructions that replace the values, where `construct` stays near them. The most telling come first."""
    is_figure: bool = False
    """Whether the rows are points that keep the property if all slide alike, or if the list starts at another."""
    characters: str = ""
    """All that a text with the property can hold."""
    written_as: str = ""
    """For a grid's property, the name that it shares with a graph's."""
    drawn_as: Literal["", "points", "polygon", "intervals", "brackets"] = ""

    def __post_init__(self) -> None:
        if callable(self.construct) and self.takes_any:
            raise TypeError(f"a function cannot construct `{self.name}` for an ANY_ operand")

    @property
    def is_of_grid(self) -> bool:
        return Operand.CELLS in self.operands

    @property
    def takes_any(self) -> bool:
        return any(each & (Operand.ANY_INTEGER | Operand.ANY_KEY) for each in self.operands)

    @property
    def identifier(self) -> str:
        return f"list_{self.name}"

    def messages(self) -> dict[str, Phrase | None]:
        return {f"claim.{self.name}": self.wording, f"claim.{self.name}_tuples": self.wording_for_tuples}


@dataclass(frozen=True, eq=False, kw_only=True)
class GraphProperty:
    """Of the edges `u, v` or `u -> v` on a range of vertices."""

    name: str
    check: Callable[[Graph], Flaw | None]
    cpp: str
    """Defines `bool check(const Graph &)`; `Graph` is in validation/runtime/graphs.hpp."""
    construct: Demand | Callable[[Graph, Rng], None]
    """A function changes `edges` in place, in a graph that meets the demands of its other properties."""
    repair: Callable[[Graph, Rng], None] | None
    """What is left to do once edits have moved edges to meet its demands."""
    wording: Phrase
    """What follows "a graph that", or with {edges} and {vertices} a whole claim. Marked vertices are {vertex1}..."""
    wording_if_directed: Phrase | None = None
    marked: int = 0
    """How many single vertices are written after the edges."""
    joins_marked: bool = False
    """Whether the graph needs an edge unless its first and last marked vertices are the same."""
    allows_repeats: bool = True
    """If not, the number of edges is at most that of the pairs of vertices, loops included."""
    shapes: Mapping[str, Callable[[Graph, Rng], None]] = field(default_factory=dict)
    """As for a list."""

    def __post_init__(self) -> None:
        if callable(self.construct) and not self.repair:
            raise TypeError(f"`{self.name}` has no demands, so it needs a repair")

    @property
    def identifier(self) -> str:
        return f"graph_{self.name}"

    @property
    def is_worded_alone(self) -> bool:
        return "{edges}" in self.wording.en

    def messages(self) -> dict[str, Phrase | None]:
        return {f"graph.{self.name}": self.wording, f"graph.directed_{self.name}": self.wording_if_directed}


Property = NumberProperty | ListProperty | GraphProperty
