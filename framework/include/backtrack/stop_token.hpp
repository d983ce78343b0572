// Stops a search from another thread. These are std::stop_source and std::stop_token wherever the
// standard library has them, which libc++ does only from version 20.
//
//   backtrack::StopSource source;
//   backtrack::count(problem, {.stopToken = source.get_token()});   // until source.request_stop()
#pragma once

#include <version>

#ifdef __cpp_lib_jthread
#include <stop_token>

namespace backtrack {

using StopToken = std::stop_token;
using StopSource = std::stop_source;

}  // namespace backtrack

#else
#include <atomic>
#include <memory>

namespace backtrack {

// NOLINTBEGIN(readability-identifier-naming): the standard's names
class StopToken {
 public:
  bool stop_possible() const { return flag_ != nullptr; }
  bool stop_requested() const { return stop_possible() && *flag_; }

 protected:
  std::shared_ptr<std::atomic<bool>> flag_;
};

class StopSource : public StopToken {
 public:
  StopSource() { flag_ = std::make_shared<std::atomic<bool>>(false); }

  StopToken get_token() const { return *this; }
  bool request_stop() { return !flag_->exchange(true); }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace backtrack
#endif
