"""Plays shards on the workers of a Dask cluster, and prints its progress as lines of JSON.

A shard depends only on its seed and its number, so one whose worker dies is simply played again.
"""

from __future__ import annotations

import argparse
import json
import logging
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import CancelledError
from pathlib import Path

from distributed import Client, as_completed
from distributed.comm.core import CommClosedError

from saving import write_atomically

SECONDS_TO_CONNECT = 15


def play(number: int, program: str, flags: list[str], net: bytes | None) -> bytes:
    """Runs on a worker, which has the program at the driver's path or else on its own PATH."""
    with tempfile.TemporaryDirectory() as folder:
        shard, net_file = Path(folder, "shard"), Path(folder, "net")
        command = [shutil.which(program) or "cazique", "train", "shard", "--threads=1", *flags]
        command += [f"--number={number}", f"--out={shard}"]
        if net is not None:
            net_file.write_bytes(net)
            command.append(f"--net={net_file}")
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            problem = result.stderr.strip() or f"exit status {result.returncode}"
            raise RuntimeError(f"shard {number} on a worker: {problem}")
        return shard.read_bytes()


def fail(problem: str) -> None:
    print(json.dumps({"problem": " ".join(problem.split())}), flush=True)
    sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", required=True)
    parser.add_argument("--program", required=True)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--net", type=Path)
    parser.add_argument("--number", type=int, action="append", default=[])
    parser.add_argument("flags", nargs="*")
    args = parser.parse_args()

    net = args.net.read_bytes() if args.net else None
    args.folder.mkdir(exist_ok=True)
    with Client(args.scheduler, timeout=SECONDS_TO_CONNECT) as client:
        if not client.nthreads():
            print(f"note: waiting for a worker to join {args.scheduler}", file=sys.stderr)
        numbers = {
            client.submit(play, number, args.program, args.flags, net, retries=2): number
            for number in args.number
        }
        for done, future in enumerate(as_completed(list(numbers)), 1):
            write_atomically(args.folder / f"{numbers.pop(future):05}.shard", future.result())
            future.release()
            print(json.dumps({"step": done}), flush=True)


if __name__ == "__main__":
    # Dask logs a traceback for each connection that breaks, and the error below says it all.
    logging.disable(logging.CRITICAL)
    try:
        main()
    except (CancelledError, CommClosedError):
        fail("the connection to the scheduler was lost")
    except Exception as error:  # noqa: BLE001 (Dask also raises the bare class)
        fail(str(error))
