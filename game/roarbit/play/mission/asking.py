"""The first half of a turn: says the prompt, then waits for the child's answer until it is logged."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from roarbit.audio.listener import Microphone
from roarbit.play.draw.alien import Mood
from roarbit.play.mission.board import Board
from roarbit.play.mission.crew import Crew
from roarbit.play.mission.judging import Judging, Outcome
from roarbit.play.player import Player
from roarbit.play.story import Story, until
from roarbit.practice import Ask, Kind
from roarbit.records import Judge, Records
from roarbit_scoring.results import Verdict

if TYPE_CHECKING:
    from roarbit.play.game import Game

T = TypeVar("T")
PATIENCE_S = 7.0
_AFTER_RECORDING_S = 0.4


class Asking:
    def __init__(self, game: "Game", player: Player, judging: Judging, board: Board, crew: Crew) -> None:
        self.answered = False
        """Whether an answer has been given that the mission has yet to hear of."""
        self.wants_verdict = False
        """Whether a tap is awaited, from the child on a picture or from a grown-up."""
        self.verdict: Verdict | None = None
        self.talk_key_down = False
        self._game = game
        self._player = player
        self._judging = judging
        self._board = board
        self._crew = crew

    def prompt(self, ask: Ask, lines: tuple[str, ...]) -> Story[None]:
        narrator = self._game.narrator
        self.wants_verdict = self._board.listening = False
        self._game.listener.expect(None)
        yield from narrator.say(*lines)
        if ask.spoken:
            self.wants_verdict, self.verdict = True, None
            yield from self._crew.announce(ask.spoken, ask.voice)
        elif ask.model:
            yield from narrator.play(self._player.model(ask.prompt))
        yield from narrator.say(*ask.lines_after)

    def answer(self, ask: Ask) -> Story[Outcome | None]:
        """None when the game cannot go on by itself: the child is silent, or the microphone has gone."""
        if ask.choices or self._game.grown_up_judges:
            return (yield from self._tapped(ask))
        if outcome := (yield from self._listen(ask)):
            return outcome
        if self._game.listener.microphone is Microphone.MISSING:
            return None
        needs_model = ask.kind == Kind.PROBE and not ask.model
        if not (needs_model or self._game.replay):
            yield from self.prompt(ask, ("still_there",))
            if outcome := (yield from self._listen(ask)):
                return outcome
        silence = yield from self._logged(lambda records: self._judging.note(records, ask, Verdict.NO_SPEECH))
        self.answered = needs_model or self._game.replay is not None
        return silence if self.answered else None

    def _tapped(self, ask: Ask) -> Story[Outcome]:
        if not self.wants_verdict:
            self.wants_verdict, self.verdict = True, None
        while (verdict := self.verdict) is None:
            yield
        self.wants_verdict = False
        judge = Judge.SCORER if ask.choices else Judge.GROWN_UP
        return (yield from self._logged(lambda records: self._judging.note(records, ask, verdict, judge)))

    def _logged(self, job: Callable[[Records], T]) -> Story[T]:
        self.answered = True
        try:
            return (yield from self._game.desk.do(job))
        except Exception:
            self.answered = False
            raise

    def _listen(self, ask: Ask) -> Story[Outcome | None]:
        game, listener, clock = self._game, self._game.listener, self._game.clock
        yield from until(lambda: listener.microphone is not Microphone.OPENING)
        listener.expect(self._judging.expectation(ask), meter=self._judging.meter(ask))
        if self.talk_key_down:
            listener.hold(True)
        if game.replay:
            game.replay.play_next()
        self._board.listening = True
        self._crew.feel(Mood.LISTENING)
        outcome, deadline_s = None, clock.now_s + PATIENCE_S
        while not outcome:
            if game.replay and (game.replay.playing or listener.in_word):
                deadline_s = clock.now_s + _AFTER_RECORDING_S
            if utterance := listener.take():
                outcome = yield from self._logged(
                    lambda records: self._judging.judge(records, ask, utterance)
                )
                self.answered = outcome is not None
            elif listener.microphone is Microphone.MISSING or (
                clock.now_s > deadline_s and not listener.in_word
            ):
                break
            else:
                yield
        listener.expect(None)
        self._board.listening = False
        self._crew.feel(Mood.CALM)
        return outcome
