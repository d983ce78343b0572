// What is needed of std::jthread, which libc++ lacks.
#pragma once

#include <thread>

namespace backtrack::runtime {

struct JoiningThread : std::thread {
  using std::thread::thread;
  JoiningThread(JoiningThread&&) = default;

  ~JoiningThread() {
    if (joinable()) join();
  }
};

}  // namespace backtrack::runtime
