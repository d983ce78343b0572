// The one way to print solutions: it puts the brackets, commas and blank lines of a format around
// and between their texts.
//
//   backtrack::cli::Listing listing(output, Format::json);
//   listing.add("[1,2]");  listing.add("[2,1]");
//   listing.close();   // [[1,2],[2,1]]
#pragma once

#include <backtrack/cli/output.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

struct Layout {
  static constexpr std::size_t maxSheetCapacity = 10'000;

  /// In the text format a solution takes several lines, so a blank line goes between two.
  bool blocks = false;

  /// For `--format svg`: makes one picture from all the solutions' texts.
  std::function<std::string(const std::vector<std::string>&)> sheet{};
  std::size_t sheetCapacity = maxSheetCapacity;  ///< in solutions
};

class Listing {
 public:
  /// `written` is the number of solutions that an earlier run has left in the output.
  Listing(Output& output, Format format, Layout layout = {}, std::uint64_t written = 0);

  void add(std::string_view solution);

  /// For a solution too large for memory: `write` sends its text to the output in pieces.
  void addStreamed(const std::function<void(Output&)>& write);

  /// Ends the format, also of a listing that was cut short.
  void close();

  Format format() const { return format_; }
  std::uint64_t size() const { return size_; }

  /// The first solution's text, unless it was streamed.
  const std::string& first() const { return first_; }

  /// Solutions that a worker has printed, each with its separator and terminator.
  class Batch : public runtime::Batch {
   public:
    explicit Batch(Listing& listing) : listing_(listing) {}

    /// `print` appends a solution to a string. Returns whether there is room for more.
    bool add(const auto& print) {
      if (ends_.empty()) text_.reserve(fullBytes * 3 / 4);
      text_ += listing_.separator_;
      print(text_);
      text_ += listing_.terminator_;
      ends_.push_back(text_.size());
      return text_.size() < fullBytes / 2;  // so that the string seldom has to grow
    }

    std::size_t bytes() const override;
    runtime::Delivery deliver(std::uint64_t atMost) override;

   private:
    Listing& listing_;
    std::string text_;
    std::vector<std::size_t> ends_;
  };

 private:
  Output& output_;
  Format format_;
  Layout layout_;
  std::string_view opening_;
  std::string_view separator_;
  std::string_view terminator_ = "\n";
  std::uint64_t size_;
  std::string first_;
  std::vector<std::string> gathered_;
};

/// Says why --nth or --sample found nothing, among so many solutions.
void noteNoPick(const WideCount& total);

}  // namespace backtrack::cli
