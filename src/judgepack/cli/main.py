"""`judgepack VERB`. Only the verb's own module is imported, so that quick commands start quickly."""

from __future__ import annotations

import argparse
import atexit
import errno
import gc
import os
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from judgepack import __version__
from judgepack.cli.terminal import Terminal
from judgepack.diagnostics import JudgepackError, Place, SpecError, Undecided, nearest

VERBS = {
    "init": "make a workspace",
    "new": "add a problem that already builds",
    "build": "generate, validate, answer, judge every solution, render and pack",
    "validate": "say whether inputs are legal, and why not",
    "gen": "print one legal input",
    "show": "list a problem's tests, or print or draw one",
    "run": "run one solution on one test, and show everything about it",
    "judge": "judge solutions on a problem's tests",
    "score": "judge a folder of contestants on the whole contest, and rank them",
    "hack": "validate a contestant's input, then try a solution on it",
    "stress": "find an input that breaks a solution, and shrink it",
    "compare": "find an input on which two programs differ; needs no workspace",
    "harden": "search for the tests that a suite lacks",
    "import": "turn another tool's package into a problem here",
    "infer": "draft `input` and `constraints` from a problem's tests",
    "freeze": "keep a problem's tests as they are, so that no build changes them",
    "clean": "delete the cache and what builds wrote",
    "completion": "print the script with which a shell completes these commands",
}
_EXIT_CODES = "exit codes: 0 all is well, 1 the thing examined is bad, 2 a wrong call or spec, 3 could not decide"
_SHORT_SECONDS = 1.0


class _CommandParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SpecError(message, hint=f"see `{self.prog} --help`")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    terminal = Terminal(json="--json" in words)
    _start_quickly()
    if "_ARGCOMPLETE" in os.environ:
        _complete()
    sys.set_int_max_str_digits(0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        code = _dispatch(words, terminal)
        sys.stdout.flush()
        return code
    except JudgepackError as error:
        return terminal.fail(error)
    except BrokenPipeError:
        # Python flushes again on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        return terminal.fail(_system_failure(error))
    except KeyboardInterrupt:
        terminal.fail(Undecided("interrupted"))
        return 128 + signal.SIGINT


def _start_quickly() -> None:
    """Most objects of a short command come from imports and live to its end, so searching them for garbage is waste."""
    gc.disable()
    resume = threading.Timer(_SHORT_SECONDS, gc.enable)
    resume.daemon = True
    resume.start()
    atexit.register(gc.freeze)
    # numpy would start a spinning thread on each core, and pydantic would read every installed package's metadata.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def _dispatch(words: list[str], terminal: Terminal) -> int:
    verb = next((word for word in words if not word.startswith("-")), None)
    if verb is not None and verb not in VERBS:
        raise SpecError(f"there is no command `{verb}`", hint=nearest(verb, VERBS))
    if verb is None:
        overview = _overview()
        overview.parse_args(words)
        overview.print_help()
        return SpecError.exit_code
    parser = _CommandParser(f"judgepack {verb}", description=VERBS[verb], epilog=_EXIT_CODES, allow_abbrev=False)
    command = _configure(parser, verb)
    words.remove(verb)
    args = parser.parse_intermixed_args(words)
    terminal.quiet, terminal.verbose = args.quiet, args.verbose
    code: int = command.run(args, terminal)
    return code


def _configure(parser: argparse.ArgumentParser, verb: str) -> ModuleType:
    command = import_module(f"judgepack.cli.{verb}" + ("_package" if verb == "import" else ""))
    command.configure(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    volume = parser.add_mutually_exclusive_group()
    volume.add_argument("-q", "--quiet", action="store_true", help="leave out progress, notes and warnings")
    volume.add_argument("-v", "--verbose", action="store_true", help="leave nothing out")
    return command


def _complete() -> None:
    """Answer a shell that asks for completions, and exit."""
    from judgepack.cli.completion import complete

    typed = next((word for word in os.environ.get("COMP_LINE", "").split() if word in VERBS), None)
    complete(_overview(in_full=typed))


def _overview(in_full: str | None = None) -> argparse.ArgumentParser:
    """It knows the arguments of at most one command."""
    parser = _CommandParser("judgepack", description="Build contest problems from one YAML spec.", epilog=_EXIT_CODES)
    parser.add_argument("-q", "--quiet", "-v", "--verbose", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"judgepack {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for verb, summary in VERBS.items():
        command_parser = commands.add_parser(verb, help=summary)
        if verb == in_full:
            _configure(command_parser, verb)
    return parser


def _system_failure(error: OSError) -> JudgepackError:
    wrong_path = error.errno in (errno.ENOENT, errno.EISDIR, errno.ENOTDIR)
    place = Place(str(error.filename)) if error.filename else None
    return (SpecError if wrong_path else Undecided)((error.strerror or str(error)).lower(), place)
