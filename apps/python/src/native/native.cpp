#include "native/native.hpp"

#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/constraints/textbook/satisfaction.hpp>
#include <backtrack/problems/queens/mrv.hpp>
#include <backtrack/problems/queens/on_board.hpp>
#include <backtrack/problems/queens/split.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::python {
namespace {

/// Checkpoints of the package name no revision of this tree, so it must stay.
constexpr int splitRevision = 2;

template <class P>
class NativeSubject : public Subject {
 public:
  explicit NativeSubject(P problem) : state(std::move(problem)) {}

  const runtime::DescribedState& root() const final { return state; }
  bool usesInterpreter() const override { return false; }
  bool isNative() const final { return true; }

  std::string print(const runtime::AnyValue& solution, bool asJson) const override {
    std::string text;
    for (const std::int64_t number : shownNumbers(solution)) {
      if (!text.empty()) text += ", ";
      text += std::to_string(number);
    }
    return asJson ? '[' + text + ']' : text;
  }

  std::vector<std::int64_t> numbersOf(const runtime::AnyValue& solution) const final {
    const auto& numbers = solution.as<SolutionOf<P>>();
    return {numbers.begin(), numbers.end()};
  }

  /// Only a count of quick nodes would notice the virtual calls of a State.
  std::unique_ptr<runtime::Worker> makeWorker(const runtime::Setup& setup) const final {
    if constexpr (!std::same_as<P, MrvQueens> && !std::same_as<P, SplitQueens>) {
      if (setup.goal == runtime::Goal::count)
        return runtime::newWorker<runtime::CountWorker<P>>(state.problem(), setup);
    }
    return nullptr;
  }

 protected:
  virtual std::vector<std::int64_t> shownNumbers(const runtime::AnyValue& solution) const {
    return numbersOf(solution);
  }

  runtime::DescribedStateOf<P> state;
};

template <class P>
class ModelSubject final : public NativeSubject<P> {
 public:
  ModelSubject(P search, bool callsPython)
      : NativeSubject<P>(std::move(search)), callsPython_(callsPython) {
    // Both searches always have a cost. It is hidden without an objective, or pictures and the
    // command line would seek the best solution instead of all.
    const csp::SearchPlan& plan = model().plan();
    this->state.members.cost = plan.objective.has_value();
    this->state.members.maximizesValue = plan.maximizes;
  }

  bool usesInterpreter() const override { return callsPython_; }

  std::string print(const runtime::AnyValue& solution, bool asJson) const override {
    if (asJson) return NativeSubject<P>::print(solution, true);
    const auto& values = solution.as<csp::Solution>();
    std::string text;
    for (csp::Variable x; x.index < values.size(); ++x.index) {
      if (model().isAuxiliary(x)) continue;
      if (!text.empty()) text += ", ";
      text += model().name(x) + '=' + std::to_string(values[x.index]);
    }
    return text;
  }

 private:
  const csp::Model& model() const { return this->state.problem().model(); }

  std::vector<std::int64_t> shownNumbers(const runtime::AnyValue& solution) const override {
    const auto& values = solution.as<csp::Solution>();
    std::vector<std::int64_t> shown;
    for (csp::Variable x; x.index < values.size(); ++x.index) {
      if (!model().isAuxiliary(x)) shown.push_back(values[x.index]);
    }
    return shown;
  }

  bool callsPython_;
};

template <class P>
SharedSubject nativeSubject(P problem) {
  return std::make_shared<NativeSubject<P>>(std::move(problem));
}

}  // namespace

SharedSubject solverOf(const csp::Model& model, csp::SolverSettings settings, bool callsPython,
                       const detail::Interrupter& limits) {
  csp::Solver solver(model, settings, &limits);
  return std::make_shared<ModelSubject<csp::Solver>>(std::move(solver), callsPython);
}

SharedSubject textbookSearchOf(const csp::Model& model, csp::Heuristics heuristics,
                               bool callsPython, const detail::Interrupter& limits) {
  csp::Satisfaction search(model, heuristics, &limits);
  return std::make_shared<ModelSubject<csp::Satisfaction>>(std::move(search), callsPython);
}

SharedSubject queensOnGpu(const QueensBoard& board) {
  SplitQueens queens(board, splitRevision);
  queens.useGpu();
  return nativeSubject(std::move(queens));
}

SharedSubject queensOn(const QueensBoard& board, const std::string& strategy) {
  if (strategy == "split") return nativeSubject(SplitQueens(board, splitRevision));
  if (strategy == "mrv") return nativeSubject(MrvQueens(board));
  return nativeSubject(QueensOnBoard<BitmaskQueens>(board));
}

}  // namespace backtrack::python
