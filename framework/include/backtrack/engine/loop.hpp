// The one depth-first loop, on an explicit stack.
#pragma once

#include <backtrack/contract/interruption.hpp>
#include <backtrack/engine/stack.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/problem.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

/// One slice. It lives on the call stack and is inlined whole, so its members become registers.
template <class P, class O>
struct Loop {
  using Cursor = typename Stack<P>::Cursor;
  enum class Next : std::uint8_t { back, down, pause };

  // The loop works on a copy of a small problem, which the compiler can keep in registers. Then no
  // move or saved value must be able to point into the problem.
  static constexpr std::size_t bytesInRegisters = 64;
  static constexpr bool fitsInRegisters =
      std::is_trivially_copyable_v<P> && std::copyable<P> && sizeof(P) <= bytesInRegisters &&
      UndoesAlone<P> && (std::is_arithmetic_v<MoveOf<P>> || std::is_enum_v<MoveOf<P>>);

  Stack<P>& stack;
  O& observer;
  std::int64_t steps;
  std::conditional_t<fitsInRegisters, P, P&> problem = stack.problem;
  Frame<Cursor>* top = &stack.frames[stack.depth];
  Counts& counts = stack.counts;  // left in memory: the registers are needed for the problem

  // Invariant: `problem` is in the state of the node at `top`, whose untried candidates are
  // `rest`. A node without children gets no frame, unless the observer pauses there.
  [[gnu::always_inline]] void search() {
    Cursor rest = top->rest;
    skipRejected(rest);
    while (true) {
      if (!rest.empty()) {
        if (steps <= 0) [[unlikely]]
          break;
        ++top->entered;
        top->rest = rest;
        observer.applying(state(), stack.moves.front(rest));
        stack.mover.apply(problem, stack.moves.front(rest));

        Cursor all;
        Cursor children;
        const Next next = enter(top + 1, rest, all, children);
        if (next != Next::back) {
          pushFrame(all);
          rest = children;
          if (next == Next::pause) [[unlikely]]
            break;
          continue;
        }
      } else if (top != stack.frames.data()) [[likely]] {
        --top;
        rest = top->rest;
      } else {
        stack.stage = Stage::finished;
        break;
      }
      stack.mover.undo(problem, stack.moves.front(rest));
      observer.undone(state(), stack.moves.front(rest));
      rest.advance();
      if constexpr (HasConflictsOf<P>) {
        if (observer.jumpsBack(state())) rest = {};
      }
      skipRejected(rest);
    }
    top->rest = rest;
  }

  [[gnu::always_inline]] void pushFrame(Cursor all) {
    ++top;
    if (top == stack.frames.data() + stack.frames.size()) [[unlikely]]
      top = stack.grow();
    top->all = all;
  }

  /// Counts, reports and judges the node just reached, and opens its candidates.
  [[gnu::always_inline]] Next enter(const Frame<Cursor>* frame, Cursor parent, Cursor& all,
                                    Cursor& rest) {
    --steps;
    observer.entered(state());
    if (state().isComplete()) return enterSolution(frame, parent, all, rest);
    if (observer.prunes(state())) return Next::back;
    open(parent, all, rest);
    if (skipRejected(rest)) return Next::down;
    ++counts.deadEnds;
    observer.deadEnd(state());
    return Next::back;
  }

  [[gnu::always_inline]] Next enterSolution(const Frame<Cursor>* frame, Cursor parent, Cursor& all,
                                            Cursor& rest) {
    const bool extends = detail::has(state()).extendsComplete;
    if (extends && observer.skipsSolution(state())) return Next::back;
    countSolution();
    const auto solution = [&]() -> decltype(auto) { return stack.solutionAt(state(), frame); };
    if (!observer.found(state(), solution)) [[unlikely]] {
      if (extends) open(parent, all, rest);
      return Next::pause;
    }
    if (!extends || observer.prunes(state())) return Next::back;
    open(parent, all, rest);
    return skipRejected(rest) ? Next::down : Next::back;
  }

  [[gnu::always_inline]] void open(Cursor parent, Cursor& all, Cursor& rest) {
    rest = stack.moves.open(state().candidates(), parent);
    all = rest;
  }

  /// Returns whether a candidate is left.
  [[gnu::always_inline]] bool skipRejected(Cursor& rest) {
    if constexpr (HasAllows<P>) {
      while (!rest.empty() && !state().allows(stack.moves.front(rest))) {
        observer.rejected(state(), stack.moves.front(rest));
        --steps;
        rest.advance();
      }
    }
    return !rest.empty();
  }

  [[gnu::always_inline]] void countSolution() {
    if constexpr (HasEffort<P>) {
      const auto effort = static_cast<std::int64_t>(state().effort());
      steps -= effort;
      counts.effort += effort;
    }
    if constexpr (HasMultiplicity<P>) {
      const auto solutions = static_cast<std::uint64_t>(state().multiplicity());
      observer.countedSolutions(solutions);
      if (!O::addsUpSolutions) addSolutions(counts.solutions, solutions);
    } else {
      observer.countedSolutions(1);
      if (!O::addsUpSolutions) ++counts.solutions;
    }
  }

  /// Returns whether to search below it.
  [[gnu::always_inline]] bool enterRoot() {
    if (steps == 0) return false;
    ++counts.roots;
    top->all = {};
    top->rest = {};
    const Next next = enter(top, {}, top->all, top->rest);
    stack.stage = next == Next::back ? Stage::finished : Stage::running;
    return next == Next::down;
  }

  [[gnu::always_inline]] void run() {
    if (stack.stage == Stage::finished) return;
    if (stack.stage == Stage::beforeRoot && !enterRoot()) return;
    search();
  }

  /// Tells the stack where the slice has ended, and returns how many steps it did.
  [[gnu::always_inline]] std::uint64_t finish(std::uint64_t budget) {
    if constexpr (fitsInRegisters) stack.problem = problem;
    stack.depth = static_cast<std::size_t>(top - stack.frames.data());
    const std::uint64_t done = budget - static_cast<std::uint64_t>(steps);
    counts.steps += done;
    return done;
  }

  const P& state() const { return problem; }
};

/// Does about `budget` steps, which must fit 63 bits, and returns how many it did.
template <class P, class O>
[[gnu::hot, gnu::noinline]] std::uint64_t runSlice(Stack<P>& stack, std::uint64_t budget,
                                                   O&& observer) {
  O held = std::forward<O>(observer);  // a temporary becomes a local, which nothing can alias
  Loop<P, std::remove_reference_t<O>> loop{stack, held, static_cast<std::int64_t>(budget)};
  if constexpr (Interruptible<P> || std::same_as<P, runtime::AnyProblem>) {
    try {
      loop.run();
    } catch (const Interrupted&) {
      --loop.top->entered;  // the frames then stand as if the slice had ended before that move
      loop.finish(budget);
      throw;
    }
  } else {
    loop.run();
  }
  return loop.finish(budget);
}

}  // namespace backtrack::detail
