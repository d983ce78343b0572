#include "batch.hpp"

#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/csp.hpp>
#include <backtrack/search.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <utility>
#include <vector>

namespace backtrack::cli {
namespace {

/// Passes on the first solutions of a search, and pauses it once it has found enough.
struct SolutionTaker : Observer {
  std::function<void(const SudokuCells&)> show;
  std::uint64_t toShow;
  std::uint64_t toFind;

  bool found(const auto& /*problem*/, const auto& solution) {
    if (toShow > 0) {
      --toShow;
      show(solution());
    }
    return --toFind > 0;
  }
};

class PuzzleBatch {
 public:
  PuzzleBatch(PuzzleSource& source, const SudokuMethod& method, const Request& request,
              Output& output)
      : method_(method),
        request_(request),
        toShow_(request.counts() ? 0 : request.options.solutionLimit.value_or(1)),
        toFind_(request.counts() ? unlimited : request.options.solutionLimit.value_or(2)),
        source_(source),
        output_(output),
        listing_(output, request.format, {.blocks = !request.counts()}) {}

  Outcome run() {
    if (request_.options.threads == 1 || source_.only() != nullptr || toShow_ > mostBuffered) {
      solveInTurn();
    } else {
      solveOnThreads();
    }
    listing_.close();
    if (badInput_) std::rethrow_exception(badInput_);
    note(tally());
    return outcome_;
  }

 private:
  static constexpr std::uint64_t mostBuffered = 1024;  // solutions that a thread may hold back
  static constexpr std::uint64_t largestChunk = 256;
  static constexpr std::uint64_t sliceSteps = 64;

  using Print = std::function<void(std::string)>;

  struct Answer {
    NumberedPuzzle numbered;
    std::vector<std::string> texts{};
    Outcome outcome{};
  };
  using Chunk = std::vector<Answer>;

  void solveInTurn() {
    const Print print = [this](const std::string& text) { listing_.add(text); };
    while (auto numbered = nextPuzzle()) {
      Answer answer{std::move(*numbered)};
      answer.outcome = solve(answer.numbered.puzzle, print);
      record(answer);
    }
  }

  /// One chunk is under way for each thread. Chunks start small, to spread a few hard puzzles too.
  void solveOnThreads() {
    std::deque<std::future<Chunk>> underWay;
    const auto recordOldest = [&] {
      for (const Answer& answer : underWay.front().get()) record(answer);
      underWay.pop_front();
      output_.flush();
    };
    const std::uint64_t threads = request_.options.threads;
    const std::uint64_t most =
        std::min(largestChunk, mostBuffered / std::max<std::uint64_t>(toShow_, 1));
    try {
      for (std::uint64_t started = 0;; ++started) {
        Chunk chunk = nextChunk(std::min(most, 1 + started / threads));
        if (chunk.empty()) break;
        if (underWay.size() == threads) recordOldest();
        underWay.push_back(
            std::async(std::launch::async, &PuzzleBatch::solveChunk, this, std::move(chunk)));
      }
      while (!underWay.empty()) recordOldest();
    } catch (...) {
      abandoned_ = true;  // or the futures would wait for answers that nobody wants
      throw;
    }
  }

  Chunk nextChunk(std::uint64_t size) {
    Chunk chunk;
    while (chunk.size() < size) {
      auto numbered = nextPuzzle();
      if (!numbered) break;
      chunk.push_back({std::move(*numbered)});
    }
    return chunk;
  }

  /// Bad input is reported after the answers to the puzzles before it.
  std::optional<NumberedPuzzle> nextPuzzle() {
    if (badInput_ || isPartial(outcome_.status)) return std::nullopt;
    try {
      return source_.next();
    } catch (const std::invalid_argument&) {
      badInput_ = std::current_exception();
      return std::nullopt;
    }
  }

  Chunk solveChunk(Chunk chunk) const {
    for (Answer& answer : chunk) {
      answer.outcome = solve(answer.numbered.puzzle,
                             [&](std::string text) { answer.texts.push_back(std::move(text)); });
    }
    return chunk;
  }

  Outcome solve(const SudokuPuzzle& puzzle, const Print& print) const {
    const auto show = [&](const SudokuCells& cells) {
      std::string text;
      printSudoku(text, puzzle, cells, request_.format);
      print(std::move(text));
    };
    SolutionTaker taker{{}, show, toShow_, toFind_};
    if (method_.heuristics) {
      Search search(CspSudoku(puzzle, *method_.heuristics));
      return explore(search, taker, unlimited);
    }
    Search search(Sudoku(puzzle, method_.reasoning));
    Outcome early = explore(search, taker, guessesBeforeLookahead);
    if (early.status != Status::nodeLimit) return early;

    // Another tree has the solutions in another order, so it cannot take over amid a listing. A
    // count that has found solutions may find many, and deduction is the faster at that.
    const bool hasFoundAny = taker.toFind < toFind_;
    const bool checksUniqueness = !request_.counts() && taker.toShow == 0;
    if (request_.strategy() || (hasFoundAny && !checksUniqueness))
      return explore(search, taker, unlimited);

    taker.toFind = toFind_;
    Search again(Sudoku(puzzle, Sudoku::Reasoning::lookahead));
    Outcome outcome = explore(again, taker, unlimited);
    Statistics spent = early.statistics;
    spent.solutions = 0;  // they were found again
    outcome.statistics += spent;
    return outcome;
  }

  template <class P>
  Outcome explore(Search<P>& search, SolutionTaker& taker, std::uint64_t mostSteps) const {
    const Options& options = request_.options;
    std::uint64_t steps = 0;
    while (!search.finished()) {
      if (taker.toFind == 0) return {Status::solutionLimit, search.statistics()};
      if (steps >= mostSteps) return {Status::nodeLimit, search.statistics()};
      if (abandoned_ || options.stopToken.stop_requested()) {
        return {Status::canceled, search.statistics()};
      }
      if (options.timeLimit && watch_.elapsed() >= *options.timeLimit) {
        return {Status::timeLimit, search.statistics()};
      }
      steps += search.run(sliceSteps, taker);
    }
    return {Status::exhausted, search.statistics()};
  }

  /// Nothing is printed after a puzzle that was cut short, so no answer is out of its place.
  void record(const Answer& answer) {
    if (isPartial(outcome_.status)) return;
    for (const std::string& text : answer.texts) listing_.add(text);
    outcome_.statistics += answer.outcome.statistics;
    if (answer.outcome.status != Status::exhausted) outcome_.status = answer.outcome.status;
    if (isPartial(outcome_.status)) return;

    const std::uint64_t solutions = answer.outcome.statistics.solutions;
    ++puzzlesWith_[std::min<std::uint64_t>(solutions, 2)];
    if (request_.counts()) {
      listing_.add(std::to_string(solutions));
    } else if (solutions == 0) {
      listing_.add(isJson(request_.format) ? "null" : "none");
    }
    if (solutions == 0) source_.noteClash(answer.numbered);
  }

  std::string tally() const {
    const auto [none, one, more] = puzzlesWith_;
    const std::string solved =
        toFind_ == 1 ? withCommas(one) + " solved"
                     : fmt::format("{} unique, {} multiple", withCommas(one), withCommas(more));
    return fmt::format("{}: {}, {} unsolvable.", counted(none + one + more, "puzzle"), solved,
                       withCommas(none));
  }

  // The other threads read only these.
  const SudokuMethod method_;
  const Request& request_;
  const std::uint64_t toShow_;
  const std::uint64_t toFind_;
  const runtime::Stopwatch watch_;
  std::atomic<bool> abandoned_ = false;

  PuzzleSource& source_;
  Output& output_;
  Listing listing_;
  Outcome outcome_;
  std::array<std::uint64_t, 3> puzzlesWith_{};  // no solution, one, and more
  std::exception_ptr badInput_;
};

}  // namespace

Outcome solveEachPuzzle(PuzzleSource& source, const SudokuMethod& method, const Request& request,
                        Output& output) {
  return PuzzleBatch(source, method, request, output).run();
}

}  // namespace backtrack::cli
