"""Draws every pose of every taught sound on one sheet, for checking a `mouth.toml` by eye."""

import argparse
import math
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import Clock
from roarbit.play.draw.mouth.picture import MouthPicture
from roarbit_scoring.phonetics.sounds import taught_sounds
from roarbit_scoring.phonetics.teaching import mouth_of

CELL = (480, 320)
COLUMNS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", help="the PNG file to write")
    parser.add_argument("sounds", nargs="*", default=taught_sounds())
    options = parser.parse_args()
    pygame.display.set_mode(CELL)
    found = {pose: (sound, name) for sound in options.sounds for name, pose in mouth_of(sound).poses.items()}
    poses = [(*where, pose) for pose, where in found.items()]
    sheet = pygame.Surface((CELL[0] * COLUMNS, CELL[1] * math.ceil(len(poses) / COLUMNS)))
    for at, (sound, name, pose) in enumerate(poses):
        canvas = Canvas(pygame.Surface((1280, 720)))
        MouthPicture(pygame.FRect((0, 0), CELL)).draw(canvas, Clock(), pose)
        canvas.text(f"{sound}: {name}", (20, 12), 20, left=True)
        sheet.blit(canvas.surface, (at % COLUMNS * CELL[0], at // COLUMNS * CELL[1]), ((0, 0), CELL))
    pygame.image.save(sheet, options.sheet)


if __name__ == "__main__":
    main()
