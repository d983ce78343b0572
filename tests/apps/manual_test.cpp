// The manual says what the product does: its examples are run, and its code is the examples' code.
#include "support/shell.hpp"

#include <algorithm>
#include <sstream>

namespace manual_test {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
  std::vector<std::string> names{"README.md"};
  for (const auto& entry : fs::recursive_directory_iterator(support::sourceDir() / "docs")) {
    if (entry.path().extension() == ".md")
      names.push_back(relative(entry.path(), support::sourceDir()));
  }
  std::ranges::sort(names);
  return names;
}

struct Block {
  std::string before;  // the line above the fence
  std::string text;
};

std::vector<Block> blocksOf(const std::string& page, const std::string& language) {
  std::istringstream lines(support::readFile(support::sourceDir() / page));
  std::vector<Block> blocks;
  for (std::string before, line; std::getline(lines, line); before = line) {
    if (line != "```" + language) continue;
    blocks.push_back({before, ""});
    while (std::getline(lines, line) && line != "```") blocks.back().text += line + '\n';
  }
  return blocks;
}

struct Example {
  std::string command;
  std::string shown{};
  int exitCode = 0;
};

/// A command must succeed, unless `$ echo $?` follows it and shows another exit code.
std::vector<Example> examplesIn(const std::string& console) {
  std::istringstream lines(console);
  std::vector<Example> examples;
  for (std::string line; std::getline(lines, line);) {
    if (line == "$ echo $?" && std::getline(lines, line)) {
      examples.back().exitCode = std::stoi(line);
    } else if (line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else {
      examples.back().shown += line + '\n';
    }
  }
  return examples;
}

/// `...` stands for any text, and on a line of its own for any lines.
bool matches(std::string_view text, std::string_view pattern) {
  const std::size_t dots = pattern.find("...");
  if (dots == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, dots))) return false;
  // Boards are full of dots, so only a run of exactly three, or the literal text, may match.
  const std::size_t run = std::min(pattern.find_first_not_of('.', dots), pattern.size()) - dots;
  const bool inBoard =
      pattern.substr(dots + run).starts_with('Q') || pattern.substr(0, dots).ends_with('Q');
  if (run > 3 || inBoard) {
    return text.starts_with(pattern.substr(0, dots + run)) &&
           matches(text.substr(dots + run), pattern.substr(dots + run));
  }
  const bool isLine =
      (dots == 0 || pattern[dots - 1] == '\n') && pattern.substr(dots).starts_with("...\n");
  const std::string_view rest = pattern.substr(dots + (isLine ? 4 : 3));
  const std::size_t last = isLine ? text.size() : std::min(text.find('\n', dots), text.size());
  for (std::size_t at = dots; at <= last; ++at) {
    if (matches(text.substr(at), rest)) return true;
  }
  return false;
}

std::string withoutSpace(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

class Manual : public support::Shell, public testing::WithParamInterface<std::string> {};

TEST_P(Manual, ConsoleExamplesPrintWhatTheyShow) {
  // Stands in for the script, with the programs that are already built.
  write("run",
        R"sh(export MZN_SOLVER_PATH=$BUILD/share/minizinc/solvers
        [[ $1 != *.mzn ]] || cd "$SOURCE"
        [[ $1 != *.mzn || ${2-} == --* ]] || exec minizinc --solver backtrack "$@"
        [[ $1 != *.mzn ]] || exec backtrack flatzinc "$@"
        [[ $1 != bundle ]] || exec backtrack bundle "$SOURCE/$2"
        [[ $1 == *.cpp ]] || exec backtrack "$@"; exec "$(basename "$1" .cpp)" "${@:2}")sh");
  out("chmod +x run");
  for (const Block& block : blocksOf(GetParam(), "console")) {
    ASSERT_THAT(block.text, testing::StartsWith("$ "));
    for (const auto& [command, shown, exitCode] : examplesIn(block.text)) {
      const support::Ran ran = run("export SOURCE BUILD; " + command);
      EXPECT_EQ(ran.exitCode, exitCode) << "$ " << command;
      EXPECT_TRUE(matches(ran.out + ran.err, shown))
          << "$ " << command << '\n'
          << ran.out << ran.err << "-- but the manual shows:\n"
          << shown;
    }
  }
}

// So the build compiles every block of C++. Its #include lines may stand apart from the rest.
TEST_P(Manual, EachBlockOfCodeIsQuotedFromAFile) {
  const std::string lead = "<!-- from ";
  for (const Block& block : blocksOf(GetParam(), "cpp")) {
    ASSERT_THAT(block.before, testing::StartsWith(lead)) << block.text;
    const std::string file =
        block.before.substr(lead.size(), block.before.find(" -->") - lead.size());
    const std::string source = withoutSpace(support::readFile(support::sourceDir() / file));
    std::istringstream lines(block.text);
    std::string code;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#include")) {
        EXPECT_THAT(source, testing::HasSubstr(withoutSpace(line)));
      } else {
        code += line;
      }
    }
    EXPECT_THAT(source, testing::HasSubstr(withoutSpace(code)));
  }
}

TEST_P(Manual, LinksLeadToFiles) {
  const fs::path page = support::sourceDir() / GetParam();
  const std::string text = support::readFile(page);
  for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
    at += 2;
    const std::string target = text.substr(at, text.find_first_of(")#", at) - at);
    if (target.find_first_of(" :") != std::string::npos || target.find('.') == std::string::npos)
      continue;
    EXPECT_TRUE(exists(page.parent_path() / target)) << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Page, Manual, testing::ValuesIn(pages()), [](const auto& page) {
  std::string name = page.param;
  std::ranges::replace_if(name, [](char c) { return std::isalnum(c) == 0; }, '_');
  return name;
});

TEST(ManualPattern, TellsWildcardsFromBoards) {
  EXPECT_TRUE(matches("a 12 b\nx\ny\nz\n", "a ... b\n...\nz\n"));
  EXPECT_FALSE(matches("a\n12 b\n", "a... b\n"));
  EXPECT_FALSE(matches(".Q.Q\n", "...Q\n"));
}

}  // namespace manual_test
