"""The child tells a story from its pictures, and its words are found in what they say."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from functools import partial

from roarbit.audio.endpointer import Utterance
from roarbit.audio.listener import Listener
from roarbit.audio.speaker import Clip
from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.scenes.carry_over.listening import FreeSpeechScene
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of, wait
from roarbit.practice import Focus, picture_file
from roarbit.practice.selection import carry_over
from roarbit.turns import logbook
from roarbit.turns.live_scorer import LiveScorer
from roarbit.turns.player import Player
from roarbit.turns.worker import Worker
from roarbit_scoring.results import Verdict

_PAGE = box((640, 300), 720, 340)
_LONGEST_PAGE_S = 40
_MOST_STARS = 6


class Retelling(FreeSpeechScene):
    def __init__(
        self,
        show: Show,
        listener: Listener,
        worker: Worker,
        player: Player,
        scorer: "Future[LiveScorer]",
        finished: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(show, listener, player)
        syllabus = player.coach.syllabus
        self.tale = carry_over.latest_tale(syllabus, player.coach.progress)
        self.page = 0
        self._asks = [
            replace(ask, game=Focus.RETELLING) for ask in carry_over.to_listen_for(syllabus, self.tale)
        ]
        self._worker, self._scorer, self._finished, self._leave = worker, scorer, finished, leave
        self._saving: list[Future[list[logbook.LoggedTry]]] = []
        self._good: list[logbook.LoggedTry] = []
        self._turned_s = self.clock.now_s

    def play(self) -> Story[None]:
        live = yield from result_of(self._scorer)
        yield from self.narrator.say("retelling.intro")

        def is_over() -> bool:
            if self.clock.now_s > self._turned_s + _LONGEST_PAGE_S:
                self._turn()
            return self.page == len(self.tale.lines)

        def take(utterance: Utterance) -> None:
            job = partial(
                logbook.log_retelling, self.player.child, live, self._asks, utterance, now=datetime.now()
            )
            self._saving.append(self._worker.submit(job))

        yield from self.listen(is_over, take)
        while self._saving:
            entries = yield from result_of(self._saving.pop(0))
            self._good += [
                each for each in entries if each.attempt.counts and each.attempt.verdict == Verdict.GOOD
            ]
        yield from self._celebrate()
        self._finished()

    def _celebrate(self) -> Story[None]:
        """A word that was missed, or not found, is passed over in silence."""
        self._turned_s = self.clock.now_s
        self.narrator.effect("fanfare")
        for alien in self.crew:
            alien.feel(Mood.HAPPY, hops=3)
        yield from self.narrator.say("retelling.done")
        for entry in sorted(self._good, key=lambda each: each.attempt.score or 0)[-1:]:
            yield from self.narrator.say("teach.best_try")
            yield from self.narrator.play(None if entry.samples is None else Clip(entry.samples).levelled())
        yield from wait(self.clock, 1)

    def _turn(self) -> None:
        self.page, self._turned_s = min(self.page + 1, len(self.tale.lines)), self.clock.now_s

    def buttons(self) -> list[Button]:
        onward = round_button("next", (1120, 300), self._turn, fill="go", size=130, first=True)
        return [*[onward] * (self.hearing and self.page < len(self.tale.lines)), back_button(self._leave)]

    def draw(self, canvas: Canvas) -> None:
        zoom = self.clock.since(self._turned_s, 0.35, springy)
        canvas.text(self.tale.title, (640, 60), 40, "paper", outline=True)
        canvas.panel(_PAGE, "#fffaea", radius=30, lip=10)
        if self.page < len(self.tale.lines):
            for page in range(len(self.tale.lines)):
                at = (640 + 30 * (page - (len(self.tale.lines) - 1) / 2), _PAGE.bottom - 32)
                canvas.disc(at, 9, "calm" if page <= self.page else "mist")
            pictures, side = self.tale.pictures_of(self.tale.lines[self.page])[:3], 220
        else:
            pictures = list(dict.fromkeys(each.ask.prompt.picture for each in self._good))[:_MOST_STARS]
            side = 110
        files = list(filter(None, map(picture_file, pictures)))
        for number, file in enumerate(files):
            x = 640 + (side + 4) * (number - (len(files) - 1) / 2)
            canvas.picture(file, (x, 280), side, zoom=zoom)
            if self.page == len(self.tale.lines):
                canvas.art("bits/star", (x, 376), 56, zoom=zoom)
        super().draw(canvas)
