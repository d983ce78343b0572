#include "python_state.hpp"

#include "bindings.hpp"

#include <bit>
#include <map>
#include <tuple>
#include <utility>

namespace backtrack::python {
namespace {

/// A longer range of candidates is read as needed, and not copied.
constexpr Py_ssize_t longestCopiedRange = 256;

using LessonParts = std::tuple<std::vector<std::vector<std::uint64_t>>,
                               std::map<std::size_t, std::uint64_t>, std::optional<std::uint64_t>>;

ConflictSet toConflictSet(const py::object& places) {
  ConflictSet conflicts;
  for (const py::handle place : places) conflicts.add(place.cast<std::size_t>());
  return conflicts;
}

struct KeysWithResources {
  using Type = std::pair<Key, Key>;  ///< the second is a tuple of numbers

  static std::uint32_t hashOfKey(const Type& state) {
    return backtrack::detail::hashOf(state.first);
  }

  static bool isNoWorse(const Type& one, const Type& other) {
    PyObject* const mine = one.second.object.value.ptr();
    PyObject* const theirs = other.second.object.value.ptr();
    if (PyTuple_GET_SIZE(mine) != PyTuple_GET_SIZE(theirs)) return false;
    for (Py_ssize_t place = 0; place < PyTuple_GET_SIZE(mine); ++place) {
      const int isAtMost = PyObject_RichCompareBool(PyTuple_GET_ITEM(mine, place),
                                                    PyTuple_GET_ITEM(theirs, place), Py_LE);
      if (isAtMost < 0) throw Raised{};
      if (isAtMost == 0) return false;
    }
    return one.first == other.first;
  }
};

class PythonSubject final : public Subject {
 public:
  explicit PythonSubject(py::object adapter) : state_(std::move(adapter)) {}

  const runtime::DescribedState& root() const override { return state_; }
  bool usesInterpreter() const override { return true; }
  bool isNative() const override { return false; }

  std::string print(const runtime::AnyValue& solution, bool asJson) const override {
    return state_.ask(asJson ? "json" : "text", solution.as<Object>().value).cast<std::string>();
  }

 private:
  PythonState state_;
};

}  // namespace

PythonState::PythonState(py::object adapter) : adapter_(std::move(adapter)) {
  const py::object flags = adapter_.attr("flags");
#define BACKTRACK_READ(name, ...) members.name = flags.contains(#name);
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_READ)
#undef BACKTRACK_READ

  const py::dict frequent = adapter_.attr("frequent");
  readEntry(frequent, "candidates", candidates_);
  readEntry(frequent, "allows", allows_);
  readEntry(frequent, "apply", apply_);
  readEntry(frequent, "undo", undo_);
  readEntry(frequent, "is_complete", isComplete_);
  readEntry(frequent, "state_key", stateKey_);
  readEntry(frequent, "resources", resources_);
  readEntry(frequent, "cost", cost_);
  readEntry(frequent, "bound", bound_);
  readEntry(frequent, "cost_so_far", costSoFar_);
  readEntry(frequent, "moves_left", movesLeft_);
  undoTakesSaved_ = adapter_.attr("undo_takes_saved").cast<bool>();
}

std::unique_ptr<runtime::State> PythonState::copy() const {
  return std::make_unique<PythonState>(ask("copy"));
}

void PythonState::prepareRoot(const Round& round) {
  if (members.requireBetterThan && round.betterThan)
    ask("require_better_than", py::float_(std::bit_cast<double>(*round.betterThan)));
  if (!members.lessonLearned || !round.lesson) return;
  std::map<std::size_t, std::uint64_t> weights;
  for (const auto& [culprit, count] : round.lesson->weights) weights[culprit] = count;
  ask("take_lesson", py::make_tuple(round.lesson->notes, weights, round.lesson->budget));
}

bool PythonState::isTrue(const py::object& answer, const char* member) const {
  if (answer.ptr() == Py_False) return false;
  return answer.ptr() == Py_True || ask("truth", answer, py::str(member)).ptr() == Py_True;
}

bool PythonState::isComplete() const {
  std::optional<bool>& known = nodes_[depth_].isComplete;
  if (!known) known = isTrue(call(isComplete_), "is_complete");
  return *known;
}

/// The candidates are copied, since the problem may go on to change the list that it returned.
void PythonState::open(Node& node) const {
  heedSignals();  // for members that are built-in functions, which never do
  if (!members.extendsComplete && isComplete()) {
    node.candidates = py::tuple();
    return;
  }
  py::object offered = call(candidates_);
  PyObject* const raw = offered.ptr();
  const bool isPlain = PyList_CheckExact(raw) || PyTuple_CheckExact(raw) || PyRange_Check(raw);
  if (!isPlain) offered = ask("moves", offered);
  const Py_ssize_t size = PyObject_Length(offered.ptr());
  if (size < 0) throw Raised{};
  const bool isLongRange = PyRange_Check(offered.ptr()) && size > longestCopiedRange;
  node.candidates = isLongRange ? offered : owned(PySequence_Tuple(offered.ptr()));
  node.width = isLongRange ? size : PyTuple_GET_SIZE(node.candidates.ptr());
}

std::size_t PythonState::width() {
  Node& node = nodes_[depth_];
  if (!node.candidates) open(node);
  return node.width;
}

py::object PythonState::moveAt(std::size_t move) {
  if (move >= width()) ask("refuse_changed_candidates");
  const auto place = static_cast<Py_ssize_t>(shuffle.candidateAt(move, width()));
  PyObject* const candidates = nodes_[depth_].candidates.ptr();
  if (PyRange_Check(candidates)) return owned(PySequence_GetItem(candidates, place));
  return py::reinterpret_borrow<py::object>(PyTuple_GET_ITEM(candidates, place));
}

bool PythonState::allows(std::size_t move) {
  return !allows_ || isTrue(call(allows_, moveAt(move)), "allows");
}

void PythonState::apply(std::size_t move) {
  Node& node = nodes_[depth_];
  node.move = moveAt(move);
  node.saved = call(apply_, node.move);
  if (!undoTakesSaved_ && !node.saved.is_none()) ask("vet_unread", node.saved);

  const bool returnsToChild = nodes_.size() > depth_ + 1 && node.index == move;
  node.index = move;
  ++depth_;
  if (!returnsToChild) {
    nodes_.resize(depth_);
    nodes_.emplace_back();
  }
  shuffle.descend(move);
  hasJustUndone_ = false;
}

void PythonState::undo() {
  --depth_;
  shuffle.ascend();
  const Node& node = nodes_[depth_];
  if (undoTakesSaved_) {
    call(undo_, node.move, node.saved);
  } else {
    call(undo_, node.move);
  }
  hasJustUndone_ = true;
}

runtime::AnyValue PythonState::solution() const {
  py::list moves;
  if (!members.solution) {
    for (std::size_t level = 0; level < depth_; ++level) moves.append(nodes_[level].move);
  }
  return runtime::AnyValue::of(Object{ask("solution", moves)});
}

runtime::AnyKey PythonState::stateKey() const {
  if (!stateKey_) return {};
  py::object key = call(stateKey_);
  PyObject* const raw = key.ptr();
  const bool isPlain = PyTuple_CheckExact(raw) || PyLong_CheckExact(raw) ||
                       PyUnicode_CheckExact(raw) || PyFrozenSet_CheckExact(raw);
  if (!isPlain) ask("vet_key", key);
  const Py_hash_t hash = PyObject_Hash(raw);
  if (hash == -1) {
    const Raised unhashable;
    ask("vet_key", key);
    throw Raised(unhashable);
  }
  Key hashed{{std::move(key)}, hash};
  if (!resources_) return runtime::AnyKey::of(std::move(hashed));

  const py::object amounts = call(resources_);
  const Py_hash_t hashOfAmounts = PyObject_Hash(amounts.ptr());
  if (hashOfAmounts == -1) throw Raised{};
  return runtime::AnyKey::withResources<KeysWithResources>(
      {std::move(hashed), Key{{amounts}, hashOfAmounts}});
}

runtime::AnyValue PythonState::costFrom(const py::object& member) {
  if (!member) return {};
  return runtime::AnyValue::ordered(Object{call(member)});
}

std::uint64_t PythonState::movesToGo() const {
  return movesLeft_ ? call(movesLeft_).cast<std::uint64_t>() : 1;
}

std::uint64_t PythonState::multiplicity() const {
  return members.multiplicity ? ask("multiplicity").cast<std::uint64_t>() : 1;
}

std::uint64_t PythonState::effort() const {
  return members.effort ? ask("effort").cast<std::uint64_t>() : 0;
}

std::optional<std::uint64_t> PythonState::bitsOf(const runtime::AnyValue& cost) const {
  if (!members.requireBetterThan) return std::nullopt;
  return std::bit_cast<std::uint64_t>(ask("exact_float", cost.as<Object>().value).cast<double>());
}

Lesson PythonState::lessonLearned() const {
  if (!members.lessonLearned) return {};
  auto [notes, weights, budget] = ask("lesson_learned").cast<LessonParts>();
  Lesson lesson{.notes = std::move(notes), .budget = budget};
  for (const auto& [culprit, count] : weights) lesson.weights.push_back({culprit, count});
  return lesson;
}

std::optional<std::size_t> PythonState::culprit() const {
  if (!members.lessonLearned) return std::nullopt;
  return ask("culprit").cast<std::optional<std::size_t>>();
}

ConflictSet PythonState::conflictsOf(std::size_t move) {
  if (!members.conflictsOf) return {};
  return toConflictSet(ask("conflicts_of", moveAt(move), py::int_(depth_)));
}

ConflictSet PythonState::conflictsHere() const {
  if (!members.conflictsHere) return {};
  return toConflictSet(ask("conflicts_here", py::int_(depth_)));
}

std::uint64_t PythonState::checksOf(std::size_t move) {
  return members.checksOf ? ask("checks_of", moveAt(move)).cast<std::uint64_t>() : 0;
}

std::uint64_t PythonState::checksHere() const {
  return members.checksHere ? ask("checks_here").cast<std::uint64_t>() : 0;
}

void bindProblem(py::module_& module) {
  module.def("problem", [](const py::object& adapter) -> SharedSubject {
    return std::make_shared<PythonSubject>(adapter);
  });
}

}  // namespace backtrack::python
