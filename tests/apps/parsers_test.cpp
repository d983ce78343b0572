#include "fuzzers/parsers.hpp"

#include <backtrack/values/random.hpp>

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace parsers_test {

class EveryParser : public testing::TestWithParam<std::size_t> {
 protected:
  const fuzzing::Parser& parser = fuzzing::parsers()[GetParam()];
};

TEST_P(EveryParser, TakesItsSamples) {
  for (const std::string& sample : parser.samples) EXPECT_NO_THROW(parser.parse(sample)) << sample;
}

TEST_P(EveryParser, TakesADamagedSampleOrRefusesItWithAReason) {
  const std::vector<std::string> scraps{
      "",   "",    "\n", "\r", " ", "-",  "0", "99", "2000000000", "99999999999999999999",
      ".",  "..",  ",",  "[",  "]", "\"", "|", ":",  "=",          "Q",
      "皇", "\xFF"};
  backtrack::Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string input = parser.samples[random.below(parser.samples.size())];
    for (auto edits = 1 + random.below(4); edits > 0; --edits) {
      const auto at = random.below(input.size() + 1);
      const auto length = random.below(4);
      input.replace(at, length, scraps[random.below(scraps.size())]);
    }
    try {
      parser.parse(input);
    } catch (const std::invalid_argument& refusal) {
      const std::string reason = refusal.what();
      ASSERT_TRUE(reason.size() > 10U && reason.find('\n') == std::string::npos) << input;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Parser, EveryParser,
                         testing::Range<std::size_t>(0, fuzzing::parsers().size()));

}  // namespace parsers_test
