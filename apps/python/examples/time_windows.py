"""A tour starts at city 0 at time 0, may wait, and comes back. Its cost is the time on the road.

The file has n, the n x n travel times, and each city's earliest and latest arrival.
"""

import backtrack as bt


class TimedTour:
    """The shortest tour that reaches each city in time."""

    never_cycles = True

    def __init__(self, file: str):
        self.road, self.earliest, self.latest = read_cities(file)
        cities = range(len(self.road))
        self.quickest = quickest_ways(self.road)
        self.shortest_road_in = [min(self.road[a][b] for a in cities if a != b) for b in cities]
        self.open = frozenset(cities)
        self.city = 0
        self.time = 0
        self.length = 0

    def candidates(self):
        """City 0 stays open until it is the last."""
        return sorted(self.open - {0}) or [0]

    def allows(self, city):
        """No city that is still open may become late."""
        if self.time + self.road[self.city][city] > self.latest[city]:
            return False
        departure = self.departure_from(city)
        way_to = self.quickest[city]
        return all(departure + way_to[other] <= self.latest[other] for other in self.open - {city})

    def apply(self, city):
        before = (self.open, self.city, self.time, self.length)
        self.open -= {city}
        self.time = self.departure_from(city)
        self.length += self.road[self.city][city]
        self.city = city
        return before

    def undo(self, city, before):
        self.open, self.city, self.time, self.length = before

    def is_complete(self):
        return not self.open

    def cost(self):
        return self.length

    def bound(self):
        return self.length + sum(self.shortest_road_in[city] for city in self.open)

    def state_key(self):
        return (self.open, self.city)

    def cost_so_far(self):
        return self.length

    def resources(self):
        return (self.time,)  # earlier and shorter is better

    def departure_from(self, city):
        return max(self.time + self.road[self.city][city], self.earliest[city])


def read_cities(file):
    try:
        with open(file, encoding="utf-8") as text:
            numbers = [int(word) for word in text.read().split()]
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}") from error
    n = numbers[0] if numbers else 0
    if n < 2 or len(numbers) != 1 + n * n + 2 * n or min(numbers) < 0:
        raise ValueError("expected n (2 or more), n x n travel times, and n pairs of times")
    road = [numbers[1 + n * row : 1 + n * (row + 1)] for row in range(n)]
    windows = numbers[1 + n * n :]
    return road, windows[0::2], windows[1::2]


def quickest_ways(road):
    """A detour may be quicker than the direct road, so this applies Floyd's rule."""
    quickest = [list(row) for row in road]
    for via, from_via in enumerate(quickest):
        for row in quickest:
            row[:] = [min(way, row[via] + rest) for way, rest in zip(row, from_via, strict=True)]
    return quickest


if __name__ == "__main__":
    bt.main(TimedTour)
