"""The value network as PyTorch trains it, what it is trained on, and the file that it becomes."""

from __future__ import annotations

import struct
import zlib
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from shards import Batch

MAGIC, HEADER = b"CZNETWRK", struct.Struct("<8sIQ")
# The engine applies the same scales.
PLANE_PARTS, BOARD_SCALE, MARGIN_UNIT, LOG_STD_DEV_PARTS, SLOPE = 64, 1 / 16, 8, 8, 1.702

VERSION = 2  # of the inputs, and so of the file
# The widths of the board branch, the feature branch and the head.
WIDTHS = ([32, 32], [96], [128, 32])
TAPS, OUTPUTS = 3, 4
# A move is chosen by how it differs from the others, and the luck that all share is far larger.
SHARED_WEIGHT = 0.4
# An error of more points than this, as in a wild endgame, counts as less than its square.
OUTLIER = 10.0


def dense(widths: list[int]) -> list[nn.Linear]:
    return [nn.Linear(inputs, outputs) for inputs, outputs in pairwise(widths)]


class Network(nn.Module):
    def __init__(self, planes: int, features: int) -> None:
        super().__init__()
        board, feature_widths, head = WIDTHS
        self.board = [
            nn.Conv2d(inputs, outputs, (1, TAPS), padding=(0, TAPS // 2))
            for inputs, outputs in pairwise([planes, *board])
        ]
        self.features = dense([features, *feature_widths])
        self.head = dense([board[-1] + feature_widths[-1], *head, OUTPUTS])
        self.layers = nn.ModuleList([*self.board, *self.features, *self.head])
        nn.init.zeros_(self.head[-1].weight)
        nn.init.zeros_(self.head[-1].bias)

    def forward(self, batch: Batch) -> Tensor:
        # The lanes are the rows of one tall picture, which PyTorch convolves fastest.
        squares = (batch.lanes / PLANE_PARTS).unsqueeze(0).permute(0, 3, 1, 2)
        for convolution in self.board:
            squares = convolution(squares).relu_()
        lanes = squares.permute(0, 2, 3, 1).squeeze(0).sum(1)
        board = functional.embedding_bag(batch.open_lanes, lanes, batch.first_lanes, mode="sum")
        features = batch.features
        for layer in self.features:
            features = layer(features).relu_()
        joined = torch.cat([board * BOARD_SCALE, features], 1)
        for layer in self.head[:-1]:
            joined = layer(joined).relu_()
        outputs: Tensor = self.head[-1](joined)
        return outputs

    def file(self, fingerprint: int) -> bytes:
        data = HEADER.pack(MAGIC, VERSION, fingerprint)
        for layers in (self.board, self.features, self.head):
            data += struct.pack("<I", len(layers))
            for layer in layers:
                assert layer.bias is not None
                weights = layer.weight.reshape(*layer.weight.shape[:2], -1).permute(0, 2, 1)
                outputs, taps, inputs = weights.shape
                data += struct.pack("<3I", taps, inputs, outputs)
                for values in (weights, layer.bias):
                    data += values.detach().cpu().numpy().astype("<f4").tobytes()
        return data + struct.pack("<I", zlib.crc32(data))

    def load(self, data: bytes) -> None:
        """Undoes `file`."""
        if len(data) != len(self.file(0)) or HEADER.unpack_from(data)[1] != VERSION:
            raise ValueError("the network to start from has other layers or inputs than this one")
        at = HEADER.size
        for layers in (self.board, self.features, self.head):
            at += struct.calcsize("<I")
            for layer in layers:
                assert layer.bias is not None
                taps, inputs, outputs = struct.unpack_from("<3I", data, at)
                at += struct.calcsize("<3I")
                count = outputs * (taps * inputs + 1)
                numbers = torch.tensor(np.frombuffer(data, "<f4", count, at))
                at += numbers.nbytes
                weights = numbers[:-outputs].reshape(outputs, taps, inputs).permute(0, 2, 1)
                layer.weight.data.copy_(weights.reshape(layer.weight.shape))
                layer.bias.data.copy_(numbers[-outputs:])


def errors(outputs: Tensor, labels: Tensor) -> Tensor:
    """How far each output is off, in about the points that this is worth."""
    first_round, later_rounds, later_std_dev, lead, chance, _, std_dev = labels.unbind(1)
    # The std_dev is whatever makes the mean lead give the chance that was found.
    believed = torch.sigmoid(SLOPE * lead / (std_dev * torch.exp(outputs[:, 2] / LOG_STD_DEV_PARTS)))
    is_known = ~later_rounds.isnan()
    parts = [
        MARGIN_UNIT * outputs[:, 0] - first_round,
        (MARGIN_UNIT * outputs[:, 1] - later_rounds.nan_to_num()) * is_known,
        (believed - chance) * std_dev * 4 / SLOPE,
        (outputs[:, 3] / LOG_STD_DEV_PARTS - later_std_dev.nan_to_num()) * is_known * std_dev / 2,
    ]
    return torch.stack(parts, 1)


def loss(outputs: Tensor, batch: Batch) -> Tensor:
    """The mean over positions."""
    error, moves = errors(outputs, batch.labels), batch.positions.bincount().unsqueeze(1)
    shared = error.new_zeros(len(moves), OUTPUTS).index_add(0, batch.positions, error) / moves
    own = error - shared[batch.positions]

    def cost(error: Tensor, outlier: float) -> Tensor:
        return functional.huber_loss(error, torch.zeros_like(error), "none", outlier)

    per_move = cost(own, OUTLIER) / moves.clamp(min=8)[batch.positions]
    return (per_move.sum() + SHARED_WEIGHT / 8 * cost(shared, 3 * OUTLIER).sum()) / len(moves)
