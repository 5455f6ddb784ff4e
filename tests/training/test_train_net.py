"""`cazique train net` from end to end, on a tiny game. CAZIQUE names the program."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from distributed import Client

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("CAZIQUE", str(ROOT / "target/debug/cazique"))
RULES = str(ROOT / "tests/samples/pocket-v1.toml")
RECIPE = ["--rounds=2", "--shards=6", "--games=25", "--buffer=8", "--steps=120", "--pairs=100"]


@contextlib.contextmanager
def running(*command, cwd=None):
    """Starts a program, and kills it with all that it has started."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=cwd, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            kill(process)


def kill(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def training(folder, *flags):
    command = [PROGRAM, "train", "net", "--json", "--threads=1", f"--python={sys.executable}"]
    return running(*command, f"--game={RULES}", f"--out={folder}", *RECIPE, *flags)


def result_of(process):
    output, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    return json.loads(output)


def files_of(folder):
    paths = [*folder.glob("shards/*.shard"), *folder.glob("*.net")]
    return {path.name: hash(path.read_bytes()) for path in paths}


class TrainNet(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desk = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        with training(cls.desk / "plain") as process:
            cls.result = result_of(process)
        cls.files = files_of(cls.desk / "plain")

    def test_it_learns_and_moves_on_from_the_greedy_player(self):
        first, second = self.result["rounds"]
        self.assertEqual([first["opponent"], second["opponent"]], ["greedy", "itself"])
        self.assertGreater(second["against_leaves"]["margin"], 0)
        self.assertEqual(Path(self.result["plot"]).read_text().count("<circle"), 6)
        self.assertEqual(sum(name.endswith(".shard") for name in self.files), 8)

    def test_a_killed_run_ends_with_the_same_network(self):
        folder = self.desk / "killed"
        for moment in ("shards/00001.shard", "checkpoint.pt"):
            with training(folder):
                wait_for((folder / moment).exists)
        with training(folder) as process:
            self.assertEqual(result_of(process)["rounds"], self.result["rounds"])
        self.assertEqual(files_of(folder), self.files)
        with training(folder, "--seed=1") as process:
            self.assertIn("with seed 0, not 1", process.communicate()[1])

    def test_a_run_of_each_version_opens_and_only_the_latest_goes_on(self):
        samples = ROOT / "tests/samples"
        recipe = "--data-path=. --game=pocket-v1 --shards=1 --games=2 --steps=5 --pairs=2"
        command = [PROGRAM, "train", "net", "--json", f"--python={sys.executable}", *recipe.split()]
        folder = shutil.copytree(samples / "run-v1", self.desk / "refused")
        with running(*command, "--rounds=2", f"--out={folder}", cwd=samples) as process:
            self.assertIn("no longer trained", process.communicate()[1])
        for name, rounds in (("run-v1", 1), ("run-v2", 2)):
            folder = shutil.copytree(samples / name, self.desk / name)
            with running(*command, f"--rounds={rounds}", f"--out={folder}", cwd=samples) as process:
                first = result_of(process)["rounds"][0]
            self.assertEqual([first], json.loads((samples / name / "run.json").read_text())["rounds"])

    def test_a_cluster_that_loses_a_worker_gives_the_same_data(self):
        folder, contact = self.desk / "cluster", self.desk / "scheduler.json"
        dask = [sys.executable, "-m", "dask"]
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        local.append(f"--scheduler-file={contact}")
        worker = [*dask, "worker", *local, "--nthreads=1", "--no-nanny"]
        with (
            running(*dask, "scheduler", "--port=0", *local),
            running(*worker, "--name=doomed") as doomed,
            running(*worker),
            Client(scheduler_file=str(contact)) as client,
        ):
            client.wait_for_workers(2, timeout=120)
            workers = client.scheduler_info()["workers"]
            address = next(key for key, worker in workers.items() if worker["name"] == "doomed")
            with training(folder, f"--scheduler={client.scheduler.address}") as process:
                wait_for(lambda: client.processing()[address] or process.poll() is not None)
                kill(doomed)
                result_of(process)
            self.assertEqual(len(client.nthreads()), 1)
        self.assertEqual(files_of(folder), self.files)

    def test_a_run_whose_scheduler_dies_says_so_in_one_line_and_goes_on_later(self):
        folder, contact = self.desk / "orphan", self.desk / "doomed.json"
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", "scheduler", "--port=0", *local]
        with running(*command, f"--scheduler-file={contact}") as scheduler:
            wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
            address = json.loads(contact.read_text())["address"]
            with training(folder, f"--scheduler={address}") as process:
                while "waiting for a worker" not in process.stderr.readline():
                    self.assertIsNone(process.poll())
                kill(scheduler)
                (line,) = process.communicate(timeout=120)[1].splitlines()
        self.assertRegex(line, "^error: cluster.py: .*; the same command goes on from here$")
        with training(folder) as process:
            result_of(process)
        self.assertEqual(files_of(folder), self.files)


if __name__ == "__main__":
    unittest.main()
