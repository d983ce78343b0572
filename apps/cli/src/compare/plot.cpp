// The comparison as charts of nodes, checks and time, each on a logarithmic axis.
#include "compare/comparison.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/pictures/svg.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace backtrack::cli {
namespace {

using pictures::Lettering;
using pictures::mutedColor;
using pictures::Svg;

constexpr double chartWidth = 350;
constexpr double chartHeight = 290;
constexpr double chartTop = 76;
constexpr double axisRoom = 96;
constexpr double rightMargin = 30;

/// Strategies often search the same tree, so the markers are open and differ in shape and size.
/// When the shapes run out, a series is marked with its number.
void drawSeriesMarker(Svg& svg, std::size_t series, double x, double y, std::string_view color) {
  constexpr std::array outlines{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
                                "m-5.5 -5.5h11v11h-11z",
                                "m-4 -4l8 8m0 -8l-8 8",
                                "m0 -7l7 7l-7 7l-7 -7z",
                                "m0 -6l6 10h-12z",
                                "m-6 0h12m-6 -6v12",
                                "m0 6l6 -10h-12z",
                                "m-6 0l10 -6v12z",
                                "m6 0l-10 -6v12z",
                                "m-5 -5h10l-10 10h10z",
                                "m-5 -5v10l10 -10v10z",
                                "m0 -7l4 13l-10.5 -8h13l-10.5 8z"};
  if (series >= outlines.size())
    return svg.text(x, y - 7, std::to_string(series + 1),
                    {.size = 11, .color = color, .isBold = true});
  svg.add(
      R"(<path class="marker" d="M{:.1f} {:.1f}{}" fill="none" stroke="{}" stroke-width="1.6"/>)",
      x, y, outlines.at(series), color);
}

std::string_view seriesColor(std::size_t series) {
  constexpr std::array colors{"#0072b2", "#d55e00", "#009e73", "#b0508f",
                              "#b98200", "#3a9bd1", "#1c2430", "#7e22ce"};
  return colors.at(series % colors.size());
}

struct Quantity {
  std::string_view name;
  double (*of)(const Measurement&);
  std::string (*tick)(int exponent);
  bool showsLimit;
  std::string (*label)(const Measurement&);
};

std::string countTick(int exponent) {
  if (exponent > 9) return fmt::format("1e{}", exponent);
  return withCommas(static_cast<std::uint64_t>(std::llround(std::pow(10, exponent))));
}

std::string timeTick(int exponent) {
  constexpr std::array units{"s", "ms", "µs", "ns"};
  const int unit = std::clamp((2 - exponent) / 3, 0, 3);
  return fmt::format("{:g} {}", std::pow(10, exponent + 3 * unit), units.at(unit));
}

template <std::uint64_t Measurement::* Counter>
Quantity counter(std::string_view name) {
  return {name, [](const Measurement& row) { return static_cast<double>(row.*Counter); }, countTick,
          false, [](const Measurement& row) { return withCommas(row.*Counter); }};
}

class Chart {
 public:
  Chart(const Comparison& comparison, const std::vector<std::string>& strategies,
        const Quantity& quantity, double left)
      : strategies_(strategies), quantity_(quantity), left_(left) {
    for (const Measurement& row : comparison.rows) {
      if (!quantity.showsLimit && (!row.isFinished || quantity.of(row) == 0)) continue;
      const double exponent = std::log10(std::max(quantity.of(row), 1e-9));
      const auto below = static_cast<int>(std::floor(exponent));
      lowest_ = rows_.empty() ? below : std::min(lowest_, below);
      highest_ = rows_.empty() ? below + 1 : std::max(highest_, below + 1);
      rows_.push_back(&row);
    }
    if (!comparison.rows.empty() && comparison.rows.front().size != comparison.rows.back().size) {
      firstSize_ = comparison.rows.front().size.value();
      lastSize_ = comparison.rows.back().size.value();
    }
  }

  void draw(Svg& svg) const {
    svg.text(left_, chartTop - 16, fmt::format("{} (log scale)", quantity_.name),
             {.size = 13, .anchor = Lettering::Anchor::start, .isBold = true});
    for (int exponent = lowest_; exponent <= highest_; ++exponent) {
      svg.line(left_, yOf(exponent), left_ + chartWidth, yOf(exponent),
               exponent == lowest_ ? mutedColor : "#dde2e9");
      svg.text(left_ - 8, yOf(exponent), quantity_.tick(exponent),
               {.size = 11, .anchor = Lettering::Anchor::end, .color = mutedColor});
    }
    if (hasSizes()) drawSizeAxis(svg);
    for (std::size_t series = 0; series < strategies_.size(); ++series) drawSeries(svg, series);
  }

 private:
  bool hasSizes() const { return lastSize_ > firstSize_; }

  double xOf(std::int64_t size) const {
    return left_ + 14 +
           (chartWidth - 28) * static_cast<double>(size - firstSize_) /
               static_cast<double>(lastSize_ - firstSize_);
  }

  double yOf(double exponent) const {
    return chartTop + chartHeight * (highest_ - exponent) / (highest_ - lowest_);
  }

  void drawSizeAxis(Svg& svg) const {
    const double bottom = chartTop + chartHeight;
    const std::int64_t step = (lastSize_ - firstSize_) / (lastSize_ < 100 ? 14 : 7) + 1;
    for (std::int64_t size = firstSize_; size <= lastSize_; size += step) {
      svg.line(xOf(size), bottom, xOf(size), bottom + 4, mutedColor);
      svg.text(xOf(size), bottom + 15, fmt::to_string(size), {.size = 11, .color = mutedColor});
    }
    svg.text(left_ + chartWidth / 2, bottom + 34, "size", {.color = mutedColor});
  }

  /// With one input, each strategy is a bar.
  void drawSeries(Svg& svg, std::size_t series) const {
    const std::string_view color = seriesColor(series);
    const double slot = chartWidth / static_cast<double>(strategies_.size());
    std::optional<std::pair<double, double>> previous;
    svg.add("\n<g class=\"series\">");
    for (const Measurement* row : rows_) {
      if (row->method() != strategies_[series]) continue;
      const double x =
          hasSizes() ? xOf(*row->size) : left_ + slot * (static_cast<double>(series) + 0.5);
      const double y = yOf(std::log10(std::max(quantity_.of(*row), 1e-9)));
      if (!hasSizes()) {
        svg.rectangle(x - slot / 4, y, slot / 2, chartTop + chartHeight - y,
                      fmt::format(R"(fill="{}" fill-opacity="0.35")", color));
        const std::string label = row->isFinished ? quantity_.label(*row) : "";
        const Lettering small{.size = 11, .color = mutedColor};
        if (small.width(label) < slot) svg.text(x, chartTop + chartHeight + 15, label, small);
      } else if (previous) {
        svg.add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="1.8"{}/>)",
                previous->first, previous->second, x, y, color,
                row->isFinished ? "" : R"( stroke-dasharray="2 4")");
      }
      if (row->isFinished) {
        drawSeriesMarker(svg, series, x, y, color);
      } else {
        svg.text(x, y - 5, "↑", {.size = 16, .color = color, .isBold = true});
      }
      previous = {x, y};
    }
    svg.add("</g>");
  }

  const std::vector<std::string>& strategies_;
  Quantity quantity_;
  double left_;
  std::vector<const Measurement*> rows_;
  int lowest_ = 0;  // powers of ten
  int highest_ = 1;
  std::int64_t firstSize_ = 0;
  std::int64_t lastSize_ = 0;
};

/// Returns where the key ends.
double drawPlotKey(Svg& svg, const std::vector<std::string>& strategies, double plotWidth,
                   bool hasUnfinished) {
  const Lettering lettering{.size = 13, .anchor = Lettering::Anchor::start};
  double x = axisRoom;
  double y = chartTop + chartHeight + 62;
  for (std::size_t series = 0; series < strategies.size(); ++series) {
    const double width = 48 + lettering.width(strategies[series]);
    if (x + width > plotWidth) {
      x = axisRoom;
      y += 24;
    }
    svg.line(x, y, x + 26, y, seriesColor(series), 1.8);
    drawSeriesMarker(svg, series, x + 13, y, seriesColor(series));
    svg.text(x + 32, y, strategies[series], lettering);
    x += width;
  }
  if (!hasUnfinished) return y;
  svg.text(axisRoom, y + 24, "↑ stopped at the time limit",
           {.anchor = Lettering::Anchor::start, .color = mutedColor});
  return y + 24;
}

}  // namespace

std::string comparisonPlot(const Comparison& comparison) {
  std::vector<std::string> strategies;
  for (const Measurement& row : comparison.rows) {
    if (std::ranges::count(strategies, row.method()) == 0) strategies.push_back(row.method());
  }
  std::vector quantities{counter<&Measurement::nodes>("Nodes")};
  if (showsChecks(comparison)) quantities.push_back(counter<&Measurement::checks>("Checks"));
  quantities.push_back({"Time", [](const Measurement& row) { return row.seconds; }, timeTick, true,
                        [](const Measurement& row) { return shortTime(row.seconds); }});
  const std::string title = plainLine(comparison.title, 105);

  Svg svg;
  svg.text(20, 26, title, {.size = 15, .anchor = Lettering::Anchor::start, .isBold = true});
  double right = 0;
  for (const Quantity& quantity : quantities) {
    Chart(comparison, strategies, quantity, right + axisRoom).draw(svg);
    right += axisRoom + chartWidth;
  }
  const double plotWidth = right + rightMargin;
  const bool hasUnfinished = !std::ranges::all_of(comparison.rows, &Measurement::isFinished);
  const double bottom = drawPlotKey(svg, strategies, plotWidth, hasUnfinished);
  return svg.document(title, plotWidth, bottom + 24);
}

}  // namespace backtrack::cli
