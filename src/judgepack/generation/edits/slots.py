"""The numbers of an input, one at a time: what a bisection needs."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from judgepack.generation.edits.draft import MAX_ADDED, InputDraft, Overgrown, Slot
from judgepack.generation.edits.repair import holds, is_affordable, repaired
from judgepack.language.evaluate import instances
from judgepack.language.model import Binary, Compare, Expr, Function, ListHas, Spec, Values, Variable
from judgepack.language.structure import structure_of
from judgepack.language.walk import walk
from judgepack.language.write import value_at
from judgepack.properties.parts import Demand
from judgepack.shapes.rng import Rng


def free_names(spec: Spec) -> list[Variable]:
    """Those that can change without changing the layout: neither counts nor tags."""
    fixed = {*structure_of(spec).sizes, *spec.tags}
    return [name for name in spec.variables.values() if name not in fixed]


def slots(spec: Spec, values: Values, counts: bool = False) -> list[Slot]:
    """Every number, by name in reading order, but for tags. Lengths and numbers of vertices come only with `counts`."""
    draft = InputDraft(spec, values)
    names = [*(draft.structure.sizes if counts else ()), *free_names(spec)]
    return [
        slot for name in spec.variables.values() if name in names and not name.is_text for slot in draft.slots(name)
    ]


def value_of(values: Values, slot: Slot) -> Any:
    return value_at(values, *slot)


def with_value(spec: Spec, values: Values, slot: Slot, value: int | Decimal) -> Values:
    """The input with one number changed; a decimal keeps its number of digits.

    Inside `legal_interval` nothing else changes, as a rule. Outside it, other values are repaired to suit, and the
    number itself only as a last resort. Changing a count cuts its lists or repeats their elements; if that would
    take millions of them, the input comes back unchanged.
    """
    draft = InputDraft(spec, values, room=MAX_ADDED)
    draft.choose(slot, draft.with_amount(slot, draft.amount_of(slot, value)))
    try:
        return repaired(draft, Rng(0))
    except Overgrown:
        return values


def legal_interval(spec: Spec, values: Values, slot: Slot) -> tuple[Any, Any]:
    """The least and greatest value that the slot can take while all others stay, as integers or Decimals like itself.

    It heeds bounds, sums and order. Values inside may still break distinctness, divisibility, a graph's property,
    or a rule that is too slow to check. A side that the spec leaves open ends at 10^18.
    A count cannot change alone, so only earlier values limit it.
    """
    draft = InputDraft(spec, values)
    if slot.variable in draft.structure.sizes:
        return draft.limits(slot)
    start = draft.amount(slot)
    constraints = [
        constraint
        for constraint in draft.structure.constraints
        if slot.variable in constraint.names and _is_a_bound(constraint.body) and is_affordable(draft, constraint)
    ]
    checks = [
        (constraint.body, at) for constraint in constraints for at in instances(constraint.domain, draft.values, {})
    ]
    ends = []
    for end in draft.limits(slot):
        draft.put(*slot, draft.with_amount(slot, end))
        broken = [check for check in checks if not holds(draft, *check)]
        good, bad = (start, end) if broken else (end, end)
        while abs(good - bad) > 1:
            middle = (good + bad) // 2
            draft.put(*slot, draft.with_amount(slot, middle))
            good, bad = (middle, bad) if all(holds(draft, *check) for check in broken) else (good, middle)
        ends.append(draft.with_amount(slot, good))
    return ends[0], ends[1]


def _is_a_bound(condition: Expr) -> bool:
    if isinstance(condition, ListHas):
        return Demand.SORTED in condition.demand
    jumps = any(
        (isinstance(part, Binary) and part.op == "%") or (isinstance(part, Function) and part.function == "gcd")
        for part in walk(condition)
    )
    return isinstance(condition, Compare) and "!=" not in condition.ops and not jumps
