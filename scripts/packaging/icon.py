"""Draws Jamscope.icns, with Pillow. Run it when app/src/theme/icon.rs or the dark palette changes."""

from pathlib import Path

from PIL import Image, ImageDraw

# The window icon's rounded boxes: middle, half size, corner radius and colour.
SHAPES = [
    (64, 64, 60, 60, 26, "#181c22"),
    (66, 30, 7, 17, 4, "#9aa5b5"),
    (66, 98, 7, 17, 4, "#9aa5b5"),
    (37, 49, 14, 14, 14, "#ff9838"),
    (37, 79, 14, 14, 14, "#ff9838"),
    (94, 64, 14, 14, 14, "#5ab0f5"),
]
SIDE = 4096
# The tile of a macOS icon takes 824 of its 1024 pixels.
SCALE = SIDE * 824 / 1024 / 120

image = Image.new("RGBA", (SIDE, SIDE))
for x, y, across, down, radius, colour in SHAPES:
    box = [round(SIDE / 2 + (at - 64) * SCALE) for at in (x - across, y - down, x + across, y + down)]
    ImageDraw.Draw(image).rounded_rectangle(box, round(radius * SCALE), colour)
image.reduce(4).save(Path(__file__).with_name("Jamscope.icns"))
