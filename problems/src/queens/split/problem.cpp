#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/problems/queens/split.hpp>

#include <span>

#include "counter.hpp"
#include "effort.hpp"
#include "plan.hpp"

namespace backtrack {

namespace detail::split {
namespace {

/// "even columns, sets 1 to 126 of 252"
std::string describePart(const std::string& lines, Sets part, Sets all) {
  const auto before = static_cast<std::size_t>(part.data() - all.data());
  return lines + ", sets " + std::to_string(before + 1) + " to " +
         std::to_string(before + part.size()) + " of " + std::to_string(all.size());
}

/// A letter for each row: D for a dark queen, L for a light one, and a dot if undecided.
std::string rowColors(const Term& term, int n) {
  std::string colors(n, '.');
  for (int row = 0; row < n; ++row) {
    const RankedSet* set = row % 2 == 0 ? term.evenRows : term.oddRows;
    if (set != nullptr) colors[row] = (set->lines & (1U << (row / 2))) != 0 ? 'D' : 'L';
  }
  return colors;
}

/// What the last move of a path chose.
std::string describeLast(const Plan& plan, Plan::Path path) {
  const Term term = plan.term(path);
  const Balance& shares = *term.balance;
  switch (path.size() - 1) {
    case Plan::balance:
      return std::to_string(shares.queens(dark)) + " dark and " +
             std::to_string(shares.queens(light)) + " light queens";
    case Plan::evenBand:
      return describePart("even columns", term.bands[even], shares.sets[even]);
    case Plan::oddBand:
      return describePart("odd columns", term.bands[odd], shares.sets[odd]);
    case Plan::tile:
      return describePart("odd rows", term.tile, shares.sets[odd]);
    default:
      return "rows " + rowColors(term, plan.size());
  }
}

}  // namespace
}  // namespace detail::split

struct SplitQueens::Shared {
  explicit Shared(int n) : plan(n) {}

  detail::split::Plan plan;
  detail::split::Counter counter;
};

SplitQueens::SplitQueens(int n) : shared_(std::make_shared<Shared>(requireBoardSize(n, maxSize))) {}

std::ranges::iota_view<int, int> SplitQueens::candidates() const {
  return {0, shared_->plan.children(path_)};
}

bool SplitQueens::isComplete() const { return path_.size() == detail::split::Plan::levels; }

std::uint64_t SplitQueens::multiplicity() const {
  return shared_->counter.count(shared_->plan.term(path_), kept_);
}

std::uint64_t SplitQueens::effort() const {
  constexpr double nanosecondsPerStep = 5;
  const double steps = predictedNanoseconds(shared_->plan.term(path_)) / nanosecondsPerStep;
  return static_cast<std::uint64_t>(steps);
}

std::string SplitQueens::describe(int move) const {
  std::vector<int> path = path_;
  path.push_back(move);
  return detail::split::describeLast(shared_->plan, path);
}

std::string SplitQueens::view() const {
  std::string text = std::to_string(shared_->plan.size()) + " queens";
  for (std::size_t length = 1; length <= path_.size(); ++length) {
    text += '\n' + detail::split::describeLast(shared_->plan, std::span(path_).first(length));
  }
  return text;
}

}  // namespace backtrack
