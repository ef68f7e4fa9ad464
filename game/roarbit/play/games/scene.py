"""One round of any mini-game. The teaching rules choose the prompts, and each try makes a move."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.verdicts import draw_ear
from roarbit.play.games.companion import Companion
from roarbit.play.games.mini_game import MiniGame, Spot
from roarbit.play.games.prompt_column import CARD, EAR, PromptColumn, draw_card
from roarbit.play.games.scoreboard import SIDE_COLOURS
from roarbit.play.scenes.turn_scene import Exits, TurnScene
from roarbit.play.shell.controls import Button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of, until, wait
from roarbit.practice import Ask, Effort, Reply, Twin
from roarbit.turns.engine import Seat, Turn, Turns
from roarbit.turns.states import Event, State
from roarbit.world.games.rules import EFFORT_IN_A_MATCH
from roarbit_scoring.naming import can_tell_apart

MOST_CHOICES = 3
_MOST_HUNG_LETTERS = 24
_HINT_AFTER_S, _REMINDER_AFTER_S = 3.0, 9.0
_TO_NOTICE_S, _TO_READ_A_WORD_S = 2.0, 0.5
_BEFORE_THE_ANSWER = (State.PROMPTING, State.LISTENING, State.JUDGING)


class GameScene(TurnScene):
    """The child chooses by naming one of the cards that hang on the moves, or else taps a move and speaks."""

    ear = EAR

    def __init__(
        self, show: Show, turns: Turns, seat: Seat, exits: Exits, game: MiniGame, *, first_time: bool
    ) -> None:
        super().__init__(show, turns, seat, exits)
        self.backdrop = game.backdrop
        self.game = game
        turns.meters_words = game.follows_the_voice
        self.companion = Companion(show, seat.player)
        self.card_spots: dict[str, Spot] = {}
        """The move on which each offered prompt hangs, by its text. Empty when the child taps first."""
        self._spots: list[Spot] = []
        self._first_time = first_time
        self._explained: set[str] = set()
        self._tapped_card = ""
        self._last_move: tuple[Any, Any] | None = None
        """The round before the latest move, and that move."""
        self._move_animation: Story[None] | None = None
        """The latest move's animation. It runs during the reply to its try, and may outlast it."""
        self._column = PromptColumn(self.clock)
        self._needs_reading = False
        self._offered_s = self._replied_s = 0.0

    @property
    def wants_pick(self) -> bool:
        return bool(self._spots) and self.game.picked is None and self.turns.state is State.IDLE

    @property
    def _child_reads(self) -> bool:
        return self.player.child.profile.reads

    def arrive(self) -> Story[None]:
        if self._first_time:
            yield from self.game.introduce()

    @property
    def has_the_move(self) -> bool:
        """False for a try that is only practice, and moves nothing."""
        return True

    def pass_the_turn(self) -> Story[None]:
        """Where several people play, this seats whoever speaks next."""
        yield from ()

    def sit(self, seat: Seat) -> Story[None]:
        if seat is not self.seat:
            self.seat, self.player = seat, seat.player
            self.companion = Companion(self.show, seat.player)
        yield from result_of(seat.scorer)

    def settle(self) -> None:
        game = self.game
        game.settle()
        self.companion.settle()
        if game.scoreboard:
            game.scoreboard.follow(game.round)
        self.card_spots, self._spots, self._tapped_card = {}, [], ""

    def between(self) -> Story[None]:
        game = self.game
        game.answering = False
        yield from self._move_animation or ()
        self._move_animation = None
        self.settle()
        yield from self.pass_the_turn()
        yield from game.prepare()
        if game.round.finished:
            self.turns.last = None
            self.companion.learner.feel(Mood.HAPPY, hops=5)
            yield from (game.scoreboard or game).celebrate()
            return self.exits.finished()
        if not self.has_the_move:
            return self.turns.begin(self.seat, self._offer(1))
        spots, self._offered_s = game.spots(), self.clock.now_s
        by_name = game.hangs_cards and game.picked is None and len(spots) <= MOST_CHOICES
        asks = self._offer(len(spots) if by_name else 1)
        if by_name and len(asks) == len(spots) and all(map(self._can_hang, asks)):
            self.card_spots = {ask.prompt.text: spot for ask, spot in zip(asks, spots, strict=True)}
            return self.turns.begin(self.seat, asks)
        yield from self.wait_for_a_pick(spots)
        return self.turns.begin(self.seat, asks[:1])

    def wait_for_a_pick(self, spots: list[Spot]) -> Story[None]:
        self._spots, self._offered_s = spots, self.clock.now_s
        if len(spots) == 1:
            self.game.picked = spots[0].move
        asking = self._ask_for_a_tap()
        while self.game.picked is None:
            yield next(asking, None)
        self.narrator.hush()

    def _offer(self, count: int) -> Sequence[Ask]:
        """When an offer is repeated and there are fewer moves now, the word that was missed stays in it."""
        mission = self.seat.mission
        asks = mission.offer(count, can_tell_apart)
        if asks[0].lines:
            return asks
        return sorted(mission.offer(MOST_CHOICES), key=lambda ask: ask.retry and not ask.model)[:count]

    def _can_hang(self, ask: Ask) -> bool:
        """Whether the ask can be a card on a move. A child who cannot read needs it to have a picture."""
        return (
            not (ask.cue or ask.held or self.turns.needs_adult(self.seat, ask))
            and len(ask.prompt.text) <= _MOST_HUNG_LETTERS
            and bool(self._child_reads or self.player.picture(ask.prompt))
        )

    def _explain(self, line: str) -> Story[None]:
        if self._first_time and line not in self._explained:
            self._explained.add(line)
            yield from self.narrator.say(line)

    def _ask_for_a_tap(self) -> Story[None]:
        yield from self._explain("choosing.tap")
        yield from until(lambda: self.clock.now_s > self._offered_s + _REMINDER_AFTER_S)
        yield from self.narrator.say("choosing.tap")

    def say_prompt(self, turn: Turn) -> Story[None]:
        if len(turn.asks) > 1:
            yield from self._explain("choosing.name")
        tapped, self._tapped_card, self._needs_reading = self._tapped_card, "", False
        for ask in turn.asks:
            if ask.prompt.text == tapped if tapped else ask.model:
                self.naming = ask
                yield from self._say_model(ask)
        self.naming = None

    def _say_model(self, ask: Ask) -> Story[None]:
        """An SLP's own word may have no recording. The ear then waits while an adult reads it out."""
        clip = self.narrator.model(self.player, ask.prompt)
        self._needs_reading = not (clip or self._child_reads or self.player.picture(ask.prompt))
        yield from self.narrator.play(clip)
        if self._needs_reading:
            yield from wait(self.clock, _TO_NOTICE_S + _TO_READ_A_WORD_S * len(ask.prompt.text.split()))

    def _pick(self, spot: Spot) -> None:
        """Until the child has spoken, they may change their mind."""
        if not self.turns.recording:
            self.narrator.effect("tap")
        self.game.picked = spot.move

    def _hear_card(self, ask: Ask) -> None:
        """Tapping a card only replays its model: the child may still say any card."""
        self._tapped_card = ask.prompt.text
        self.turns.replay_prompt(ask)

    def take(self, turn: Turn, reply: Reply) -> None:
        game, self._replied_s, self._spots = self.game, self.clock.now_s, []
        if reply.effort is None:
            return
        if game.scoreboard and (turn.overruled or not self.has_the_move):
            self._last_move = None
            return
        if not (turn.overruled and self._last_move):
            self._last_move = (
                game.round,
                self.card_spots[turn.ask.prompt.text].move if self.card_spots else game.picked,
            )
        before, move = self._last_move
        game.round, game.picked, self.card_spots = (
            before.apply(move, self._effort_for_move(reply.effort)),
            None,
            {},
        )
        game.hear(before, turn)

    def _effort_for_move(self, effort: Effort) -> Effort:
        return EFFORT_IN_A_MATCH if self.game.scoreboard else effort

    def react(self, turn: Turn, reply: Reply) -> Story[None]:
        if reply.effort is not None and self._last_move:
            self._move_animation = self.game.animate(*self._last_move, self._effort_for_move(reply.effort))
        yield from self.companion.react(turn, reply)

    def update(self) -> None:
        game, turns = self.game, self.turns
        super().update()
        game.answering = turns.state is State.REPLYING
        if game.answering and self._move_animation:
            next(self._move_animation, None)
        game.hearing, game.shows_cards = turns.recording, bool(self._cards_on_board())
        game.nearness = turns.listener.meter if turns.hearing else None
        game.update()

    def _cards_on_board(self) -> list[tuple[Ask, FRect]]:
        turn, state = self.turns.turn, self.turns.state
        if not turn or not self.card_spots or state in (State.IDLE, State.COMPARING):
            return []
        asks = (turn.ask,) if state is State.RATING else turn.asks
        return [
            (ask, box(self.card_spots[ask.prompt.text].card_at, *self.game.card_size))
            for ask in asks
            if ask.prompt.text in self.card_spots
        ]

    def buttons(self) -> list[Button]:
        return super().buttons() if self.help_card else self._turn_buttons() + self.game.buttons()

    def _turn_buttons(self) -> list[Button]:
        buttons = super().buttons()
        if self.card_spots and self.turns.can(Event.REPLAY):
            cards = [
                Button(f"say {ask.prompt.text}", rect, partial(self._hear_card, ask), radius=24)
                for ask, rect in self._cards_on_board()
            ]
            return cards + buttons
        if self.wants_pick:
            return self._spot_buttons("move") + buttons
        others = self._spot_buttons("instead") if self.turns.state in _BEFORE_THE_ANSWER else []
        return self.replay_button(CARD) + buttons + others

    def _spot_buttons(self, name: str) -> list[Button]:
        return [
            Button(f"{name} {at}", spot.rect, partial(self._pick, spot), radius=24)
            for at, spot in enumerate(self._spots)
        ]

    def draw(self, canvas: Canvas) -> None:
        game, turns = self.game, self.turns
        game.draw(canvas)
        for spot in self._spots:
            game.draw_spot(canvas, spot, picked=spot.move == game.picked)
        for ask, rect in self._cards_on_board():
            lifted = ask is self.naming
            zoom = self.clock.since(self._offered_s, 0.2, springy)
            draw_card(canvas, self.player, ask, rect.move(0, -10 * lifted), zoom=zoom, sounding=lifted)
        game.draw_in_front(canvas)
        (game.scoreboard or game.points_plate).draw(canvas)
        is_new = self._first_time and not self._last_move
        if self.wants_pick and (is_new or self.clock.now_s > self._offered_s + _HINT_AFTER_S):
            self._draw_hint(canvas)
        self.companion.draw(canvas, listening=turns.hearing)
        answered = turns.state is State.REPLYING or (turns.state is State.IDLE and self._move_animation)
        if turns.turn and (answered or turns.state is not State.IDLE):
            self._draw_prompt(canvas, turns.turn)
        if turns.hearing:
            draw_ear(canvas, self.clock, self.ear, turns.listener.loudness)
        elif turns.turn and answered:
            self._column.draw_answer(canvas, turns.turn, self._replied_s)
        self.draw_adult_note(canvas)

    def _draw_hint(self, canvas: Canvas) -> None:
        """A pointing hand visits each move in turn, so that it favours none."""
        x, y = self._spots[int(self.clock.now_s - self._offered_s) % len(self._spots)].rect.center
        canvas.art("bits/pointer", (x + 6, y + 42 + 8 * self.clock.wave(0.5)), 64)

    def _draw_prompt(self, canvas: Canvas, turn: Turn) -> None:
        turns = self.turns
        if board := self.game.scoreboard:
            canvas.panel(CARD.inflate(24, 24), SIDE_COLOURS[board.side], radius=34, edge=0)
        cue = self.cue or (turn.ask.cue and (turn.ask.cue, self._offered_s))
        if turns.state is State.COMPARING and turns.last:
            draw_card(canvas, self.player, turns.last.ask, CARD)
        elif cue and not (isinstance(self.companion.heard, Twin) and cue[1] > self.clock.now_s):
            self._column.draw_guide(canvas, turn, cue, self.game.nearness)
        elif self.companion.heard:
            self.companion.draw_thought(canvas, CARD)
        elif not self.card_spots:
            draw_card(canvas, self.player, turn.ask, CARD, sounding=turn.ask is self.naming)
        if self._needs_reading and turns.state is State.PROMPTING:
            canvas.text("Grown-up: please read this aloud.", (640, 696), 24, "paper", plate="night")
