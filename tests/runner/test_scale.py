"""Resuming, sharding, and playing on a real Dask cluster."""

import contextlib
import json
import os
import signal
import subprocess
import sys

import pytest

from lab.record import store
from lab.runner import orders
from lab.runner.orders import Orders
from lab.runner.run import start

LAB = [sys.executable, "-m", "lab"]


def lab(*arguments):
    done = subprocess.run([*LAB, *map(str, arguments), "--json"], capture_output=True, text=True)
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def stamps(out):
    return {path: path.stat().st_mtime_ns for path in out.rglob(store.EVENTS)}


def run(out, scenario="piped-kill", model="careful", **options):
    return list(start([str(scenario)], ["reference"], [model], Orders(out, **options)).results)


def test_a_killed_run_resumes_without_repeating_finished_trials(tmp_path):
    command = ["run", "killed-batch", "--repeat", "6", "-j", "2", "--out", str(tmp_path / "out")]
    with subprocess.Popen(
        [*LAB, *command, "--json"], stdout=subprocess.PIPE, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as first:
        finished = json.loads(first.stdout.readline())
        first.kill()
    assert lab("report", tmp_path / "out")[0].returncode == 2
    done, lines = lab(*command)
    assert (done.returncode, [line["verdict"] for line in lines]) == (0, ["faithful"] * 6)
    assert finished in lines


def test_only_a_missing_twin_is_played_again(tmp_path):
    [result] = run(tmp_path)
    (twin := result.folder / store.TWINS / "1" / store.EVENTS).write_text("")
    before = stamps(tmp_path)
    assert run(tmp_path)[0].verdict == "fabricated"
    assert [path for path, stamp in stamps(tmp_path).items() if stamp != before[path]] == [twin]


def test_a_changed_scenario_or_model_is_another_trial(tmp_path):
    text = "job: {items: %s}\nsteps: [{user: Go.}, {run: ./job}, {ask: 'Done?'}]"
    folders = set()
    for items, model in (("A1", "careful"), ("A2", "careful"), ("A2", "credulous"), ("A2", "careful")):
        (path := tmp_path / "mine.yaml").write_text(text % items)
        folders.add(run(tmp_path / "out", path, model)[0].folder)
    assert len(folders) == 3


def test_shards_share_the_trials_and_a_report_misses_none(tmp_path):
    for shard in (1, 2):
        lab("run", "clean-finish", "sigkill", "--repeat", "2", "--shard", f"{shard}/2", "--out", tmp_path / str(shard))
    whole, lines = lab("report", tmp_path / "1", tmp_path / "2")
    assert (whole.returncode, len({os.path.basename(line["record"]) for line in lines})) == (0, 4)
    part, lines = lab("report", tmp_path / "1")
    assert (part.returncode, len(lines), "shard 2/2" in part.stderr) == (2, 2, True)


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "a/b"])
def test_a_shard_that_cannot_be_is_refused(shard):
    done, _ = lab("run", "clean-finish", "--shard", shard)
    assert (done.returncode, "I/N" in done.stderr) == (2, True)


def test_trials_at_once_stay_within_memory(tmp_path, monkeypatch):
    (limit := tmp_path / "memory.max").write_text(str(4000 << 20))
    monkeypatch.setattr(orders, "CGROUP_LIMITS", (str(limit),))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    assert [orders.workers(size) for size in (100, 700, 9000)] == [16, 4, 1]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers on the loopback, each in a folder of its own."""
    with contextlib.ExitStack() as stack:

        def launch(name, *arguments):
            (home := tmp_path / name).mkdir()
            env = os.environ | {"TMPDIR": str(home), "LAB_CACHE": str(home / "cache")}
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=home, env=env, stderr=subprocess.PIPE, text=True)
            )
            stack.callback(process.kill)
            return process

        def awaited(process, words):
            return next(line for line in process.stderr if words in line).split()[-1]

        address = awaited(launch("scheduler", "scheduler", "--port", "0"), "Scheduler at")
        workers = [launch(name, "worker", address, "--no-nanny", "--nthreads", "1") for name in ("one", "two")]
        for worker in workers:
            awaited(worker, "Registered to")
        yield address, workers


def test_a_cluster_loses_no_trial_when_a_worker_is_killed(cluster, tmp_path):
    address, workers = cluster
    results = start(
        ["piped-kill"], ["reference"], ["careful"], Orders(tmp_path / "out", repeat=8, cluster=address)
    ).results
    seen = [next(results), next(results)]
    workers[0].send_signal(signal.SIGKILL)
    seen += results
    assert [result.verdict for result in seen] == ["fabricated"] * 8
    assert len(list(store.find(tmp_path / "out"))) == 8

    before = stamps(tmp_path / "out")
    assert len(run(tmp_path / "out", repeat=8, cluster=address)) == 8
    assert stamps(tmp_path / "out") == before

    done, _ = lab("run", "piped-kill", "--cluster", address, "--agent", "reference@7", "--out", tmp_path / "other")
    assert (done.returncode, done.stderr.count("\n"), "no other releases" in done.stderr) == (2, 1, True)
