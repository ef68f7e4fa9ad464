"""Which screen leads to which for one child: the story, the map, a mission, what it brought, and bed."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from roarbit.audio.speaker import read_clip
from roarbit.play.games.match import MatchScene
from roarbit.play.games.mini_game import MiniGame
from roarbit.play.games.registry import FOR_TWO, GAMES, new_game, new_match
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.carry_over.retelling import Retelling
from roarbit.play.scenes.carry_over.talk import Talk
from roarbit.play.scenes.chapter import ChapterScene
from roarbit.play.scenes.friends import Friends
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.grown_ups.gate import Gate
from roarbit.play.scenes.home.chest import Chest
from roarbit.play.scenes.home.picture_book import PictureBook
from roarbit.play.scenes.home.planet import HomePlanet
from roarbit.play.scenes.lesson.free_play import FreePlay
from roarbit.play.scenes.lesson.scene import LessonScene
from roarbit.play.scenes.mission.scene import MissionScene
from roarbit.play.scenes.round_rewards import RoundRewards, Score
from roarbit.play.scenes.star_map import StarMap, StarMapExits
from roarbit.play.scenes.storybook import Storybook
from roarbit.play.scenes.waiting import Waiting
from roarbit.play.scenes.wardrobe import Wardrobe
from roarbit.play.seating import new_exits, new_seat, new_turns, scorer_for, turn_scene_args
from roarbit.play.shell.scene import Scene
from roarbit.play.shell.shell import Shell
from roarbit.play.shell.story import T
from roarbit.practice import Focus
from roarbit.records import Child, Records
from roarbit.turns.badges import unarchived_badges
from roarbit.turns.player import Player
from roarbit.turns.worker import Job
from roarbit.world.home import Home, Thing
from roarbit.world.manner import Manner
from roarbit.world.places import Destination, is_newcomer, open_places, suggestions
from roarbit.world.state import World
from roarbit.world.story import Chapter
from roarbit_assets import ROOT


class Voyage:
    def __init__(
        self, shell: Shell, child: Child, corner: Callable[[], None], back: Callable[[], None]
    ) -> None:
        self._shell = shell
        self._show = shell.show
        self._child = child
        self._corner = corner
        self._back = back

    def _go(self, scene: Scene, tune: str) -> None:
        self._play_music(tune)
        self._shell.go(scene)

    def _play_music(self, tune: str) -> None:
        self._shell.speaker.music(read_clip(ROOT / "music" / f"{tune}.ogg") if tune else None)

    def _leave_voyage(self, to: Callable[[], None]) -> None:
        self._play_music("")
        self._show.narrator.manner = Manner.YOUNG
        to()

    def _world_of(self, player: Player) -> World:
        def save(key: str, value: object) -> None:
            self._shell.worker.save(lambda records: records.world.put(player.child, key, value))

        if player.child.id == self._child.id:
            self._show.narrator.manner = Manner.of(player.child.profile)
        world = World(player.world, date.today(), save)
        world.note_practice(player.coach)
        return world

    def _load(self, then: Callable[[Player, World], None]) -> None:
        """Reads the child's records each time, so that a new plan or imported tries apply at once."""
        load = partial(Player.load, child=self._child, now=datetime.now())
        self._wait_for(load, lambda player: then(player, self._world_of(player)))

    def _wait_for(self, job: Job[T], then: Callable[[T], None]) -> None:
        waiting = Waiting(self._show, partial(self._shell.worker.submit, job), then)
        waiting.backdrop = "chart" if Manner.of(self._child.profile) is Manner.OLDER else "space"
        self._shell.go(waiting)

    def go_on(self, *, lead: bool = True) -> None:
        """With `lead`, a newcomer is taken to the first suggestion and is not shown the map."""
        self._load(partial(self._go_on, lead=lead))

    def star_map(self) -> None:
        self._load(self._star_map)

    def fly(self, place: Destination) -> None:
        self._load(partial(self._visit, place=place))

    def _go_on(self, player: Player, world: World, *, lead: bool = True) -> None:
        if chapter := world.new_chapter:
            self._show_chapter(
                player, world, partial(self._after_chapter, player, world, chapter, lead), chapter
            )
        elif player.coach.share_of_day(world.today) >= 1 and not world.ended:
            self._goodnight(player, world)
        elif lead and is_newcomer(world, player.coach):
            self._visit(player, world, suggestions(world, player.coach, player.session)[0])
        elif world.rounds() and not world.has_captain:
            self._go(Wardrobe(self._show, player, world, partial(self._star_map, player, world)), "home")
        else:
            self._star_map(player, world)

    def _show_chapter(self, player: Player, world: World, then: Callable[[], None], chapter: Chapter) -> None:
        self._go(ChapterScene(self._show, player, world, chapter, then), "story")

    def _after_chapter(self, player: Player, world: World, chapter: Chapter, lead: bool) -> None:
        world.note_shown(chapter)
        self._go_on(player, world, lead=lead)

    def _goodnight(self, player: Player, world: World) -> None:
        before = world.treasures
        world.end_day()
        treasure, home = before if world.treasures > before else None, partial(self._home, player, world)
        self._go(Goodnight(self._show, player, world, treasure, home, self._shell.quit), "night")

    def _star_map(self, player: Player, world: World) -> None:
        show, back = self._show, partial(self._star_map, player, world)

        def storybook() -> None:
            tell = partial(self._show_chapter, player, world, lambda: self._go(book, "story"))
            book: Scene = Storybook(show, player, world, tell, back)
            self._go(book, "story")

        exits = StarMapExits(
            visit=self.fly,
            home=partial(self._home, player, world),
            wardrobe=lambda: self._shell.go(Wardrobe(show, player, world, back)),
            storybook=storybook,
            friends=partial(self._friends, player, world),
            corner=partial(self._leave_voyage, self._corner),
            back=partial(self._leave_voyage, self._back),
        )
        self._go(StarMap(show, player, world, exits), f"map-{show.narrator.manner}")

    def _home(self, player: Player, world: World) -> None:
        show, go = self._show, self._shell.go

        def open_chest(planet: HomePlanet) -> None:
            def take(thing: Thing) -> None:
                planet.bring(thing)
                go(planet)

            go(Chest(show, player, world, planet.home, take, partial(go, planet)))

        def open_book(planet: HomePlanet) -> None:
            go(PictureBook(show, player, world, planet.home, partial(go, planet)))

        back = partial(self._star_map, player, world)
        self._go(HomePlanet(show, player, world, open_chest, open_book, back), "home")

    def _friends(self, player: Player, world: World) -> None:
        shell = self._shell

        def others(records: Records) -> dict[Child, int]:
            """The other children and their badges. A clinic and a turn alone show no other names."""
            if shell.child_lock or records.pin.is_at_clinic():
                return {}
            return {
                child: badge
                for child, badge in unarchived_badges(records).items()
                if child.id != self._child.id
            }

        def choose(found: dict[Child, int]) -> None:
            games = [place for place in open_places(world, player.coach) if place.id in FOR_TWO]
            back = partial(self._star_map, player, world)
            shell.go(Friends(self._show, player, world, games, found, self.play_a_match, back))

        self._wait_for(others, choose)

    def play_a_match(self, place: Destination, friend: Child | None) -> None:
        """With no `friend`, the child plays against a grown-up."""
        now = datetime.now()

        def load(records: Records) -> list[Player]:
            return [Player.load(records, child, now) for child in (self._child, friend) if child]

        self._wait_for(load, partial(self._match, place))

    def _match(self, place: Destination, players: list[Player]) -> None:
        """The match uses the lower of the players' difficulties, and counts in both of their worlds."""
        shell, (host, *guests) = self._shell, players
        worlds = [self._world_of(player) for player in players]
        difficulty = min(
            world.difficulty(place.id, Manner.of(player.child.profile))
            for player, world in zip(players, worlds, strict=True)
        )
        game = new_match(place.id, self._show, (host, next(iter(guests), None)), difficulty)
        owned = _owned_ids(host, worlds[0])

        def finished() -> None:
            for world in worlds[1:]:
                place.note_round(world, datetime.now(), game.round, is_match=True)
            self._finish(worlds[0], place, game, owned)

        first, *others = (
            new_seat(shell, player, place.mission(player.coach, world))
            for player, world in zip(players, worlds, strict=True)
        )
        exits = new_exits(shell, host.sound, finished, partial(self._leave_round, game, finished))
        self._go(
            MatchScene(self._show, new_turns(shell), (first, next(iter(others), None)), exits, game), place.id
        )

    def _leave_round(self, game: MiniGame | None, finished: Callable[[], None]) -> None:
        if game and game.round.finished:
            finished()
        else:
            self.go_on(lead=False)

    def _visit(self, player: Player, world: World, place: Destination) -> None:
        shell = self._shell
        scene: Scene
        if place.focus in (Focus.RETELLING, Focus.TALK):
            scene = self._free_speech(player, world, place)
        elif place.focus:
            scene = self._mission(player, world, place)
        else:
            scene = FreePlay(self._show, shell.listener, player, scorer_for(shell, player), self.star_map)
        # Outside mini-games the child must listen closely, so a short jingle replaces the music.
        self._go(scene, place.id if place.is_game else "")
        if not place.is_game:
            self._show.narrator.effect(f"places/{place.id}")

    def _free_speech(self, player: Player, world: World, place: Destination) -> Scene:
        shell, show, leave = self._shell, self._show, partial(self.go_on, lead=False)
        finished = partial(self._finish, world, place, None, _owned_ids(player, world))
        if place.focus == Focus.RETELLING:
            return Retelling(
                show, shell.listener, shell.worker, player, scorer_for(shell, player), finished, leave
            )

        def ask_an_adult(then: Callable[[], None]) -> None:
            shell.go(Gate(show, shell.worker, then, partial(shell.go, shell.scene)))

        return Talk(show, shell.listener, shell.worker, player, ask_an_adult, finished, leave)

    def _mission(self, player: Player, world: World, place: Destination) -> Scene:
        show, first_time = self._show, not world.rounds(place.id)
        difficulty = world.difficulty(place.id, show.narrator.manner)
        game = new_game(place.id, show, player, difficulty) if place.id in GAMES else None
        finished = partial(self._finish, world, place, game, _owned_ids(player, world))
        leave = partial(self._leave_round, game, finished)
        args = turn_scene_args(self._shell, player, place.mission(player.coach, world), finished, leave)
        if game:
            return GameScene(show, *args, game, first_time=first_time)
        if place.focus == Focus.LESSON:
            return LessonScene(show, *args)
        intro = place.intro * (first_time or not place.is_game)
        return MissionScene(show, *args, activity=place.activity, backdrop=place.backdrop, intro=intro)

    def _finish(self, world: World, place: Destination, game: MiniGame | None, owned: set[str]) -> None:
        is_solo = game and not game.scoreboard
        score = Score(game.round.points, world.best(place.id)) if game and is_solo else None
        place.note_round(world, datetime.now(), game and game.round, is_match=not is_solo)

        def show_haul(player: Player, world: World) -> None:
            things = [thing for thing in Home(world, player.taught).things if thing.id not in owned]
            go_on = partial(self._go_on, player, world)
            if things or score:
                self._shell.go(RoundRewards(self._show, player, world, things, score, go_on))
            else:
                go_on()

        self._load(show_haul)


def _owned_ids(player: Player, world: World) -> set[str]:
    return {thing.id for thing in Home(world, player.taught).things}
