// What a Mark looks like, in a grid and in a graph alike.
#pragma once

#include <backtrack/grid.hpp>
#include <backtrack/pictures/svg.hpp>

#include <string_view>

namespace backtrack::pictures {

inline constexpr std::string_view placedColor = "#1d4ed8";
inline constexpr std::string_view conflictColor = "#b42318";
inline constexpr std::string_view fadedColor = "#aab2bf";

/// The attributes of the frame around what inference has just removed.
inline constexpr std::string_view lossFrame = R"(fill="none" stroke="#d97706" stroke-width="1.6")";

/// The same for a move of a jump's conflict set.
inline constexpr std::string_view blameFrame = R"(fill="none" stroke="#ec4899" stroke-width="2.6")";

inline Paint paintOfMark(Mark mark) {
  if (mark == Mark::placed) return {placedColor, "#fff"};
  if (mark == Mark::current) return {inkColor, "#fff"};
  if (mark == Mark::conflict) return {"#ffe3df", conflictColor};
  if (mark == Mark::blocked) return {"#475061", "#fff"};
  if (mark == Mark::given) return {"#cfd6e0", inkColor};
  if (mark == Mark::deduced) return {"#dfe8ff", placedColor};
  if (mark == Mark::excluded) return {"#fff", "#7d8796"};
  return {"#fff", mutedColor};
}

/// Whether nothing stands there, so that a picture draws it lightly.
constexpr bool isVacant(Mark mark) { return mark == Mark::none || mark == Mark::excluded; }

}  // namespace backtrack::pictures
