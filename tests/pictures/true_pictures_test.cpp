// The pictures against the search itself, in every order, on random problems with resources.
#include "support/random_errand.hpp"

#include <backtrack/backtrack.hpp>
#include <backtrack/pictures.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <regex>
#include <string>
#include <vector>

namespace backtrack::true_pictures_test {

using Json = nlohmann::json;
using support::ErrandWithResources;
using testing::HasSubstr;

constexpr std::array orders{Order::depthFirst, Order::bestFirst, Order::breadthFirst, Order::beam};
constexpr std::uint64_t seeds = 60;

/// Makes the moves of a trace again, and so knows the state of each try.
class Replay {
 public:
  explicit Replay(const ErrandWithResources& root) : ofTry_{root}, parentOfTry_{0} {}

  void read(const Json& event) {
    const std::string kind = event.at("event");
    if (kind == "begin") current_ = event.value("try", std::size_t{0});
    if (kind == "undo") current_ = parentOfTry_.at(current_);
    if (kind == "apply" || kind == "reject") {
      ofTry_.push_back(ofTry_.at(current_));
      parentOfTry_.push_back(current_);
    }
    if (kind == "apply") {
      current_ = ofTry_.size() - 1;
      ofTry_.back().apply(std::stoi(event.at("move").get<std::string>()));
    }
  }

  const support::Errand::Now& at(std::size_t tryNumber) const { return ofTry_.at(tryNumber).now; }
  std::size_t current() const { return current_; }

 private:
  std::vector<ErrandWithResources> ofTry_;
  std::vector<std::size_t> parentOfTry_;
  std::size_t current_ = 0;
};

TEST(TruePictures, TheEarlierNodeOfAHitHasItsKeyAndIsNoWorse) {
  for (const Order order : orders) {
    int dominated = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      SCOPED_TRACE(testing::Message() << "order " << static_cast<int>(order) << ", seed " << seed);
      const ErrandWithResources errand(seed);
      Replay replay(errand);
      const auto check = [&](std::string_view line) {
        const Json event = Json::parse(line);
        replay.read(event);
        const std::string reason = event.value("reason", "");
        if (reason.find("the same key") == std::string::npos) return;
        ASSERT_TRUE(event.contains("earlier")) << line;
        const auto& here = replay.at(event.value("try", replay.current()));
        const auto& there = replay.at(event.at("earlier"));
        EXPECT_EQ(there.town, here.town) << line;
        EXPECT_THAT(reason, HasSubstr("the same key (" + std::to_string(here.town) + ")"));
        EXPECT_TRUE(there.time <= here.time && there.load <= here.load && there.spent <= here.spent)
            << line;
        if (there.state() != here.state()) ++dominated;
      };
      pictures::traceTo(check, errand, pictures::TraceFormat::jsonl, {}, {.order = order});
    }
    EXPECT_GT(dominated, 0);
  }
}

std::size_t matches(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return std::distance(std::sregex_iterator(text.begin(), text.end(), expression), {});
}

TEST(TruePictures, ATreeHasABoxForEachTryAndRoundAndMarksTheOptimum) {
  for (const Order order : orders) {
    for (std::uint64_t seed = 0; seed < seeds; seed += 3) {
      SCOPED_TRACE(testing::Message() << "order " << static_cast<int>(order) << ", seed " << seed);
      const ErrandWithResources errand(seed);
      const auto optimum = best(errand, {.order = order});
      const std::string tree =
          pictures::tree(errand, pictures::TreeFormat::text, {.maxBoxes = 9999}, {.order = order})
              .text;
      EXPECT_EQ(matches(tree, "─ [0-9]"), optimum.statistics.tried);
      EXPECT_EQ(matches(tree, "the optimum"), optimum.cost ? 1U : 0U);
      if (!optimum.cost) continue;
      EXPECT_THAT(tree, HasSubstr("(cost " + std::to_string(*optimum.cost) +
                                  ", the best so far), which is the optimum"));
    }
  }
}

}  // namespace backtrack::true_pictures_test
