"""Playing with the live pictures. Nothing is judged, logged or kept."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import date
from functools import partial

from roarbit.audio.endpointer import Expectation
from roarbit.audio.listener import Listener, Microphone
from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.mouth.picture import draw_mouth
from roarbit.play.draw.verdicts import draw_ear
from roarbit.play.scenes.lesson.biofeedback import MOUTH, Biofeedback
from roarbit.play.scenes.lesson.teachers import EAR, SAYING, Teachers
from roarbit.play.scenes.lesson.tour import Tour
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.practice.content.speech import line_variants
from roarbit.turns.live_scorer import LiveScorer
from roarbit.turns.player import Player
from roarbit_scoring.phonetics.sounds import teaching_of

_ANY_SOUND = Expectation(lambda *_: False, pause_s=0.4, longest_s=15, sustained=True)
_STEADY_POINTS = 8
"""The flag marks the best height that has been held for this many points of the trail."""


class FreePlay(Scene):
    backdrop = "rumble"

    def __init__(
        self,
        show: Show,
        listener: Listener,
        player: Player,
        scorer: "Future[LiveScorer]",
        leave: Callable[[], None],
    ) -> None:
        super().__init__(show)
        self.biofeedback = Biofeedback(show, player)
        self.tour = Tour(show, player.sound)
        self.hearing = False
        self._listener, self._player, self._scorer, self._leave = listener, player, scorer, leave
        self._teachers = Teachers(show, player)
        teaching, coach = teaching_of(player.sound), player.coach
        shaping, best = coach.drill(date.today()).shaping, coach.progress.guides.best()
        guides = [each for each in teaching.guides.values() if shaping.cueing.suits(each)]
        guides = sorted((each for each in guides if not each.needs), key=lambda each: each != best)
        self._guides = [
            (guide, shaping.ask_step(max(guide.steps or teaching.steps, key=lambda step: step.held)))
            for guide in guides
        ]
        self._cue_for = shaping.cueing.shown
        self._guide_at, self._shown_s, self._modelling = 0, 0.0, False

    @property
    def quiet(self) -> bool:
        return True

    def play(self) -> Story[None]:
        return self._demonstrate("lesson.free_play")

    def _demonstrate(self, *lines: str) -> Story[None]:
        self._listener.expect(None)
        self.hearing = self._modelling = False
        self._teachers.feel(Mood.CALM)
        yield from self.tour.play()
        yield from self.narrator.say(*lines)
        live = yield from result_of(self._scorer)
        self._shown_s, self._modelling = self.clock.now_s, True
        self.biofeedback.sky.begin()
        prompt = self._guides[self._guide_at][1].prompt
        self.biofeedback.sky.aim_at(self._player.picture(prompt))
        model = self.narrator.model(self._player, prompt)
        yield from self.biofeedback.play(model, live, model=True)
        self.biofeedback.sky.begin()
        self._teachers.feel(Mood.LISTENING)
        self._listener.expect(
            _ANY_SOUND, meter=partial(live.scorer.meter, sound=self._player.sound, age=live.age)
        )
        self.hearing, self._modelling = True, False

    def _again(self) -> None:
        self.narrator.hush()
        self.story = self._demonstrate()

    def _next_guide(self) -> None:
        self._guide_at = (self._guide_at + 1) % len(self._guides)
        self.story = self._demonstrate(line_variants(self._guides[self._guide_at][0].line)[0])

    def update(self) -> None:
        super().update()
        self._listener.take()
        self.biofeedback.follow(self._listener if self.hearing else None)
        sky = self.biofeedback.sky
        if len(sky.own) >= _STEADY_POINTS and (held := min(sky.own[-_STEADY_POINTS:])) > (sky.best or 0) + 1:
            sky.mark_best(held)

    def buttons(self) -> list[Button]:
        if self.tour.wanted:
            return [*self.tour.buttons(), back_button(self._leave)]
        return [
            Button("word", SAYING, self._again, radius=36),
            round_button("next", (1180, 596), self._next_guide, fill="go", size=104, first=True),
            self.tour.button(self._again),
            back_button(self._leave),
        ]

    def draw(self, canvas: Canvas) -> None:
        if self.tour.wanted:
            self.tour.draw(canvas)
        else:
            self._draw_play(canvas)
        self._teachers.draw(canvas, modelling=self._modelling)

    def _draw_play(self, canvas: Canvas) -> None:
        guide, ask = self._guides[self._guide_at]
        draw_mouth(canvas, self.clock, MOUTH, self._cue_for(guide), self._shown_s)
        self.biofeedback.draw(canvas)
        self._teachers.draw_saying(canvas, ask)
        if self._listener.microphone not in (Microphone.OPENING, Microphone.LIVE):
            canvas.icon("microphone", (EAR.centerx, EAR.top + 30), 64, "paper")
            canvas.text(
                "No sound from the microphone", (EAR.centerx, EAR.bottom - 20), 24, "paper", plate="night"
            )
        elif self.hearing:
            draw_ear(canvas, self.clock, EAR, self._listener.loudness)
