#include "text/json.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/standing.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdint>
#include <vector>

namespace backtrack::cli {
namespace {

/// A double would not tell two large integers apart.
std::optional<long double> amountIn(const std::optional<std::string>& text) {
  const Json json = Json::parse(text.value_or(""), nullptr, false);
  if (json.is_number_unsigned()) return static_cast<long double>(json.get<std::uint64_t>());
  if (json.is_number_integer()) return static_cast<long double>(json.get<std::int64_t>());
  if (json.is_number()) return json.get<double>();
  return std::nullopt;
}

}  // namespace

std::optional<double> Standing::gap() const {
  const std::optional<long double> reached = amountIn(best);
  const std::optional<long double> limit = amountIn(bound);
  if (!reached || !limit) return std::nullopt;
  if (*reached == *limit) return 0;
  if (*reached == 0) return std::nullopt;
  return static_cast<double>(std::abs((*reached - *limit) / *reached));
}

std::optional<std::string> Standing::gapInPercent() const {
  constexpr double leastShown = 0.0001;
  const std::optional<double> share = gap();
  if (!share) return std::nullopt;
  if (*share == 0) return "0%";
  if (*share < leastShown) return "under 0.01%";
  return fmt::format("{:.2f}%", 100 * *share);
}

std::string Standing::summary() const {
  std::vector<std::string> parts;
  if (best) parts.push_back(measure + ' ' + plainLine(*best));
  if (bound) parts.push_back("bound " + plainLine(*bound));
  if (const auto percent = gapInPercent()) parts.push_back("gap " + *percent);
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string Standing::sentence() const {
  if (!bound) return "";
  if (!best) return fmt::format("The bound on the {} is {}.", measure, plainLine(*bound));
  const std::optional<std::string> percent = gapInPercent();
  return fmt::format("The best {} so far is {} and the bound is {}{}.", measure, plainLine(*best),
                     plainLine(*bound), percent ? ", so the gap is " + *percent : "");
}

std::string Standing::boundJson() const {
  if (!bound) return "null";
  return amountIn(bound) ? *bound : jsonString(*bound);
}

std::string Standing::gapJson() const {
  const std::optional<double> share = gap();
  return share ? fmt::format("{:.6g}", *share) : "null";
}

std::string Standing::addedTo(std::string json) const {
  const Json parsed = Json::parse(json, nullptr, false);
  if (!parsed.is_object() || parsed.contains("bound") || parsed.contains("gap")) return json;
  const char* const comma = parsed.empty() ? "" : ",";
  json.insert(json.rfind('}'),
              fmt::format(R"({}"bound":{},"gap":{})", comma, boundJson(), gapJson()));
  return json;
}

}  // namespace backtrack::cli
