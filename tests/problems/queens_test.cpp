#include "support/files.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/check.hpp>
#include <backtrack/estimate.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <sstream>

namespace backtrack {
namespace {

using testing::HasSubstr;
using testing::Optional;
using testing::ThrowsMessage;

// OEIS A000170 and A002562, from N = 0.
constexpr std::array<std::uint64_t, 15> allSolutions{1,  1,   0,   0,    2,     10,    4,     40,
                                                     92, 352, 724, 2680, 14200, 73712, 365596};
constexpr std::array<std::uint64_t, 16> classesOfSolutions{
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053};

/// Shares no code with the library.
bool isPeaceful(const Placement& queens) {
  const std::size_t n = queens.size();
  std::vector<int> columns(n);
  std::vector<int> sums(2 * n);
  std::vector<int> differences(2 * n);
  for (std::size_t row = 0; row < n; ++row) {
    const auto column = static_cast<std::size_t>(queens[row]);
    if (column >= n || ++columns[column] > 1 || ++sums[row + column] > 1) return false;
    if (++differences[n + row - column] > 1) return false;
  }
  return true;
}

std::vector<Placement> bruteForceQueens(int n) {
  std::vector<Placement> solutions;
  Placement queens(n);
  std::iota(queens.begin(), queens.end(), 0);
  do {
    if (isPeaceful(queens)) solutions.push_back(queens);
  } while (std::ranges::next_permutation(queens).found);
  return solutions;
}

template <class P>
std::vector<Placement> sortedBoards(P problem) {
  std::vector<Placement> boards = all(std::move(problem)).value;
  std::ranges::sort(boards);
  return boards;
}

template <class P>
void expectPublishedCounts(int largest) {
  for (int n = 0; n <= largest; ++n) EXPECT_EQ(count(P(n)).value, allSolutions.at(n)) << n;
}

template <class P>
void expectLawful(P problem) {
  const auto report = check(std::move(problem), {.nodeLimit = 500});
  EXPECT_TRUE(report) << report;
}

QueensBoard naucksBoard() {
  QueensBoard board(8);
  board.place(parseSquare("b4"));
  board.place(parseSquare("d5"));
  return board;
}

TEST(Queens, EveryStrategyGivesThePublishedCounts) {
  expectPublishedCounts<PermuteQueens>(9);
  expectPublishedCounts<ScanQueens>(10);
  expectPublishedCounts<MarkersQueens>(10);
  expectPublishedCounts<MrvQueens>(10);
  expectPublishedCounts<BitmaskQueens>(13);
}

TEST(Queens, ListingStrategiesGiveTheBoardsOfBruteForce) {
  for (int n = 0; n <= 8; ++n) {
    const std::vector<Placement> expected = bruteForceQueens(n);
    EXPECT_EQ(all(ScanQueens(n)).value, expected);
    EXPECT_EQ(all(MarkersQueens(n)).value, expected);
    EXPECT_EQ(all(BitmaskQueens(n)).value, expected);
    EXPECT_EQ(sortedBoards(PermuteQueens(n)), expected);
    EXPECT_EQ(sortedBoards(MrvQueens(n)), expected);
  }
}

template <class P>
void expectTextbookCounters() {
  struct Row {
    int n;
    std::array<std::uint64_t, 4> counters;  // nodes and tried, in all and to the first solution
    Placement first;
  };
  for (const Row& row :
       {Row{4, {17, 60, 9, 26}, {1, 3, 0, 2}},
        Row{8, {2057, 15720, 114, 876}, {0, 4, 7, 5, 2, 6, 1, 3}},
        Row{12, {856189, 10103868, 262, 3066}, {0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3}}}) {
    const Statistics whole = count(P(row.n)).statistics;
    const auto found = first(P(row.n));
    EXPECT_THAT(row.counters, testing::ElementsAre(whole.nodes, whole.tried, found.statistics.nodes,
                                                   found.statistics.tried));
    EXPECT_EQ(found.value, row.first);
  }
}

TEST(Queens, CountersAreThoseOfTheTextbookSearch) {
  expectTextbookCounters<ScanQueens>();
  expectTextbookCounters<MarkersQueens>();
  const Statistics bitmask = count(BitmaskQueens(8)).statistics;
  EXPECT_EQ(bitmask.deadEnds, 644U);
  EXPECT_THAT(bitmask.profile, testing::ElementsAre(1, 8, 42, 140, 344, 568, 550, 312, 92));
  EXPECT_EQ(count(PermuteQueens(4)).statistics.nodes, 65U);
  EXPECT_EQ(count(PermuteQueens(8)).statistics.nodes, 109'601U);
}

TEST(Queens, TenThousandProbesEstimateTheTreeOfEight) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Options options{.seed = seed, .probes = 10'000};
    const double nodes = estimate(MarkersQueens(8), options).value.nodes;
    EXPECT_NEAR(nodes, 2057, 45);
    EXPECT_EQ(estimate(MarkersQueens(8), options).value.nodes, nodes);
  }
}

TEST(Queens, LeetCodeFunctionsGiveItsAnswers) {
  using Boards = std::vector<std::vector<std::string>>;
  EXPECT_EQ(solveNQueens(4),
            (Boards{{".Q..", "...Q", "Q...", "..Q."}, {"..Q.", "Q...", "...Q", ".Q.."}}));
  EXPECT_EQ(solveNQueens(0), Boards(1));
  for (int n = 0; n <= 14; ++n) EXPECT_EQ(totalNQueens(n), allSolutions.at(n));
  for (const int n : {-1, 29}) EXPECT_THROW(totalNQueens(n), std::invalid_argument);
  for (const int n : {-1, 33}) EXPECT_THROW(solveNQueens(n), std::invalid_argument);
}

TEST(Queens, EveryStrategyObeysTheLaws) {
  expectLawful(PermuteQueens(5));
  expectLawful(ScanQueens(6));
  expectLawful(MarkersQueens(6));
  expectLawful(BitmaskQueens(6));
  expectLawful(MrvQueens(6));
  expectLawful(MrvQueens(naucksBoard()));
  expectLawful(QueensOnBoard<PermuteQueens>(naucksBoard()));
  expectLawful(QueensOnBoard<BitmaskQueens>(naucksBoard()));
  expectLawful(UniqueQueens(MarkersQueens(6)));
  expectLawful(BurnsideQueens(5));
}

TEST(QueensBoards, RandomGivensAndBlocksAgreeWithBruteForce) {
  Random random(1850);
  int solvable = 0;
  for (int n = 1; n <= 8; ++n) {
    const std::vector<Placement> onEmptyBoard = bruteForceQueens(n);
    for (int round = 0; round < 40; ++round) {
      QueensBoard board(n);
      std::vector<Placement> expected = onEmptyBoard;
      const std::size_t givens = random.below(3);
      for (std::size_t mark = 0, marks = givens + random.below(3 * n); mark < marks; ++mark) {
        const Square square{static_cast<int>(random.below(n)), static_cast<int>(random.below(n))};
        mark < givens ? board.place(square) : board.block(square);
        std::erase_if(expected, [&](const Placement& queens) {
          return (queens[square.row] == square.column) != (mark < givens);
        });
      }
      SCOPED_TRACE(board.identity());
      solvable += expected.empty() ? 0 : 1;
      EXPECT_EQ(sortedBoards(QueensOnBoard<PermuteQueens>(board)), expected);
      EXPECT_EQ(all(QueensOnBoard<ScanQueens>(board)).value, expected);
      EXPECT_EQ(all(QueensOnBoard<MarkersQueens>(board)).value, expected);
      EXPECT_EQ(all(QueensOnBoard<BitmaskQueens>(board)).value, expected);
      EXPECT_EQ(sortedBoards(MrvQueens(board)), expected);
    }
  }
  EXPECT_GT(solvable, 50);
}

TEST(QueensBoards, APictureTellsGivenPlacedAttackedAndBlockedSquaresApart) {
  QueensBoard board(4);
  board.place({1, 3});
  board.block({3, 0});
  QueensOnBoard<MarkersQueens> problem(board);
  EXPECT_EQ(problem.explain(2), "attacked by the given queen at row 2, column 4");
  problem.apply(1);
  const Grid grid = std::get<Grid>(problem.view());
  EXPECT_EQ(grid.at(0, 1), (Cell{"Q", Mark::placed}));
  EXPECT_EQ(grid.at(1, 3), (Cell{"Q", Mark::given}));
  EXPECT_EQ(grid.at(2, 1).mark, Mark::excluded);
  EXPECT_EQ(grid.at(2, 0).mark, Mark::none);
  EXPECT_EQ(grid.at(3, 0).mark, Mark::blocked);
  EXPECT_EQ(MrvQueens(101).view(), View("0 of 101 queens are placed"));
}

TEST(QueensBoards, MrvSeldomBacktracksOnRoomyBoards) {
  Random random(1);
  for (int n = 33; n <= 400; n += n < 120 ? 1 : 40) {
    for (const int givens : {0, n / 10}) {
      QueensBoard board(n);
      while (std::ssize(board.givens()) < givens) {
        const Square square{static_cast<int>(random.below(n)), static_cast<int>(random.below(n))};
        if (board.permits(square)) board.place(square);
      }
      const auto queens = first(MrvQueens(board), {.nodeLimit = 50'000}).value;
      ASSERT_TRUE(queens && isPeaceful(*queens)) << board.identity();
      for (const Square given : board.givens()) EXPECT_EQ(queens->at(given.row), given.column);
    }
  }
}

TEST(QueensSymmetry, BurnsideGivesThePublishedCounts) {
  for (int n = 0; n < std::ssize(classesOfSolutions); ++n) {
    EXPECT_EQ(count(BurnsideQueens(n)).value, 8 * classesOfSolutions.at(n)) << n;
  }
}

TEST(QueensSymmetry, TheListingHasTheLeastBoardOfEachClass) {
  for (int n = 0; n <= 8; ++n) {
    std::set<Placement> expected;
    for (Placement queens : bruteForceQueens(n)) {
      std::set<Placement> images;
      for (int turn = 0; turn < 4; ++turn) {
        const Placement before = queens;
        for (int row = 0; row < n; ++row) queens[before[row]] = n - 1 - row;
        images.insert({queens, Placement(queens.rbegin(), queens.rend())});
      }
      EXPECT_EQ(isLeastOfClass(queens), queens == *images.begin());
      expected.insert(*images.begin());
    }
    EXPECT_EQ(expected.size(), classesOfSolutions.at(n));
    EXPECT_THAT(all(UniqueQueens(MarkersQueens(n))).value, testing::ElementsAreArray(expected));
  }
}

TEST(QueensWithoutSearch, ConstructionSolvesEverySizeTo2000) {
  for (int n = 0; n <= 2000; ++n) {
    const auto queens = constructQueens(n);
    ASSERT_EQ(queens.has_value(), n != 2 && n != 3);
    if (!queens) continue;
    ASSERT_TRUE(std::ssize(*queens) == n && isPeaceful(*queens)) << n;
    ASSERT_EQ(findFault(*queens, QueensBoard(n)), std::nullopt);
  }
  static_assert(constructedColumn(999'999'998, 499'999'998) == 499'999'996);  // no overflow
}

TEST(QueensWithoutSearch, MinConflictsSolvesEverySizeAndFollowsItsSeed) {
  for (int n = 0; n <= 200; ++n) {
    const auto queens = minConflictsQueens(n, {.seed = static_cast<std::uint64_t>(n)}).value;
    ASSERT_EQ(queens.has_value(), n != 2 && n != 3);
    ASSERT_TRUE(!queens || (std::ssize(*queens) == n && isPeaceful(*queens))) << n;
  }
  const auto large = minConflictsQueens(50'000, {.seed = 1}).value;
  EXPECT_TRUE(large && isPeaceful(*large));
  EXPECT_EQ(large, minConflictsQueens(50'000, {.seed = 1}).value);
  EXPECT_NE(large, minConflictsQueens(50'000, {.seed = 2}).value);
}

TEST(QueensWithoutSearch, MinConflictsHeedsTheLimits) {
  backtrack::StopSource stop;
  stop.request_stop();
  EXPECT_EQ(minConflictsQueens(100'000, {.stopToken = stop.get_token()}).status, Status::canceled);
  EXPECT_EQ(minConflictsQueens(100'000, {.timeLimit = Seconds(0)}).status, Status::timeLimit);
}

QueensBoard boardFromText(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "file");
  return readQueensBoard(lines);
}

QueensVerdict verdictOnText(const std::string& text, const std::optional<QueensBoard>& board = {},
                            bool unique = false) {
  std::istringstream stream(text);
  LineReader lines(stream, "file");
  return board ? verifyQueens(lines, *board, unique) : verifyQueens(lines);
}

TEST(QueensFiles, EveryFormOfABoardReadsTheSame) {
  QueensBoard expected(3);
  expected.place({0, 1});
  expected.block({1, 0});
  expected.block({2, 2});
  for (const char* text :
       {".Q.\n*..\n..*",
        "\xEF\xBB\xBF"
        "3\r\n. q .\r\n\r\n# . .  \r\n. . X\r\n",
        "3\n.Q.\nx..\n..x\n0\n", "My board\nn = 3\n.,Q,.\n,,\n*;.;.\n\".\"\t\".\"\t\"*\"\n",
        R"([".Q.","*..","..*"])",
        "board = [\n[\".\",\"Q\",\".\"],\n[\"*\",\".\",\".\"],\n[\".\",\".\",\"*\"]\n]",
        R"([[".Q.","*..","..*"]])",
        "letting n =  3\nletting init = [[0, 1]]\nletting blocks = [[2,1],\n[3,3],\n]",
        "language ESSENCE' 1.0\n$ a note\nLETTING blocks be [[2,1],[3,3]] $ more\n"
        "letting init=[[0,1]] letting n be 3"}) {
    EXPECT_EQ(boardFromText(text).identity(), expected.identity()) << text;
  }
  EXPECT_EQ(expected.identity(), "3 Q1 #iab");
  EXPECT_EQ(boardFromText("1\n.").identity(), "1");
}

TEST(QueensFiles, ABadBoardIsRefusedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "file: there is no board"},
      {"...\n\n..\n...", "file:3: row 2 has length 2, but row 1 has length 3"},
      {"...\n...", "file:1: the grid is 3 wide but 2 high"},
      {"..\n..\n..", "file:3: the board is complete at size 2"},
      {"3\n..\n..", "file:2: the size is 2, but the line before says 3"},
      {"..\n.o", "file:2: a square is Q"},
      {"2 4 1 3", "only numbers"},
      {"2000000000", "only numbers"},
      {std::string(5001, '.'), "the limit of 5000"},
      {"[\"..\",\n\".\"]", "file:2: row 2 has length 1"},
      {R"(["..","..",".."])", "2 wide but at least 3 high"},
      {R"(["..",["..",".."]])", "nested"},
      {R"(["..",null])", "cannot hold null"},
      {R"(["..","..")", "cut short"},
      {"letting n = 4\nletting init = [[0,0],\n[4,0]]", "file:3: [4, 0] is off the board"},
      {"letting n = 4\nletting blocks = [[0,1]]", "blocks counts from 1 to 4"},
      {"letting n = 4\nletting init = [[0,1]", "but the file ends"},
      {"letting n = 4 letting n = 5", "n is set twice"},
      {"letting n = 4 letting rooks = []", "found 'rooks'"},
      {"letting init = []", "the size is missing"},
      {"letting n = 2000000000", "from 0 to 10000000"}};
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { boardFromText(entry.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(entry.second)));
  }
}

TEST(QueensFiles, ASquareIsRowAndColumnOrChessNotation) {
  for (const char* text : {"4,2", " 4, 2", "4 2", "b4", "B4"}) {
    EXPECT_EQ(parseSquare(text), (Square{3, 1}));
  }
  for (const char* text : {"", "4", "b", "4b", "0,1", "a0", "1,2,3", "b4,d5", "1,4294967297"}) {
    EXPECT_THROW(parseSquare(text), std::invalid_argument) << text;
  }
}

TEST(QueensAnswers, ValidBoardsAreCounted) {
  for (const char* text :
       {"2 4 1 3\n3,1,4,2", "[[2,4,1,3],[3,1,4,2]]", "[2, 4, 1, 3]\n[3, 1, 4, 2]",
        "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\nSolution 2:\n..Q.\nQ...\n...Q\n.Q..\n",
        R"(Output: [[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]])"}) {
    const QueensVerdict verdict = verdictOnText(text);
    EXPECT_EQ(verdict.fault, std::nullopt) << text;
    EXPECT_EQ(verdict.validBoards, 2U) << text;
  }
  EXPECT_EQ(verdictOnText("[]", QueensBoard(3)).validBoards, 0U);
  for (const char* text : {"", "[]", "2 4 one 3", "Case 1: 2 4 1 3", "<html>", "[2.0,4,1,3]"}) {
    EXPECT_THROW(verdictOnText(text, QueensBoard(4)), std::invalid_argument) << text;
  }
}

TEST(QueensAnswers, TheFirstFaultIsNamed) {
  const auto fault = [](const std::string& text, const QueensBoard& board = QueensBoard(4),
                        bool unique = false) { return verdictOnText(text, board, unique).fault; };
  EXPECT_EQ(fault("2 4 1 3\n\n1 3 4 2\nnever read"),
            "file:3: board 2: the queens at row 2, column 3 and row 3, column 4 attack each other");
  EXPECT_THAT(fault("2 4 2 3"), Optional(HasSubstr("row 1, column 2 and row 3, column 2")));
  EXPECT_THAT(fault("Q.Q.\n...Q\nQ...\n..Q."), Optional(HasSubstr("and row 1, column 3")));
  EXPECT_THAT(fault(".Q..\n....\nQ...\n..Q."), Optional(HasSubstr("row 2 has no queen")));
  EXPECT_THAT(fault(".Q..\n...Q\nQ..."), Optional(HasSubstr("4 wide but 3 high")));
  EXPECT_THAT(fault("1 3 5 2 4"), Optional(HasSubstr("the size is 5, but N is 4")));
  EXPECT_THAT(fault("1 3 0 2"), Optional(HasSubstr("columns go from 1 to 4")));
  EXPECT_THAT(fault("2 4 1 3\n3 1 4 2\n2 4 1 3"), Optional(HasSubstr("3: it repeats board 1")));
  EXPECT_THAT(fault("2 4 1 3\n3 1 4 2", QueensBoard(4), true), Optional(HasSubstr("rotation")));
  EXPECT_THAT(fault("1 5 8 6 3 7 2 4", naucksBoard()),
              Optional(HasSubstr("the given queen at row 4, column 2 is missing")));
  EXPECT_THAT(fault("2 4 1 3", boardFromText("....\n...*\n....\n....")),
              Optional(HasSubstr("row 2, column 4 is on a blocked square")));
}

}  // namespace
}  // namespace backtrack
