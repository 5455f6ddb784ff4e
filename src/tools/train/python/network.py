"""The value network as PyTorch trains it, what it is trained on, and the file that it becomes."""

from __future__ import annotations

import struct
import zlib
from itertools import chain, pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from shards import Batch

MAGIC, HEADER = b"CZNETWRK", struct.Struct("<8sIQ")
# The engine applies the same scales.
PLANE_PARTS, BOARD_SCALE, MARGIN_UNIT, LOG_STD_DEV_PARTS, SLOPE = 64, 1 / 16, 8, 8, 1.702

VERSION = 2  # of the inputs, and so of the file
# The widths of the board branch, of the feature branch, and of the head before its outputs.
Widths = list[list[int]]
WIDTHS: Widths = [[32, 32], [128], [192, 48]]
TAPS, OUTPUTS = 3, 4
# A GPU plans its convolutions anew for each size of batch, so lanes come in multiples of this.
LANES_ON_A_GPU = 2048
# A move is chosen by how it differs from the others, and the luck that all share is far larger.
SHARED_WEIGHT = 0.4
# An error of more points than this, as in a wild endgame, counts as less than its square.
OUTLIER = 10.0


def dense(widths: list[int]) -> list[nn.Linear]:
    return [nn.Linear(inputs, outputs) for inputs, outputs in pairwise(widths)]


def read_layers(data: bytes) -> list[list[tuple[Tensor, Tensor]]]:
    """A file's three groups of layers: the weights by output, input and tap, and the biases."""
    groups: list[list[tuple[Tensor, Tensor]]] = [[], [], []]
    at = HEADER.size
    for group in groups:
        (layers,) = struct.unpack_from("<I", data, at)
        at += struct.calcsize("<I")
        for _ in range(layers):
            taps, inputs, outputs = struct.unpack_from("<3I", data, at)
            at += struct.calcsize("<3I")
            numbers = torch.tensor(np.frombuffer(data, "<f4", outputs * (taps * inputs + 1), at))
            at += numbers.nbytes
            weights = numbers[:-outputs].reshape(outputs, taps, inputs).permute(0, 2, 1)
            group.append((weights, numbers[-outputs:]))
    return groups


def widths_of(weights: list[Tensor]) -> Widths:
    """Given every layer's weights in order. The head's first reads both branches."""
    outputs = [len(layer) for layer in weights]
    board = sum(layer.dim() > 2 for layer in weights)
    head = next(n for n in range(board + 1, len(weights)) if weights[n].shape[1] != outputs[n - 1])
    return [outputs[:board], outputs[board:head], outputs[head:-1]]


class Network(nn.Module):
    def __init__(self, planes: int, features: int, widths: Widths) -> None:
        super().__init__()
        board, feature_widths, head = widths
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
        planes = batch.lanes
        if planes.is_cuda:
            planes = functional.pad(planes, (0, 0, 0, 0, 0, -len(planes) % LANES_ON_A_GPU))
        # The lanes are the rows of one tall picture, which PyTorch convolves fastest.
        squares = (planes / PLANE_PARTS).unsqueeze(0).permute(0, 3, 1, 2)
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

    @classmethod
    def of_file(cls, data: bytes, least: Widths) -> Network:
        """Undoes `file`. A layer narrower than `least` gets new units, which nothing reads yet."""
        groups = read_layers(data)
        if any(weights.shape[2] != TAPS for weights, _ in groups[0]):
            raise ValueError(f"only a network whose convolutions have {TAPS} taps can be trained")
        widths = [[len(biases) for _, biases in group] for group in groups]
        widths[2].pop()
        old_board = widths[0][-1]
        for own, floors in zip(widths, least):
            own[: len(floors)] = map(max, own, floors)
        network = cls(groups[0][0][0].shape[1], groups[1][0][0].shape[1], widths)
        for layer, (weights, biases) in zip(network.layers, chain(*groups)):
            assert isinstance(layer, nn.Conv2d | nn.Linear)
            assert layer.bias is not None
            read = torch.arange(weights.shape[1])
            if layer is network.head[0]:
                read[old_board:] += widths[0][-1] - old_board
            old_units = layer.weight.data[: len(biases)].zero_()
            old_units.view(*old_units.shape[:2], -1)[:, read] = weights
            layer.bias.data[: len(biases)] = biases
        return network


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
