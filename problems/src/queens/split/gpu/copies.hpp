// A quarter's placements, arranged for a GPU and copied into its memory.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "device.hpp"
#include "queens/split/join/layout.hpp"
#include "queens/split/plan/term.hpp"

namespace backtrack::detail::split::gpu {

/// Owns the arrays that a view points to.
class Arrays {
 public:
  explicit Arrays(const Device& device) : device_(&device) {}

  template <class T>
  const T* add(const std::vector<T>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return static_cast<const T*>(copies_.emplace_back(device_->copy(bytes)).get());
  }
  AvoidersView add(const Avoiders& avoiders);

 private:
  const Device* device_;
  std::vector<std::shared_ptr<const void>> copies_;
};

struct StreamCopy {
  StreamCopy(const Device& device, const Stream& stream);

  Arrays arrays;
  StreamView view;
};

/// With the weights and cells of the columns, which are the same in each term that uses it.
struct EvenQuarterCopy {
  EvenQuarterCopy(const Device& device, const Quarter& quarter, bool isSparse, const Term& term,
                  const std::vector<std::uint32_t>& cellOfSets);

  Arrays arrays;
  SlotsView view;
  std::array<const std::uint8_t*, 2> weights{};  ///< as in `ColumnsView`
  const std::uint32_t* cellOf;
};

}  // namespace backtrack::detail::split::gpu
