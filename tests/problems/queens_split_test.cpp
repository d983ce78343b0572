#include <backtrack/calls.hpp>
#include <backtrack/check.hpp>
#include <backtrack/problems/queens.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "queens/split/counter.hpp"
#include "queens/split/plan/plan.hpp"
#include "support/random_board.hpp"
#include "support/split_terms.hpp"

namespace backtrack::detail::split {
namespace {

// OEIS A000170.
constexpr std::array<std::uint64_t, 18> publishedCounts{
    1,   1,   0,    0,     2,     10,     4,       40,       92,
    352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104};

std::uint64_t countAlone(const Term& term, const Kernel& kernel = availableKernels().front()) {
  return Counter(Lists(kernel)).count(term);
}

/// The textbook recursion, kept to some rows and columns and to squares of one color.
std::uint64_t placePlainly(std::uint64_t rows, std::uint64_t columns, std::uint64_t squares,
                           std::uint64_t left = 0, std::uint64_t right = 0) {
  if (rows == 0) return 1;
  if (rows % 2 == 0) return placePlainly(rows / 2, columns, ~squares, left * 2, right / 2);
  std::uint64_t ways = 0;
  for (std::uint64_t free = columns & squares & ~(left | right); free != 0; free &= free - 1) {
    const std::uint64_t queen = free & -free;
    ways +=
        placePlainly(rows / 2, columns ^ queen, ~squares, (left | queen) * 2, (right | queen) / 2);
  }
  return ways;
}

std::uint64_t interleave(const RankedSet& evenLines, const RankedSet& oddLines) {
  std::uint64_t lines = 0;
  for (int index = 0; index < maxLines; ++index) {
    lines |= ((std::uint64_t{evenLines.lines} >> index) & 1) << (2 * index);
    lines |= ((std::uint64_t{oddLines.lines} >> index) & 1) << (2 * index + 1);
  }
  return lines;
}

std::uint64_t countWindowPlainly(const Term& term, int window) {
  constexpr std::uint64_t darkInEvenRows = 0x5555555555555555;
  const int n = term.balance->n;
  const std::uint64_t all = (std::uint64_t{1} << n) - 1;
  const std::uint64_t period = interleave(*term.evenRows, *term.oddRows);
  const int first = n % 2 == 0 ? window % std::max(n, 1) : 0;
  std::uint64_t rows = ((period | (period << n)) >> first) & all;
  if (n % 2 == 1) {
    const std::uint64_t toMajor = term.balance->majorColor() == dark ? 0 : all;
    rows = std::rotl(rows ^ toMajor, 2 * window) ^ toMajor;
  }
  const std::uint64_t darkInFirstRow = first % 2 == 0 ? darkInEvenRows : ~darkInEvenRows;
  std::uint64_t total = 0;
  for (const RankedSet& evenSet : term.columns(even)) {
    for (const RankedSet& oddSet : term.columns(odd)) {
      const std::uint64_t columns = interleave(evenSet, oddSet);
      total += std::min(term.columnWeight(evenSet), term.columnWeight(oddSet)) *
               placePlainly(rows, columns, darkInFirstRow) *
               placePlainly(all ^ rows, all ^ columns, ~darkInFirstRow);
    }
  }
  return total * term.rowWeight();
}

std::uint64_t countPlainly(const Term& term) {
  std::uint64_t total = 0;
  for (int window = term.windows.first; window <= term.windows.last; ++window) {
    total += countWindowPlainly(term, window);
  }
  return total;
}

/// Hashes the widths, descriptions and multiplicities along random paths.
std::uint64_t hashOfTrees(int revision, const auto& boardOfSize) {
  std::uint64_t hash = 0;
  const auto mix = [&hash](std::uint64_t value) { hash = (hash ^ value) * 0x100000001b3 + 1; };
  std::mt19937 random(3);
  for (int n = 4; n <= SplitQueens::maxSize; ++n) {
    const SplitQueens root(boardOfSize(n), revision);
    for (int probe = 0; probe < 40; ++probe) {
      SplitQueens queens = root;
      while (!queens.candidates().empty()) {
        mix(queens.candidates().size());
        queens.apply(static_cast<int>(random() % queens.candidates().size()));
      }
      for (const char letter : queens.view()) mix(letter);
      if (queens.isComplete() && (n <= 16 || probe == 0)) mix(queens.multiplicity());
    }
  }
  return hash;
}

TEST(SplitQueens, GivesThePublishedCounts) {
  for (int n = 0; n <= 17; ++n) {
    EXPECT_EQ(count(SplitQueens(n)).value, publishedCounts[n]) << n;
    if (n > 15) continue;
    EXPECT_EQ(count(SplitQueens(n, 2)).value, publishedCounts[n]) << n;
    EXPECT_EQ(count(SplitQueens(n, 1)).value, publishedCounts[n]) << n;
  }
}

TEST(SplitQueens, CountsBoardsWithGivensAndBlocksLikeAPlainSearch) {
  Random random(5);
  int solvable = 0;
  for (int round = 0; round < 240; ++round) {
    const QueensBoard board = support::randomBoard(1 + round % 12, random);
    const std::uint64_t expected = count(QueensOnBoard<BitmaskQueens>(board)).value;
    ASSERT_EQ(count(SplitQueens(board)).value, expected) << board.identity();
    const Plan finelyCut(board, SplitQueens::latestRevision, {20, 30, 100, 60, 2});
    if (round % 5 == 0) {
      ASSERT_EQ(sumOfTerms(finelyCut), expected) << board.identity();
    }
    solvable += expected > 0 ? 1 : 0;
  }
  EXPECT_GT(solvable, 60);
}

// Rows without a blocked square take the joins that leave out mirrored columns.
TEST(SplitQueens, CountsBoardsWithFewBlocksLikeAPlainSearch) {
  Random random(6);
  for (int round = 0; round < 40; ++round) {
    const int n = 4 + round % 10;
    QueensBoard board(n);
    for (int block = 0; block <= round / 10; ++block) {
      board.block({static_cast<int>(random.below(n)), static_cast<int>(random.below(n))});
    }
    const std::uint64_t expected = count(QueensOnBoard<BitmaskQueens>(board)).value;
    ASSERT_EQ(count(SplitQueens(board)).value, expected) << board.identity();
    const Plan inBands(board, SplitQueens::latestRevision, {90, 130, 1000, 260, 2});
    ASSERT_EQ(sumOfTerms(inBands), expected) << board.identity();
  }
}

TEST(SplitQueens, AJoinOnAnEvenBoardLeavesOutMirroredColumns) {
  const Plan plan = emptyPlan(20);
  const Term term = plan.term(std::array{0, 0, 0, 0, 5, 0});
  Lists lists;
  const Join join = lists.join(term, dark, JoinKind::dense);
  const std::size_t allCells = term.columns(even).size() * term.columns(odd).size();
  EXPECT_LT(join.columns[even].size() * join.columns[odd].size(), allCells * 2 / 3);
}

TEST(SplitQueens, CountsLargeBoardsWithManyGivensLikeAPlainSearch) {
  for (const int n : {21, 24, 27, 28}) {
    const backtrack::Placement queens = first(MrvQueens(n)).value.value();
    QueensBoard board(n);
    for (int given = 0; given < n - 11; ++given)
      board.place({given * 5 % n, queens[given * 5 % n]});
    EXPECT_EQ(count(SplitQueens(board)).value, count(MrvQueens(board)).value) << n;
  }
}

TEST(SplitQueens, CountsABlockedCornerOnThreads) {
  QueensBoard board(16);
  board.block({0, 0});
  EXPECT_EQ(count(SplitQueens(board), {.threads = 2}).value, 14'336'284U);
}

TEST(SplitQueens, ThreadsThatShareItsCacheGiveThePublishedCounts) {
  EXPECT_EQ(count(SplitQueens(QueensBoard(16)), {.threads = 2}).value, publishedCounts[16]);
  EXPECT_EQ(count(SplitQueens(15), {.threads = 8}).value, publishedCounts[15]);
}

TEST(SplitQueens, RefusesSizesAndRevisionsOutsideItsRange) {
  EXPECT_THROW(SplitQueens(QueensBoard(8), SplitQueens::latestRevision + 1), std::invalid_argument);
  EXPECT_THROW(SplitQueens(-1), std::invalid_argument);
  EXPECT_THROW(SplitQueens(SplitQueens::maxSize + 1), std::invalid_argument);
}

TEST(SplitQueens, ASizeAloneGivesTheLatestTree) {
  const auto nodes = [](const auto& problem) { return count(problem).statistics.nodes; };
  EXPECT_EQ(nodes(SplitQueens(11)), nodes(SplitQueens(11, SplitQueens::latestRevision)));
  EXPECT_NE(nodes(SplitQueens(11)), nodes(SplitQueens(11, 1)));
  EXPECT_EQ(nodes(BurnsideQueens(11)), nodes(BurnsideQueens(11, SplitQueens::latestRevision)));
}

TEST(SplitQueens, ABoardAloneKeepsTheTreeThatItsSnapshotsAreOf) {
  Snapshot stopped;
  const auto keep = [&](const Snapshot& now) { stopped = now; };
  EXPECT_TRUE(isPartial(count(SplitQueens(11, 2), {.nodeLimit = 60, .onSnapshot = keep}).status));
  EXPECT_EQ(count(SplitQueens(QueensBoard(11)), {.resume = stopped}).value, publishedCounts[11]);
}

TEST(SplitQueens, ResumesASnapshotOnlyInATreeThatIsNamed) {
  Snapshot stopped;
  const auto keep = [&](const Snapshot& now) { stopped = now; };
  EXPECT_TRUE(isPartial(count(SplitQueens(10, 1), {.nodeLimit = 20, .onSnapshot = keep}).status));
  EXPECT_EQ(count(SplitQueens(10, 1), {.resume = stopped}).value, publishedCounts[10]);
  const auto asksForRevision =
      testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("name the revision"));
  EXPECT_THAT([&] { count(SplitQueens(10), {.resume = stopped}); }, asksForRevision);
  EXPECT_THAT([&] { count(BurnsideQueens(10), {.resume = stopped}); }, asksForRevision);
}

TEST(SplitQueens, KeepsTheLawsOfAProblem) {
  for (const int n : {0, 2, 9, 10})
    EXPECT_TRUE(check(SplitQueens(n, SplitQueens::latestRevision))) << n;
  QueensBoard board(9);
  board.place({2, 3});
  EXPECT_TRUE(check(SplitQueens(board)));
}

TEST(SplitQueens, DescribesItsMovesAndItsState) {
  SplitQueens queens(8, 1);
  EXPECT_EQ(queens.describe(0), "4 dark and 4 light queens");
  for (const int move : {0, 0, 0, 0, 2}) queens.apply(move);
  EXPECT_EQ(queens.describe(0), "rows DLDDLDLL");
  EXPECT_EQ(queens.view(),
            "8 queens\n4 dark and 4 light queens\neven columns, sets 1 to 6 of 6\n"
            "odd columns, sets 1 to 6 of 6\nodd rows, sets 1 to 6 of 6\nrows D.D.L.L.");
}

TEST(SplitQueens, EffortGrowsWithTheBoard) {
  std::uint64_t smaller = 0;
  for (const int n : {8, 12, 16, 20}) {
    SplitQueens queens{QueensBoard(n)};
    while (!queens.isComplete()) queens.apply(0);
    EXPECT_GT(queens.effort(), smaller) << n;
    smaller = queens.effort();
  }
}

TEST(SplitQueens, EveryKernelGivesThePublishedCounts) {
  EXPECT_EQ(availableKernels().back().name, "portable");
#ifdef __aarch64__
  EXPECT_THAT(std::string(availableKernels().front().name), testing::StrCaseEq("NEON"));
#endif
  for (const Kernel& kernel : availableKernels()) {
    for (int n = 0; n <= 15; ++n) {
      EXPECT_EQ(sumOfTerms(emptyPlan(n), Lists(kernel)), publishedCounts[n]) << kernel.name << n;
    }
  }
}

TEST(SplitQueens, AnyBandsAndTilesGiveTheSameTotal) {
  for (const Grain grain : {Grain{1, 1, 1, 1, 1}, Grain{20, 30, 100, 60, 2}}) {
    for (int n = 0; n <= (grain.tile == 1 ? 9 : 12); ++n) {
      EXPECT_EQ(sumOfTerms(emptyPlan(n, grain)), publishedCounts[n]) << n;
    }
  }
}

TEST(SplitQueens, AFullCacheChangesNoCount) {
  for (const std::size_t bytes : {0, 10'000}) {
    EXPECT_EQ(sumOfTerms(emptyPlan(13), Lists(availableKernels().front(), bytes)),
              publishedCounts[13]);
  }
}

TEST(SplitQueens, EveryTermOfASmallBoardMatchesPlainEnumeration) {
  for (int n = 0; n <= 12; ++n) {
    visitTerms(emptyPlan(n),
               [n](const Term& term) { ASSERT_EQ(countAlone(term), countPlainly(term)) << n; });
  }
}

TEST(SplitQueens, NarrowTermsOfLargeBoardsMatchPlainEnumeration) {
  std::mt19937 random(1);
  for (int n = 22; n <= SplitQueens::maxSize; ++n) {
    const Plan plan =
        emptyPlan(n, {.denseBand = 2000, .sparseBand = 2000, .blockBand = 2000, .lanes = 1});
    std::uint64_t solutions = 0;
    for (int balance = 0; balance < plan.children({}); ++balance) {
      const Term term = randomTerm(plan, balance, random);
      if (term.balance->queens(term.balance->majorColor()) > 16) continue;  // too slow to enumerate
      const std::uint64_t expected = countPlainly(term);
      EXPECT_EQ(countAlone(term), expected) << n << ' ' << balance;
      solutions += expected;
    }
    EXPECT_GT(solutions, 0U) << n;
  }
}

TEST(SplitQueens, KernelsAgreeOnWholeTermsOfLargeBoards) {
  std::mt19937 random(2);
  for (int n = 22; n <= SplitQueens::maxSize; ++n) {
    const Plan plan = emptyPlan(n);
    // The most even share of the queens, which has the largest counts, and a crowded one.
    for (const int balance : {0, 1}) {
      const Term term = randomTerm(plan, balance, random);
      const std::uint64_t portable = countAlone(term, availableKernels().back());
      EXPECT_GT(portable, 0U) << n;
      for (const Kernel& kernel : availableKernels().first(availableKernels().size() - 1)) {
        EXPECT_EQ(countAlone(term, kernel), portable) << kernel.name << ' ' << n;
      }
    }
  }
}

// On real boards partners are too rare to fill a byte, or to occur at all among the most queens.
// So here one side's placements are given no diagonal, or a single random one.
TEST(SplitQueens, KernelsMatchAPairByPairCountWherePartnersAreCommon) {
  std::mt19937 random(4);
  const Squares squares{QueensBoard(28)};
  for (int rows = 0; rows <= 11; ++rows) {
    const std::array<LineSet, 1> lines{static_cast<LineSet>((1U << rows) - 1)};
    const Quarter streamed(Shape(squares, dark, even, lines[0]), lines);
    const Stream stream(streamed, true);
    Quarter other(Shape(squares, dark, odd, 0b1111111), std::array<LineSet, 1>{0b1010101010101});
    for (const Diagonals bit : {0, 1}) {
      std::uint64_t partners = 0;
      for (Placement& one : other.placements) {
        one.diagonals = bit << (random() % 56);
        for (const Placement& two : streamed.placements) {
          if ((one.diagonals & two.diagonals) == 0) ++partners;
        }
      }
      for (const Kernel& kernel : availableKernels()) {
        SCOPED_TRACE(testing::Message() << kernel.name << ", rows: " << rows);
        const std::uint32_t weight = UINT32_MAX;
        const std::uint32_t lane = 0;
        EXPECT_EQ(kernel.weighPartners(Blocks(other), {&stream, 1}, {&weight, 1, &lane}),
                  partners * weight);
        if (rows > Kernel::maxDenseRows) continue;
        const Lanes lanes(other, kernel.vectorBytes);
        std::vector<std::uint32_t> cells(lanes.width);
        kernel.countPartners(lanes, {&stream, 1}, cells.data());
        EXPECT_EQ(cells[0], partners);
      }
    }
  }
}

// A checkpoint holds paths and partial sums. If this test fails, raise the revision.
TEST(SplitQueens, TheTreeAndItsMultiplicitiesAreThoseOfItsRevision) {
  const auto empty = [](int n) { return QueensBoard(n); };
  const auto marked = [](int n) {
    QueensBoard board(n);
    board.place({0, 1});
    board.block({3, 3});
    return board;
  };
  EXPECT_EQ(SplitQueens::latestRevision, 3);
  EXPECT_EQ(hashOfTrees(1, empty), 821723947487466375U);
  EXPECT_EQ(hashOfTrees(2, empty), 2660035845955683131U);
  EXPECT_EQ(hashOfTrees(2, marked), 8609509480209200911U);
  EXPECT_EQ(hashOfTrees(3, empty), 2225171803196517192U);
}

}  // namespace
}  // namespace backtrack::detail::split
