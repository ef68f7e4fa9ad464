from roarbit.practice import Effort

MOST_TRIES = 18
ROUNDS = 26
"""It tries out every move in the physics before it chooses."""


def choose(round_):
    def promise(move):
        after = round_.apply(move, Effort.TRIED)
        if round_.shots:
            return after.points
        top = max(after.site.blocks, key=lambda block: block.top, default=None)
        to_a_gem = min(
            (top.distance_to(*gem) for gem in after.site.gems if top and gem[1] > top.y), default=0
        )
        return after.points + after.site.height / 5 - to_a_gem / 50

    return max(round_.moves(), key=promise)
