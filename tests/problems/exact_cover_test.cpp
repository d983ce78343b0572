#include "support/files.hpp"

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/reader.hpp>

#include <map>
#include <memory>
#include <sstream>

namespace backtrack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

std::shared_ptr<const CoverTable> coverFrom(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "c");
  return readExactCover(lines);
}

std::string queensCover(int n) {
  std::ostringstream text;
  for (int i = 0; i < n; ++i) text << 'r' << i << " c" << i << ' ';
  text << '|';
  for (int i = 0; i < 2 * n; ++i) text << " a" << i << " b" << i;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      text << "\nr" << row << " c" << column << " a" << row + column << " b" << n + row - column;
    }
  }
  return text.str();
}

std::string randomCover(Random& random) {
  std::string text = "a b c d e | x y\n";
  for (int option = 0; option < 12; ++option) {
    for (const char* item : {"a ", "b ", "c ", "d ", "e "})
      text += random.below(4) == 0 ? item : "";
    for (const std::string item : {"x", "y"}) {
      text += std::array<std::string, 6>{item + ' ', item + ":A ", item + ":A ",
                                         item + ":B "}[random.below(6)];
    }
    text += '\n';
  }
  return text;
}

bool isExactCover(const CoverTable& table, unsigned options) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> colorsOf;
  for (const int option : SetBits(options)) {
    for (const auto [item, color] : table.option(option)) colorsOf[item].push_back(color);
  }
  for (std::uint32_t item = 0; item < table.itemCount(); ++item) {
    const std::vector<std::uint32_t>& colors = colorsOf[item];
    if (table.isPrimary(item) && colors.empty()) return false;
    if (colors.size() > 1 &&
        (colors[0] == 0 || std::ranges::count(colors, colors[0]) < std::ssize(colors))) {
      return false;
    }
  }
  return true;
}

TEST(ExactCover, SolvesKnuthsExampleWithColors) {
  const auto table = coverFrom("p q r | x y\np q x y:A\np r x:A y\np x:B\nq x:A\nr y:B\n");
  EXPECT_THAT(all(BitsetCover(table)).value, ElementsAre(UnorderedElementsAre(1, 3)));
  EXPECT_THAT(all(SparseCover(table)).value, ElementsAre(UnorderedElementsAre(1, 3)));
}

TEST(ExactCover, BothProblemsObeyTheLaws) {
  Random random(4);
  for (const std::string& text : {queensCover(6), randomCover(random), randomCover(random)}) {
    const auto table = coverFrom(text);
    for (const CheckReport& report : {check(BitsetCover(table)), check(SparseCover(table))}) {
      EXPECT_TRUE(report) << report;
    }
  }
}

TEST(ExactCover, BothProblemsSearchTheSameTreeForNineQueens) {
  const auto table = coverFrom(queensCover(9));
  const auto bitset = all(BitsetCover(table));
  const auto sparse = all(SparseCover(table), {.threads = 2});
  EXPECT_EQ(bitset.value.size(), 352U);
  EXPECT_EQ(bitset.value, sparse.value);
  EXPECT_EQ(bitset.statistics, sparse.statistics);
}

TEST(ExactCover, AgreesWithBruteForceOnRandomTablesWithColors) {
  Random random(5);
  std::uint64_t solutions = 0;
  for (int round = 0; round < 60; ++round) {
    const std::string text = randomCover(random);
    const auto table = coverFrom(text);
    std::uint64_t expected = 0;
    for (unsigned options = 0; options < 1U << table->optionCount(); ++options) {
      expected += isExactCover(*table, options) ? 1 : 0;
    }
    ASSERT_EQ(count(BitsetCover(table)).value, expected) << text;
    ASSERT_EQ(count(SparseCover(table)).value, expected) << text;
    solutions += expected;
  }
  EXPECT_GT(solutions, 10U);
}

TEST(ExactCover, ALargeSparseTableGetsNoBitSets) {
  constexpr int length = 30'000;
  std::ostringstream dominoes;
  for (int i = 0; i < length; ++i) dominoes << i << ' ';
  for (int i = 0; i < length; ++i) dominoes << '\n' << i << ' ' << (i + 1) % length;
  const auto ring = coverFrom(dominoes.str());
  EXPECT_FALSE(BitsetCover::suits(*ring));
  EXPECT_THROW(BitsetCover{ring}, std::invalid_argument);
  EXPECT_EQ(count(SparseCover(ring)).value, 2U);
  EXPECT_TRUE(BitsetCover::suits(*coverFrom(queensCover(12))));
}

TEST(ExactCover, AnItemWithoutOptionsHasNoCoverAndNoItemHasOne) {
  const auto bare = coverFrom("a b\n");
  EXPECT_EQ(count(BitsetCover(bare)).value, 0U);
  EXPECT_EQ(count(SparseCover(bare)).value, 0U);
  const auto empty = std::make_shared<const CoverTable>(std::vector<std::string_view>{});
  EXPECT_EQ(count(BitsetCover(empty)).value, 1U);
  EXPECT_EQ(count(SparseCover(empty)).value, 1U);
}

TEST(CoverReader, SkipsCommentsAndDropsOptionsWithoutAPrimaryItem) {
  const auto table = coverFrom("| title\r\n1,1\té | x\r\n\r\n x:A\n| é\né  1,1 x:red\nx");
  EXPECT_EQ(table->optionCount(), 1U);
  EXPECT_THAT(table->words(0), ElementsAre("é", "1,1", "x:red"));
}

TEST(CoverReader, NamesTheLineAndTheCauseOfAFault) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"| only a comment\n", "c: there is no line of items"},
           {"a b a\n", "c:1: the item 'a' is listed twice"},
           {"a | x | y\n", "c:1: '|' cannot name an item"},
           {"a 2:3|b\n", "c:1: '2:3|b' cannot name an item"},
           {"My puzzle\na b\n", "c:2: unknown item 'a' (the items are those on line 1"},
           {"a b\na\nB\n", "c:3: unknown item 'B'"},
           {"a b\na b a\n", "c:2: the option has the item 'a' twice"},
           {"a | x\na:1\n", "c:2: only a secondary item can have a color"},
           {"a | x\na x:\n", "c:2: the color is missing"}}) {
    const std::string& input = text;
    EXPECT_THAT([&] { coverFrom(input); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(message)));
  }
}

TEST(CoverTable, TheManualsExampleHasOneCover) {
  const std::vector<std::string_view> primary{"p", "q", "r"};
  const std::vector<std::string_view> secondary{"x", "y"};
  const auto table = std::make_shared<backtrack::CoverTable>(primary, secondary);
  table->addOption({"p", "q", "x", "y:A"});
  table->addOption({"p", "r", "x:A", "y"});
  table->addOption({"p", "x:B"});
  table->addOption({"q", "x:A"});
  table->addOption({"r", "y:B"});
  const auto cover = backtrack::first(backtrack::SparseCover(table)).value;  // options 3 and 1

  EXPECT_THAT(cover, testing::Optional(ElementsAre(3U, 1U)));
  EXPECT_EQ(table->describe(3), "q x:A");
  EXPECT_EQ(count(BitsetCover(table)).value, 1U);
}

}  // namespace
}  // namespace backtrack
