#include <backtrack/pictures/svg.hpp>

#include <backtrack/pictures/escape.hpp>

#include <array>

namespace backtrack::pictures {

double Lettering::width(std::string_view line) const {
  double columns = static_cast<double>(displayWidth(line));
  for (const char letter : line) {
    if ((letter >= 'A' && letter <= 'Z') || letter == 'm' || letter == 'w') columns += 0.35;
    if (letter == '=' || letter == '+') columns += 0.25;
    if (letter == ' ' || letter == 'i' || letter == 'l' || letter == ',') columns -= 0.4;
  }
  return columns * size * (isBold ? 0.7 : 0.63);
}

void Svg::text(double x, double y, std::string_view line, const Lettering& lettering) {
  constexpr std::array anchors{R"( text-anchor="start")", "", R"( text-anchor="end")"};
  add(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.3g}" fill="{}"{}{}>{}</text>)", x,
      y + 0.35 * lettering.size, lettering.size, lettering.color,
      anchors.at(static_cast<std::size_t>(lettering.anchor)),
      lettering.isBold ? R"( font-weight="bold")" : "", xmlText(line));
}

void Svg::rectangle(double x, double y, double width, double height, std::string_view attributes) {
  add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", x, y, width, height,
      attributes);
}

void Svg::line(double x, double y, double toX, double toY, std::string_view color, double width) {
  add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)", x, y, toX, toY,
      color, width);
}

std::string Svg::document(std::string_view title, double width, double height) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif" )"
                     R"(text-anchor="middle" role="img">
<title>{2}</title>
<rect width="{0:.0f}" height="{1:.0f}" fill="#fff"/>
{3}
</svg>
)",
                     width, height, xmlText(title), body_);
}

}  // namespace backtrack::pictures
