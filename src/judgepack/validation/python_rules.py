"""A rule as a Python function that, when it fails, can say which values are to blame."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from judgepack.language.model import Kind, Type, Variable
from judgepack.properties.parts import ListProperty
from judgepack.validation.lowering import Rule
from judgepack.validation.python_terms import PythonTerms, tupled
from judgepack.validation.schedule import Checkpoint
from judgepack.validation.terms import (
    Apply,
    Fold,
    Load,
    Local,
    Lookup,
    Loop,
    Term,
    free,
    may_fail,
    parts,
    terms_of,
    within,
)


def indented(lines: Iterable[str]) -> list[str]:
    return ["    " + line for line in lines]


class PythonRules:
    def __init__(self, terms: PythonTerms, *, clues: bool, bounds: bool) -> None:
        self._terms = terms
        self._clues = clues
        self._bounds = bounds

    def function(self, name: str, index: int, rule: Rule, checkpoint: Checkpoint) -> list[str]:
        """Its parameters are the locals of `checkpoint.here`."""
        names = [local.identifier for local in checkpoint.here.locals]
        heads = [self._terms.clause(clause) for clause in checkpoint.clauses]
        failure = self._failure(index, rule, self._blamed(rule.body))
        if shortcut := _shortcut(rule, checkpoint):
            chooser, local, column = shortcut
            heads[-1] = f"for {local.identifier} in choose({self._terms.column(column)})"
            if self._clues and rule.subtask is None:
                # The value found need not be the first that fails.
                failure = ["if choose is not every:", f"    {name}({', '.join([*names, 'every'])})", *failure]
            names.append(f"choose={chooser}")
        lines = [f"if not {self._terms.raw(rule.body)}:", *indented(failure)]
        if self._bounds:
            for bound, test in rule.bounds.items():
                lines += [f"if {self._terms.raw(test)}:", f"    reached.add({bound})"]
        for head in reversed(heads):
            lines = [f"{head}:", *indented(lines)]
        if may_fail(rule.body, *terms_of(checkpoint.clauses)):
            failure = self._failure(index, rule, self._listed(rule.body), "error")
            lines = ["try:", *indented(lines), "except ArithmeticError as error:", *indented(failure)]
        return [f"def {name}({', '.join(names)}):", *indented(lines)]

    def _failure(self, index: int, rule: Rule, blamed: str, cause: str = "None") -> list[str]:
        if rule.subtask is not None:
            return [f"outside.add({rule.subtask})", "return"]
        if not self._clues:
            return [f"raise Fault({'the input breaks ' + rule.constraint.written!a})"]
        letters = "".join(f"Named({name!a}, {self._terms.raw(term)}), " for name, term in rule.letters.items())
        filters = self._listed(*(term for term in terms_of(rule.clauses[-1:]) if rule.constraint.domain.condition))
        return [f"raise Broken({index}, scanner, lambda: ({blamed}, [{letters}] + {filters}), {cause})"]

    def _blamed(self, test: Term) -> str:
        """The clues of whichever part of a conjunction fails."""
        if not (isinstance(test, Apply) and test.op == "and"):
            return self._listed(test)
        *others, last = test.arguments
        choices = "".join(f"{self._blamed(part)} if not {self._terms.raw(part)} else " for part in others)
        return f"({choices}{self._blamed(last)})"

    def _listed(self, *terms: Term) -> str:
        return "[" + ", ".join(dict.fromkeys(self._clue(leaf) for leaf in _leaves(terms))) + "]"

    def _clue(self, leaf: Load | Fold) -> str:
        if isinstance(leaf, Load):
            numbers = tupled(map(self._terms.code, leaf.numbers))
            assert isinstance(leaf.storage.source, Variable)
            return f"Value({leaf.storage.source.name!a}, {numbers}, {self._terms.raw(leaf)})"
        shown = (*leaf.operands, *(() if leaf.label == "" or _leaves(leaf.operands) else terms_of(leaf.clauses[-1:])))
        if isinstance(leaf.function, ListProperty) and leaf.function.is_of_grid:
            shown = shown[1:]  # The width says nothing of a cell.
        instances = f"({self._terms.each('lambda: ' + self._listed(*shown), leaf.clauses)})"
        if leaf.type is Type.BOOL and not leaf.clauses:
            return f"word_clue({self._terms.computed(leaf)}, {self._listed(*shown)}, {self._terms.raw(shown[0])})"
        if leaf.type is Type.BOOL:
            return f"flaw_clue(lambda: {self._terms.computed(leaf)}, lambda: {instances})"
        return f"total_clue({leaf.label!a}, {leaf.function}, lambda: {self._terms.operands(leaf)}, lambda: {instances})"


def _leaves(terms: Sequence[Term]) -> list[Load | Fold]:
    """The values and folds that the setter wrote."""
    leaves: list[Load | Fold] = []
    for term in terms:
        if isinstance(term, Fold | Lookup):
            fold = term.original if isinstance(term, Lookup) else term
            leaves += [fold, *_leaves(fold.vertices)]
        elif not isinstance(term, Load):
            leaves += _leaves(parts(term))
        elif isinstance(term.storage.source, Variable):
            leaves.append(term)
    return leaves


def _shortcut(rule: Rule, checkpoint: Checkpoint) -> tuple[str, Local, Load] | None:
    """Where the last loop only supplies the values of one column: how to choose a few that stand for all."""
    if not (checkpoint.clauses and isinstance(loop := checkpoint.clauses[-1], Loop) and isinstance(loop.count, Load)):
        return None
    around, axis = loop.count.positions, loop.count.storage.source
    varying = [term for term in within(rule.body) if isinstance(term, Load | Local) and loop.local in free(term)]
    value = varying[0] if varying else None
    if not (isinstance(value, Load) and value.positions == (*around, loop.local) and value.storage.axes[-1] is axis):
        return None
    if varying != [value, loop.local] * (len(varying) // 2) or any(
        isinstance(term, Fold) and loop.local in term.free for term in within(rule.body)
    ):
        return None
    column = Load(value.storage, around)
    if value.storage.kind is Kind.CHAR:
        return "firsts", loop.local, column
    return ("extremes", loop.local, column) if _is_interval(rule.body, value, loop.local) else None


def _is_interval(test: Term, value: Load, local: Local) -> bool:
    if not isinstance(test, Apply):
        return False
    if test.op == "and":
        return all(_is_interval(part, value, local) for part in test.arguments)
    ordered = test.op in ("<", "<=", ">", ">=", "==")
    return ordered and all(side == value or local not in free(side) for side in test.arguments)
