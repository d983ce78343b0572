// Whether the limit on values may hide a solution of a FlatZinc file.
#include <backtrack/problems/flatzinc.hpp>
#include <backtrack/values/random.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace flatzinc_bounds_test {

using std::int64_t;
using std::to_string;

backtrack::FlatZinc read(const std::string& text) {
  std::istringstream stream(text);
  backtrack::LineReader lines(stream, "m.fzn");
  return backtrack::readFlatZinc(lines);
}

std::optional<std::string> doubtAbout(const std::string& text, std::optional<int64_t> toBeat = {}) {
  return doubtAboutBounds(read(text), toBeat);
}

/// A random model that is built around one solution, whose values it works out in 64 bits.
class PlantedModel {
 public:
  explicit PlantedModel(unsigned seed) : random_(seed) {
    for (int i = 0; i < 3; ++i) {
      const int64_t value = pick({0, 1, 2, 7, 31'623, 40'000, 1'000'000'000}) * pick({1, -1});
      const std::string x = declare(value);
      require("int_le", {to_string(value - pick({0, 1, 5})), x});
      require("int_le", {x, to_string(value + pick({0, 0, 3}))});
    }
    for (int i = 0; i < 4; ++i) addFunction();
    for (int i = 0; i < 3; ++i) addCondition();
  }

  const std::vector<int64_t>& values() const { return values_; }
  std::string text() const { return text_ + "solve satisfy;\n"; }
  bool passesLimit() const {
    return std::ranges::any_of(values_,
                               [](int64_t value) { return std::abs(value) > 1'000'000'000; });
  }

 private:
  int64_t pick(const std::vector<int64_t>& numbers) {
    return numbers[random_.below(numbers.size())];
  }

  std::pair<std::string, int64_t> anyVariable() {
    const std::size_t i = random_.below(values_.size());
    return {'x' + to_string(i), values_[i]};
  }

  std::string declare(int64_t value, const std::string& type = "int") {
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
    const bool isSmall = std::max(std::abs(a), std::abs(b)) <= 2'000'000'000;
    const std::size_t kind = random_.below(10);
    if (kind == 0) require("int_plus", {x, y, declare(a + b)});
    if (kind == 1 && isSmall) require("int_times", {x, y, declare(a * b)});
    if (kind == 2 && b != 0) require("int_div", {x, y, declare(a / b)});
    if (kind == 3 && b != 0) require("int_mod", {x, y, declare(a % b)});
    if (kind == 4) require("int_abs", {x, declare(std::abs(a))});
    if (kind == 5) require("int_max", {x, y, declare(std::max(a, b))});
    if (kind == 6) require("array_int_minimum", {declare(std::min(a, b)), both});
    if (kind == 7) require("array_var_int_element", {declare(2), both, declare(b)});
    if (kind == 8 && isSmall)
      require(
          "int_lin_eq",
          {"[3,-2,-1]", both.substr(0, both.size() - 1) + ',' + declare(3 * a - 2 * b) + ']', "0"});
    if (kind == 9 && std::abs(a) <= 40'000 && b >= 0 && b <= 3)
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
  std::vector<int64_t> values_;
};

TEST(FlatZincBounds, ASolutionPastTheLimitIsNeverRuledOut) {
  constexpr int models = 3000;
  int passing = 0;
  int proved = 0;
  for (unsigned seed = 0; seed < models; ++seed) {
    const PlantedModel model(seed);
    const bool hasDoubt = doubtAbout(model.text()).has_value();
    ASSERT_TRUE(hasDoubt || !model.passesLimit()) << model.text();
    passing += model.passesLimit() ? 1 : 0;
    proved += hasDoubt ? 0 : 1;
  }
  EXPECT_GT(passing, models / 20);
  EXPECT_GT(proved, models / 2);
}

TEST(FlatZincBounds, NarrowingKeepsASolutionWithinTheLimit) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    const PlantedModel model(seed);
    if (model.passesLimit()) continue;
    backtrack::FlatZinc file = read(model.text());
    narrowUnbounded(file);
    for (backtrack::csp::Variable x; x.index < model.values().size(); ++x.index)
      ASSERT_TRUE(file.model.domains().contains(x, model.values()[x.index])) << model.text();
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
  const auto upTo = [](const std::string& most) {
    return doubtAbout("var int: x; constraint set_in(x, 0.." + most + "); solve satisfy;");
  };
  EXPECT_EQ(upTo("1000000000"), std::nullopt);
  EXPECT_THAT(upTo("1000000001"), testing::Optional(testing::StartsWith("'x' may need")));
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
