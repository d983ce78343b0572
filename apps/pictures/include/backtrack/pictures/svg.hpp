// What the pictures share: an SVG document that uses attributes and no style sheet, since word
// processors and converters differ in how much CSS they know.
//
//   backtrack::pictures::Svg svg;
//   svg.text(50, 10, "Hello");
//   const std::string file = svg.document("A greeting", 100, 20);
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace backtrack::pictures {

inline constexpr std::string_view inkColor = "#1c2430";
inline constexpr std::string_view mutedColor = "#5b6675";

struct Paint {
  std::string_view fill;
  std::string_view ink;
};

struct Lettering {
  enum class Anchor : std::uint8_t { start, middle, end };

  double size = 12;
  Anchor anchor = Anchor::middle;
  std::string_view color = inkColor;
  bool isBold = false;

  /// An estimate that errs on the wide side, as the reader's fonts are not known.
  double width(std::string_view line) const;
};

class Svg {
 public:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> markup, Arguments&&... arguments) {
    body_ += fmt::format(markup, std::forward<Arguments>(arguments)...);
  }

  /// `y` is the middle of the line.
  void text(double x, double y, std::string_view line, const Lettering& lettering = {});
  void rectangle(double x, double y, double width, double height, std::string_view attributes);
  void line(double x, double y, double toX, double toY, std::string_view color, double width = 1);

  std::string document(std::string_view title, double width, double height) const;

 private:
  std::string body_;
};

}  // namespace backtrack::pictures
