// Counts the terms of the color split, draws positions among all their solutions, and spells out
// only the terms that hold one.
#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/questions.hpp>
#include <backtrack/rounds/draws.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <iterator>

#include "inquiry.hpp"
#include "queens/completion/stop_signal.hpp"
#include "queens/split/answers.hpp"
#include "queens/split/halves.hpp"

namespace backtrack {
namespace {

Placement randomImage(const Placement& queens, const QueensBoard& board, Random& random) {
  const auto symmetry = static_cast<unsigned>(random.below(detail::symmetriesOf(board)));
  Placement image(queens.size());
  for (int row = 0; row < board.size(); ++row) {
    const Square queen = board.variant().imageOf({row, queens[row]}, symmetry);
    image[queen.row] = queen.column;
  }
  return image;
}

std::vector<Placement> sampleTerms(const QueensBoard& board, std::size_t size, Random random,
                                   detail::Inquiry& inquiry) {
  using detail::split::Answers;
  using detail::split::Counter;
  using detail::split::Plan;
  using Share = std::pair<std::vector<int>, std::uint64_t>;  // a term's path, and a number
  const Plan plan(board, detail::revisionWithoutSlides);
  const auto countOf = [&plan](Plan::Path path, Counter& counter) {
    return Share({path.begin(), path.end()}, counter.count(plan.term(path)));
  };
  std::vector<Share> ends;  // where each term's solutions end
  std::uint64_t total = 0;
  inquiry.forEach(Answers<Share>(plan, countOf),
                  [&](const Share& term) { ends.emplace_back(term.first, total += term.second); });
  if (total == 0) return {};

  std::vector<std::uint64_t> positions(size);
  for (std::uint64_t& position : positions) {
    position = detail::drawUpTo(total, random).saturated() - 1;
  }
  std::ranges::sort(positions);

  const auto pickFrom = [&](Plan::Path path, Counter& counter) {
    const auto term =
        std::ranges::lower_bound(ends, path, std::ranges::lexicographical_compare, &Share::first);
    const std::uint64_t start = term == ends.begin() ? 0 : std::prev(term)->second;
    std::vector<std::uint64_t> inTerm(std::ranges::lower_bound(positions, start),
                                      std::ranges::lower_bound(positions, term->second));
    if (inTerm.empty()) return std::vector<Placement>();
    for (std::uint64_t& position : inTerm) position -= start;
    return detail::split::Halves(plan.term(path), counter.lists()).solutionsAt(inTerm);
  };
  std::vector<Placement> drawn;
  inquiry.forEach(Answers<std::vector<Placement>>(plan, pickFrom), [&](const auto& picked) {
    for (const Placement& queens : picked) drawn.push_back(randomImage(queens, board, random));
  });
  random.shuffle(drawn);
  return drawn;
}

}  // namespace

Result<std::vector<Placement>> sampleQueens(const QueensBoard& board, std::size_t size,
                                            const Options& options) try {
  const detail::StopSignal stop(options);
  detail::Inquiry inquiry(options);
  requireBoardSize(board.size(), QueensBoard::maxSize);
  std::vector<Placement> drawn;
  if (findObstacle(board, stop.thrower())) return inquiry.conclude(std::move(drawn), 0);
  const QueensCounter counter = fastestCounter(board);
  if (counter == QueensCounter::split) {
    drawn = sampleTerms(board, size, Random(options.seed), inquiry);
  } else {
    const auto drawFrom = [&](auto queens) {
      return inquiry.run(
          [&](const Options& left) { return sample(std::move(queens), size, left); });
    };
    drawn = detail::withLister(board, counter, drawFrom, stop.thrower());
  }
  const std::size_t found = drawn.size();
  return inquiry.conclude(std::move(drawn), found);
} catch (const detail::Stopped& stopped) {
  return {.status = stopped.status};
}

}  // namespace backtrack
