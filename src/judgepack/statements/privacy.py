"""An interactive problem's input is the interactor's. A value in it that the statement never names is private."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from judgepack.language.model import Compare, Const, Constraint, Expr, Kind, Spec, Variable
from judgepack.language.walk import current, domain_parts, each_of, parts_of, variables_in
from judgepack.statements.markup import regions
from judgepack.statements.numerals import name_tex

_NAME = r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*"
_TEXT_COMMAND = r"\\(?:text|math|operatorname)[a-z]*"


def private_names(spec: Spec, markdown: str) -> frozenset[str]:
    """In plain prose only a single letter names a value, since `mode` or `type` there may be an ordinary word."""
    named: set[str] = set()
    for kind, text in regions(markdown):
        if kind in ("inline", "display"):
            named |= _names_in_formula(text, spec)
        elif kind == "code":
            named.update(re.findall(_NAME, text))
        elif kind == "prose":
            without_addresses = re.sub(r"\]\([^()]*\)|<[^<>]*>", " ", text)
            named.update(
                re.findall(r"(?<![A-Za-z0-9'’.&(-])(?![aAI])[A-Za-z](?![A-Za-z0-9'’]|\.[a-z])", without_addresses)
            )
    return frozenset(spec.variables.keys() - named)


def _names_in_formula(formula: str, spec: Spec) -> set[str]:
    def plain(tex: str) -> str:
        return re.sub(r"\\_", "_", re.sub(_TEXT_COMMAND + r"|[{}]", "", tex))

    # Of the words in \text{...}, only one that stands alone can be a name.
    formula = re.sub(_TEXT_COMMAND + r"\{([^{}]*)\}", lambda text: " " if " " in text[1] else f" {text[1]} ", formula)
    formula = plain(formula.replace("{", " ").replace("}", " ")).replace("_ ", "_")
    spellings = {spelling: name for name in spec.variables for spelling in (name, plain(name_tex(name)))}
    named = set()
    for word in re.findall(r"\\?" + _NAME, formula):
        for part in [word] if word in spellings else word.split("_"):
            if part in spellings:
                named.add(spellings[part])
            elif set(part) <= spec.variables.keys():  # A product, such as nm.
                named.update(part)
    return named


def names_in(constraint: Constraint) -> set[str]:
    return {variable.name for variable in variables_in(constraint.body, *domain_parts(constraint.domain))}


def public_constraints(
    spec: Spec, constraints: Sequence[Constraint], private: frozenset[str], base: Spec | None = None
) -> list[Constraint]:
    """What the constraints say of the public values. `base` is the spec whose ranges the reader already knows."""
    public: list[Constraint] = []
    affected: dict[str, Constraint] = {}
    for constraint in constraints:
        if not names_in(constraint) & private:
            public.append(constraint)
            continue
        bodies = (_without_private(part, private) for part in parts_of(constraint.body, "and"))
        parts = (replace(constraint, body=body) for body in bodies if body)
        public += [part for part in parts if not names_in(part) & private]
        affected |= dict.fromkeys(sorted(names_in(constraint) - private), constraint)
    for name, constraint in affected.items():
        if base and base.ranges[name] == spec.ranges[name]:
            continue
        variable = spec.variables[name]
        if body := _untold_range(spec, variable, public):
            public.append(replace(constraint, body=body, domain=each_of(*variable.axes)))
    return public


def _without_private(body: Expr, private: frozenset[str]) -> Expr | None:
    """`1 <= secret < n <= 100` gives `1 < n <= 100`."""
    if isinstance(body, Compare) and (set(body.ops) <= {"<", "<="} or set(body.ops) <= {">", ">="}):
        kept = [at for at, side in enumerate(body.operands) if not {each.name for each in variables_in(side)} & private]
        # Of the relations across a gap, the strict one holds: it has the shorter spelling.
        relations = tuple(min(body.ops[start:end], key=len) for start, end in pairwise(kept))
        chain = Compare(tuple(body.operands[at] for at in kept), relations)
        return chain if relations and variables_in(chain) else None
    return body


def _untold_range(spec: Spec, variable: Variable, told: Sequence[Constraint]) -> Compare | None:
    """The bounds that the variable had only through a private value, as `n` has in `n + secret <= 100`."""
    if variable.kind not in (Kind.INT, Kind.DECIMAL) or variable.tag:
        return None
    value, interval = current(variable), spec.ranges[variable.name]
    low, high = interval.low, interval.high
    for body in (each.body for each in told if not each.domain.condition):
        if isinstance(body, Compare) and value in body.operands and "!=" not in body.ops:
            rising = body.operands[::-1] if body.ops[0] in (">", ">=") else body.operands
            low = low if rising[0] == value else None
            high = high if rising[-1] == value else None
    sides: list[Expr] = [value]
    if low is not None:
        sides.insert(0, Const(low))
    if high is not None:
        sides.append(Const(high))
    return Compare(tuple(sides), tuple("<=" for _ in sides[1:])) if len(sides) > 1 else None
