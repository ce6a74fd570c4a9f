"""Processes that make random tiny inputs, since threads that make them would wait for each other's Python.

A maker runs no program, and nothing depends on it: while it is starting, busy or dead, the caller does its work.
"""

from __future__ import annotations

import io
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any, cast

from judgepack.engine.store import PACKAGE
from judgepack.properties.parts import Property
from judgepack.properties.table import PROPERTIES
from judgepack.search.evaluator import Evaluator
from judgepack.search.sources import Declaration, Draw
from judgepack.search.tiny import TinyInputs
from judgepack.shapes.rng import Rng
from judgepack.validation.reader import Reader

_MOST_MAKERS = 4
"""More would only wait for the part of the work that stays in the search's own process."""
_SCRIPT = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import serve; serve()"

RandomSweep = Callable[[TinyInputs, Rng], None]


class SharedTinyInputs(TinyInputs):
    """Inside `makers`, its random sweeps get their inputs from a maker if one is idle."""

    def __init__(self, evaluator: Evaluator, source: Declaration) -> None:
        super().__init__(evaluator, source)
        self._idle: SimpleQueue[_MakerProcess] = SimpleQueue()

    @contextmanager
    def makers(self) -> Iterator[None]:
        """One for each job but the first. None where the setter's programs take part in making an input."""
        judge = self._evaluator.judge
        needs_programs = judge.problem.constructor or judge.problem.all_validators
        with ExitStack() as stack:
            for _ in range(0 if needs_programs else min(judge.engine.jobs - 1, _MOST_MAKERS)):
                with suppress(OSError):
                    maker = _MakerProcess()
                    stack.callback(maker.close)
                    # Pickled here, since the search adds cached properties to the spec as it goes.
                    briefing = _pickled((judge.problem, self._evaluator.dictionary))
                    threading.Thread(target=self._prepare, args=[maker, briefing], daemon=True).start()
            yield

    def sweep_at_random(self, rng: Rng) -> None:
        self._share(TinyInputs.sweep_at_random, rng)

    def sweep_near_draws(self, rng: Rng) -> None:
        self._share(TinyInputs.sweep_near_draws, rng)

    def _prepare(self, maker: _MakerProcess, briefing: bytes) -> None:
        with suppress(ChildProcessError):
            maker.ask(briefing)
            self._idle.put(maker)

    def _share(self, sweep: RandomSweep, rng: Rng) -> None:
        made = None
        with suppress(Empty, ChildProcessError):
            maker = self._idle.get_nowait()
            made = maker.ask(pickle.dumps((sweep, rng.integer(0, 2**62))))
            self._idle.put(maker)
        if made is None:
            sweep(self, rng)
        else:
            self._sweep([self._source.of_input(data, origin) for data, origin in made], rng)


class _MakerProcess:
    def __init__(self) -> None:
        # In its own session, Ctrl-C does not reach it. If judgepack is killed, it ends with its standard input.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SCRIPT, str(PACKAGE.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def ask(self, request: bytes) -> Any:
        """Raises ChildProcessError if it has ended."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            requests.write(request)
            requests.flush()
            return pickle.load(replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise ChildProcessError from None

    def close(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()


class _Pickler(pickle.Pickler):
    """A property holds lambdas, so it is sent by its name."""

    def persistent_id(self, value: object) -> str | None:
        return value.name if isinstance(value, Property) else None


def _pickled(value: object) -> bytes:
    _Pickler(written := io.BytesIO()).dump(value)
    return written.getvalue()


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: str) -> Property:
        return PROPERTIES[name]


class _Collector(TinyInputs):
    """In a maker: it keeps the inputs that a sweep would try, and so needs no evaluator."""

    def __init__(self, source: Declaration) -> None:
        super().__init__(cast(Evaluator, None), source)
        self.draws: list[Draw] = []

    def _sweep(self, draws: Iterable[Draw], rng: Rng) -> None:
        self.draws += draws


def serve() -> None:
    """A maker's life: it is told the problem, and then answers each sweep and seed with the legal inputs made."""
    requests, replies = sys.stdin.buffer, open(1, "wb")  # noqa: SIM115
    problem, dictionary = _Unpickler(requests).load()
    reader = Reader(problem.spec)
    collector = _Collector(Declaration(problem, problem.spec, lambda data, _: reader.accepts(data), dictionary))
    while True:
        pickle.dump([(draw.data, draw.origin) for draw in collector.draws if reader.accepts(draw.data)], replies)
        replies.flush()
        collector.draws.clear()
        sweep, seed = pickle.load(requests)
        sweep(collector, Rng(seed))
