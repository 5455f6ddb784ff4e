"""Takes a network from its checkpoint to a later step, and prints its progress as lines of JSON."""

from __future__ import annotations

import argparse
import io
import json
import math
import pickle
import sys
import time
from pathlib import Path
from typing import Any

try:
    import numpy as np
    import torch
except ImportError as error:
    sys.exit(f"{error}; training needs: {sys.executable} -m pip install torch numpy")

from network import Network, loss
from saving import write_atomically
from shards import Batch, ReplayBuffer

VERSION = 1  # of the checkpoint
POSITIONS_PER_STEP = 32
RATE, LEAST_RATE, WARM_UP_STEPS, WEIGHT_DECAY = 6e-3, 0.01, 100, 0.1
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
    def __init__(self, buffer: ReplayBuffer, checkpoint: Path, seed: int) -> None:
        self.buffer, self.checkpoint, self.seed, self.step = buffer, checkpoint, seed, 0
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(seed)
        shard = buffer.shards[0]
        self.network = Network(shard.lanes.shape[2], shard.features.shape[1]).to(self.device)
        self.optimizer = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, foreach=True
        )
        self.losses: list[float] = []
        if checkpoint.exists():
            saved = read_checkpoint(checkpoint, self.device)
            self.network.load_state_dict(saved["network"])
            self.optimizer.load_state_dict(saved["optimizer"])
            self.step, self.losses = saved["step"], saved["losses"]

    def save(self) -> None:
        states = {"network": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}
        data = io.BytesIO()
        torch.save({"version": VERSION, **states, "step": self.step, "losses": self.losses}, data)
        write_atomically(self.checkpoint, data.getvalue())

    def learn(self, last_step: int) -> None:
        """Each step has its own seed, so a run that resumes takes the steps that it would have."""
        random = np.random.default_rng([self.seed, self.step])
        batch = self.buffer.batch(random.integers(len(self.buffer), size=POSITIONS_PER_STEP))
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
    for name in ("first-step", "end-step", "last-step", "seed", "threads"):
        parser.add_argument(f"--{name}", type=int, required=True)
    parser.add_argument("shards", type=Path, nargs="+")
    args = parser.parse_args()

    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    buffer = ReplayBuffer(args.shards)
    learner, saved = Learner(buffer, args.checkpoint, args.seed), time.monotonic()
    while learner.step < args.end_step:
        learner.learn(args.last_step)
        if learner.step % STEPS_PER_REPORT == 0:
            print(json.dumps({"step": learner.step}), flush=True)
        if time.monotonic() > saved + SECONDS_PER_CHECKPOINT:
            learner.save()
            saved = time.monotonic()
    learner.save()
    write_atomically(args.network, learner.network.file(buffer.shards[0].fingerprint))
    mean = float(np.mean(learner.losses[args.first_step :]))
    print(json.dumps({"step": learner.step, "loss": mean}))


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(str(error))
