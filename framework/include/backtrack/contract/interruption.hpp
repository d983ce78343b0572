// Limits are heeded between moves. A problem of ours whose one move can take minutes also asks an
// Interrupter now and then, and gives the move up by throwing Interrupted. After that it can only
// be rewound or destroyed.
#pragma once

namespace backtrack::detail {

struct Interrupted {};

class Interrupter {
 public:
  virtual ~Interrupter() = default;
  virtual bool isDue() const = 0;
};

/// The pointer is null where nothing is to interrupt the problem. Its copies share the pointer.
template <class P>
concept Interruptible =
    requires(P& problem, const Interrupter* interrupter) { problem.interruptBy(interrupter); };

template <class P>
void interruptBy([[maybe_unused]] P& problem, [[maybe_unused]] const Interrupter* interrupter) {
  if constexpr (Interruptible<P>) problem.interruptBy(interrupter);
}

}  // namespace backtrack::detail
