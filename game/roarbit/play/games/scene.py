"""One round of any mini-game. The teaching rules choose what is said, and it hangs on the game's moves."""

from functools import partial
from typing import Any

from pygame import FRect

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.mouth import draw_mouth
from roarbit.play.draw.verdicts import draw_ear, draw_verdict
from roarbit.play.draw.words import draw_word
from roarbit.play.games.mini_game import HUNG_CARD, MiniGame, Spot
from roarbit.play.scenes.turn_scene import Exits, TurnScene
from roarbit.play.shell.controls import Button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, until
from roarbit.practice import Ask, Effort, Reply
from roarbit.turns.engine import Seat, Turn, Turns
from roarbit.turns.states import Event, State
from roarbit_scoring.naming import can_tell_apart

MOST_CHOICES = 3
_CARD = FRect(24, 118, 264, 270)
_MOUTH = FRect(24, 112, 264, 290)


class GameScene(TurnScene):
    ear = box((156, 478), 110)

    def __init__(
        self, show: Show, turns: Turns, seat: Seat, exits: Exits, game: MiniGame, *, first_time: bool
    ) -> None:
        super().__init__(show, turns, seat, exits)
        self.backdrop = game.backdrop
        self.game = game
        self.hung: dict[str, Spot] = {}
        """The move on which each prompt hangs, by its text. Empty when the child taps first."""
        self.wants_pick = False
        self._first_time = first_time
        self._alien = crew_for(self.clock, seat.player.sound, ((156, 700), (0, 0)), 125)[0]
        self._last_move: tuple[Any, Any] | None = None
        """The round before the latest move, and that move."""
        self._replied_s = 0.0

    def arrive(self) -> Story[None]:
        if self._first_time:
            yield from self.game.introduce()

    def between(self) -> Story[None]:
        game, mission = self.game, self.seat.mission
        game.settle()
        self._alien.feel(Mood.CALM)
        self.hung = {}
        if game.round.finished:
            self.turns.last = None
            self._alien.feel(Mood.HAPPY, hops=5)
            yield from game.celebrate()
            return self.exits.finished()
        spots = game.spots()
        by_name = game.picked is None and len(spots) <= MOST_CHOICES
        asks = mission.offer(len(spots) if by_name else 1, can_tell_apart)
        if len(spots) == 1:
            game.picked = spots[0].move
        elif len(asks) == len(spots) and not self.turns.needs_adult(self.seat, asks[0]):
            self.hung = {ask.prompt.text: spot for ask, spot in zip(asks, spots, strict=True)}
            return self.turns.begin(self.seat, asks)
        self.wants_pick = True
        yield from until(lambda: game.picked is not None)
        self.wants_pick = False
        return self.turns.begin(self.seat, asks[:1])

    def _pick(self, spot: Spot, ask: Ask | None = None) -> None:
        self.narrator.effect("tap")
        self.game.picked = spot.move
        if ask:
            self.hung = {}
            self.turns.replay_prompt(ask)

    def take(self, turn: Turn, reply: Reply) -> None:
        game, self._replied_s, self.wants_pick = self.game, self.clock.now_s, False
        if reply.effort is None:
            return
        if not (turn.overruled and self._last_move):
            self._last_move = game.round, self.hung[turn.ask.prompt.text].move if self.hung else game.picked
        before, move = self._last_move
        game.round, game.picked, self.hung = before.apply(move, reply.effort), None, {}

    def react(self, turn: Turn, reply: Reply) -> Story[None]:
        self._alien.feel(Mood.HAPPY if reply.praise else Mood.PUZZLED, hops=reply.effort is Effort.GOOD)
        if reply.effort is not None and self._last_move:
            yield from self.game.animate(*self._last_move, reply.effort, turn)

    def update(self) -> None:
        self.game.nearness = self.turns.listener.meter if self.turns.hearing else None
        super().update()

    def _hung_cards(self) -> list[tuple[Ask, Spot]]:
        turn = self.turns.turn
        asks = turn.asks if turn and self.turns.state is not State.IDLE else ()
        return [(ask, self.hung[ask.prompt.text]) for ask in asks if ask.prompt.text in self.hung]

    def buttons(self) -> list[Button]:
        buttons = super().buttons()
        if self.hung and self.turns.can(Event.REPLAY):
            return [
                *(
                    Button(
                        f"say {ask.prompt.text}",
                        box(spot.card_at, *HUNG_CARD),
                        partial(self._pick, spot, ask),
                        radius=24,
                    )
                    for ask, spot in self._hung_cards()
                ),
                *buttons,
            ]
        if self.wants_pick and self.turns.state is State.IDLE:
            spots = enumerate(self.game.spots())
            return [
                *(
                    Button(f"move {at}", spot.rect, partial(self._pick, spot), radius=24)
                    for at, spot in spots
                ),
                *buttons,
            ]
        return self.replay_button(_CARD) + buttons

    def draw(self, canvas: Canvas) -> None:
        turns, turn = self.turns, self.turns.turn
        self.game.draw(canvas)
        if turns.hearing:
            self._alien.feel(Mood.LISTENING)
        self._alien.draw(canvas)
        for ask, spot in self._hung_cards():
            self._draw_card(canvas, ask, box(spot.card_at, *HUNG_CARD))
        if self.wants_pick and turns.state is State.IDLE:
            for spot in self.game.spots():
                canvas.panel(
                    spot.rect, "", radius=24, edge=5, line="gold", alpha=0.7 + 0.3 * self.clock.wave(1.2)
                )
        elif self.cue:
            draw_mouth(canvas, self.clock, _MOUTH, *self.cue, self.player.sound)
            if turn and turn.ask.cue:
                canvas.text(turn.ask.prompt.text, (_MOUTH.centerx, _MOUTH.top - 4), 34, plate="paper")
        elif turn and not self.hung and turns.state is not State.IDLE:
            self._draw_card(canvas, turn.ask, _CARD)
        if turns.hearing:
            draw_ear(canvas, self.clock, self.ear, turns.listener.loudness)
        elif (
            turns.state is State.REPLYING
            and turn
            and turn.reply
            and turn.reply.verdict
            and turn.reply.verdict.judged
        ):
            zoom = self.clock.since(self._replied_s, 0.3, springy)
            draw_verdict(canvas, turn.reply.verdict, self.ear.center, self.ear.width, zoom=zoom)
        self.draw_adult_note(canvas)

    def _draw_card(self, canvas: Canvas, ask: Ask, rect: FRect) -> None:
        canvas.panel(rect, "gold" if ask is self.naming and self.hung else "paper", radius=24, lip=7, edge=4)
        draw_word(canvas, self.player, ask.prompt, rect, written=ask.written)
