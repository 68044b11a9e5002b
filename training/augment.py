"""Batched augmentation. Images are (batch, 3, height, width) RGB in [0, 1]."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from face_network import IMAGE_SIZE
from source_data import CROP_SIZE


def sample_uniform(images: Tensor, low: float, high: float, channels: int = 1) -> Tensor:
    """Returns one value per image, shaped to broadcast over its pixels."""
    return torch.rand(len(images), channels, 1, 1, device=images.device) * (high - low) + low


def sample_mask(images: Tensor, probability: float) -> Tensor:
    return (sample_uniform(images, 0, 1) < probability).float()


def create_coordinates(images: Tensor) -> tuple[Tensor, Tensor]:
    """Returns x and y of the output pixel centers in [-1, 1]."""
    axis = (torch.arange(IMAGE_SIZE, device=images.device) + 0.5) * (2 / IMAGE_SIZE) - 1
    return axis.view(1, 1, 1, -1), axis.view(1, 1, -1, 1)


def sample_smooth_noise(images: Tensor, channels: int, grid_size: int) -> Tensor:
    noise = torch.randn(len(images), channels, grid_size, grid_size, device=images.device)
    return functional.interpolate(noise, IMAGE_SIZE, mode="bilinear", align_corners=True)


def resample(crops: Tensor, x: Tensor, y: Tensor) -> Tensor:
    grid = torch.stack(torch.broadcast_tensors(x, y), dim=-1).squeeze(1) * (IMAGE_SIZE / CROP_SIZE)
    mode = "bicubic" if crops.is_cuda else "bilinear"
    return functional.grid_sample(crops, grid, mode=mode, padding_mode="border", align_corners=False)


def jitter_alignment(crops: Tensor, strength: Tensor) -> Tensor:
    """Cuts the network input from a crop, with landmark error, mirroring, and the edge replication of tight crops."""
    x, y = create_coordinates(crops)
    x = x * (1 - 2 * sample_mask(crops, 0.5))
    scale = 1 + sample_uniform(crops, -0.06, 0.06) * strength
    angle = sample_uniform(crops, -0.09, 0.09) * strength
    source_x = scale * (x * angle.cos() - y * angle.sin()) + sample_uniform(crops, -0.05, 0.05) * strength
    source_y = scale * (x * angle.sin() + y * angle.cos()) + sample_uniform(crops, -0.05, 0.05) * strength
    slack = 1 - sample_mask(crops, 0.15)
    right = sample_uniform(crops, 0.6, 1.1) + slack - 0.5 * sample_mask(crops, 0.1) * (1 - slack)
    source_x = source_x.clamp(-sample_uniform(crops, 0.6, 1.1) - slack, right)
    source_y = source_y.clamp(-sample_uniform(crops, 0.4, 1.0) - slack, sample_uniform(crops, 0.8, 1.1) + slack)
    return resample(crops, source_x, source_y)


def synthesize_identities(crops: Tensor) -> Tensor:
    """Creates new identities for distillation: each face is warped, then blended with the next one in the batch."""
    x, y = create_coordinates(crops)
    flow = sample_smooth_noise(crops, 2, 6) * sample_uniform(crops, 0, 0.045)
    warped = resample(crops, x * (1 - 2 * sample_mask(crops, 0.5)) + flow[:, :1], y + flow[:, 1:])
    weight = torch.sigmoid(
        sample_uniform(crops, -4, 0) + sample_smooth_noise(crops, 1, 4) * sample_uniform(crops, 0, 3)
    )
    return torch.lerp(warped, warped.roll(1, 0), weight).clamp(0, 1)


def add_occlusions(images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Draws masks, sunglasses and patches. Also returns which images got a mask, and which sunglasses."""
    x, y = create_coordinates(images)
    color = sample_uniform(images, 0, 0.9) + sample_uniform(images, -0.2, 0.2, 3)
    texture = color + sample_smooth_noise(images, 1, 12) * sample_uniform(images, 0, 0.12)
    has_mask, has_sunglasses = sample_mask(images, 0.04), sample_mask(images, 0.025)
    mask_top = sample_uniform(images, 0.02, 0.3) + sample_uniform(images, 0, 0.35) * x.abs()
    in_jaw = (x / sample_uniform(images, 0.62, 0.85)) ** 2 + ((y - 0.25) / 0.85) ** 2 < 1
    images = torch.lerp(images, texture, has_mask * (y > mask_top) * in_jaw)
    lens_x, lens_y = (
        (x.abs() - 0.33) / sample_uniform(images, 0.24, 0.33),
        (y + 0.06) / sample_uniform(images, 0.13, 0.23),
    )
    images = torch.lerp(images, texture * 0.2, has_sunglasses * (lens_x.abs() ** 3 + lens_y.abs() ** 3 < 1))
    in_columns = (x - sample_uniform(images, -1, 1)).abs() < sample_uniform(images, 0.1, 0.45)
    in_rows = (y - sample_uniform(images, -1, 1)).abs() < sample_uniform(images, 0.1, 0.45)
    patch = torch.lerp(texture, images.roll(2, 0).flip(2), sample_mask(images, 0.5))
    return torch.lerp(images, patch, sample_mask(images, 0.15) * in_columns * in_rows), has_mask, has_sunglasses


def create_gaussian_matrices(sigma: Tensor) -> Tensor:
    axis = torch.arange(IMAGE_SIZE, device=sigma.device)
    return torch.softmax(-0.5 * ((axis[:, None] - axis) / sigma) ** 2, dim=-1)


def change_sharpness(images: Tensor) -> Tensor:
    """Blurs 30% of the images by an anisotropic Gaussian, and sharpens 20% by an unsharp mask."""
    choice = sample_uniform(images, 0, 1)
    sigma = torch.where(choice < 0.3, 0.5 + 4.5 * sample_uniform(images, 0, 1) ** 2.5, sample_uniform(images, 0.6, 1.2))
    aspect = sample_uniform(images, -0.4, 0.4).exp()
    blurred = create_gaussian_matrices(sigma * aspect) @ images @ create_gaussian_matrices(sigma / aspect).mT
    weight = (choice < 0.3).float() - (choice > 0.8) * sample_uniform(images, 0, 1.2)
    return torch.lerp(images, blurred, weight).clamp(0, 1)


def change_exposure(images: Tensor) -> Tensor:
    """Changes saturation, gamma, contrast, white balance and lighting, underexposes 6%, and adds sensor noise."""
    gray = 0.299 * images[:, :1] + 0.587 * images[:, 1:2] + 0.114 * images[:, 2:]
    saturation = sample_uniform(images, 0.6, 1.3) * (1 - sample_mask(images, 0.12))
    strength = sample_uniform(images, 0, 1)
    images = torch.lerp(gray, images, saturation).clamp(1e-3, 1) ** (sample_uniform(images, -0.5, 0.5) * strength).exp()
    images = 0.45 + (images - 0.45) * (1 + sample_uniform(images, -0.5, 0.3) * strength)
    lighting = sample_uniform(images, -0.12, 0.12, 3) + 0.22 * sample_smooth_noise(images, 1, 3)
    underexposed = sample_mask(images, 0.06)
    images = images * (lighting * strength + underexposed * sample_uniform(images, -2.4, -0.7)).exp()
    noise_level = torch.maximum(sample_mask(images, 0.25), underexposed) * 0.05 * sample_uniform(images, 0, 1) ** 2
    noise = torch.randn_like(gray) + torch.randn_like(images) * sample_uniform(images, 0, 0.8)
    return (images + noise * noise_level).clamp(0, 1)


def add_jpeg_artifacts(images: Tensor) -> Tensor:
    """Quantizes the 8x8 DCT of the luminance in 15% of the images."""
    index = torch.arange(8, device=images.device)
    block = torch.cos((index + 0.5) * index[:, None] * math.pi / 8) * torch.where(index == 0, 0.125**0.5, 0.5)[:, None]
    dct = torch.kron(torch.eye(IMAGE_SIZE // 8, device=images.device), block)
    frequency = index.repeat(IMAGE_SIZE // 8)
    step = (1 + 0.45 * (frequency[:, None] + frequency)) * sample_uniform(images, 0.01, 0.14)
    coefficients = dct @ images.mean(1, keepdim=True) @ dct.T
    error = dct.T @ ((coefficients / step).round() * step - coefficients) @ dct
    return (images + error * sample_mask(images, 0.15)).clamp(0, 1)


def degrade(images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the degraded images, and the flags of `add_occlusions`."""
    images, has_mask, has_sunglasses = add_occlusions(images)
    images = add_jpeg_artifacts(change_exposure(change_sharpness(images)))
    return images, has_mask.flatten(), has_sunglasses.flatten()
