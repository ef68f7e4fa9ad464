"""The game's font, and fallbacks for names with letters that it lacks."""

from collections.abc import Iterator
from functools import cache, lru_cache

import fontpkg_fredoka
import fontpkg_noto_sans
import pygame.freetype
import pygame.sysfont

_MEDIUM, _SEMIBOLD = 3, 4
"""Named instances of the variable font."""
_SYSTEM_FONTS = (
    *(
        "microsoftyahei",
        "malgungothic",
        "nirmalaui",
        "segoeui",
        "pingfangsc",
        "hiraginosansgb",
        "arialunicode",
    ),
    *(
        "applesdgothicneo",
        "notosanscjksc",
        "notosanscjkjp",
        "wenquanyimicrohei",
        "droidsansfallback",
        "dejavusans",
    ),
)


@cache
def _open(file: str, instance: int = 0) -> pygame.freetype.Font:
    pygame.freetype.init()
    font = pygame.freetype.Font(file, font_index=instance << 16, ucs4=True)
    font.origin = True
    return font


def _fonts(bold: bool) -> Iterator[pygame.freetype.Font]:
    yield _open(str(next((fontpkg_fredoka.ROOT / "files").glob("*.ttf"))), _SEMIBOLD if bold else _MEDIUM)
    yield _open(
        str(
            next(
                file for file in (fontpkg_noto_sans.ROOT / "files").glob("*.ttf") if "Italic" not in file.name
            )
        )
    )
    yield from map(_open, filter(None, map(pygame.sysfont.match_font, _SYSTEM_FONTS)))


@lru_cache(1024)
def font_for(text: str, bold: bool) -> pygame.freetype.Font:
    """The first font that has every letter of `text`, or else the game's own."""
    letters = "".join(text.split())
    return next((font for font in _fonts(bold) if all(font.get_metrics(letters, 20))), next(_fonts(bold)))
