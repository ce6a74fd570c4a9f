"""The layout of the input as a picture of formulas, with the sentences that a picture cannot say."""

from __future__ import annotations

from dataclasses import dataclass, field

from judgepack.language.intervals import interval_of
from judgepack.language.model import (
    Field,
    In,
    Kind,
    LayoutNode,
    Line,
    Matches,
    OneOf,
    Ref,
    Repeat,
    Spec,
    Variable,
    nodes_in,
)
from judgepack.statements.markup import code, paragraphs
from judgepack.statements.notation import Notation, last_of, shifted, small_integer
from judgepack.statements.numerals import braced, text_tex
from judgepack.statements.wording import Wording

_GAP = r" \quad "


def describe_layout(spec: Spec, say: Wording) -> str:
    painter, at = _Painter(spec, say), Notation(spec)
    if spec.cases and at.unnumbered[spec.cases.axis] == "cases" and (opening := _opening(spec, spec.cases, at, say)):
        painter.picture(say.paragraph(opening, say("input.case_format")), spec.cases.body, at)
    else:
        painter.picture(say("input.format"), spec.layout, at)
    return paragraphs(*painter.parts, say.paragraph(*painter.notes, *map(say.sentence, _kinds(spec, at, say))))


def _opening(spec: Spec, cases: Repeat, at: Notation, say: Wording) -> str | None:
    """The usual frames around test cases are a sentence, not a picture."""
    match spec.layout:
        case (Line((Field(count),)), Repeat()) if cases.axis.length == Ref(count, ()):
            return say("input.counted_cases", count=f"${at.name(count)}$")
        case (Repeat(),) if cases.counter and cases.sentinel is not None:
            return say("input.cases_to_line", line=code(cases.sentinel))
        case (Repeat(),) if cases.counter:
            return say("input.cases_to_eof")
    return None


@dataclass
class _Painter:
    spec: Spec
    say: Wording
    parts: list[str] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)

    def picture(self, lead: str, nodes: tuple[LayoutNode, ...], at: Notation) -> None:
        """The picture comes before those of the blocks that it names."""
        place = len(self.parts)
        lines = [line for each in nodes for line in self._lines(each, at)]
        self.parts.insert(place, paragraphs(lead, _frame(lines)))

    def _lines(self, node: LayoutNode, at: Notation) -> list[str]:
        if isinstance(node, Line):
            self._note_emptiness(node, at)
            return [self._line(node.items, at)]
        if isinstance(node, OneOf):
            return [f"${self._variants(node, at)}$"]
        axis, inner = node.axis, at if node.axis in at.unnumbered else at.at(node.axis, at.free_letter())
        match node.body:
            case (Line() as line,) if axis not in at.unnumbered:
                self._note_emptiness(line, inner)
                name = None
            case (OneOf() as choice,):
                name = self._variants(choice, inner)
            case _ if axis in at.unnumbered:
                name = self._fresh_name("case")
                self.picture(self.say("input.case_format"), node.body, inner)
            case _:
                name = self._fresh_name("block")
                self.picture(
                    self.say("input.block_format", name=f"${name}_{braced(inner.positions[axis])}$"), node.body, inner
                )

        def row(index: str) -> str:
            return f"${name}_{braced(index)}$" if name else self._line(line.items, at.at(axis, index))

        lines = at.sequence(axis.first, last_of(axis), row, r"$\vdots$")
        if node.counter:
            count, sentinel = f"${at.name(node.counter)}$", code(node.sentinel or "")
            key = "input.to_line" if node.sentinel else "input.to_eof"
            self.notes[self.say(key, count=count, line=sentinel)] = None
        return [*lines, f"${text_tex(node.sentinel)}$"] if node.sentinel else lines

    def _fresh_name(self, kind: str) -> str:
        """A second list of blocks is block B, a third block C."""
        earlier = self.names.count(kind)
        self.names.append(kind)
        return rf"\text{{{self.say(f'input.{kind}')}{f' {chr(65 + earlier % 26)}' if earlier else ''}}}"

    def _variants(self, choice: OneOf, at: Notation) -> str:
        name = self._fresh_name("query")
        lines = [self._line((str(key), *line.items), at) for key, line in choice.variants.items()]
        self.parts.append(paragraphs(self.say("input.query_format", name=f"${name}$"), _frame(lines)))
        return name

    def _line(self, items: tuple[Field | str, ...], at: Notation) -> str:
        if not items:
            return f"*{self.say('input.blank')}*"
        return (
            "$"
            + _GAP.join(text_tex(item) if isinstance(item, str) else _field(item.variable, at) for item in items)
            + "$"
        )

    def _note_emptiness(self, line: Line, at: Notation) -> None:
        match line.items:
            case (Field(array),) if array.is_array:
                length = array.axes[-1].length
                low = interval_of(length, self.spec.ranges).low
                if low is None or low <= 0:
                    gap = next((gap for gap in range(4) if isinstance(shifted(length, gap), Ref)), 0)
                    condition = f"${at.tex(shifted(length, gap))} = {gap}$"
                    if small_integer(length) is None:
                        self.notes[self.say("input.empty_line", condition=condition, name=f"${at.name(array)}$")] = None


def _field(variable: Variable, at: Notation) -> str:
    if not variable.is_array:
        return at.name(variable)
    axis = variable.axes[-1]

    def element(index: str) -> str:
        return at.at(axis, index).name(variable)

    return (" " if variable.kind is Kind.CHAR else _GAP).join(
        at.sequence(axis.first, last_of(axis), element, r"\ldots")
    )


def _frame(lines: list[str]) -> str:
    return "\\\n".join(f"> {line}" for line in lines)


def _kinds(spec: Spec, at: Notation, say: Wording) -> list[str]:
    """What sort of value each name is, where no constraint says so."""
    described = {
        each.body.operand.variable
        for each in spec.constraints
        if isinstance(each.body, In | Matches) and isinstance(each.body.operand, Ref) and not each.domain.condition
    }
    lines = [each for each in nodes_in(spec.layout) if isinstance(each, Line)]
    lines += [line for each in nodes_in(spec.layout) if isinstance(each, OneOf) for line in each.variants.values()]
    read = dict.fromkeys(item.variable for line in lines for item in line.items if isinstance(item, Field))
    names: dict[str, list[str]] = {}
    for variable in read:
        kind = "joined" if variable.kind is Kind.CHAR and variable.is_array else variable.kind.value
        if variable not in described or kind in ("joined", "line", "decimal"):
            names.setdefault(kind, []).append(f"${at.typical(variable)}$")
    names.pop("int", None)
    claims = [
        say(f"input.{kind}{'s' if len(each) > 1 and kind != 'joined' else ''}", name=say.listing(each))
        for kind, each in names.items()
    ]
    if any(variable.kind is Kind.INT for variable in read):
        claims.append(say("input.other_integers" if "decimal" in names else "input.integers"))
    return claims
