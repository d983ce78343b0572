#include <backtrack/problems/input.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace input_test {

using namespace backtrack;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> linesOf(const std::string& text) {
  std::istringstream stream(text);
  LineReader reader(stream, "in.txt");
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.push_back(reader.locate(*line));
  return lines;
}

auto isRefusedWith(const std::string& cause) {
  return ThrowsMessage<std::invalid_argument>(HasSubstr(cause));
}

TEST(LineReader, TakesAnyLineEndsAByteOrderMarkAndBlankLines) {
  EXPECT_THAT(linesOf("\uFEFFa\r\n\r\n b\t\rc\u3000\n\n皇后"),
              ElementsAre("in.txt:1: a", "in.txt:3: b", "in.txt:4: c", "in.txt:6: 皇后"));
}

TEST(LineReader, NamesAnotherEncoding) {
  EXPECT_THAT([] { linesOf("ok\ncaf\xE9"); },
              isRefusedWith("in.txt:2: this is no text, or is in another encoding"));
  EXPECT_THAT([] { linesOf(std::string("a\0b\0", 4)); }, isRefusedWith("UTF-8"));
}

TEST(LineReader, RefusesInputPastItsLimits) {
  EXPECT_THAT([] { linesOf(std::string(maxLineBytes + 1, 'x')); },
              isRefusedWith("limit of 32 MiB"));
  const std::string blankLines(std::size_t{2} << 20, '\n');
  std::stringstream growing;
  LineReader lines(growing, "in.txt", 1 << 20);
  growing << blankLines;
  EXPECT_THAT([&] { lines.next(); }, isRefusedWith("limit of 1 MiB"));
}

TEST(LineReader, RefusesAFileOfKnownSizeBeforeItReads) {
  std::istringstream stream(std::string(std::size_t{2} << 20, '\n'));
  EXPECT_THAT([&] { LineReader(stream, "in.txt", 1 << 20).name(); },
              isRefusedWith("in.txt: the file is larger than the limit of 1 MiB"));
  EXPECT_EQ(stream.tellg(), 0);
}

TEST(LineReader, LeavesTheStreamJustAfterTheLine) {
  std::istringstream stream("one two\nthree");
  EXPECT_EQ(LineReader(stream, "in.txt").next(), "one two");
  EXPECT_EQ(stream.tellg(), 8);
}

TEST(Fields, ComeBackWhateverSeparatesThem) {
  const std::vector<std::string> gaps{" ", "\t", ", ", ";", "，", "、", "\u00A0", ",,"};
  for (const std::string& gap : gaps) {
    for (const std::string& other : gaps) {
      EXPECT_THAT(splitFields(gap + other), testing::IsEmpty());
      const std::vector<std::string> words{"1", "-20", "a&b", "皇后", "é"};
      std::string text = gap;
      for (std::size_t i = 0; i < words.size(); ++i) text += words[i] + (i % 2 == 0 ? other : gap);
      EXPECT_TRUE(std::ranges::equal(splitFields(text), words)) << text;
    }
  }
}

TEST(Integers, MustBeWholeAndInRange) {
  EXPECT_EQ(parseInteger("-7", "N", -9, 9), -7);
  for (const char* text : {"", "10", "1.0", "1e0", "7x", "99999999999999999999"}) {
    EXPECT_THAT([=] { parseInteger(text, "N", -9, 9); },
                isRefusedWith("N must be a whole number from -9 to 9"));
  }
}

TEST(Json, IsRefusedWhenBrokenOrNestedTooDeep) {
  EXPECT_EQ(parseJson(R"(["[[[[[[[[[[[[[[[[[[[[\"", 1])", "in.json").size(), 2U);
  EXPECT_THAT([] { parseJson("[1,\n", "in.json"); },
              isRefusedWith("in.json: JSON parse error at line 2"));
  EXPECT_THAT([] { parseJson(std::string(100'000, '['), "in.json"); },
              isRefusedWith("nested deeper"));
}

}  // namespace input_test
