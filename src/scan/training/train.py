"""Trains the model that reads a square or a digit, and writes it with whole-number weights."""

import argparse
import random
import struct
import time
from dataclasses import astuple
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from boards import OUTPUTS, UNTAUGHT
from crops import CROP, samples

# The side of each convolution's kernel, its stride, and its outputs. The last layer is dense.
LAYERS = [(4, 2, 32), (3, 2, 48), (3, 1, 48), (3, 2, 64), (3, 2, 96)]
BATCH = 128
# Weights are stored in bytes. They use a quarter of that range, so that the file compresses well.
LARGEST_WEIGHT = 31


def draw(count: int) -> tuple[Tensor, Tensor, Tensor]:
    """Crops, the median colour of each, and their labels."""
    crops = np.empty((count, CROP, CROP, 3), np.uint8)
    labels = np.empty((count, len(OUTPUTS)), np.int64)
    for index, (crop, label) in enumerate(islice(samples(), count)):
        crops[index], labels[index] = np.asarray(crop), astuple(label)
    pixels = torch.from_numpy(crops)
    grounds = [part[:, ::2, ::2].flatten(1, 2).median(1).values for part in torch.split(pixels, 4096)]
    return pixels, torch.cat(grounds), torch.from_numpy(labels)


def inputs(crops: Tensor, grounds: Tensor) -> Tensor:
    """Each pixel's difference from the ground, and the size of that, in the crop's own contrast."""
    difference = crops.float() - grounds.float()[:, None, None]
    size = difference.abs() @ torch.full((3, 1), 1 / 3)
    contrast = size.mean((1, 2), keepdim=True) * 2 + 6
    return (torch.cat([difference, size], 3) / contrast).permute(0, 3, 1, 2)


def network() -> nn.Sequential:
    layers: list[nn.Module] = []
    width = 4
    for side, stride, outputs in LAYERS:
        convolution = nn.Conv2d(width, outputs, side, stride, 1, bias=False)
        layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        width = outputs
    return nn.Sequential(*layers, nn.Conv2d(width, sum(OUTPUTS), 2), nn.Flatten())


def fit(model: nn.Sequential, data: tuple[Tensor, Tensor, Tensor], epochs: int) -> None:
    crops, grounds, labels = data
    steps = len(crops) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps * epochs, pct_start=0.15)
    for epoch in range(epochs):
        total = torch.zeros(len(OUTPUTS))
        for batch in torch.randperm(len(crops))[: steps * BATCH].view(steps, BATCH):
            given = inputs(crops[batch], grounds[batch])
            with torch.autocast("cpu", torch.bfloat16):
                outputs = model(given)
            heads = zip(outputs.float().split(OUTPUTS, 1), labels[batch].T, strict=True)
            losses = torch.stack(
                [nn.functional.cross_entropy(*head, reduction="sum") / BATCH for head in heads]
            )
            optimiser.zero_grad()
            torch.autograd.backward(losses.sum())
            optimiser.step()
            schedule.step()
            total += losses.detach() / steps
        print(f"epoch {epoch + 1}: losses {total}, {time.process_time():.0f} s", flush=True)


def export(model: nn.Sequential) -> bytes:
    """The file that src/scan/model.rs reads. The model is left with the rounded weights."""
    file = b""
    for index, layer in enumerate(model):
        if not isinstance(layer, nn.Conv2d):
            continue
        steps = layer.weight.abs().amax((1, 2, 3), keepdim=True) / LARGEST_WEIGHT
        whole = (layer.weight / steps).round()
        layer.weight.copy_(whole * steps)
        scales, biases, norm = steps.flatten(), layer.bias, model[index + 1]
        if isinstance(norm, nn.BatchNorm2d):
            assert norm.running_var is not None and norm.running_mean is not None
            gains = norm.weight / (norm.running_var + norm.eps).sqrt()
            scales, biases = scales * gains, norm.bias - norm.running_mean * gains
        assert biases is not None
        shape = (layer.kernel_size[0], layer.stride[0], layer.padding[0], layer.out_channels)
        file += struct.pack("4B", *shape)
        file += torch.stack([scales, biases], 1).numpy().astype("<f4").tobytes()
        file += whole.permute(0, 2, 3, 1).numpy().astype(np.int8).tobytes()
    return file


def report(model: nn.Sequential) -> None:
    crops, grounds, labels = draw(10_000)
    outputs = torch.cat([model(part) for part in torch.split(inputs(crops, grounds), BATCH)])
    heads = zip(["kind", "letter", "value", "digit"], torch.split(outputs, list(OUTPUTS), 1), strict=True)
    for (name, output), wanted in zip(heads, labels.T, strict=True):
        right = (output.argmax(1) == wanted)[wanted != UNTAUGHT].float().mean()
        print(f"{name}: {right:.2%} of new crops are right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the file to write")
    parser.add_argument("--crops", type=int, default=600_000)
    parser.add_argument("--epochs", type=int, default=6)
    arguments = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    model = network()
    fit(model, draw(arguments.crops), arguments.epochs)
    with torch.no_grad():
        arguments.model.write_bytes(export(model.eval()))
        report(model)


if __name__ == "__main__":
    main()
