// The store against a std::set, in each of its three forms.
#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/values/random.hpp>

#include <gtest/gtest.h>

#include <set>
#include <vector>

namespace domains_test {

using namespace backtrack::csp;

void expectSame(const Domains& domains, Variable x, const std::set<int>& values, int probe) {
  ASSERT_EQ(domains.size(x), std::ssize(values));
  std::set<int> listed;
  for (const Value value : domains.values(x)) listed.insert(static_cast<int>(value));
  ASSERT_EQ(listed, values);
  ASSERT_EQ(domains.contains(x, probe), values.contains(probe));
  if (values.empty()) return;
  ASSERT_EQ(domains.bounds(x), (Range{*values.begin(), *values.rbegin()}));
  std::uint64_t window = 0;
  for (int bit = 0; bit < 64; ++bit) window |= std::uint64_t{values.contains(probe + bit)} << bit;
  ASSERT_EQ(domains.window(x, probe), window);
  int last = *values.begin();
  while (values.contains(last + 1)) ++last;
  ASSERT_EQ(domains.endOfRun(x, *values.begin()), last);
}

TEST(Domains, BehaveLikeASetAndAreRestored) {
  backtrack::Random random(1);
  for (int trial = 0; trial < 240; ++trial) {
    const int reach = trial % 3 == 0 ? 31 : 100;
    const Value declared = trial % 3 == 2 ? maxValue : reach;
    const auto any = [&] { return static_cast<int>(random.below(2 * reach + 21)) - reach - 10; };
    Domains domains;
    const Variable x = domains.add(-declared, declared);
    domains.keepBetween(x, -reach, reach);
    std::set<int> values;
    for (int value = -reach; value <= reach; ++value) values.insert(value);
    std::vector<std::pair<std::size_t, std::set<int>>> saved;
    for (int step = 0; step < 40; ++step) {
      saved.emplace_back(domains.mark(), values);
      const int a = any();
      const int b = a + static_cast<int>(random.below(step % 8 == 0 ? 90 : 6));
      const std::uint64_t bits = random.next() | random.next();
      const auto narrow = [&](bool isLeft, const auto& goes) {
        std::erase_if(values, goes);
        EXPECT_EQ(isLeft, !values.empty());
      };
      const std::size_t kind = random.below(12);
      if (kind < 4) narrow(domains.remove(x, a), [&](int v) { return v == a; });
      if (kind / 4 == 1)
        narrow(domains.removeBetween(x, a, b), [&](int v) { return v >= a && v <= b; });
      if (kind == 8)
        narrow(domains.keepBetween(x, a - reach, b + reach),
               [&](int v) { return v < a - reach || v > b + reach; });
      if (kind == 9)
        narrow(domains.keepWindow(x, a, bits),
               [&](int v) { return v < a || v > a + 63 || (bits >> (v - a) & 1) == 0; });
      if (kind > 9 || values.empty()) {
        saved.resize(saved.size() - random.below(std::min<std::size_t>(saved.size(), 4)));
        domains.restore(saved.back().first);
        values = saved.back().second;
      }
      ASSERT_NO_FATAL_FAILURE(expectSame(domains, x, values, any())) << trial << ' ' << step;
    }
  }
}

TEST(Domains, TakeASlotBackWithTheChangeBeforeIt) {
  Domains domains;
  const Variable x = domains.add(0, 9);
  const Slot slot = domains.addSlots(1, 7);
  domains.set(slot, 8);
  const std::size_t mark = domains.mark();
  domains.remove(x, 3);
  domains.removeAbove(x, 5);
  domains.set(slot, 9);
  EXPECT_EQ(domains.removedBy(mark), 1);
  EXPECT_EQ(domains.removedBy(mark + 1), 4);
  domains.restore(mark);
  EXPECT_EQ(domains.get(slot), 8);
}

}  // namespace domains_test
