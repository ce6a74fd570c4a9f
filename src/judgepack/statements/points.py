"""What a statement says of `points`, as Markdown: the table, the special properties, and the big samples."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judgepack.judging.scoring import points_text
from judgepack.language.model import Aggregate, Binary, Const, Constraint, Expr, Spec
from judgepack.language.walk import constant, variables_in, walk
from judgepack.statements.claims import Claims
from judgepack.statements.constraints import constraint_claims
from judgepack.statements.generated import further_claims
from judgepack.statements.markup import code, paragraphs
from judgepack.statements.notation import RELATIONS
from judgepack.statements.privacy import public_constraints
from judgepack.statements.wording import Wording
from judgepack.workspace.model import PointRow, Problem, Subtask, in_language
from judgepack.workspace.row_limits import (
    Quantity,
    added_constraints,
    cap_in,
    caps_on,
    columns_of,
    highest,
    links_of,
    not_implied,
)

_SAME_AS_ABOVE = "^"
_AT_MOST = RELATIONS["<="] + " "


def point_table(problem: Problem, say: Wording, private: frozenset[str], expand: Callable[[str], str]) -> str:
    """`expand` fills in the bounds that a property's own description quotes."""
    rows = problem.rows
    if not rows:
        return ""
    bounds = _Bounds(problem, problem.spec, say, private) if problem.spec else None
    columns = {say("points.number"): [numbers_text(row.numbers, say) for row in rows]}
    is_even = len({row.score for row in rows}) == 1
    if not is_even:
        columns[say("points.score")] = [points_text(row.score) for row in rows]
    columns |= bounds.columns() if bounds else {}
    special = [say("list.comma").join(row.properties) for row in rows]
    claims = [bounds.others(row) if bounds else [] for row in rows]
    if any(special) or any(claims):
        columns[say("points.properties")] = [_special_cell(*each, say) for each in zip(special, claims, strict=True)]
    lines = [list(columns), [":-:"] * len(columns), *zip(*map(_merged, columns.values()), strict=True)]
    count = rows[-1].numbers[-1]
    worth = "points.uneven" if not is_even else "points.even" if count > 1 else "points.one"
    return paragraphs(
        say(worth, count=count, score=points_text(rows[0].score)),
        "\n".join(f"| {' | '.join(line)} |" for line in lines) if len(columns) > 1 else "",
        bounds.definitions() if bounds else "",
        *(_property(problem, each, say, private, expand) for each in problem.properties),
    )


def numbers_text(numbers: range, say: Wording) -> str:
    return say("points.run", first=numbers[0], last=numbers[-1]) if len(numbers) > 1 else f"${numbers[0]}$"


def sample_pointer(files: Sequence[str], like: PointRow | None, say: Wording) -> str:
    """In place of a sample that is not printed."""
    where = say("samples.in_files", files=say.listing([code(name) for name in files]))
    key = "samples.like_points" if like and len(like.numbers) > 1 else "samples.like_point"
    return paragraphs(where, say(key, numbers=numbers_text(like.numbers, say)) if like else "")


def _merged(cells: Sequence[str]) -> list[str]:
    return [_SAME_AS_ABOVE if index and cell == cells[index - 1] else cell for index, cell in enumerate(cells)]


def _special_cell(properties: str, claims: Sequence[str], say: Wording) -> str:
    text = say("clause_gap").join(filter(None, [properties, *claims])).replace("|", r"\|") or say("subtasks.none")
    return text if properties else text[0].upper() + text[1:]


def _property(
    problem: Problem, prop: Subtask, say: Wording, private: frozenset[str], expand: Callable[[str], str]
) -> str:
    own = " ".join(expand(in_language(prop.description, say.language)).split()).rstrip(".。")
    claim = own or say("clause_gap").join(further_claims(problem, prop, say, private)) or "–"
    return say("sentence", claim=say("points.property", name=prop.name, claim=claim))


@dataclass
class _Bounds:
    """The columns between the points' numbers and the special properties."""

    problem: Problem
    spec: Spec
    say: Wording
    private: frozenset[str]

    def __post_init__(self) -> None:
        self._claims = Claims(self.spec, self.say)
        self._quantities = [quantity for quantity in columns_of(self.problem) if self._is_public(quantity.expr)]
        order = list(self.spec.variables.values())
        self._quantities.sort(key=lambda each: max(map(order.index, variables_in(each.expr)), default=0))

    def columns(self) -> dict[str, list[str]]:
        """Quantities that have the same limits in every row share a column."""
        names: dict[tuple[str, ...], list[str]] = {}
        for quantity in self._quantities:
            cells = tuple(self._cell(row, quantity) for row in self.problem.rows)
            names.setdefault(cells, []).append(self._symbol(quantity))
        columns = {}
        for cells, symbols in names.items():
            if all(cell.startswith(_AT_MOST) and "," not in cell.replace(r"\,", "") for cell in cells):
                columns[rf"${', '.join(symbols)} \le$"] = [f"${cell.removeprefix(_AT_MOST)}$" for cell in cells]
            else:
                columns[f"${', '.join(symbols)}$"] = [f"${cell}$" if cell else "–" for cell in cells]
        return columns

    def others(self, row: PointRow) -> list[str]:
        """The row's constraints that no column shows whole."""
        rest = [each for each in added_constraints(self.problem, row.own_spec) if not self._is_in_column(each)]
        spec = row.own_spec or self.spec
        return constraint_claims(spec, public_constraints(spec, rest, self.private, self.spec), self.say)

    def definitions(self) -> str:
        """Of the symbols that `columns` has used."""
        return self.say("points.symbols", definitions=self._claims.meanings()) if self._claims.definitions else ""

    def _is_in_column(self, constraint: Constraint) -> bool:
        cap = cap_in(constraint)
        is_cap = cap is not None and cap.quantity in self._quantities and self._is_public(cap.value)
        return is_cap and set(not_implied(self.spec, constraint)) <= set(links_of(constraint)[-1:])

    def _is_public(self, expr: Expr) -> bool:
        return self.private.isdisjoint(each.name for each in variables_in(expr))

    def _symbol(self, quantity: Quantity) -> str:
        at, expr = self._claims.notation.inside(quantity.domain), quantity.expr
        if isinstance(expr, Aggregate) and expr.function == "sum" and (phrase := self._claims.phrase(expr, at)):
            symbol = rf"\sum {at.inside(expr.domain).tex(expr.operand)}"
            if symbol not in self._claims.definitions.values():
                return self._claims.definitions.setdefault(phrase, symbol)
        return at.tex(expr)

    def _cell(self, row: PointRow, quantity: Quantity) -> str:
        """The row's own limits; failing those, the one that it has anyway. TeX, and empty if there is none."""
        spec = row.own_spec or self.spec
        own, most = added_constraints(self.problem, spec), highest(spec, quantity)
        caps = [cap for cap in caps_on(spec, quantity) if self._is_public(cap.value)]
        shown = [cap for cap in caps if cap.constraint in own]
        if not shown and most is not None:
            shown = [cap for cap in caps if constant(cap.value) == most + (cap.relation == "<")][-1:]
        shown = shown or [cap for cap in caps if constant(cap.value) is None][:1]
        at = self._claims.notation.inside(quantity.domain)
        if not shown:
            return "" if most is None else _AT_MOST + at.tex(Const(most))
        return ", ".join(f"{RELATIONS[cap.relation]} {at.tex(_worked_out(cap.value))}" for cap in shown)


def _worked_out(expr: Expr) -> Expr:
    """`990 + point` reads 991, but `2 * 10^5` stays as it was typed."""
    value = constant(expr)
    is_plain = not any(isinstance(part, Binary) and part.op == "^" for part in walk(expr))
    is_sum = isinstance(expr, Binary) and expr.op in ("+", "-")
    return Const(value) if isinstance(value, int) and (is_plain or is_sum) else expr
