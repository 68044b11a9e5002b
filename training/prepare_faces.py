"""Creates the face network's shards in OUTPUT_DIRECTORY/shards. A rerun skips the sources that are complete."""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

from PIL import Image

from source_data import CROP_SIZE, Box, Row, SourceData, compute_overlap, is_train
from text_pages import write_text_pages

MOSAIC_COLUMNS = 32
Labels = dict[str, float]
Example = tuple[Image.Image, Labels]


@dataclass(frozen=True)
class Source:
    """Rows of one data set. A `weight` of 0 marks validation data; `mode` and `min_face` go to ExportFaces."""

    name: str
    includes: Callable[[Row], bool]
    mode: str
    min_face: float
    weight: float
    webp_quality: int


def is_celeba_dev(row: Row) -> bool:
    """CelebA has no dev split, so the people whose number is a multiple of 10 are held out for calibration."""
    return is_train(row) and int(row["person"]) % 10 == 0


def is_celeba_train(row: Row) -> bool:
    return is_train(row) and not is_celeba_dev(row)


SOURCES = [
    Source("appa-dev", lambda row: row["split"] == "dev", "CENTER", 0.25, 0, 84),
    Source("fairface-dev", lambda row: row["split"] == "dev", "CROP", 0.4, 0, 76),
    Source("appa", is_train, "CENTER", 0.25, 4, 84),
    Source("mtfl", is_train, "CENTER", 0.3, 1.2, 76),
    Source("utkface", lambda row: row["fold"] != "0", "CROP", 0.4, 1.8, 84),
    Source("wiki", lambda row: row["fold"] != "0", "CENTER", 0.3, 0.6, 76),
    Source("fairface", is_train, "CROP", 0.4, 1, 73),
    Source("celeba-labeled", lambda row: is_celeba_train(row) and row["gender"] != "", "SINGLE", 0.14, 1.4, 74),
    Source("celeba-unlabeled", lambda row: is_celeba_train(row) and row["gender"] == "", "SINGLE", 0.14, 0.3, 72),
]


def create_labels(row: Row, weight: float) -> Labels:
    """Returns the label object of face_dataset.py. Ages under 20 and from 65 get a higher sampling weight."""
    labels: Labels = {name: int(value == "yes") for name, value in row.items() if value in ("yes", "no")}
    labels |= {name: float(row[name]) for name in ("age", "age_min", "age_max") if name in row}
    if row.get("gender"):
        labels["female"] = int(row["gender"] == "female")
    if "photo_year" in row and 10 <= (elapsed_years := int(row["photo_year"]) - int(row["birth_year"])) <= 100:
        labels["age"] = elapsed_years
    age = labels.get("age", labels.get("age_min", 30))
    return labels | {"weight": round(weight * (1.8 if age >= 65 else 1.3 if age < 20 else 1), 2)}


def write_shards(output_directory: Path, name: str, examples: Iterable[Example], webp_quality: int) -> None:
    """Consumes `examples` unless the source is complete. The quality varies, so that no one artifact is learned."""
    marker_file = output_directory / f"{name}.done"
    if marker_file.exists():
        return
    output_directory.mkdir(parents=True, exist_ok=True)
    for shard_index, shard in enumerate(batched(examples, MOSAIC_COLUMNS**2)):
        mosaic = Image.new("RGB", (CROP_SIZE * MOSAIC_COLUMNS, CROP_SIZE * MOSAIC_COLUMNS))
        for index, (crop, _) in enumerate(shard):
            mosaic.paste(crop, (index % MOSAIC_COLUMNS * CROP_SIZE, index // MOSAIC_COLUMNS * CROP_SIZE))
        mosaic_file = output_directory / f"{name}-{shard_index:03d}.webp"
        mosaic.save(mosaic_file, quality=webp_quality + (shard_index % 3 - 1) * 5, method=1)
        mosaic_file.with_suffix(".json").write_text(json.dumps([labels for _, labels in shard], separators=(",", ":")))
    marker_file.touch()
    print(f"wrote {name}", flush=True)


def label_faces(data: SourceData, source: Source) -> Iterator[Example]:
    rows = {row["file"]: row for row in data.read_rows(source.name.split("-")[0], source.includes)}
    for file, _, crop in data.export_faces(rows, source.mode, source.min_face):
        yield crop, create_labels(rows[file], source.weight)


def sample_background_crops(files: list[str], boxes: dict[str, list[Box]]) -> Iterator[Example]:
    generator = random.Random(1)
    for file in files:
        image = Image.open(file).convert("RGB")
        for _ in range(3):
            size = generator.uniform(min(image.size) / 20, min(image.size) / 2)
            x, y = (generator.uniform(0, side - size) for side in image.size)
            if all(compute_overlap([x, y, size, size], box)[1] < 0.1 for box in boxes.get(file, [])):
                yield image.resize((CROP_SIZE, CROP_SIZE), box=(x, y, x + size, y + size)), {"face": 0, "weight": 0.9}


def label_candidates(
    data: SourceData, files: list[str], boxes: dict[str, list[Box]], min_face: float
) -> Iterator[Example]:
    """Yields the locator's low-threshold candidates: faces if they match a box, and hard negatives if none."""
    for file, candidate, crop in data.export_faces(files, "CANDIDATES", min_face):
        overlaps = [compute_overlap(candidate, box) for box in boxes.get(file, [])]
        if any(iou > 0.45 for iou, _ in overlaps):
            yield crop, {"weight": 1}
        elif all(coverage < 0.15 for _, coverage in overlaps):
            yield crop, {"face": 0, "weight": 1.2}


def prepare_faces(data: SourceData) -> None:
    shard_directory = data.output_directory / "shards"
    for source in SOURCES:
        write_shards(shard_directory, source.name, label_faces(data, source), source.webp_quality)
    pages = write_text_pages(data.output_directory / "text", data.row_step)
    boxes, backgrounds = data.read_wider_boxes(), data.read_background_files()
    write_shards(shard_directory, "text", label_candidates(data, pages, boxes, 0.0125), 60)
    write_shards(shard_directory, "candidates", label_candidates(data, list(boxes)[::3] + backgrounds, boxes, 0.03), 74)
    write_shards(
        shard_directory, "backgrounds", sample_background_crops(list(boxes)[::2] + backgrounds[::2], boxes), 62
    )


if __name__ == "__main__":
    prepare_faces(SourceData.parse_arguments(__doc__))
