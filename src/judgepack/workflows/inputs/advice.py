"""What to do about a check or a constraint that random inputs hardly ever meet: a constructor to start from."""

from __future__ import annotations

from collections import Counter

from judgepack.generation.starved import Obstacle
from judgepack.language.model import Constraint, Kind, OverList, Span, Spec
from judgepack.language.walk import variables_in, walk
from judgepack.workspace.model import Problem

_FILE = "construct.py"


def advice(problem: Problem, obstacle: Obstacle) -> str:
    spec = problem.spec
    if spec is None or obstacle.kind == "limit":
        return ""
    rules = [each for each in spec.constraints if each.written == obstacle.text]
    if obstacle.kind == "constraint" and not rules:
        return "it may be impossible; if it is only rare, write a generator for it"  # It is not the whole problem's.
    if problem.constructor:
        name = problem.workspace.show(problem.constructor.path)
        return f"unless it is impossible, have {name} make it true of every draw"
    if any(map(_is_over_pairs, rules)):
        opening = "validating it visits every pair: move it to a check, and let a constructor make it true"
        keys = [f"validators: [{_FILE}]", f"constructor: {_FILE}"]
        code = ["def check(v):", f"    assert ...  # {obstacle.text}", *_starter(spec, rules, "the check")]
    elif rules:
        opening = "unless it is impossible, let a constructor make it true"
        others = dict.fromkeys(each.written for each in spec.constraints if each.written != obstacle.text)
        keys = ["constructor:", f"  program: {_FILE}", "  constraints: |", *(f"    {each}" for each in others)]
        code = _starter(spec, rules, f"`{obstacle.text}`")
    else:
        opening = "let a constructor make it true"
        keys, code = [f"constructor: {_FILE}"], _starter(spec, rules, "the check")
    indented = ["    " + line for line in keys], ["    " + line for line in code]
    return "\n".join([f"{opening}. In problem.yaml:", *indented[0], f"and in {_FILE}, beside it:", *indented[1]])


def _is_over_pairs(constraint: Constraint) -> bool:
    inner = (part.domain for part in walk(constraint.body) if isinstance(part, OverList))
    for domain in (constraint.domain, *inner):
        axes = Counter(each.over.axis for each in domain.binders if isinstance(each, Span) and each.over)
        if max(axes.values(), default=0) > 1:
            return True
    return False


def _starter(spec: Spec, rules: list[Constraint], goal: str) -> list[str]:
    """A constructor that changes nothing yet, and shows how to reach the values that matter."""
    in_case = 1 if spec.cases else 0
    sizes = variables_in(*(axis.length for axis in spec.axes))
    named = variables_in(*(each.body for each in rules))
    free = [each for each in spec.variables.values() if each not in sizes and len(each.axes) >= in_case]
    chosen = [each for each in free if each in named] or free
    head = [f"def construct{'_case' if in_case else ''}(v, rng):"]
    comment = f"  # change this so that {goal} holds"
    listed = [each for each in chosen if len(each.axes) > in_case + (each.kind is Kind.CHAR and each.is_array)]
    if listed:
        targets = ", ".join(f"v.{each.name}[i]" for each in listed if each.axes[in_case] is listed[0].axes[in_case])
        return [*head, f"    for i in range(len(v.{listed[0].name})):", f"        {targets} = {targets}{comment}"]
    targets = ", ".join(f"v.{each.name}" for each in chosen)
    return [*head, f"    {targets} = {targets}{comment}" if targets else f"    pass{comment}"]
