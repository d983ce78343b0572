// A search over several processes. Rank 0 leads: it runs the search as usual, with each thread of
// each other rank as one more worker, whose slices are a request and a reply. So sharing work,
// limits, progress and checkpoints need nothing new.
#pragma once

#include "cluster/mailbox.hpp"
#include "plan/plan.hpp"

#include <string>
#include <vector>

namespace backtrack::cli {

class Cluster {
 public:
  Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  /// Releases the other ranks, also after an error.
  ~Cluster();

  bool leads() const { return mailbox_.rank() == 0; }

  /// For the leader: tells the others which search to run.
  void lead(const Plan& plan);
  runtime::Workers workers(const runtime::Query& query);

  /// For the others: runs slices until the leader is done.
  void follow(const Command& command, const Instance& instance, const Request& request);

 private:
  /// Once: the leader sends the search and learns each rank's threads. Empty text means failure.
  std::string greet(const std::string& text);

  Mailbox mailbox_;
  bool greeted_ = false;
  std::vector<int> threadsOfRank_;
};

}  // namespace backtrack::cli
