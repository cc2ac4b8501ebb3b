#include "frontends/sandbox/terminal_relay.hpp"

#include <array>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/deadline.hpp"
#include "base/packet_socket.hpp"
#include "base/text.hpp"
#include "frontends/run/foreground.hpp"

namespace hubward::sandbox {
namespace {

int first_terminal(std::initializer_list<int> streams) {
  for (const int stream : streams) {
    if (isatty(stream) == 1) return stream;
  }
  return -1;
}

}  // namespace

TerminalRelay::TerminalRelay(int control, Descriptor master)
    : control_(control),
      master_(std::move(master)),
      terminal_(first_terminal({STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})),
      output_(first_terminal({STDOUT_FILENO, STDERR_FILENO, STDIN_FILENO})),
      is_raw_(terminal_ == STDIN_FILENO && output_ == STDOUT_FILENO) {
  fcntl(master_.get(), F_SETFL, O_NONBLOCK);
  termios modes{};
  if (tcgetattr(terminal_, &modes) != 0) return;
  // The user's terminal goes on doing these.
  if (!is_raw_) modes.c_lflag &= ~tcflag_t{ECHO};
  if (!is_raw_) modes.c_oflag &= ~tcflag_t{OPOST};
  tcsetattr(master_.get(), TCSANOW, &modes);
  acquire();
}

/// A job in the background has to leave the terminal alone.
void TerminalRelay::acquire() {
  copy_size();
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  reads_input_ = terminal_ == STDIN_FILENO && (foreground < 0 || foreground == getpgrp());
  termios modes{};
  if (!reads_input_ || !is_raw_ || tcgetattr(terminal_, &modes) != 0) return;
  if (!saved_) saved_ = modes;
  cfmakeraw(&modes);
  tcsetattr(terminal_, TCSADRAIN, &modes);
}

/// Unread input is dropped, since the program can make a terminal answer with text of its choice.
void TerminalRelay::release() {
  if (saved_) tcsetattr(terminal_, TCSAFLUSH, &*saved_);
  saved_.reset();
  reads_input_ = false;
}

void TerminalRelay::copy_size() const {
  if (winsize size{}; ioctl(terminal_, TIOCGWINSZ, &size) == 0)
    ioctl(master_.get(), TIOCSWINSZ, &size);
}

void TerminalRelay::send_signal(int number) const {
  std::ignore = send_packet(control_, std::to_string(number));
}

void TerminalRelay::on_signal(int signals) {
  signalfd_siginfo signal{};
  if (read(signals, &signal, sizeof signal) < 0) return;
  const auto number = static_cast<int>(signal.ssi_signo);
  if (number == SIGWINCH) {
    copy_size();
  } else if (number == SIGCONT) {
    acquire();
    send_signal(-SIGCONT);
  } else if (number != SIGCHLD) {
    // A terminal's signal is for the whole process group.
    send_signal(signal.ssi_code == SI_KERNEL ? -number : number);
  }
}

/// The shell takes the terminal back only once its own child has stopped.
void TerminalRelay::stop_like_program(int number) {
  const bool has_swallowed_key = saved_.has_value() && number != SIGSTOP;
  release();
  if (has_swallowed_key) kill(0, number);
  run_session::raise_by_default(number);
  acquire();
  send_signal(-SIGCONT);
}

/// A pager in the same pipeline turns the terminal's line editing off, and the keys are then its
/// own.
bool TerminalRelay::may_read() const {
  termios modes{};
  return reads_input_ &&
         (is_raw_ || tcgetattr(terminal_, &modes) != 0 || (modes.c_lflag & ICANON) != 0);
}

void TerminalRelay::read_input() {
  const Result<std::size_t> size = read_some(STDIN_FILENO, pending_input_, "the terminal");
  if (size.value_or(0) > 0) return;
  if (termios modes{}; size && !is_raw_ && tcgetattr(terminal_, &modes) == 0) {
    pending_input_ += static_cast<char>(modes.c_cc[VEOF]);
  } else {
    reads_input_ = false;
  }
}

bool TerminalRelay::copy_output() const {
  std::array<char, 16_KiB> buffer{};
  const ssize_t size = read(master_.get(), buffer.data(), buffer.size());
  if (size > 0)
    std::ignore =
        write_all(output_, {buffer.data(), static_cast<std::size_t>(size)}, "the terminal");
  return size > 0;
}

int TerminalRelay::run(const sigset_t& signals) {
  const Descriptor arrived(signalfd(-1, &signals, SFD_CLOEXEC));
  std::ignore = send_packet(control_, "start");
  while (true) {
    const bool has_input = !pending_input_.empty();
    std::array<pollfd, 4> waits = {
        {{arrived.get(), POLLIN, 0},
         {may_read() && !has_input ? STDIN_FILENO : -1, POLLIN, 0},
         {master_.get(), static_cast<short>(has_input ? POLLIN | POLLOUT : POLLIN), 0},
         {control_, POLLIN, 0}}};
    poll(waits.data(), waits.size(),
         reads_input_ && !is_raw_ ? Deadline::poll_interval.count() : -1);
    if (waits[0].revents != 0) on_signal(arrived.get());
    if (waits[1].revents != 0 && may_read()) read_input();
    if ((waits[2].revents & POLLIN) != 0) copy_output();
    if ((waits[2].revents & POLLOUT) != 0) {
      pending_input_.erase(
          0, static_cast<std::size_t>(std::max<ssize_t>(
                 write(master_.get(), pending_input_.data(), pending_input_.size()), 0)));
    }
    if (waits[3].revents == 0) continue;
    const Result<Packet> message = receive_packet(control_);
    const int status =
        message ? static_cast<int>(parse_integer(message->text).value_or(SIGKILL)) : SIGKILL;
    // A terminal buffers less than this, and a process that is left may never stop writing.
    for (int reads = 0; reads < 64 && copy_output(); ++reads) continue;
    if (!WIFSTOPPED(status)) return status;
    stop_like_program(WSTOPSIG(status));
  }
}

}  // namespace hubward::sandbox
