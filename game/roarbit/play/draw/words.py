"""A word as a child sees it."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas
from roarbit.practice import Ask, Prompt, Twin, picture_file
from roarbit.turns.player import Player
from roarbit_scoring.phonetics.sounds import teaching_of

_TEXT_SHARES = ((45, 0.68), (25, 0.52), (0, 0.26))
"""Pairs of a least number of letters, and the share of a card's height that such a text takes."""


def draw_word(
    canvas: Canvas, player: Player, word: Prompt | Twin, rect: FRect, *, written: bool, zoom: float = 1
) -> None:
    """A word's picture and spelling, inside `rect`."""
    picture = player.picture(word)
    share = next(share for letters, share in _TEXT_SHARES if len(word.text) >= letters) if picture else 0.8
    text_height = rect.height * (max(share, 0.38) if " " in word.text else share) * written
    if picture:
        side = min(rect.width, rect.height - text_height) * 0.9
        canvas.picture(
            picture, (rect.centerx, rect.top + (rect.height - text_height) / 2 + 6), side, zoom=zoom
        )
    if written:
        at = (rect.centerx, rect.bottom - text_height / 2 - rect.height * 0.06 if picture else rect.centery)
        marks = teaching_of(word.sound).letters if isinstance(word, Prompt) else ""
        size = rect.height * (0.18 if picture else 0.3)
        canvas.text(word.text, at, size, fit=(rect.width * 0.88, text_height), marks=marks, zoom=zoom)


def draw_saying(canvas: Canvas, player: Player, ask: Ask, rect: FRect) -> None:
    """A step of a lesson, in a row: the picture that it glides from, its own picture, and its letters."""
    pictures = [each for each in (picture_file(ask.comes_from), player.picture(ask.prompt)) if each]
    side, arrow = rect.height, rect.height * 0.3
    for at, picture in enumerate(pictures):
        left = rect.left + (side + arrow) * at
        canvas.picture(picture, (left + side / 2, rect.centery), side)
        if at:
            canvas.icon("next", (left - arrow / 2, rect.centery), arrow * 0.9, "calm")
    taken = max((side + arrow) * len(pictures) - arrow, 0) + 8
    fit, marks = (rect.width - taken, side), teaching_of(ask.prompt.sound).letters
    canvas.text(ask.prompt.text, (rect.centerx + taken / 2, rect.centery), side / 2, fit=fit, marks=marks)
