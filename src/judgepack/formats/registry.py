"""Every format by name, and the two steps of an export: `prepare` may refuse, and `write` only copies bytes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judgepack.diagnostics import Diagnostic, JudgepackError, Rejected, SpecError, nearest
from judgepack.engine.engine import Engine
from judgepack.finished import Finished
from judgepack.formats import cms, dmoj, domjudge, fps, hydro, icpc, icpc_2025, lemon, luogu, polygon, qduoj, syzoj, uoj
from judgepack.formats.attachments import with_links
from judgepack.formats.draft import Draft, listed, mib
from judgepack.formats.parts import Part, size_of, write_parts
from judgepack.formats.zipped import zip_parts
from judgepack.statements.samples import big_sample_files
from judgepack.workspace.kinds import (
    Batch,
    CheckedInteractive,
    Interactive,
    InteractiveMultiPass,
    MultiPass,
    OutputOnly,
    ProblemKind,
)
from judgepack.workspace.model import MIB, Problem


def _zip(drafts: Sequence[Draft]) -> list[Part]:
    files = {path: content for draft in drafts for path, content in draft.files.items()}
    return zip_parts(files, {path for draft in drafts for path in draft.executables}, drafts[0].engine)


@dataclass(frozen=True)
class _Format:
    describe: Callable[[Draft], None]
    kinds: tuple[type[ProblemKind], ...]
    """Any other kind of problem is refused."""
    upload_cap: int | None = None
    """Bytes, on a site as it is shipped."""
    extension: str = "zip"
    pack: Callable[[Sequence[Draft]], list[Part]] = _zip
    takes_grader: bool = False
    links: str | None = None
    """How a statement's link to an attachment starts there."""


_USUAL = (Batch, Interactive)
_PASSES = (MultiPass, InteractiveMultiPass)
_FORMATS = {
    "icpc": _Format(icpc.describe, (*_USUAL, CheckedInteractive), takes_grader=True),
    "icpc-2025": _Format(icpc_2025.describe, (*_USUAL, *_PASSES, CheckedInteractive, OutputOnly), takes_grader=True),
    "domjudge": _Format(domjudge.describe, (*_USUAL, *_PASSES, CheckedInteractive), 256 * MIB),
    "hydro": _Format(hydro.describe, (*_USUAL, *_PASSES, OutputOnly), 256 * MIB, takes_grader=True, links="file://"),
    "fps": _Format(fps.describe, _USUAL, 500 * MIB, "xml", fps.pack),
    "qduoj": _Format(qduoj.describe, (Batch,), 200 * MIB),
    "luogu": _Format(luogu.describe, _USUAL, 50 * MIB, takes_grader=True),
    "uoj": _Format(uoj.describe, (*_USUAL, OutputOnly), 1000 * MIB, takes_grader=True),
    "dmoj": _Format(dmoj.describe, _USUAL, takes_grader=True),
    "cms": _Format(cms.describe, (*_USUAL, OutputOnly), takes_grader=True),
    "polygon": _Format(polygon.describe, _USUAL),
    "lemon": _Format(lemon.describe, (Batch, OutputOnly), pack=lemon.pack, takes_grader=True),
    "syzoj": _Format(syzoj.describe, (*_USUAL, OutputOnly)),
}
NAMES = tuple(_FORMATS)
CONTEST_NAMES = ("hydro", "fps", "qduoj", "lemon")
"""The judges that import many problems from one file."""


@dataclass(frozen=True)
class Prepared:
    format: str
    file_name: str
    parts: Sequence[Part]
    beside: Mapping[str, Part]
    steps: tuple[str, ...]
    """What is left to do on the site."""
    diagnostics: tuple[Diagnostic, ...]


def on_standard_streams(problem: Problem) -> Problem:
    return replace(problem, input_file=None, output_file=None)


def prepare(finished: Finished, name: str, engine: Engine, stdio: bool = False) -> Prepared:
    """Raises Rejected for a problem that the judge would not judge as judgepack does. Writes only to the store.

    With `stdio` the archive has the standard streams in place of named files. The statements must already say so.
    """
    if name not in _FORMATS:
        raise SpecError(f"there is no format `{name}`", hint=nearest(name, NAMES))
    try:
        draft = _described(finished, name, engine, stdio)
        parts = _packed([draft], name)
    except Rejected as refusal:
        able = [other for other in NAMES if other != name and _takes(finished, other, engine, stdio)]
        advice = f"formats that can take it: {', '.join(able)}" if able else "no other format can take it"
        reason = refusal.diagnostic
        hint = f"{reason.hint}; {advice}" if reason.hint else advice
        raise Rejected(f"{name} cannot take {finished.problem.id}: {reason.message}", reason.place, hint) from None
    remarks = tuple(replace(remark, message=f"{name}: {remark.message}") for remark in draft.remarks)
    return Prepared(name, f"{draft.name}.{_FORMATS[name].extension}", parts, draft.beside, tuple(draft.steps), remarks)


def prepare_contest(finished: Sequence[Finished], name: str, engine: Engine, stdio: bool = False) -> Prepared:
    """One file for problems that `prepare` has taken, and whose diagnostics it gave, in the order given."""
    try:
        drafts = [_described(one, name, engine, stdio, position) for position, one in enumerate(finished, 1)]
        parts = _packed(drafts, name)
    except Rejected as refusal:
        message = f"{name} cannot take the contest in one file: {refusal.diagnostic.message}"
        raise Rejected(message, hint="upload the problems' own archives") from None
    common = [step for step in drafts[0].steps if all(step in draft.steps for draft in drafts)]
    own = [f"{draft.problem.id}: {step}" for draft in drafts for step in draft.steps if step not in common]
    beside = {file: content for draft in drafts for file, content in draft.beside.items()}
    return Prepared(name, f"contest.{_FORMATS[name].extension}", parts, beside, (*common, *own), ())


def write(prepared: Prepared, into: Path) -> None:
    into.mkdir(parents=True, exist_ok=True)
    for name, content in prepared.beside.items():
        write_parts([content], into / name)
    write_parts(prepared.parts, into / prepared.file_name)


def _described(finished: Finished, name: str, engine: Engine, stdio: bool, position: int = 1) -> Draft:
    if not finished.tests:
        raise Rejected("it has no test")
    if not isinstance(finished.problem.kind, _FORMATS[name].kinds):
        raise Rejected(f"the judge has no {finished.problem.kind.name} problems")
    if finished.problem.grader and not _FORMATS[name].takes_grader:
        raise Rejected("the judge has no problems with a grader")
    finished = with_links(_with_big_samples_attached(finished), _FORMATS[name].links)
    named_files = finished.problem.input_file, finished.problem.output_file
    if stdio and any(named_files):
        if finished.problem.grader:
            raise Rejected("its grader opens the named files, and `--stdio` fits only solutions")
        draft = Draft(replace(finished, problem=on_standard_streams(finished.problem)), engine, position, named_files)
    else:
        draft = Draft(finished, engine, position)
    _FORMATS[name].describe(draft)
    if finished.problem.editorials:
        draft.omitted.append("the editorial")
    if draft.omitted:
        draft.remark("note", f"left out of the archive: {'; '.join(draft.omitted)}")
    limit = finished.problem.time_limit
    if slow := {f"{one.time_limit:g} s to {one.language}" for one in finished.judged if one.time_limit != limit}:
        draft.steps.append(f"The archive has one time limit, {limit:g} s. On the site, give {listed(sorted(slow))}.")
    return draft


def _with_big_samples_attached(finished: Finished) -> Finished:
    attachments = {**finished.attachments, **big_sample_files(finished.problem, finished.tests)}
    return replace(finished, tests=tuple(test for test in finished.tests if not test.big), attachments=attachments)


def _packed(drafts: Sequence[Draft], name: str) -> list[Part]:
    parts, cap = _FORMATS[name].pack(drafts), _FORMATS[name].upload_cap
    if cap and size_of(*parts) > cap:
        raise Rejected(f"the file would be {mib(size_of(*parts))}, and the judge takes uploads of at most {mib(cap)}")
    return parts


def _takes(finished: Finished, name: str, engine: Engine, stdio: bool) -> bool:
    try:
        _packed([_described(finished, name, engine, stdio)], name)
    except JudgepackError:
        return False
    return True
