"""Reads the labeled data sets, and runs ExportFaces.java to locate and align their faces."""

import argparse
import base64
import csv
import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

CROP_SIZE = 128
Box = list[float]
Row = dict[str, str]


def is_train(row: Row) -> bool:
    return row["split"] == "train"


def compute_overlap(first: Box, second: Box) -> tuple[float, float]:
    """Returns the intersection of two (x, y, width, height) boxes over their union, and over the smaller box."""
    width, height = (min(first[i] + first[i + 2], second[i] + second[i + 2]) - max(first[i], second[i]) for i in (0, 1))
    intersection, areas = max(width, 0) * max(height, 0), (first[2] * first[3], second[2] * second[3])
    return intersection / (sum(areas) - intersection), intersection / min(areas)


@dataclass(frozen=True)
class SourceData:
    """The command-line arguments of both preparation programs."""

    data_directory: Path
    class_path: str
    yunet_file: Path
    output_directory: Path
    row_step: int

    @staticmethod
    def parse_arguments(description: str | None) -> "SourceData":
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("data_directory", type=Path, help="has a directory with a labels.csv for each data set")
        parser.add_argument("class_path", help="Mien's jars, for ExportFaces.java")
        parser.add_argument("yunet_file", type=Path, help="YuNet's ONNX file")
        parser.add_argument("output_directory", type=Path)
        parser.add_argument("--row-step", type=int, default=1, help="takes every Nth image, for a smoke test")
        return SourceData(**vars(parser.parse_args()))

    def read_rows(self, name: str, includes: Callable[[Row], bool]) -> list[Row]:
        return self.read_all_rows(name, includes)[:: self.row_step]

    def read_all_rows(self, name: str, includes: Callable[[Row], bool]) -> list[Row]:
        directory = self.data_directory / name
        with (directory / "labels.csv").open(encoding="utf-8") as table:
            return [row | {"file": str(directory / row["file"])} for row in csv.DictReader(table) if includes(row)]

    def read_wider_boxes(self) -> dict[str, list[Box]]:
        """Returns the boxes of each training photo. Every 12th photo, from index 1, is held out for the threshold."""
        boxes: dict[str, list[Box]] = {}
        for row in self.read_all_rows("wider", is_train):
            box = [float(row[name]) for name in ("x", "y", "width", "height")]
            boxes.setdefault(row["file"], []).extend([box] if box[2] * box[3] > 0 else [])
        return dict([item for index, item in enumerate(boxes.items()) if index % 12 != 1][:: self.row_step])

    def read_background_files(self) -> list[str]:
        """Returns the training backgrounds with an even index. The others are held out for the threshold."""
        return [row["file"] for row in self.read_all_rows("backgrounds", is_train)][:: 2 * self.row_step]

    def export_faces(self, files: Iterable[str], mode: str, min_face: float) -> Iterator[tuple[str, Box, Image.Image]]:
        """Yields each face's file, its box followed by its landmarks, and its aligned crop."""
        program = str(Path(__file__).with_name("ExportFaces.java"))
        command = ["java", "--add-modules=jdk.incubator.vector", "-cp", self.class_path, program]
        command += [str(self.yunet_file), mode, str(min_face)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdin and process.stdout
            process.stdin.write("\n".join(files))
            process.stdin.close()
            for line in process.stdout:
                file, coordinates, pixels = line.split("\t")
                crop = Image.frombytes("RGB", (CROP_SIZE, CROP_SIZE), base64.b64decode(pixels))
                yield file, [round(float(value), 1) for value in coordinates.split()], crop
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
