#include "support/random_tree.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>

namespace check_test {

using namespace backtrack;
using testing::ElementsAre;
using testing::HasSubstr;

enum class Bug : std::uint8_t {
  none,
  keepsMark,
  keepsMarkDeepDown,
  keepsHiddenSum,
  varies,
  sharesMarks,
  repeats,
  overestimates,
  neverEnds
};

/// Permutations of 0 to n - 1, with one bug to order.
struct Broken {
  Bug bug;
  int n = 4;
  std::vector<int> chosen{};
  std::vector<bool> own = std::vector<bool>(n);
  std::shared_ptr<std::vector<bool>> shared = std::make_shared<std::vector<bool>>(n);
  int sum = 0;
  mutable int calls = 0;

  std::vector<int> candidates() const {
    std::vector<int> items;
    for (int item = 0; item < n; ++item) {
      if (!(bug == Bug::sharesMarks ? *shared : own)[item]) items.push_back(item);
    }
    if (bug == Bug::varies && chosen.size() == 2 && ++calls % 2 == 0) std::ranges::reverse(items);
    return items;
  }
  void mark(int item, bool used) { (bug == Bug::sharesMarks ? *shared : own)[item] = used; }
  void apply(int item) {
    chosen.push_back(item);
    sum += item;
    mark(item, bug != Bug::neverEnds);
  }
  void undo(int item) {
    const bool isDeepAndLate = chosen.size() > 8 && chosen[0] > 5;
    mark(item, bug == Bug::keepsMark || (bug == Bug::keepsMarkDeepDown && isDeepAndLate));
    if (bug != Bug::keepsHiddenSum) sum -= item;
    chosen.pop_back();
  }
  bool isComplete() const { return bug != Bug::neverEnds && std::ssize(chosen) == n; }
  std::vector<int> solution() const {
    return bug == Bug::repeats ? std::vector{chosen[0]} : chosen;
  }
  int cost() const { return sum; }
  int bound() const { return bug == Bug::overestimates && chosen.size() == 2 ? 7 : 0; }
};

Fault faultOf(const CheckReport& report) {
  EXPECT_FALSE(report);
  return report.faults.at(0);
}

TEST(Check, PassesASoundProblemAndSaysWhatItCovered) {
  const CheckReport report = check(Broken{Bug::none});
  EXPECT_TRUE(report);
  EXPECT_EQ(toText(report),
            "No fault found.\nChecked 65 nodes, to depth 4: the whole tree.\n"
            "Optional members: solution, cost, bound\n"
            "The problem has no ==, so hidden state went unchecked: only what its members show was "
            "compared.\n");
}

TEST(Check, StaysWithinItsBudget) {
  const CheckReport report =
      check(support::Bits{40}, {.timeLimit = Seconds(500), .nodeLimit = 500});
  EXPECT_TRUE(report);
  EXPECT_EQ(report.nodes, 500U);
  EXPECT_FALSE(report.coversWholeTree);
}

TEST(Check, FindsAWrongUndoByItsShortestPath) {
  const Fault fault = faultOf(check(Broken{Bug::keepsMark}));
  EXPECT_EQ(fault.kind, Fault::Kind::undo);
  EXPECT_THAT(fault.path, ElementsAre("0"));
  EXPECT_THAT(fault.explanation, HasSubstr("candidates() is [1 2 3], but it was [0 1 2 3]"));
}

TEST(Check, FindsAWrongUndoFarFromTheStartOfALargeTree) {
  const Options options{.timeLimit = Seconds(500), .nodeLimit = 2000};
  EXPECT_EQ(faultOf(check(Broken{Bug::keepsMarkDeepDown, 12}, options)).kind, Fault::Kind::undo);
}

TEST(Check, FindsHiddenStateWhenItShowsFurtherOn) {
  const Fault fault = faultOf(check(Broken{Bug::keepsHiddenSum}));
  EXPECT_EQ(fault.kind, Fault::Kind::undo);
  EXPECT_THAT(fault.explanation, HasSubstr("on a fresh copy it is 6"));
}

struct Comparable : Broken {
  bool operator==(const Comparable& other) const {
    return chosen == other.chosen && sum == other.sum;
  }
};

TEST(Check, FindsHiddenStateAtOnceWithEquality) {
  const CheckReport report = check(Comparable{{Bug::keepsHiddenSum}});
  EXPECT_THAT(faultOf(report).path, ElementsAre("1"));
  EXPECT_TRUE(report.comparesWholeState);
}

TEST(Check, FindsCandidatesThatVary) {
  const Fault fault = faultOf(check(Broken{Bug::varies}));
  EXPECT_EQ(fault.kind, Fault::Kind::varyingMembers);
  EXPECT_THAT(fault.path, ElementsAre("0", "1"));
}

TEST(Check, FindsCopiesThatShareState) {
  EXPECT_EQ(faultOf(check(Broken{Bug::sharesMarks})).kind, Fault::Kind::sharedState);
}

TEST(Check, FindsARepeatedSolution) {
  const Fault fault = faultOf(check(Broken{Bug::repeats}));
  EXPECT_EQ(fault.kind, Fault::Kind::repeatedSolution);
  EXPECT_THAT(fault.path, ElementsAre("0", "1", "3", "2"));
  EXPECT_THAT(fault.explanation, HasSubstr("0 > 1 > 2 > 3"));
}

TEST(Check, FindsABoundAboveACostBelowIt) {
  const Fault fault = faultOf(check(Broken{Bug::overestimates}));
  EXPECT_EQ(fault.kind, Fault::Kind::bound);
  EXPECT_THAT(fault.explanation, HasSubstr("after 2 of these moves, bound() is 7"));
}

TEST(Check, FindsAPathThatNeverEnds) {
  const Options patient{.timeLimit = Seconds(500)};
  EXPECT_EQ(faultOf(check(Broken{Bug::neverEnds, 1}, patient)).kind, Fault::Kind::endlessPath);
}

TEST(Check, AcceptsAPathThatIsMerelyLong) {
  EXPECT_TRUE(check(support::Bits{5000}, {.nodeLimit = 2100}));
}

}  // namespace check_test
