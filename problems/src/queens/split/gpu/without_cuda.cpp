// Takes the place of the folder `cuda` in a build without it.
#include <stdexcept>

#include "device.hpp"

namespace backtrack::detail::split::gpu {

const Device& firstDevice() {
  throw std::invalid_argument(
      "this build cannot use a GPU; install NVIDIA's CUDA toolkit, and build with "
      "-DBACKTRACK_CUDA=ON");
}

}  // namespace backtrack::detail::split::gpu
