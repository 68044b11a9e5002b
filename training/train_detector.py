"""Trains the face detector on a GPU or the CPU."""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader

from detector import LOGIT_CHANNELS, Detector
from detector_dataset import IGNORED, CropBatches
from training_run import DEVICE, HAS_GPU, TrainingRun, add_run_arguments, autocast, compile_for_gpu

LOGIT_LOSS_WEIGHTS = torch.tensor([1, 0.5, 0.5, 0.5], device=DEVICE)
BOX_LOSS_WEIGHT = 0.2
LANDMARK_LOSS_WEIGHT = 0.05


def change_exposure(pixels: Tensor) -> Tensor:
    """Maps (batch, height, width, 3) bytes to network inputs, with random saturation, gain, offset and noise."""

    def sample_normal(channels: int = 1) -> Tensor:
        return torch.randn(len(pixels), channels, 1, 1, device=pixels.device)

    def sample_uniform() -> Tensor:
        return torch.rand(len(pixels), 1, 1, 1, device=pixels.device)

    images = pixels.permute(0, 3, 1, 2).float()
    gray = images.mean(1, keepdim=True)
    saturation = (0.5 + 0.8 * sample_uniform()) * (sample_uniform() > 0.15)
    gain = (0.25 * sample_normal() + 0.07 * sample_normal(3) - 1.4 * (sample_uniform() < 0.07)).exp()
    offset = 0.12 * sample_normal() * gain.mean(1, keepdim=True) - 1
    images = torch.lerp(gray, images, saturation) * gain / 128 + offset
    noisy_count = len(pixels) // 8
    images[:noisy_count] += torch.randn_like(images[:noisy_count]) * 0.08 * sample_uniform()[:noisy_count]
    return images.clamp(-1, 1).contiguous(memory_format=torch.channels_last)


def compute_losses(outputs: list[Tensor], targets: Tensor) -> Tensor:
    """Returns the focal loss of the logits, and the L1 losses of the boxes and landmarks of upright faces."""
    predictions, targets = torch.cat([output.flatten(2).mT for output in outputs], 1).float(), targets.float()
    logits, labels = (torch.stack([values[..., i] for i in LOGIT_CHANNELS], -1) for values in (predictions, targets))
    is_positive = (labels == 1).float()
    errors = functional.binary_cross_entropy_with_logits(logits, is_positive, reduction="none")
    focal_weights = (logits.sigmoid() - is_positive).abs() ** 1.5 * (labels != IGNORED) * LOGIT_LOSS_WEIGHTS
    expected = targets[..., 1:15]
    residuals = (predictions[..., 1:15] - expected.nan_to_num()).abs() * expected.isfinite() * is_positive[..., :1]
    box_loss, landmark_loss = (
        BOX_LOSS_WEIGHT * residuals[..., :4].sum(),
        LANDMARK_LOSS_WEIGHT * residuals[..., 4:].sum(),
    )
    return torch.stack([(errors * focal_weights).sum(), box_loss, landmark_loss]) / (is_positive.sum() + 16)


def train(arguments: argparse.Namespace) -> None:
    random.seed(arguments.seed)
    np.random.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    batches = CropBatches(arguments.data_directory, arguments.batch_size)
    detector = Detector()
    run = TrainingRun(detector, arguments)
    run_detector, run_losses = compile_for_gpu(detector), compile_for_gpu(compute_losses)
    run_exposure = compile_for_gpu(change_exposure)
    for pixels, targets in DataLoader(batches, batch_size=None, num_workers=arguments.workers, pin_memory=HAS_GPU):
        if run.is_complete():
            break
        images = run_exposure(pixels.to(DEVICE, non_blocking=True))
        run.initialize_weights(images)
        with autocast():
            outputs = run_detector(images)
        run.take_step(run_losses(outputs, targets.to(DEVICE, non_blocking=True)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, help="the output of prepare_detector.py")
    default_workers = 12 if HAS_GPU else 0
    parser.add_argument("--workers", type=int, default=default_workers, help="processes that cut the crops")
    if HAS_GPU:
        add_run_arguments(parser, minutes=20, batch_size=384, learning_rate=6e-3, weight_decay=0.08)
    else:
        add_run_arguments(parser, minutes=60, batch_size=48, learning_rate=6e-3, weight_decay=0.05)
    train(parser.parse_args())
