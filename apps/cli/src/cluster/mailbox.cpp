#include "cluster/mailbox.hpp"

#include "system/platform/platform.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <stdexcept>

namespace backtrack::cli {
namespace {

Network* connect() {
  std::string reason;
  void* entry = platform::loadFunction("libbacktrack_mpi.so", "backtrackConnect", reason);
  if (entry == nullptr) {
    throw std::invalid_argument(
        "--mpi needs a build with MPI: install libopenmpi-dev and openmpi-bin, and build again (" +
        reason + ')');
  }
  return reinterpret_cast<decltype(&backtrackConnect)>(entry)();
}

/// Under the launcher of another MPI, each process believes that it is the only one.
void requireOwnLauncher(int ranks) {
  for (const char* variable :
       {"OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* started = std::getenv(variable);
    if (started == nullptr) continue;
    if (ranks > 1 || toInteger(started).value_or(1) <= 1) return;
    throw std::invalid_argument(
        fmt::format("the launcher started {} processes ({}), but MPI sees only one rank; use the "
                    "mpirun of the MPI that this program was built with",
                    started, variable));
  }
}

}  // namespace

Mailbox::Mailbox() : network_(connect()) {
  requireOwnLauncher(size());
  pump_ = std::thread([this] { pump(); });
}

Mailbox::~Mailbox() {
  std::unique_lock lock(mutex_);
  isClosed_ = true;
  someoneWaits_.notify_one();
  lock.unlock();
  pump_.join();
}

void Mailbox::send(int rank, int channel, std::string text) {
  const std::scoped_lock lock(mutex_);
  network_->send({rank, channel, std::move(text)});
}

std::string Mailbox::receive(int rank, int channel) {
  std::unique_lock lock(mutex_);
  Slot& slot = slots_[{rank, channel}];
  ++waiting_;
  someoneWaits_.notify_one();
  slot.filled.wait(lock, [&slot] { return !slot.texts.empty(); });
  --waiting_;
  std::string text = std::move(slot.texts.front());
  slot.texts.pop_front();
  return text;
}

void Mailbox::pump() {
  std::unique_lock lock(mutex_);
  while (true) {
    someoneWaits_.wait(lock, [this] { return waiting_ > 0 || isClosed_; });
    if (isClosed_) return;
    // A poll that finds nothing may still have moved a message to where the next one finds it.
    for (int misses = 0; misses < 2;) {
      if (auto message = network_->poll()) {
        Slot& slot = slots_[{message->rank, message->channel}];
        slot.texts.push_back(std::move(message->text));
        slot.filled.notify_one();
      } else {
        ++misses;
      }
    }
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    lock.lock();
  }
}

}  // namespace backtrack::cli
