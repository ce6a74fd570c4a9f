"""`judgepack validate ID FILE...`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from judgepack.cli.common import add_engine_options, add_problem, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.diagnostics import Diagnostic, Place, Rejected, SpecError, Undecided
from judgepack.validation.malformed import TOO_LARGE
from judgepack.validation.runtime.scanner import MAX_BYTES
from judgepack.workflows.inputs.named_files import STDIN, as_file, listed
from judgepack.workflows.inputs.validating import SMALL, InputValidator, Validated


@dataclass(frozen=True)
class _Outcome:
    name: str
    examined: Validated
    decided: bool = True

    @property
    def exit_code(self) -> int:
        return Undecided.exit_code if not self.decided else Rejected.exit_code if self.examined.error else 0

    def as_json(self) -> dict[str, Any]:
        examined = self.examined
        legal = examined.error is None if self.decided else None
        place = examined.error.place if examined.error and self.decided else None
        where = {"line": (place and place.line) or None, "column": (place and place.column) or None}
        error = examined.error and {"message": examined.error.message, **where, **asdict(examined.cause)}
        return {"file": self.name, "legal": legal, "subtasks": examined.subtasks, "error": error}


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="an input, a folder of inputs, or - for standard input"
    )
    parser.add_argument("--fix", action="store_true", help="print a copy of one input with its white space mended")
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    if not args.files and sys.stdin.isatty():
        raise SpecError("name an input to validate", hint="a file, a folder, or - for standard input")
    with open_problem(args) as (engine, problem):
        names = listed(args.files or [STDIN])
        if not (problem.spec or problem.validators):
            hint = "declare `input` and `constraints`, or name a validator"
            raise SpecError(f"{problem.id} does not say which inputs are legal", hint=hint)
        validator = InputValidator(engine, problem)
        if args.fix:
            return _fix(validator, names, terminal)
        outcomes = engine.map(lambda name: _examine(validator, name), names)
    for outcome in outcomes:
        _show(outcome, bool(problem.subtasks), terminal)
    if len(outcomes) > 1:
        terminal.say(f"{sum(outcome.exit_code == 0 for outcome in outcomes)} of {len(outcomes)} inputs are legal")
    return _conclude(outcomes, terminal)


def _shown(name: str) -> str:
    return "<stdin>" if name == STDIN else name


def _examine(validator: InputValidator, name: str) -> _Outcome:
    with as_file(name, validator.refuses_start) as path:
        try:
            examined = validator.examine_file(path, _shown(name))
        except Undecided as undecided:
            return _Outcome(_shown(name), Validated(undecided.diagnostic), decided=False)
        if examined.error and _is_mendable(validator, path):
            hint = "only its white space is wrong: `--fix` prints a legal copy"
            examined = replace(examined, error=replace(examined.error, hint=hint))
    return _Outcome(_shown(name), examined)


def _is_mendable(validator: InputValidator, path: Path) -> bool:
    """Only a hint depends on it, so it is not worth a wait or a failure."""
    if path.stat().st_size >= SMALL:
        return False
    data, faults = validator.mend_bytes(path.read_bytes())
    try:
        return bool(faults) and validator.accepts(data)
    except Undecided:
        return False


def _show(outcome: _Outcome, has_subtasks: bool, terminal: Terminal) -> None:
    subtasks = outcome.examined.subtasks
    if outcome.examined.error:
        terminal.diagnostics([outcome.examined.error])
    elif not has_subtasks:
        terminal.say(f"{outcome.name}: legal", "green")
    else:
        membership = f"subtask{'s' * (len(subtasks) > 1)} {', '.join(subtasks)}" if subtasks else "no subtask"
        terminal.say(f"{outcome.name}: legal, in {membership}", "green")


def _conclude(outcomes: list[_Outcome], terminal: Terminal, **more: str) -> int:
    code = max(outcome.exit_code for outcome in outcomes)
    errors = [outcome.examined.error for outcome in outcomes if outcome.examined.error]
    terminal.result({"ok": not code, "files": [each.as_json() for each in outcomes], **more, "diagnostics": errors})
    return code


def _fix(validator: InputValidator, names: list[str], terminal: Terminal) -> int:
    """Prints the copy only if it is legal, so that `--fix` never passes on an input that is not."""
    if len(names) > 1:
        raise SpecError("--fix prints one input, so name only one")
    name = _shown(names[0])
    with as_file(names[0], lambda _: False) as path, NamedTemporaryFile(prefix="judgepack-") as copy:
        if path.stat().st_size > MAX_BYTES:
            raise Rejected(TOO_LARGE, Place(name))
        data, faults = validator.mend_bytes(path.read_bytes())
        Path(copy.name).write_bytes(data)
        examined = validator.examine_file(Path(copy.name), f"{name} (mended)" if faults else name)
    if examined.error:
        terminal.diagnostics([examined.error], aside=True)
        return _conclude([_Outcome(name, examined)], terminal)
    terminal.diagnostics([Diagnostic("note", f"mended: {faults}", Place(name))] * bool(faults), aside=True)
    if not terminal.json:
        sys.stdout.buffer.write(data)
        return 0
    return _conclude([_Outcome(name, examined)], terminal, mended=faults, fixed=data.decode(errors="replace"))
