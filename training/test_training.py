"""Trains both networks for a few steps on generated data, and checks their targets and their ONNX exports."""

import argparse
import json

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image
from torch import nn

import train_detector
import train_face_network
from detector import Detector
from detector_dataset import CROP_SIZE, create_targets
from export import export_detector, export_face_network
from face_network import FaceNetwork
from prepare_faces import create_labels, write_shards
from teacher import Teacher
from warm_start import load_exported_weights


def create_noise_image(seed, size):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (size, size, 3), np.uint8))


def create_arguments(directory, **others):
    settings = {
        "minutes": 0.01,
        "batch_size": 8,
        "learning_rate": 1e-3,
        "weight_decay": 0.1,
        "seed": 0,
        "initial_weights": None,
    }
    return argparse.Namespace(data_directory=directory, checkpoint_file=directory / "run.pt", **settings | others)


def assert_outputs_close(exported, outputs):
    for actual, expected in zip(exported, outputs, strict=True):
        np.testing.assert_allclose(actual, expected.detach()[:, : actual.shape[1]], atol=0.02)


def assert_export_matches(network, checkpoint_file, onnx_file, input_size):
    checkpoint = torch.load(checkpoint_file)
    assert checkpoint["progress"] >= 1
    network.load_state_dict(checkpoint["network"])
    images = torch.rand(1, 3, input_size, input_size) * 2 - 1
    exported = onnxruntime.InferenceSession(onnx_file).run(None, {"image": images.numpy()})
    assert_outputs_close(exported, network.eval()(images))

    with torch.no_grad():
        for parameter in network.parameters():
            parameter.normal_()
    load_exported_weights(network, onnx_file, torch.rand(8, 3, input_size, input_size) * 2 - 1)
    assert_outputs_close(exported, network.eval()(images))


def test_face_network_trains_and_exports(tmp_path):
    rows = [{"age": str(5 * i), "gender": ("female", "male")[i % 2], "smiling": "yes"} for i in range(16)]
    for name, weight in (("train", 1), ("dev", 0)):
        examples = [(create_noise_image(i, 128), create_labels(row, weight)) for i, row in enumerate(rows)]
        write_shards(tmp_path, name, examples, 70)
    teacher = nn.Sequential(nn.Conv2d(3, 4, 16, 16), nn.ReLU(), nn.Conv2d(4, 128, 7))
    teacher_file = tmp_path / "teacher.onnx"
    torch.onnx.export(teacher, (torch.zeros(1, 3, 112, 112),), teacher_file, input_names=["input"], dynamo=False)
    graph, images = Teacher(teacher_file), torch.rand(2, 3, 112, 112)
    torch.testing.assert_close(graph.run_graph(images), graph.run_session(images), atol=1e-4, rtol=0)
    arguments = create_arguments(tmp_path, teacher_file=teacher_file, width=8, batch_size=64)

    train_face_network.train(arguments)
    export_face_network(arguments.checkpoint_file, tmp_path / "face-network.onnx")

    assert_export_matches(FaceNetwork(8), arguments.checkpoint_file, tmp_path / "face-network.onnx", 112)


def test_detector_trains_and_exports(tmp_path):
    create_noise_image(0, 256).save(tmp_path / "image.png")
    faces = [[100, 100, 40, 50, 110, 118, 130, 118, 120, 128, 112, 138, 128, 138], [20, 20, 30, 30] + [None] * 10]
    (tmp_path / "annotations.json").write_text(json.dumps([{"file": "image.png", "weight": 1, "faces": faces}]))
    arguments = create_arguments(tmp_path, workers=0)

    train_detector.train(arguments)
    export_detector(arguments.checkpoint_file, tmp_path / "detector.onnx")

    assert_export_matches(Detector(), arguments.checkpoint_file, tmp_path / "detector.onnx", 96)


def test_cell_targets_encode_box_relative_to_cell_center():
    targets = create_targets(16, np.array([[44.0, 24.0]]), np.array([[32.0, 48.0]]), np.full((1, 5, 2), np.nan))

    positive_cell = 1 * (CROP_SIZE // 16) + 2
    assert np.flatnonzero(targets[:, 0] == 1).tolist() == [positive_cell]
    assert targets[positive_cell, 1:5].tolist() == pytest.approx([0.25, 0, np.log(2), np.log(3)], abs=1e-3)
