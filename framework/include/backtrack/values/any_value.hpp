// A solution or a cost of any type. Only costs that came from the same member may be compared.
#pragma once

#include <backtrack/values/equality.hpp>
#include <backtrack/values/heap_bytes.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <typeinfo>
#include <utility>

namespace backtrack::runtime {

class AnyValue {
 public:
  template <class T>
  static AnyValue of(T value) {
    if constexpr (std::same_as<T, AnyValue>) {
      return value;
    } else {
      AnyValue any;
      any.type_ = &typeid(T);
      any.bytes_ = sizeof value + detail::heapBytes(value);
      any.value_ = std::make_shared<const T>(std::move(value));
      return any;
    }
  }

  /// A value that can also be compared.
  template <class T>
  static AnyValue ordered(T value) {
    if constexpr (std::same_as<T, AnyValue>) {
      return value;
    } else {
      AnyValue any;
      any.value_ = std::make_shared<const T>(std::move(value));
      any.type_ = &typeid(T);
      any.less_ = [](const AnyValue& a, const AnyValue& b) -> bool {
        return a.as<T>() < b.as<T>();
      };
      any.equal_ = [](const AnyValue& a, const AnyValue& b) {
        return detail::isProvedEqual(a.as<T>(), b.as<T>());
      };
      return any;
    }
  }

  template <class T>
  bool holds() const {
    return *type_ == typeid(T);
  }

  /// Throws std::invalid_argument unless T is the very type that it was made from.
  template <class T>
  const T& as() const {
    if constexpr (std::same_as<T, AnyValue>) {
      return *this;
    } else {
      if (!holds<T>()) refuseType();
      return *static_cast<const T*>(value_.get());
    }
  }

  std::size_t heapBytes() const { return bytes_; }
  explicit operator bool() const { return value_ != nullptr; }
  bool operator<(const AnyValue& other) const { return less_ != nullptr && less_(*this, other); }

  /// False for no value, and for a type without `==`.
  bool operator==(const AnyValue& other) const { return equal_ != nullptr && equal_(*this, other); }

 private:
  [[noreturn]] static void refuseType() {
    throw std::invalid_argument("a solution or a cost was read as another type than its own");
  }

  const std::type_info* type_ = &typeid(void);
  std::shared_ptr<const void> value_;
  std::size_t bytes_ = 0;
  bool (*less_)(const AnyValue&, const AnyValue&) = nullptr;
  bool (*equal_)(const AnyValue&, const AnyValue&) = nullptr;
};

/// In these two, no value stands for a missing one.
inline AnyValue lesserOf(const AnyValue& one, const AnyValue& other) {
  return !one || (other && other < one) ? other : one;
}
inline AnyValue greaterOf(const AnyValue& one, const AnyValue& other) {
  return !one || (other && one < other) ? other : one;
}

}  // namespace backtrack::runtime
