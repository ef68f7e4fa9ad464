MOST_TRIES = 40
ROUNDS = 150


def choose(round_):
    """It forgets nothing, and uses only what it has seen."""
    table, cards = round_.table, round_.moves()
    if round_.up is None:
        return max(cards, key=lambda card: (table.mate(card) in table.seen, card not in table.seen))
    wanted = table.faces[round_.up]
    return max(cards, key=lambda card: 2 * (table.faces[card] == wanted) if card in table.seen else 1)
