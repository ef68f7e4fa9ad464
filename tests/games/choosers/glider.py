from roarbit.practice import Effort
from roarbit.world.games.glider import FLIGHTS

MOST_TRIES = FLIGHTS
ROUNDS = 200


def choose(round_):
    """A bird is worth a gem on most of the legs that are left."""

    def worth(leg):
        after = round_.apply(leg, Effort.TRIED)
        return after.gems + (after.birds + after.has_bubble / 2) * 0.8 * (FLIGHTS - after.flown + 2)

    return max(round_.moves(), key=worth)
