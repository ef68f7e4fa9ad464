"""What every screen on which a child takes turns shares: one story for each state of the turn."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from roarbit.audio.endpointer import Fault
from roarbit.audio.speaker import Clip
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.verdicts import VERDICT_FILLS, VERDICT_ICONS, draw_ear
from roarbit.play.scenes.help_card import HelpCard
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.pointers import pointer_of
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of, together, wait
from roarbit.practice import Ask, Cue, Effort, Kind, Reply
from roarbit.practice.content.speech import Wordings
from roarbit.practice.progress.guides import nearness_of
from roarbit.turns.engine import Seat, Turn, Turns
from roarbit.turns.states import Event, State
from roarbit_scoring.results import Reason, Verdict

OVERRULE_KEY = pygame.K_F2
_VERDICT_KEYS = {Verdict.GOOD: pygame.K_1, Verdict.CLOSE: pygame.K_2, Verdict.NOT_YET: pygame.K_3}
_FAULT_LINES: dict[str | None, str] = {Reason.CLIPPED: "too_loud", Fault.TALK: "too_noisy"}
_EFFECTS = {Effort.NEARER: "nearer", Effort.TRIED: "step", None: "wonder"}
_PAUSE_S = 0.2
_TO_SEE_A_CUE_S = 1.3
_WITH_MUSIC = (State.IDLE, State.REPLYING)


@dataclass(frozen=True)
class Exits:
    finished: Callable[[], None]
    stopped: Callable[["TurnScene", Event], None]
    """Shows the pause, or the trouble with the microphone, that this event has led to."""
    has_overrule_key: bool = True
    """False while a child is left alone, who could otherwise mark their own tries right."""


class TurnScene(Scene):
    """A subclass defines what comes between turns and what a try does, and draws the scene."""

    ear = box((640, 562), 150)
    """Where the ear lights up, and the verdict's buttons are."""

    def __init__(self, show: Show, turns: Turns, seat: Seat, exits: Exits) -> None:
        super().__init__(show)
        self.turns = turns
        self.seat = seat
        self.player = seat.player
        self.exits = exits
        self.cue: tuple[Cue, float] | None = None
        """The mouth that is showing, and since when."""
        self.naming: Ask | None = None
        """The ask whose model is being said."""
        self.help_card: HelpCard | None = None
        self._wordings = Wordings()
        self._arrived = False
        self._holding_finger: int | None = None
        """The finger that holds the ear."""
        self._best: tuple[tuple[Effort, float], Turn] | None = None
        turns.on_enter = self._on_state

    @property
    def quiet(self) -> bool:
        return self.turns.state not in _WITH_MUSIC

    def arrive(self) -> Story[None]:
        """Runs once, before the first turn."""
        yield from ()

    def between(self) -> Story[None]:
        """Begins the next turn, or ends the mission. It may be cut short and run again."""
        raise NotImplementedError

    def take(self, turn: Turn, reply: Reply) -> None:
        """Applies a reply to the game at once, so that nothing is lost if `react` is cut short."""

    def react(self, turn: Turn, reply: Reply) -> Story[None]:
        yield from ()

    def enter(self) -> None:
        if self.turns.can_resume:
            self.turns.resume()
        elif self.turns.state is not State.SAVING:
            self._on_state(self.turns.state, Event.RESUME)

    def update(self) -> None:
        self.turns.poll()
        super().update()

    def _on_state(self, state: State, event: Event) -> None:
        turn, self.story, self.naming, self.help_card = self.turns.turn, None, None, None
        if event is not Event.SAVE and event is not Event.NO_TRY:
            self.narrator.hush()
        match state:
            case State.IDLE:
                self.story = self._between()
            case State.PROMPTING if turn:
                self.story = self._prompt(turn, nudge=event is Event.SILENCE)
            case State.RATING:
                self.story = self.narrator.say("teach.rate")
            case State.REPLYING if turn and turn.reply:
                if event is Event.REPLY:
                    self._note_best(turn)
                    self.take(turn, turn.reply)
                self.story = self._reply(turn, turn.reply)
            case State.COMPARING if self.turns.last:
                self.story = self._compare_last(self.turns.last)
            case State.PAUSED | State.NO_MICROPHONE if event is not Event.BREAK_DOWN:
                self.exits.stopped(self, event)

    def _between(self) -> Story[None]:
        if not self._arrived:
            self._arrived = True
            yield from self.arrive()
        yield from result_of(self.seat.scorer)
        self.show_cue(None)
        yield from self.between()

    def show_cue(self, cue: Cue | None) -> None:
        if not (cue and self.cue and cue == self.cue[0]):
            self.cue = (cue, self.clock.now_s) if cue else None

    def _prompt(self, turn: Turn, *, nudge: bool) -> Story[None]:
        first = turn.ask
        self.show_cue(first.cue)
        instructs = not turn.repeated or not first.written
        yield from self.narrator.say(*(("still_there",) if nudge else first.lines * instructs))
        for line in first.lead_in * instructs:
            yield from self.narrator.play(self.narrator.model(self.player, line), line.text)
        yield from self.say_prompt(turn)
        yield from self.narrator.say(*first.lines_after)
        self.turns.prompted()

    def say_prompt(self, turn: Turn) -> Story[None]:
        for ask in turn.asks:
            if ask.model:
                self.naming = ask
                yield from self.narrator.play(self.narrator.model(self.player, ask.prompt))
        self.naming = None

    def _note_best(self, turn: Turn) -> None:
        attempt, ask = turn.attempt, turn.ask
        if not (attempt and attempt.counts and turn.samples is not None):
            return
        if ask.kind == Kind.SHAPING or (ask.is_first_reading and attempt.standing == Verdict.GOOD):
            merit = (turn.reply and turn.reply.effort) or Effort.TRIED, nearness_of(attempt)
            self._best = max([(merit, turn), *filter(None, [self._best])], key=lambda each: each[0])

    def _reply(self, turn: Turn, reply: Reply) -> Story[None]:
        if reply.praise:
            self.show.particles.sparks(self.ear.center)
        self.narrator.effect("good" if reply.praise else _EFFECTS.get(reply.effort, "step"))
        if reply.cue and reply.cue.claim:  # the mouth shows the child's error until the cue is said
            self.cue = reply.cue, math.inf
        yield from self.react(turn, reply)
        if reply.by_hand and reply.cue and self.seat.cueing is None:
            self.help_card = HelpCard(self.show, reply.by_hand, reply.cue)
            yield from self.help_card.play()
            self.help_card = None
        fault = _FAULT_LINES.get(turn.reason) if reply.effort is None else None
        yield from self._say_reply((self._wordings.next(fault),) if fault else reply.lines, reply.cue)
        if reply.ends_block and self._best:
            (_, best), self._best = self._best, None
            yield from self.play_beside_model(best, "teach.best_try")
        yield from wait(self.clock, _PAUSE_S)
        self.turns.done()

    def _say_reply(self, lines: tuple[str, ...], cue: Cue | None) -> Story[None]:
        if cue is None:
            return (yield from self.narrator.say(*lines))
        yield from self.narrator.say(*(line for line in lines if line == cue.claim))
        self.cue = cue, self.clock.now_s
        told = self.narrator.say(*(line for line in lines if line != cue.claim))
        return (yield from together(told, wait(self.clock, _TO_SEE_A_CUE_S)))

    def play_beside_model(self, turn: Turn, line: str) -> Story[None]:
        yield from self.narrator.say("this_is_me")
        yield from self.narrator.play(self.narrator.model(self.player, turn.ask.prompt))
        yield from self.narrator.say(line)
        yield from self.narrator.play(None if turn.samples is None else Clip(turn.samples).levelled())
        yield from wait(self.clock, 2 * _PAUSE_S)

    def _compare_last(self, turn: Turn) -> Story[None]:
        yield from self.play_beside_model(turn, "this_is_you")
        self.turns.done()

    def handle(self, event: pygame.Event) -> bool:
        turns = self.turns
        on_space = event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key == pygame.K_SPACE
        is_lifted = event.type == pygame.MOUSEBUTTONUP and pointer_of(event) in (self._holding_finger, None)
        if is_lifted or (on_space and event.type == pygame.KEYUP):
            turns.hold(False)
            return False
        if event.type == pygame.KEYDOWN and event.key == OVERRULE_KEY and self.exits.has_overrule_key:
            turns.overrule()
            return True
        on_ear = event.type == pygame.MOUSEBUTTONDOWN and self.ear.collidepoint(event.pos)
        speaks_next = (
            turns.turn and not turns.turn.ask.choices and turns.state in (State.PROMPTING, State.LISTENING)
        )
        if (on_space or on_ear) and speaks_next:
            self._holding_finger = pointer_of(event)
            turns.hold(True)
            return True
        return False

    def buttons(self) -> list[Button]:
        turns = self.turns
        buttons = [back_button(turns.pause, "pause")] if turns.can(Event.PAUSE) else []
        if self.help_card:
            return buttons + self.help_card.buttons()
        if turns.state is State.JUDGING:
            buttons += self._verdict_buttons(turns.judge)
        elif turns.state is State.RATING:
            buttons += self._verdict_buttons(lambda verdict: turns.rate(verdict is Verdict.GOOD))
        if turns.can(Event.COMPARE) and turns.last and turns.last.samples is not None:
            buttons.append(round_button("me", (1218, 60), turns.compare))
        return buttons

    def _verdict_buttons(self, give: Callable[[Verdict], None]) -> list[Button]:
        size = self.ear.width * 0.76
        return [
            Button(
                verdict,
                box((self.ear.centerx + size * 1.15 * (at - 1), self.ear.centery - 6), size),
                partial(give, verdict),
                icon=VERDICT_ICONS[verdict],
                fill=VERDICT_FILLS[verdict],
                keys=(key,),
                first=verdict is Verdict.CLOSE,
            )
            for at, (verdict, key) in enumerate(_VERDICT_KEYS.items())
        ]

    def replay_button(self, rect: FRect) -> list[Button]:
        """A button over the prompt's card that replays it, or no button if it cannot be replayed now."""
        first = self.turns.state is not State.JUDGING
        return [Button("word", rect, self.turns.replay_prompt, radius=36, first=first)] * self.turns.can(
            Event.REPLAY
        )

    def draw_adult_note(self, canvas: Canvas) -> None:
        if self.turns.state is State.JUDGING and not self.narrator.caption:
            note = f"Grown-up: how was the {self.player.sound}? Good (1), close (2) or not yet (3)"
            canvas.text(note, (640, 696), 24, "paper", plate="night")
        self.draw_recording(canvas)
        if self.help_card:
            self.help_card.draw(canvas)

    def draw_recording(self, canvas: Canvas) -> None:
        """Nothing is recorded unless an ear is lit, so a small one shows while an adult judges."""
        if self.turns.recording and not self.turns.hearing:
            draw_ear(
                canvas,
                self.clock,
                box((self.ear.centerx, self.ear.top - 22), 36),
                self.turns.listener.loudness,
            )
