"""Exports a checkpoint to ONNX, with batch normalization folded and convolution weights stored as float16."""

import argparse
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from detector import STRIDES, Detector
from face_network import EXPORTED_ATTRIBUTES, IMAGE_SIZE, FaceNetwork

FACE_OUTPUTS = ["identity", "features", "age", "attributes"]
DETECTOR_OUTPUTS = [f"stride_{stride}" for stride in STRIDES]


def store_weights_as_float16(graph: onnx.GraphProto) -> None:
    for tensor in graph.initializer:
        name, values = tensor.name, numpy_helper.to_array(tensor)
        if values.ndim == 4:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}_float16"))
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))


def write_onnx(
    network: nn.Module, input_size: int, outputs: list[str], dynamic_axes: dict[str, dict[int, str]], output_file: Path
) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, input_size, input_size),),
        str(output_file),
        input_names=["image"],
        output_names=outputs,
        dynamic_axes=dynamic_axes,
        opset_version=11,
        dynamo=False,
    )
    model = onnx.load(output_file)
    store_weights_as_float16(model.graph)
    onnx.checker.check_model(model)
    onnx.save(model, output_file)


def export_face_network(checkpoint_file: Path, output_file: Path) -> None:
    checkpoint = torch.load(checkpoint_file, map_location="cpu")
    network = FaceNetwork(checkpoint["width"])
    network.load_state_dict(checkpoint["network"])
    head, count = network.attribute_head, len(EXPORTED_ATTRIBUTES)
    head.weight, head.bias = nn.Parameter(head.weight[:count].clone()), nn.Parameter(head.bias[:count].clone())
    dynamic_axes = {name: {0: "batch"} for name in ["image", *FACE_OUTPUTS]}
    write_onnx(network, IMAGE_SIZE, FACE_OUTPUTS, dynamic_axes, output_file)


def export_detector(checkpoint_file: Path, output_file: Path) -> None:
    detector = Detector()
    detector.load_state_dict(torch.load(checkpoint_file, map_location="cpu")["network"])
    write_onnx(detector, 192, DETECTOR_OUTPUTS, {"image": {2: "height", 3: "width"}}, output_file)


if __name__ == "__main__":
    exporters = {"face-network": export_face_network, "detector": export_detector}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=exporters)
    parser.add_argument("checkpoint_file", type=Path)
    parser.add_argument("output_file", type=Path)
    arguments = parser.parse_args()
    exporters[arguments.network](arguments.checkpoint_file, arguments.output_file)
