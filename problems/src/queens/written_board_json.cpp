// Boards in JSON, read as a stream of events so that a long list never becomes one document.
#include "written_board.hpp"

#include <backtrack/problems/queens/board_file.hpp>

#include <nlohmann/json.hpp>

#include <istream>
#include <streambuf>
#include <utility>

namespace backtrack::detail {
namespace {

/// Feeds the parser a line at a time, so that the reader's line number is that of each event.
class JsonLineFeed : public std::streambuf {
 public:
  JsonLineFeed(LineReader& lines, std::string_view firstLine) : lines_(lines) { offer(firstLine); }

 private:
  int_type underflow() override {
    const auto line = lines_.next();
    if (!line) return traits_type::eof();
    offer(*line);
    return traits_type::to_int_type(line_[0]);
  }

  void offer(std::string_view line) {
    line_.assign("\n").append(line);
    setg(line_.data(), line_.data(), line_.data() + line_.size());
  }

  LineReader& lines_;
  std::string line_;
};

/// A board is an array of column numbers, of rows as strings, or of rows as arrays of one-letter
/// strings. An event returns whether to read on.
class JsonBoardEvents final : public nlohmann::json::json_sax_t {
 public:
  JsonBoardEvents(const LineReader& lines, WrittenBoardBuilder& builder)
      : lines_(lines), builder_(builder) {}

  bool start_array(std::size_t /*elements*/) override {
    constexpr int deepest = 3;  // a list of boards of rows of letters
    const bool amongValues = !letters_.empty() || (!builder_.isEmpty() && depth_ > boardDepth_);
    if (++depth_ > deepest || amongValues) refuse("an array nested this deep");
    isEmptyArray_ = true;
    return true;
  }

  bool string(std::string& text) override {
    if (depth_ == 0) refuse("a string outside an array");
    if (text.empty()) refuse("an empty string");
    isEmptyArray_ = false;
    const bool amongRows = builder_.hasRows() && depth_ == boardDepth_;
    const bool isLetter = text.size() == 1 && !amongRows && builder_.form().columns != 1;
    if (isLetter && letters_.size() <= maxQueensGridSize) {
      letters_ += text;
    } else {
      if (text.size() > 1 && !builder_.isEmpty() && !amongRows) refuse("a row nested this deep");
      addLetters();
      builder_.addRow(text);
      boardDepth_ = depth_;
    }
    return builder_.isWanted();
  }

  bool number_integer(std::int64_t column) override {
    if (depth_ == 0 || !letters_.empty()) refuse("a number here");
    if (!builder_.isEmpty() && depth_ != boardDepth_) refuse("a number here");
    isEmptyArray_ = false;
    builder_.addColumn(column);
    boardDepth_ = depth_;
    return true;
  }

  bool end_array() override {
    if (!letters_.empty()) {
      // Letters are one row of the enclosing array, but a single one is a whole board.
      boardDepth_ =
          depth_ == 1 || (letters_.size() == 1 && builder_.isEmpty()) ? depth_ : depth_ - 1;
      addLetters();
    }
    const bool isEmptyBoard = std::exchange(isEmptyArray_, false) && depth_ > 1;
    if (isEmptyBoard || (!builder_.isEmpty() && depth_ <= boardDepth_)) builder_.finish();
    --depth_;
    return builder_.isWanted();
  }

  bool number_unsigned(std::uint64_t column) override {
    if (!std::in_range<std::int64_t>(column)) refuse("a number this large");
    return number_integer(static_cast<std::int64_t>(column));
  }

  bool number_float(double /*value*/, const std::string& text) override { refuse(quote(text)); }
  bool null() override { refuse("null"); }
  bool boolean(bool /*value*/) override { refuse("true or false"); }
  bool binary(binary_t& /*value*/) override { refuse("binary data"); }
  bool start_object(std::size_t /*elements*/) override { refuse("an object"); }
  bool key(std::string& /*name*/) override { refuse("an object"); }
  bool end_object() override { refuse("an object"); }

  bool parse_error(std::size_t /*position*/, const std::string& lastRead,
                   const nlohmann::json::exception& /*error*/) override {
    lines_.fail("the JSON is broken or cut short near " + quote(lastRead));
  }

 private:
  [[noreturn]] void refuse(const std::string& what) const {
    lines_.fail(R"(a board in JSON is like [".Q..","...Q","Q...","..Q."] and cannot hold )" + what);
  }

  void addLetters() {
    if (!letters_.empty()) builder_.addRow(std::exchange(letters_, {}));
  }

  const LineReader& lines_;
  WrittenBoardBuilder& builder_;
  int depth_ = 0;
  int boardDepth_ = 0;  // of the array that holds the unfinished board
  bool isEmptyArray_ = false;
  std::string letters_;
};

}  // namespace

void readJsonWrittenBoards(LineReader& lines, std::string_view firstLine,
                           WrittenBoardBuilder& builder) {
  JsonLineFeed feed(lines, firstLine);
  std::istream stream(&feed);
  stream.exceptions(std::ios::badbit);  // or the stream would swallow the reader's messages
  JsonBoardEvents events(lines, builder);
  constexpr bool onlyOneValue = false;
  while (builder.isWanted() && !(stream >> std::ws).eof()) {
    nlohmann::json::sax_parse(stream, &events, nlohmann::json::input_format_t::json, onlyOneValue);
  }
}

}  // namespace backtrack::detail
