// What a call searches: a Python object, a model or a board. This header needs no Python.
#pragma once

#include <backtrack/runtime/run.hpp>
#include <backtrack/runtime/state/described_state.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::python {

class Subject {
 public:
  virtual ~Subject() = default;

  virtual const runtime::DescribedState& root() const = 0;

  /// If so, it is searched on the calling thread, which keeps the interpreter's lock.
  virtual bool usesInterpreter() const = 0;

  /// If so, its solutions are lists of `int` and its costs are `std::int64_t`. If not, both are
  /// Python objects.
  virtual bool isNative() const = 0;

  /// A solution as text or as JSON. A native subject needs no lock for it.
  virtual std::string print(const runtime::AnyValue& solution, bool asJson) const = 0;

  /// The numbers of a native solution.
  virtual std::vector<std::int64_t> numbersOf(const runtime::AnyValue& /*solution*/) const {
    return {};
  }

  /// A depth-first worker on the problem's own type, if there is one for this goal.
  virtual std::unique_ptr<runtime::Worker> makeWorker(const runtime::Setup& /*setup*/) const {
    return nullptr;
  }

  runtime::Query query(runtime::Goal goal) const {
    runtime::Query query = runtime::queryOn(root(), goal);
    query.makeWorker = [this, onState = query.makeWorker](const runtime::Setup& setup) {
      auto typed = setup.order == Order::depthFirst ? makeWorker(setup) : nullptr;
      return typed ? std::move(typed) : onState(setup);
    };
    query.mayShareState = !isNative();
    return query;
  }
};

using SharedSubject = std::shared_ptr<Subject>;

}  // namespace backtrack::python
