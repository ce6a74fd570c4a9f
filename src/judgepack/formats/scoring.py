"""A problem's subtasks, rewritten for judges that lack one of their features. No rewriting changes a score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from judgepack.diagnostics import Rejected
from judgepack.finished import Test
from judgepack.formats.draft import Draft, number
from judgepack.judging.scoring import FULL_SCORE, members


@dataclass(frozen=True)
class TestGroup:
    name: str
    points: Fraction
    tests: tuple[Test, ...]
    summed: bool = False
    """Each test earns its share of the points. Otherwise the worst test decides."""
    needs: tuple[str, ...] = ()
    """Every earlier group that must be passed in full, those needed by way of another included."""


def groups_of(draft: Draft) -> list[TestGroup]:
    """The subtasks. A problem without any is one group of all its tests."""
    finished = draft.finished
    if not finished.problem.subtasks:
        return [TestGroup("all", FULL_SCORE, finished.tests)]
    groups: list[TestGroup] = []
    for subtask in finished.problem.subtasks:
        tests = tuple(members(subtask, finished.tests))
        if not tests:
            raise Rejected(f"subtask {subtask.name} has no test")
        needs = _with_their_needs([group for group in groups if group.name in subtask.depends], groups)
        groups.append(
            TestGroup(subtask.name, subtask.points, tests, subtask.scoring == "sum" and len(tests) > 1, needs)
        )
    return groups


def unscored(draft: Draft) -> tuple[Test, ...]:
    """The tests that count towards the verdict but are in no group: the samples, above all."""
    return tuple(test for test in draft.tests if draft.problem.subtasks and (test.sample or not test.subtasks))


def unscored_groups(draft: Draft, with_samples: bool = True) -> list[TestGroup]:
    """Those tests as one group without points, if there are any."""
    tests = tuple(test for test in unscored(draft) if with_samples or not test.sample)
    return [TestGroup("(unscored)", Fraction(0), tests)] if tests else []


def flattened(groups: Sequence[TestGroup], draft: Draft) -> list[TestGroup]:
    """For a judge without dependencies: a group also holds the tests of those that it needs."""
    require_whole_dependencies(groups, draft)
    for group in groups:
        if group.summed and group.needs:
            raise Rejected(f"subtask {group.name} is summed and depends on another, and the judge has no dependencies")
    return [replace(group, tests=_required(group, groups), needs=()) for group in groups]


def nested(groups: Sequence[TestGroup], draft: Draft) -> list[TestGroup]:
    """For a judge with dependencies: a group needs the earlier ones that it contains, and runs only its other tests."""
    if draft.partial:
        return list(groups)
    result: list[TestGroup] = []
    for index, group in enumerate(groups):
        if not group.summed:
            required = set(_required(group, groups))
            inside = [other for other in groups[:index] if required.issuperset(_required(other, groups))]
            covered = {test for other in inside for test in other.tests}
            own = tuple(test for test in group.tests if test not in covered) or group.tests[-1:]
            group = replace(group, tests=own, needs=tuple(other.name for other in inside))
        result.append(group)
    return result


def split(groups: Sequence[TestGroup]) -> list[TestGroup]:
    """For a judge without summed groups: each of their tests becomes a group."""
    pieces: dict[str, list[TestGroup]] = {}
    for group in groups:
        needs = tuple(piece.name for name in group.needs for piece in pieces[name])
        pieces[group.name] = [replace(group, needs=needs)]
        if group.summed:
            share = group.points / len(group.tests)
            pieces[group.name] = [
                TestGroup(f"{group.name}/{test.name}", share, (test,), False, needs) for test in group.tests
            ]
    return [piece for parts in pieces.values() for piece in parts]


def joined_points(groups: Sequence[TestGroup], draft: Draft) -> list[TestGroup]:
    """For a judge that numbers tests within their group: numbered tests of equal worth become one summed group."""
    pieces = split(groups)
    if not draft.numbered or len({piece.points for piece in pieces}) > 1:
        return pieces if draft.numbered else list(groups)
    return [TestGroup("all", sum((piece.points for piece in pieces), Fraction(0)), tuple(draft.tests), True)]


def out_of_100(groups: Sequence[TestGroup], draft: Draft) -> list[TestGroup]:
    total = sum(group.points for group in groups)
    if total == 0:
        raise Rejected("the judge scores out of 100, and no subtask has any points")
    if total != 100:
        draft.remark("note", f"the judge scores out of 100, so the subtasks' {number(total)} points are scaled to that")
    return [replace(group, points=group.points * 100 / total) for group in groups]


def whole_points(group: TestGroup) -> int:
    if group.points.denominator != 1:
        raise Rejected(f"the judge has only whole points, and subtask {group.name} is worth {float(group.points):g}")
    return int(group.points)


def whole_points_per_test(group: TestGroup) -> int:
    """What one test is worth: its share of a summed group, or all of another."""
    points, count = whole_points(group), len(group.tests) if group.summed else 1
    if points % count:
        reason = f"the judge has only whole points, and subtask {group.name} sums {points} over {count} tests"
        fewer = max(divisor for divisor in range(1, count) if points % divisor == 0)
        hint = f"give it a number of tests that divides {points}, such as {fewer}, or `scoring: all`"
        raise Rejected(reason, hint=hint)
    return points // count


def require_whole_credit(groups: Iterable[TestGroup], draft: Draft, in_percent: bool = False) -> None:
    """For a judge that rounds partial credit to whole points, and perhaps first to whole percent.

    The shares that a checker can give are unknown, so those that it gave the problem's solutions stand for them.
    """
    if not draft.partial:
        return
    for group, judged in product(groups, draft.finished.judged):
        shares = [judged.results[test.name].share for test in group.tests if test.name in judged.results]
        points = whole_points_per_test(group)
        for share in shares if group.summed else sorted(shares)[:1]:
            if (share * points).denominator != 1 or (in_percent and (share * 100).denominator != 1):
                raise Rejected(
                    f"{judged.name} earns {float(share):g} of a test worth {points}, which the judge would round",
                    hint="let the checker give whole percentages that come to whole points",
                )
    draft.remark("warning", "the judge rounds partial credit to whole points", "let the checker give no other shares")


def require_whole_dependencies(groups: Iterable[TestGroup], draft: Draft) -> None:
    """For a judge on which a partly right test does not fail the groups that depend on it."""
    for group in groups:
        if group.needs and draft.partial:
            raise Rejected(
                f"subtask {group.name} needs full marks in {group.needs[0]}, "
                "and the judge cannot demand that of a checker that gives partial credit"
            )


def require_no_partial_credit(draft: Draft) -> None:
    if draft.partial:
        raise Rejected("the checker gives partial credit, and the judge only passes or fails a test")


def _with_their_needs(direct: Sequence[TestGroup], groups: Sequence[TestGroup]) -> tuple[str, ...]:
    names = {name for group in direct for name in (group.name, *group.needs)}
    return tuple(group.name for group in groups if group.name in names)


def _required(group: TestGroup, groups: Sequence[TestGroup]) -> tuple[Test, ...]:
    """The tests that full marks in a group take, in the suite's order."""
    tests = {test for other in groups if other.name in group.needs for test in other.tests}.union(group.tests)
    return tuple(sorted(tests, key=lambda test: test.name))
