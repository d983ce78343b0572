#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/problems/queens/split.hpp>

#include <span>
#include <stdexcept>

#include "counter.hpp"
#include "gpu/device.hpp"
#include "plan/effort.hpp"
#include "plan/plan.hpp"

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
  switch (plan.levels()[path.size() - 1]) {
    case Level::balance:
      return std::to_string(shares.queens(dark)) + " dark and " +
             std::to_string(shares.queens(light)) + " light queens";
    case Level::evenBand:
      return describePart("even columns", term.bands[even], shares.columnSets[even]);
    case Level::oddBand:
      return describePart("odd columns", term.bands[odd], shares.columnSets[odd]);
    case Level::tile:
    case Level::stripe:
      return describePart("odd rows", term.stripe, shares.rowSets[odd]);
    case Level::run:
      if (shares.symmetry == Symmetry::shifts) {
        return "shifted by " + std::to_string(2 * term.windows.first) + " to " +
               std::to_string(2 * term.windows.last) + " rows";
      }
      return "slid by " + std::to_string(term.windows.first - plan.size()) + " to " +
             std::to_string(term.windows.last - plan.size()) + " rows";
    default:
      return "rows " + rowColors(term, plan.size());
  }
}

std::shared_ptr<const Plan> makePlan(const QueensBoard& board, int revision) {
  requireBoardSize(board.size(), SplitQueens::maxSize);
  if (revision < 1 || revision > SplitQueens::latestRevision) {
    throw std::invalid_argument("the color split has no revision " + std::to_string(revision));
  }
  return std::make_shared<const Plan>(board, revision);
}

}  // namespace
}  // namespace detail::split

SplitQueens::SplitQueens(int n, std::optional<int> treeRevision)
    : SplitQueens(QueensBoard(requireBoardSize(n, maxSize)),
                  treeRevision.value_or(latestRevision)) {
  isTreeNamed_ = treeRevision.has_value();
}

SplitQueens::SplitQueens(const QueensBoard& board, int treeRevision)
    : plan_(detail::split::makePlan(board, treeRevision)),
      counter_(std::make_unique<detail::split::Counter>()) {}

SplitQueens::SplitQueens(const SplitQueens& other)
    : plan_(other.plan_),
      path_(other.path_),
      counter_(std::make_unique<detail::split::Counter>(*other.counter_)),
      isTreeNamed_(other.isTreeNamed_) {}

SplitQueens& SplitQueens::operator=(const SplitQueens& other) { return *this = SplitQueens(other); }

SplitQueens::SplitQueens(SplitQueens&&) noexcept = default;
SplitQueens& SplitQueens::operator=(SplitQueens&&) noexcept = default;
SplitQueens::~SplitQueens() = default;

void SplitQueens::useGpu() {
  using namespace detail::split;
  counter_ = std::make_unique<Counter>(Lists(gpu::firstDevice()));
}

std::ranges::iota_view<int, int> SplitQueens::candidates() const {
  return std::views::iota(0, plan_->children(path_));
}

bool SplitQueens::isComplete() const { return path_.size() == plan_->levels().size(); }

std::uint64_t SplitQueens::multiplicity() const { return counter_->count(plan_->term(path_)); }

std::uint64_t SplitQueens::effort() const {
  constexpr double nanosecondsPerStep = 5;
  return static_cast<std::uint64_t>(predictedNanoseconds(plan_->term(path_)) / nanosecondsPerStep);
}

void SplitQueens::requireNamedTree() const {
  if (isTreeNamed_) return;
  throw std::invalid_argument(
      "to resume a count or to take a shard of it, name the revision of its tree after the size, "
      "as in SplitQueens(n, 3) or "
      "BurnsideQueens(n, 3); it is 1 if the program that stored it was built on commit 628b69c or "
      "an earlier one");
}

std::string SplitQueens::describe(int move) const {
  std::vector<int> path = path_;
  path.push_back(move);
  return detail::split::describeLast(*plan_, path);
}

std::string SplitQueens::view() const {
  std::string text = std::to_string(plan_->size()) + " queens";
  for (std::size_t length = 1; length <= path_.size(); ++length) {
    text += '\n' + detail::split::describeLast(*plan_, std::span(path_).first(length));
  }
  return text;
}

}  // namespace backtrack
