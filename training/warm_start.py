"""Initializes a network from an ONNX export, so that training can continue from the bundled weights."""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

FILTER_RMS = 0.08


def read_layers(onnx_file: Path) -> list[tuple[Tensor, Tensor]]:
    """Returns the weight and bias of each convolution and linear layer, in execution order."""
    graph = onnx.load(onnx_file).graph
    tensors = {
        tensor.name.removesuffix("_float16"): torch.tensor(numpy_helper.to_array(tensor)).float()
        for tensor in graph.initializer
    }
    return [(tensors[node.input[1]], tensors[node.input[2]]) for node in graph.node if node.op_type in ("Conv", "Gemm")]


@torch.no_grad()
def load_exported_weights(network: nn.Module, onnx_file: Path, images: Tensor) -> None:
    """Makes `network` compute the export's function. Outputs that the export lacks keep their initial weights.

    The export has batch normalization folded into its convolutions. This unfolds it with the statistics of `images`,
    and rescales each filter to FILTER_RMS, because Muon's step size is independent of a filter's norm.
    """
    layers = iter(read_layers(onnx_file))
    folded: list[tuple[Tensor, Tensor]] = []

    def load_layer(layer: Any, _: Any) -> None:
        weight, bias = (tensor.to(images.device) for tensor in next(layers))
        if layer.bias is None:
            scales = weight.flatten(1).square().mean(1).sqrt().clamp(min=1e-12) / FILTER_RMS
            layer.weight.copy_(weight / scales.view(-1, 1, 1, 1))
            folded.append((scales, bias))
        else:
            layer.weight[: len(weight)], layer.bias[: len(bias)] = weight, bias

    def load_normalization(layer: Any, inputs: tuple[Tensor]) -> None:
        scales, bias = folded.pop()
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        layer.running_mean.copy_(mean)
        layer.running_var.copy_(variance)
        layer.weight.copy_(scales * (variance + layer.eps).sqrt())
        layer.bias.copy_(scales * mean + bias)

    hooks = [
        layer.register_forward_pre_hook(load_normalization if isinstance(layer, nn.BatchNorm2d) else load_layer)
        for layer in network.modules()
        if isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm2d)
    ]
    network.eval()(images)
    network.train()
    for hook in hooks:
        hook.remove()
