#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/setup/config_edit/format.hpp"
#include "frontends/setup/config_edit/lines.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::setup {
namespace {

struct GitLine {
  /// The span includes continuation lines.
  Span span;
  bool has_header = false;
  bool has_entry = false;
};

/// Returns the lines that are not blank.
std::vector<GitLine> git_lines(std::string_view text) {
  std::vector<GitLine> lines;
  for (std::string_view rest = without_byte_order_mark(text); !rest.empty();) {
    const std::size_t begin = text.size() - rest.size();
    std::string_view part = take_line(rest);
    if (trim(part).empty()) continue;
    GitLine line{.has_header = trim(part).starts_with('['),
                 .has_entry = !git::parse_config(part).empty()};
    while (line.has_entry && (part.size() - (part.find_last_not_of('\\') + 1)) % 2 == 1) {
      part = take_line(rest);
    }
    line.span = {begin, text.size() - rest.size()};
    lines.push_back(line);
  }
  return lines;
}

/// Returns the size of `lines` if there is no such entry.
std::size_t line_of_entry(const std::vector<GitLine>& lines, const KeyPath& path) {
  std::size_t index = 0;
  for (auto skipped = std::get<std::size_t>(path.front()); index < lines.size(); ++index) {
    if (lines[index].has_entry && skipped-- == 0) break;
  }
  return index;
}

std::string git_escaped(std::string_view text) {
  return replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
}

std::string entry_line(std::string_view key, std::string_view value) {
  const bool needs_quotes = value.find_first_of("#;") != std::string_view::npos ||
                            contains(value, "  ") || trim(value) != value;
  const std::string_view quote = needs_quotes ? "\"" : "";
  return fmt::format("\t{} ={}{}{}{}", key.substr(key.rfind('.') + 1), value.empty() ? "" : " ",
                     quote, git_escaped(value), quote);
}

Result<Json> read_git(std::string_view text) {
  Json entries = Json::array();
  for (const auto& [key, value] : git::parse_config(text)) {
    entries.push_back({{"key", key}, {"value", value}});
  }
  return entries;
}

/// Supports only keys with a subsection.
void put_git(Patch& patch, const KeyPath& path, const Json& entry) {
  const std::string_view key = string_at(entry, "key");
  const std::string line = entry_line(key, string_at(entry, "value"));
  const std::vector<GitLine> lines = git_lines(patch.text());
  if (const std::size_t index = line_of_entry(lines, path); index < lines.size()) {
    patch.replace(lines[index].span, line + std::string(patch.line_break()));
    return;
  }
  // The last section may be the right one already.
  const auto continued = git::parse_config(patch.text() + '\n' + line);
  if (!continued.empty() && continued.back().key == key) {
    insert_lines(patch, patch.text().size(), line);
    return;
  }
  std::string_view subsection = key.substr(0, key.rfind('.'));
  const std::string_view section = take_until(subsection, '.');
  append_section(patch, fmt::format("[{} \"{}\"]\n{}", section, git_escaped(subsection), line));
}

void erase_git(Patch& patch, const KeyPath& path) {
  const std::vector<GitLine> lines = git_lines(patch.text());
  const std::size_t index = line_of_entry(lines, path);
  if (index == lines.size() || lines[index].has_header) return;
  patch.erase(lines[index].span);
  const bool was_first = index > 0 && lines[index - 1].has_header && !lines[index - 1].has_entry;
  const bool was_last = std::ranges::none_of(
      std::span(lines).subspan(index + 1) |
          std::views::take_while([](const GitLine& line) { return !line.has_header; }),
      &GitLine::has_entry);
  if (was_first && was_last) erase_header(patch, lines[index - 1].span);
}

}  // namespace

constexpr Format git_format{.name = "git", .read = read_git, .put = put_git, .erase = erase_git};

}  // namespace hubward::setup
