"""A minute of talk. It is played back for the child to catch their own sounds, and an adult tallies them."""

from collections.abc import Callable
from datetime import datetime
from enum import Enum, auto
from functools import partial

import pygame
from pygame import FRect

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Listener
from roarbit.audio.speaker import Clip
from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.carry_over.listening import FreeSpeechScene
from roarbit.play.shell.controls import Button, back_button, labelled, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import line_text, picture_file
from roarbit.practice.content.pictures import character_picture, picture_of
from roarbit.practice.content.speech import line_variants
from roarbit.practice.selection import carry_over
from roarbit.turns import logbook
from roarbit.turns.player import Player
from roarbit.turns.worker import Worker
from roarbit_scoring.phonetics.sounds import teaching_of

TALK_S = 60
_CARD = box((640, 280), 720, 340)
_SHEET = FRect(470, 470, 780, 200)
_MOST_MARKS = 40
"""The most marks that an adult can give to one piece of the recording."""


class _Step(Enum):
    TALKING = auto()
    EXPLAINING = auto()
    """The narrator explains the playback that comes next."""
    TALLYING = auto()
    ASKING_TO_KEEP = auto()
    OVER = auto()


class Talk(FreeSpeechScene):
    backdrop = "koko"

    def __init__(
        self,
        show: Show,
        listener: Listener,
        worker: Worker,
        player: Player,
        ask_an_adult: Callable[[Callable[[], None]], None],
        finished: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        """`ask_an_adult` calls its argument only for someone who passes the gate."""
        super().__init__(show, listener, player)
        questions = line_variants("talk.question")
        self.question = questions[len(player.world_today.rounds("talk")) % len(questions)]
        self.pieces: list[tuple[Utterance, list[bool]]] = []
        """Each recorded piece of the talk, with the adult's marks (True for a good sound)."""
        self._worker, self._ask_an_adult, self._finished, self._leave = worker, ask_an_adult, finished, leave
        self._step, self._piece_at, self._caught = _Step.TALKING, 0, 0
        self._ends_s = 0.0

    def play(self) -> Story[None]:
        if self._step is not _Step.TALKING:
            return
        yield from self.narrator.say("talk.intro", self.question)
        self._ends_s = self.clock.now_s + TALK_S
        yield from self.listen(
            lambda: self.clock.now_s > self._ends_s, lambda it: self.pieces.append((it, []))
        )
        if not self.pieces:
            self._leave()
            return
        self._step = _Step.EXPLAINING
        yield from self.narrator.say("talk.catch")
        self._step = _Step.TALLYING
        self._play_piece(0)

    def _play_piece(self, at: int) -> None:
        self.narrator.hush()
        if at < len(self.pieces):
            self._piece_at = at
            self.story = self.narrator.play(Clip(self.pieces[at][0].samples).levelled())
        elif any(marks for _, marks in self.pieces):
            self._step = _Step.ASKING_TO_KEEP
        else:
            self._save(self._finished)

    def _mark(self, good: bool) -> None:
        marks = self.pieces[self._piece_at][1]
        marks += [good] * (len(marks) < _MOST_MARKS)

    def _undo(self) -> None:
        del self.pieces[self._piece_at][1][-1:]

    def _catch(self) -> None:
        self._caught += 1
        self.crew[self._caught % 2].feel(Mood.HAPPY, hops=1)

    def _save(self, then: Callable[[], None], *, with_sound: bool = False) -> None:
        """Saves the adult's marks. The recording is stored only if an adult has chosen to keep it."""
        if self._step is _Step.OVER:
            return
        self._step = _Step.OVER
        pieces = [(marks, each.samples if with_sound else None) for each, marks in self.pieces]
        ask = carry_over.tallied(self.player.coach.syllabus)
        self._worker.save(partial(logbook.log_marks, self.player.child, ask, pieces, now=datetime.now()))
        then()

    def buttons(self) -> list[Button]:
        buttons = [back_button(partial(self._save, self._leave))]
        if self.hearing:
            stop = partial(setattr, self, "_ends_s", 0.0)
            return [round_button("check", (1120, 280), stop, fill="go", size=130), *buttons]
        if self._step is _Step.TALLYING:
            return [*self._tally_buttons(), *buttons]
        if self._step is _Step.ASKING_TO_KEEP:
            keep = partial(self._ask_an_adult, partial(self._save, self._finished, with_sound=True))
            return [
                labelled(
                    "Only the tally", FRect(500, 580, 300, 70), partial(self._save, self._finished), fill="go"
                ),
                labelled("Keep the recording too", FRect(820, 580, 400, 70), keep),
                *buttons,
            ]
        return buttons

    def _tally_buttons(self) -> list[Button]:
        def key(label: str, at: int, press: Callable[[], object], fill: str, number: int) -> Button:
            rect = FRect(490 + 150 * at, 580, 140, 70)
            return Button(label, rect, press, label=label, fill=fill, keys=(number,), radius=22)

        return [
            Button("catch", _CARD, self._catch, radius=30),
            key("Good (1)", 0, partial(self._mark, True), "gold", pygame.K_1),
            key("Not yet (3)", 1, partial(self._mark, False), "mist", pygame.K_3),
            key("Undo", 2, self._undo, "paper", pygame.K_BACKSPACE),
            key("Again", 3, partial(self._play_piece, self._piece_at), "info", pygame.K_a),
            key("Next", 4, partial(self._play_piece, self._piece_at + 1), "go", pygame.K_n),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(_CARD, "paper", radius=30, lip=10)
        if self._step is _Step.TALKING:
            name, words = picture_of(self.question.rpartition(".")[2]), line_text(self.question)
        else:
            name = character_picture(teaching_of(self.player.sound).character)
            words = (
                "Thank you!" if self._step in (_Step.ASKING_TO_KEEP, _Step.OVER) else "Tap me for each one!"
            )
        if file := picture_file(name):
            canvas.picture(file, (_CARD.left + 150, _CARD.centery), 230 + 24 * (self._caught % 2))
        canvas.text(words, (_CARD.centerx + 130, _CARD.centery), 40, fit=(410, 280))
        if self.hearing:
            left = max(0.0, self._ends_s - self.clock.now_s) / TALK_S
            canvas.line((_CARD.left + 30, 80), (_CARD.right - 30, 80), 14, "glass")
            canvas.line((_CARD.left + 30, 80), (_CARD.right - 30 - (_CARD.width - 60) * left, 80), 14, "go")
        elif self._caught:
            canvas.text(str(self._caught), (_CARD.left + 40, _CARD.top + 44), 48, "accent")
        if self._step in (_Step.TALLYING, _Step.ASKING_TO_KEEP):
            canvas.panel(_SHEET, "sheet", radius=24, edge=4)
            canvas.text(self._note, (_SHEET.left + 24, _SHEET.top + 18), 24, left=True, fit=(732, 84))
        super().draw(canvas)

    @property
    def _note(self) -> str:
        marks = [mark for _, own in self.pieces for mark in own]
        count = f"{sum(marks)} good of {len(marks)}."
        if self._step is _Step.ASKING_TO_KEEP:
            return (
                f"{count} A recording that you keep goes to your SLP with the practice. If not, it is erased."
            )
        where = f"Part {self._piece_at + 1} of {len(self.pieces)}."
        return f"Grown-up: mark each {self.player.sound} sound that you hear. {where}\nSo far: {count}"
