#include <backtrack/problems/exact_cover/bitset.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

using ItemInColor = std::pair<std::uint32_t, std::uint32_t>;

std::size_t wordsFor(std::size_t bits) { return (bits + 63) / 64; }
std::uint64_t bitOf(std::size_t index) { return std::uint64_t{1} << (index % 64); }

/// Each item has a mask, and after those comes one for each color that an item takes. This numbers
/// the latter, or gives none if all of them would pass the limit.
std::optional<std::map<ItemInColor, std::size_t>> numberColorMasks(const CoverTable& table) {
  const std::size_t most = BitsetCover::maxMaskBytes / 8 / wordsFor(table.optionCount() + 1);
  if (table.itemCount() > most) return std::nullopt;
  std::map<ItemInColor, std::size_t> numbers;
  for (std::size_t option = 0; option < table.optionCount(); ++option) {
    for (const auto [item, color] : table.option(option)) {
      if (color != 0) numbers.try_emplace({item, color}, table.itemCount() + numbers.size());
      if (table.itemCount() + numbers.size() > most) return std::nullopt;
    }
  }
  return numbers;
}

}  // namespace

/// An item's mask has the options that hold it. A color's mask has those that hold its item in any
/// other way. So each entry of an option has one mask: the options that it rules out.
struct BitsetCover::Masks {
  explicit Masks(const CoverTable& table) : words(wordsFor(table.optionCount())) {
    const auto colorMasks = numberColorMasks(table);
    if (!colorMasks) {
      throw std::invalid_argument("bit sets for this cover would pass the limit of " +
                                  std::to_string(maxMaskBytes >> 20) + " MiB; search it as sparse");
    }
    bits.resize((table.itemCount() + colorMasks->size()) * words);
    for (std::size_t option = 0; option < table.optionCount(); ++option) {
      for (const auto [item, color] : table.option(option)) {
        const std::size_t mask = color == 0 ? item : colorMasks->at({item, color});
        bits[item * words + option / 64] |= bitOf(option);
        bits[mask * words + option / 64] |= bitOf(option);
        ofEntries.push_back(row(mask));
      }
      entryStarts.push_back(static_cast<std::uint32_t>(ofEntries.size()));
    }
    for (const auto& [colored, mask] : *colorMasks) {  // so far it has those that agree
      for (std::size_t i = 0; i < words; ++i) bits[mask * words + i] ^= row(colored.first)[i];
    }
  }

  const std::uint64_t* row(std::size_t mask) const { return bits.data() + mask * words; }
  std::span<const std::uint64_t* const> ofOption(std::size_t option) const {
    return {ofEntries.data() + entryStarts[option], ofEntries.data() + entryStarts[option + 1]};
  }

  std::size_t words;
  std::vector<std::uint64_t> bits;
  std::vector<const std::uint64_t*> ofEntries;
  std::vector<std::uint32_t> entryStarts{0};
};

/// A node here reads every word for every item. A sparse node visits each option that shares an
/// item with the one chosen, at a higher cost for each.
bool BitsetCover::suits(const CoverTable& table) {
  constexpr std::uint64_t wordsPerVisit = 16;
  if (!numberColorMasks(table)) return false;
  std::vector<std::uint64_t> holders(table.itemCount());
  for (std::size_t option = 0; option < table.optionCount(); ++option) {
    for (const auto entry : table.option(option)) ++holders[entry.item];
  }
  std::uint64_t visits = 0;  // by all options together
  for (const std::uint64_t count : holders) visits += count * count;
  const std::uint64_t words = table.primaryCount() * wordsFor(table.optionCount());
  return words * table.optionCount() <= wordsPerVisit * visits;
}

BitsetCover::BitsetCover(std::shared_ptr<const CoverTable> table)
    : table_(std::move(table)),
      masks_(std::make_shared<const Masks>(*table_)),
      open_(wordsFor(table_->primaryCount())),
      openCount_(table_->primaryCount()) {
  for (std::size_t item = 0; item < openCount_; ++item) open_[item / 64] |= bitOf(item);
  for (std::size_t option = 0; option < table_->optionCount(); ++option) {
    if (option % 64 == 0) words_.push_back({0, option / 64});
    words_.back().bits |= bitOf(option);
  }
  wordEnds_ = {0, words_.size()};
}

std::span<const BitsetCover::LiveWord> BitsetCover::live() const {
  return {words_.data() + wordEnds_[wordEnds_.size() - 2], words_.data() + wordEnds_.back()};
}

std::size_t BitsetCover::scarcestItem() const {
  const std::span<const LiveWord> words = live();
  std::size_t scarcest = 0;
  int fewest = std::numeric_limits<int>::max();
  for (std::size_t i = 0; i < open_.size(); ++i) {
    for (const int bit : SetBits(open_[i])) {
      const std::size_t item = 64 * i + bit;
      const std::uint64_t* holders = masks_->row(item);
      int count = 0;
      for (const auto [bits, index] : words) count += std::popcount(bits & holders[index]);
      if (count == 0) return item;
      scarcest = count < fewest ? item : scarcest;
      fewest = std::min(fewest, count);
    }
  }
  return scarcest;
}

std::vector<std::uint32_t> BitsetCover::candidates() const {
  const std::uint64_t* holders = masks_->row(scarcestItem());
  std::vector<std::uint32_t> options;
  options.reserve(64);
  for (const auto [bits, index] : live()) {
    for (const int bit : SetBits(bits & holders[index])) {
      options.push_back(static_cast<std::uint32_t>(64 * index + bit));
    }
  }
  return options;
}

void BitsetCover::apply(std::uint32_t option) {
  const std::size_t room = wordEnds_.back() + live().size();
  if (words_.size() < room) words_.resize(room);
  const auto masks = masks_->ofOption(option);
  LiveWord* end = words_.data() + wordEnds_.back();
  for (const auto [bits, index] : live()) {
    std::uint64_t ruledOut = 0;
    for (const std::uint64_t* mask : masks) ruledOut |= mask[index];
    *end = {bits & ~ruledOut, index};
    end += end->bits != 0 ? 1 : 0;
  }
  wordEnds_.push_back(end - words_.data());

  for (const auto entry : table_->option(option)) {
    if (!table_->isPrimary(entry.item)) continue;
    open_[entry.item / 64] &= ~bitOf(entry.item);
    --openCount_;
  }
  chosen_.push_back(option);
}

void BitsetCover::undo(std::uint32_t option) {
  chosen_.pop_back();
  for (const auto entry : table_->option(option)) {
    if (!table_->isPrimary(entry.item)) continue;
    open_[entry.item / 64] |= bitOf(entry.item);
    ++openCount_;
  }
  wordEnds_.pop_back();
}

}  // namespace backtrack
