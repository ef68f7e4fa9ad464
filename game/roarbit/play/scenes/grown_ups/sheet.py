"""The look of every screen that is meant to be read."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.play.shell.scene import Scene

SHEET = FRect(130, 28, 1020, 640)
LEFT, RIGHT = SHEET.left + 50, SHEET.right - 50
WIDTH = RIGHT - LEFT


def action_rect(slot: int, width: float = 250) -> FRect:
    """The places for buttons at the foot of the sheet, counted from the right."""
    return FRect(RIGHT - width - slot * (width + 16), SHEET.bottom - 100, width, 72)


def write(
    canvas: Canvas,
    text: str,
    y: float,
    *,
    size: float = 26,
    ink: str = "ink",
    bold: bool = False,
    tall: float = 130,
) -> FRect:
    return canvas.text(text, (LEFT, y), size, ink, fit=(WIDTH, tall), bold=bold, left=True)


class Sheet(Scene):
    title = ""

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(SHEET, "sheet", radius=36)
        if self.title:
            write(canvas, self.title, SHEET.top + 28, size=42, bold=True, tall=56)
