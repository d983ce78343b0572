// The rounds of a problem that learns. Each ends at a better solution or at the budget that the
// problem set, and the next one starts from the lesson that the problem wrote there.
#pragma once

#include <backtrack/rounds/rounds.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack::detail {

/// It is a template only so that a program that learns nothing does not compile it.
template <class L = Lesson>
class Learning final : public Rounds {
 public:
  explicit Learning(L ofRoot) : first_(std::move(ofRoot)) {}

  bool mayBeMany() const override { return true; }
  bool endsAtImprovement(std::optional<std::uint64_t> /*best*/) const override { return true; }
  Overrun overrun() const override { return Overrun::isWalkedAgain; }

  void start(Round& round) const override { teach(round, first_); }

  bool advance(Round& round, const RoundEnd& end) override {
    if (end.isFinished) return false;
    requireFit(end.lesson != nullptr);
    L lesson = *end.lesson;
    for (const Weight weight : round.deadEnds) addWeight(lesson.weights, weight);
    round.advance();
    round.betterThan = end.best;
    teach(round, std::move(lesson));
    return true;
  }

 private:
  static void teach(Round& round, L lesson) {
    round.budget = lesson.budget;
    round.lesson = std::move(lesson);
  }

  L first_;
};

}  // namespace backtrack::detail
