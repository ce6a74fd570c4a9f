"""A real scheduler and two workers, all on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest
from distributed import Client
from support import FEW_TESTS, SUM_PY, Space

NAMES = ["a", "b", "c", "d"]


@pytest.fixture
def cluster(tmp_path):
    started = []

    def start(module, *args):
        command = [sys.executable, "-m", f"distributed.cli.{module}", "--host", "127.0.0.1", "--no-dashboard", *args]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", tmp_path / "scheduler.json"]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL, start_new_session=True))
        return started[-1]

    try:
        start("dask_scheduler", "--port", "0")
        options = ["--nthreads", "1", "--no-nanny", "--local-directory"]
        workers = {name: start("dask_worker", "--name", name, *options, tmp_path / name) for name in ("one", "two")}
        with Client(scheduler_file=str(tmp_path / "scheduler.json"), set_as_default=False, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield SimpleNamespace(address=client.scheduler.address, client=client, workers=workers)
    finally:
        for process in started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def archive_of_problems(folder):
    space = Space(folder)
    for name in NAMES:
        space.add_sum(FEW_TESTS, problem=name)
        space.write(f"reference/{name}/wrong_answer/one.py", "print(1)\n")
    space.write("reference/c/wrong_answer/right.py", SUM_PY)
    return space


def kill_a_busy_worker(cluster, build):
    while build.poll() is None:
        workers = cluster.client.scheduler_info()["workers"]
        for address, tasks in cluster.client.processing().items():
            if tasks:
                os.killpg(cluster.workers[workers[address]["name"]].pid, signal.SIGKILL)
                return
        time.sleep(0.02)
    pytest.fail("no worker ever had a task")


def tasks_so_far(cluster):
    return cluster.client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)


def test_a_cluster_builds_what_a_local_build_does_though_a_worker_dies(cluster, tmp_path):
    local, remote = archive_of_problems(tmp_path / "local"), archive_of_problems(tmp_path / "remote")
    local.run("build", code=1)
    with remote.start("build", "--json", "--cluster", cluster.address) as build:
        kill_a_busy_worker(cluster, build)
        result = json.loads(build.stdout.read())
    assert [summary["exit_code"] for summary in result["problems"]] == [0, 0, 1, 0]
    assert remote.products() == local.products()

    before = tasks_so_far(cluster)
    (remote.root / "reference/c/wrong_answer/right.py").unlink()
    remote.run("build", "--cluster", cluster.address)
    assert tasks_so_far(cluster) == before + 1


def test_a_cluster_hardens_each_problem_once(cluster, tmp_path):
    space = Space(tmp_path / "workspace")
    space.add_sum(FEW_TESTS)
    for _ in range(2):
        (result,) = space.json("harden", "--trials", 100, "--cluster", cluster.address)["problems"]
        assert {find["name"] for find in result["kept"]} == set(space.files("problems/sum/found/*.in*")) != set()
        assert tasks_so_far(cluster) == 1
