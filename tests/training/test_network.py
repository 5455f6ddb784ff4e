"""PyTorch's half of the check that the engine's network computes what PyTorch's does.

The engine's half, in src/crossword/net/tests.rs, holds it to the same sample of outputs. Run this
file with `--write` to make that sample anew.
"""

import json
import struct
import sys
import unittest
from pathlib import Path

import numpy as np
import torch

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "src/tools/train/python"))

from network import Network
from shards import ReplayBuffer

SAMPLES = ROOT / "tests/samples"
OUTPUTS = SAMPLES / "pocket-v1.outputs.json"


def load(data: bytes, network: Network) -> None:
    """Undoes `Network.file`."""
    at = struct.calcsize("<8sIQ")
    for layers in (network.board, network.features, network.head):
        at += struct.calcsize("<I")
        for layer in layers:
            assert layer.bias is not None
            taps, inputs, outputs = struct.unpack_from("<3I", data, at)
            at += struct.calcsize("<3I")
            numbers = torch.tensor(np.frombuffer(data, "<f4", outputs * (taps * inputs + 1), at))
            at += numbers.nbytes
            weights = numbers[:-outputs].reshape(outputs, taps, inputs).permute(0, 2, 1)
            layer.weight.data = weights.reshape(layer.weight.shape)
            layer.bias.data = numbers[-outputs:]


def sample_outputs() -> torch.Tensor:
    """What the sample network says of each move in the sample shard."""
    buffer = ReplayBuffer([SAMPLES / "run-v1/shards/00000.shard"])
    batch = buffer.batch(np.arange(len(buffer)))
    network = Network(batch.lanes.shape[-1], batch.features.shape[-1])
    data = (SAMPLES / "pocket-v1.net").read_bytes()
    load(data, network)
    assert network.file(buffer.shards[0].fingerprint) == data
    return network.forward(batch).detach()


class Agreement(unittest.TestCase):
    def test_the_sample_of_outputs_is_that_of_pytorch(self) -> None:
        wanted = torch.tensor(json.loads(OUTPUTS.read_text()))
        torch.testing.assert_close(sample_outputs(), wanted, rtol=0, atol=1e-4)
        self.assertTrue((wanted.std(0) > 0.01).all())


if __name__ == "__main__":
    if sys.argv[1:] == ["--write"]:
        rows = (json.dumps([round(x, 5) for x in row]) for row in sample_outputs().tolist())
        OUTPUTS.write_text("[\n" + ",\n".join(rows) + "\n]\n")
    else:
        unittest.main()
