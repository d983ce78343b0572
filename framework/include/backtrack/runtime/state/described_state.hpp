// A State that tells in words all that the problem's members show, for the checker and pictures.
#pragma once

#include <backtrack/contract/likely_mistakes.hpp>
#include <backtrack/contract/text.hpp>
#include <backtrack/graph_view.hpp>
#include <backtrack/grid.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/runtime/state/state.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace backtrack::runtime {

inline constexpr std::size_t mostCheckedCandidates = 1 << 16;

/// These tell any two long doubles apart.
inline constexpr int distinctDigits = 21;

struct Fact {
  const char* member;
  std::string value;
};

class DescribedState : public State {
 public:
  virtual std::vector<Fact> facts() = 0;

  /// None if the move cannot be printed.
  virtual std::optional<std::string> describe(std::size_t move) = 0;
  virtual std::string explain(std::size_t move) = 0;

  // Each is none, or empty, if the problem lacks the member.
  virtual std::optional<MoveFacts> moveFacts(std::size_t move) = 0;
  virtual std::optional<View> view() const = 0;
  virtual NodeFacts nodeFacts() const = 0;
  virtual std::optional<std::string> keyText() const = 0;
  virtual std::optional<std::string> resourcesText() const = 0;
  virtual std::optional<bool> equals(const State& other) const = 0;

  /// Of a complete node; none if solutions cannot be told apart or are only counted.
  virtual std::optional<std::string> solutionText() const = 0;
  virtual std::string costText(const AnyValue& cost) const = 0;
  virtual std::vector<std::string> warnings() const = 0;

  /// No value unless `costSoFar()` has the type of a cost, so that `costText` can print it.
  virtual AnyValue costSoFarAsCost() const = 0;

  std::unique_ptr<DescribedState> describedCopy() const {
    return std::unique_ptr<DescribedState>(&dynamic_cast<DescribedState&>(*copy().release()));
  }
};

/// Text that differs when the values differ, if the type offers any way to tell.
template <class T>
[[gnu::noinline]] std::optional<std::string> distinctText(const T& value) {
  if constexpr (Printable<T>) {
    return toText(value, true, distinctDigits);
  } else if constexpr (std::has_unique_object_representations_v<T>) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&value);  // NOLINT(*-cast)
    return "bytes " + toText(std::vector<unsigned>(bytes, bytes + sizeof value), true);
  } else {
    return std::nullopt;
  }
}

[[gnu::noinline]] inline void addFact(std::vector<Fact>& facts, const char* member,
                                      const std::optional<std::string>& value) {
  facts.push_back({member, value.value_or("?")});
}

inline std::string viewText(const View& view) {
  if (const auto* text = std::get_if<std::string>(&view)) return *text;
  std::string text;
  const auto add = [&text](const std::string& part, Mark mark) {
    constexpr std::string_view signOfMark = ".+=-#!~*";
    text += part + signOfMark[static_cast<std::size_t>(mark)];
  };
  if (const auto* graph = std::get_if<GraphView>(&view)) {
    for (const auto& vertex : graph->vertices) add(toText(vertex.color) + vertex.note, vertex.mark);
    for (const ViewEdge& edge : graph->edges) add(toText(edge.to), edge.mark);
  } else {
    for (const Cell& cell : std::get<Grid>(view).cells) add(cell.text, cell.mark);
  }
  return text;
}

template <class P>
class DescribedStateOf final : public StateBase<P, DescribedState> {
 public:
  using StateBase<P, DescribedState>::StateBase;
  using StateBase<P, DescribedState>::problem;

  std::unique_ptr<State> copy() const override {
    return std::unique_ptr<State>(new DescribedStateOf(problem()));
  }

  [[gnu::cold]] std::vector<Fact> facts() override {
    const P& state = problem();
    std::vector<Fact> facts;
    const auto add = [&facts](const char* member, const auto& value) {
      addFact(facts, member, distinctText(value));
    };
    addFact(facts, "isComplete()", state.isComplete() ? "true" : "false");
    if (!detail::isLeaf(state)) {
      std::vector<std::string> offered;
      std::vector<std::string> allowed;
      for (const MoveOf<P>& move : state.candidates()) {
        if (offered.size() == mostCheckedCandidates) break;
        offered.push_back(distinctText(move).value_or("?"));
        if constexpr (HasAllows<P>) {
          if (state.allows(move)) allowed.push_back(offered.back());
        }
      }
      add("candidates()", offered);
      add("what allows() accepts", allowed);
      if constexpr (HasBound<P>) add("bound()", state.bound());
      if constexpr (HasMovesLeft<P>) add("movesLeft()", state.movesLeft());
      if constexpr (HasCostSoFar<P>) add("costSoFar()", state.costSoFar());
      if constexpr (HasResources<P>) add("resources()", state.resources());
      if constexpr (HasStateKey<P>) {
        addFact(facts, "stateKey()",
                Printable<KeyOf<P>> ? toText(KeyOf<P>(state.stateKey()), true, distinctDigits)
                                    : "of hash " + toText(this->stateKey().hash()));
      }
    }
    if (state.isComplete()) {
      if constexpr (HasSolution<P>) add("solution()", state.solution());
      if constexpr (HasCost<P>) add("cost()", state.cost());
      if constexpr (HasMultiplicity<P>) add("multiplicity()", state.multiplicity());
    }
    if constexpr (HasView<P>) add("view()", viewText(*view()));
    return facts;
  }

  std::optional<std::string> describe([[maybe_unused]] std::size_t move) override {
    if constexpr (HasDescribe<P> || Printable<MoveOf<P>>)
      return describeMove(problem(), this->moveAt(move));
    return std::nullopt;
  }
  std::string explain(std::size_t move) override {
    return explainMove(problem(), this->moveAt(move));
  }

  std::optional<MoveFacts> moveFacts([[maybe_unused]] std::size_t move) override {
    if constexpr (HasMoveFacts<P>) return problem().moveFacts(this->moveAt(move));
    return std::nullopt;
  }
  [[gnu::noinline]] std::optional<View> view() const override {
    if constexpr (HasView<P>) return problem().view();
    return std::nullopt;
  }
  NodeFacts nodeFacts() const override {
    if constexpr (HasNodeFacts<P>) return problem().nodeFacts();
    return {};
  }
  std::optional<std::string> keyText() const override {
    if constexpr (HasStateKey<P>) {
      if constexpr (Printable<KeyOf<P>>) return toText(KeyOf<P>(problem().stateKey()));
    }
    return std::nullopt;
  }
  std::optional<std::string> resourcesText() const override {
    if constexpr (HasResources<P>) return toText(problem().resources());
    return std::nullopt;
  }
  AnyValue costSoFarAsCost() const override {
    if constexpr (HasCost<P> && HasCostSoFar<P>) {
      using SoFar = std::remove_cvref_t<decltype(problem().costSoFar())>;
      if constexpr (std::same_as<SoFar, CostOf<P>>) return this->costSoFar();
    }
    return {};
  }
  std::optional<bool> equals([[maybe_unused]] const State& other) const override {
    if constexpr (std::equality_comparable<P>)
      return problem() == dynamic_cast<const DescribedStateOf&>(other).problem();
    return std::nullopt;
  }

  std::optional<std::string> solutionText() const override {
    if constexpr (!HasMultiplicity<P>) return distinctText(this->typedSolution());
    return std::nullopt;
  }
  std::string costText([[maybe_unused]] const AnyValue& cost) const override {
    if constexpr (HasCost<P>) return toText(cost.as<CostOf<P>>());
    return "";
  }
  std::vector<std::string> warnings() const override { return detail::likelyMistakes<P>(); }
};

}  // namespace backtrack::runtime
