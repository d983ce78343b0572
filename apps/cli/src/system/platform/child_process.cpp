#include <backtrack/cli/child_process.hpp>

#ifdef _WIN32
#include <stdexcept>

namespace backtrack::cli {

ChildProcess::ChildProcess(const std::vector<std::string>& command, bool /*showsErrors*/) {
  throw std::invalid_argument("on Windows, this program cannot run " + command.front() +
                              " for you; run it yourself");
}

ChildProcess::~ChildProcess() = default;

bool ChildProcess::receive(std::string& /*text*/, const std::function<bool()>& /*isDue*/) {
  return false;
}

int ChildProcess::wait() { return notFound; }

}  // namespace backtrack::cli
#else
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <tuple>
#include <utility>

namespace backtrack::cli {
namespace {

constexpr int inboxDescriptor = 3;

/// How often a waiting parent looks at its limits.
constexpr int millisecondsPerLook = 20;

void requireSystemCall(bool hasSucceeded) {
  if (!hasSucceeded)
    throw std::system_error(errno, std::generic_category(), "cannot run another program");
}

/// Returns the ends for reading and for writing. They lie above the descriptors that a child gets,
/// and no other child inherits them.
std::pair<int, int> openPipe() {
  std::array<int, 2> ends{};
  requireSystemCall(pipe(ends.data()) == 0);
  for (int& end : ends) {
    const int moved = fcntl(end, F_DUPFD_CLOEXEC, inboxDescriptor + 1);
    requireSystemCall(moved >= 0);
    close(end);
    end = moved;
  }
  return {ends[0], ends[1]};
}

void closeIfOpen(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

/// This runs between fork and exec in a program with threads, so it must not allocate.
[[noreturn]] void becomeChild(char* const* words, int output, int inbox, bool showsErrors) {
  (void)std::signal(SIGTERM, SIG_DFL);  // the parent's handler would stop the parent
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
  const int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  if (!showsErrors) dup2(nothing, STDERR_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(inbox, inboxDescriptor);
  execvp(words[0], words);
  _exit(ChildProcess::notFound);
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, bool showsErrors) {
  std::vector<std::string> copy = command;
  std::vector<char*> words;
  words.reserve(copy.size() + 1);
  for (std::string& word : copy) words.push_back(word.data());
  words.push_back(nullptr);

  const auto [outputReader, outputWriter] = openPipe();
  output_ = outputReader;
  std::tie(inboxReader_, inboxWriter_) = openPipe();
  requireSystemCall(fcntl(inboxWriter_, F_SETFL, O_NONBLOCK) == 0);
  process_ = fork();
  requireSystemCall(process_ >= 0);
  if (process_ == 0) becomeChild(words.data(), outputWriter, inboxReader_, showsErrors);
  close(outputWriter);
}

ChildProcess::~ChildProcess() {
  if (!exitCode_) {
    kill(process_, SIGTERM);
    wait();
  }
  closeIfOpen(output_);
  closeIfOpen(inboxReader_);
}

bool ChildProcess::receive(std::string& text, const std::function<bool()>& isDue) {
  while (!isDue || !isDue()) {
    std::array<pollfd, 2> watched{{{output_, POLLIN, 0}, {inboxWriter_, POLLOUT, 0}}};
    if (poll(watched.data(), unsent_.empty() ? 1 : 2, millisecondsPerLook) <= 0) continue;
    if (watched[1].revents != 0) {
      const ssize_t sent = write(inboxWriter_, unsent_.data(), unsent_.size());
      if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
    }
    if (watched[0].revents == 0) continue;
    std::array<char, 4096> buffer{};
    const ssize_t received = read(output_, buffer.data(), buffer.size());
    if (received > 0) text.append(buffer.data(), static_cast<std::size_t>(received));
    return received > 0;
  }
  return false;
}

int ChildProcess::wait() {
  if (exitCode_) return *exitCode_;
  unsent_.clear();
  closeIfOpen(inboxWriter_);
  for (std::string unread; receive(unread);) unread.clear();  // or a full pipe would block it
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  exitCode_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return *exitCode_;
}

}  // namespace backtrack::cli
#endif
