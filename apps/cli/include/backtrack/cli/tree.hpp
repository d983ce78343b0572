// A problem and its printer with their types erased. This is the only part of the command line that
// is compiled once for each problem.
#pragma once

#include <backtrack/cli/listing.hpp>
#include <backtrack/cli/printer.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/runtime/frontier/choice_of_frontier.hpp>
#include <backtrack/runtime/state/described_state.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace backtrack::csp {
class Satisfaction;
}

namespace backtrack::cli {

class Tree {
 public:
  virtual ~Tree() = default;

  virtual const runtime::DescribedState& root() const = 0;

  /// A depth-first worker on the problem's own type, if there is one for this goal.
  virtual std::unique_ptr<runtime::Worker> makeWorker(const runtime::Setup& setup,
                                                      Listing* listing) const = 0;

  /// The same for a queue or a beam.
  virtual std::unique_ptr<runtime::Agenda> makeFrontier(
      const runtime::FrontierSetup& /*setup*/) const {
    return nullptr;
  }

  /// With a cost, the solution is printed as an optimum.
  virtual std::string print(const runtime::AnyValue& solution, const runtime::AnyValue& cost,
                            Format format) const = 0;
  virtual std::string costJson(const runtime::AnyValue& cost) const = 0;

  /// The least cost that is not below the number; no value if the type holds no such number.
  virtual runtime::AnyValue costFrom(long double number) const = 0;

  bool canList() const { return !root().members.multiplicity; }

  /// A class may have `cost()` for some of its instances only, as the search of a model does.
  virtual bool hasCost() const = 0;
};

template <class Printer, class P>
concept PrintsOptimum =
    HasCost<P> &&
    std::invocable<const Printer&, std::string&, const SolutionOf<P>&, const CostOf<P>&, Format>;

template <class P, class Printer>
class ProblemTree final : public Tree {
 public:
  ProblemTree(P root, Printer printer) : root_(std::move(root)), printer_(std::move(printer)) {
    if constexpr (std::same_as<Printer, DefaultPrinter>) printer_.maximizes = MaximizesValue<P>;
  }

  const runtime::DescribedState& root() const override { return root_; }

  bool hasCost() const override {
    if constexpr (std::is_base_of_v<csp::Satisfaction, P>) return root_.problem().hasObjective();
    return HasCost<P>;
  }

  std::unique_ptr<runtime::Worker> makeWorker(const runtime::Setup& setup,
                                              [[maybe_unused]] Listing* listing) const override {
    using namespace runtime;
    const P& problem = root_.problem();
    if constexpr (!HasMultiplicity<P>) {
      if (setup.goal == Goal::list && listing != nullptr)
        return newWorker<BatchWorker<P, Texts>>(problem, setup, Texts(*listing, printer_));
    }
    if constexpr (HasCost<P>) {
      if (setup.goal == Goal::best) return newWorker<BestWorker<P>>(problem, setup);
    }
    if constexpr (HasMovesLeft<P> || HasStateKey<P>) {
      if (setup.goal == Goal::shortest) return newWorker<ShortestWorker<P>>(problem, setup);
    }
    const bool needsOwnRule = setup.goal == Goal::list && HasStateKey<P>;
    if (setup.goal == Goal::shortest || needsOwnRule) return nullptr;
    return newWorker<CountWorker<P>>(problem, setup);
  }

  std::unique_ptr<runtime::Agenda> makeFrontier(
      const runtime::FrontierSetup& setup) const override {
    const P& problem = root_.problem();
    if (setup.query.goal == runtime::Goal::best)
      return runtime::typedFrontierByCost(problem, setup);
    return runtime::typedFrontierByMoves(problem, setup);
  }

  std::string print([[maybe_unused]] const runtime::AnyValue& solution,
                    [[maybe_unused]] const runtime::AnyValue& cost,
                    [[maybe_unused]] Format format) const override {
    std::string text;
    if constexpr (PrintsOptimum<Printer, P>) {
      if (cost) {
        printer_(text, solution.as<SolutionOf<P>>(), cost.as<CostOf<P>>(), format);
        return text;
      }
    }
    if constexpr (!HasMultiplicity<P> || HasCost<P>) {
      printer_(text, solution.as<SolutionOf<P>>(), format);
    }
    return text;
  }

  std::string costJson([[maybe_unused]] const runtime::AnyValue& cost) const override {
    if constexpr (HasCost<P>) return toJson(cost.as<CostOf<P>>());
    return "null";
  }

  runtime::AnyValue costFrom([[maybe_unused]] long double number) const override {
    if constexpr (requires { requires std::is_arithmetic_v<CostOf<P>>; }) {
      using Limits = std::numeric_limits<CostOf<P>>;
      if (Limits::is_integer) {
        number = std::ceil(number - 1e-9L);  // 0.07 * 100 is not quite 7
        // On Apple's processors a long double has 53 bits, so a larger number was rounded.
        if (std::abs(number) >= std::ldexp(1.0L, std::numeric_limits<long double>::digits))
          return {};
      }
      const auto lowest = static_cast<long double>(Limits::lowest());
      const auto highest = static_cast<long double>(Limits::max());
      if (number >= lowest && number <= highest)
        return runtime::AnyValue::ordered(static_cast<CostOf<P>>(number));
    }
    return {};
  }

 private:
  /// Workers print their own solutions, so that printing, too, runs on every thread.
  struct Texts final : Listing::Batch {
    Texts(Listing& listing, const Printer& with)
        : Batch(listing), printer(with), format(listing.format()) {}

    [[gnu::noinline]] bool add(const SolutionOf<P>& solution) {
      return Batch::add([&](std::string& out) { printer(out, solution, format); });
    }

    const Printer& printer;
    Format format;
  };

  runtime::DescribedStateOf<P> root_;
  Printer printer_;
};

}  // namespace backtrack::cli
