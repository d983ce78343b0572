#include <backtrack/cli/listing.hpp>

#include "text/digits.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {

Listing::Listing(Output& output, Format format, Layout layout, std::uint64_t written)
    : output_(output), format_(format), layout_(std::move(layout)), size_(written) {
  if (format == Format::svg && !layout_.sheet) {
    throw std::invalid_argument(
        "this problem has no --format svg; --tree FILE.svg draws its search");
  }
  if (format == Format::text && layout_.blocks) separator_ = "\n";
  if (format == Format::json || format == Format::svg) terminator_ = "";
  if (format == Format::json) {
    opening_ = "[";
    separator_ = ",";
  }
}

void Listing::add(std::string_view solution) {
  if (size_ == 0) first_ = solution;
  if (format_ != Format::svg) {
    addStreamed([&](Output& output) { output.write(solution); });
    return;
  }
  if (size_ == layout_.sheetCapacity) {
    throw std::invalid_argument("this sheet holds at most " + counted(size_, "solution") +
                                "; add --limit " + std::to_string(size_));
  }
  ++size_;
  gathered_.emplace_back(solution);
}

void Listing::addStreamed(const std::function<void(Output&)>& write) {
  output_.write(size_ == 0 ? opening_ : separator_);
  ++size_;
  write(output_);
  output_.write(terminator_);
}

void Listing::close() {
  std::string ending;
  if (format_ == Format::json) ending = size_ == 0 ? "[]\n" : "]\n";
  if (format_ == Format::svg) ending = layout_.sheet(gathered_);
  if (size_ == 0) {
    output_.writeNoResult(ending);
  } else {
    output_.write(ending);
  }
  output_.flush();
}

std::size_t Listing::Batch::bytes() const {
  return text_.capacity() + ends_.capacity() * sizeof(std::size_t);
}

runtime::Delivery Listing::Batch::deliver(std::uint64_t atMost) {
  const std::size_t count = std::min<std::uint64_t>(ends_.size(), atMost);
  if (count == 0) return {};
  // The first solution of all has no separator, and those of a sheet are gathered.
  const std::string_view text = text_;
  std::size_t done = 0;
  std::size_t start = 0;
  for (; done < count && (listing_.size_ == 0 || listing_.format_ == Format::svg); ++done) {
    start += listing_.separator_.size();
    const auto solution = text.substr(start, ends_[done] - start - listing_.terminator_.size());
    listing_.add(solution);
    start = ends_[done];
  }
  listing_.size_ += count - done;
  if (listing_.format_ != Format::svg) {
    listing_.output_.write(text.substr(start, ends_[count - 1] - start));
    listing_.output_.flush();
  }
  return {count};
}

void noteNoPick(const WideCount& total) {
  note(total == 0 ? "No solution."
                  : "No such solution: the last is number " + digitsOf(total) + '.');
}

}  // namespace backtrack::cli
