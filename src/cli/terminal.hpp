// Commands write only through this class: results to stdout, messages and progress to stderr.
#pragma once

#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/environment.hpp"
#include "base/redactor.hpp"

namespace hubward::cli {

/// Messages are redacted, and control codes are escaped in all output.
class Terminal {
 public:
  Terminal(const Environment& environment, const Redactor& redactor);

  /// Returns whether a user, rather than a program, reads the results.
  [[nodiscard]] bool is_interactive() const { return interactive_; }

  /// Prints a result and a newline. `heading` comes first, in bold if colour is on.
  void print(std::string_view text, std::string_view heading = {});

  void note(std::string_view message) { write_labelled({}, message); }
  void warn(std::string_view message) { write_labelled("warning: ", message); }
  void error(std::string_view message) { write_labelled("error: ", message); }

  /// Returns whether a user is there to answer `ask`.
  [[nodiscard]] bool can_ask() const;
  /// Returns the width of stdout's terminal, or 0 if stdout is not a terminal.
  [[nodiscard]] std::size_t columns() const;
  /// Reads one trimmed line from the keyboard, discarding what was typed before the question.
  /// Returns nullopt at the end of input or on an interruption.
  std::optional<std::string> ask(std::string_view question, const std::stop_token& interruption);

  /// Shows the message on a terminal only, until the next output replaces it.
  void progress(std::string_view message);

  /// Returns whether writing a result failed for any reason but a closed pipe.
  [[nodiscard]] bool lost_output() const { return lost_output_; }

 private:
  void write_labelled(std::string_view label, std::string_view message);
  void clear_progress();

  const Redactor& redactor_;
  bool interactive_;
  bool colour_;
  bool shows_progress_;
  std::mutex mutex_;
  bool progress_showing_ = false;
  bool lost_output_ = false;
};

}  // namespace hubward::cli
