#include "guard/sent_content.hpp"

#include <fmt/format.h>

#include "shell/unknown.hpp"

namespace hubward::guard {
namespace {

/// Unknown text that still changes when the file does, so that an approval does not outlast that.
std::string unread(Reader& reader, std::string_view file) {
  const std::string path = reader.shell().resolve(file);
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(path, missing);
  if (missing) return {shell::unknown::text};
  const auto written = std::filesystem::last_write_time(path, missing).time_since_epoch().count();
  return fmt::format("{} ({}: {} bytes, stamp {:x})", shell::unknown::text, file, size,
                     static_cast<std::uint64_t>(written));
}

}  // namespace

std::string content_of(Reader& reader, std::string_view file) {
  const shell::Input& input = reader.shell().input();
  const bool is_input = file == "-" || file == "/dev/stdin";
  if (is_input && input.file.empty()) {
    return reader.shell().budget().spend(input.text.size()) ? input.text : "";
  }
  const std::string_view path = is_input ? input.file : file;
  std::optional<std::string> content = reader.read_small_file(path);
  return content ? *std::move(content) : unread(reader, path);
}

std::string content_sent(Reader& reader, std::string_view file) {
  // A release with many files must not use up the budget, nor a script's share of it.
  constexpr std::size_t most_bytes = 2_MiB;
  if (reader.memory().bytes_sent >= most_bytes) return unread(reader, file);
  std::string content = content_of(reader, file);
  reader.memory().bytes_sent += content.size();
  return content;
}

}  // namespace hubward::guard
