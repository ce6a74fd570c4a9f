"""How each judge calls a checker or an interactor, and what it wants to hear back."""

from __future__ import annotations

from dataclasses import dataclass, replace

Reply = tuple[int, tuple[tuple[str, str], ...]]
"""An exit code, and what to write where: on `stdout`, on `stderr`, in a file of the feedback folder, or in the file
that an argument names, given by its letter.

The text may hold {message}, {share} (0.25), {percent} (25), {billionths} (250000000) and {points}: the share times
the P of an argument `points=P`. With `points=0` there is nothing to share, and a partly right output is accepted.
{whole} is those points rounded down, where P may be an argument of its own.
"""


@dataclass(frozen=True)
class Protocol:
    """`checker` and `interactor` have a letter for each argument.

    I is the input, O the output, A the answer, F the feedback folder, R and W pipes from and to the solution, P the
    test's points, S and M files for the score and the message, and `-` is ignored. An output or input that is not
    listed comes on stdin. N is the input in Hydro's first pass, and later what the program left as nextpass.in.
    """

    checker: str
    interactor: str | None
    accepted: Reply
    wrong: Reply
    partial: Reply
    failed: Reply
    scores_on_stdout: bool = False
    """Then nothing else may be printed there."""
    fixed_arguments: tuple[str, ...] = ()
    """For a judge that passes none, and gives its files the same names every time."""

    def call(self, interactive: bool) -> tuple[str, bool, tuple[Reply, ...]]:
        """What a wrapper needs: the letters, `scores_on_stdout`, and the replies in the order declared."""
        replies: tuple[Reply, ...] = (self.accepted, self.wrong, self.partial, self.failed)
        if not interactive:
            return self.checker, self.scores_on_stdout, replies
        if not self.scores_on_stdout:  # It leads to the solution.
            replies = tuple(
                (code, tuple(("stderr" if where == "stdout" else where, text) for where, text in writes))
                for code, writes in replies
            )
        return self.interactor or "", self.scores_on_stdout, replies

    def pass_or_fail(self) -> Protocol:
        """For an archive that is laid out without partial credit. Any that turns up is a fault, not a wrong score."""
        code, writes = self.failed
        reason = "partial credit in a pass/fail archive; add this solution to reference/ and export again: {message}"
        return replace(self, partial=(code, tuple((where, text.format(message=reason)) for where, text in writes)))


def _say(code: int, **texts: str) -> Reply:
    return code, tuple(
        (where if where.startswith("std") or where.isupper() else f"{where}.txt", f"{text}\n")
        for where, text in texts.items()
    )


TESTLIB = Protocol(
    "IOA",
    "I-A",
    accepted=_say(0, stderr="ok {message}"),
    wrong=_say(1, stderr="wrong answer {message}"),
    partial=_say(7, stderr="points {share} {message}"),
    failed=_say(3, stderr="FAIL {message}"),
)
ICPC = Protocol(
    "IAF",
    "IAF",
    accepted=_say(42, judgemessage="{message}"),
    wrong=_say(43, judgemessage="{message}"),
    partial=_say(43, judgemessage="earns only {share} of the credit: {message}"),
    failed=_say(1, judgemessage="{message}", stderr="{message}"),
)
_POINTS = _say(42, judgemessage="{message}", score="{points}")
ICPC_POINTS = replace(ICPC, accepted=_POINTS, partial=_POINTS)
ICPC_SHARES = replace(ICPC, partial=_say(42, judgemessage="{message}", score_multiplier="{share}"))
# Hydro obeys a message that starts like `score(100)`, and a checker's message may start with the solution's output.
HYDRO = replace(TESTLIB, wrong=_say(1, stderr="wrong answer - {message}"))
# Hydro gives a solution whatever a checker keeps between passes, and not an interactor's next input. So a Python hook
# always runs there as an interactor, and keeps its state in that input.
HYDRO_PASSES = replace(HYDRO, checker="N-A", interactor="N-A")
POLYGON = replace(TESTLIB, partial=_say(7, stderr="points {percent} {message}"))
HUSTOJ = replace(TESTLIB, checker="IAO", interactor="I-", partial=_say(7, stderr="{message}\npoints {share}"))
QDUOJ = replace(TESTLIB, checker="IO", interactor=None, partial=TESTLIB.wrong)
COCI = Protocol(
    "IOA",
    "IA",
    accepted=_say(0, stdout="{message}"),
    wrong=_say(1, stdout="{message}"),
    partial=_say(7, stderr="partial {billionths}/1000000000", stdout="{message}"),
    failed=_say(3, stdout="{message}"),
)
CMS = Protocol(
    "IAO",
    "RW",
    accepted=_say(0, stdout="1", stderr="translate:success"),
    wrong=_say(0, stdout="0", stderr="translate:wrong"),
    partial=_say(0, stdout="{share}", stderr="translate:partial"),
    failed=_say(1, stderr="{message}"),
    scores_on_stdout=True,
)
LEMON = Protocol(
    "IOAPSM",
    None,
    accepted=_say(0, S="{whole}", M="{message}"),
    wrong=_say(0, S="0", M="{message}"),
    partial=_say(0, S="{whole}", M="{message}"),
    failed=_say(1, M="{message}"),
)
SYZOJ = Protocol(
    "IOA",
    None,
    accepted=_say(0, stdout="100", stderr="{message}"),
    wrong=_say(0, stdout="0", stderr="{message}"),
    partial=_say(0, stdout="{percent}", stderr="{message}"),
    failed=_say(1, stderr="{message}"),
    scores_on_stdout=True,
    fixed_arguments=("input", "user_out", "answer"),
)
SYZOJ_INTERACTION = Protocol(
    "IAF",
    "IAF",
    accepted=_say(0, score="100", stderr="{message}"),
    wrong=_say(0, score="0", stderr="{message}"),
    partial=_say(0, score="{percent}", stderr="{message}"),
    failed=_say(1, stderr="{message}"),
    fixed_arguments=("input", "answer", "."),
)


@dataclass(frozen=True)
class Target:
    title: str
    protocol: Protocol
    standards: tuple[str, ...] = ("gnu++17",)
    """The C++ that can be counted on, and then the newer ones that an archive can ask for."""
    python: bool = False
    scored: Protocol | None = None
    """Replaces `protocol` in a problem with points."""
    keeps_testlib: bool = False
    """A testlib program goes unchanged, because the judge adapts it by supplying its own testlib.h."""
    few_calls: bool = False
    """Its sandbox allows a checker only a short list of system calls."""
    kills_solution: bool = False
    """It ends a solution as soon as the interactor has ended."""
    on_windows: bool = False
    """It may run there, so a wrapper uses only what MinGW has."""
    guesses: tuple[tuple[str, Protocol], ...] = ()
    """For a package that several judges read: C++ conditions under which another protocol is spoken."""


TARGETS = {
    "icpc": Target("an ICPC judge", ICPC, ("gnu++20",), python=True, scored=ICPC_POINTS),
    "icpc-2025": Target("an ICPC judge", ICPC, ("gnu++20",), python=True, scored=ICPC_SHARES),
    "hydro": Target("Hydro", HYDRO, ("c++14", "c++17", "c++20"), python=True),
    "hydro-passes": Target("Hydro", HYDRO_PASSES, python=True),
    "hustoj": Target("HUSTOJ", HUSTOJ, ("gnu++17", "gnu++20"), kills_solution=True),
    "qduoj": Target("QDUOJ", QDUOJ, ("c++20",), few_calls=True),
    "dmoj": Target("DMOJ", COCI, ("c++17", "c++20"), python=True),
    "luogu": Target("Luogu", TESTLIB, ("c++14",), keeps_testlib=True),
    "uoj": Target("UOJ", TESTLIB, ("gnu++14",)),
    "cms": Target("CMS", CMS, ("gnu++17", "gnu++20"), python=True),
    "lemon": Target("LemonLime", LEMON, ("gnu++14", "gnu++17", "gnu++20"), on_windows=True),
    "syzoj": Target("SYZOJ", SYZOJ, ("c++17",)),
    "syzoj-interaction": Target("SYZOJ", SYZOJ_INTERACTION, ("c++17",)),
    "polygon": Target(
        "Polygon",
        TESTLIB,
        scored=POLYGON,
        keeps_testlib=True,
        guesses=(("argc > 3 && is_folder(argv[3])", ICPC), ("built_by_cms", CMS)),
    ),
}
