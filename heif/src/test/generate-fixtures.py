"""Encodes the test files from a 144x200 region of the portrait.

Usage: python generate-fixtures.py LIBHEIF, where LIBHEIF is the shared library of libheif 1.19 or later with x265.
Also requires NumPy, Pillow, ImageMagick, avifenc and heif-enc. The committed files are from libavif 0.11, heif-enc 1.15
and libheif 1.23.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

TEST_DIRECTORY = Path(__file__).resolve().parent
OUTPUT_DIRECTORY = TEST_DIRECTORY / "resources/dev/mien/heif"
PORTRAIT = TEST_DIRECTORY.parents[2] / "core/src/test/resources/dev/mien/testing/portrait.jpg"
COLORSPACE_RGB = 1
INTERLEAVED_RGB = 10

AVIFENC_OPTIONS = {
    "bt709-limited.avif": "color.png --yuv 420 --cicp 1/13/1 --range limited",
    "bt2020-10-bit.avif": "color.png --yuv 422 --cicp 9/13/9 --range limited --depth 10",
    "identity-12-bit.avif": "color.png --yuv 444 --cicp 1/13/0 --depth 12",
    "ycgco.avif": "color.png --yuv 444 --cicp 1/13/8",
    "gray-limited.avif": "color.png --yuv 400 --range limited",
    "pq.avif": "pq.png --yuv 444 --cicp 1/16/1 --depth 10 --min 10 --max 14",
    "animated.avif": "color.png black.png --yuv 420",
    "alpha-grid.avif": "alpha.png --yuv 420 --grid 2x2 --crop 10,20,120,160",
    "premultiplied.avif": "alpha.png --yuv 444 --premultiply",
    "transformed.avif": "color.png --yuv 420 --crop 10,20,120,160 --irot 1 --imir 1 --exif exif.bin",
}
HEIF_ENC_OPTIONS = {
    "plain.heic": "color.png --thumb 64",
    "10-bit.heic": "color-16-bit.png --bit-depth 10",
    "alpha.heic": "alpha.png",
}


class HeifError(ctypes.Structure):
    _fields_ = [("code", ctypes.c_int), ("subcode", ctypes.c_int), ("message", ctypes.c_char_p)]


def create_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x8769] = {0x9003: "1999:07:23 04:31:00"}
    exif[0x8825] = {1: "N", 2: (28.0, 30.0, 0.0), 3: "W", 4: (80.0, 45.0, 0.0)}
    return exif.tobytes()


def encode_pq(srgb):
    """Converts sRGB in [0, 1] to SMPTE ST 2084, with white at 203 cd/m2."""
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    power = (linear * 203 / 10000) ** (2610 / 16384)
    return ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)


def write_16_bit_png(name, samples):
    height, width, _ = samples.shape
    Path("samples.ppm").write_bytes(b"P6 %d %d 65535\n" % (width, height) + (samples * 65535).astype(">u2").tobytes())
    subprocess.run(["convert", "samples.ppm", f"PNG48:{name}"], check=True)


class HeicWriter:
    """Calls libheif for what heif-enc 1.15 cannot write."""

    def __init__(self, library_path):
        self.library = ctypes.CDLL(library_path)
        self.context = self.get_pointer("heif_context_alloc")
        self.options = self.get_pointer("heif_encoding_options_alloc")
        self.encoder = ctypes.c_void_p()
        self.call("heif_context_get_encoder_for_format", self.context, 1, ctypes.byref(self.encoder))
        self.call("heif_encoder_set_lossy_quality", self.encoder, 40)

    def get_pointer(self, name, *arguments):
        function = getattr(self.library, name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def call(self, name, *arguments):
        function = getattr(self.library, name)
        function.restype = HeifError
        error = function(*arguments)
        if error.code != 0:
            raise RuntimeError(f"{name}: {error.message.decode()}")

    def create_image(self, rgb):
        height, width, _ = rgb.shape
        image, stride = ctypes.c_void_p(), ctypes.c_int()
        self.call("heif_image_create", width, height, COLORSPACE_RGB, INTERLEAVED_RGB, ctypes.byref(image))
        self.call("heif_image_add_plane", image, INTERLEAVED_RGB, width, height, 8)
        plane = self.get_pointer("heif_image_get_plane", image, INTERLEAVED_RGB, ctypes.byref(stride))
        for y in range(height):
            ctypes.memmove(plane.value + y * stride.value, rgb[y].tobytes(), 3 * width)
        return image

    def write_limited_range(self, rgb, path):
        """Writes the BT.709 matrix and the limited range into the bitstream and into an nclx property."""
        profile = self.get_pointer("heif_nclx_color_profile_alloc")
        self.call("heif_nclx_color_profile_set_matrix_coefficients", profile, 1)
        ctypes.c_uint8.from_address(profile.value + 16).value = 0  # full_range_flag
        ctypes.c_void_p.from_address(self.options.value + 8).value = profile.value  # output_nclx_profile
        self.call("heif_context_encode_image", self.context, self.create_image(rgb), self.encoder, self.options, None)
        self.call("heif_context_write_to_file", self.context, bytes(path))

    def write_grid(self, rgb, path):
        """Writes what a phone does: tiles that overhang the image, rotated by both irot and EXIF."""
        context, grid, exif = self.context, ctypes.c_void_p(), create_exif()
        self.call("heif_context_add_grid_image", context, 144, 200, 3, 4, self.options, ctypes.byref(grid))
        padded = np.pad(rgb, ((0, 56), (0, 48), (0, 0)), mode="edge")
        for row, column in np.ndindex(4, 3):
            tile = self.create_image(padded[64 * row : 64 * row + 64, 64 * column : 64 * column + 64])
            self.call("heif_context_add_image_tile", context, grid, column, row, tile, self.encoder)
        self.call("heif_context_set_primary_image", context, grid)
        grid_id = self.library.heif_image_handle_get_item_id(grid)
        irot = int.from_bytes(b"irot", "big")
        self.call("heif_item_add_raw_property", context, grid_id, irot, None, bytes([3]), ctypes.c_size_t(1), 1, None)
        self.call("heif_context_add_exif_metadata", context, grid, exif, len(exif))
        self.call("heif_context_write_to_file", context, bytes(path))


def main():
    library_path = os.path.abspath(sys.argv[1])
    rgb = np.asarray(Image.open(PORTRAIT).crop((70, 60, 214, 260)))
    alpha = np.broadcast_to(np.clip(2 * np.arange(144), 0, 255).astype(np.uint8), (200, 144))
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        Image.fromarray(rgb).save("color.png")
        Image.fromarray(0 * rgb).save("black.png")
        Image.fromarray(np.dstack([rgb, alpha])).save("alpha.png")
        write_16_bit_png("color-16-bit.png", rgb / 255)
        write_16_bit_png("pq.png", encode_pq(rgb / 255))
        Path("exif.bin").write_bytes(create_exif().removeprefix(b"Exif\0\0"))
        for name, options in AVIFENC_OPTIONS.items():
            command = ["avifenc", "--min", "24", "--max", "30", *options.split(), "-o", OUTPUT_DIRECTORY / name]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        for name, options in HEIF_ENC_OPTIONS.items():
            subprocess.run(["heif-enc", "-q", "40", *options.split(), "-o", OUTPUT_DIRECTORY / name], check=True)
    HeicWriter(library_path).write_grid(rgb, OUTPUT_DIRECTORY / "grid.heic")
    HeicWriter(library_path).write_limited_range(rgb, OUTPUT_DIRECTORY / "bt709-limited.heic")


if __name__ == "__main__":
    main()
