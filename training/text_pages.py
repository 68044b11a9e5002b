"""Renders pages of random words, as negative examples for both networks.

It needs TrueType fonts under /usr/share/fonts and a word list at /usr/share/dict/words.
"""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

PAGE_COUNT = 130
FONT_SIZES = (11, 12, 14, 16, 18, 20, 24, 30, 40, 56)


def render_page(seed: int, words: list[str], font_files: list[Path]) -> Image.Image:
    generator = random.Random(seed)
    colors = [tuple(generator.randint(*levels) for _ in range(3)) for levels in ((205, 255), (0, 70))]
    background, foreground = colors[::-1] if generator.random() < 0.25 else colors
    image, size = Image.new("RGB", (900, 700), background), generator.choice(FONT_SIZES)
    font = ImageFont.truetype(generator.choice(font_files), size)
    for y in range(8, image.height, round(size * generator.uniform(1, 1.6))):
        position = (generator.randint(5, 30), y)
        ImageDraw.Draw(image).text(position, " ".join(generator.choices(words, k=22)), foreground, font)
    return image.filter(ImageFilter.GaussianBlur(max(0, generator.uniform(-2, 1.2))))


def write_text_pages(output_directory: Path, page_step: int) -> list[str]:
    """Writes every `page_step`th page that does not exist yet, and returns the files."""
    words = [word for word in Path("/usr/share/dict/words").read_text().split() if word.isalpha() and len(word) < 9]
    font_files = sorted(Path("/usr/share/fonts").rglob("*.ttf"))
    output_directory.mkdir(parents=True, exist_ok=True)
    page_files = {seed: output_directory / f"{seed:03d}.jpg" for seed in range(0, PAGE_COUNT, page_step)}
    for seed, page_file in page_files.items():
        if not page_file.exists():
            render_page(seed, words, font_files).save(page_file, quality=85)
    return [str(page_file) for page_file in page_files.values()]
