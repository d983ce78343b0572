// A Python object as a State. The members that run at every node are called from here. The rest go
// through `Adapter` in _adapter.py, which also words every complaint.
#pragma once

#include "objects.hpp"

#include <backtrack/runtime/state/described_state.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::python {

class PythonState final : public runtime::DescribedState {
 public:
  explicit PythonState(py::object adapter);

  std::unique_ptr<runtime::State> copy() const override;

  std::size_t width() override;
  bool allows(std::size_t move) override;
  void apply(std::size_t move) override;
  void undo() override;
  bool isComplete() const override;
  std::size_t depth() const override { return depth_; }
  runtime::AnyValue solution() const override;
  runtime::AnyKey stateKey() const override;

  std::uint64_t multiplicity() const override;
  std::uint64_t movesToGo() const override;
  std::uint64_t effort() const override;
  runtime::AnyValue cost() const override { return costFrom(cost_); }
  runtime::AnyValue bound() const override { return costFrom(bound_); }
  runtime::AnyValue costSoFar() const override { return costFrom(costSoFar_); }
  std::optional<std::uint64_t> bitsOf(const runtime::AnyValue& cost) const override;
  Lesson lessonLearned() const override;
  std::optional<std::size_t> culprit() const override;
  ConflictSet conflictsOf(std::size_t move) override;
  ConflictSet conflictsHere() const override;
  std::uint64_t checksOf(std::size_t move) override;
  std::uint64_t checksHere() const override;
  void requireNamedTree() const override {}

  // These are in python_words.cpp.
  std::vector<runtime::Fact> facts() override;
  std::optional<std::string> describe(std::size_t move) override;
  std::string explain(std::size_t move) override;
  std::optional<MoveFacts> moveFacts(std::size_t move) override;
  std::optional<View> view() const override;
  NodeFacts nodeFacts() const override;
  std::optional<std::string> keyText() const override;
  std::optional<std::string> resourcesText() const override;
  runtime::AnyValue costSoFarAsCost() const override { return costSoFar(); }
  std::optional<std::string> solutionText() const override;
  std::string costText(const runtime::AnyValue& cost) const override;
  runtime::AnyValue costAbove(const runtime::AnyValue& cost) const override;
  runtime::AnyValue highestTie(const runtime::AnyValue& cost) const override;

  // The Python side of `check` does the work of these two.
  std::optional<bool> equals(const State& /*other*/) const override { return std::nullopt; }
  std::vector<std::string> warnings() const override { return {}; }

  /// Calls a method of the adapter.
  template <class... Objects>
  py::object ask(const char* method, const Objects&... objects) const {
    return call(owned(PyObject_GetAttrString(adapter_.ptr(), method)), objects...);
  }

 private:
  struct Node {
    py::object candidates;  ///< a tuple or a long range; null until they are asked for
    std::size_t width = 0;
    mutable std::optional<bool> isComplete;

    // These three tell of the latest move from here.
    std::size_t index = 0;
    py::object move;
    py::object saved;
  };

  void interruptBy(const detail::Interrupter* /*interrupter*/) override {}
  void prepareRoot(const Round& round) override;

  void open(Node& node) const;
  py::object moveAt(std::size_t move);
  bool isTrue(const py::object& answer, const char* member) const;
  static runtime::AnyValue costFrom(const py::object& member);

  py::object adapter_;

  // Each is null if the problem lacks the member.
  py::object candidates_;
  py::object allows_;
  py::object apply_;
  py::object undo_;
  py::object isComplete_;
  py::object stateKey_;
  py::object resources_;
  py::object cost_;
  py::object bound_;
  py::object costSoFar_;
  py::object movesLeft_;
  bool undoTakesSaved_ = false;

  /// The nodes of the path and, past `depth_`, those that were last left. The runner takes all
  /// moves back to measure progress and then makes them again, and must find the candidates as they
  /// were, even if they came from a set whose order has changed since.
  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::size_t depth_ = 0;
  bool hasJustUndone_ = false;
};

}  // namespace backtrack::python
