"""A build's last stages: render, pack, and make it all appear under out/."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from judgepack.diagnostics import Diagnostic, JudgepackError, Place, Rejected
from judgepack.engine.engine import Engine
from judgepack.engine.store import system_errors
from judgepack.finished import Finished
from judgepack.formats import registry
from judgepack.progress import Progress
from judgepack.statements.report import render_index, render_report
from judgepack.workflows.examining.examine import Examination, examine
from judgepack.workflows.examining.public_inputs import replaced_inputs
from judgepack.workflows.freezing.record import adopt_files
from judgepack.workflows.outputs.folder import OutputFile, Outputs, file_state
from judgepack.workflows.outputs.snapshot import Afar, take_snapshot
from judgepack.workflows.outputs.stamps import SavedMeanwhile, Stamp, source_states
from judgepack.workflows.outputs.summary import Archive, Summary, bare_summary, summary_of
from judgepack.workflows.outputs.withdrawing import is_archive
from judgepack.workflows.publishing.attachments import gather_attachments, leaks
from judgepack.workflows.publishing.documents import render_documents
from judgepack.workflows.publishing.options import Options
from judgepack.workspace.attachments import FOLDER
from judgepack.workspace.load import find_workspace, load_problem
from judgepack.workspace.model import Problem, Workspace
from judgepack.workspace.sources import used_programs


def rebuild(
    root: Path,
    stamps: Mapping[str, Stamp],
    stale: Sequence[str],
    contest: Stamp | None,
    options: Options,
    progress: Progress,
) -> tuple[dict[str, Summary], Summary | None]:
    """Build the stale problems, and then the contest if it has a stamp. A broken problem stops no other."""
    workspace = find_workspace(root)
    in_contest = list(workspace.letters) if contest else []
    with ExitStack() as stack:
        engine = stack.enter_context(Engine(workspace, options.jobs, options.unconfined))
        examiner, each = partial(examine, engine, progress=progress, sanitize=options.sanitize), engine.map
        if options.cluster:
            from judgepack.workflows.cluster.client import Cluster
            from judgepack.workflows.cluster.jobs import examine_remotely

            cluster = stack.enter_context(Cluster(options.cluster, progress, options.unconfined))
            examiner, each = partial(examine_remotely, cluster, engine, sanitize=options.sanitize), cluster.map
        names = list(dict.fromkeys([*stale, *in_contest]))
        with system_errors():
            snapshot = take_snapshot(engine.store, workspace, names)
        if any(state != stamps[name].sources for name, state in source_states(root, names).items()):
            raise SavedMeanwhile("the sources keep changing", hint="build again when they are all saved")
        publisher = _Publisher(engine, snapshot, options, progress, examiner)

        def one(name: str) -> tuple[Summary, Finished | None]:
            summary, finished = publisher.problem(name, stamps[name])
            return summary, finished if name in in_contest else None

        built = dict(zip(names, each(one, names), strict=True))
        whole = publisher.contest(contest, [built[name] for name in in_contest]) if contest else None
    return {name: summary for name, (summary, _) in built.items()}, whole


@dataclass(frozen=True)
class _Publisher:
    engine: Engine
    snapshot: Workspace
    options: Options
    progress: Progress
    examine: Callable[[Problem], Examination]

    def problem(self, name: str, stamp: Stamp) -> tuple[Summary, Finished | None]:
        try:
            with system_errors():
                return self._problem(load_problem(self.snapshot, name), stamp)
        except JudgepackError as error:
            summary = bare_summary(name, error.exit_code, [error.diagnostic])
            with suppress(OSError, JudgepackError):  # A full disk may be the very error.
                stamp.outputs.fresh_staging()
                stamp.outputs.publish(_report_json(summary, stamp.outputs), keep=lambda name: name.startswith("tests/"))
            return summary, None
        finally:
            stamp.outputs.discard_staging()

    def _problem(self, problem: Problem, stamp: Stamp) -> tuple[Summary, Finished]:
        headers = Afar(problem, used_programs(problem, problem.solutions))
        examination = self.examine(problem)
        if examination.answered:
            with suppress(OSError):
                adopt_files(problem.workspace, problem.id, self.engine.store)
        documents = self._documents(examination)
        if summary := stamp.current():  # Built only for the contest's sake.
            return summary, examination.finished
        outputs = stamp.outputs
        outputs.fresh_staging()
        archives = self._archives(examination, outputs)
        if archives and (saved := headers.saved_meanwhile()):
            examination.fail(SavedMeanwhile("this file was saved during the build", Place(saved), "build again"))
            archives = []
            outputs.fresh_staging()
        finished = examination.finished
        summary = summary_of(finished, examination.exit_code)
        summary["doubts"] = list(examination.doubts)
        summary["archives"] = archives
        links = {archive["format"]: problem.workspace.home / archive["path"] for archive in archives}
        steps = {archive["format"]: archive["steps"] for archive in archives}
        memo = self.engine.store.memo
        report = render_report(finished, _last_hardening(problem), links, outputs.staging, memo, steps)
        pages = [name for name in (*documents, report.name) if "/" not in name]
        summary["documents"] = [problem.workspace.show(problem.out / name) for name in pages]
        files = {**dict(_test_files(examination)), **documents, report.name: report, **_report_json(summary, outputs)}
        files |= {name: path for name, path in _staged(outputs) if is_archive(name)}

        def keep(name: str) -> bool:
            if is_archive(name):
                return not examination.exit_code and name.partition("/")[0] not in links
            return name.startswith("tests/") and not examination.answered

        outputs.publish(files, keep)
        if not examination.exit_code:
            images = (path for statement in finished.statements.values() for path in statement.images.values())
            toolchains = {str(path): file_state(path) for path in self.engine.toolchain_files}
            stamp.record(summary, headers.states | Afar(problem, images).states | toolchains)
        return summary, finished

    def _documents(self, examination: Examination) -> Mapping[str, OutputFile]:
        if not examination.answered:
            return {}
        problem, stage = examination.finished.problem, f"{examination.finished.problem.id}: statements"
        self.progress(stage, 0, 1)
        try:
            attachments = gather_attachments(self.engine.store, problem, examination.finished.tests)
            documents = render_documents(
                self.engine, problem, [test for test in examination.finished.tests if test.sample]
            )
        except JudgepackError as error:
            examination.fail(error)
            return {}
        finally:
            self.progress(stage, 1, 1)
        examination.finished = replace(examination.finished, statements=documents.statements)
        examination.add(documents.diagnostics)
        examination.add(list(leaks(self.engine.store, problem, examination.finished.tests)))
        if examination.exit_code:
            return documents.files
        examination.add(replaced_inputs(problem, examination.finished.tests))
        examination.finished = replace(examination.finished, attachments=attachments)
        return {**documents.files, **{f"{FOLDER}/{name}": blob for name, blob in attachments.items()}}

    def _archives(self, examination: Examination, outputs: Outputs) -> list[Archive]:
        """All of the formats asked for, or none."""
        if examination.exit_code:
            return []
        finished, prepared = examination.finished, []
        names = self.options.formats or finished.problem.formats
        for done, name in enumerate(names):
            self.progress(f"{finished.problem.id}: archives", done, len(names))
            try:
                prepared.append(registry.prepare(self._to_pack(finished), name, self.engine, self.options.stdio))
            except JudgepackError as error:
                examination.fail(error)
        self.progress(f"{finished.problem.id}: archives", len(names), len(names))
        if examination.exit_code:
            return []
        examination.add([diagnostic for each in prepared for diagnostic in each.diagnostics])
        return [self._write(each, outputs, each.format) for each in prepared]

    def _to_pack(self, finished: Finished) -> Finished:
        """With `--stdio`, the archives' statements name no files. Those in out/ stay as the problem is."""
        problem = registry.on_standard_streams(finished.problem)
        if not self.options.stdio or problem == finished.problem:
            return finished
        documents = render_documents(self.engine, problem, [test for test in finished.tests if test.sample])
        return replace(finished, statements=documents.statements)

    def _write(self, prepared: registry.Prepared, outputs: Outputs, folder: str) -> Archive:
        registry.write(prepared, outputs.staging / folder)
        path = self.engine.workspace.show(outputs.folder / folder / prepared.file_name)
        return Archive(format=prepared.format, path=path, steps=list(prepared.steps))

    def contest(self, stamp: Stamp, problems: Sequence[tuple[Summary, Finished | None]]) -> Summary | None:
        """The index always; what contestants and judges get only when every problem is sound."""
        if not problems:
            return None
        workspace, outputs = self.snapshot, stamp.outputs
        finished = [one for _, one in problems if one]
        self.progress("contest", 0, 1)
        try:
            outputs.fresh_staging()
            broken = [summary["id"] for summary, _ in problems if not summary["ok"]]
            summary = self._handouts(finished, outputs) if not broken else _unfinished(broken)
            render_index(workspace, finished, outputs.staging)
            files = dict(_staged(outputs))
            summary["documents"] = [workspace.show(outputs.folder / name) for name in files if "/" not in name]
            # Those of other formats are from the same sources, or they would have been withdrawn.
            packed = tuple(f"_contest/{archive['format']}/" for archive in summary["archives"])
            outputs.publish(
                files, lambda name: not broken and name.startswith("_contest/") and not name.startswith(packed)
            )
            if summary["ok"]:
                stamp.record(summary, {}, shown=(one.problem.out / "report.json" for one in finished))
        except JudgepackError as error:
            summary = bare_summary("contest", error.exit_code, [error.diagnostic])
        finally:
            outputs.discard_staging()
            self.progress("contest", 1, 1)
        return summary

    def _handouts(self, finished: Sequence[Finished], outputs: Outputs) -> Summary:
        from judgepack.statements.contest import render_contest  # Slow to import.

        _, diagnostics = render_contest(self.snapshot, finished, outputs.staging)
        archives, packed = [], [self._to_pack(one) for one in finished]
        for name in registry.CONTEST_NAMES:
            if all(name in (self.options.formats or one.problem.formats) for one in finished):
                try:
                    prepared = registry.prepare_contest(packed, name, self.engine, self.options.stdio)
                    archives.append(self._write(prepared, outputs, f"_contest/{name}"))
                except Rejected as refusal:
                    diagnostics.append(replace(refusal.diagnostic, level="warning"))
        summary = bare_summary("contest", 0, diagnostics)
        summary["archives"] = archives
        return summary


def _unfinished(broken: Sequence[str]) -> Summary:
    message = f"there is no booklet or archive until these build: {', '.join(broken)}"
    return bare_summary("contest", Rejected.exit_code, [Diagnostic("error", message)])


def _test_files(examination: Examination) -> Iterator[tuple[str, OutputFile]]:
    yield from ((f"illegal/{name}.in", blob) for name, blob in examination.illegal.items())
    for test in examination.finished.tests if examination.answered else ():
        parts = {"in": test.input, "ans": test.answer, "interaction": test.transcript}
        yield from ((f"tests/{test.name}.{suffix}", blob) for suffix, blob in parts.items() if blob)


def _staged(outputs: Outputs) -> Iterator[tuple[str, OutputFile]]:
    files = sorted(path for path in outputs.staging.rglob("*") if path.is_file())
    return ((path.relative_to(outputs.staging).as_posix(), path) for path in files)


def _report_json(summary: Summary, outputs: Outputs) -> dict[str, OutputFile]:
    (path := outputs.staging / "report.json").write_text(json.dumps(summary, indent=2) + "\n")
    return {path.name: path}


def _last_hardening(problem: Problem) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((problem.folder / "hardening.json").read_bytes()))
    return None
