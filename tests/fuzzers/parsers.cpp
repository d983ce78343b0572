#include "parsers.hpp"

#include "../../apps/backtrack/bundle/shrink.hpp"
#include "options/options.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/items.hpp>
#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/problems/coloring.hpp>
#include <backtrack/problems/cryptarithm.hpp>
#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/reader.hpp>
#include <backtrack/problems/flatzinc.hpp>
#include <backtrack/problems/hamiltonian/directed.hpp>
#include <backtrack/problems/input.hpp>
#include <backtrack/problems/knapsack.hpp>
#include <backtrack/problems/knapsack/reader.hpp>
#include <backtrack/problems/minizinc/outline.hpp>
#include <backtrack/problems/minizinc/output_model.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/variants.hpp>
#include <backtrack/problems/sliding_puzzle.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/reader.hpp>
#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>
#include <backtrack/problems/tsp/one_tree.hpp>
#include <backtrack/problems/tsp/reader.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

namespace fuzzing {
namespace {

using namespace backtrack;

template <void (*Read)(LineReader&)>
void asFile(const std::string& input) {
  std::istringstream stream(input);
  LineReader lines(stream, "input");
  Read(lines);
}

/// What a parser accepts must also be safe to search.
template <class P>
void searchBriefly(P problem) {
  Search(std::move(problem)).run(50);
}

void board(LineReader& lines) { readQueensBoard(lines); }
void answer(LineReader& lines) { verifyQueens(lines); }
void cover(LineReader& lines) { searchBriefly(SparseCover(readExactCover(lines))); }
void tiles(LineReader& lines) { searchBriefly(SlidingPuzzle(readTileBoard(lines))); }

void flatZinc(LineReader& lines) {
  FlatZinc file = readFlatZinc(lines);
  const csp::Domains& domains = file.model.domains();
  for (csp::Variable x; x.index < domains.variableCount(); ++x.index) {
    if (domains.size(x) > 10'000) return;  // its bounds may creep for longer than a fuzzer waits
  }
  searchBriefly(csp::Solver(file.model));
  const csp::Solution zeros(domains.variableCount());
  assignmentsText(file.outputs, zeros);
  assignmentsJson(file.outputs, zeros);
}

void outputModel(const std::string& input) {
  std::istringstream stream(
      "var bool: X_INTRODUCED_1_ :: output_var; var 1..2: X_INTRODUCED_2_ :: output_var; solve "
      "satisfy;");
  LineReader lines(stream, "input");
  FlatZinc file = readFlatZinc(lines);
  const minizinc::OutputModel words(input, file);
  words.text({1, 2});
  words.json({1, 2});
  words.lendNamesTo(file.model);
}

void regions(LineReader& lines) {
  const QueensRegions read = readQueensRegions(lines);
  if (read.size() > 12) return;
  searchBriefly(PeacefulQueens({.rows = read.size(), .columns = read.size(), .regions = read}));
}

void variantAnswer(LineReader& lines) {
  verifyQueens(lines, {.rows = 2, .columns = 3, .dominate = true});
}

void graph(LineReader& lines) {
  const Graph graph = readGraph(lines);
  if (graph.vertexCount() < 100) searchBriefly(FewestColors(graph));
}

void arrows(LineReader& lines) {
  const Graph graph = readGraph(lines, {}, Directions::followed);
  if (graph.vertexCount() < 100) searchBriefly(DirectedHamiltonian(graph));
}

void cells(LineReader& lines) {
  const tables::Table table(lines);
  tables::NumberReader numbers(table, {});
  tables::Names names(table, std::nullopt);
  for (const tables::Row& row : table.rows(10'000)) {
    for (const std::string_view cell : row.cells) {
      numbers.observe(cell);
      if (!numbers.real(cell, row.line)) names.add(cell);
    }
  }
  names.take();
}

void knapsack(LineReader& lines) {
  const KnapsackFile file = readKnapsack(lines);
  searchBriefly(Knapsack(file.items, file.capacity));
}

void roads(LineReader& lines) {
  const RoadMap map = readRoadMap(lines);
  if (map.cityCount() < 12) searchBriefly(OneTreeSalesman(map));
}

void sudoku(LineReader& lines) {
  SudokuReader reader(lines);
  while (const auto puzzle = reader.next()) searchBriefly(Sudoku(*puzzle));
}

void cryptarithm(const std::string& input) {
  searchBriefly(csp::Satisfaction(Cryptarithm(input).model()));
}

void followLesson(const Lesson& lesson) {
  csp::Model model;
  const auto marks = model.variables("x", 4, 0, 9);
  model.require(csp::AllDifferent(marks));
  model.maximize(marks[3]);
  csp::Solver solver(model, {.searchesFreely = true});
  solver.takeLesson(lesson);
  solver.lessonLearned();
  searchBriefly(solver);
}

void checkpoint(const std::string& input) {
  std::string text = input;
  // Mend the checksum, or no changed file would get past it.
  if (auto json = parseJson(input, "input"); json.is_object() && !json.contains("checksum")) {
    json["checksum"] = cli::checksum(json.dump());
    text = json.dump();
  }
  std::istringstream stream(text);
  const Snapshot snapshot = cli::readCheckpoint(stream, "input").snapshot;
  if (snapshot.round.lesson) return followLesson(*snapshot.round.lesson);
  try {
    count(BitmaskQueens(6), {.resume = snapshot});
  } catch (const std::overflow_error&) {  // NOLINT(bugprone-empty-catch): the total was near 2^64
  }
}

void commandLine(const std::string& input) {
  const std::vector<std::string_view> words = splitFields(input);
  cli::parseRequest({words.begin(), words.end()}, {"command"}, 1);
}

}  // namespace

const std::vector<Parser>& parsers() {
  static const std::vector<Parser> table{
      {"table",
       asFile<cells>,
       {"Title\n;\"a \"\"b\"\"\nc\";é\n1,5;1.184;# note\n", "| a | b |\n|---|---|\n| 1 | 2e3 |\n",
        "d = {{'a', 2}, {}} // note", "甲，乙\n１，２\n"}},
      {"hamiltonian",
       asFile<arrows>,
       {"a -> b -> c\nc <-> a\n", "a: b c\nb: c\n", "{'a': ['b'], 'b': []}",
        "n = 3, edges = [[0,1],[1,2]]", "[[1,2],[0],[0]]", "011\n001\n100\n",
        ",a,b,c\na,,x,\nb,,,x\nc,TRUE,,\n", ",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n",
        "DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\n"}},
      {"board",
       asFile<board>,
       {"4\n.Q..\n..*.\n# . . .\n...x\n", ",Q,\n,,\nx,,\n", R"([".Q..","....","....","...."])",
        "language ESSENCE' 1.0\nletting n = 8\nletting init = [[0,1],[2,5],]\nletting blocks = "
        "[[1,1]]\n"}},
      {"square", [](const std::string& input) { parseSquare(input); }, {"b4", "12,3"}},
      {"answer",
       asFile<answer>,
       {"2 4 1 3\n3 1 4 2\n", ".Q..\n...Q\nQ...\n..Q.\n\n", R"([[".Q..","...Q","Q...","..Q."]])"}},
      {"regions",
       asFile<regions>,
       {"Puzzle 7\nAABB\nACCB\nDDCB\nDDDB\n", "red,red\n\"red\",蓝\n", R"([[0,1],[0,1]])"}},
      {"variant-answer",
       asFile<variantAnswer>,
       {"1,2\n1,1 2,3\n", ".Q.\n...\n\n...\n.Q.\n", R"([[".Q.","..."]])"}},
      {"sudoku",
       asFile<sudoku>,
       {"Grid 01\n1..4\n..1.\n.1..\n4..3\n", "quiz,answer\n1004001001004003,1234341221434321\n",
        R"(board = [["1",".",".","4"],[".",".","1","."],[".","1",".","."],["4",".",".","3"]])",
        "1 . | . 4\n. . | 1 .\n----+----\n. 1 | . .\n4 . | . 3\n", "1,,,4\n,,1,\n,,,\n4,,,3\n",
        "12" + std::string(34, '.'), "12" + std::string(79, '.') + ":1\n",
        "0A" + std::string(254, '.'), "2\n1\n1 -1 -1 -1\n-1 -1 -1 2\n-1 3 -1 -1\n-1 -1 4 -1\n",
        "[Puzzle]\n1..4\n..1.\n.3..\n4..3\n[State]\n12.4\n..1.\n.3..\n4..3\n"}},
      {"coloring",
       asFile<graph>,
       {"c map\np edge 3 2\ne 1 2\ne 2 3\nn 1 5\n", "WA,NT\n\"New South\",NT\nT\n", "a b\nb c\n",
        "Dhc\n", ">>sparse6<<:Fa@x^\n", "4 4\n3 1\n1 4\n1 2\n2 3\n",
        "% path\n4 2 1\n2 7\n1 7 4 1\n\n2 1\n", "0 1 {}\n1 2 {'weight': 3}\n",
        ",target,source,weight\n0,a,b,1.5\n",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 0.5\n3 2 7\n"}},
      {"exact-cover",
       asFile<cover>,
       {"| note\na b | x y\na x:red\nb x:red y\na b\n", "1 0 0 1\n0 1 1 0\n",
        "a,b,c\n1,0,1\n0,1,0\n", "2 3\n101\n010\n", "crew,a,b,c\nAnn,x,,x\nBo,,x,\n"}},
      {"knapsack",
       asFile<knapsack>,
       {"3 5.5\n4 2\n5.25 3\n6 4\n1 1 0\n", "2\n10\n5 4\n6 5\n",
        "Limit: 90\n#,item,cost,benefit\n1,a,$4,\"$1,200.50\"\n#b,1,2,3\n2,c Total,5 $,6\n",
        "Capacity: 9\nitem;weight;value\nmap;1,5;2e1\nTotal;1,5;20\n"}},
      {"tsp",
       asFile<roads>,
       {",A,B,C\nA,-,1.5,2\nB,1,,inf\nC,2,3,0\n", "d = [[0,1],[2,0]]", "1 2\n1 0 5\n2 5 0\n",
        "A\nB 1\nC 2 3\n", ",B,C\nA,1,2\nB,,3\n", "0 1 2 3\n1 0 3 4\n2 3 0 5\n3 4 5 12\n",
        "3\ncity,lat,lon\nA,0,0\nB,1.5,2\nC,3,4\n", "from to km\na b 1\nb c 2\n",
        "DIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0\n2 1.3 2\nEOF",
        "DIMENSION: 3\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3\n"}},
      {"sliding-puzzle",
       asFile<tiles>,
       {"1 2 3\n4 _ 6\n7 5 8\n", "board = [[1,2,3],[4,0,5]]", "2 3\n1 2 3 4 0 5\n"}},
      {"cryptarithm",
       cryptarithm,
       {"SEND + MORE = MONEY", "ab-c=d+e", "AB*CD=EFGH",
        R"(words = ["SEND","MORE"], result = "MONEY")"}},
      {"flatzinc",
       asFile<flatZinc>,
       {R"(predicate p(var int: x); int: n = 0x2; array [1..2] of int: c = [1, -1]; % note
           var 1..3: x :: output_var; var {1, 3}: y; var bool: b :: var_is_introduced;
           array [1..2] of var int: v :: output_array([1..2]) = [x, y];
           constraint int_lin_le_reif(c, v, n, b) :: name("a"); constraint int_mod(x, y, v[1]);
           solve :: int_search(v, dom_w_deg, indomain_middle, complete)
                 :: restart_geometric(1.5, 9) maximize x;)",
        R"(array [1..3] of var 0..3: x; constraint backtrack_regular(x, 2, 1, [2, 1], 1, 1..2);
           constraint backtrack_cumulative(x, x, [1, 2, 1], 2); constraint backtrack_circuit(x, 1);
           constraint backtrack_table(x, [1, 2, 3]); constraint backtrack_inverse(x, x, 1, 1);
           constraint backtrack_cardinality(x, [1], [2]); constraint backtrack_no_overlap(x, x);
           constraint all_different_int(x) :: domain; constraint int_pow(x[1], 2, x[2]);
           solve satisfy;)"}},
      {"output-model",
       outputModel,
       {R"(output ["x = ",_toString_E(x,true,false),";\n","g = ",show(g),";\n"];
           function string: _toString_E(int: x,bool: b,bool: json) = ["A","B"][x];
           bool: X_INTRODUCED_1_; int: X_INTRODUCED_2_;
           opt int: x = reverse_map_var_opt(X_INTRODUCED_1_,X_INTRODUCED_2_);
           array [0..0,1..2] of set of int: g = [{1,3},2..4];)"}},
      {"minizinc",
       [](const std::string& input) { minizinc::outlineOf(input); },
       {R"(include "a.mzn"; constraint :: "n" forall(i, j in S where i < j)(a /\ 'b c' /* d */);
           constraint let { int: k = 1 } in if k > 0 then forall([x[i] | i in S]) endif; % e)"}},
      {"items",
       [](const std::string& input) { cli::parseItems(input); },
       {"nums = [1, -2, 5..9]", R"(["a b", 1.5, "皇后"])", "{'a'，b}"}},
      {"options", commandLine, {"8 --count --shard 2/3 --time-limit=1.5m --format json --limit 7"}},
      {"checkpoint",
       checkpoint,
       {R"({"format":"backtrack-checkpoint","version":1,"millionthsDone":5,"milliseconds":2,
          "outputBytes":0,"outputTail":"","steps":9,"tasks":[[[1,6],[1,3],[0]],[]],"best":[1],
          "secondsLeft":1,"search":{"arguments":"6","command":"queens","divisor":1,"input":"",
          "mode":"count","revision":1,"shard":{"count":1,"index":1},"strategy":"bitmask"},
          "totals":{"deadEnds":1,"nodes":9,"profile":[1,2],"solutions":0,"tried":8}})",
        R"({"format":"backtrack-checkpoint","version":2,"millionthsDone":0,"milliseconds":2,
          "outputBytes":0,"outputTail":"","steps":9,"tasks":[[[2],[0]]],"total":"7",
          "kept":[{"path":[0,1],"round":{"threshold":9,"leastCut":3,"nodes":0,"number":6,"terms":[2]}}],
          "round":{"betterThan":34,"budget":99,"deadEnds":[[0,7]],"nodes":5,"number":7,"terms":[],
          "lesson":{"notes":[[1],[0,1,2,3],[34359738369],[34359738370,3]],"weights":[[0,2]]}},
          "search":{"arguments":"m","command":"flatzinc","divisor":1,"input":"","mode":"best",
          "revision":1,"shard":{"count":1,"index":1},"strategy":"free"},
          "totals":{"deadEnds":1,"hits":1,"nodes":9,"profile":[1,2],"solutions":7,"tried":8}})"}},
      {"stored-words", resumeFromWords, storedWords()},
      {"bundle",
       [](const std::string& input) { cli::cppTokens(input); },
       {"#include <a> // b\n[[c]] /* d */ e <<= 1'0.5 + '\\'' + \"f\\\"\";"}},
  };
  return table;
}

}  // namespace fuzzing
