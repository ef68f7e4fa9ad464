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
        to_a_star = min(
            (top.distance_to(*star) for star in after.site.stars if top and star[1] > top.y), default=0
        )
        return after.points + after.site.height / 5 - to_a_star / 50

    return max(round_.moves(), key=promise)
