#include <backtrack/problems/input.hpp>

#include <boost/locale/encoding_utf.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <locale>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

constexpr std::size_t pieceBytes = 1 << 20;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 2> wideSpaces{"\u00A0", "\u3000"};
constexpr std::array<std::string_view, 3> wideSeparators{"，", "、", "；"};

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// The bytes of the separator with which the text starts, or 0.
std::size_t separatorLength(std::string_view text) {
  if (isAscii(text[0])) return isSpace(text[0]) || text[0] == ',' || text[0] == ';' ? 1 : 0;
  for (const std::string_view separator : wideSeparators) {
    if (text.starts_with(separator)) return separator.size();
  }
  return spaceLength(text);
}

/// A stream shows what it has buffered only to derived classes, and is slow byte by byte.
struct BufferAccess : std::streambuf {
  /// Some of the bytes, perhaps none, that come before a line end or `mark`.
  static std::string_view takeBefore(std::streambuf& buffer, char mark) {
    const std::string_view ahead((buffer.*&BufferAccess::gptr)(), (buffer.*&BufferAccess::egptr)());
    const auto stops = [mark](char c) { return c == '\n' || c == '\r' || c == mark; };
    const std::string_view piece = ahead.substr(0, pieceBytes);
    const std::string_view taken(piece.begin(), std::ranges::find_if(piece, stops));
    (buffer.*&BufferAccess::gbump)(static_cast<int>(taken.size()));
    return taken;
  }
};

void requireFileSize(const LineReader& lines, std::uint64_t bytes, std::uint64_t most) {
  if (bytes <= most) return;
  lines.fail("the file is larger than the limit of " + std::to_string(most >> 20) + " MiB", 0);
}

}  // namespace

LineReader::LineReader(std::istream& stream, std::string name, std::uint64_t maxBytes,
                       std::size_t maxLine)
    : stream_(stream), name_(std::move(name)), maxBytes_(maxBytes), maxLine_(maxLine) {
  // A file on a disk may tell its size before it is read.
  requireFileSize(*this, std::max<std::streamsize>(stream.rdbuf()->in_avail(), 0), maxBytes);
}

bool LineReader::readLine() {
  std::streambuf& buffer = *stream_.rdbuf();
  constexpr int end = std::streambuf::traits_type::eof();
  int c = buffer.sbumpc();
  if (c == '\n' && afterReturn_) c = buffer.sbumpc();
  if (c == end) return false;
  if (!std::exchange(isMidLine_, false)) ++lineNumber_;
  for (line_.clear(); c != end && c != '\n' && c != '\r'; c = buffer.sbumpc()) {
    line_ += static_cast<char>(c);
    isMidLine_ = c == breakAfter_ && line_.size() > pieceBytes;
    if (!isMidLine_) line_ += BufferAccess::takeBefore(buffer, breakAfter_);
    if (line_.size() > maxLine_) {
      fail("the line is longer than the limit of " + std::to_string(maxLine_ >> 20) + " MiB");
    }
    if (isMidLine_) break;
  }
  afterReturn_ = c == '\r';
  bytes_ += line_.size() + 1;
  requireFileSize(*this, bytes_, maxBytes_);
  if (!isUtf8(line_)) {
    fail(
        "this is no text, or is in another encoding than UTF-8; save the file as UTF-8, and a "
        "spreadsheet as CSV UTF-8");
  }
  if (line_.starts_with(byteOrderMark)) line_.erase(0, byteOrderMark.size());
  return true;
}

std::optional<std::string_view> LineReader::next() {
  if (std::exchange(repeats_, false) && !trimmed_.empty()) return trimmed_;
  while (readLine()) {
    trimmed_ = trim(line_);
    if (!trimmed_.empty()) return trimmed_;
  }
  trimmed_ = {};
  return std::nullopt;
}

std::string LineReader::rest() {
  std::string text;
  if (std::exchange(repeats_, false)) text.append(trimmed_) += '\n';
  while (readLine()) text.append(line_) += '\n';
  trimmed_ = {};
  return text;
}

std::string LineReader::locate(std::string_view message, std::optional<std::size_t> line) const {
  const std::size_t number = line.value_or(lineNumber_);
  return name_ + (number > 0 ? ':' + std::to_string(number) : "") + ": " + std::string(message);
}

void LineReader::fail(std::string_view message, std::optional<std::size_t> line) const {
  throw std::invalid_argument(locate(message, line));
}

std::int64_t LineReader::integer(std::string_view text, std::string_view what, std::int64_t least,
                                 std::int64_t most) const {
  try {
    return parseInteger(text, what, least, most);
  } catch (const std::invalid_argument& error) {
    fail(error.what());
  }
}

bool isUtf8(std::string_view text) {
  // UTF-16 of plain letters is valid UTF-8 but for its zero bytes.
  if (text.find('\0') != std::string_view::npos) return false;
  return isAscii(std::reduce(text.begin(), text.end(), '\0', std::bit_or<char>())) ||
         boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size()) == text;
}

std::size_t spaceLength(std::string_view text) {
  if (text.empty()) return 0;
  if (isAscii(text[0])) return isSpace(text[0]) ? 1 : 0;
  for (const std::string_view space : wideSpaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::string_view trim(std::string_view text) {
  std::size_t before = 0;
  do {
    before = text.size();
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    for (const std::string_view space : wideSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  } while (text.size() != before);
  return text;
}

std::string toLower(std::string_view text) {
  std::string lower(text);
  static const auto& letters = std::use_facet<std::ctype<char>>(std::locale::classic());
  letters.tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  const std::string_view start = text.substr(0, longest);
  std::string shown =
      boost::locale::conv::utf_to_utf<char>(start.data(), start.data() + start.size());
  std::ranges::replace_if(
      shown, [](char c) { return isAscii(c) && (c < ' ' || c == '\x7F'); }, ' ');
  return '\'' + shown + (text.size() > longest ? "...'" : "'");
}

std::vector<std::string_view> splitFields(std::string_view text) {
  std::vector<std::string_view> fields;
  fields.reserve(4);  // one allocation for most lines
  for (std::size_t start = 0, at = 0; start < text.size();) {
    const std::size_t separator = at < text.size() ? separatorLength(text.substr(at)) : 1;
    if (separator > 0 && at > start) fields.push_back(text.substr(start, at - start));
    at += std::max<std::size_t>(separator, 1);
    if (separator > 0) start = at;
  }
  return fields;
}

std::optional<std::int64_t> toInteger(std::string_view text) {
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && stop == text.data() + text.size() ? std::optional(value)
                                                                   : std::nullopt;
}

std::int64_t parseInteger(std::string_view text, std::string_view what, std::int64_t least,
                          std::int64_t most) {
  const std::optional<std::int64_t> value = toInteger(text);
  if (value && *value >= least && *value <= most) return *value;
  throw std::invalid_argument(std::string(what) + " must be a whole number from " +
                              std::to_string(least) + " to " + std::to_string(most) + ", not " +
                              quote(text));
}

std::string_view withoutName(std::string_view text, std::string_view name) {
  const std::size_t equals = text.find('=');
  const bool named =
      equals != std::string_view::npos && toLower(trim(text.substr(0, equals))) == toLower(name);
  return trim(named ? text.substr(equals + 1) : text);
}

nlohmann::json parseJson(std::string_view text, std::string_view name) {
  const auto fail = [name](const std::string& message) {
    return std::invalid_argument(std::string(name) + ": " + message);
  };
  // Checked in a pass of its own, because the parser's callback takes quadratic time on objects.
  int depth = 0;
  bool inString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (inString && c == '\\') ++at;
    if (c == '"') inString = !inString;
    if (!inString && (c == ']' || c == '}')) --depth;
    if (!inString && (c == '[' || c == '{') && ++depth > maxJsonDepth) {
      throw fail("the JSON is nested deeper than the limit of " + std::to_string(maxJsonDepth));
    }
  }
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string message = error.what();  // "[json.exception.parse_error.101] parse error..."
    const std::size_t start = message.find(' ') + 1;
    constexpr std::size_t longestCause = 200;  // the message may quote a token of any length
    const std::size_t end = std::min(message.find("; last read"), start + longestCause);
    throw fail("JSON " + message.substr(start, end - start));
  }
}

}  // namespace backtrack
