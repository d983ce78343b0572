// A state's key of any type. Only keys of the same problem may be compared.
#pragma once

#include <backtrack/values/heap_bytes.hpp>
#include <backtrack/values/key.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace backtrack::runtime {

class AnyKey {
 public:
  template <class T>
  static AnyKey of(T key) {
    AnyKey any;
    any.hash_ = detail::hashOf(key);
    any.bytes_ = bytesOfSharing + sizeof key + detail::heapBytes(key);
    any.key_ = std::make_shared<T>(std::move(key));
    any.equal_ = [](const void* a, const void* b) -> bool {
      return *static_cast<const T*>(a) == *static_cast<const T*>(b);
    };
    return any;
  }

  /// Copies of an AnyKey share this value.
  template <class T>
  T& as() {
    if constexpr (std::same_as<T, AnyKey>) {
      return *this;
    } else {
      return *static_cast<T*>(key_.get());
    }
  }

  std::uint32_t hash() const { return hash_; }
  std::size_t heapBytes() const { return bytes_; }
  bool operator==(const AnyKey& other) const {
    return equal_ != nullptr && hash_ == other.hash_ && equal_(key_.get(), other.key_.get());
  }

 private:
  static constexpr std::size_t bytesOfSharing = 32;  // the counters of a std::shared_ptr

  std::shared_ptr<void> key_;
  bool (*equal_)(const void*, const void*) = nullptr;
  std::size_t bytes_ = 0;
  std::uint32_t hash_ = 0;
};

}  // namespace backtrack::runtime

template <>
struct std::hash<backtrack::runtime::AnyKey> {
  std::size_t operator()(const backtrack::runtime::AnyKey& key) const { return key.hash(); }
};
