// Builds a model from the statements of `backtrack.csp`. A statement is a tuple that begins with
// its verb. An expression is a number, or a tuple that begins with its operator.
#include "bindings.hpp"
#include "native/native.hpp"

#include <backtrack/constraints/model/expressions.hpp>
#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/propagators/cardinality.hpp>
#include <backtrack/constraints/propagators/circuit.hpp>
#include <backtrack/constraints/propagators/cumulative.hpp>
#include <backtrack/constraints/propagators/inverse.hpp>
#include <backtrack/constraints/propagators/lex.hpp>
#include <backtrack/constraints/propagators/no_overlap.hpp>
#include <backtrack/constraints/propagators/predicate.hpp>
#include <backtrack/constraints/propagators/regular.hpp>
#include <backtrack/constraints/propagators/support.hpp>
#include <backtrack/constraints/propagators/table.hpp>
#include <backtrack/constraints/search/why.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace backtrack::python {
namespace {

using csp::Comparison;
using csp::Sum;
using csp::Value;
using csp::Variable;
using Numbers = std::vector<Value>;

/// A statement or an expression. Its parts count from 1.
class Code {
 public:
  explicit Code(py::handle tuple)
      : parts_(py::reinterpret_borrow<py::tuple>(tuple)), verb_(as<std::string>(0)) {}

  bool is(const char* verb) const { return verb_ == verb; }
  py::object operator[](std::size_t place) const { return parts_[place]; }

  template <class T>
  T as(std::size_t place) const {
    return parts_[place].cast<T>();
  }

 private:
  py::tuple parts_;
  std::string verb_;
};

Sum toSum(py::handle expression);

csp::Sums toSums(py::handle expressions) {
  std::vector<Sum> sums;
  for (const py::handle expression : expressions) sums.push_back(toSum(expression));
  return sums;
}

/// Python has reduced all logic to these three, on sums in which a comparison counts 0 or 1.
Comparison toComparison(const Code& code) {
  const Sum left = toSum(code[1]);
  const Sum right = toSum(code[2]);
  if (code.is("==")) return left == right;
  if (code.is("!=")) return left != right;
  return left <= right;
}

Sum toSum(py::handle expression) {
  if (py::isinstance<py::int_>(expression)) return expression.cast<std::int64_t>();
  const Code code(expression);
  if (code.is("variable")) return Variable{code.as<std::uint32_t>(1)};
  if (code.is("sum")) {
    Sum total = code.as<std::int64_t>(1);
    for (const py::handle term : code[2])
      total += term[py::int_(0)].cast<std::int64_t>() * toSum(term[py::int_(1)]);
    return total;
  }
  if (code.is("*")) return toSum(code[1]) * toSum(code[2]);
  if (code.is("/")) return toSum(code[1]) / toSum(code[2]);
  if (code.is("%")) return toSum(code[1]) % toSum(code[2]);
  if (code.is("abs")) return csp::abs(toSum(code[1]));
  if (code.is("min")) return csp::min(toSums(code[1]));
  if (code.is("max")) return csp::max(toSums(code[1]));
  if (code.is("element")) return csp::element(toSums(code[1]), toSum(code[2]));
  if (code.is("count")) return csp::count(toSums(code[1]), toSum(code[2]));
  return toComparison(code);
}

/// Each run of consecutive values is a pair of its ends.
std::vector<csp::Range> toRanges(py::handle runs) {
  std::vector<csp::Range> ranges;
  for (const py::handle run : runs) {
    const auto [least, most] = run.cast<std::pair<std::int64_t, std::int64_t>>();
    ranges.push_back({least, most});
  }
  return ranges;
}

py::list runsOf(const csp::Domains& domains, Variable x) {
  py::list runs;
  std::optional<Value> first = domains.min(x);
  while (first) {
    const Value last = domains.endOfRun(x, *first);
    runs.append(py::make_tuple(*first, last));
    first = domains.valueAfter(x, last);
  }
  return runs;
}

csp::Predicate predicateOf(const std::vector<Variable>& scope, const py::object& test,
                           const py::object& narrow) {
  const auto passes = [test](std::span<const Value> values) {
    return call(test, py::cast(Numbers(values.begin(), values.end()))).ptr() == Py_True;
  };
  if (narrow.is_none()) return {scope, passes};
  const auto filter = [scope, narrow](csp::Domains& domains) {
    py::list left;
    for (const Variable x : scope) {
      if (domains.size(x) == 0) return false;
      left.append(runsOf(domains, x));
    }
    const py::list kept = call(narrow, left);
    for (std::size_t place = 0; place < scope.size(); ++place) {
      if (!csp::keepRanges(domains, scope[place], toRanges(kept[place]))) return false;
    }
    return true;
  };
  return {scope, passes, filter};
}

/// Work that holds the interpreter has no thread that would look for Ctrl-C.
class DeadlineOrSignal final : public runtime::Deadline {
 public:
  DeadlineOrSignal(const Options& options, bool holdsInterpreter)
      : Deadline(options), holdsInterpreter_(holdsInterpreter) {}

  bool isDue() const override {
    if (holdsInterpreter_) heedSignals();
    return Deadline::isDue();
  }

 private:
  bool holdsInterpreter_;
};

class ModelBuilder {
 public:
  /// Returns the index of the variable that the statement adds, if it adds one.
  std::optional<std::uint32_t> state(const py::tuple& statement) {
    const Code code(statement);
    if (code.is("variable"))
      return model_.variable(code.as<std::string>(1), code.as<Value>(2), code.as<Value>(3)).index;
    if (code.is("define")) return model_.define(toSum(code[1]), code.as<std::string>(2)).index;
    if (code.is("require")) {
      require(Code(code[1]), code.as<std::string>(2));
    } else {
      advise(code);
    }
    return std::nullopt;
  }

  // These two return null if the time limit comes before the propagation at the root has ended.

  SharedSubject solver(bool searchesFreely, std::uint64_t seed, const py::dict& limits) const {
    const csp::SolverSettings settings{.searchesFreely = searchesFreely, .seed = seed};
    return subjectWithin(limits, solverOf, settings);
  }

  SharedSubject textbook(int inference, int variableOrder, int valueOrder,
                         const py::dict& limits) const {
    const csp::Heuristics heuristics{static_cast<csp::Inference>(inference),
                                     static_cast<csp::VariableOrder>(variableOrder),
                                     static_cast<csp::ValueOrder>(valueOrder)};
    return subjectWithin(limits, textbookSearchOf, heuristics);
  }

  /// The outcome has the "core" if the model is proved to have no solution.
  py::dict why(const py::dict& settings) const {
    const csp::Model model = model_;  // to which another thread may add while the engine runs
    EngineCall engine(settings, callsPython_);
    Result<std::optional<csp::UnsatisfiableCore>> result;
    engine.run([&] { result = csp::whyUnsolvable(model, engine.options); });
    py::dict outcome = toPython(result.status, result.statistics);
    if (result.value) outcome["core"] = result.value->constraints;
    return outcome;
  }

 private:
  SharedSubject subjectWithin(const py::dict& limits, const auto& make, auto settings) const {
    const csp::Model model = model_;  // to which another thread may add while the engine runs
    EngineCall engine(limits, callsPython_);
    const DeadlineOrSignal deadline(engine.options, callsPython_);
    SharedSubject subject;
    try {
      engine.run([&] { subject = make(model, settings, callsPython_, deadline); });
    } catch (const detail::Interrupted&) {
      return nullptr;
    }
    return subject;
  }

  Variable variableFor(py::handle expression) { return model_.variableFor(toSum(expression)); }

  std::vector<Variable> variablesFor(py::handle expressions) {
    std::vector<Variable> variables;
    for (const py::handle expression : expressions) variables.push_back(variableFor(expression));
    return variables;
  }

  csp::Operand operandFor(py::handle expression) {
    if (py::isinstance<py::int_>(expression)) return expression.cast<Value>();
    return variableFor(expression);
  }

  csp::Operands operandsFor(py::handle expressions) {
    csp::Operands operands;
    for (const py::handle expression : expressions) operands.push_back(operandFor(expression));
    return operands;
  }

  void advise(const Code& code) {
    if (code.is("minimize")) {
      model_.minimize(toSum(code[1]));
    } else if (code.is("maximize")) {
      model_.maximize(toSum(code[1]));
    } else if (code.is("allow_only")) {
      model_.allowOnly(variableFor(code[1]), toRanges(code[2]));
    } else if (code.is("forbid")) {
      model_.forbid(variableFor(code[1]), code.as<Value>(2));
    } else if (code.is("give")) {
      model_.give(variableFor(code[1]), code.as<Value>(2));
    } else if (code.is("hint")) {
      model_.hint(variableFor(code[1]), code.as<Value>(2));
    } else if (code.is("branch_on")) {
      model_.branchOn(variablesFor(code[1]), toEnum<csp::VariableOrder>(code[2]),
                      toEnum<csp::ValueOrder>(code[3]));
    } else {
      model_.restart(
          {toEnum<csp::Restarts::Growth>(code[1]), code.as<std::uint64_t>(2), code.as<double>(3)});
    }
  }

  void require(const Code& code, const std::string& name) {
    if (code.is("global")) {
      requireGlobal(Code(code[1]), name);
    } else {
      model_.require(toComparison(code), name);
    }
  }

  /// An argument may define variables. Each is a step of its own, so that every compiler numbers
  /// them alike, as checkpoints need.
  void requireGlobal(const Code& code, const std::string& name) {
    const std::vector<Variable> xs = variablesFor(code[1]);
    const auto post = [&](auto constraint) { model_.require(std::move(constraint), name); };
    if (code.is("all_different")) {
      post(csp::AllDifferent(xs, code.as<Numbers>(2), toEnum<csp::Strength>(code[3])));
    } else if (code.is("table")) {
      post(csp::Table(xs, code.as<std::vector<Numbers>>(2)));
    } else if (code.is("regular")) {
      std::vector<csp::Regular::Transition> transitions;
      for (const auto& [from, value, to] : code.as<std::vector<std::tuple<int, Value, int>>>(3))
        transitions.push_back({from, value, to});
      post(csp::Regular(xs, code.as<int>(2), transitions, code.as<std::vector<int>>(4)));
    } else if (code.is("circuit")) {
      post(csp::Circuit(xs));
    } else if (code.is("inverse")) {
      post(csp::Inverse(xs, variablesFor(code[2])));
    } else if (code.is("lex")) {
      post(csp::Lex(xs, variablesFor(code[2]), code.as<bool>(3)));
    } else if (code.is("cardinality")) {
      post(csp::Cardinality(xs, code.as<Numbers>(2), operandsFor(code[3])));
    } else if (code.is("no_overlap")) {
      post(csp::NoOverlap(xs, operandsFor(code[2])));
    } else if (code.is("cumulative")) {
      const csp::Operands durations = operandsFor(code[2]);
      const csp::Operands demands = operandsFor(code[3]);
      post(csp::Cumulative(xs, durations, demands, operandFor(code[4])));
    } else {
      post(predicateOf(xs, code[2], code[3]));
      callsPython_ = true;
    }
  }

  csp::Model model_;
  bool callsPython_ = false;
};

}  // namespace

void bindModel(py::module_& module) {
  py::class_<ModelBuilder>(module, "Model")
      .def(py::init<>())
      .def("state", &ModelBuilder::state)
      .def("solver", &ModelBuilder::solver)
      .def("textbook", &ModelBuilder::textbook)
      .def("why", &ModelBuilder::why);
}

}  // namespace backtrack::python
