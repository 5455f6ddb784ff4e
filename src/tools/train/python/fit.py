"""Takes a network from its checkpoint to a later step, and prints its progress as lines of JSON."""

from __future__ import annotations

import argparse
import io
import json
import math
import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

try:
    import numpy as np
    import torch
except ImportError as error:
    sys.exit(f"{error}; training needs: {sys.executable} -m pip install torch numpy")

from network import WIDTHS, Network, loss, widths_of
from saving import write_atomically
from shards import Batch, Shard, by_board_size

VERSION = 1  # of the checkpoint
RUNS_PER_STEP = 32  # a larger batch has longer runs of positions
ANY_RULES = 0  # the fingerprint of a network that serves every game
RATE, LEAST_RATE, WARM_UP_STEPS = 6e-3, 0.01, 100
WEIGHT_DECAY = 0.03
STEPS_PER_REPORT, SECONDS_PER_CHECKPOINT = 20, 30


def rate(step: int, last_step: int) -> float:
    decay = (1 + math.cos(math.pi * min(step / last_step, 1))) / 2
    return RATE * min((step + 1) / WARM_UP_STEPS, 1) * max(decay, LEAST_RATE)


def read_checkpoint(path: Path, device: torch.device) -> dict[str, Any]:
    try:
        saved: dict[str, Any] = torch.load(path, device, weights_only=True)
    except (RuntimeError, EOFError, pickle.UnpicklingError):
        raise ValueError(f"{path} is damaged") from None
    if (found := saved.get("version")) != VERSION:
        raise ValueError(f"{path}: format version {found}, but this release reads {VERSION}")
    return saved


class Learner:
    def __init__(
        self, shards: list[Shard], checkpoint: Path, start: Path | None, seed: int, batch: int
    ) -> None:
        self.checkpoint, self.seed, self.step = checkpoint, seed, 0
        self.buffers, self.run = by_board_size(shards), math.ceil(batch / RUNS_PER_STEP)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(seed)
        inputs = shards[0].lanes.shape[2], shards[0].features.shape[1]
        saved = read_checkpoint(checkpoint, self.device) if checkpoint.exists() else None
        if saved:
            weights = [part for name, part in saved["network"].items() if name.endswith("weight")]
            self.network = Network(*inputs, widths_of(weights))
        elif start:
            self.network = Network.of_file(start.read_bytes(), WIDTHS)
        else:
            self.network = Network(*inputs, WIDTHS)
        self.network.to(self.device)
        self.optimizer = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, foreach=True
        )
        self.losses: list[float] = []
        if saved:
            self.network.load_state_dict(saved["network"])
            self.optimizer.load_state_dict(saved["optimizer"])
            self.step, self.losses = saved["step"], saved["losses"]

    def save(self) -> None:
        states = {"network": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}
        data = io.BytesIO()
        torch.save({"version": VERSION, **states, "step": self.step, "losses": self.losses}, data)
        write_atomically(self.checkpoint, data.getvalue())

    def batch(self, step: int) -> Batch:
        """Each step has its own seed, so a run that resumes takes the steps that it would have."""
        random = np.random.default_rng([self.seed, step])
        sizes = np.array([len(buffer) for buffer in self.buffers])
        choice = random.choice(len(sizes), p=sizes / sizes.sum()) if len(sizes) > 1 else 0
        numbers = random.integers(sizes[choice], size=RUNS_PER_STEP)
        return self.buffers[choice].batch(numbers, self.run)

    def learn(self, batch: Batch, last_step: int) -> None:
        batch = Batch(*(part.to(self.device) for part in vars(batch).values()))
        for group in self.optimizer.param_groups:
            group["lr"] = rate(self.step, last_step)
        self.optimizer.zero_grad()
        cost = loss(self.network(batch), batch)
        torch.autograd.backward(cost)
        self.optimizer.step()
        self.step += 1
        self.losses.append(cost.item())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("checkpoint", "network"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    for name in ("first-step", "end-step", "last-step", "seed", "batch", "threads"):
        parser.add_argument(f"--{name}", type=int, required=True)
    parser.add_argument("--start", type=Path, help="a network to take the first weights from")
    parser.add_argument("--any-rules", action="store_true")
    parser.add_argument("shards", type=Path, nargs="+")
    args = parser.parse_args()

    # Beside a GPU the processor only gathers batches, which threads would slow down.
    torch.set_num_threads(1 if torch.cuda.is_available() else args.threads)
    torch.set_flush_denormal(True)
    shards = [Shard(path) for path in args.shards]
    learner = Learner(shards, args.checkpoint, args.start, args.seed, args.batch)
    saved = time.monotonic()
    # Each batch is gathered while the one before is learned from.
    with ThreadPoolExecutor(1) as gatherer:
        coming = gatherer.submit(learner.batch, learner.step)
        while learner.step < args.end_step:
            batch, coming = coming.result(), gatherer.submit(learner.batch, learner.step + 1)
            learner.learn(batch, args.last_step)
            if learner.step % STEPS_PER_REPORT == 0:
                print(json.dumps({"step": learner.step}), flush=True)
            if time.monotonic() > saved + SECONDS_PER_CHECKPOINT:
                learner.save()
                saved = time.monotonic()
    learner.save()
    fingerprint = ANY_RULES if args.any_rules else shards[0].fingerprint
    # Rounded to half precision, the weights play the same and make a smaller download.
    write_atomically(args.network, learner.network.half().float().file(fingerprint))
    mean = float(np.mean(learner.losses[args.first_step :]))
    print(json.dumps({"step": learner.step, "loss": mean}))


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(str(error))
