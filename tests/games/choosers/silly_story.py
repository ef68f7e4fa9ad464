MOST_TRIES = 18
ROUNDS = 100


def choose(round_):
    return max(round_.moves(), key=round_.gems_for)
