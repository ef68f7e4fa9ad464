"""One land of the home planet at a time. A thing is dragged, or tapped and then given a new place."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.captain import draw_ship
from roarbit.play.draw.motion import springy
from roarbit.play.draw.things import draw_thing
from roarbit.play.scenes.chatter import Chatter
from roarbit.play.scenes.home.playground import Playground
from roarbit.play.scenes.home.residents import Residents
from roarbit.play.scenes.world_scene import CREW, WorldScene
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.pointers import pointer_of
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together
from roarbit.practice import Prompt
from roarbit.turns.player import Player
from roarbit.world.home import COLUMNS, SLOTS, Home, Thing
from roarbit.world.state import World

_SIDE = 104
_CHEST = box((1196, 72), 124, 110)
_BOOK = box((1060, 72), 116, 106)
_SHIP = (640, 150)
_RESIDENTS = ((460, 256), (820, 256), (300, 270))
_DRAG_FROM = 18
_DAYS_EXPLAINED = 3
_POP_S = 0.02


def _slot_at(slot: int) -> Point:
    """The rows follow the curve of the ground."""
    row, column = divmod(slot, COLUMNS)
    x = 640 + 142 * (column - (COLUMNS - 1) / 2) + (30 if row % 2 else -30)
    return x, 306 + 103 * row + (x - 640) ** 2 / 7000 * (1 - row / 3)


class HomePlanet(WorldScene):
    def __init__(
        self,
        show: Show,
        player: Player,
        world: World,
        open_chest: Callable[["HomePlanet"], None],
        open_book: Callable[["HomePlanet"], None],
        back: Callable[[], None],
    ) -> None:
        super().__init__(show, player, world)
        self.home = Home(world, player.taught)
        self.chosen: Thing | None = None
        self.playground = Playground(show)
        self._open_chest, self._open_book = open_chest, open_book
        self._back = back
        self._crew = world.opened("crew", CREW)
        self._chatter = Chatter(self)
        self._pressed_at: Point | None = None
        self._dragged_to: Point | None = None
        self._finger: int | None = None
        self._greeted = False
        self._walk_to(0)

    def _walk_to(self, number: int) -> None:
        lands, crew = list(self.home.lands), self._crew
        self._land_number = number % len(lands)
        self.here = lands[self._land_number]
        self.backdrop = self.land(self.here)
        living_here = [crew[(3 * self._land_number + at) % len(crew)] for at in (-1, 0, 1)]
        roles = zip(dict.fromkeys(living_here), _RESIDENTS, strict=False)
        self._residents = Residents(self.show, [self.alien(role, at, 128) for role, at in roles])
        things = enumerate(self.home.lands[self.here].values())
        self._landed_s = {thing.id: self.clock.now_s + _POP_S * at for at, thing in things}

    def _standing(self) -> list[tuple[Thing, Point]]:
        return [(thing, _slot_at(slot)) for slot, thing in sorted(self.home.lands[self.here].items())]

    def play(self) -> Story[None]:
        if not self._greeted:
            self._greeted = True
            yield from self.narrator.say(*["home"] * (self.world.day <= _DAYS_EXPLAINED))
            yield from self._chatter.talk(self._residents.next_player())
        yield from self._residents.idle(lambda: [] if self.chosen else self._standing())

    def _interrupt(self, *stories: Story[None]) -> None:
        """Stops whatever the aliens are doing, plays `stories` together, and then lets them idle again."""

        def story() -> Story[None]:
            yield from together(*stories)
            yield from self.play()

        self.narrator.hush()
        self._chatter.stop()
        self._residents.settle()
        self.playground.settle()
        self.story = story()

    def _walk(self, step: int) -> None:
        """A chosen thing comes along, until it is given a place."""
        self._walk_to(self._land_number + step)
        self._interrupt()
        self.narrator.effect("whoosh")

    def _tap(self, thing: Thing, at: Point) -> None:
        self.chosen = thing
        alien = self._residents.next_player()
        if thing.toy:
            self._interrupt(self._residents.cheer(lambda: self.playground.is_playing))
            self.narrator.effect("comic-boing")
            self.playground.wake(thing, self._standing())
        else:
            said = [self._chatter.say(alien, thing.what)] if isinstance(thing.what, Prompt) else []
            self._interrupt(*said, self._residents.play_with(alien, thing, at))

    def update(self) -> None:
        self.playground.update()
        super().update()

    def _talk(self, alien: Alien) -> None:
        self.chosen = None
        self._interrupt(self._chatter.talk(alien))
        alien.feel(Mood.WAVING, hops=1)

    def bring(self, thing: Thing) -> None:
        self.home.bring(thing, self.here)
        self.chosen, self._landed_s[thing.id] = thing, self.clock.now_s
        self._residents.settle()

    def _put(self, slot: int) -> None:
        if thing := self.chosen:
            self.home.move(thing, self.here, slot)
            self.chosen, self._landed_s[thing.id] = None, self.clock.now_s
            self._interrupt()
            self.narrator.effect("tap")
            self.show.particles.puffs(_slot_at(slot), 5)
            self.show.focus(thing.id)

    def _put_away(self) -> None:
        if self.chosen:
            self.home.put_away(self.chosen)
            self.chosen = None
            self._interrupt()
            self.narrator.effect("clank")

    def _leave_for(self, screen: Callable[["HomePlanet"], None]) -> None:
        self.chosen = None
        self._interrupt()
        screen(self)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            on_a_thing = any(box(at, _SIDE).collidepoint(event.pos) for _, at in self._standing())
            self._pressed_at, self._dragged_to = event.pos if on_a_thing else None, None
            self._finger = pointer_of(event)
        elif pointer_of(event) != self._finger:
            return False
        elif event.type == pygame.MOUSEMOTION and self._pressed_at and self.chosen:
            if self._dragged_to or Vector2(event.pos).distance_to(self._pressed_at) > _DRAG_FROM:
                if not self._dragged_to:
                    self._interrupt()
                self._dragged_to = event.pos
        elif event.type == pygame.MOUSEBUTTONUP:
            if self._dragged_to and _CHEST.collidepoint(event.pos):
                self._put_away()
            elif self._dragged_to:
                self._put(min(range(SLOTS), key=lambda slot: math.dist(_slot_at(slot), event.pos)))
            self._pressed_at = self._dragged_to = None
        return False

    def _free_slots(self) -> list[int]:
        return [slot for slot in range(SLOTS) if self.chosen and slot not in self.home.lands[self.here]]

    def buttons(self) -> list[Button]:
        aliens = self._residents.aliens
        buttons = [
            *(
                Button(thing.id, box(at, _SIDE), partial(self._tap, thing, at), radius=30)
                for thing, at in self._standing()
            ),
            *(
                Button(f"slot {at}", box(_slot_at(at), 84), partial(self._put, at))
                for at in self._free_slots()
            ),
            *(
                Button(
                    each.name,
                    box((each.home[0], each.home[1] - 66), 110, 130),
                    partial(self._talk, each),
                    radius=40,
                )
                for each in aliens
            ),
            Button("ship", box(_SHIP, 150, 100), self._back, radius=40),
            Button("chest", _CHEST, partial(self._leave_for, self._open_chest), radius=24),
            Button("book", _BOOK, partial(self._leave_for, self._open_book), radius=24),
            back_button(self._back, "rocket"),
        ]
        if self.chosen:
            buttons.append(round_button("receive", (930, 66), self._put_away, fill="gold"))
        if len(self.home.lands) > 1:
            buttons += [
                round_button("back", (62, 190), partial(self._walk, -1), fill="info"),
                round_button("next", (1218, 190), partial(self._walk, 1), fill="info"),
            ]
        return buttons

    def draw(self, canvas: Canvas) -> None:
        residents, lands = self._residents, len(self.home.lands)
        draw_ship(canvas, self.outfit, (_SHIP[0], _SHIP[1] + 6 * self.clock.wave(3)), 170)
        canvas.art("bits/chest", _CHEST.center, _CHEST.width)
        canvas.art("home/book", _BOOK.center, _BOOK.width)
        for land in range(lands if lands > 1 else 0):
            dot = box((640 + 34 * (land - (lands - 1) / 2), 36), 28 if land == self._land_number else 16)
            canvas.panel(dot, "paper", edge=3)
        for slot in self._free_slots() if not self.playground.is_playing else ():
            x, y = _slot_at(slot)
            canvas.panel(box((x, y + 16), 66, 34), "", edge=4, line="paper", alpha=0.75)
        for alien in residents.aliens:
            if alien.feet.at == alien.home:
                alien.draw(canvas)
        for thing, at in self._standing():
            self._draw_standing(canvas, thing, at)
        for alien in residents.aliens:
            if alien.feet.at != alien.home:
                alien.draw(canvas)
        if residents.toy and not residents.swallowed:
            draw_thing(canvas, self.player, residents.toy[0], residents.toy[1].at, _SIDE)
        self.playground.draw(canvas)
        self._draw_chosen(canvas)
        self._chatter.draw(canvas)

    def _draw_standing(self, canvas: Canvas, thing: Thing, at: Point) -> None:
        x, y = at
        if thing is self.chosen:
            canvas.panel(box((x, y + 34), 116, 44), "gold", edge=4)
        toy = self._residents.toy
        if (toy and toy[0] is thing) or (thing is self.chosen and self._dragged_to):
            return
        zoom = self.clock.since(self._landed_s.get(thing.id, 0), 0.3, springy)
        canvas.art("bits/shadow", (x, y + 42), 84, alpha=zoom)
        draw_thing(canvas, self.player, thing, at, _SIDE, zoom, self.playground.pose(thing))

    def _draw_chosen(self, canvas: Canvas) -> None:
        thing = self.chosen
        if not thing:
            return
        land, slot = self.home.where(thing) or ("", 0)
        if self._dragged_to:
            draw_thing(canvas, self.player, thing, self._dragged_to, _SIDE * 1.25)
        elif land != self.here:
            canvas.art("bits/glow", (640, 250), 170, ink="paper")
            draw_thing(canvas, self.player, thing, (640, 250), _SIDE)
        elif isinstance(thing.what, Prompt):
            x, y = _slot_at(slot)
            canvas.text(thing.what.text, (x, y + 62), 24, "paper", fit=(200, 30), plate="night")
