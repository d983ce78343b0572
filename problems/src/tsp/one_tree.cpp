#include "tsp/local_search.hpp"

#include <backtrack/problems/tsp/one_tree.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace backtrack {
namespace {

// These numbers decide the bounds, and so the tree. A change to one needs a new revision.

/// The longest road gets about this weight, which leaves room for fine tolls in whole numbers.
constexpr std::int64_t heaviestWeight = 100 * RoadMap::maxDistance;

/// No toll passes four times that, so the sums over a tree fit 64 bits.
constexpr std::int64_t mostToll = 4 * heaviestWeight;

/// A round of tolls looks at n * n roads. The root starts from no tolls, so it gets many rounds.
int roundsAtRoot(int n) {
  constexpr int roundsPerVertex = 100;
  constexpr int mostRoadsSeen = 100'000'000;
  return std::min(roundsPerVertex * n, mostRoadsSeen / (n * n));
}

/// Any other node starts from its parent's tolls, and needs far fewer.
int roundsBelowRoot(int n) {
  constexpr int fewestRounds = 10;
  constexpr int mostRoadsSeen = 20'000'000;
  return std::min(fewestRounds + n / 2, mostRoadsSeen / (n * n));
}

/// After so many rounds without a higher bound, the tolls change in smaller steps.
int patienceFor(int rounds, bool isRoot) {
  constexpr int belowRoot = 4;
  constexpr int leastAtRoot = 3;
  constexpr int stagesAtRoot = 50;
  return isRoot ? std::max(leastAtRoot, rounds / stagesAtRoot) : belowRoot;
}

/// Each time, the steps shrink to this share of their size.
constexpr double stepDecay = 0.7;

constexpr std::int64_t beyondReach = std::numeric_limits<std::int64_t>::max();

/// Taken off the weight of a road that must be used, so that the lightest tree has it.
constexpr std::int64_t priority = std::int64_t{1} << 60;

std::vector<int> degreesIn(const std::vector<std::pair<int, int>>& tree) {
  std::vector<int> degrees(tree.size());
  for (const auto& [from, to] : tree) {
    ++degrees[from];
    ++degrees[to];
  }
  return degrees;
}

}  // namespace

OneTreeSalesman::OneTreeSalesman(RoadMap map) {
  const int cities = map.cityCount();
  const int n = map.isSymmetric() ? cities : 2 * cities;
  const auto setting = std::make_shared<Setting>(Setting{std::move(map), n});
  setting_ = setting;
  const RoadMap& roads = setting->map;
  std::vector<int> guess = detail::guessTour(roads);
  setting->guessLength = std::min(roads.lengthOf(guess), RoadMap::noRoad);
  if (setting->guessLength < RoadMap::noRoad) setting->guess = std::move(guess);

  uses_.resize(static_cast<std::size_t>(n) * n, Use::avoided);
  setting->weights.resize(uses_.size());
  for (int from = 0; from < cities; ++from) {
    const int out = n == cities ? from : cities + from;
    if (out != from) mark({from, out}, Use::used);
    for (int to = 0; to < cities; ++to) {
      if (to == from || !roads.hasRoad(from, to)) continue;
      mark({out, to}, Use::open);
      setting->weights[out * n + to] = setting->weights[to * n + out] = roads.distance(from, to);
    }
  }
  setting->scale = heaviestWeight / std::max<std::int64_t>(std::ranges::max(setting->weights), 1);
  for (std::int64_t& weight : setting->weights) weight *= setting->scale;
  nodes_.push_back({std::vector<std::int64_t>(n)});
  if (cities < 3) nodes_.back().bound = setting->guessLength;
  if (cities >= 3) raiseBound(roundsAtRoot(n));
  nodes_.back().tour.clear();
}

std::vector<OneTreeSalesman::Move> OneTreeSalesman::candidates() const {
  if (nodes_.size() == 1) {
    if (setting_->guess.empty()) return {Move::seekBetter};
    return {Move::takeGuess, Move::seekBetter};
  }
  if (nodes_.back().bound >= setting_->guessLength) return {};
  return {Move::avoid, Move::use};
}

void OneTreeSalesman::apply(Move move) {
  const Node& parent = nodes_.back();
  Node node{parent.tolls, trail_.size(), parent.bound, parent.tree};
  if (move == Move::takeGuess) node.tour = setting_->guess;
  if (move >= Move::avoid) decide(roadToDecide(), move == Move::use ? Use::used : Use::avoided);
  nodes_.push_back(std::move(node));
  const int n = setting_->vertices;
  if (move != Move::takeGuess && nodes_.back().bound < setting_->guessLength)
    raiseBound(move == Move::seekBetter ? 1 : roundsBelowRoot(n));
}

void OneTreeSalesman::undo(Move /*move*/) {
  for (; trail_.size() > nodes_.back().decided; trail_.pop_back()) mark(trail_.back(), Use::open);
  nodes_.pop_back();
}

void OneTreeSalesman::mark(Road road, Use use) {
  const int n = setting_->vertices;
  uses_[road.first * n + road.second] = uses_[road.second * n + road.first] = use;
}

/// A vertex with two roads in use avoids all others.
void OneTreeSalesman::decide(Road road, Use use) {
  const auto settle = [this](Road open, Use how) {
    mark(open, how);
    trail_.push_back(open);
  };
  settle(road, use);
  const int n = setting_->vertices;
  for (const int end : {road.first, road.second}) {
    if (std::count(&uses_[end * n], &uses_[end * n] + n, Use::used) < 2) continue;
    for (int other = 0; other < n; ++other) {
      if (useOf(end, other) == Use::open) settle({end, other}, Use::avoided);
    }
  }
}

/// Prim's method on the vertices from 1, and the two lightest roads of vertex 0.
bool OneTreeSalesman::spanTree(const std::vector<std::int64_t>& tolls,
                               std::vector<Road>& tree) const {
  const int n = setting_->vertices;
  const auto weight = [&](int from, int to) {
    const Use use = useOf(from, to);
    if (use == Use::avoided) return beyondReach;
    return setting_->weights[from * n + to] + tolls[from] + tolls[to] -
           (use == Use::used ? priority : 0);
  };
  struct Offer {
    std::int64_t weight;
    Road road;
  };
  std::vector<Offer> offers;
  const auto takeLightest = [&] {
    const auto lightest = std::ranges::min_element(offers, {}, &Offer::weight);
    const bool exists = lightest->weight != beyondReach;
    tree.push_back(std::exchange(*lightest, offers.back()).road);
    offers.pop_back();
    return exists;
  };
  tree.clear();
  for (int to = 2; to < n; ++to) offers.push_back({weight(1, to), {1, to}});
  while (!offers.empty()) {
    if (!takeLightest()) return false;
    const int from = tree.back().second;
    for (Offer& offer : offers) {
      const int to = offer.road.second;
      if (const std::int64_t other = weight(from, to); other < offer.weight)
        offer = {other, {from, to}};
    }
  }
  for (int to = 1; to < n; ++to) offers.push_back({weight(0, to), {0, to}});
  const bool hasFirst = takeLightest();
  return hasFirst && takeLightest();
}

/// Subgradient ascent from the parent's tolls, with steps that shrink.
void OneTreeSalesman::raiseBound(int rounds) {
  const auto& [map, n, scale, weights, guess, guessLength] = *setting_;
  Node& node = nodes_.back();
  std::vector<std::int64_t> tolls = node.tolls;
  std::vector<Road> tree;
  std::int64_t highest = std::numeric_limits<std::int64_t>::min();
  double boldness = 1;
  const int patience = patienceFor(rounds, /*isRoot=*/nodes_.size() == 1);
  for (int round = 0, lastGain = 0; round < rounds && node.bound < guessLength; ++round) {
    if (!spanTree(tolls, tree)) {
      node.bound = RoadMap::noRoad;
      return;
    }
    const std::vector<int> degrees = degreesIn(tree);
    std::int64_t total = 0;
    std::int64_t unevenness = 0;
    for (int vertex = 0; vertex < n; ++vertex) {
      const std::int64_t excess = degrees[vertex] - 2;
      total += weights[tree[vertex].first * n + tree[vertex].second] + excess * tolls[vertex];
      unevenness += excess * excess;
    }
    if (total > highest || unevenness == 0) {
      highest = total;
      lastGain = round;
      node.bound = std::max(node.bound, (total + scale - 1) / scale);
      node.isRounded = total % scale != 0 && node.bound == total / scale + 1;
      node.tolls = tolls;
      node.tree = tree;
    }
    if (unevenness == 0) {
      node.tour = tourAlong(tree);
      return;
    }
    if (round - lastGain >= patience) {
      boldness *= stepDecay;
      lastGain = round;
    }
    const std::int64_t aim =
        guess.empty() ? highest + std::abs(highest) / 4 + scale : guessLength * scale;
    const double step =
        boldness * static_cast<double>(aim - total) / static_cast<double>(unevenness);
    const auto change = static_cast<std::int64_t>(std::min<double>(step, mostToll));
    for (int vertex = 0; vertex < n; ++vertex)
      tolls[vertex] =
          std::clamp(tolls[vertex] + change * (degrees[vertex] - 2), -mostToll, mostToll);
  }
}

/// The longest open road of the tree at a vertex where it branches.
OneTreeSalesman::Road OneTreeSalesman::roadToDecide() const {
  const std::vector<Road>& tree = nodes_.back().tree;
  const std::vector<int> degrees = degreesIn(tree);
  return std::ranges::max(tree, {}, [&](Road road) {
    const auto [from, to] = road;
    const bool branches = useOf(from, to) == Use::open && std::max(degrees[from], degrees[to]) > 2;
    return branches ? setting_->weights[from * setting_->vertices + to] : -1;
  });
}

/// In the direction of travel.
OneTreeSalesman::Road OneTreeSalesman::citiesOf(Road road) const {
  const auto [low, high] = std::minmax(road.first, road.second);
  const int cities = setting_->map.cityCount();
  return high < cities ? Road{low, high} : Road{high - cities, low};
}

std::vector<int> OneTreeSalesman::tourAlong(const std::vector<Road>& tree) const {
  std::vector<std::vector<int>> next(setting_->map.cityCount());
  for (const Road& road : tree) {
    const auto [from, to] = citiesOf(road);
    if (from != to) next[from].push_back(to);
    if (setting_->map.isSymmetric()) next[to].push_back(from);
  }
  std::vector<int> tour{0, next[0].front()};
  while (tour.size() < next.size()) {
    const std::vector<int>& ways = next[tour.back()];
    tour.push_back(ways.front() == tour[tour.size() - 2] ? ways.back() : ways.front());
  }
  return tour;
}

std::string OneTreeSalesman::describe(Move move) const {
  if (move == Move::takeGuess) return "take the guess";
  if (move == Move::seekBetter) return "seek a better tour";
  const auto [from, to] = citiesOf(roadToDecide());
  const RoadMap& map = setting_->map;
  return (move == Move::use ? "use " : "avoid ") + map.name(from) +
         (map.isSymmetric() ? "–" : "→") + map.name(to);
}

NodeFacts OneTreeSalesman::nodeFacts() const {
  if (!nodes_.back().isRounded || isComplete()) return {};
  return {.note = "bound: rounded up from that of the 1-tree"};
}

/// The 1-tree, in which the roads that must be used are heavy.
View OneTreeSalesman::view() const {
  if (isComplete()) return setting_->map.drawWay(solution(), true);
  std::vector<ViewEdge> roads;
  for (const Road& road : nodes_.back().tree) {
    const auto [from, to] = citiesOf(road);
    const Mark mark = useOf(road.first, road.second) == Use::used ? Mark::placed : Mark::deduced;
    if (from != to)
      roads.push_back({static_cast<std::size_t>(from), static_cast<std::size_t>(to), mark});
  }
  return setting_->map.draw(roads);
}

}  // namespace backtrack
