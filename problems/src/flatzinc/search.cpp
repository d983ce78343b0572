// The solve item: its objective, and its annotations on search, restarts and warm starts.
#include "flatzinc/scope.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string_view>

namespace backtrack::flatzinc {
namespace {

using csp::Restarts;
using csp::ValueOrder;
using csp::VariableOrder;

template <class T>
using ByName = std::map<std::string_view, T>;

const ByName<VariableOrder> variableOrders{{"input_order", VariableOrder::input},
                                           {"first_fail", VariableOrder::mrv},
                                           {"anti_first_fail", VariableOrder::mostValues},
                                           {"smallest", VariableOrder::smallest},
                                           {"largest", VariableOrder::largest},
                                           {"occurrence", VariableOrder::degree},
                                           {"most_constrained", VariableOrder::mrvDegree},
                                           {"max_regret", VariableOrder::maxRegret},
                                           {"dom_w_deg", VariableOrder::weightedDegree},
                                           {"random_order", VariableOrder::random}};

const ByName<ValueOrder> valueOrders{{"indomain_min", ValueOrder::ascending},
                                     {"indomain_max", ValueOrder::descending},
                                     {"indomain", ValueOrder::inTurn},
                                     {"indomain_middle", ValueOrder::middle},
                                     {"indomain_median", ValueOrder::median},
                                     {"indomain_random", ValueOrder::random},
                                     {"indomain_split", ValueOrder::split},
                                     {"indomain_reverse_split", ValueOrder::reverseSplit},
                                     {"indomain_split_random", ValueOrder::randomSplit},
                                     {"indomain_interval", ValueOrder::interval},
                                     {"outdomain_min", ValueOrder::notLeast},
                                     {"outdomain_max", ValueOrder::notGreatest},
                                     {"outdomain_median", ValueOrder::notMedian},
                                     {"outdomain_random", ValueOrder::notRandom}};

const ByName<Restarts::Growth> growths{{"restart_constant", Restarts::Growth::constant},
                                       {"restart_linear", Restarts::Growth::linear},
                                       {"restart_geometric", Restarts::Growth::geometric},
                                       {"restart_luby", Restarts::Growth::luby}};

struct Planner {
  Scope& scope;
  std::vector<std::string> warnings{};
  int stagesOnShownBooleans = 0;

  static const Compound& annotationOf(const Value& value) {
    if (value.kind != Value::Kind::annotation)
      throw std::invalid_argument("an annotation is expected");
    return *value.compound;
  }

  template <class T>
  T choice(const ByName<T>& known, const Value& value, std::string_view otherwise) {
    const std::string& name = annotationOf(value).name;
    if (known.contains(name)) return known.at(name);
    warnings.push_back(quote(name) + " is not supported; using " + std::string(otherwise));
    return known.at(otherwise);
  }

  void branch(const std::vector<Value>& items) {
    const ValueOrder values = choice(valueOrders, items[2], "indomain_min");
    const auto isShown = [&](const Value& value) { return scope.isShownBoolean(value); };
    if (std::ranges::any_of(Scope::array(items[0]), isShown)) ++stagesOnShownBooleans;
    scope.model.branchOn(scope.variables(items[0]), choice(variableOrders, items[1], "dom_w_deg"),
                         values);
  }

  /// A hint adds no variable to the model, so that a search without hints keeps its tree. There may
  /// be fewer values than variables.
  void hint(const std::vector<Value>& variables, const std::vector<Value>& values) {
    for (std::size_t i = 0; i < std::min(variables.size(), values.size()); ++i) {
      const bool isNumber =
          values[i].kind == Value::Kind::integer || values[i].kind == Value::Kind::boolean;
      if (variables[i].kind == Value::Kind::variable && isNumber)
        scope.model.hint(scope.variable(variables[i]), values[i].number);
    }
  }

  void follow(const Value& value) {
    const std::string& name = annotationOf(value).name;
    const std::vector<Value>& items = value.compound->items;
    const bool isGeometric = name == "restart_geometric";
    if ((name == "seq_search" || name == "warm_start_array") && items.size() == 1) {
      for (const Value& stage : Scope::array(items[0])) follow(stage);
    } else if ((name == "int_search" || name == "bool_search") && items.size() >= 3) {
      branch(items);
    } else if (name == "warm_start" && items.size() == 2) {
      hint(Scope::array(items[0]), Scope::array(items[1]));
    } else if (growths.contains(name) && items.size() == (isGeometric ? 2 : 1)) {
      const double base = items[0].kind == Value::Kind::real
                              ? items[0].compound->real
                              : static_cast<double>(Scope::integer(items[0]));
      const auto scale =
          static_cast<std::uint64_t>(std::max<csp::Value>(0, Scope::integer(items.back())));
      scope.model.restart({growths.at(name), scale, isGeometric ? base : 2});
    } else if (name == "restart_none") {
      scope.model.restart({Restarts::Growth::never});
    } else {
      warnings.push_back("the annotation " + quote(name) + " is ignored");
    }
  }
};

}  // namespace

std::vector<std::string> planSearch(const Statement& goal, Scope& scope) {
  if (goal.name == "minimize") scope.model.minimize(scope.variable(goal.arguments[0]));
  if (goal.name == "maximize") scope.model.maximize(scope.variable(goal.arguments[0]));
  Planner planner{scope};
  for (const Value& annotation : goal.annotations) planner.follow(annotation);
  const csp::SearchPlan& plan = scope.model.plan();
  scope.result.turnsAroundInRevision1 =
      planner.stagesOnShownBooleans > 1 && !plan.restarts && !plan.objective;
  return std::move(planner.warnings);
}

}  // namespace backtrack::flatzinc
