// Lets many threads wait for messages without each spinning on a core, as MPI's own waits do.
#pragma once

#include "cluster/network.hpp"

#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

namespace backtrack::cli {

class Mailbox {
 public:
  /// Loads the MPI module and joins the job. Throws std::invalid_argument if there is no module.
  Mailbox();
  ~Mailbox();

  int rank() const { return network_->rank(); }
  int size() const { return network_->size(); }

  void send(int rank, int channel, std::string text);
  std::string receive(int rank, int channel);

 private:
  struct Slot {
    std::deque<std::string> texts;
    std::condition_variable filled;
  };

  void pump();

  std::unique_ptr<Network> network_;
  std::mutex mutex_;
  std::map<std::pair<int, int>, Slot> slots_;
  int waiting_ = 0;
  bool isClosed_ = false;
  std::condition_variable someoneWaits_;
  std::thread pump_;
};

}  // namespace backtrack::cli
