// A state's key of any type, together with its resources. Only keys of the same problem may be
// compared.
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
    any.hashOfKey_ = any.hash_;
    any.bytes_ = bytesOfSharing + sizeof key + detail::heapBytes(key);
    any.key_ = std::make_shared<T>(std::move(key));
    any.equal_ = [](const void* a, const void* b) -> bool {
      return *static_cast<const T*>(a) == *static_cast<const T*>(b);
    };
    any.isNoWorse_ = any.equal_;
    return any;
  }

  /// It takes a pair of the key and the resources, and `Keys` compares two such.
  template <class Keys>
  static AnyKey withResources(typename Keys::Type state) {
    using Pair = typename Keys::Type;
    const std::uint32_t hashOfKey = Keys::hashOfKey(state);
    AnyKey any = of(std::move(state));
    any.hashOfKey_ = hashOfKey;
    any.isNoWorse_ = [](const void* a, const void* b) {
      return Keys::isNoWorse(*static_cast<const Pair*>(a), *static_cast<const Pair*>(b));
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

  /// States that differ only in their resources share this hash.
  std::uint32_t hashOfKey() const { return hashOfKey_; }

  /// Whether the keys are equal, and none of these resources is greater.
  bool isNoWorseThan(const AnyKey& other) const {
    return isNoWorse_ != nullptr && hashOfKey_ == other.hashOfKey_ &&
           isNoWorse_(key_.get(), other.key_.get());
  }

 private:
  static constexpr std::size_t bytesOfSharing = 32;  // the counters of a std::shared_ptr

  std::shared_ptr<void> key_;
  bool (*equal_)(const void*, const void*) = nullptr;
  bool (*isNoWorse_)(const void*, const void*) = nullptr;
  std::size_t bytes_ = 0;
  std::uint32_t hash_ = 0;
  std::uint32_t hashOfKey_ = 0;
};

}  // namespace backtrack::runtime

template <>
struct std::hash<backtrack::runtime::AnyKey> {
  std::size_t operator()(const backtrack::runtime::AnyKey& key) const { return key.hash(); }
};
