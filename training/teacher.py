"""The network whose identity embedding the face network distills."""

from pathlib import Path

import onnx
import onnxruntime
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional


class Teacher(nn.Module):
    """Runs the MobileFaceNet ONNX graph, in PyTorch on a GPU. Maps RGB in [0, 1] to unit-length embeddings."""

    def __init__(self, onnx_file: Path):
        super().__init__()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        self.session = onnxruntime.InferenceSession(onnx_file, options, ["CPUExecutionProvider"])
        graph = onnx.load(onnx_file).graph
        weights = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
        nodes = [node for node in graph.node if node.op_type not in ("Constant", "Reshape")]
        self.steps = [(node.op_type, list(node.input), node.output[0]) for node in nodes]
        self.convs = nn.ModuleDict()
        for node in (node for node in nodes if node.op_type == "Conv"):
            settings = {item.name: onnx.helper.get_attribute_value(item) for item in node.attribute}
            weight, groups = weights[node.input[1]], settings["group"]
            conv = nn.Conv2d(
                weight.shape[1] * groups, weight.shape[0], settings["kernel_shape"], settings["strides"],
                settings["pads"][:2], groups=groups,
            )  # fmt: skip
            conv.load_state_dict({"weight": weight, "bias": weights[node.input[2]]})
            self.convs[node.output[0]] = conv
        self.mean = nn.Buffer(torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1))
        self.std = nn.Buffer(torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1))

    def forward(self, images: Tensor) -> Tensor:
        inputs = (images - self.mean) / self.std
        outputs = self.run_graph(inputs) if images.is_cuda else self.run_session(inputs)
        return functional.normalize(outputs.flatten(1).float())

    def run_session(self, images: Tensor) -> Tensor:
        """On the CPU, ONNX Runtime is twice as fast as PyTorch."""
        return torch.cat([torch.tensor(self.session.run(None, {"input": x[None]})[0]) for x in images.numpy()])

    def run_graph(self, images: Tensor) -> Tensor:
        values = {"input": images.contiguous(memory_format=torch.channels_last)}
        for operator, inputs, output in self.steps:
            operand = values[inputs[0]]
            if operator == "Conv":
                values[output] = self.convs[output](operand)
            elif operator == "Add":
                values[output] = operand + values[inputs[1]]
            else:
                values[output] = operand.clamp(0, {"Clip": 6, "Relu": None}[operator])
        return values[self.steps[-1][2]]
