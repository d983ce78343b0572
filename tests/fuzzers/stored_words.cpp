// A queue, a beam and the clause learner each store their state as a list of numbers, and read it
// back themselves. An input names one of them, and then gives its numbers.
#include "parsers.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/problems/sliding_puzzle.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace fuzzing {
namespace {

using namespace backtrack;
using Words = std::vector<std::uint64_t>;

constexpr std::uint64_t nodesOfARun = 40;

template <Order InOrder>
void slide(const Options& given) {
  Options options = given;
  options.order = InOrder;
  shortest(SlidingPuzzle(TileBoard{3, {8, 6, 7, 2, 5, 4, 3, 0, 1}}), options);
}

/// Seven different values do not fit below 6, which takes many failures to learn.
void learn(const Options& options) {
  csp::Model model;
  const auto pigeons = model.variables("x", 7, 0, 9);
  const csp::Variable most = model.variable("most", 0, 9);
  for (std::size_t pigeon = 0; pigeon < pigeons.size(); ++pigeon) {
    model.require(pigeons[pigeon] <= most);
    for (std::size_t other = 0; other < pigeon; ++other)
      model.require(pigeons[pigeon] != pigeons[other]);
  }
  model.minimize(most);
  best(csp::Solver(model, {.searchers = csp::Searchers::learner}), options);
}

struct StoredSearch {
  StoredSearch(std::string itsName, void (*search)(const Options&), Words Snapshot::* itsWords)
      : name(std::move(itsName)), run(search), words(itsWords) {
    run({.nodeLimit = nodesOfARun, .onSnapshot = [this](const Snapshot& now) { snapshot = now; }});
    if ((snapshot.*words).empty()) throw std::logic_error(name + " has stored nothing");
  }

  std::string name;
  void (*run)(const Options&);
  Words Snapshot::* words;
  Snapshot snapshot;
};

const std::vector<StoredSearch>& storedSearches() {
  static const std::vector<StoredSearch> searches{
      {"best-first", slide<Order::bestFirst>, &Snapshot::frontier},
      {"breadth-first", slide<Order::breadthFirst>, &Snapshot::frontier},
      {"beam", slide<Order::beam>, &Snapshot::frontier},
      {"learner", learn, &Snapshot::jobState}};
  return searches;
}

}  // namespace

void resumeFromWords(const std::string& input) {
  std::istringstream stream(input);
  std::string name;
  stream >> name;
  const auto search = std::ranges::find(storedSearches(), name, &StoredSearch::name);
  if (search == storedSearches().end()) throw std::invalid_argument("no search has that name");
  Snapshot snapshot = search->snapshot;
  snapshot.*search->words = Words(std::istream_iterator<std::uint64_t>(stream), {});
  search->run({.timeLimit = Seconds(1), .nodeLimit = 2 * nodesOfARun, .resume = snapshot});
}

std::vector<std::string> storedWords() {
  std::vector<std::string> samples;
  for (const StoredSearch& search : storedSearches()) {
    std::string sample = search.name;
    for (const std::uint64_t word : search.snapshot.*search.words)
      sample += ' ' + std::to_string(word);
    samples.push_back(sample);
  }
  return samples;
}

}  // namespace fuzzing
