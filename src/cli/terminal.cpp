#include "cli/terminal.hpp"

#include <cerrno>

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::cli {
namespace {

constexpr std::size_t progress_width = 78;

bool supports_ansi(int fd, const Environment& environment) {
  return isatty(fd) == 1 && environment.first_of({"NO_COLOR"}).empty() &&
         environment.first_of({"TERM"}) != "dumb";
}

void write_message(std::string_view text) {
  std::ignore = write_all(STDERR_FILENO, text, "stderr");
}

}  // namespace

Terminal::Terminal(const Environment& environment, const Redactor& redactor)
    : redactor_(redactor),
      interactive_(isatty(STDOUT_FILENO) == 1),
      colour_(supports_ansi(STDOUT_FILENO, environment)),
      shows_progress_(supports_ansi(STDERR_FILENO, environment)) {}

void Terminal::print(std::string_view text, std::string_view heading) {
  const bool bold = colour_ && !heading.empty();
  const std::string line = fmt::format("{}{}{}{}\n", bold ? "\x1b[1m" : "", printable(heading),
                                       bold ? "\x1b[0m" : "", printable(text));
  const std::scoped_lock lock(mutex_);
  clear_progress();
  if (!write_all(STDOUT_FILENO, line, "stdout") && errno != EPIPE) lost_output_ = true;
}

bool Terminal::can_ask() const { return interactive_ && isatty(STDIN_FILENO) == 1; }

std::size_t Terminal::columns() const {
  winsize size{};
  // NOLINTNEXTLINE(*-vararg): there is no other way to ask.
  return interactive_ && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::optional<std::string> Terminal::ask(std::string_view question,
                                         const std::stop_token& interruption) {
  constexpr int poll_interval_ms = 100;
  tcflush(STDIN_FILENO, TCIFLUSH);
  {
    const std::scoped_lock lock(mutex_);
    clear_progress();
    if (!question.empty()) write_message(printable(question) + ' ');
  }
  // A terminal hands over one line at a time.
  std::string line;
  for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN}; !line.ends_with('\n');) {
    if (interruption.stop_requested()) return std::nullopt;
    if (poll(&input, 1, poll_interval_ms) > 0 &&
        read_some(STDIN_FILENO, line, "stdin").value_or(0) == 0) {
      return std::nullopt;
    }
  }
  return std::string(trim(line));
}

void Terminal::progress(std::string_view message) {
  if (!shows_progress_) return;
  const std::string line = printable(redactor_.redacted(message));
  const std::scoped_lock lock(mutex_);
  clear_progress();
  write_message(first_characters(line, progress_width));
  progress_showing_ = true;
}

void Terminal::write_labelled(std::string_view label, std::string_view message) {
  const std::string line =
      fmt::format("hubward: {}{}\n", label, printable(redactor_.redacted(message)));
  const std::scoped_lock lock(mutex_);
  clear_progress();
  // While `hubward run` relays a terminal, a line feed alone does not return to the margin.
  termios modes{};
  const bool is_raw = tcgetattr(STDERR_FILENO, &modes) == 0 && (modes.c_oflag & OPOST) == 0;
  write_message(is_raw ? replace_all(line, "\n", "\r\n") : line);
}

void Terminal::clear_progress() {
  if (std::exchange(progress_showing_, false)) write_message("\r\x1b[K");
}

}  // namespace hubward::cli
