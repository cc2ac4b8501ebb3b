// Copies between the user's terminal and the program's own, and passes signals on, so that the
// program behaves as if it ran in the user's.
#pragma once

#include <csignal>
#include <optional>

#include <termios.h>

#include "base/descriptor.hpp"

namespace hubward::sandbox {

class TerminalRelay {
 public:
  /// `control` is the socket of the sandbox's first process.
  TerminalRelay(int control, Descriptor master);
  TerminalRelay(const TerminalRelay&) = delete;
  TerminalRelay& operator=(const TerminalRelay&) = delete;
  ~TerminalRelay() { release(); }

  /// Returns the program's status as waitpid gives it. `signals` have to be blocked in all threads.
  int run(const sigset_t& signals);

 private:
  void acquire();
  void release();
  void copy_size() const;
  void send_signal(int number) const;
  void on_signal(int signals);
  void stop_like_program(int number);
  [[nodiscard]] bool may_read() const;
  void read_input();
  bool copy_output() const;

  int control_;
  Descriptor master_;
  /// These are the first standard stream that is a terminal, and the one that takes output, or -1.
  int terminal_ = -1;
  int output_ = -1;
  /// Keys go to the program as they are typed, unless another program of a pipeline has the screen.
  bool is_raw_ = false;
  bool reads_input_ = false;
  /// The user's terminal had these modes before it was made raw.
  std::optional<termios> saved_;
  std::string pending_input_;
};

}  // namespace hubward::sandbox
