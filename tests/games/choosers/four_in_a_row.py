import random

MOST_TRIES = 34
ROUNDS = 60


def choose(round_):
    columns = round_.moves()
    wanted = (round_.grid.best_column(depth, random.Random(round_.tries)) for depth in (3, 1))
    return next((column for column in wanted if column in columns), columns[len(columns) // 2])
