"""What the facts of a solution's run mean, before its output is looked at."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from judgepack.checking import BETTER
from judgepack.diagnostics import excerpt
from judgepack.engine.model import Facts, Limits
from judgepack.finished import Blob, Result, Verdict
from judgepack.workspace.model import MIB

Data = Blob | bytes

CLOSE_CALL = 2.0
"""A run that finishes over the limit, but within this many times the limit, may have been slowed by its neighbours."""


class NoOutputFile(Result):
    """Of a run that ended well, but did not write the problem's output file."""


def failure(facts: Facts, limits: Limits, time_limit: float) -> Result | None:
    """None for a run that ended well. `limits` are those it ran under, which allow more than `time_limit`."""
    if facts.exceeded == "cpu":
        verdict, message = Verdict.TLE, f"stopped after {limits.cpu:g} s; the limit is {time_limit:g} s"
    elif facts.cpu > time_limit:
        over = facts.cpu / time_limit - 1
        verdict, message = Verdict.TLE, f"took {facts.cpu:.3f} s, {over:.0%} over the limit of {time_limit:g} s"
    elif facts.exceeded == "wall":
        verdict = Verdict.TLE
        message = (
            f"still waiting after {facts.wall:.1f} s, with {facts.cpu:.2f} s of the {time_limit:g} s of CPU time used"
        )
    elif facts.exceeded == "memory":
        verdict, message = Verdict.MLE, f"needs more than {limits.memory // MIB} MiB"
    elif facts.exceeded == "output":
        verdict, message = Verdict.OLE, f"prints more than {limits.output // MIB} MiB"
    elif not facts.ok:
        verdict, message = Verdict.RTE, ": ".join(filter(None, (facts.ending, last_words(facts.stderr, 120))))
    else:
        return None
    return Result(verdict, Fraction(0), facts.cpu, facts.memory, message)


def is_close_call(facts: Facts, time_limit: float) -> bool:
    return facts.exceeded not in ("cpu", "wall") and time_limit < facts.cpu <= time_limit * CLOSE_CALL


def credited(time: float, memory: int, share: Fraction, message: str) -> Result:
    verdict = Verdict.AC if share == 1 else Verdict.WA if share == 0 else Verdict.PARTIAL
    if verdict == Verdict.PARTIAL:
        message = f"{float(share):.4g} of the credit" + (f": {message}" if message else "")
    return Result(verdict, share, time, memory, message)


def beats_jury(result: Result) -> bool:
    """Whether the output is better than the jury's answer, as it may be in an open-ended problem."""
    return result.share == 1 and BETTER in result.message


def stored(result: Result) -> list[Any]:
    """As the cache can keep it."""
    lacks_file = isinstance(result, NoOutputFile)
    return [result.verdict, str(result.share), result.time, result.memory, result.message, lacks_file]


def restored(fields: list[Any]) -> Result:
    verdict, share, *rest, lacks_file = fields
    return (NoOutputFile if lacks_file else Result)(Verdict(verdict), Fraction(share), *rest)


def last_words(stderr: bytes, limit: int) -> str:
    """The last line that is no frame of a stack trace."""
    lines = [line for line in stderr.splitlines() if line.strip()]
    said = [line for line in lines if not line.startswith((b"\t", b"note: run with"))] or lines
    return excerpt(said[-1].strip(), limit) if said else ""


@dataclass(frozen=True)
class Attempt:
    """One run of a solution."""

    result: Result
    """Until the output has been checked, AC says only that the run ended well."""
    output: Data = b""
    finished: bool = False
    """It ran to its end, if too slowly, so `output` is all of its answer."""
    stderr: bytes = b""
    close_call: bool = False
    transcript: bytes | None = None
    """If it was asked for: `<` lines come from the judge, `>` lines from the solution, and `---` parts the passes."""

    @property
    def passed(self) -> bool:
        return self.result.verdict == Verdict.AC

    @property
    def printed(self) -> bytes:
        return read(self.output)


def read(data: Data) -> bytes:
    return data.path.read_bytes() if isinstance(data, Blob) else data
