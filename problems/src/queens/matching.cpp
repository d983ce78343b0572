// Augmenting paths in phases, as by Pothen and Fan. A seeker draws from the partners that are left
// instead of from a list of its own, so on a dense graph a phase takes about linear time.
#include "matching.hpp"

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace backtrack::detail {
namespace {

class Matching {
 public:
  Matching(const std::vector<int>& partners, const std::function<bool(int, int)>& fits)
      : partners_(partners),
        fits_(fits),
        unmatched_(partners),
        seekerOf_(partners.empty() ? 0 : std::ranges::max(partners) + 1, nobody) {}

  std::optional<Shortage> match(std::vector<int> seekers) {
    std::erase_if(seekers, [this](int seeker) { return takeUnmatched(seeker); });
    for (const int seeker : seekers) {
      const auto isChoice = [&](int partner) { return ask(seeker, partner); };
      if (questionsLeft_ > 0 && std::ranges::none_of(partners_, isChoice)) return {{{seeker}, 0}};
    }
    while (!seekers.empty()) {
      unvisited_.clear();
      for (const int partner : partners_) {
        if (seekerOf_[partner] != nobody) unvisited_.push_back(partner);
      }
      questionsLeft_ -= std::ssize(partners_);
      reached_.clear();
      const auto matched = std::erase_if(seekers, [this](int seeker) { return augment(seeker); });
      if (questionsLeft_ <= 0) return std::nullopt;
      if (matched > 0) continue;
      // Every choice of those reached is taken, by another of them.
      std::ranges::sort(reached_);
      return {{reached_, reached_.size() - seekers.size()}};
    }
    return std::nullopt;
  }

 private:
  static constexpr int nobody = -1;

  bool ask(int seeker, int partner) {
    --questionsLeft_;
    return fits_(seeker, partner);
  }

  /// Starts at a random place, or the partners that fit few seekers would be asked about each time.
  std::optional<int> takeFrom(std::vector<int>& pool, int seeker) {
    if (pool.empty() || questionsLeft_ <= 0) return std::nullopt;
    std::size_t at = random_.below(pool.size());
    for (std::size_t left = pool.size(); !ask(seeker, pool[at]);) {
      if (--left == 0) return std::nullopt;
      if (++at == pool.size()) at = 0;
    }
    const int partner = std::exchange(pool[at], pool.back());
    pool.pop_back();
    return partner;
  }

  bool takeUnmatched(int seeker) {
    const std::optional<int> partner = takeFrom(unmatched_, seeker);
    if (partner) seekerOf_[*partner] = seeker;
    return partner.has_value();
  }

  /// Looks for a chain in which each seeker takes the next one's partner, and the last a free one.
  bool augment(int newcomer) {
    std::vector<int> chain;  // of partners
    const auto lastSeeker = [&] { return chain.empty() ? newcomer : seekerOf_[chain.back()]; };
    do {
      reached_.push_back(lastSeeker());
      if (takeUnmatched(lastSeeker())) {
        for (const int partner : chain) std::swap(newcomer, seekerOf_[partner]);
        return true;
      }
      std::optional<int> next;
      while (!(next = takeFrom(unvisited_, lastSeeker())) && !chain.empty()) chain.pop_back();
      if (next) chain.push_back(*next);
    } while (!chain.empty());
    return false;
  }

  const std::vector<int>& partners_;
  const std::function<bool(int, int)>& fits_;
  std::vector<int> unmatched_;
  std::vector<int> unvisited_;  // matched partners that no chain of this phase has met
  std::vector<int> reached_;    // the seekers that those chains have met
  std::vector<int> seekerOf_;
  std::int64_t questionsLeft_ = 200'000'000;
  Random random_{0};
};

}  // namespace

std::optional<Shortage> findShortage(const std::vector<int>& seekers,
                                     const std::vector<int>& partners,
                                     const std::function<bool(int, int)>& fits) {
  return Matching(partners, fits).match(seekers);
}

}  // namespace backtrack::detail
