import pygame

from roarbit.play.scenes.who import WhoIsPlaying
from roarbit.turns.badges import badges


def test_no_two_children_share_a_picture_and_each_keeps_theirs(records):
    seen = {}
    for number in range(40):
        records.children.add(f"Child {number}")
        now = badges(records)
        assert seen.items() <= now.items()
        seen = now
    assert len(set(seen.values())) == 40


def test_forty_children_are_on_one_screen_and_typing_finds_one(stage, records):
    children = [records.children.add(f"Child {number}") for number in range(39)]
    zoe = records.children.add("Zoë Ann")
    stage.journey.begin()
    stage.reach(WhoIsPlaying)
    tiles = [
        button for button in stage.scene.buttons() if button.name in {each.id for each in (*children, zoe)}
    ]
    assert len(tiles) == 40
    assert not any(one.rect.colliderect(other.rect) for one in tiles for other in tiles if one is not other)
    for letter in "ZOq":
        stage.type(letter)
    assert [name for name in stage.names() if name in {tile.name for tile in tiles}] == [zoe.id]
    stage.key(pygame.K_RETURN)
    assert not isinstance(stage.scene, WhoIsPlaying)
