// A whole program in one line, with every shared option. The lambda's parameters become the
// positional arguments: integers, strings, and perhaps a last std::vector of either.
//
//   int main(int argc, char** argv) {
//     return backtrack::cli::main(argc, argv, [](int n) { return PrimeRing(n); });
//   }
#pragma once

// Programs for judges often `#define int long long`.
#pragma push_macro("int")
#undef int

// IWYU pragma: begin_exports
#include <backtrack/backtrack.hpp>
#include <backtrack/cli/command.hpp>
#include <backtrack/cli/items.hpp>
// IWYU pragma: end_exports

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace backtrack::cli {

/// Hands out a program's arguments in order.
class Positionals {
 public:
  /// `usage` has a word for each parameter. Throws if the number of arguments does not fit it.
  Positionals(const Request& request, const std::string& usage);

  template <class T>
  T take() {
    if constexpr (std::integral<T> || std::same_as<T, std::string>) {
      return convert<T>(arguments_[next_++]);
    } else {
      T items;
      for (const std::string& item : rest()) items.push_back(convert<typename T::value_type>(item));
      return items;
    }
  }

  template <class T>
  static std::string word() {
    if constexpr (std::integral<T>) {
      return "N";
    } else if constexpr (std::same_as<T, std::string>) {
      return "TEXT";
    } else {
      static_assert(
          requires(T items) { items.push_back(items.front()); },
          "backtrack: a parameter must be an integer, a std::string or, last of all, a "
          "std::vector of either");
      return "ITEMS";
    }
  }

 private:
  template <class T>
  static T convert(const std::string& text) {
    if constexpr (std::integral<T>) {
      const std::uint64_t most = std::numeric_limits<T>::max();
      return static_cast<T>(integer(text, std::numeric_limits<T>::min(),
                                    static_cast<std::int64_t>(std::min(most, unlimited))));
    } else {
      return text;
    }
  }

  static std::int64_t integer(const std::string& text, std::int64_t least, std::int64_t most);
  std::vector<std::string> rest() const;

  std::vector<std::string> arguments_;
  std::size_t next_ = 0;
};

/// The command of a program that has one problem and says nothing else about itself.
Command plainCommand(const char* program, const std::vector<std::string>& parameters,
                     const std::function<Method(Positionals&)>& make);

template <class P, class... Parameters>
Command plainCommand(const char* program, const std::function<P(Parameters...)>& make) {
  static_assert(
      HasMultiplicity<P> || !Problem<P> ||
          [] {
            if constexpr (Problem<P>) return Printable<SolutionOf<P>>;
            return true;
          }(),
      "backtrack: to print solutions, give the type of the moves, or that of solution(), an "
      "operator<<");
  return plainCommand(
      program, {Positionals::word<std::decay_t<Parameters>>()...},
      [make]([[maybe_unused]] Positionals& from) {
        std::tuple<std::decay_t<Parameters>...> values{from.take<std::decay_t<Parameters>>()...};
        return search(std::apply(make, values));
      });
}

template <class Make>
  requires(!std::convertible_to<Make, Command>)
int main(int argc, char** argv, Make make) {
  static_assert(
      requires { std::function{make}; },
      "backtrack: give the lambda's parameters concrete types, such as int, not auto");
  return cli::main(argc, argv, plainCommand(argv[0], std::function{make}));
}

}  // namespace backtrack::cli

#pragma pop_macro("int")
