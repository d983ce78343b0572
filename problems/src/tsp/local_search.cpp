#include "tsp/local_search.hpp"

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace backtrack::detail {
namespace {

/// The tour has city 0 at both ends. Reverses a stretch (2-opt) or moves a short one (Or-opt)
/// wherever that shortens it, and returns whether it did.
bool shortenTour(const RoadMap& map, std::vector<int>& tour) {
  const int n = map.cityCount();
  const auto at = [&](int place) { return tour.begin() + place; };
  const auto road = [&](int from, int to) { return map.distance(tour[from], tour[to]); };
  bool shortens = false;
  for (int i = 1; i < n; ++i) {
    for (int j = i + 1; j < n && map.isSymmetric(); ++j) {
      if (road(i - 1, j) + road(i, j + 1) >= road(i - 1, i) + road(j, j + 1)) continue;
      std::reverse(at(i), at(j + 1));
      shortens = true;
    }
    for (int last = i; last < std::min(i + 3, n); ++last) {
      const std::int64_t saved = road(i - 1, i) + road(last, last + 1) - road(i - 1, last + 1);
      for (int gap = 0; gap < n; ++gap) {
        if (gap >= i - 1 && gap <= last) continue;
        if (road(gap, i) + road(last, gap + 1) - road(gap, gap + 1) >= saved) continue;
        gap < i ? std::rotate(at(gap + 1), at(i), at(last + 1))
                : std::rotate(at(i), at(last + 1), at(gap + 1));
        shortens = true;
        break;
      }
    }
  }
  return shortens;
}

}  // namespace

std::vector<int> guessTour(const RoadMap& map) {
  const int n = map.cityCount();
  std::vector<int> best(n + 1);
  std::iota(best.begin(), best.end() - 1, 0);
  for (auto city = best.begin(); city + 2 < best.end(); ++city) {
    const auto distance = [&](int other) { return map.distance(*city, other); };
    std::iter_swap(city + 1, std::ranges::min_element(city + 1, best.end() - 1, {}, distance));
  }

  // A kick exchanges two neighboring stretches, which the moves above can seldom take back.
  Random random(1);
  std::vector<int> tour = best;
  // A pass tries about n * n changes. The limit is a count and not a time, so that all runs agree.
  constexpr int mostChangesTried = 40'000'000;
  int passesLeft = std::min(n * n, mostChangesTried / (n * n));
  while (passesLeft > 0) {
    do {
      --passesLeft;
    } while (passesLeft > 0 && shortenTour(map, tour));
    if (map.lengthOf(tour) <= map.lengthOf(best)) {
      best = tour;
    } else {
      tour = best;
    }
    std::array<std::uint64_t, 3> cuts{};
    for (std::uint64_t& cut : cuts) cut = 1 + random.below(n);
    std::ranges::sort(cuts);
    std::rotate(&tour[cuts[0]], &tour[cuts[1]], &tour[cuts[2]]);
  }
  best.pop_back();
  return best;
}

}  // namespace backtrack::detail
