"""What both trainers share: the device, the optimizers, the learning-rate schedule and the checkpoint."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from muon import Muon
from warm_start import load_exported_weights

HAS_GPU = torch.cuda.is_available()
DEVICE = "cuda" if HAS_GPU else "cpu"
CHECKPOINT_COUNT = 20
COMPILATION_STEPS = 3
WARMUP_STEPS = 200
DECAY_FRACTION = 0.8
MAX_GRADIENT_NORM = 5

torch.backends.cudnn.benchmark = True
torch.set_float32_matmul_precision("high")


def autocast() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=HAS_GPU)


def compile_for_gpu[**Parameters, Result](function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    return torch.compile(function, dynamic=False, disable=not HAS_GPU)


def move_to_device(network: nn.Module) -> None:
    network.to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]


def add_run_arguments(
    parser: argparse.ArgumentParser, minutes: float, batch_size: int, learning_rate: float, weight_decay: float
) -> None:
    parser.add_argument("checkpoint_file", type=Path, help="a run resumes from it if it exists")
    parser.add_argument("--initial-weights", type=Path, help="an ONNX export to start from, instead of random weights")
    parser.add_argument("--minutes", type=float, default=minutes, help="length of the learning-rate schedule")
    parser.add_argument("--batch-size", type=int, default=batch_size)
    parser.add_argument("--learning-rate", type=float, default=learning_rate)
    parser.add_argument("--weight-decay", type=float, default=weight_decay)
    parser.add_argument("--seed", type=int, default=0)


class TrainingRun:
    """Optimizes dense convolutions with Muon and the other parameters with AdamW.

    The learning rate follows the clock: it warms up, stays constant, and decays linearly to zero at `--minutes`.
    """

    def __init__(self, network: nn.Module, arguments: argparse.Namespace):
        move_to_device(network)
        self.network, self.arguments = network, arguments
        self.step, self.progress, self.example_count = 0, 0.0, 0
        if arguments.checkpoint_file.exists():
            checkpoint = torch.load(arguments.checkpoint_file, map_location=DEVICE)
            network.load_state_dict(checkpoint["network"])
            self.progress, self.example_count = checkpoint["progress"], checkpoint["example_count"]
            torch.manual_seed(arguments.seed + round(1e6 * self.progress))
        self.saved_progress, self.step_time = self.progress, time.monotonic()
        self.mean_losses = torch.zeros((), device=DEVICE)

        convs = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
        dense = [conv.weight for conv in convs if conv.groups == 1 and conv.bias is None]
        others = [parameter for parameter in network.parameters() if all(parameter is not weight for weight in dense)]
        matrices, vectors = [p for p in others if p.ndim > 1], [p for p in others if p.ndim == 1]
        self.muon = Muon(dense, arguments.weight_decay)
        groups: list[dict[str, Any]] = [{"params": matrices}, {"params": vectors, "weight_decay": 0}]
        self.adamw = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=arguments.weight_decay)

    def initialize_weights(self, images: Tensor) -> None:
        """Loads `--initial-weights` before the first step of a new run. `images` is a batch of network inputs."""
        if self.arguments.initial_weights and self.example_count == 0:
            load_exported_weights(self.network, self.arguments.initial_weights, images)

    def is_complete(self) -> bool:
        return self.progress >= 1

    def take_step(self, losses: Tensor) -> bool:
        """Descends on the sum of `losses`, and returns whether it saved a checkpoint."""
        self.network.zero_grad()
        torch.autograd.backward(losses.sum())
        self.step += 1
        self.example_count += self.arguments.batch_size
        previous_time, self.step_time = self.step_time, time.monotonic()
        if self.step > COMPILATION_STEPS:
            self.progress += (self.step_time - previous_time) / (60 * self.arguments.minutes)
        schedule = min(self.step / WARMUP_STEPS, 1, max(1 - self.progress, 0) / DECAY_FRACTION)
        for group in self.adamw.param_groups:
            group["lr"] = self.arguments.learning_rate * schedule
        nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT_NORM)
        self.muon.step(self.arguments.learning_rate * schedule)
        self.adamw.step()
        self.mean_losses = 0.98 * self.mean_losses + 0.02 * losses.detach()
        if self.progress < min(self.saved_progress + 1 / CHECKPOINT_COUNT, 1):
            return False
        self.save_checkpoint()
        return True

    def save_checkpoint(self) -> None:
        self.saved_progress = self.progress
        losses = [round(loss, 3) for loss in self.mean_losses.tolist()]
        print(f"progress {self.progress:.2f}, {self.example_count} examples, losses {losses}", flush=True)
        checkpoint = {
            "network": self.network.state_dict(),
            "width": getattr(self.arguments, "width", None),
            "progress": self.progress,
            "example_count": self.example_count,
        }
        temporary_file = self.arguments.checkpoint_file.with_suffix(".tmp")
        torch.save(checkpoint, temporary_file)
        temporary_file.replace(self.arguments.checkpoint_file)
