// A problem and its printer with their types erased: the jobs that the shared options can ask for.
// This is the only part of the command line that is compiled once for each problem.
#pragma once

#include <backtrack/cli/listing.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/cli/watch_job.hpp>
#include <backtrack/detail/best_job.hpp>
#include <backtrack/detail/job.hpp>
#include <backtrack/detail/make_as.hpp>
#include <backtrack/detail/specimen.hpp>
#include <backtrack/detail/workers.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace backtrack::cli {

/// Jobs refer to their tree, which must outlive them.
class Tree {
 public:
  virtual ~Tree() = default;

  virtual bool canList() const = 0;
  virtual bool hasCost() const = 0;

  virtual std::unique_ptr<detail::Job> counting() const = 0;

  /// Null unless `canList`.
  virtual std::unique_ptr<detail::Job> listing(Listing& listing) const = 0;

  /// Null unless `hasCost`.
  virtual std::unique_ptr<detail::Job> optimizing() const = 0;

  /// The text of the best solution that a job from `optimizing` has found.
  virtual std::optional<std::string> optimum(const detail::Job& job, Format format) const = 0;

  virtual std::unique_ptr<detail::Job> watching(Watcher& watcher, bool optimizes) const = 0;
  virtual std::unique_ptr<detail::Specimen> specimen() const = 0;
};

/// Workers print their own solutions, so that printing, too, runs on every thread.
template <class P, class Printer>
class ListJob final : public detail::ProblemJob<P> {
 public:
  ListJob(P root, const Printer& printer, Listing& listing)
      : detail::ProblemJob<P>(std::move(root)), printer_(printer), listing_(listing) {}

  bool ordered() const override { return true; }

  detail::Slice runSlice(Search<P>& search, const detail::Allowance& allowance,
                         bool /*alone*/) override {
    auto batch = std::make_unique<Listing::Batch>(listing_);
    const auto steps = detail::collect(
        search, allowance, [this, &to = *batch](const auto& value) { return print(to, value()); });
    return {.steps = steps, .batch = std::move(batch)};
  }

 private:
  [[gnu::noinline]] bool print(Listing::Batch& batch, const SolutionOf<P>& solution) const {
    return batch.add([&](std::string& out) { printer_(out, solution, listing_.format()); });
  }

  const Printer& printer_;
  Listing& listing_;
};

template <class P, class Printer>
class ProblemTree final : public Tree {
 public:
  ProblemTree(P root, Printer printer) : root_(std::move(root)), printer_(std::move(printer)) {}

  bool canList() const override { return !HasMultiplicity<P>; }
  bool hasCost() const override { return HasCost<P>; }

  std::unique_ptr<detail::Job> counting() const override {
    return detail::makeAs<detail::Job, detail::CountJob<P>>(root_);
  }

  std::unique_ptr<detail::Job> listing(Listing& listing) const override {
    if constexpr (!HasMultiplicity<P>) {
      return detail::makeAs<detail::Job, ListJob<P, Printer>>(root_, printer_, listing);
    }
    return nullptr;
  }

  std::unique_ptr<detail::Job> optimizing() const override {
    if constexpr (HasCost<P>) return detail::makeAs<detail::Job, detail::BestJob<P>>(root_);
    return nullptr;
  }

  std::optional<std::string> optimum(const detail::Job& job, Format format) const override {
    if constexpr (HasCost<P>) {
      if (const auto best = dynamic_cast<const detail::BestJob<P>&>(job).incumbent()) {
        std::string text;
        if constexpr (requires { printer_(text, best->solution, best->cost, format); }) {
          printer_(text, best->solution, best->cost, format);
        } else {
          printer_(text, best->solution, format);
        }
        return text;
      }
    }
    return std::nullopt;
  }

  std::unique_ptr<detail::Job> watching(Watcher& watcher, bool optimizes) const override {
    return detail::makeAs<detail::Job, WatchJob<P, Printer>>(root_, printer_, watcher, optimizes);
  }

  std::unique_ptr<detail::Specimen> specimen() const override {
    return detail::makeAs<detail::Specimen, detail::ProblemSpecimen<P>>(root_);
  }

 private:
  P root_;
  Printer printer_;
};

}  // namespace backtrack::cli
