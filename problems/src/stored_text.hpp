// A file held in memory, so that it can be read once for each format that it may be in.
#pragma once

#include <backtrack/problems/input.hpp>

#include <sstream>
#include <string>

namespace backtrack::detail {

class StoredText {
 public:
  explicit StoredText(LineReader& lines) : stream_(lines.rest()), name_(lines.name()) {}

  /// Calls `reader` with a LineReader that stands at the start of the text.
  auto readWith(const auto& reader) {
    stream_.seekg(0);
    LineReader lines(stream_, name_);
    return reader(lines);
  }

  std::string text() const { return stream_.str(); }

 private:
  std::istringstream stream_;
  std::string name_;
};

}  // namespace backtrack::detail
