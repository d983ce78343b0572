// Creates an object behind an interface.
#pragma once

#include <memory>
#include <utility>

namespace backtrack::detail {

/// std::make_unique would compile a unique_ptr of the derived class, some forty functions, for each
/// of the classes that every problem type brings.
template <class Interface, class Derived, class... Arguments>
std::unique_ptr<Interface> makeAs(Arguments&&... arguments) {
  Interface* const made = new Derived(std::forward<Arguments>(arguments)...);
  return std::unique_ptr<Interface>(made);
}

}  // namespace backtrack::detail
