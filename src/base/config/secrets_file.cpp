#include "base/config/secrets_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/trusted_files.hpp"
#include "base/unicode.hpp"

namespace hubward::config {
namespace {

constexpr std::size_t max_secrets_file_bytes = 256_KiB;

/// Returns nothing if a quote is not closed.
std::optional<std::string_view> unquoted(std::string_view value) {
  if (value.starts_with('"') || value.starts_with('\'')) {
    const std::size_t end = value.find(value.front(), 1);
    if (end == std::string_view::npos) return std::nullopt;
    return trim(value.substr(1, end - 1));
  }
  return trim(take_until(value, '#'));
}

Result<std::string_view> value_for(std::string_view key, std::string_view text,
                                   std::string_view file) {
  std::string_view found;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = trim(take_line(text));
    std::string_view name = trim(take_until(line, '='));
    if (name.starts_with("export ") || name.starts_with("export\t")) {
      name = trim(name.substr(name.find_first_of(" \t")));
    }
    if (!equal_ignoring_case(name, key)) continue;
    const std::optional<std::string_view> value = unquoted(trim(line));
    if (!value) {
      return fail(ErrorKind::usage, fmt::format("{}:{}: the quote is not closed", file, number),
                  fmt::format("Write {}=TOKEN on one line.", key));
    }
    if (value->empty()) continue;
    // A shell would take the last, and Agent Zero the first.
    if (!found.empty() && found != *value) {
      return fail(ErrorKind::usage, fmt::format("{}:{}: {} has a second value", file, number, key),
                  "Remove the line that is out of date.");
    }
    found = *value;
  }
  return found;
}

}  // namespace

Result<std::optional<NamedSecret>> find_secret(std::string_view text,
                                               std::span<const std::string> keys,
                                               std::string_view file) {
  if (contains(text, '\0')) {
    return fail(ErrorKind::usage, fmt::format("{} is not UTF-8 text; it may be UTF-16", file),
                "Save it as UTF-8.");
  }
  const std::string lines =
      replace_all(replace_all(without_byte_order_mark(text), "\r\n", "\n"), "\r", "\n");
  for (const std::string& key : keys) {
    const std::string_view value = TRY(value_for(key, lines, file));
    if (!value.empty()) return NamedSecret{key, Secret(std::string(value))};
  }
  return std::nullopt;
}

Result<std::optional<NamedSecret>> read_secret(const Path& file,
                                               std::span<const std::string> keys) {
  const std::string text = TRY(read_trusted_file(file, max_secrets_file_bytes, geteuid()));
  return find_secret(text, keys, file.native());
}

Path gh_hosts_file(const Folders& folders, const Environment& environment) {
  const Path named = environment.first_of({"GH_CONFIG_DIR"});
  return (named.is_absolute() ? named : folders.config.parent_path() / "gh") / "hosts.yml";
}

}  // namespace hubward::config
