// Whether the limit on values may hide a solution of a FlatZinc file.
#include <backtrack/problems/flatzinc.hpp>
#include <backtrack/values/random.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

namespace flatzinc_bounds_test {

using backtrack::csp::maxValue;
using std::int64_t;
using std::to_string;
using Exact = __int128_t;

Exact sizeOf(Exact number) { return number < 0 ? -number : number; }

backtrack::FlatZinc read(const std::string& text) {
  std::istringstream stream(text);
  backtrack::LineReader lines(stream, "m.fzn");
  return backtrack::readFlatZinc(lines);
}

std::optional<std::string> doubtAbout(const std::string& text, std::optional<int64_t> toBeat = {}) {
  return doubtAboutBounds(read(text), toBeat);
}

/// A random model that is built around one solution, whose values it works out in 128 bits.
class PlantedModel {
 public:
  explicit PlantedModel(unsigned seed) : random_(seed) {
    for (int i = 0; i < 3; ++i) {
      const int64_t value =
          pick({0, 1, 2, 7, 40'000, 2'000'000'000, 1LL << 53, maxValue - 5}) * pick({1, -1});
      const std::string x = declare(value);
      require("int_le", {to_string(value - pick({0, 1, 5})), x});
      require("int_le", {x, to_string(value + pick({0, 0, 3}))});
    }
    for (int i = 0; i < 4; ++i) addFunction();
    for (int i = 0; i < 3; ++i) addCondition();
  }

  const std::vector<Exact>& values() const { return values_; }
  std::string text() const { return text_ + "solve satisfy;\n"; }
  bool passes(int64_t limit) const {
    return std::ranges::any_of(values_, [=](Exact value) { return sizeOf(value) > limit; });
  }

 private:
  int64_t pick(const std::vector<int64_t>& numbers) {
    return numbers[random_.below(numbers.size())];
  }

  std::pair<std::string, Exact> anyVariable() {
    const std::size_t i = random_.below(values_.size());
    return {'x' + to_string(i), values_[i]};
  }

  std::string declare(Exact value, const std::string& type = "int") {
    const std::string name = 'x' + to_string(values_.size());
    text_ += "var " + type + ": " + name + ";\n";
    values_.push_back(value);
    return name;
  }

  void require(const std::string& name, const std::vector<std::string>& arguments) {
    text_ += "constraint " + name + '(';
    for (const std::string& argument : arguments) text_ += argument + ',';
    text_ += ");\n";
  }

  void addFunction() {
    const auto [x, a] = anyVariable();
    const auto [y, b] = anyVariable();
    const std::string both = std::string("[").append(x).append(",").append(y).append("]");
    const bool isSmall = std::max(sizeOf(a), sizeOf(b)) <= maxValue;
    const std::size_t kind = random_.below(10);
    if (kind == 0) require("int_plus", {x, y, declare(a + b)});
    if (kind == 1 && isSmall) require("int_times", {x, y, declare(a * b)});
    if (kind == 2 && b != 0) require("int_div", {x, y, declare(a / b)});
    if (kind == 3 && b != 0) require("int_mod", {x, y, declare(a % b)});
    if (kind == 4) require("int_abs", {x, declare(sizeOf(a))});
    if (kind == 5) require("int_max", {x, y, declare(std::max(a, b))});
    if (kind == 6) require("array_int_minimum", {declare(std::min(a, b)), both});
    if (kind == 7) require("array_var_int_element", {declare(2), both, declare(b)});
    if (kind == 8 && isSmall)
      require(
          "int_lin_eq",
          {"[3,-2,-1]", both.substr(0, both.size() - 1) + ',' + declare(3 * a - 2 * b) + ']', "0"});
    if (kind == 9 && sizeOf(a) <= 40'000 && b >= 0 && b <= 3)
      require("int_pow", {x, y, declare(b == 0 ? 1 : b == 1 ? a : b == 2 ? a * a : a * a * a)});
  }

  /// Its result is then required, or is one of a clause that holds.
  void addCondition() {
    const auto [x, a] = anyVariable();
    const auto [y, b] = anyVariable();
    const std::vector<std::pair<std::string, bool>> conditions{{"int_le", a <= b},
                                                               {"int_lt", a < b},
                                                               {"int_eq", a == b},
                                                               {"int_ne", a != b},
                                                               {"set_in", 0 <= a && a <= 7}};
    const auto [name, holds] = conditions[random_.below(conditions.size())];
    const bool isHalf = random_.below(2) == 0;
    const bool truth = holds && (!isHalf || random_.below(2) == 0);
    const std::string result = declare(truth ? 1 : 0, "bool");
    require(name + (isHalf ? "_imp" : "_reif"), {x, name == "set_in" ? "0..7" : y, result});
    const std::string list = '[' + result + ']';
    require("bool_clause", {truth ? list : "[]", truth ? "[]" : list});
  }

  backtrack::Random random_;
  std::string text_;
  std::vector<Exact> values_;
};

TEST(FlatZincBounds, ASolutionPastTheLimitIsNeverRuledOut) {
  constexpr int models = 1500;
  int passing = 0;
  int proved = 0;
  for (unsigned seed = 0; seed < models; ++seed) {
    const PlantedModel model(seed);
    const backtrack::FlatZinc file = read(model.text());
    const bool hasDoubt = doubtAboutBounds(file).has_value();
    ASSERT_TRUE(hasDoubt || !model.passes(maxValue)) << model.text();
    if (model.passes(1'000'000'000)) {
      ASSERT_TRUE(doubtAboutBounds(withShortValues(file))) << model.text();
    }
    passing += model.passes(maxValue) ? 1 : 0;
    proved += hasDoubt ? 0 : 1;
  }
  EXPECT_GT(passing, models / 50);
  EXPECT_GT(proved, models / 2);
}

TEST(FlatZincBounds, InferredBoundsKeepASolutionWithinTheLimit) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    const PlantedModel model(seed);
    if (model.passes(maxValue)) continue;
    const backtrack::FlatZinc file = read(model.text());
    for (backtrack::csp::Variable x; x.index < model.values().size(); ++x.index) {
      const auto value = static_cast<int64_t>(model.values()[x.index]);
      ASSERT_TRUE(file.model.domains().contains(x, value)) << model.text();
    }
  }
}

TEST(FlatZincBounds, EachKindOfConstraintBoundsItsVariables) {
  for (const std::string constraint :
       {"int_abs(x, n)",
        "int_times(x, n, 12)",
        "int_times(x, x, n)",
        "int_div(x, 7, n)",
        "int_div(900, n, x)",
        "int_mod(900, n, x)",
        "int_pow(n, n, x)",
        "int_pow(x, 3, n)",
        "int_max(n, 2, x)",
        "array_int_minimum(x, [n, 2])",
        "array_int_element(n, [5, 9], x)",
        "array_var_int_element(x, [n, n], 2)",
        "int_plus(x, n, 0)",
        "bool2int(b, x)",
        "set_in(x, {1, 70})",
        "backtrack_table([x, n], [8, 1])",
        "backtrack_circuit([n, x], 1)",
        "backtrack_regular([x], 1, 2, [1, 1], 1, {1})",
        "backtrack_inverse([x], [n], 1, 1)",
        "backtrack_cardinality([n], [1], [x])",
        "int_eq_reif(x, 4, b); constraint int_eq_imp(x, -4, c); constraint bool_xor(b, c)",
        "int_ne_reif(x, 4, b); constraint int_ne_reif(x, n, c); constraint bool_xor(b, c)"}) {
    EXPECT_EQ(doubtAbout("var int: x; var 1..5: n; var bool: b; var bool: c; constraint " +
                         constraint + "; solve satisfy;"),
              std::nullopt)
        << constraint;
  }
}

TEST(FlatZincBounds, TheLimitItselfIsWithinTheSearch) {
  const auto upToTheLimitPlus = [](const std::string& more) {
    return doubtAbout("var int: x; var 0..4000000000000000000: y; constraint int_plus(y, " + more +
                      ", x); solve satisfy;");
  };
  EXPECT_EQ(upToTheLimitPlus("0"), std::nullopt);
  EXPECT_THAT(upToTheLimitPlus("1"), testing::Optional(testing::StartsWith("'x' may need")));
}

TEST(FlatZincBounds, OnlyBetterSolutionsMatterToAnOptimum) {
  const std::string model =
      "var int: x; var int: y; constraint int_le(0, x); constraint int_le(x, y); solve ";
  EXPECT_NE(doubtAbout(model + "minimize y;"), std::nullopt);
  EXPECT_EQ(doubtAbout(model + "minimize y;", 50), std::nullopt);
  EXPECT_NE(doubtAbout(model + "minimize x;", 1), std::nullopt);
  EXPECT_EQ(doubtAbout(model + "minimize x;", 0), std::nullopt);
  EXPECT_NE(doubtAbout(model + "maximize x;", -50), std::nullopt);
}

TEST(FlatZincBounds, ALongChainIsFollowedAndAnEndlessOneIsGivenUp) {
  constexpr int length = 5000;
  std::string chain = "array [1.." + to_string(length) + "] of var int: x;\n";
  for (int i = length; i > 1; --i)
    chain += "constraint int_lt(x[" + to_string(i - 1) + "], x[" + to_string(i) + "]);\n";
  chain += "constraint int_le(0, x[1]);\n";
  EXPECT_EQ(doubtAbout(chain + "solve minimize x[" + to_string(length) + "];", 2 * length),
            std::nullopt);
  EXPECT_NE(doubtAbout(chain + "constraint int_lt(x[2], x[1]); solve satisfy;"), std::nullopt);
}

}  // namespace flatzinc_bounds_test
