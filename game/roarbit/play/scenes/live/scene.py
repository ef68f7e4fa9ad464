"""A mini-game that up to four children play together, each on their own goal, as the SLP steers."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from roarbit.audio.speaker import read_clip
from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas
from roarbit.play.draw.motion import springy
from roarbit.play.games.mini_game import MiniGame
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.live.slp_controls import Control, SlpControls
from roarbit.play.scenes.turn_scene import Exits
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of
from roarbit.practice import Goal, Level, Plan, Reply
from roarbit.practice.content.catalogue import rungs
from roarbit.practice.selection.syllabus import Syllabus, is_covered_by_dialect
from roarbit.records import Child
from roarbit.turns.engine import Seat, Turn, Turns
from roarbit.turns.live_session import TRIES_A_TURN, LiveSession
from roarbit.turns.player import Player
from roarbit.turns.states import State
from roarbit.turns.steering import Steer, next_in_cycle
from roarbit_assets import ROOT
from roarbit_scoring.phonetics.sounds import taught_sounds

_CALL_PITCHES = (1.0, 1.5, 0.75, 2.0)
"""A child's turn is announced by notes at a pitch of their own: one for the first child, and so on."""
_ANNOUNCED_FOR_S = 1.3


class LiveScene(SlpControls, GameScene):
    def __init__(
        self,
        show: Show,
        turns: Turns,
        exits: Exits,
        game: MiniGame,
        session: LiveSession,
        players: Sequence[Player],
        *,
        seat_for: Callable[[Player], Seat],
        load: Callable[[Child], "Future[Player]"],
        lists: Mapping[str, tuple[str, set[str]]],
    ) -> None:
        """`load` rereads a child under their current steer. `lists` has each word list's name and sounds."""
        self._seats = list(map(seat_for, players))
        if game.scoreboard:
            session.end_turn()
        super().__init__(show, turns, self._seats[session.at], exits, game, first_time=False)
        self.session = session
        self._seat_for, self._load, self._lists = seat_for, load, lists
        self._loading: dict[int, Future[Player]] = {}
        self._called_s: float | None = None

    def take(self, turn: Turn, reply: Reply) -> None:
        super().take(turn, reply)
        if reply.effort is not None and not turn.overruled:
            self.session.count_try()

    @property
    def has_the_move(self) -> bool:
        """In a match, only one try of a turn makes a move. The others are practice."""
        return not self.game.scoreboard or self.game.round.side == self.session.at

    def pass_the_turn(self) -> Story[None]:
        session, is_match = self.session, bool(self.game.scoreboard)
        is_new_turn = session.pass_on(self.game.round.side if is_match else None) or self._called_s is None
        while loading := self._loading.get(session.at):
            player = yield from result_of(loading)
            if self._loading[session.at] is loading:
                del self._loading[session.at]
                self._seats[session.at] = self._seat_for(player)
        yield from self.sit(self._seats[session.at])
        self._follow_session()
        if self.game.scoreboard:
            self.game.scoreboard.side = session.at
        if is_new_turn and len(self._seats) > 1 and not (self.game.round.finished or is_match):
            self._called_s = self.clock.now_s
            note = read_clip(ROOT / "effects" / "tap.flac").pitched(_CALL_PITCHES[session.at])
            for _ in range(session.at + 1):
                yield from self.narrator.play(note)

    def controls(self) -> list[Control]:
        return [
            Control("k", "Keep the turn", self._keep_turn),
            Control("n", "Next child", self._next_child),
            Control("e", "Easier", partial(self._change_level, -1)),
            Control("h", "Harder", partial(self._change_level, 1)),
            Control("o", "Other sound", self._other_sound),
            Control("c", "Other context", self._other_context),
            Control("l", "Other list", self._other_list),
            Control("t", f"Trials a turn: {self.session.tries_a_turn}", self._next_tries_a_turn),
            *super().controls(),
        ]

    def _keep_turn(self) -> None:
        self.session.keep_turn()
        self.show_notice(f"{self.player.child.name} keeps the turn.")

    def _next_child(self) -> None:
        if self.game.scoreboard and self.has_the_move:
            return self.show_notice(f"It is {self.player.child.name}'s move.")
        self.session.end_turn()
        return self._begin_again()

    def _next_tries_a_turn(self) -> None:
        self.session.tries_a_turn = next_in_cycle(self.session.tries_a_turn, TRIES_A_TURN)
        self.show_notice(f"Trials in a turn: {self.session.tries_a_turn}")

    def _begin_again(self) -> None:
        """Starts the turn again, even if the child is still choosing a move."""
        if self.turns.state is State.IDLE:
            self.story = self._between()
        self.withdraw_prompt()

    @property
    def _steer(self) -> Steer:
        """The child's steer with the current sound fixed, so that the rotation of goals cannot change it."""
        steer = self.session.steer_of(self.player.child)
        return replace(steer, sound=steer.sound or self.player.sound)

    def _apply_steer(self, steer: Steer) -> None:
        child = self.player.child
        self.session.steers[child.id] = steer
        self._loading[self.session.at] = self._load(child)
        name = (
            self._lists[steer.word_list][0] if steer.word_list else "built-in words" * (steer.word_list == "")
        )
        self.show_notice(f"{child.name}: {steer.told(steer.sound or '', name)}")
        self._begin_again()

    def _change_level(self, step: int) -> None:
        steer, turn = self._steer, self.turns.turn
        asked = turn.ask if turn and turn.seat is self.seat else self.seat.mission.offer()[0]
        own = rungs(steer.sound or "")
        levels = own.get(steer.context or "") or [level for each in own.values() for level in each]
        self._apply_steer(steer.moved(steer.level or asked.level, [Level.SOUND, *levels], step))

    def _other_sound(self) -> None:
        """Steers to the next sound. The plan's sounds come first."""
        steer, coach = self._steer, self.player.coach
        planned = (sound for goal in coach.plan.goals for sound in goal.sounds)
        sounds = [
            each
            for each in dict.fromkeys((*planned, *taught_sounds()))
            if not is_covered_by_dialect(Goal(each), coach.profile)
        ]
        self._apply_steer(Steer(next_in_cycle(steer.sound or "", sounds), level=steer.level))

    def _other_context(self) -> None:
        sound = self._steer.sound or ""
        self._apply_steer(
            self._steer.next_context(sound, Syllabus(self.player.child.profile, Plan(sound)).contexts)
        )

    def _other_list(self) -> None:
        steer = self._steer
        fitting = [id_ for id_, (_, sounds) in self._lists.items() if steer.sound in sounds]
        self._apply_steer(replace(steer, word_list=next_in_cycle(steer.word_list, [*fitting, ""])))

    def draw_adult_note(self, canvas: Canvas) -> None:
        session, name = self.session, self.player.child.name
        draw_badge(canvas, self.player.badge, (146, 50), 64)
        canvas.text(name, (184, 24), 28, "paper", left=True, outline=True, fit=(124, 40))
        for at in range(min(session.tries_left, 7)):
            canvas.disc((192 + 17 * at, 76), 6, "gold")
        if self._called_s is not None and self.clock.now_s < self._called_s + _ANNOUNCED_FOR_S:
            zoom = self.clock.since(self._called_s, 0.3, springy)
            draw_badge(canvas, self.player.badge, (785, 290), 60 + 140 * round(zoom, 1))
            canvas.text(name, (785, 440), 56, "paper", plate="night", fit=(700, 70))
        super().draw_adult_note(canvas)
