"""UOJ's test data, around problem.conf."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, takewhile

from judgepack.diagnostics import Place, Rejected, excerpt
from judgepack.formats.draft import number
from judgepack.formats.readers.attachments import add_attachments
from judgepack.formats.readers.checkers import STANDARD, leave_undecided
from judgepack.formats.readers.deciding import (
    SAME_LINES,
    SAME_TOKENS_ON_EACH_LINE,
    compare_by_lines,
    gives_partial,
    undecide_partial,
    use_named,
)
from judgepack.formats.readers.graders import taken, use_grader
from judgepack.formats.readers.listed import (
    as_the_judge_rewrites,
    copies,
    listed_case,
    refusal,
    set_groups,
    set_limits,
    with_needed_tests,
    within_limit,
)
from judgepack.formats.readers.marks import holds
from judgepack.formats.readers.package import Case, Group, Package
from judgepack.formats.readers.pairs import add_statements
from judgepack.formats.readers.programs import add_solution, add_validator, read_program
from judgepack.formats.readers.settings import Settings, number_in, text_of, undecide_unknown
from judgepack.formats.readers.tree import File, Tree
from judgepack.judging.scoring import FULL_SCORE
from judgepack.workspace.model import Folder

_COMPARISONS = STANDARD | dict.fromkeys(("caseicmp", "casencmp", "casewcmp"), "tokens")
_BY_LINES = {"lcmp": SAME_TOKENS_ON_EACH_LINE, "fcmp": SAME_LINES, "bcmp": ()}
_GRADERS_FILE = re.compile(r"implementer\.\w+|(?!testlib\.h).*\.(?:h|hpp)")
_OF_OTHER_PROGRAMS = re.compile(r"(?:checker|interactor|validator|standard)_(?:time|memory|output)_limit(?:_-?\d+)?")


class _Conf:
    """Remembers which keys were asked for: the others are not understood."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._values: dict[str, str] = {}
        for line, words in enumerate(map(str.split, text_of(file).splitlines()), 1):
            if words and (len(words) != 2 or words[0] in self._values):
                raise Rejected("each line must be a new key and one value", Place(file.path, line))
            self._values |= {words[0]: words[1]} if words else {}
        self.unread = {key: "" for key in self._values if not _OF_OTHER_PROGRAMS.fullmatch(key)}

    def text(self, key: str, default: str = "", item: int | None = None) -> str:
        """The key of one test or subtask, `KEY_ITEM`, comes before the general one."""
        self.unread.pop(key, None)
        general = self._values.get(key, default)
        return general if item is None else self.text(f"{key}_{item}", general)

    def amount(self, key: str, default: int, item: int | None = None) -> Fraction:
        return number_in(self.text(key, str(default), item), f"`{key}`", self._file.place)

    def whole(self, key: str, default: int, item: int | None = None) -> int:
        return int(self.amount(key, default, item))


def is_uoj(tree: Tree) -> bool:
    return holds(tree.file("problem.conf"), rb"\b(?:n_tests|use_builtin_judger)\b")


def read_uoj(tree: Tree) -> Package:
    file = tree.files["problem.conf"]
    package, conf = Package("uoj", tree.name, file.place), _Conf(file)
    package.keys["output_only"] = conf.text("submit_answer") == "on"
    if conf.text("with_implementer") == "on":
        required = tree.folder("require").own_files
        use_grader(package, taken(file for file in required if _GRADERS_FILE.fullmatch(file.name)))
    if conf.text("use_builtin_judger") != "on":
        raise refusal(package, "that brings its own judger")
    numbers = range(1, within_limit(package, conf.whole("n_tests", 10)) + 1)
    extra_numbers = range(1, within_limit(package, conf.whole("n_ex_tests", 0)) + 1)
    tests = [_case(package, tree, conf, "", at) for at in numbers]
    extras = [_case(package, tree, conf, "ex_", at) for at in extra_numbers]
    as_the_judge_rewrites(package, [*tests, *extras], _formatted)
    items = [*numbers, *(-at for at in extra_numbers)]
    seconds, mebibytes, outputs = (
        [conf.amount(f"{kind}_limit", usual, item) for item in items]
        for kind, usual in (("time", 1), ("memory", 256), ("output", 64))
    )
    set_limits(package, seconds, mebibytes)
    if (most := max(outputs, default=64)) != 64:
        package.keys["output_limit"] = f"{number(most)}MB"
    _add_deciding_program(package, tree, conf)
    groups = _subtasks(package, conf, tests) if conf.whole("n_subtasks", 0) else _scored_tests(conf, tests)
    set_groups(package, _out_of_100(package, groups, tests))
    _add_extra_tests(package, tree, conf, extras)
    _add_programs(package, tree)
    add_statements(package, tree)
    add_attachments(package, tree.folder("download"))
    undecide_unknown(package, Settings.of(conf.unread, file), file)
    return package


def _case(package: Package, tree: Tree, conf: _Conf, prefix: str, at: int) -> Case:
    given, answer = (
        f"{prefix}{conf.text(f'{side}_pre', side)}{at}.{conf.text(f'{side}_suf', 'txt')}"
        for side in ("input", "output")
    )
    return listed_case(package, tree, given, answer)


def _formatted(text: bytes) -> bytes:
    lines = [line.rstrip(b" \r") for line in text.removesuffix(b"\n").split(b"\n")]
    return b"\n".join(lines) + b"\n" if text else text


def _add_deciding_program(package: Package, tree: Tree, conf: _Conf) -> None:
    built_in = conf.text("use_builtin_checker")
    if conf.text("interaction_mode") == "on":
        use_named(package, "interactor", tree, "interactor.cpp", "testlib", tree.folder("require"))
    elif not built_in:
        testlib = use_named(package, "checker", tree, "chk.cpp", "testlib", tree.folder("require"))
        if testlib and testlib.mentions(rb"\b_pc\s*\("):
            package.undecide("the checker calls `_pc`, which earns nothing on UOJ and a share here; check it")
    elif built_in in _COMPARISONS:
        package.keys["checker"] = _COMPARISONS[built_in]
    elif built_in in _BY_LINES:
        compare_by_lines(package, *_BY_LINES[built_in])
    else:
        leave_undecided(package, "checker", f"UOJ's `{excerpt(built_in)}` is not known here", package.place)


def _scored_tests(conf: _Conf, tests: Sequence[Case]) -> list[Group]:
    return [
        Group(str(at), conf.amount("point_score", 100 // len(tests), at), [case], summed=True)
        for at, case in enumerate(tests, 1)
    ]


def _subtasks(package: Package, conf: _Conf, tests: list[Case]) -> list[Group]:
    total = within_limit(package, conf.whole("n_subtasks", 0))
    kinds = {str(at): conf.text("subtask_type", "packed", at) for at in range(1, total + 1)}
    if other := set(kinds.values()) - {"packed", "min"}:
        package.undecide(f"a subtask is of the type `{excerpt(min(other))}`, which is not known here; check `subtasks`")
    if "packed" in kinds.values():
        undecide_partial(package, "a `packed` subtask then earns nothing there, where here it earns its least share")
    groups, start = [], 0
    for at, kind in enumerate(kinds.values(), 1):
        end = conf.whole("subtask_end", 0, at)
        # A `min` subtask learns nothing from one of another type.
        needed = [name for name in _dependencies(conf, at) if kind != "min" or kinds.get(name) == "min"]
        groups.append(Group(str(at), conf.amount("subtask_score", 100 // total, at), tests[start:end], depends=needed))
        start = end
    if list(kinds.values()) == ["packed"]:
        return [Group("all", FULL_SCORE, tests)]
    if start != len(tests):
        package.undecide(f"its subtasks end at test {start}, and `n_tests` is {len(tests)}; check `subtasks`")
    return with_needed_tests(package, groups) if gives_partial(package) else groups


def _dependencies(conf: _Conf, at: int) -> list[str]:
    written = conf.text("subtask_dependence", "none", at)
    if written != "many":
        return [] if written in ("none", "0") else [written]
    names = (conf.text(f"subtask_dependence_{at}_{place}", "0") for place in count(1))
    return list(takewhile("0".__ne__, names))


def _out_of_100(package: Package, groups: list[Group], tests: Sequence[Case]) -> list[Group]:
    """A solution that passes every test has 100 points, whatever the parts add up to."""
    rest = FULL_SCORE - sum(group.points for group in groups)
    if rest > 0:
        groups = [*groups, Group("all", rest, copies(tests))]
    if rest < 0 or (rest > 0 and gives_partial(package)):
        package.undecide(f"its points add up to {number(100 - rest)}, and UOJ gives 100 for all; check `subtasks`")
    return groups


def _add_extra_tests(package: Package, tree: Tree, conf: _Conf, extras: Sequence[Case]) -> None:
    """They run after full marks, and the first of them are the samples."""
    shown = conf.whole("n_sample_tests", conf.whole("n_tests", 10))
    for at, case in enumerate(extras, 1):
        case.transcript = tree.file(f"download/sample{at}.interaction")
    samples = [case for at, case in enumerate(extras, 1) if at <= shown or case.transcript]
    scored = {_content(case) for case in package.cases}
    secret = [case for case in extras if case not in samples and _content(case) not in scored]
    # A sample that is also a test on which no points depend is only a sample.
    public = {_content(case) for case in samples}
    needed = {name for group in package.groups for name in group.depends}
    earning = {case for group in package.groups if group.points or group.name in needed for case in group.cases}
    repeated = {case for case in package.cases if case not in earning and _content(case) in public}
    for case in repeated:
        case.sample = True
    kept = [case for case in package.cases if case not in repeated]
    package.cases = [*(replace(case, name=str(at), sample=True) for at, case in enumerate(samples, 1)), *kept, *secret]
    if secret:
        package.groups += [Group("extra", Fraction(0), secret)] if package.groups else []
        cost = "nothing" if package.groups else "all"
        package.undecide(f"failing only an extra test costs 3 points on UOJ, and {cost} here; check `subtasks`")
    for case in extras:
        for file in case.files.values():
            file.used = True


def _content(case: Case) -> tuple[str, ...]:
    return tuple(file.digest for file in (case.input, case.answer) if isinstance(file, File))


def _add_programs(package: Package, tree: Tree) -> None:
    if solution := tree.file("std.cpp"):
        add_solution(package, Folder.ACCEPTED, read_program(solution, tree))
    if (validator := tree.file("val.cpp")) and (name := add_validator(package, read_program(validator, tree))):
        for case in package.cases:
            case.validators = (name,)
