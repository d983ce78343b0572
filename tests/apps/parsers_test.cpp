#include "fuzzers/parsers.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <stdexcept>

namespace parsers_test {

class EveryParser : public testing::TestWithParam<std::size_t> {
 protected:
  const fuzzing::Parser& parser = fuzzing::parsers()[GetParam()];
};

TEST_P(EveryParser, TakesItsSamples) {
  for (const std::string& sample : parser.samples) EXPECT_NO_THROW(parser.parse(sample)) << sample;
}

TEST_P(EveryParser, TakesADamagedSampleOrRefusesItWithAReason) {
  const auto scrap = rc::gen::element<std::string>(
      "", "", "\n", "\r", " ", "-", "0", "99", "2000000000", "99999999999999999999", ".", "..", ",",
      "[", "]", "\"", "|", ":", "=", "Q", "皇", "\xFF");
  EXPECT_TRUE(rc::check([&] {
    std::string input = *rc::gen::elementOf(parser.samples);
    for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
      const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, input.size() + 1));
      input.replace(at, *rc::gen::inRange<std::size_t>(0, 4), *scrap);
    }
    try {
      parser.parse(input);
    } catch (const std::invalid_argument& refusal) {
      const std::string reason = refusal.what();
      RC_ASSERT(reason.size() > 10U && reason.find('\n') == std::string::npos);
    }
  }));
}

INSTANTIATE_TEST_SUITE_P(Parser, EveryParser,
                         testing::Range<std::size_t>(0, fuzzing::parsers().size()));

}  // namespace parsers_test
