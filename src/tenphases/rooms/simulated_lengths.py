import collections

ROUNDS_AND_TURNS: dict[str, list[tuple[int, int]]] = collections.defaultdict(
    lambda: [(11, 200)] * 6
)
