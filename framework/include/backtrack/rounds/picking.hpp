// The rounds of `nth` and `sample`, which pick solutions by their numbers.
#pragma once

#include <backtrack/rounds/draws.hpp>
#include <backtrack/rounds/rounds.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace backtrack::detail {

/// One round, which picks one solution.
template <class Number = WideCount>
class Picking final : public Rounds {
 public:
  explicit Picking(const Number& number) : draws_(number) {}

  const Draws<Number>* draws() const override { return &draws_; }

 private:
  Draws<Number> draws_;
};

/// The first round counts the solutions, and the second picks those that are drawn from them.
template <class Number = WideCount>
class Sampling final : public Rounds {
 public:
  Sampling(std::size_t size, std::uint64_t seed) : size_(size), seed_(seed) {}

  bool mayBeMany() const override { return true; }
  const Draws<Number>* draws() const override { return draws_ ? &*draws_ : nullptr; }

  bool advance(Round& round, const RoundEnd& end) override {
    if (draws_ || *end.total == 0) return false;
    round.advance();
    drawFrom(*end.total);
    return true;
  }

  Words state() const override { return draws_ ? total_.words() : Words(); }

  void restore(const Words& state) override {
    if (!state.empty()) drawFrom(Number(state));
  }

 private:
  void drawFrom(const Number& total) {
    total_ = total;
    draws_.emplace(total, size_, seed_);
  }

  std::size_t size_;
  std::uint64_t seed_;
  Number total_;
  std::optional<Draws<Number>> draws_;
};

}  // namespace backtrack::detail
