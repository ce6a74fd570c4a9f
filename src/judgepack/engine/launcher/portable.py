"""The launcher for a machine with no C compiler, or that is not Linux. main.c explains the steps that both take."""

from __future__ import annotations

import ctypes
import os
import resource
import select
import signal
import socket
import struct
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from judgepack.engine.confinement import ADD_RULE, READ
from judgepack.engine.launcher.linux import LIBC, SET_NO_NEW_PRIVS, call, drop_privileges, restrict
from judgepack.engine.launcher.wire import EXCEEDED, REPORT, REQUEST, Report, Request
from judgepack.engine.seccomp import MACHINES, OWN_PID, REFUSED_TO_STRANGERS

LINUX = sys.platform == "linux"
TICK, TICKS_TO_SETTLE, SPARE_TASKS, STARVATION = 0.02, 5, 1024, 30
IN, OUT, ERR, SCRATCH, RULESET = range(5)
SET_PDEATHSIG, SET_DUMPABLE, SET_CHILD_SUBREAPER = 1, 4, 36
SET_FILTER, NEW_LISTENER, ONLY_KILL_INTERRUPTS = 1, 8, 32


@dataclass
class Job:
    request: Request
    fds: dict[int, int]
    body: bytes
    pid: int = 0
    running: bool = True
    status: int = 0
    reaped_cpu: float = 0
    cpu: float = 0
    memory: int = 0
    delay: float = 0
    asleep_ticks: int = 0
    exceeded: int = 0
    start_error: int = 0
    saw_end: bool = False

    def release(self, which: int) -> None:
        if which in self.fds:
            os.close(self.fds.pop(which))

    def stop(self) -> None:
        with suppress(OSError):
            if self.running:
                os.killpg(self.pid, signal.SIGKILL)

    def reap(self, which: int, options: int) -> int:
        """The process reaped; 0 if none has ended; -1 if there is none."""
        try:
            pid, status, used = os.wait4(which, options)
        except ChildProcessError:
            return -1
        if pid:
            self.reaped_cpu += used.ru_utime + used.ru_stime
            self.memory = max(self.memory, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
            self.status = status if pid == self.pid else self.status
        return pid


class Session:
    def __init__(self, engine: socket.socket, signals: int, jobs: list[Job]) -> None:
        self.engine, self.signals, self.jobs = engine, signals, jobs
        self.began, self.excused = time.monotonic(), 0.0

    def supervise(self) -> None:
        next_tick = self.began + TICK
        while running := [job for job in self.jobs if job.running]:
            unread = {job.fds[IN]: job for job in self.jobs if not job.running and IN in job.fds}
            watched = [self.engine.fileno(), self.signals, *unread]
            for ready in select.select(watched, [], [], max(0, next_tick - time.monotonic()))[0]:
                if ready == self.engine.fileno():
                    _receive(self.engine)
                    for job in running:
                        job.stop()
                elif not os.read(ready, 1 << 16):
                    unread[ready].release(IN)
            for job in running:
                while (pid := job.reap(-job.pid, os.WNOHANG)) > 0 and pid != job.pid:
                    continue
                if pid:
                    self.finish(job)
            if time.monotonic() >= next_tick:
                for job in filter(lambda job: job.running, running):
                    self.inspect(job)
                if not self.jobs[0].running and self.jobs[-1].running and self.jobs[-1].asleep_ticks >= TICKS_TO_SETTLE:
                    self.jobs[0].release(OUT)
                    self.jobs[-1].saw_end = True
                next_tick = time.monotonic() + TICK

    def finish(self, job: Job) -> None:
        wall = time.monotonic() - self.began
        job.stop()
        while job.reap(-job.pid, 0) > 0:
            continue
        job.running = False
        partner = next((other for other in self.jobs if other.running), None)
        while not partner and (pid := job.reap(-1, os.WNOHANG)) >= 0:
            for orphan in psutil.Process().children() if pid == 0 else ():
                orphan.kill()
        cpu = round(max(job.reaped_cpu, job.cpu - 2 * TICK) * 1e6)
        failed = job.status or job.exceeded or cpu > job.request.cpu or job.memory > job.request.memory
        if partner:
            partner.asleep_ticks, partner.saw_end = 0, not failed
        if not (partner and failed):
            job.release(OUT)
        index = self.jobs.index(job)
        report = Report(
            index, job.status, cpu, round(wall * 1e6), job.memory, job.exceeded, job.start_error, job.saw_end
        )
        with suppress(OSError):
            self.engine.sendall(REPORT.pack(*report))

    def inspect(self, job: Job) -> None:
        cpu, tasks, delay, awake = job.reaped_cpu, 0, 0.0, False
        members = _members(job)
        memory = _memory(members)
        if memory > job.request.memory and len(members) > 1:
            # A process that ends during one reading leaves its share to the others, which may then be counted twice.
            memory = _memory(members)
        for process in members:
            with suppress(psutil.Error, OSError), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                tasks += process.num_threads()
                awake |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                awake |= "nanosleep" in Path(f"/proc/{process.pid}/wchan").read_text()
                delay += _delay(process.pid)
        if job.request.view_size:
            delay += _delay(os.getppid())
            awake |= psutil.Process(os.getppid()).status() == psutil.STATUS_RUNNING
        elapsed, limits = time.monotonic() - self.began, job.request
        self.excused = min(elapsed, self.excused + max(0, delay - job.delay))
        job.cpu, job.memory, job.delay = max(job.cpu, cpu), max(job.memory, memory), delay
        job.asleep_ticks = 0 if awake else job.asleep_ticks + 1
        passed = {
            "processes": tasks > limits.tasks,
            "memory": memory > limits.memory,
            "cpu": job.cpu * 1e6 > limits.cpu,
            "output": OUT in job.fds and os.fstat(job.fds[OUT]).st_size > limits.output,
            "disk": _overfull(job, members),
            "wall": (elapsed - self.excused) * 1e6 > limits.wall,
            "starved": elapsed * 1e6 > STARVATION * (limits.wall + 1e6),
        }
        job.exceeded = job.exceeded or next((EXCEEDED.index(name) for name in passed if passed[name]), 0)
        if job.exceeded:
            job.stop()


def serve(filter_in_hex: str) -> None:
    if filter_in_hex:
        _install_filter(bytes.fromhex(filter_in_hex))
    engine = socket.socket(fileno=0)
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    if LINUX:
        call(LIBC.prctl, SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    while True:
        jobs = [_receive(engine)]
        if not jobs[0].request.argc:
            continue
        jobs += [_receive(engine)] if jobs[0].request.paired else []
        session = Session(engine, signals, jobs)
        try:
            for job in jobs:
                _start(job)
            if len(jobs) == 2:
                jobs[1].release(OUT)
            session.supervise()
        finally:
            for job in jobs:
                if job.running and job.pid:
                    session.finish(job)
                for which in list(job.fds):
                    job.release(which)


def _receive(engine: socket.socket) -> Job:
    try:
        header, fds, _, _ = socket.recv_fds(engine, REQUEST.size, RULESET + 1)
        request = Request(*REQUEST.unpack(header))
    except (OSError, struct.error):
        sys.exit()
    for fd in fds:
        os.set_inheritable(fd, False)
    size = request.filter_size + request.view_size + request.words_size
    return Job(request, dict(enumerate(fds)), engine.recv(size, socket.MSG_WAITALL) if size else b"")


def _start(job: Job) -> None:
    failure, reporting = os.pipe()
    job.delay = _delay(os.getppid()) if job.request.view_size else 0
    job.pid = os.fork()
    if job.pid == 0:
        try:
            _become_program(job)
        except OSError as error:
            os.write(reporting, bytes([error.errno or 1]))
        finally:
            os._exit(127)
    os.close(reporting)
    job.start_error = int.from_bytes(os.read(failure, 1))
    os.close(failure)


def _become_program(job: Job) -> None:
    request = job.request
    words = job.body[request.filter_size + request.view_size :].split(b"\0")[:-1]
    env = {name: value for name, _, value in (word.partition(b"=") for word in words[request.argc :])}
    os.setsid()
    os.fchdir(job.fds[SCRATCH])
    os.umask(0o022)
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_DFL)
    limits = {
        resource.RLIMIT_STACK: request.memory,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: 1024,
        resource.RLIMIT_CPU: 2 * request.cpu // 10**6 + 2,
        resource.RLIMIT_FSIZE: request.file_size,
    }
    if LINUX:
        limits[resource.RLIMIT_NPROC] = int(Path("/proc/loadavg").read_text().split("/")[1].split()[0]) + SPARE_TASKS
    for which, wanted in limits.items():
        hard = resource.getrlimit(which)[1]
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError):
            resource.setrlimit(which, (soft, hard if which == resource.RLIMIT_STACK else soft))
    broker = socket.socket(fileno=os.dup(sys.stdout.fileno())) if request.view_size else None
    for fd in (IN, OUT, ERR):
        os.dup2(job.fds[fd], fd)
    if RULESET in job.fds:
        _confine(job, broker)
    if LINUX:
        call(LIBC.prctl, SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    os.execve(words[0], words[: request.argc], env)


def _confine(job: Job, broker: socket.socket | None) -> None:
    own_proc = os.open("/proc/self", os.O_PATH)
    os.set_inheritable(own_proc, True)
    call(LIBC.syscall, ADD_RULE, job.fds[RULESET], 1, struct.pack("=Qi", READ, own_proc), 0)
    drop_privileges(job.request.user)
    restrict(job.fds[RULESET])
    listener = _install_filter(job.body[: job.request.filter_size], with_listener=broker is not None)
    if broker:
        call(LIBC.prctl, SET_DUMPABLE, 1, 0, 0, 0)
        socket.send_fds(broker, [job.body[job.request.filter_size :][: job.request.view_size]], [listener])


def _install_filter(code: bytes, with_listener: bool = False) -> int:
    held = ctypes.create_string_buffer(code.replace(struct.pack("=I", OWN_PID), struct.pack("=I", os.getpid())))
    program = struct.pack("HP", len(code) // 8, ctypes.addressof(held))
    seccomp = REFUSED_TO_STRANGERS["seccomp"][MACHINES[os.uname().machine][0]]
    call(LIBC.prctl, SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if with_listener:
        with suppress(OSError):
            return call(LIBC.syscall, seccomp, SET_FILTER, NEW_LISTENER | ONLY_KILL_INTERRUPTS, program)
    return call(LIBC.syscall, seccomp, SET_FILTER, NEW_LISTENER if with_listener else 0, program)


def _memory(members: list[psutil.Process]) -> int:
    """Pages shared since a fork count once, where the system can tell."""
    total = 0
    for process in members:
        with suppress(psutil.Error, OSError):
            total += process.memory_full_info().pss if LINUX and len(members) > 1 else process.memory_info().rss
    return total


def _delay(pid: int) -> float:
    """Seconds that the process has waited for a core."""
    delay = 0.0
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            delay += int((thread / "schedstat").read_text().split()[1]) / 1e9
    return delay


def _members(job: Job) -> list[psutil.Process]:
    members = []
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if pid and os.getpgid(pid) == job.pid:
                members.append(psutil.Process(pid))
    return members


def _overfull(job: Job, members: list[psutil.Process]) -> bool:
    size, device = 0, os.fstat(job.fds[SCRATCH]).st_dev
    for process in members:
        with suppress(OSError):
            held = [link.stat() for link in Path(f"/proc/{process.pid}/fd").iterdir()]
            size += sum(file.st_blocks * 512 for file in held if not file.st_nlink and file.st_dev == device)
    for parent, folders, files, descriptor in os.fwalk(dir_fd=job.fds[SCRATCH]):
        for name in (*folders, *files):
            with suppress(OSError):
                size += 4096 + os.stat(name, dir_fd=descriptor, follow_symlinks=False).st_blocks * 512
            if size > job.request.disk or parent.count("/") > 64:
                return True
    return size > job.request.disk
