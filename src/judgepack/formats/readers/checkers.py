"""Other judges' ways to decide a verdict, as a `checker` or an `interactor` that accepts the same outputs."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from importlib.resources import files

from judgepack.diagnostics import Place, excerpt
from judgepack.formats.readers.exported import built_in_of, float_checker, is_open_ended, unwrapped, with_testlib_apart
from judgepack.formats.readers.foreign import adapted, has_own_testlib
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.programs import PackagedProgram, add_tool
from judgepack.formats.readers.settings import number_in
from judgepack.workspace.kinds import DeciderRole

STANDARD = {
    **dict.fromkeys(("wcmp", "ncmp", "icmp", "hcmp"), "tokens"),
    **dict.fromkeys(("yesno", "nyesno"), "yesno"),
    **{f"rcmp{digits}": f"float 1e-{digits}" for digits in (4, 6, 9)},
    **dict.fromkeys(("rcmp", "acmp"), "float absolute 1.5e-6"),
    "rncmp": "float absolute 1.5e-5",
    "dcmp": "float 1e-6",
    "uncmp": "unordered tokens",
}
"""testlib's own checkers that a built-in one matches."""

_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
_LETTER_OUTSIDE_NUMBER = re.compile(rb"[A-DF-Za-df-z]|(?<![0-9.])[eE]|[eE](?![-+]?[0-9])")


def use_default_validator(package: Package, flags: Sequence[str], place: Place) -> None:
    """The ICPC's default validator, which ignores the case of letters unless it is told otherwise."""
    tolerance: dict[str, str] = {}
    words = iter(flags)
    for flag in words:
        if flag in _TOLERANCES:
            number_in(amount := next(words, ""), flag, place)
            tolerance |= dict.fromkeys(_TOLERANCES[flag], amount)
        elif flag not in ("case_sensitive", "space_change_sensitive"):
            package.undecide(
                f"the default validator is given `{excerpt(flag)}`, which it does not know; check `checker`"
            )
    exact_case = "case_sensitive" in flags
    if "space_change_sensitive" in flags or (tolerance and not exact_case and _has_words(package)):
        use_own_checker(package, "comparing.cpp", *flags)
    elif tolerance:
        package.keys["checker"] = float_checker(tolerance.get("absolute", "0"), tolerance.get("relative", "0"))
    else:
        package.keys["checker"] = "tokens" if exact_case else "caseless"


def _has_words(package: Package) -> bool:
    """Among numbers alone, the case of letters cannot matter."""
    answers = [case.answer for case in package.cases]
    return not all(answer and not any(map(_LETTER_OUTSIDE_NUMBER.search, answer.chunks())) for answer in answers)


def use_own_checker(package: Package, name: str, *arguments: str) -> None:
    """One of the programs beside this file, which compare as some judge does by default."""
    program = PackagedProgram(name, {name: files(__package__).joinpath(name).read_bytes()}, Place(name))
    _use(package, "checker", program, arguments)


def brings_checker(package: Package) -> bool:
    """The programs of `use_own_checker` do not count."""
    return any(re.match(r"checkers/(?!(?:comparing|by_lines|line_shares)\.cpp)", name) for name in package.files)


def use_program(
    package: Package, role: DeciderRole, program: PackagedProgram, protocol: str, arguments: Sequence[str] = ()
) -> None:
    """`protocol` is `icpc`, `testlib`, or the name of a judge that has its own."""
    if protocol == "icpc" and "run" in program.files:  # It may start several programs, and must stay whole.
        _use(package, role, program, arguments)
        return
    if built_in := built_in_of(program):
        package.keys["checker"] = built_in
        return
    if original := unwrapped(program):
        package.keys["open_ended"] = is_open_ended(program)
        _use(package, role, with_testlib_apart(original[0]), original[1])
        return
    apart = with_testlib_apart(program)
    is_testlib = apart.mentions(rb"\bregister(?:TestlibCmd|Interaction)\b")
    if protocol == "icpc" or (is_testlib and not has_own_testlib(program, role, protocol)):
        _use(package, role, apart, arguments)
    elif wrapped := adapted(package, program, role, protocol):
        _use(package, role, wrapped, ())
    else:
        kept = add_tool(package, "checkers", program)
        leave_undecided(package, role, f"judgepack cannot call checkers/{kept}, a {protocol} {role}", program.place)


def leave_undecided(package: Package, role: DeciderRole, reason: str, place: Place) -> None:
    package.undecide(f"the {role} is not carried over: {reason}; set `{role}`", place)


def _use(package: Package, role: DeciderRole, program: PackagedProgram, arguments: Sequence[str]) -> None:
    if not program.runnable:
        sentence = f"the language of the {role} is not known here; add it to `languages` in contest.yaml"
        package.undecide(sentence, program.place)
    named = program.renamed(role) if program.is_folder else program
    package.keys[role] = shlex.join([add_tool(package, "checkers", named), *arguments])
