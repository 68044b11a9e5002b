"""Trains the face network on a GPU or the CPU: identity by distillation, age and attributes from labels.

A run resumes from `checkpoint_file` if that exists. On the CPU the teacher costs as much as a training step, so
there are no synthetic identities and its targets are not flip-averaged. A CPU run is short and underfits, so it also
degrades fewer images, and gives the labeled tasks more weight.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from augment import degrade, jitter_alignment, sample_mask, synthesize_identities
from face_dataset import UNLABELED, Dataset, load_dataset
from face_network import AGE_COUNT, ATTRIBUTES, AUXILIARY_ATTRIBUTES, IDENTITY_SIZE, FaceNetwork
from teacher import Teacher
from training_run import DEVICE, HAS_GPU, TrainingRun, add_run_arguments, autocast, compile_for_gpu, move_to_device

LOWER_FACE_ATTRIBUTES = ("smiling", "beard", "mustache", "mouth_open", "goatee", "wearing_lipstick")
EYE_ATTRIBUTES = ("glasses", "narrow_eyes", "bags_under_eyes")
IDENTITY_LOSS_WEIGHT = 12.0 if HAS_GPU else 6.0
DEGRADED_FRACTION = 1.0 if HAS_GPU else 0.5
AGE_LOSS_WEIGHT = 0.7


def create_selector(names: tuple[str, ...]) -> Tensor:
    return torch.tensor([name in names for name in ATTRIBUTES], dtype=torch.float32, device=DEVICE)


LOWER_FACE_SELECTOR, EYE_SELECTOR = create_selector(LOWER_FACE_ATTRIBUTES), create_selector(EYE_ATTRIBUTES)
ATTRIBUTE_LOSS_WEIGHTS = 0.6 - 0.4 * create_selector(AUXILIARY_ATTRIBUTES) + 0.9 * create_selector(("face", "female"))


def crop_center(crops: Tensor) -> Tensor:
    return crops[:, :, 8:-8, 8:-8]


@torch.no_grad()
def load_identity_targets(teacher: nn.Module, dataset: Dataset, cache_file: Path) -> Tensor:
    """Returns the teacher's embedding of each crop, or zeros for a non-face."""
    if not cache_file.exists():
        # Preallocated: small results between large temporaries would fragment the heap by tens of gigabytes.
        targets = torch.empty(len(dataset.crops), IDENTITY_SIZE, device=DEVICE)
        for indices in torch.arange(len(dataset.crops), device=DEVICE).split(1024 if HAS_GPU else 8):
            images = crop_center(dataset.get_crops(indices))
            targets[indices] = functional.normalize(teacher(images) + (teacher(images.flip(3)) if HAS_GPU else 0))
        torch.save(targets, cache_file)
    embeddings: Tensor = torch.load(cache_file, map_location=DEVICE)
    return embeddings * dataset.attributes[:, :1]


def create_inputs(labeled: Tensor, synthetic: Tensor, rotated: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the degraded batch. The `rotated` crops are turned by 90, 180 or 270 degrees and count as non-faces."""
    labeled = jitter_alignment(labeled, 1 + 1.5 * sample_mask(labeled, 0.15))
    rotated = jitter_alignment(rotated, 2 + sample_mask(rotated, 0.5))
    rotated = torch.where(sample_mask(rotated, 0.5) > 0, rotated.mT, rotated.flip(2))
    rotated = torch.where(sample_mask(rotated, 0.5) > 0, rotated, rotated.flip(3))
    images = torch.cat([labeled, synthetic, rotated])
    clean_count = round(len(images) * (1 - DEGRADED_FRACTION))
    degraded, has_mask, has_sunglasses = degrade(images[clean_count:])
    inputs = ((torch.cat([images[:clean_count], degraded]) * 255).round() - 127.5) / 128
    has_mask, has_sunglasses = (functional.pad(flags, (clean_count, 0)) for flags in (has_mask, has_sunglasses))
    return inputs.contiguous(memory_format=torch.channels_last), has_mask, has_sunglasses


def compute_losses(
    outputs: tuple[Tensor, ...], identity_targets: Tensor, age_kernels: Tensor, attribute_targets: Tensor
) -> Tensor:
    """Returns the identity, age and attribute losses.

    The squared error to a unit vector makes the embedding the expected value of the teacher's, so its norm falls as
    the image says less about the person. An age range is scored by its probability mass, an exact age by cross-entropy.
    """
    identity, _, age_logits, attribute_logits = (output.float() for output in outputs)
    identity_loss = (identity - identity_targets).square().sum(1).mean()

    log_probabilities = age_logits[: len(age_kernels)].log_softmax(1)
    kernel_sums = age_kernels.sum(1)
    cross_entropy = -(age_kernels * log_probabilities).sum(1) / kernel_sums.clamp(min=1e-6)
    range_loss = -((age_kernels * log_probabilities.exp()).sum(1) + 1e-3).log()
    is_range = (age_kernels == 1).sum(1) > 1
    age_losses = torch.where(is_range, 0.8 * range_loss + 0.2 * cross_entropy, cross_entropy) * (kernel_sums > 0)
    age_loss = age_losses.sum() / (kernel_sums > 0).sum().clamp(min=1)

    is_labeled = attribute_targets != UNLABELED
    smoothed_targets = attribute_targets.clamp(0.005, 0.995)
    errors = functional.binary_cross_entropy_with_logits(attribute_logits, smoothed_targets, reduction="none")
    attribute_loss = ((errors * is_labeled).sum(0) / (is_labeled.sum(0) + 32) * ATTRIBUTE_LOSS_WEIGHTS).sum()
    return torch.stack([IDENTITY_LOSS_WEIGHT * identity_loss, AGE_LOSS_WEIGHT * age_loss, attribute_loss])


@torch.no_grad()
def print_validation(network: FaceNetwork, dataset: Dataset, identity_targets: Tensor) -> None:
    network.eval()
    is_validation = (dataset.weights == 0).cpu().numpy()
    for source in np.unique(dataset.sources[is_validation]):
        indices = torch.tensor(np.flatnonzero(is_validation & (dataset.sources == source)), device=DEVICE)
        identity, _, age_logits, logits = network((crop_center(dataset.get_crops(indices)) * 255 - 127.5) / 128)
        ages = (age_logits.softmax(1).cumsum(1) < 0.5).sum(1).clamp(max=AGE_COUNT - 1)
        age_errors = (dataset.age_min[indices] - ages).clamp(min=0) + (ages - dataset.age_max[indices]).clamp(min=0)
        cosine = functional.cosine_similarity(identity, identity_targets[indices]).mean()
        genders = dataset.attributes[indices, ATTRIBUTES.index("female")]
        gender_accuracy = ((logits[:, ATTRIBUTES.index("female")] > 0) == genders)[genders != UNLABELED].float().mean()
        print(
            f"  {source}: cosine {cosine:.3f}, age error {age_errors.mean():.2f}, gender {gender_accuracy:.4f}",
            flush=True,
        )
    network.train()


def train(arguments: argparse.Namespace) -> None:
    torch.manual_seed(arguments.seed)
    dataset = load_dataset(arguments.data_directory, DEVICE)
    teacher = Teacher(arguments.teacher_file).requires_grad_(False)
    move_to_device(teacher)
    cache_file = arguments.data_directory / f"identity-targets-{len(dataset.crops)}.pt"
    identity_targets = load_identity_targets(teacher, dataset, cache_file)
    network = FaceNetwork(arguments.width)
    run = TrainingRun(network, arguments)
    run_network, run_teacher = compile_for_gpu(network), compile_for_gpu(teacher)
    run_inputs, run_synthesis = compile_for_gpu(create_inputs), compile_for_gpu(synthesize_identities)
    run_losses = compile_for_gpu(compute_losses)

    rotated_count = arguments.batch_size // 64
    synthetic_count = arguments.batch_size * 7 // 16 if HAS_GPU else 0
    labeled_count = arguments.batch_size - synthetic_count - rotated_count
    face_weights = dataset.weights * dataset.attributes[:, 0]
    unlabeled_targets = torch.full((synthetic_count + rotated_count, len(ATTRIBUTES)), float(UNLABELED), device=DEVICE)
    unlabeled_targets[synthetic_count:, 0] = 0
    while not run.is_complete():
        labeled = torch.multinomial(dataset.weights, labeled_count, replacement=True)
        faces = dataset.get_crops(torch.multinomial(face_weights, synthetic_count + rotated_count, replacement=True))
        synthetic = run_synthesis(faces[:synthetic_count]) if synthetic_count else crop_center(faces[:0])
        images, has_mask, has_sunglasses = run_inputs(dataset.get_crops(labeled), synthetic, faces[synthetic_count:])
        is_hidden = has_mask[:, None] * LOWER_FACE_SELECTOR + has_sunglasses[:, None] * EYE_SELECTOR > 0
        attribute_targets = torch.cat([dataset.attributes[labeled], unlabeled_targets])
        attribute_targets = attribute_targets.masked_fill(is_hidden, UNLABELED)
        run.initialize_weights(images)
        with autocast():
            targets = torch.cat([identity_targets[labeled], *([run_teacher(synthetic)] if synthetic_count else [])])
            outputs = run_network(images)
        targets = functional.pad(targets, (0, 0, 0, rotated_count))
        if run.take_step(run_losses(outputs, targets, dataset.get_age_kernels(labeled), attribute_targets)):
            print_validation(network, dataset, identity_targets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, help="the shards of prepare_faces.py")
    parser.add_argument("teacher_file", type=Path, help="MobileFaceNet's ONNX file")
    parser.add_argument("--width", type=int, default=40 if HAS_GPU else 32, help="channels of the first stage")
    if HAS_GPU:
        add_run_arguments(parser, minutes=20, batch_size=1024, learning_rate=5e-3, weight_decay=0.1)
    else:
        add_run_arguments(parser, minutes=480, batch_size=128, learning_rate=3e-3, weight_decay=0.1)
    train(parser.parse_args())
