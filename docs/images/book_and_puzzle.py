"""Draws book-and-puzzle.png. Run it in the folder where the README's two commands were run."""

from pathlib import Path

from PIL import Image, ImageOps
from pypdfium2 import PdfDocument

HEIGHT, GAP = 640, 28
BLEED, TRIM_WIDTH = 9, 7 * 72  # Points.
CROSSWORD_PAGE, MAZE_PAGE = 10, 33


def picture(pdf, number=1, *, is_cover=False):
    page = PdfDocument(pdf)[number - 1]
    crop = (page.get_width() - BLEED - TRIM_WIDTH, BLEED, BLEED, BLEED) if is_cover else (0,) * 4
    image = page.render(scale=3, crop=crop).to_pil().convert("RGB")
    fitted = ImageOps.contain(image, (2 * HEIGHT, HEIGHT), Image.Resampling.LANCZOS)
    return ImageOps.expand(fitted, 1, "#999999")


def main():
    with_gaps = [
        (picture("cover.pdf", is_cover=True), GAP // 2),
        (picture("book.pdf", CROSSWORD_PAGE), GAP // 2),
        (picture("book.pdf", MAZE_PAGE), 2 * GAP),
        (picture("puzzle.pdf"), GAP),
    ]
    width = GAP + sum(image.width + gap for image, gap in with_gaps)
    sheet, left = Image.new("RGB", (width, HEIGHT + 2 * GAP), "#eeece6"), GAP
    for image, gap in with_gaps:
        sheet.paste(image, (left, GAP))
        left += image.width + gap
    sheet.quantize(255, dither=Image.Dither.NONE).save(
        Path(__file__).with_name("book-and-puzzle.png"), optimize=True
    )


if __name__ == "__main__":
    main()
