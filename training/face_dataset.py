"""Loads aligned crops and their labels.

A shard is NAME.webp, a 32x32 mosaic of 128x128 crops in row order, and NAME.json, one label object per crop. A label
object has `weight` (its sampling weight; 0 for validation), and any of `age`, `age_min` with `age_max`, and ATTRIBUTES.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from face_network import AGE_COUNT, ATTRIBUTES
from prepare_faces import MOSAIC_COLUMNS
from source_data import CROP_SIZE

UNLABELED = -1


@dataclass(frozen=True)
class Dataset:
    sources: np.ndarray
    crops: Tensor
    weights: Tensor
    attributes: Tensor
    age_min: Tensor
    age_max: Tensor

    def get_crops(self, indices: Tensor) -> Tensor:
        return self.crops[indices].float() / 255

    def get_age_kernels(self, indices: Tensor) -> Tensor:
        """Returns, for each age, 1 inside the labeled range and a Gaussian fall-off for label noise outside it."""
        ages = torch.arange(AGE_COUNT, device=indices.device)
        low, high = self.age_min[indices, None], self.age_max[indices, None]
        distance = (low - ages).clamp(min=0) + (ages - high).clamp(min=0)
        return torch.exp(-0.5 * (distance / (0.5 + 0.04 * low.clamp(min=0))) ** 2) * (low != UNLABELED)


def read_labels(mosaic_file: Path) -> list[dict[str, Any]]:
    source = mosaic_file.stem.rsplit("-", 1)[0]
    return [row | {"source": source} for row in json.loads(mosaic_file.with_suffix(".json").read_text())]


def read_crops(mosaic_file: Path, output: Tensor) -> None:
    mosaic = torch.from_numpy(np.array(Image.open(mosaic_file).convert("RGB")))
    tiles = mosaic.view(MOSAIC_COLUMNS, CROP_SIZE, MOSAIC_COLUMNS, CROP_SIZE, 3).permute(0, 2, 4, 1, 3)
    output.copy_(tiles.flatten(0, 1)[: len(output)])


def allocate_crops(count: int, data_directory: Path, device: str) -> Tensor:
    """On the CPU, the crops are mapped from a temporary file, so that their 8 GB need not stay in memory."""
    shape = (count, 3, CROP_SIZE, CROP_SIZE)
    if device != "cpu":
        return torch.empty(shape, dtype=torch.uint8, device=device)
    with TemporaryFile(dir=data_directory) as file:
        return torch.from_numpy(np.memmap(file, np.uint8, "w+", shape=shape))


def load_dataset(data_directory: Path, device: str) -> Dataset:
    mosaic_files = sorted(data_directory.rglob("*.webp"))
    shard_labels = [read_labels(mosaic_file) for mosaic_file in mosaic_files]
    rows = [row for labels in shard_labels for row in labels]
    crops = allocate_crops(len(rows), data_directory, device)
    with ThreadPoolExecutor() as executor:
        list(executor.map(read_crops, mosaic_files, crops.split([len(labels) for labels in shard_labels])))

    def create_tensor(values: list[Any]) -> Tensor:
        return torch.tensor(values, dtype=torch.float32, device=device)

    return Dataset(
        sources=np.array([row["source"] for row in rows]),
        crops=crops,
        weights=create_tensor([row["weight"] for row in rows]),
        attributes=create_tensor([[({"face": 1} | row).get(name, UNLABELED) for name in ATTRIBUTES] for row in rows]),
        age_min=create_tensor([row.get("age_min", row.get("age", UNLABELED)) for row in rows]),
        age_max=create_tensor([row.get("age_max", row.get("age", UNLABELED)) for row in rows]),
    )
