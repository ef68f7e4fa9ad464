MOST_TRIES = 36


def choose(round_):
    search = round_.search
    way = search.cave.shortest_way(search.at, search.keys, frozenset(search.lost))
    return way[0] if way else round_.moves()[0]
