"""The captions of movies and scenes, where and as the original has them."""

from coney.client.render.canvas import LINE_HEIGHT, Canvas

# Down the picture, size, colour, and the share of the width that a line may take.
_ORDINARY, _TITLE = (0.75, 28, (178 / 255,) * 3, 0.7), (0.5, 34, (134 / 255, 26 / 255, 26 / 255), 0.9)
_MOST_LINES = 8


def draw_caption(canvas: Canvas, text: str, is_title: bool, alpha: float = 1.0) -> None:
    down, size, (red, green, blue), share = _TITLE if is_title else _ORDINARY
    lines = canvas.wrap(text, size, share * min(canvas.width, canvas.height * 4 / 3))[:_MOST_LINES]
    for row, line in enumerate(lines):
        top = canvas.height * down + (row - len(lines) / 2) * size * LINE_HEIGHT
        canvas.text(line, canvas.width / 2, top, size, (red, green, blue, alpha), 0.5, outline=0.8)
