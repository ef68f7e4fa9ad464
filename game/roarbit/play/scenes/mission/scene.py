"""A mission of set length, one card at a time."""

from functools import partial

import pygame
from pygame import FRect

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.mouth.picture import draw_mouth
from roarbit.play.draw.verdicts import draw_ear
from roarbit.play.scenes.mission.activities import ACTIVITIES
from roarbit.play.scenes.mission.board import CHOICES, Board, card_of
from roarbit.play.scenes.mission.crew import Crew
from roarbit.play.scenes.turn_scene import Exits, TurnScene
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Reply
from roarbit.turns.engine import Seat, Turn, Turns
from roarbit.turns.states import State
from roarbit_scoring.results import Verdict

_MOUTH = FRect(30, 112, 400, 300)
_BETWEEN_TAKES_S = 0.3
_LEAST_REPLY_S = 0.7


class MissionScene(TurnScene):
    def __init__(
        self,
        show: Show,
        turns: Turns,
        seat: Seat,
        exits: Exits,
        *,
        activity: str,
        backdrop: str,
        intro: str = "",
    ) -> None:
        super().__init__(show, turns, seat, exits)
        self.backdrop = backdrop
        self.mission = seat.mission
        self._length = seat.mission.length or 1
        self._intro = intro
        self._done_line = f"done_{activity}"
        self.board = Board(self.clock, self.player, self._length)
        self.crew = Crew(show, self.player)
        self.activity = ACTIVITIES[activity](show, self.player, self.crew)

    def arrive(self) -> Story[None]:
        yield from self.narrator.say(*filter(None, [self._intro]))

    def between(self) -> Story[None]:
        replay = self.turns.replay
        if (asks := self.mission.offer()) and not (replay and not replay.remaining):
            self.board.show(asks[0])
            self.activity.prepare(asks[0])
            return self.turns.begin(self.seat, asks)
        self.turns.last = None
        self.board.show(None)
        if not replay:
            self.activity.finish()
            yield from self.narrator.say(self._done_line)
            yield from wait(self.clock, 1.0)
        return self.exits.finished()

    def say_prompt(self, turn: Turn) -> Story[None]:
        ask = self.board.ask = turn.ask
        if ask.choices:
            yield from self._say_choices(turn)
            return
        if ask.needs_adult:
            yield from self.narrator.play(self.narrator.model(self.player, ask.prompt))
        yield from super().say_prompt(turn)
        self.crew.feel(Mood.LISTENING)

    def _say_choices(self, turn: Turn) -> Story[None]:
        """A listening trial names its pictures first, or lets each alien say the word."""
        ask, is_first = turn.ask, not (self.mission.done or turn.repeated)
        if ask.compares_takes:
            self.crew.line_up((rect.centerx, rect.bottom - 24) for rect in CHOICES)
            yield from (
                self.narrator.say("teach.listen_for") if is_first else wait(self.clock, _BETWEEN_TAKES_S)
            )
        for at, take in enumerate(ask.choices if ask.compares_takes or not turn.repeated else ()):
            self.board.pointed_at = at
            if ask.compares_takes:
                yield from self.crew.announce(ask, at)
            else:
                yield from self.narrator.play(self.narrator.model(self.player, take.word))
            yield from wait(self.clock, _BETWEEN_TAKES_S)
        self.board.pointed_at = None
        if not ask.compares_takes:
            yield from self.narrator.say("teach.listen") if is_first else ()
            # The alien hops first, so that its word is not taken for a third name.
            self.crew.learner.feel(Mood.WAVING, hops=1)
            yield from wait(self.clock, 2 * _BETWEEN_TAKES_S)
            yield from self.crew.announce(ask, ask.right)

    def take(self, turn: Turn, reply: Reply) -> None:
        board, ask = self.board, turn.ask
        if turn.overruled:
            del board.stars[self.mission.done - 1 :]
            board.show(ask)
            self.activity.prepare(ask)
        if ask.choices:
            board.revealed = True
        elif reply.verdict and reply.verdict.judged and turn.attempt:
            board.land(reply.verdict, None if turn.overruled else turn.attempt.score)
        if len(board.stars) < self.mission.done:
            board.stars.append(reply.verdict is Verdict.GOOD)
            self.activity.advance(self.mission.done / self._length)

    def react(self, turn: Turn, reply: Reply) -> Story[None]:
        began_s = self.clock.now_s
        yield from self.activity.react(turn.ask, reply)
        if turn.ask.choices and reply.verdict is not Verdict.GOOD:
            yield from wait(self.clock, _BETWEEN_TAKES_S)
            yield from self.crew.announce(turn.ask, turn.ask.right)
        if not reply.lines:
            yield from wait(self.clock, _LEAST_REPLY_S - (self.clock.now_s - began_s))

    def buttons(self) -> list[Button]:
        turns, ask = self.turns, self.board.ask
        if turns.state is State.PICKING:
            picks = [
                Button(f"pick {at}", rect, partial(turns.pick, at), keys=(pygame.K_1 + at,), radius=40)
                for at, rect in enumerate(CHOICES)
            ]
            again = round_button(
                "sound", self.ear.center, turns.replay_prompt, fill="info", size=110, first=True
            )
            return [*super().buttons(), *picks, again]
        return super().buttons() + (self.replay_button(card_of(ask)) if ask and not ask.choices else [])

    def draw(self, canvas: Canvas) -> None:
        self.activity.draw(canvas)
        self.board.draw(canvas)
        if self.turns.hearing:
            draw_ear(canvas, self.clock, self.ear, self.turns.listener.loudness)
        self.crew.draw(canvas)
        self.activity.draw_in_front(canvas)
        if self.cue and not (self.crew.is_speaking and self.cue[1] > self.clock.now_s):
            draw_mouth(canvas, self.clock, _MOUTH, *self.cue)
        self.draw_adult_note(canvas)
