"""Reads shards of self-play, and deals them out in batches."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

HEADER = struct.Struct("<8sIQ5I")
MAGIC, VERSION = b"CZSHARDS", 2
CLOSED = 0xFFFF  # the number of a lane in which no play can be made


@dataclass
class Batch:
    """The moves of some positions."""

    lanes: torch.Tensor  # each different lane, by square and plane
    open_lanes: torch.Tensor  # the numbers of each move's lanes, one move after another
    first_lanes: torch.Tensor  # where each move's numbers begin
    features: torch.Tensor
    labels: torch.Tensor
    positions: torch.Tensor  # the position of each move


class Shard:
    """A file that is read as it is needed, so that a replay buffer may be larger than memory."""

    def __init__(self, path: Path) -> None:
        self.bytes, self.read = np.memmap(path, np.uint8, "r").view(np.ndarray), HEADER.size
        try:
            magic, version, fingerprint, size, planes, features, labels, positions = HEADER.unpack(
                self.bytes[: HEADER.size].tobytes()
            )
            if (magic, version) != (MAGIC, VERSION):
                raise ValueError
            self.fingerprint: int = fingerprint
            counts = self.take("<u4", positions, 2).astype(np.int64)
            self.starts = np.vstack([[0, 0], counts.cumsum(0)])
            lanes, moves = self.starts[-1]
            self.features = self.take("<f4", moves, features)
            self.labels = self.take("<f4", moves, labels)
            self.lanes_of = self.take("<u2", moves, 2 * size)
            self.lanes = self.take("u1", lanes, size, planes)
        except (ValueError, struct.error):
            raise ValueError(f"{path} is damaged; delete it to have it played again") from None

    def take(self, kind: str, *shape: int) -> NDArray[Any]:
        start = self.read
        self.read += np.dtype(kind).itemsize * int(np.prod(shape))
        return self.bytes[start : self.read].view(kind).reshape(shape)

    def __len__(self) -> int:
        return len(self.starts) - 1


class ReplayBuffer:
    """Shards whose boards are of one size."""

    def __init__(self, shards: Sequence[Shard]) -> None:
        self.shards = shards
        self.starts = np.cumsum([0, *map(len, shards)])

    def __len__(self) -> int:
        return int(self.starts[-1])

    def batch(self, numbers: NDArray[np.int64], run: int = 1) -> Batch:
        """Up to `run` positions in a row from each of these. A run is as quick to fetch as one."""
        lanes, open_lanes, counts, features, labels, moves = [], [], [], [], [], []
        lanes_so_far = 0
        for number, index in zip(numbers, self.starts.searchsorted(numbers, "right") - 1):
            shard, position = self.shards[index], number - self.starts[index]
            starts = shard.starts[position : position + run + 1]
            (lane, move), (lane_end, move_end) = starts[0], starts[-1]
            moves.append(np.diff(starts[:, 1]))
            # Each position numbers its own lanes from 0.
            first_lane = np.repeat(starts[:-1, 0] - lane + lanes_so_far, moves[-1])
            lanes_of = shard.lanes_of[move:move_end]
            is_open = lanes_of != CLOSED
            lanes.append(shard.lanes[lane:lane_end])
            open_lanes.append((lanes_of + first_lane[:, None])[is_open])
            counts.append(is_open.sum(1))
            features.append(shard.features[move:move_end])
            labels.append(shard.labels[move:move_end])
            lanes_so_far += lane_end - lane
        count = joined(counts)
        return Batch(
            joined(lanes),
            joined(open_lanes),
            count.cumsum(0) - count,
            joined(features),
            joined(labels),
            torch.repeat_interleave(joined(moves)),
        )


def by_board_size(shards: Sequence[Shard]) -> list[ReplayBuffer]:
    sizes = sorted({shard.lanes.shape[1] for shard in shards})
    return [ReplayBuffer([one for one in shards if one.lanes.shape[1] == size]) for size in sizes]


def joined(parts: Sequence[NDArray[Any]]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(parts))
