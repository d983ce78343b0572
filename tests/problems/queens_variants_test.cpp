#include "support/files.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/check.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/variants.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace queens_variants_test {

using namespace backtrack;
using testing::HasSubstr;
using testing::Optional;
using testing::ThrowsMessage;
using enum QueensVariant::Symmetry;

struct Puzzle {
  QueensBoard board() const {
    QueensBoard marked(variant);
    for (const Square given : givens) marked.place(given);
    for (const Square block : blocks) marked.block(block);
    return marked;
  }

  QueensVariant variant;
  std::set<Square> givens{};
  std::set<Square> blocks{};
  bool unique = false;
};

/// Tries every set of squares, and walks each queen's moves a step at a time.
class Oracle {
 public:
  explicit Oracle(const Puzzle& puzzle)
      : puzzle_(puzzle), rules_(puzzle.variant), size_(rules_.rows * rules_.columns) {
    for (int square = 0; square < size_; ++square) reach_.push_back(reachOf(square));
  }

  std::vector<Squares> solutions(int queens) const {
    std::vector<Squares> found;
    std::vector<int> chosen;
    const auto extend = [&](const auto& self, int from, std::uint64_t reached) -> void {
      if (std::ssize(chosen) == queens) {
        Squares set;
        for (const int square : chosen) set.push_back(squareAt(square));
        const bool reachesAll = reached == (std::uint64_t{1} << size_) - 1;
        if ((reachesAll || !rules_.dominate) && fits(set)) found.push_back(set);
        return;
      }
      for (int square = from; square < size_; ++square) {
        if (!rules_.dominate && (reached >> square & 1) != 0) continue;
        chosen.push_back(square);
        self(self, square + 1, reached | reach_[square]);
        chosen.pop_back();
      }
    };
    extend(extend, 0, 0);
    return found;
  }

 private:
  Square squareAt(int index) const { return {index / rules_.columns, index % rules_.columns}; }

  std::uint64_t reachOf(int index) const {
    const Square from = squareAt(index);
    std::uint64_t reach = 0;
    const auto walk = [&](int down, int across, int steps) {
      for (auto [row, column] = from; steps-- >= 0; row += down, column += across) {
        if (rules_.toroidal) row = (row + 2 * rules_.rows) % rules_.rows;
        if (rules_.toroidal) column = (column + 2 * rules_.columns) % rules_.columns;
        if (row < 0 || row >= rules_.rows || column < 0 || column >= rules_.columns) return;
        reach |= std::uint64_t{1} << (row * rules_.columns + column);
      }
    };
    for (int down = -2; down <= 2; ++down) {
      for (int across = -2; across <= 2; ++across) {
        const int length = down * down + across * across;
        if (length == 1 || length == 2) {
          walk(down, across, length == 2 && !rules_.regions.empty() ? 1 : size_);
        }
        if (length == 5 && rules_.superqueens) walk(down, across, 1);
      }
    }
    for (int other = 0; other < size_ && !rules_.regions.empty(); ++other) {
      if (rules_.regions.at(squareAt(other)) == rules_.regions.at(from))
        reach |= std::uint64_t{1} << other;
    }
    return reach;
  }

  /// Bit 0 flips the rows, bit 1 the columns, and bit 2 swaps the two.
  Squares image(Squares set, int how) const {
    for (auto& [row, column] : set) {
      if ((how & 1) != 0) row = rules_.rows - 1 - row;
      if ((how & 2) != 0) column = rules_.columns - 1 - column;
      if ((how & 4) != 0) std::swap(row, column);
    }
    std::ranges::sort(set);
    return set;
  }

  bool fits(const Squares& set) const {
    for (int how = 1; puzzle_.unique && how < (rules_.rows == rules_.columns ? 8 : 4); ++how) {
      if (image(set, how) < set) return false;
    }
    const auto isBlocked = [this](Square square) { return puzzle_.blocks.contains(square); };
    return std::ranges::includes(set, puzzle_.givens) && std::ranges::none_of(set, isBlocked) &&
           (rules_.symmetry == none || image(set, rules_.symmetry == halfTurn ? 3 : 5) == set);
  }

  Puzzle puzzle_;
  QueensVariant rules_;
  int size_;
  std::vector<std::uint64_t> reach_;
};

Puzzle randomPuzzle(Random& random, bool dominate) {
  const auto below = [&](int limit) { return static_cast<int>(random.below(limit)); };
  QueensVariant variant{.rows = 1 + below(dominate ? 4 : 7), .dominate = dominate};
  variant.columns = below(3) > 0 ? variant.rows : 1 + below(dominate ? 5 : 8);
  const bool isSquare = variant.rows == variant.columns;
  if (below(2) == 0) variant.queens = below(dominate ? 6 : std::min(variant.rows, 5) + 1);
  variant.toroidal = below(4) == 0;
  variant.superqueens = below(5) == 0;
  variant.symmetry = static_cast<QueensVariant::Symmetry>(std::max(below(isSquare ? 4 : 3) - 1, 0));
  if (isSquare && !dominate && below(3) == 0) {
    variant.regions.names.resize(variant.rows, "a");
    variant.regions.rows.resize(variant.rows, std::vector<int>(variant.rows));
    for (auto& row : variant.regions.rows)
      std::ranges::generate(row, [&] { return below(variant.rows); });
  }
  Puzzle puzzle{variant};
  for (int marks = below(2) * below(5); marks > 0; --marks) {
    (below(3) == 0 ? puzzle.givens : puzzle.blocks)
        .insert({below(variant.rows), below(variant.columns)});
  }
  puzzle.unique = puzzle.board().isSymmetric() && below(4) == 0;
  return puzzle;
}

template <class P>
std::vector<Squares> sortedSolutions(const Puzzle& puzzle) {
  std::vector<Squares> found = all(UniqueQueens(P(puzzle.board()), puzzle.unique)).value;
  std::ranges::sort(found);
  return found;
}

void expectRulesAgree(const Puzzle& puzzle, const std::vector<Squares>& solutions) {
  const QueensVariant& variant = puzzle.variant;
  const QueensBoard board = puzzle.board();
  if (!puzzle.unique && variant.queenCount()) {
    HeatMap heat(variant.rows, std::vector<std::uint64_t>(variant.columns));
    for (const Squares& queens : solutions) {
      for (const Square queen : queens) ++heat[queen.row][queen.column];
    }
    const Result<HeatMap> found = queensHeatMap(board);
    EXPECT_EQ(found.value, heat);
    EXPECT_EQ(found.statistics.solutions, solutions.size());
  }
  if (solutions.empty()) return;
  EXPECT_EQ(findObstacle(board), std::nullopt);
  EXPECT_EQ(findFault(solutions[0], board), std::nullopt);
  if (puzzle.unique || !variant.queenCount() || solutions[0].empty()) return;
  for (const Square square : variant.squares()) {
    Squares changed = solutions[0];
    changed[0] = square;
    std::ranges::sort(changed);
    EXPECT_EQ(!findFault(changed, board), std::ranges::binary_search(solutions, changed));
  }
}

TEST(QueensVariants, RandomCombinationsAgreeWithBruteForce) {
  Random random(16);
  int solvable = 0;
  for (int round = 0; round < 600; ++round) {
    const Puzzle puzzle = randomPuzzle(random, false);
    const QueensVariant& variant = puzzle.variant;
    SCOPED_TRACE(puzzle.board().identity(puzzle.unique));
    const std::vector<Squares> expected = Oracle(puzzle).solutions(*variant.queenCount());
    solvable += expected.size() > 1 ? 1 : 0;
    ASSERT_EQ(sortedSolutions<PeacefulQueens>(puzzle), expected);
    ASSERT_EQ(sortedSolutions<PeacefulQueensMrv>(puzzle), expected);
    if (!puzzle.unique) {
      ASSERT_EQ(count(PeacefulQueensCounter(puzzle.board())).value, expected.size());
    }
    expectRulesAgree(puzzle, expected);
  }
  EXPECT_GT(solvable, 100);
}

TEST(QueensVariants, RandomDominationAgreesWithBruteForce) {
  Random random(17);
  int solvable = 0;
  for (int round = 0; round < 300; ++round) {
    const Puzzle puzzle = randomPuzzle(random, true);
    const QueensVariant& variant = puzzle.variant;
    SCOPED_TRACE(puzzle.board().identity(puzzle.unique));
    const Oracle oracle(puzzle);
    std::vector<Squares> expected = oracle.solutions(variant.queens.value_or(0));
    if (variant.queens) {
      ASSERT_EQ(sortedSolutions<DominatingQueens>(puzzle), expected);
    } else {
      for (int queens = 1; expected.empty() && queens <= variant.rows * variant.columns; ++queens) {
        expected = oracle.solutions(queens);
      }
      const auto fewest =
          first(UniqueQueens(DominatingQueens(puzzle.board()), puzzle.unique)).value;
      ASSERT_TRUE(fewest ? std::ranges::binary_search(expected, *fewest) : expected.empty());
    }
    solvable += expected.size() > 1 ? 1 : 0;
    expectRulesAgree(puzzle, expected);
  }
  EXPECT_GT(solvable, 50);
}

TEST(QueensVariants, GiveThePublishedCounts) {
  const std::vector<std::pair<QueensVariant, std::uint64_t>> cases{
      {{}, 1},
      {{.rows = 4, .columns = 6}, 46},
      {{.rows = 6, .columns = 4}, 46},
      {{.rows = 8, .columns = 8, .queens = 3}, 10'320},
      {{.rows = 2, .columns = 63}, 62 * 61},
      {{.rows = 11, .columns = 11, .toroidal = true}, 88},      // OEIS A051906
      {{.rows = 12, .columns = 12, .superqueens = true}, 156},  // A051223
      {{.rows = 16, .columns = 16, .symmetry = halfTurn}, 3'000},
      {{.rows = 17, .columns = 17, .symmetry = quarterTurn}, 128}};  // A033148
  for (const auto& [variant, solutions] : cases) {
    EXPECT_EQ(count(PeacefulQueens(variant)).value, solutions) << QueensBoard(variant).identity();
    EXPECT_EQ(count(PeacefulQueensCounter(variant)).value, solutions)
        << QueensBoard(variant).identity();
  }
  QueensVariant board{.rows = 8, .columns = 8, .dominate = true};
  EXPECT_EQ(first(DominatingQueens(board)).value->size(), 5U);
  board.queens = 5;
  EXPECT_EQ(count(DominatingQueens(board)).value, 4'860U);
  board.queens = 63;
  EXPECT_EQ(count(DominatingQueens(board)).value, 64U);
}

TEST(QueensVariants, TheCounterAgreesWithTheListingOnBoardsOfSeveralWords) {
  for (const QueensVariant& variant :
       {QueensVariant{.rows = 17, .columns = 17, .queens = 9, .symmetry = quarterTurn},
        QueensVariant{.rows = 21, .columns = 9, .queens = 5, .symmetry = halfTurn},
        QueensVariant{.rows = 11, .columns = 11, .queens = 3, .toroidal = true}}) {
    const std::uint64_t listed = count(PeacefulQueens(variant)).value;
    EXPECT_GT(listed, 0U);
    EXPECT_EQ(count(PeacefulQueensCounter(variant)).value, listed)
        << QueensBoard(variant).identity();
    EXPECT_EQ(count(PeacefulQueensMrv(variant)).value, listed) << QueensBoard(variant).identity();
  }
}

TEST(QueensVariants, EveryProblemObeysTheLaws) {
  Puzzle puzzle{{.rows = 5, .columns = 4, .queens = 3}, {}, {{0, 1}}};
  const Options options{.nodeLimit = 300};
  EXPECT_TRUE(check(PeacefulQueens(puzzle.board()), options));
  EXPECT_TRUE(check(PeacefulQueensMrv(puzzle.board()), options));
  EXPECT_TRUE(check(PeacefulQueensCounter({.rows = 6, .columns = 6, .queens = 4}), options));
  puzzle.variant.dominate = true;
  EXPECT_TRUE(check(DominatingQueens(puzzle.board()), options));
  puzzle.variant.queens.reset();
  EXPECT_TRUE(check(DominatingQueens(puzzle.board()), options));
}

QueensRegions regionsFrom(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "file");
  return readQueensRegions(lines);
}

TEST(QueensVariants, AnObstacleIsNamed) {
  const std::vector<std::pair<Puzzle, std::string>> cases{
      {{{.rows = 4, .columns = 6, .queens = 5}}, "than there are rows"},
      {{.variant = {.rows = 3, .columns = 2}, .blocks = {{0, 1}, {1, 1}, {2, 1}}},
       "column 2 has no free square"},
      {{{.rows = 30, .columns = 30, .toroidal = true}}, "neither 2 nor 3"},
      {{{.rows = 30, .columns = 30, .symmetry = quarterTurn}}, "in fours"},
      {{.variant = {.rows = 8, .columns = 8, .symmetry = halfTurn}, .givens = {{0, 0}}},
       "with the symmetry, the given queens at row 1, column 1 and row 8, column 8 attack"},
      {{.variant = {.rows = 8, .columns = 8, .queens = 1}, .givens = {{0, 0}, {1, 2}}},
       "than the 1 asked for"},
      {{.variant = {.rows = 1, .columns = 1, .dominate = true}, .blocks = {{0, 0}}},
       "can reach row 1, column 1"},
      {{.variant = {.rows = 2, .columns = 2, .regions = regionsFrom("ab\nbb")}, .blocks = {{0, 0}}},
       "region 'a' has no free square"}};
  for (const auto& [puzzle, reason] : cases) {
    EXPECT_THAT(findObstacle(puzzle.board()), Optional(HasSubstr(reason)));
  }
}

TEST(QueensVariants, WhatKnowsOnlyTheUsualRulesRefusesOthers) {
  const QueensBoard torus({.rows = 7, .columns = 7, .toroidal = true});
  const auto refuses = ThrowsMessage<std::invalid_argument>(HasSubstr("the usual rules"));
  EXPECT_THAT([&] { return MrvQueens(torus); }, refuses);
  EXPECT_THAT([&] { return SplitQueens(torus); }, refuses);
  EXPECT_THAT([&] { return QueensOnBoard<BitmaskQueens>(torus); }, refuses);
  EXPECT_THAT([&] { return QueensOnBoard<MarkersQueens>(torus); }, refuses);
  EXPECT_THAT([&] { return completeQueens(torus); }, refuses);
  EXPECT_THAT([&] { return minConflictsQueens(torus); }, refuses);
  EXPECT_THAT([&] { return nthQueens(torus, 1); }, refuses);
  EXPECT_THAT([&] { return sampleQueens(torus, 1); }, refuses);
  EXPECT_EQ(count(SplitQueens(QueensBoard({.rows = 8, .columns = 8, .queens = 8}))).value, 92U);
  EXPECT_EQ(findFault({{0, 0}}, torus.variant()), "the number of queens is 1, not 7");
}

TEST(QueensVariants, APictureShowsRegionsAndWhatIsAttacked) {
  const Puzzle puzzle{
      .variant = {.rows = 4, .columns = 4, .regions = regionsFrom("AABB\nACCB\nDDCB\nDDDB")},
      .givens = {{0, 1}},
      .blocks = {{3, 0}}};
  const Grid grid = std::get<Grid>(PeacefulQueens(puzzle.board()).view());
  EXPECT_EQ(grid.at(0, 1), (Cell{"Q", Mark::given}));
  EXPECT_EQ(grid.at(1, 2), (Cell{"c", Mark::excluded}));
  EXPECT_EQ(grid.at(2, 3), (Cell{"b", Mark::none}));
  EXPECT_EQ(grid.at(3, 0).mark, Mark::blocked);
}

TEST(QueensRegionFiles, EveryFormReadsTheSame) {
  const std::vector<std::vector<int>> expected{{0, 0, 1}, {2, 0, 1}, {2, 2, 1}};
  for (const char* text :
       {"AAB\nCAB\nCCB", "\xEF\xBB\xBFPuzzle 12\r\n3\r\n\r\nq q Q \r\nx q Q\r\nx x Q\r\n",
        "red,red,blue\n,,\n\"tan\",\"red\",\"blue\"\ntan\ttan\tblue", "##%\n-#%\n--%",
        "1 1.0 é\n2 1 e\u0301\n2 2 é", "10 10 2\n3 10 2\n3 3 2",
        "dark red,dark red,blue\nred,dark red,blue\nred,red,blue", "A A B,\nC A B,\nC C B",
        "\"red, dark\",\"red, dark\",red\n\"red;\",\"red, dark\",red\n\"red;\",\"red;\",red",
        "\"a b\" \"a b\" a\n\"a\"\"\" \"a b\" a\n\"a\"\"\" \"a\"\"\" a",
        "\"A,A,B\"\n\"C A B\"\n\"CCB\"", "🟥🟥🟦\n⬜\uFE0F🟥🟦\n⬜⬜🟦", R"(["AAB","CAB","CCB"])",
        "regions = [[0,0,1],\n[2,0,1],\n[2,2,1]]"}) {
    EXPECT_EQ(regionsFrom(text).rows, expected) << text;
  }
}

TEST(QueensRegionFiles, ABadFileIsRefusedWithItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "file: there are no regions"},
      {"AA\nCAB\nCCB", "file:1: the row has length 2, but most have length 3"},
      {"AAB\nCAB\nCCB\nby me", "file:4: the row has length 2"},
      {"AAB\nCAB", "3 wide but 2 high"},
      {"Top\nAAB\nCAB\nCCB", "remove any title"},
      {"AAB\nCaB\nCCB", "has 4: 'A B C a'"},
      {"[[]]", "there are no regions"},
      {"[[1,1],[2,", "a bracket is still open"},
      {std::string(64, 'A'), "the limit of 63"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { regionsFrom(entry.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(entry.second)));
  }
}

std::optional<std::string> faultOf(const std::string& text, const QueensVariant& variant) {
  std::istringstream stream(text);
  LineReader lines(stream, "file");
  return verifyQueens(lines, variant).fault;
}

TEST(QueensVariantAnswers, TheFirstFaultIsNamed) {
  const QueensVariant two{.rows = 3, .columns = 4, .queens = 2};
  EXPECT_EQ(faultOf("1,1 2,3\n.Q..\n...Q\n....\n2,3 1,1", two),
            "file:5: board 3: it repeats board 1");
  EXPECT_THAT(faultOf("1,1", two), Optional(HasSubstr("the number of queens is 1, not 2")));
  EXPECT_THAT(faultOf("1 3 0", two), Optional(HasSubstr("ROW,COLUMN")));
  EXPECT_THAT(faultOf("1,1 4,2", two), Optional(HasSubstr("row 4, column 2 is off the board")));
  EXPECT_THAT(faultOf("Q..\n..Q\n...", two), Optional(HasSubstr("must be 4 wide and 3 high")));
  EXPECT_THAT(faultOf("2 4 1 3", {.toroidal = true}), Optional(HasSubstr("attack each other")));
  EXPECT_THAT(faultOf("1 3 5 2 4", {.symmetry = halfTurn}),
              Optional(HasSubstr("to row 5, column 5, which is empty")));
  EXPECT_THAT(faultOf("Q..\n...\n...", {.dominate = true}),
              Optional(HasSubstr("no queen reaches row 2, column 3")));
  EXPECT_THAT(faultOf("2 4 1 3",
                      {.rows = 4, .columns = 4, .regions = regionsFrom("AAAA\nBBBA\nCCCC\nDDDD")}),
              Optional(HasSubstr("are both in region 'A'")));
  EXPECT_THROW(faultOf("1,1 2,3", {.queens = 2}), std::invalid_argument);
}

}  // namespace queens_variants_test
