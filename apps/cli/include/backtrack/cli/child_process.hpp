// Another program, which runs beside this one and does not outlive it.
//
//   backtrack::cli::ChildProcess child({"minizinc", "--version"}, /*showsErrors=*/true);
//   for (std::string text; child.receive(text);) {}
//   if (child.wait() != 0) ...
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

/// Ctrl-C does not reach the child, so it can still serve a search that is ending. Start it on the
/// main thread, since it ends with the thread that started it. On Windows it is refused.
class ChildProcess {
 public:
  /// The exit code if there is no such program, as in a shell.
  static constexpr int notFound = 127;

  /// The file from which the child, or a program that it starts, can read what is sent.
  static constexpr const char* inbox = "/dev/fd/3";

  /// The first word is looked up in the PATH. Its standard error is ours, or else goes nowhere.
  ChildProcess(const std::vector<std::string>& command, bool showsErrors);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// The text goes out during the next calls of `receive`.
  void send(std::string_view text) { unsent_ += text; }

  /// Waits for more of its standard output, and appends that. Returns false at the end of the
  /// output, or once `isDue` says so.
  bool receive(std::string& text, const std::function<bool()>& isDue = {});

  /// Ends the inbox, waits until the child has ended, and returns its exit code.
  int wait();

 private:
  int process_ = -1;
  int output_ = -1;
  int inboxReader_ = -1;  // held open, so that writing to a child that has died raises no signal
  int inboxWriter_ = -1;
  std::string unsent_;
  std::optional<int> exitCode_;
};

}  // namespace backtrack::cli
