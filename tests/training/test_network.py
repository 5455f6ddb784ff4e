"""PyTorch's half of the check that the engine's network computes what PyTorch's does.

The engine's half, in src/crossword/net/tests.rs, holds it to the same sample of outputs. Run this
file with `--write` to make that sample anew.
"""

import json
import sys
import unittest
from pathlib import Path

import numpy as np
import torch

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "src/tools/train/python"))

from network import HEADER, Network, widths_of
from shards import ReplayBuffer, Shard

SAMPLES = ROOT / "tests/samples"
OUTPUTS = SAMPLES / "pocket-v2.outputs.json"


def sample_batch():
    buffer = ReplayBuffer([Shard(SAMPLES / "run-v2/shards/00000.shard")])
    return buffer.batch(np.arange(len(buffer)))


def sample_outputs() -> torch.Tensor:
    """What the sample network says of each move in the sample shard."""
    data = (SAMPLES / "pocket-v2.net").read_bytes()
    network = Network.of_file(data, [])
    assert network.file(HEADER.unpack_from(data)[2]) == data
    return network.forward(sample_batch()).detach()


class Agreement(unittest.TestCase):
    def test_the_sample_of_outputs_is_that_of_pytorch(self) -> None:
        wanted = torch.tensor(json.loads(OUTPUTS.read_text()))
        torch.testing.assert_close(sample_outputs(), wanted, rtol=0, atol=1e-4)
        self.assertTrue((wanted.std(0) > 0.01).all())

    def test_a_widened_network_says_what_it_said(self) -> None:
        widths = [[48, 64], [112], [144, 48]]
        wide = Network.of_file((SAMPLES / "pocket-v2.net").read_bytes(), widths)
        self.assertEqual(widths_of([layer.weight for layer in wide.layers]), widths)
        torch.testing.assert_close(wide.forward(sample_batch()), sample_outputs(), rtol=0, atol=1e-4)

    def test_a_run_of_positions_is_those_positions_one_by_one(self) -> None:
        buffer = ReplayBuffer([Shard(SAMPLES / "run-v2/shards/00000.shard")])
        runs, singles = buffer.batch(np.array([5, 1]), 3), buffer.batch(np.array([5, 6, 7, 1, 2, 3]))
        torch.testing.assert_close(vars(runs), vars(singles), rtol=0, atol=0, equal_nan=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--write"]:
        rows = [[round(x, 5) for x in row] for row in sample_outputs().tolist()]
        OUTPUTS.write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")
    else:
        unittest.main()
