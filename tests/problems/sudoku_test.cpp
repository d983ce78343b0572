#include "support/files.hpp"

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/csp.hpp>
#include <backtrack/problems/sudoku/reader.hpp>
#include <backtrack/problems/sudoku/steps.hpp>

#include <set>
#include <sstream>

namespace backtrack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string classicSudoku =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const std::string classicAnswer =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const std::string hardSudoku =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

std::vector<SudokuPuzzle> puzzlesFrom(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "s");
  SudokuReader reader(lines);
  std::vector<SudokuPuzzle> puzzles;
  while (const auto puzzle = reader.next()) puzzles.push_back(*puzzle);
  return puzzles;
}

SudokuPuzzle puzzleFrom(const std::string& text) { return puzzlesFrom(text).at(0); }

/// The classic puzzle, with each row in place of the question marks of a pattern.
std::string classicRows(const std::string& pattern, int first = 0, int end = 9) {
  std::string text;
  int cell = 9 * first;
  while (cell < 9 * end) {
    for (const char c : pattern) text += c == '?' ? classicSudoku[cell++] : c;
  }
  return text;
}

std::string timesOver(const std::string& text, int count) {
  return count == 0 ? "" : text + timesOver(text, count - 1);
}

bool fitsAt(const SudokuCells& cells, int box, int cell, int value) {
  const int n = box * box;
  const int row = cell / n;
  const int column = cell % n;
  const int corner = (row - row % box) * n + column - column % box;
  for (int i = 0; i < n; ++i) {
    for (const int other : {row * n + i, i * n + column, corner + i / box * n + i % box}) {
      if (other != cell && cells[other] == value) return false;
    }
  }
  return true;
}

void fillByBruteForce(SudokuCells cells, int box, int cell, std::set<SudokuCells>& found) {
  if (cell == std::ssize(cells)) return void(found.insert(cells));
  const int given = cells[cell];
  for (int value = 1; value <= box * box; ++value) {
    if ((given != 0 && value != given) || !fitsAt(cells, box, cell, value)) continue;
    cells[cell] = static_cast<std::uint8_t>(value);
    fillByBruteForce(cells, box, cell + 1, found);
  }
}

TEST(Sudoku, BothProblemsObeyTheLaws) {
  const Options brief{.nodeLimit = 200};
  for (const CheckReport& report :
       {check(Sudoku(puzzleFrom(hardSudoku)), brief),
        check(Sudoku(puzzleFrom(hardSudoku), Sudoku::Reasoning::lookahead), {.nodeLimit = 20}),
        check(CspSudoku(puzzleFrom(hardSudoku)), brief),
        check(Sudoku({.boxSize = 2, .cells = SudokuCells(16)}), brief)}) {
    EXPECT_TRUE(report) << report;
  }
}

TEST(Sudoku, ThereAre288GridsOfFourByFour) {
  const SudokuPuzzle empty{.boxSize = 2, .cells = SudokuCells(16)};
  EXPECT_EQ(count(Sudoku(empty)).value, 288U);
  EXPECT_EQ(count(Sudoku(empty, Sudoku::Reasoning::lookahead)).value, 288U);
  EXPECT_EQ(count(CspSudoku(empty)).value, 288U);
}

TEST(Sudoku, AgreesWithBruteForceOnRandomPuzzlesOfEverySize) {
  Random random(3);
  for (const auto& [box, blanks] : {std::pair{2, 11}, {3, 44}, {4, 70}, {5, 90}}) {
    const int n = box * box;
    for (int round = 0; round < (box <= 3 ? 40 : 4); ++round) {
      SudokuPuzzle puzzle{.boxSize = box};
      for (int cell = 0; cell < n * n; ++cell) {
        const int row = cell / n;
        const int value = (row * box + row / box + cell) % n + 1;
        const bool isBlank = random.below(n * n) < static_cast<std::size_t>(blanks);
        puzzle.cells.push_back(static_cast<std::uint8_t>(isBlank ? 0 : value));
      }
      if (round % 4 == 3) puzzle.cells[random.below(n)] = 1;  // most often a contradiction
      std::set<SudokuCells> expected;
      fillByBruteForce(puzzle.cells, box, 0, expected);
      EXPECT_THAT(all(Sudoku(puzzle)).value, testing::UnorderedElementsAreArray(expected));
      EXPECT_THAT(all(Sudoku(puzzle, Sudoku::Reasoning::lookahead)).value,
                  testing::UnorderedElementsAreArray(expected));
      EXPECT_EQ(count(CspSudoku(puzzle)).value, expected.size());
    }
  }
}

/// By the definition, and with no code of the solver.
std::uint64_t countByBruteForce(SudokuCells& cells, SudokuBox box, int cell = 0) {
  const int n = box.size();
  if (cell == n * n) return 1;
  const auto clashes = [&](int value) {
    for (int other = 0; other < n * n; ++other) {
      const bool sharesBox = other / n / box.rows == cell / n / box.rows &&
                             other % n / box.columns == cell % n / box.columns;
      const bool sees = other / n == cell / n || other % n == cell % n || sharesBox;
      if (other != cell && sees && cells[other] == value) return true;
    }
    return false;
  };
  if (cells[cell] != 0) return clashes(cells[cell]) ? 0 : countByBruteForce(cells, box, cell + 1);
  std::uint64_t total = 0;
  for (int value = 1; value <= n; ++value) {
    cells[cell] = static_cast<std::uint8_t>(value);
    if (!clashes(value)) total += countByBruteForce(cells, box, cell + 1);
  }
  cells[cell] = 0;
  return total;
}

TEST(Sudoku, RectangularBoxesAgreeWithBruteForce) {
  Random random(6);
  for (const SudokuBox box : {SudokuBox{2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 4}, {4, 3}}) {
    const int n = box.size();
    std::uint64_t most = 0;
    for (int round = 0; round < 8; ++round) {
      SudokuPuzzle puzzle{.boxSize = box.columns, .boxRows = box.rows};
      for (int cell = 0; cell < n * n; ++cell) {
        const int value = (cell / n * box.columns + cell / n / box.rows + cell) % n + 1;
        const bool isBlank = value <= 2 || random.below(n) < 2;
        puzzle.cells.push_back(static_cast<std::uint8_t>(isBlank ? 0 : value));
      }
      if (round % 4 == 3) puzzle.cells[random.below(n)] = 3;
      const std::uint64_t expected = countByBruteForce(puzzle.cells, box);
      EXPECT_EQ(count(Sudoku(puzzle)).value, expected);
      EXPECT_EQ(count(CspSudoku(puzzle)).value, expected);
      EXPECT_EQ(count(SudokuSteps(puzzle)).value, expected);
      most = std::max(most, expected);
    }
    EXPECT_GT(most, 1U);
  }
}

/// The published number of all grids, 28,200,960, over the 6! orders of the first row.
TEST(Sudoku, ThereAre39168GridsOfSixBySixWithAGivenFirstRow) {
  EXPECT_EQ(count(Sudoku(puzzleFrom("123456" + std::string(30, '.')))).value, 28'200'960U / 720);
}

TEST(Sudoku, FillsAnEmptyGridOfEverySize) {
  for (int box = 2; box <= 5; ++box) {
    const auto cells = first(Sudoku({box, SudokuCells(box * box * box * box)})).value;
    ASSERT_TRUE(cells);
    for (int cell = 0; cell < std::ssize(*cells); ++cell) {
      ASSERT_TRUE((*cells)[cell] != 0 && fitsAt(*cells, box, cell, (*cells)[cell]));
    }
  }
}

TEST(Sudoku, ClashingGivensFailAtTheRootAndAreNamed) {
  const SudokuPuzzle puzzle = puzzleFrom("11" + std::string(79, '.'));
  const auto result = count(Sudoku(puzzle));
  EXPECT_EQ(result.value, 0U);
  EXPECT_EQ(result.statistics.nodes, 1U);
  EXPECT_EQ(puzzle.findClash(),
            "the given 1 at row 1, column 2 clashes with the one at row 1, column 1");
  EXPECT_EQ(puzzleFrom(classicSudoku).findClash(), std::nullopt);
}

TEST(Sudoku, ASparsePuzzleShowsASecondSolutionWithinAFewNodes) {
  const SudokuPuzzle puzzle = puzzleFrom(
      "001000000200000000003000000400000005005000600600000040007103000800000000009020000");
  EXPECT_EQ(count(Sudoku(puzzle), {.nodeLimit = 1000, .solutionLimit = 2}).value, 2U);
}

TEST(Sudoku, TheViewOfASixBySixPuzzleHasBoxesOfTwoRows) {
  const Grid grid = Sudoku({.boxSize = 3, .cells = SudokuCells(36), .boxRows = 2}).view();
  EXPECT_EQ(grid.boxHeight(), 2U);
  EXPECT_EQ(grid.boxWidth(), 3U);
}

TEST(Sudoku, TheViewTellsGivensFromDeductions) {
  const Grid grid = Sudoku(puzzleFrom(classicSudoku)).view();
  EXPECT_EQ(grid.boxSize, 3U);
  EXPECT_EQ(grid.at(0, 0), (Cell{"5", Mark::given}));
  EXPECT_EQ(grid.at(0, 2), (Cell{"4", Mark::placed}));
}

TEST(Sudoku, StepByStepItMakesTheSameGuesses) {
  for (const std::string& text :
       {classicSudoku, hardSudoku, "1" + std::string(15, '.'), "11" + std::string(79, '.')}) {
    const auto quick = all(Sudoku(puzzleFrom(text)));
    const auto stepwise = all(SudokuSteps(puzzleFrom(text)));
    EXPECT_EQ(stepwise.value, quick.value);
    EXPECT_EQ(stepwise.statistics.deadEnds, quick.statistics.deadEnds);
  }
  EXPECT_EQ(count(SudokuSteps(puzzleFrom(classicSudoku))).statistics.nodes, 1U + 51);
}

TEST(Sudoku, AMalformedPuzzleIsRefused) {
  EXPECT_THROW(Sudoku({3, SudokuCells(80)}), std::invalid_argument);
  EXPECT_THROW(Sudoku({2, SudokuCells(16, 5)}), std::invalid_argument);
  EXPECT_THROW(CspSudoku({6, SudokuCells(1296)}), std::invalid_argument);
}

TEST(SudokuReader, ReadsOnePuzzleInEveryLayout) {
  SudokuPuzzle expected{.alphabet = "123456789"};
  for (const char c : classicSudoku) expected.cells.push_back(c == '.' ? 0 : c & 15);
  const auto withBlank = [](char blank) {
    std::string text = classicSudoku;
    std::ranges::replace(text, '.', blank);
    return text;
  };
  const std::string drawn = "| ? ? ? | ? ? ? | ? ? ? |\n";
  const std::string rule = "+-------+-------+-------+\n";
  std::vector<std::string> layouts{
      withBlank('0'),
      withBlank('_'),
      withBlank('x'),
      classicSudoku + " Easter Monster, 2007",
      classicSudoku + ":1:" + classicAnswer,
      "quizzes,solutions\n" + classicSudoku + ',' + classicAnswer,
      "id;solution;puzzle\n17;" + classicAnswer + ";\"" + classicSudoku + '"',
      classicRows("?,") + "Monday",
      classicRows("????????? / "),
      "Grid 01\r\n" + classicRows("?????????\r\n"),
      "#B03-08-2006\n[Puzzle]\n" + classicRows("???|???|???\n"),
      "数独 1\n12\n" + classicRows("?\t?\t?\t?\t?\t?\t?\t?\t?\n\n"),
      rule + classicRows(drawn, 0, 3) + rule + classicRows(drawn, 3, 9) + rule,
      "┌───┬───┬───┐\n" + classicRows("│???│???│???│\n") + "└───┴───┴───┘\n",
      "board = [" + classicRows(R"(["?","?","?","?","?","?","?","?","?"],)") + "]",
      "[\n" + classicRows("[\n?,\n?,?,?,?,?,?,?,\n?\n],\n") + "]\n",
  };
  const auto withBlanks = [](const std::string& text, const std::string& blank) {
    std::string written;
    for (const char c : text) written += c == '.' ? blank : std::string(1, c);
    return written;
  };
  layouts.push_back(withBlanks(classicSudoku, "·"));
  layouts.push_back(
      withBlanks("Monday,,,,,,,,\n,,,,,,,,\n" + classicRows("?,?,?,?,?,?,?,?,?\n"), ""));
  layouts.push_back(withBlanks(classicRows("?\t?\t?\t?\t?\t?\t?\t?\t?\n"), ""));
  for (const std::string& text : layouts) {
    EXPECT_THAT(puzzlesFrom(text), ElementsAre(expected)) << text;
  }
}

TEST(SudokuReader, LinesOfSixteenAreSmallPuzzlesUnlessAValuePassesFour) {
  const std::string blanks = timesOver("................\n", 15);
  EXPECT_EQ(puzzlesFrom(blanks + "1..4............\n").size(), 16U);
  EXPECT_EQ(puzzleFrom(blanks + "1..5............\n").boxSize, 4);
  EXPECT_EQ(puzzleFrom("1..4............ first\n").boxSize, 2);
  EXPECT_EQ(puzzleFrom(timesOver(timesOver("0 ", 16) + '\n', 16)).boxSize, 4);
}

TEST(SudokuReader, InfersTheAlphabet) {
  const auto start = [](const std::string& cells, std::size_t count) {
    const SudokuPuzzle puzzle = puzzleFrom(cells + std::string(count - cells.size(), '.'));
    return puzzle.alphabet + ": " +
           toText(SudokuCells(puzzle.cells.begin(), puzzle.cells.begin() + 3));
  };
  EXPECT_EQ(start("01F", 256), "0123456789ABCDEF: 1 2 16");
  EXPECT_EQ(start("01g", 256), "123456789abcdefg: 0 1 16");
  EXPECT_EQ(start("XAP", 256), "ABCDEFGHIJKLMNOP: 0 1 16");
  EXPECT_EQ(start("01P", 625), "123456789ABCDEFGHIJKLMNOP: 0 1 25");
  EXPECT_EQ(start("XAY", 625), "ABCDEFGHIJKLMNOPQRSTUVWXY: 24 1 25");
  const SudokuPuzzle numbers = puzzleFrom("16, 0, 9" + timesOver(", 0", 253));
  EXPECT_EQ(numbers.spell(numbers.cells[0]), "16");
}

TEST(SudokuReader, ARowOfLettersIsNoTitle) {
  const std::string rest = timesOver("................\n", 15);
  EXPECT_EQ(puzzleFrom("a large puzzle for you\nABCDEFGHIJKLMNOP\n" + rest).cells[15], 16);
}

TEST(SudokuReader, APuzzleWithStrangeCellsIsNoTitle) {
  std::string withCircles = classicSudoku;
  std::ranges::replace(withCircles, '.', 'o');
  for (const std::string& text :
       {withCircles, withCircles + " Monday", std::string("1oo4oo1oo3oo4oo3"),
        std::string("1○○4○○1○○3○○4○○3 easy"), std::string("53oo7oooo")}) {
    std::string file = classicSudoku;
    file.append("\n").append(text).append("\n").append(hardSudoku);
    EXPECT_THAT([&] { puzzlesFrom(file); }, ThrowsMessage<std::invalid_argument>(testing::AnyOf(
                                                HasSubstr("s:2: "), HasSubstr("on line 2"))))
        << text;
  }
}

TEST(SudokuReader, BoxesAreWideUnlessTheyAreDrawnUpright) {
  EXPECT_EQ(puzzleFrom(timesOver("......\n", 6)).box(), (SudokuBox{2, 3}));
  EXPECT_EQ(puzzleFrom(std::string(64, '0')).box(), (SudokuBox{2, 4}));
  EXPECT_EQ(puzzleFrom("123456789ABC\n.A.B.C......\n" + timesOver("............\n", 10)).box(),
            (SudokuBox{3, 4}));
  EXPECT_EQ(puzzleFrom(timesOver("| . . | . . | . . |\n", 6)).box(), (SudokuBox{3, 2}));
  EXPECT_THAT([] { puzzleFrom("1.......1" + std::string(27, '.')); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("--boxes 2x3 or --boxes 3x2")));
}

TEST(SudokuReader, AMissingCellOrRowIsAnErrorWithItsLine) {
  const std::string row = "?????????\n";
  const std::vector<std::pair<std::string, std::string>> faults{
      {classicSudoku + '\n' + classicSudoku.substr(1), "s:2: found 80 cells"},
      {classicSudoku.substr(1) + ',' + classicAnswer, "s:1: found 80 cells"},
      {classicSudoku.substr(1) + " 1", "s:1: found 80 cells"},
      {classicSudoku + ' ' + hardSudoku, "s:1: there are two puzzles"},
      {classicRows(row, 0, 4) + "4..8.3..\n" + classicRows(row, 5, 9), "s:5: found 8 cells"},
      {"53..7... 1\n" + classicRows(row, 1, 9), "s:1: the groups"},
      {"10" + timesOver(" 0", 14) + '\n', "s:1: found 15 cells"},
      {"AB.CDE..F..G.H.\n", "s:1: found 15 cells"},
      {classicRows(row, 0, 8) + "Grid 02\n" + classicRows(row), "s:8: the grid that starts"},
      {classicRows(row, 0, 8) + '\n' + classicRows(row), "ends after 8 of its 9 rows"},
      {'[' + classicRows("[?,?,?,?,?,?,?,?,?]", 0, 8) + "]\n" + classicRows(row), "after 8"},
      {"\"five \"\"inches\"\" or more\",0,0,4\n", "s:1: 'five \"inches\" or more' is not a cell"},
      {"tbd,0,0,4\n", "s:1: 'tbd' is not a cell"},
      {"[[5,3,\n4", "s:2: a bracket is still open"},
      {"53--7----\n", "s:1: the cells go wrong at '--7----'"},
      {'o' + classicSudoku.substr(1), "s:1: 'o' is not a value of this 9x9 puzzle"},
      {timesOver("1...............\n", 20) + "5...............", "s:21: '5' is not a value"},
      {std::string(maxSudokuLineBytes + 1, '.'), "s:1: the line is longer than the limit"}};
  for (const auto& [text, message] : faults) {
    const std::string& input = text;
    EXPECT_THAT([&] { puzzlesFrom(input); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace backtrack
