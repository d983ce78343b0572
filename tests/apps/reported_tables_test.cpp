// Files from spreadsheets and courses, each of which invites a wrong reading.
#include "support/shell.hpp"

#include <string>
#include <tuple>

namespace reported_tables_test {

class ReportedTables : public support::Shell {
 protected:
  static std::string commandFor(const std::string& command, const std::string& file) {
    return "backtrack " + command + " \"$SOURCE/tests/fixtures/tables/" + file + '"';
  }
};

TEST_F(ReportedTables, GiveTheResultsOfTheirCleanTwins) {
  for (const auto& [command, file, start] :
       {std::tuple{"tsp", "tsp-postcodes.csv", "length: 1872\ntour: 10115 "},
        {"tsp", "tsp-triangle.csv", "length: 29\n"},
        {"tsp", "tsp-totals.csv", "length: 29\n"},
        {"tsp", "tsp-column-order.csv", "length: 29\n"},
        {"tsp --decimal-mark comma", "tsp-thousands.csv", "length: 3168\n"},
        {"tsp", "tsp-decimal-comma.csv", "length: 7.5\n"},
        {"tsp", "tsp-roads.csv", "length: 25\n"},
        {"tsp", "tsp-huge-for-none.txt", "length: 6.8\n"},
        {"tsp", "tsp-x-diagonal.csv", "length: 29\n"},
        {"tsp", "tsp-points.txt", "length: 140\n"},
        {"tsp", "tsp-points.csv", "length: 140\n"},
        {"knapsack", "knapsack-weight-first.txt", "value: 16\n"},
        {"knapsack", "knapsack-weight-heading.txt", "value: 16\n"},
        {"knapsack", "knapsack-named.csv", "value: 16\nweight: 10\nitems: rope stove\n"},
        {"knapsack", "knapsack-profit.txt", "value: 220\n"},
        {"knapsack --columns weight,value", "knapsack-nothing-fits.txt", "value: 90\n"},
        {"coloring", "graph-floats.csv", "3 colors\n1: 1\n2: 2\n3: 3\n"},
        {"coloring", "graph-accents.txt", "3 colors"},
        {"coloring", "graph-no-break-space.csv", "3 colors"},
        {"coloring", "graph-neighbor-lists.txt", "3 colors"},
        {"coloring", "graph-tuples.txt", "3 colors"},
        {"coloring", "graph-matrix.txt", "3 colors"},
        {"coloring", "graph-matrix-packed.txt", "3 colors"},
        {"coloring", "graph-edge-weights.col", "2 colors"},
        {"coloring --colors 3 --count --header yes", "graph-own-header.csv", "6\n"},
        {"hamiltonian --count", "graph-uv-header.csv", "1\n"},
        {"hamiltonian --count", "graph-ring.hcp", "1\n"},
        {"hamiltonian --count", "graph-arrows.txt", "0\n"},
        {"sudoku --count", "sudoku-middle-dots.txt", "1\n1\n1\n"},
        {"sudoku", "sudoku-6x6.txt", "123456\n456123\n231564\n564231\n312645\n645312\n"},
        {"sliding-puzzle", "tiles-blank-first.tsv", "moves: 4\n"}}) {
    EXPECT_THAT(out(commandFor(command, file)), testing::StartsWith(start)) << file;
  }
}

TEST_F(ReportedTables, ThatLeaveADoubtAreRefusedWithTheRemedy) {
  for (const auto& [command, file, cause] :
       {std::tuple{"tsp", "tsp-thousands.csv", ":2: '1.184' may be 1.184 or 1184"},
        {"knapsack", "knapsack-nothing-fits.txt", "--columns weight,value"},
        {"knapsack", "knapsack-capacity-first.txt", "its order is `n capacity`"},
        {"coloring", "graph-cut-short.col", ":1: this line promises 6 edges, but the file lists 4"},
        {"coloring", "graph-cut-short.g6", "graph6 may be cut short"},
        {"coloring", "graph-size-or-edge.txt", "--input-format sized or --input-format pairs"},
        {"coloring", "graph-own-header.csv", "--header yes or --header no"}}) {
    expectRefusal(commandFor(command, file), cause);
  }
}

}  // namespace reported_tables_test
