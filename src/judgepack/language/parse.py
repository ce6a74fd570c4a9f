"""The way in: lines of `input` and `constraints` become a `Spec`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from judgepack.diagnostics import Place, SpecError
from judgepack.language.constraints import LineReader
from judgepack.language.intervals import Ranges, interval_of, with_letters
from judgepack.language.layout import LayoutReader
from judgepack.language.model import (
    Aggregate,
    Constraint,
    Each,
    Expr,
    Field,
    Function,
    In,
    Kind,
    LayoutNode,
    Line,
    ListHas,
    Matches,
    NumberHas,
    OverList,
    Ref,
    Repeat,
    Spec,
    Type,
)
from judgepack.language.pairs import as_distinct_edges, as_simple
from judgepack.language.ranges import implied_ranges
from judgepack.language.tokens import SourceLine
from judgepack.language.walk import current, domain_parts, type_of, walk

MAX_LINES = 500
MAX_TOKENS = 20_000
MAX_CONSTRAINTS = 2000
_CLASS = r"\[[^]]+\]"
_CASE_COUNT = re.compile(r"t|tt|tc|(n|num|number_of)?_?(tests?|cases?|test_?cases?)(_?count)?", re.IGNORECASE)
_TEST_NUMBER = re.compile(r"c|point|(c|t|test)?_?id", re.IGNORECASE)


def source_lines(text: str, file: str) -> list[Place]:
    """Text that stands alone, as the lines that the parser takes."""
    return [Place(file, number, 1, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)]


def parse_spec(layout: Sequence[Place], constraints: Sequence[Place]) -> Spec:
    """Each place is one line: `text` is the file's whole line, and the content starts at `column`."""
    sources = _sources(layout)
    if not sources:
        raise SpecError("`input` declares nothing", layout[0] if layout else None, 'an empty line is written `""`')
    reader = LayoutReader(sources)
    text = "".join(f"{' ' * (source.indent - sources[0].indent)}{source.written}\n" for source in sources) + "\n"
    return extend(Spec(reader.layout, reader.variables, tuple(reader.axes), (), (), {}, None, text), constraints)


def extend(spec: Spec, constraints: Sequence[Place]) -> Spec:
    """The spec with more constraints. It keeps the same objects, and appends the new constraints and bounds."""
    sources = _sources(constraints)
    outer = _outer_repeat(spec.layout)
    might_be_cases = outer and (_counts_cases(outer) or not _is_one_line(outer))
    found, bounds = list(spec.constraints), {bound.label: bound for bound in spec.bounds}
    for source in sources:
        for constraint, links in LineReader(source, spec, outer.axis if outer and might_be_cases else None).read():
            found.append(constraint)
            for link in links:
                bounds.setdefault(link.label, link)
        if len(found) > MAX_CONSTRAINTS:
            raise SpecError(f"a spec has at most {MAX_CONSTRAINTS} constraints", source.place)
    added = found[len(spec.constraints) :]
    found[len(spec.constraints) :] = [as_simple(as_distinct_edges(each, found), found) for each in added]
    _refuse_alphabets_on_words(found)
    ranges = implied_ranges(spec, found)
    for constraint in found:
        _refuse_huge_operands(constraint, ranges)
    return replace(
        spec,
        constraints=tuple(found),
        bounds=tuple(bounds.values()),
        ranges=ranges,
        cases=spec.cases or (outer if outer and _holds_cases(outer, found) else None),
        text=spec.text + "".join(source.written + "\n" for source in sources),
    )


def _sources(lines: Sequence[Place]) -> list[SourceLine]:
    sources, tokens = [], 0
    for line in lines:
        source = SourceLine(line)
        if source.written:
            sources.append(source)
            tokens += len(source.tokens)
        if len(sources) > MAX_LINES or tokens > MAX_TOKENS:
            raise SpecError(f"this block is too long: at most {MAX_LINES} lines and {MAX_TOKENS} tokens", source.place)
    return sources


def _outer_repeat(layout: Sequence[LayoutNode]) -> Repeat | None:
    """The repeat that is the whole file, apart from its count."""
    match layout:
        case [Repeat(counter=counter) as repeat] if counter:
            return repeat
        case [Line(items=[Field(variable)]), Repeat() as repeat] if repeat.axis.length == current(variable):
            return repeat
        case [*head, Repeat() as repeat] if _counts_cases(repeat) and _opens_with_test_number(head, repeat):
            return repeat
    return None


def _opens_with_test_number(head: Sequence[LayoutNode], repeat: Repeat) -> bool:
    """As in `c T`, which opens a file of cases in NOIP."""
    items = [item for node in head for item in (node.items if isinstance(node, Line) else [None])]
    match items:
        case [Field(number), Field(count)] if not number.axes and repeat.axis.length == current(count):
            return _TEST_NUMBER.fullmatch(number.name) is not None
    return False


def _counts_cases(outer: Repeat) -> bool:
    length = outer.axis.length
    return bool(outer.counter or (isinstance(length, Ref) and _CASE_COUNT.fullmatch(length.variable.name)))


def _is_one_line(repeat: Repeat) -> bool:
    return len(repeat.body) == 1 and not isinstance(repeat.body[0], Repeat)


def _holds_cases(outer: Repeat, constraints: Sequence[Constraint]) -> bool:
    totalled = any(
        isinstance(part, Aggregate) and Each(outer.axis) in part.domain.binders and part.written.startswith("total")
        for constraint in constraints
        for part in walk(constraint.body)
    )
    return _counts_cases(outer) or (totalled and not _is_one_line(outer))


def _refuse_alphabets_on_words(constraints: Sequence[Constraint]) -> None:
    """`s in "abc"` makes a word one character long, which someone who also bounds its length cannot mean."""
    measured = {
        part.arguments[0].variable
        for constraint in constraints
        for part in walk(constraint.body)
        if isinstance(part, Function) and part.function == "len" and isinstance(part.arguments[0], Ref)
    }
    for constraint in constraints:
        quotes_letters = re.search(r"""(\bin|∈)\s*["'“]""", constraint.written)
        for part in walk(constraint.body):
            match part:
                case In(Ref(word), options) if quotes_letters and all(len(str(each)) == 1 for each in options):
                    alphabet = re.sub(r"([\\\]\[^-])", r"\\\1", "".join(map(str, options)))
                    cause, pattern = "`in`", f"[{alphabet}]"
                case Matches(Ref(word), written) if _always(part, constraint) and re.fullmatch(_CLASS, written.source):
                    cause, pattern = "this pattern", written.source
                case _:
                    continue
            if word in measured and word.kind is not Kind.CHAR:
                hint = f'write `{word.name} matches "{pattern}+"`, or declare `{word.name}:char`'
                raise SpecError(f"{cause} would make the whole of `{word.name}` one character", constraint.place, hint)


def _always(condition: Expr, constraint: Constraint) -> bool:
    return condition is constraint.body and not constraint.domain.condition


def _refuse_huge_operands(constraint: Constraint, ranges: Ranges) -> None:
    """The C++ checks of most properties work in 64 bits."""
    ranges = with_letters(constraint.domain, ranges)
    for part in walk(constraint.body, *domain_parts(constraint.domain)):
        if isinstance(part, OverList):
            ranges = with_letters(part.domain, ranges)
        if not (
            isinstance(part, NumberHas)
            or (isinstance(part, ListHas) and not (part.prop.takes_any or part.prop.is_of_grid))
        ):
            continue
        for operand in [part.operand] if isinstance(part, NumberHas) else part.key:
            span = interval_of(operand, ranges)
            if type_of(operand) is Type.TEXT:
                continue
            # A number below the least that has the property fails the check, however far below it is.
            low = part.prop.least if isinstance(part, NumberHas) and part.prop.least is not None else span.low
            if span.high is None or span.high >= 2**63:
                message, side = "below 2^63", "an upper"
            elif low is None or low <= -(2**63):
                message, side = "above -2^63", "a lower"
            else:
                continue
            hint = f"add {side} bound; larger numbers need a Python check"
            raise SpecError(f"`{part.prop.name}` needs a number that is bounded {message}", constraint.place, hint)
