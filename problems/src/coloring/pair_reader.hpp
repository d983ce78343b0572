// Reads a list of named pairs, a line at a time. It holds back its first complaint until `finish`,
// because a later line may still show that the file is DIMACS, and these lines its comments.
#pragma once

#include "coloring/edge_collector.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace backtrack::detail {

class PairReader {
 public:
  explicit PairReader(const LineReader& lines) : lines_(lines), edges_(lines) {}

  void read(std::string_view line);
  GraphFile finish();

 private:
  std::vector<std::string> splitNames(std::string_view line);
  int vertexNamed(const std::string& name);
  void complain(const std::string& message);
  void warnOfCaseTwins();
  bool startsWithSizes() const;

  const LineReader& lines_;
  EdgeCollector edges_;
  std::unordered_map<std::string, int> vertices_;
  std::vector<std::string> names_;
  std::optional<std::string> complaint_;
  std::vector<std::string> warnings_;
  std::vector<std::string> firstRow_;
  std::size_t firstSpacedPair_ = 0;  // the line of the first such as `a b`, or 0
  std::size_t firstSpacedName_ = 0;  // the same for `a b,`
  bool hasDelimitedPair_ = false;
};

}  // namespace backtrack::detail
