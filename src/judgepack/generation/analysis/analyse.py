"""Analyses a spec once: the order in which variables are drawn, and the facts that each must meet."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from judgepack.diagnostics import SpecError
from judgepack.generation.analysis import lookahead
from judgepack.generation.analysis.algebra import Poly, polynomial, refs_to, substituted
from judgepack.generation.analysis.coincidences import coincidence_in
from judgepack.generation.analysis.encoding import EncodedSpec
from judgepack.generation.analysis.extremes import tied_extreme, unguarded
from judgepack.generation.analysis.facts import Fact, at_least_zero, is_text, loosest_bound, negated, split
from judgepack.generation.analysis.order import drawing_order
from judgepack.generation.analysis.roles import assign_roles, pair_up
from judgepack.generation.analysis.spelling import automaton_of
from judgepack.generation.analysis.steps import Role, Step
from judgepack.generation.analysis.tallies import home_of
from judgepack.generation.starved import starved
from judgepack.language.implied import certainly
from judgepack.language.intervals import interval_of, with_letters
from judgepack.language.model import (
    Aggregate,
    Axis,
    Binary,
    Compare,
    Constraint,
    Domain,
    Each,
    Expr,
    Function,
    In,
    Interval,
    Kind,
    NumberHas,
    OverList,
    Ref,
    Span,
    Spec,
    Unary,
    Variable,
)
from judgepack.language.walk import all_of, any_of, compare, current, domain_parts, each_of, free_in, parts_of, walk

_MOST_DERIVED = 60
"""Facts handed back to one variable. They only save retries, so the rest can be dropped."""


class Analysis:
    """`order` lists what to do: draw a variable, or lay out the rows of an axis. Raises Starved on a contradiction."""

    def __init__(self, spec: Spec, preferences: tuple[Constraint, ...] = ()) -> None:
        self.encoded = encoded = EncodedSpec(spec)
        rules = [(rule, self._facts([rule])) for rule in (*encoded.constraints(spec.constraints), *encoded.implicit())]
        facts = [fact for _, plain in rules for fact in plain]
        roles = assign_roles(encoded, facts)
        self._order = drawing_order(roles, encoded, facts)
        variables = [each for each in self._order if isinstance(each, Variable)]
        self.steps = {each: Step(each, encoded.presence(current(each)), roles[each]) for each in variables}
        self.axis_facts: dict[Axis | None, list[Fact]] = {axis: [] for axis in (None, *spec.axes)}
        """Facts that need nothing but the number of rows."""
        self._waiting: dict[Variable, list[Fact]] = {variable: [] for variable in self.steps}
        self._seen: set[tuple[Expr, Domain]] = set()
        facts = [fact for rule, plain in rules for fact in self._with_fair_sides(rule, roles) or plain]
        self._file([*facts, *self._facts(encoded.constraints(preferences)), *self._ranges(self.steps.values())])
        done: set[Variable] = set()
        # From the last name to the first, since each hands facts back to earlier ones. It may also add a new one.
        while pending := [each for each in self._order if isinstance(each, Variable) and each not in done]:
            self._eliminate(self.steps[pending[-1]])
            done.add(pending[-1])
        self.order = [self.steps[each] if isinstance(each, Variable) else each for each in self._order]
        for each in self.order:
            if isinstance(each, Step) and each.variable.kind is Kind.INT:
                if each.low is None or each.high is None:
                    self._close_range(each)
                encoded.ranges[each.variable.name] = Interval(each.low, each.high)

    def left_end_of(self, right: Step) -> Step | None:
        """If a name ends a range, the one that starts it."""
        starts = (step for step in self.steps.values() if step.role is Role.RANGE)
        return next((step for step in starts if step.partner and step.partner[0] is right), None)

    def _facts(self, constraints: Iterable[Constraint]) -> list[Fact]:
        return [fact for each in constraints for fact in split(Fact(each.body, each.domain, (each,)), self.encoded)]

    def _with_fair_sides(self, rule: Constraint, roles: Mapping[Variable, Role]) -> list[Fact] | None:
        """Where the sides of an `or` need coincidences, a branch picks one before any of them is settled."""
        found = coincidence_in(rule, self._order, roles, self.encoded)
        if found is None:
            return None
        choices = [Fact(side, found.domain, (rule,)) for side in found.sides]
        choices.append(Fact(rule.body, rule.domain, (rule,)))
        branch = self._branch(self.steps[found.first.variable], len(choices))
        self.steps[branch].may_leave_open = True
        ref = Ref(branch, found.first.subscripts)
        chosen = (choice.given(compare(ref, "==", index)) for index, choice in enumerate(choices))
        return [fact for each in chosen for fact in split(each, self.encoded)]

    def _ranges(self, steps: Iterable[Step]) -> Iterator[Fact]:
        for step in steps:
            variable = step.variable
            known, ref = self.encoded.ranges[variable.name], current(variable)
            domain = replace(each_of(*variable.axes), condition=step.presence)
            for end, op in ((known.low, ">="), (known.high, "<=")):
                if end is not None and variable.kind is Kind.INT:
                    body = compare(ref, op, math.ceil(end) if op == ">=" else math.floor(end))
                    written = f"{variable.name} {op} {_short(end)}"
                    yield from self._facts([Constraint(body, domain, written, variable.place)])

    def _file(self, facts: Iterable[Fact]) -> None:
        """Hand each fact to the last variable that it needs."""
        for whole in facts:
            fact = self._simplified(whole) if whole.derived else whole
            if fact is None or (fact.body, fact.domain) in self._seen:
                continue
            self._seen.add((fact.body, fact.domain))
            needs = fact.needs
            last = next((each for each in reversed(self._order) if each in needs), None)
            if isinstance(last, Variable):
                if not fact.derived or sum(each.derived for each in self._waiting[last]) < _MOST_DERIVED:
                    self._waiting[last].append(fact)
            elif last is None and fact.domain == Domain() and self._truth(fact.body, fact.domain) is False:
                raise starved(fact.reasons, "no input satisfies")
            elif fact.derived and last:
                self._file(self._at_ends(fact))
            else:
                self.axis_facts[last].append(fact)

    def _truth(self, condition: Expr, domain: Domain) -> bool | None:
        """Whether the ranges of the names decide a comparison."""
        if not isinstance(condition, Compare) or len(condition.ops) > 1:
            return None
        if any(is_text(part) or (isinstance(part, Function) and part.function == "len") for part in walk(condition)):
            return None
        difference = polynomial(Binary("-", *condition.operands)).expr()
        return certainly(compare(difference, condition.ops[0], 0), with_letters(domain, self.encoded.ranges))

    def _simplified(self, fact: Fact) -> Fact | None:
        """Without the loops that it does not use and the parts that the ranges decide; None if it always holds."""
        domain, conditions = fact.domain, parts_of(fact.domain.condition, "and")
        binders = list(domain.binders)
        while binders and isinstance(last := binders[-1], Each):
            if any(last.axis in free_in(part) for part in (fact.body, *conditions, *domain.guards)):
                break
            conditions += parts_of(self.encoded.axis_presence(last.axis), "and")
            conditions.append(compare(self.encoded.lengths[last.axis], ">=", 1))
            binders.pop()
        options = parts_of(fact.body, "or")
        if any(self._truth(each, domain) for each in options) or False in (self._truth(c, domain) for c in conditions):
            return None
        conditions = [each for each in dict.fromkeys(conditions) if not self._truth(each, domain)]
        options = [each for each in options if self._truth(each, domain) is None] or options[:1]
        fact = replace(fact, domain=Domain(tuple(binders), domain.guards, all_of(*conditions)))
        if any_of(*options) == fact.body:
            return fact
        self._file(split(replace(fact, body=any_of(*options), poly=None), self.encoded))
        return None

    def _at_ends(self, fact: Fact) -> Iterator[Fact]:
        """A fact about every position of a list holds at its first and its last."""
        outer, loop = fact.domain.binders[:-1], next(reversed(fact.domain.binders), None)
        if not isinstance(loop, Span) or not loop.over or not fact.poly or any(loop.over.subscripts):
            return
        if any(loop.letter in free_in(part) for part in domain_parts(replace(fact.domain, binders=()))):
            return
        first = polynomial(self.encoded.firsts[loop.over.axis]) + loop.shift
        length = self.encoded.lengths[loop.over.axis]
        base = replace(fact, domain=replace(fact.domain, binders=outer)).given(compare(length, ">=", 1))
        for end in (first, first + polynomial(length) - 1):
            yield from at_least_zero(
                base, polynomial(substituted(fact.poly.expr(), loop.letter, end.expr())), self.encoded
            )

    def _eliminate(self, step: Step) -> None:
        """Sort the facts of one name by how they are met, and hand what follows from them to the earlier names."""
        waiting = self._waiting[step.variable]
        for fact in list(waiting):
            if fact in waiting and (extreme := tied_extreme(fact, step.variable)):
                self._draw_ahead(step, extreme, fact)
        while waiting:
            step.facts.append(waiting.pop(0))
            for fact in self._focused(step, step.facts[-1]):
                step.accept(fact)
        for fact in lookahead.straightened(step, self.encoded):
            step.accept(fact)
        self._list_values(step)
        if step.options is not None:
            self._narrow_to_options(step)
        if step.variable.kind is not Kind.INT:
            return
        self._file(pair_up(step, self.steps, self.encoded))
        while waiting:
            step.accept(waiting.pop(0))
        self._hand_back_tuples(step)
        self._file(lookahead.consequences(step, self.encoded))
        self._make_room_for_words(step)

    def _draw_ahead(self, step: Step, extreme: Aggregate, tie: Fact) -> None:
        """A new variable, drawn before the lists that are tied, stands for the extreme in the step's facts."""
        known, (home,) = interval_of(extreme, self.encoded.ranges), home_of(extreme) or (None,)
        lists = [at for at, each in enumerate(self._order) if each in tie.needs and _is_inside(each, home)]
        if known.low is None or known.high is None or not lists:
            return
        name = f"{extreme.function}({step.variable.name}) {len(self.steps)}"
        variable = Variable(name, Kind.INT, home.path if home else (), step.variable.place)
        self._order.insert(lists[0], variable)
        self.steps[variable], self._waiting[variable] = Step(variable, None, Role.EXTREME, extreme_of=step), []
        self.encoded.ranges[name] = known
        self._file(self._ranges([self.steps[variable]]))
        ref, waiting = current(variable), self._waiting[step.variable]
        facts = [Fact(compare(extreme, "==", ref), replace(each_of(*variable.axes), guards=(extreme,)), tie.reasons)]
        for fact in [fact for fact in waiting if fact.poly and extreme in fact.poly.lone_atoms()]:
            waiting.remove(fact)
            facts.append(replace(fact, body=substituted(fact.body, extreme, ref), poly=None))
        for fact in facts:
            self._file(split(unguarded(fact, self.encoded), self.encoded))

    def _list_values(self, step: Step) -> None:
        """Drawn from a list, primes can be distinct or sorted even where few are left to choose from."""
        for fact in step.numbers:
            body = fact.body
            assert isinstance(body, NumberHas)
            if body.operand != current(step.variable) or not step.is_plain(fact.domain) or step.high is None:
                continue
            if body.prop.listed and (values := body.prop.listed(step.high)) is not None:
                step.numbers.remove(fact)
                step.leftovers = [leftover for leftover in step.leftovers if leftover.fact is not fact]
                step.accept(replace(fact, body=In(body.operand, tuple(values))))
                return

    def _narrow_to_options(self, step: Step) -> None:
        assert step.options is not None
        reasons = tuple(reason for fact in step.facts for reason in fact.reasons)
        domain, ref = replace(each_of(*step.variable.axes), condition=step.presence), Poly.atom(current(step.variable))
        low, high = min(step.options, default=1), max(step.options, default=0)
        for poly in (ref - low, -ref + high):
            for fact in at_least_zero(Fact(poly.expr(), domain, reasons), poly, self.encoded):
                step.accept(fact)

    def _focused(self, step: Step, fact: Fact) -> Iterator[Fact]:
        """With all that is settled before this variable moved into the condition."""
        variable = step.variable
        conditions, options = parts_of(fact.domain.condition, "and"), parts_of(fact.body, "or")
        if len(options) == 1 and not refs_to(variable, *conditions):
            yield fact
            return
        own = [each for each in (*map(negated, conditions), *options) if refs_to(variable, each)]
        own = [part for each in own for part in parts_of(each, "or")]
        settled = [each for each in conditions if not refs_to(variable, each)]
        settled += [negated(each) for each in options if not refs_to(variable, each)]
        base = replace(fact, domain=replace(fact.domain, condition=None), poly=None).given(*settled)
        if len(own) == 1:
            yield from self._in_pieces(step, replace(base, body=own[0]))
        elif not own or not self._can_branch(step, fact, own):
            yield fact
        elif loosest := loosest_bound(base, own, current(variable), self.encoded):
            yield loosest
        else:
            branch = current(self._branch(step, len(own)))
            for index, option in enumerate(own):
                yield from self._in_pieces(step, replace(base, body=option).given(compare(branch, "==", index)))

    def _in_pieces(self, step: Step, fact: Fact) -> Iterator[Fact]:
        for piece in split(fact, self.encoded):
            if refs_to(step.variable, piece.body):
                yield from self._focused(step, piece)
            else:
                self._file([piece])

    def _can_branch(self, step: Step, fact: Fact, options: list[Expr]) -> bool:
        lists = [part for part in walk(*options) if isinstance(part, OverList)]
        row_by_row = fact.domain.binders == each_of(*step.variable.axes).binders
        alone = refs_to(step.variable, *fact.exprs) == [current(step.variable)] and not refs_to(step.variable, *lists)
        is_own_integer = step.variable.kind is Kind.INT and step.role is not Role.BRANCH
        return row_by_row and alone and is_own_integer and not fact.derived

    def _branch(self, step: Step, count: int) -> Variable:
        """A new variable, drawn just before the step's, that picks one side of an `or`."""
        branch = replace(step.variable, name=f"{step.variable.name} or {len(self.steps)}")
        self._order.insert(self._order.index(step.variable), branch)
        self.steps[branch], self._waiting[branch] = Step(branch, step.presence, Role.BRANCH, 0, count - 1), []
        self.encoded.ranges[branch.name] = Interval(0, count - 1)
        return branch

    def _hand_back_tuples(self, step: Step) -> None:
        """For `distinct((u, v))` at `v`: no `u` may occur more often than there are values for `v`."""
        for rule in step.distinct:
            keys = [ref for key in rule.others for ref in polynomial(key).lone_atoms() if isinstance(ref, Ref)]
            if keys and len(keys) == len(rule.others) and all(key.variable.kind is Kind.INT for key in keys):
                last = max(keys, key=lambda key: self._order.index(key.variable))
                earlier = self.steps[last.variable]
                handed = lookahead.handed_back(step, rule._replace(others=tuple(keys)), last)
                loop = rule.domain.binders[0]
                if isinstance(loop, Span):  # Lists on separate lines, as in `distinct((x[i], y[i]))`.
                    aligned = bool(loop.over and loop.over.axis is earlier.axis and loop.letter in last.subscripts[-1:])
                else:
                    aligned = earlier.axis is step.axis and not any(last.subscripts)
                if handed and aligned and earlier is not step:
                    earlier.distinct.append(handed)

    def _make_room_for_words(self, length: Step) -> None:
        for text, measure in self.encoded.measures.items():
            if measure is length.variable and text in self.steps:
                words = self.steps[text]
                for rule in words.distinct:
                    if lookahead.is_plain_distinct(words, rule):
                        length.letters = len(automaton_of(words).alphabet)
                        self._file(lookahead.room_for_words(length, rule.fact, self.encoded))

    def _close_range(self, step: Step) -> None:
        """Find constants that enclose the variable, from its limits, where the spec gives none."""
        ends: dict[int, list[int]] = {1: [], -1: []}
        for limit in step.limits:
            ranges = with_letters(limit.fact.domain, self.encoded.ranges)
            factor = interval_of(limit.factor_expr, ranges)
            value = interval_of(Binary("/", Unary("-", limit.rest_expr), limit.factor_expr), ranges)
            if factor.low is not None and factor.low > 0 and value.low is not None:
                ends[1].append(math.ceil(value.low))
            if factor.high is not None and factor.high < 0 and value.high is not None:
                ends[-1].append(math.floor(value.high))
        for _, _, options in step.choices:
            ends = {side: [*found, *options] for side, found in ends.items()}
        step.low = min(ends[1], default=None) if step.low is None else step.low
        step.high = max(ends[-1], default=None) if step.high is None else step.high
        if step.low is None or step.high is None:
            name, side = step.variable.name, "lower" if step.low is None else "upper"
            hint = f"add a constraint such as `{f'0 <= {name}' if step.low is None else f'{name} <= 100'}`"
            raise SpecError(f"`{name}` has no {side} bound, so it cannot be generated", step.variable.place, hint)


def _is_inside(item: Variable | Axis, home: Axis | None) -> bool:
    return isinstance(item, Axis) and item.parent is home


def _short(number: object) -> str:
    return f"about 2^{number.bit_length()}" if isinstance(number, int) and number.bit_length() > 200 else str(number)
