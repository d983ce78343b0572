// Every example that --help shows runs, and finds something.
#include "support/shell.hpp"

#include <sstream>
#include <string>
#include <vector>

namespace help_examples_test {

using testing::ContainsRegex;
using testing::Not;

class HelpExamples : public support::Shell {
 protected:
  /// The files that the examples name.
  HelpExamples() {
    write("answer.txt", "1 5 8 6 3 7 2 4\n");
    write("map.fzn",
          "var 1..2: a :: output_var; var 1..2: b; constraint int_ne(a, b); solve satisfy;");
    write("items.txt", "3 5\n4 2\n5 3\n6 4\n");
    write("puzzle.txt", "1..4\n..1.\n.3..\n4..3\n");
    write("puzzles.txt", "1..4..1..3..4..3\n1234............\n");
    write("myciel3.col", "p edge 3 2\ne 1 2\ne 2 3\n");
    write("tiles.txt", "1 2 3\n4 0 6\n7 5 8\n");
    write("map.txt", "a b\nb c\n");
    write("ring.txt", "a b\nb c\nc a\n");
    write("roads.txt", "0 1 2\n1 0 3\n2 3 0\n");
    write("pentominoes.dlx", "a b\na\nb\n");
  }

  /// The lines of a help text's section, without their indentation.
  std::vector<std::string> section(const std::string& command, const std::string& heading) const {
    std::istringstream text(
        out("backtrack " + command + " --help | sed -n '/^" + heading + ":/,/^$/s/^  //p'"));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
  }

  void expectAResult(const std::string& example) const {
    SCOPED_TRACE(example);
    // An unoptimized build takes minutes for this count, so only its start is run.
    const bool isLong = example == "backtrack queens 18 --count";
    const support::Ran ran = run(example + (isLong ? " --node-limit 100" : ""));
    EXPECT_EQ(ran.exitCode, isLong ? 3 : 0) << ran.err;
    EXPECT_THAT(ran.err, Not(ContainsRegex("No solution|[1-9] unsolvable|Warning")));
    if (isLong) return;
    const std::size_t option = example.find("--output ");
    const std::string result =
        option == std::string::npos ? ran.out : read(example.substr(option + 9));
    EXPECT_THAT(result, Not(testing::AnyOf("", "0\n", "[]\n", "none\n", "null\n")));
  }
};

TEST_F(HelpExamples, RunAndFindSolutions) {
  std::vector<std::string> commands{""};
  for (const std::string& line : section("", "Problems")) {
    commands.push_back(line.substr(0, line.find(' ')));
  }
  EXPECT_GT(commands.size(), 10U);
  for (const std::string& command : commands) {
    const std::vector<std::string> examples = section(command, "Examples");
    EXPECT_FALSE(examples.empty()) << command;
    for (const std::string& example : examples) expectAResult(example);
  }
}

TEST_F(HelpExamples, EachToolHasAHelpOfItsOwnThatTheManPageRepeats) {
  const std::vector<std::string> tools = section("", "Tools");
  EXPECT_EQ(tools.size(), 3U);
  for (const std::string& line : tools) {
    const std::string tool = "backtrack " + line.substr(0, line.find(' '));
    EXPECT_THAT(out(tool + " --help"), testing::StartsWith("Usage: " + tool + " FILE"));
    const std::string lastLine = out(tool + " --help | tail -n 1");
    EXPECT_GT(lastLine.size(), 10U);
    EXPECT_THAT(out("backtrack --manual-page"), testing::HasSubstr(lastLine));
  }
}

}  // namespace help_examples_test
