"""Draws every word's picture as the game does, to check that a child would name it with that word."""

import argparse
from pathlib import Path

import pygame

from roarbit.practice.content.pictures import picture_file, pictured_words

COLUMNS, ROWS = 14, 9
PICTURE_PX, LABEL_PX = 100, 18


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    pygame.font.init()
    font = pygame.font.Font(None, LABEL_PX + 2)
    words = list(pictured_words().items())
    for page, first in enumerate(range(0, len(words), COLUMNS * ROWS), start=1):
        sheet = pygame.Surface((COLUMNS * PICTURE_PX, ROWS * (PICTURE_PX + LABEL_PX)))
        sheet.fill("ivory")
        for index, (word, name) in enumerate(words[first : first + COLUMNS * ROWS]):
            left, top = index % COLUMNS * PICTURE_PX, index // COLUMNS * (PICTURE_PX + LABEL_PX)
            sheet.blit(
                pygame.image.load_sized_svg(str(picture_file(name)), (PICTURE_PX, PICTURE_PX)), (left, top)
            )
            label = font.render(word, True, "black")
            sheet.blit(label, label.get_rect(midtop=(left + PICTURE_PX // 2, top + PICTURE_PX)))
        pygame.image.save(sheet, folder / f"pictures-{page}.png")


if __name__ == "__main__":
    main()
