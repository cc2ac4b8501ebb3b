#include "cli/server_log.hpp"

#include <array>
#include <ctime>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::cli {
namespace {

constexpr std::size_t max_entry_bytes = 8_KiB;

bool is_same_file(int one, int other) {
  struct stat a{};
  struct stat b{};
  return fstat(one, &a) == 0 && fstat(other, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

std::string timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &utc))};
}

}  // namespace

Result<Descriptor> ServerLog::open(const Path& file) {
  if (file.empty()) return Descriptor(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
  Descriptor output = TRY(open_file(file, O_WRONLY | O_APPEND | O_CREAT));
  if (is_same_file(output.get(), STDOUT_FILENO) && !is_same_file(STDOUT_FILENO, STDERR_FILENO)) {
    return fail(ErrorKind::usage, "the log file is stdout, which carries the protocol",
                "Name another file.");
  }
  return output;
}

void ServerLog::add(std::string_view label, std::string_view text) {
  // The cut comes after redaction, so that it cannot leave half of a secret.
  const std::string whole = redactor_.redacted(text);
  const std::string safe = replace_all(printable(first_bytes(whole, max_entry_bytes)), "\n", "\\n");
  const bool is_cut = whole.size() > max_entry_bytes || safe.size() > max_entry_bytes;
  const std::string line =
      fmt::format("{} {} {}{}\n", timestamp(), label, first_bytes(safe, max_entry_bytes),
                  is_cut ? fmt::format("… ({} in all)", format_size(whole.size())) : "");
  const std::scoped_lock lock(mutex_);
  std::ignore = write_all(output_.get(), line, "the log");
}

void ServerLog::add_message(std::string_view label, Json message) {
  // Once written as JSON, a secret next to an escape would no longer be recognised.
  for_each_string(message, [this](std::string& text) { redactor_.redact(text); });
  add(label, to_text(message));
}

}  // namespace hubward::cli
