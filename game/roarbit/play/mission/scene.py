"""A mission, turn by turn: ask, log, answer."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from roarbit.audio.endpointer import Fault
from roarbit.audio.listener import Microphone
from roarbit.audio.speaker import Clip
from roarbit.play.controls import Button, back_button, round_button
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.mouth import draw_mouth
from roarbit.play.grown_ups.trouble import MicrophoneTrouble
from roarbit.play.mission.activities import ACTIVITIES
from roarbit.play.mission.asking import Asking
from roarbit.play.mission.board import CARD, CHOICES, EAR, VERDICT_FILLS, VERDICT_ICONS, Board
from roarbit.play.mission.crew import Crew
from roarbit.play.mission.judging import Judging, Outcome
from roarbit.play.planets import Planet
from roarbit.play.player import Player
from roarbit.play.scene import Scene
from roarbit.play.scenes.paused import Paused
from roarbit.play.story import Story, wait
from roarbit.practice import Ask, Cue, Feedback, Mission, Reply
from roarbit_scoring.results import Verdict

if TYPE_CHECKING:
    from roarbit.play.game import Game

OVERRULE_KEY = pygame.K_F2
_MOUTH = FRect(850, 120, 400, 470)
_VERDICT_KEYS = {Verdict.GOOD: pygame.K_1, Verdict.CLOSE: pygame.K_2, Verdict.NOT_YET: pygame.K_3}
_FAULT_LINES: dict[str | None, tuple[str, ...]] = {Fault.CLIPPED: ("too_loud",), Fault.NOISY: ("too_noisy",)}
_BREATH_S = 0.25


class MissionScene(Scene):
    def __init__(
        self, game: "Game", player: Player, planet: Planet, mission: Mission, leave: Callable[[bool], None]
    ) -> None:
        """`leave` is told whether the mission was finished."""
        super().__init__(game)
        self.backdrop = planet.backdrop
        self.mission = mission
        self.board = Board(self.clock, player, mission.length)
        self._player = player
        self._planet = planet
        self._leave = leave
        self._sound = mission.ask.prompt.sound if mission.ask else player.coach.plan.sound
        self.crew = Crew(game, player, self._sound)
        self.activity = ACTIVITIES[planet.activity](game, player, self.crew)
        self.asking: Asking | None = None
        self._cue: tuple[Cue, float] | None = None
        self._last: tuple[Ask, Outcome, Verdict] | None = None
        """The latest try, and the verdict that stands."""
        self._rating_wanted = False
        self._self_rating: Verdict | None = None

    @property
    def _free(self) -> bool:
        """Whether the story may be begun again without losing an answer."""
        return self.asking is not None and not self.asking.answered

    def enter(self) -> None:
        if self.asking:
            self.asking.talk_key_down = False
        if self._free or not self.asking:
            super().enter()

    def play(self, first: Story[None] | None = None, *, instructions: bool = True) -> Story[None]:
        game = self.game
        asking = self.asking = self.asking or (yield from self._arrive())
        if first:
            asking.wants_verdict = self.board.listening = False
            game.listener.expect(None)
            yield from first
        while (ask := self.mission.ask) and not (game.replay and not game.replay.remaining):
            self.board.show(ask)
            self.activity.prepare(ask)
            self._show_cue(ask.cue)
            yield from asking.prompt(ask, ask.lines if instructions or not ask.model else ())
            instructions = True
            outcome = yield from asking.answer(ask)
            if outcome is None:
                return self._interrupt()
            yield from self._answer(ask, outcome, asking)
        self._last = None
        self.board.show(None)
        if not game.replay:
            self.activity.finish()
            yield from game.narrator.say(f"done_{self._planet.activity}")
            yield from wait(self.clock, 1.0)
        return self._leave(True)

    def _arrive(self) -> Story[Asking]:
        game, scorer = self.game, self.game.desk.load_scorer()
        if self._planet.intro:
            yield from game.narrator.say(self._planet.intro)
        judging = yield from game.desk.do(
            lambda records: Judging(records, self._player, self._sound, scorer.result())
        )
        return Asking(game, self._player, judging, self.board, self.crew)

    def _interrupt(self) -> None:
        if self.game.listener.microphone is Microphone.LIVE:
            self._pause("resting")
        else:
            self.game.go(MicrophoneTrouble(self.game, self, partial(self._leave, False)))

    def _pause(self, *lines: str) -> None:
        self.game.go(Paused(self.game, self, self._sound, partial(self._leave, False), lines))

    def _answer(self, ask: Ask, outcome: Outcome, asking: Asking) -> Story[None]:
        result, thought_good = outcome.result, None
        if ask.feedback == Feedback.SELF_RATING and result.score is not None and not self.game.replay:
            thought_good = yield from self._self_rate(outcome)
        reply = self.mission.answer(result.verdict, result.heard, self_rating=thought_good)
        asking.answered = False
        self._last = (ask, outcome, result.verdict) if ask.feedback and outcome.samples is not None else None
        yield from self._reply(ask, reply, result.score, _FAULT_LINES.get(result.reason, reply.lines))

    def _self_rate(self, outcome: Outcome) -> Story[bool]:
        self._rating_wanted, self._self_rating = True, None
        for _ in self.game.narrator.say("teach.rate"):
            if self._self_rating:
                break
            yield
        while not self._self_rating:
            yield
        self._rating_wanted, good = False, self._self_rating is Verdict.GOOD
        self.game.desk.submit(lambda records: records.judgements.self_rate(outcome.attempt, good))
        return good

    def _reply(self, ask: Ask, reply: Reply, score: float | None, lines: tuple[str, ...]) -> Story[None]:
        game, board, mission = self.game, self.board, self.mission
        self._show_cue(None)
        if ask.choices:
            board.revealed = ask.spoken
        elif reply.verdict and reply.verdict.judged:
            board.land(reply.verdict, score)
        if len(board.stars) < mission.done:
            board.stars.append(reply.verdict is Verdict.GOOD)
            self.activity.advance(mission.done / mission.length)
        if reply.praise:
            game.particles.sparks(EAR.center)
        game.narrator.hush()
        game.narrator.effect(
            "good" if reply.praise else self.activity.step_sound if reply.effort else "wonder"
        )
        yield from self.activity.react(ask, reply)
        for line in lines:
            self._show_cue(reply.cue if reply.cue and reply.cue.line == line else None)
            yield from game.narrator.say(line)
        yield from wait(self.clock, _BREATH_S if lines else 1.0)

    def _show_cue(self, cue: Cue | None) -> None:
        self._cue = (cue, self.clock.now_s) if cue else None

    def _overrule(self, ask: Ask, outcome: Outcome, standing: Verdict) -> Story[None]:
        verdict = Verdict.NOT_YET if standing is Verdict.GOOD else Verdict.GOOD
        assert self.asking
        self.asking.answered = True
        try:
            yield from self.game.desk.do(
                lambda records: records.judgements.overrule(outcome.attempt, verdict)
            )
        finally:
            self.asking.answered = False
        reply = self.mission.overrule(verdict)
        self._last = ask, outcome, verdict
        del self.board.stars[self.mission.done - 1 :]
        self.board.show(ask)
        self.activity.prepare(ask)
        yield from self._reply(ask, reply, None, reply.lines)

    def _compare(self, ask: Ask, outcome: Outcome) -> Story[None]:
        narrator = self.game.narrator
        self.board.show(ask)
        yield from narrator.say("this_is_me")
        yield from narrator.play(self._player.model(ask.prompt))
        yield from narrator.say("this_is_you")
        yield from narrator.play(None if outcome.samples is None else Clip(outcome.samples).levelled())
        yield from wait(self.clock, 2 * _BREATH_S)

    def _restart(self, first: Story[None] | None = None) -> None:
        self.story = self.play(first or wait(self.clock, 0), instructions=False)

    def handle(self, event: pygame.Event) -> bool:
        asking = self.asking
        if not asking:
            return False
        on_space = event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key == pygame.K_SPACE
        if event.type == pygame.MOUSEBUTTONUP or (on_space and event.type == pygame.KEYUP):
            return asking.talk_key_down and self._hold(asking, down=False)
        if asking.wants_verdict or self._rating_wanted:
            return False
        if event.type == pygame.KEYDOWN and event.key == OVERRULE_KEY and self._last and self._free:
            self._restart(self._overrule(*self._last))
            return True
        on_ear = event.type == pygame.MOUSEBUTTONDOWN and EAR.collidepoint(event.pos)
        return (on_space or on_ear) and self._hold(asking, down=True)

    def _hold(self, asking: Asking, *, down: bool) -> bool:
        asking.talk_key_down = down
        self.game.listener.hold(down)
        return True

    def buttons(self) -> list[Button]:
        buttons = [back_button(self._pause, "pause")]
        ask, asking = self.board.ask, self.asking
        if not ask or not asking:
            return buttons
        if self._rating_wanted:
            return buttons + _verdict_buttons(partial(setattr, self, "_self_rating"))
        if not self._free:
            return buttons
        give = partial(setattr, asking, "verdict")
        if not ask.choices:
            buttons.append(Button("word", CARD, self._restart, radius=40, first=not asking.wants_verdict))
            buttons += _verdict_buttons(give) if asking.wants_verdict else []
        elif asking.wants_verdict:
            for key, word, rect in zip((pygame.K_1, pygame.K_2), ask.choices, CHOICES, strict=True):
                verdict = Verdict.GOOD if word == ask.spoken else Verdict.NOT_YET
                buttons.append(Button(f"pick {key}", rect, partial(give, verdict), keys=(key,), radius=40))
            buttons.append(
                round_button("sound", EAR.center, self._restart, fill="info", size=110, first=True)
            )
        if (last := self._last) and last[2].judged:
            buttons.append(round_button("me", (1218, 60), lambda: self._restart(self._compare(*last[:2]))))
        return buttons

    def draw(self, canvas: Canvas) -> None:
        self.activity.draw(canvas)
        self.board.draw(canvas, self.game.listener.loudness)
        self.crew.draw(canvas)
        self.activity.draw_in_front(canvas)
        if self._cue:
            cue, since_s = self._cue
            draw_mouth(canvas, self.clock, _MOUTH, pose=cue.pose, part=cue.part, since_s=since_s)
        if self.asking and self.asking.wants_verdict and self.board.ask and not self.board.ask.choices:
            note = f"Grown-up: how was the {self._sound}? Good (1), close (2) or not yet (3)"
            canvas.text(note, (640, 650), 24, "paper", plate="night")


def _verdict_buttons(give: Callable[[Verdict], None]) -> list[Button]:
    return [
        Button(
            verdict,
            box((EAR.centerx + 140 * (at - 1), EAR.centery - 10), 116),
            partial(give, verdict),
            icon=VERDICT_ICONS[verdict],
            fill=VERDICT_FILLS[verdict],
            keys=(key,),
            first=verdict is Verdict.CLOSE,
        )
        for at, (verdict, key) in enumerate(_VERDICT_KEYS.items())
    ]
