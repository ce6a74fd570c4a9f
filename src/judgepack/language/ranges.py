"""Finds what all the values of each name obey, by narrowing intervals until nothing changes.

Validators choose integer widths from the result, so it must be sound: a constraint narrows a name only if it has an
instance for every value of that name.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from judgepack.diagnostics import SpecError
from judgepack.language.implied import Domains, Finding, certainly, findings
from judgepack.language.intervals import (
    ANY,
    NATURAL,
    Ranges,
    common,
    hull,
    instance_count,
    interval_of,
    is_empty,
    of_values,
    pass_count,
    with_letters,
)
from judgepack.language.model import (
    Aggregate,
    Axis,
    Binder,
    Const,
    Constraint,
    Domain,
    Each,
    Expr,
    In,
    Interval,
    Kind,
    Ref,
    Span,
    Spec,
    Variable,
)
from judgepack.language.scopes import fits
from judgepack.language.walk import compare, current, last_of, split_offset, variables_in

_MAX_ROUNDS = 30
"""Stopping early is sound, and constraints such as `a < b`, `b < a` would creep on for ever."""
_BY_KIND = {Kind.WORD: Interval(1, None), Kind.LINE: NATURAL, Kind.CHAR: Interval(1, 1)}

Variant = int | str | None


def implied_ranges(spec: Spec, constraints: Sequence[Constraint]) -> dict[str, Interval]:
    """For the spec's layout. Raises SpecError if that shows that no input is legal."""
    finder = _RangeFinder(spec)
    facts = [*_lengths(spec), *constraints]
    for _ in range(_MAX_ROUNDS):
        changes = [finder.apply(fact) for fact in facts]
        if not any(changes):
            break
    for fact in facts:
        if fact.domain == Domain() and certainly(fact.body, finder.ranges) is False:
            raise finder.contradiction(fact)
    return finder.ranges


def _lengths(spec: Spec) -> Iterator[Constraint]:
    arrays = {variable.axes[-1]: variable for variable in spec.variables.values() if variable.is_array}
    for axis in spec.axes:
        array = arrays.get(axis)
        condition = In(current(array.tag), array.tag_values) if array and array.tag else None
        domain = Domain(tuple(map(Each, axis.path[:-1])), (), condition)
        yield Constraint(compare(Const(0), "<=", axis.length), domain, axis.place.text.strip(), axis.place)


class _RangeFinder:
    def __init__(self, spec: Spec) -> None:
        variables, tags = spec.variables, spec.tags
        self.ranges = {
            name: of_values(tags[variable]) if variable in tags else _BY_KIND.get(variable.kind, ANY)
            for name, variable in variables.items()
        }
        self._by_variant: dict[Variable, dict[Variant, Interval]] = {
            variable: dict.fromkeys(variable.tag_values or [None], self.ranges[name])
            for name, variable in variables.items()
        }
        self._reasons: dict[tuple[Variable, bool], Constraint] = {}
        """The constraint that gave each upper (True) and lower end."""

    def apply(self, fact: Constraint) -> bool:
        changed = False
        for finding in list(findings(fact.body, (fact.domain,), with_letters(fact.domain, self.ranges))):
            variable = finding.ref.variable
            known = self._by_variant[variable]
            for variant, before in known.items():
                after = common(before, finding.interval)
                if after == before or not _covers(finding, variant, self.ranges):
                    continue
                if is_empty(after):
                    if self._must_occur(variable):
                        raise self.contradiction(fact)
                    continue
                known[variant], changed = after, True
                self.ranges[variable.name] = hull(known.values())
                for upper in (False, True):
                    if (after.high != before.high) if upper else (after.low != before.low):
                        self._reasons[variable, upper] = fact
        return changed

    def contradiction(self, fact: Constraint) -> SpecError:
        """Names the constraints that bound the fact's names, since the fault may lie in any of them."""
        names = variables_in(fact.body)
        others = {reason.written: None for (name, _), reason in self._reasons.items() if name in names}
        quoted = [f"`{written}`" for written in others if written != fact.written]
        given = ", given " + " and ".join(quoted) if quoted else ""
        return SpecError(f"no input can satisfy `{fact.written}`{given}", fact.place)

    def _must_occur(self, variable: Variable) -> bool:
        return not variable.tag and all(pass_count(Each(axis), self.ranges).low for axis in variable.axes)


def _covers(finding: Finding, variant: Variant, ranges: Ranges) -> bool:
    """Whether each value of the name, in this variant, is `finding.ref` in some instance."""
    ref, domains = finding.ref, finding.domains
    steering = _steering(ref, domains)
    if steering is None:
        return False
    tag = ref.variable.tag
    row = None if tag is None else Ref(tag, ref.subscripts[: len(tag.axes)])
    for domain in domains:
        ranges = with_letters(domain, ranges)
        if not all(binder in steering or pass_count(binder, ranges).low for binder in domain.binders):
            return False
        doubtful = (guard for guard in domain.guards if not _is_witnessed(guard, finding))
        if not all(_exists(guard, row, variant, ranges) for guard in doubtful):
            return False
        pinned = {row: variant} if row and variant is not None else {}
        if domain.condition and not certainly(domain.condition, ranges, pinned):
            return False
    return True


def _is_witnessed(guard: Ref | Aggregate, finding: Finding) -> bool:
    """Whether the value itself shows that the guard exists, as any `a` does for `max(a)`."""
    return guard == finding.ref if isinstance(guard, Ref) else any(guard.domain is each for each in finding.domains)


def _steering(ref: Ref, domains: Domains) -> list[Binder] | None:
    """The loops that take `ref` through all its values, if there are such."""
    loops = [binder for domain in domains for binder in domain.binders if isinstance(binder, Span)]
    found: list[Binder] = []
    for depth, (axis, at) in enumerate(zip(ref.variable.axes, ref.subscripts, strict=True)):
        if at is None:
            found.append(Each(axis))
            continue
        loop = next(
            (each for each in loops if fits(each, axis, ref.subscripts[:depth], at) or _spans(each, axis, at)), None
        )
        if loop is None or loop in found:
            return None
        found.append(loop)
    return found


def _spans(loop: Span, axis: Axis, subscript: Expr) -> bool:
    """Whether a `for` spells out the list's own numbering."""
    if subscript != loop.letter or loop.first is None or loop.last is None:
        return False
    return (split_offset(loop.first), split_offset(loop.last)) == (
        split_offset(axis.first),
        split_offset(last_of(axis)),
    )


def _exists(guard: Ref | Aggregate, row: Ref | None, variant: Variant, ranges: Ranges) -> bool:
    if isinstance(guard, Aggregate):
        return bool(instance_count(guard.domain, ranges).low)
    variable, known = guard.variable, 0
    if variable.tag:
        known = len(variable.tag.axes)
        if Ref(variable.tag, guard.subscripts[:known]) != row or variant not in variable.tag_values:
            return False
    for axis, at in list(zip(variable.axes, guard.subscripts, strict=True))[known:]:
        if at is not None:
            wanted = interval_of(at, ranges)
            first, last = interval_of(axis.first, ranges).high, interval_of(last_of(axis), ranges).low
            if first is None or last is None or common(wanted, Interval(first, last)) != wanted:
                return False
    return True
