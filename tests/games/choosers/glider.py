from roarbit.practice import Effort
from roarbit.world.games.glider import FLIGHTS, IN_SIGHT

MOST_TRIES = FLIGHTS
ROUNDS = 200


def choose(round_):
    """Looks two flights ahead, at the clouds that a child can see."""

    def worth(move):
        after = round_.apply(move, Effort.TRIED)
        seen = [more for more in after.moves() if move + more <= IN_SIGHT]
        return max(after.apply(more, Effort.TRIED).points for more in seen)

    return max(round_.moves(), key=worth)
