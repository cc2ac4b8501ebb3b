#include "protocols/git/config_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::git {
namespace {

char take_byte(std::string_view& text) {
  if (text.empty()) return '\n';
  if (text.starts_with("\r\n")) text.remove_prefix(1);
  const char c = text.front();
  text.remove_prefix(1);
  return c;
}

/// Consumes a section header from after its `[` through its `]`.
std::string take_section(std::string_view& text) {
  const std::string_view name = text.substr(0, text.find_first_of("] \t\n"));
  text.remove_prefix(name.size());
  std::string section = lowered(name);
  while (consume_prefix(text, " ") || consume_prefix(text, "\t")) continue;
  if (consume_prefix(text, "\"")) {
    section += '.';
    for (char c = take_byte(text); c != '"' && c != '\n'; c = take_byte(text)) {
      section += c == '\\' ? take_byte(text) : c;
    }
  }
  consume_prefix(text, "]");
  return section;
}

std::string take_value(std::string_view& text) {
  std::string value;
  std::size_t blanks = 0;
  bool is_quoted = false;
  for (char c = take_byte(text); c != '\n'; c = take_byte(text)) {
    if (!is_quoted && (c == '#' || c == ';')) {
      take_line(text);
      break;
    }
    if (!is_quoted && is_space(c)) {
      if (!value.empty()) ++blanks;
      continue;
    }
    value.append(std::exchange(blanks, 0), ' ');
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (c != '\\') {
      value += c;
    } else if (const char escaped = take_byte(text); escaped != '\n') {
      const std::size_t letter = std::string_view("ntb").find(escaped);
      value += letter == std::string_view::npos ? escaped : "\n\t\b"[letter];
    }
  }
  return value;
}

/// Returns the path that a file such as `.git` or `commondir` points to.
std::optional<Path> read_path_file(const Path& file, std::string_view label) {
  const Result<std::string> text = read_named_file(file, 4_KiB);
  std::string_view target = text ? trim(*text) : "";
  if (!consume_prefix(target, label) || target.empty()) return std::nullopt;
  return (file.parent_path() / trim(target)).lexically_normal();
}

}  // namespace

std::vector<ConfigEntry> parse_config(std::string_view text) {
  std::vector<ConfigEntry> entries;
  std::string section;
  for (text = trim(without_byte_order_mark(text)); !text.empty(); text = trim(text)) {
    if (consume_prefix(text, "[")) {
      section = take_section(text);
    } else if (!is_letter(text.front())) {
      take_line(text);
    } else {
      const std::string_view name = text.substr(0, text.find_first_of("= \t\r\n#;"));
      text.remove_prefix(std::min(text.find_first_not_of(" \t", name.size()), text.size()));
      entries.push_back(
          {section + '.' + lowered(name), consume_prefix(text, "=") ? take_value(text) : "true"});
    }
  }
  return entries;
}

std::string format_config(std::span<const ConfigEntry> entries) {
  const auto escaped = [](std::string_view text) {
    return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
  };
  std::string text;
  std::string_view current;
  for (const auto& [key, value] : entries) {
    const std::string_view section = std::string_view(key).substr(0, key.rfind('.'));
    if (section != current) {
      std::string_view subsection = section;
      text.append("[").append(take_until(subsection, '.'));
      text += contains(section, '.') ? " \"" + escaped(subsection) + "\"]\n" : "]\n";
    }
    current = section;
    text += '\t' + key.substr(key.rfind('.') + 1) + " = \"" + escaped(value) + "\"\n";
  }
  return text;
}

std::string_view last_value(std::span<const ConfigEntry> entries, std::string_view key) {
  const auto found = std::ranges::find(entries.rbegin(), entries.rend(), key, &ConfigEntry::key);
  return found != entries.rend() ? std::string_view(found->value) : "";
}

std::string canonical_key(std::string_view key) {
  const std::size_t first = key.find('.');
  const std::size_t last = key.rfind('.');
  if (first == last) return lowered(key);
  return lowered(key.substr(0, first)).append(key.substr(first, last - first)) +
         lowered(key.substr(last));
}

bool is_true(std::string_view value) { return parse_boolean(value).value_or(!value.empty()); }

std::vector<std::string> split_alias(std::string_view text) {
  std::vector<std::string> words;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    std::string& word = words.emplace_back();
    for (char quote = 0; !text.empty() && (quote != 0 || !is_space(text.front()));) {
      const char c = take_byte(text);
      if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
        quote = c == quote ? '\0' : c;
      } else {
        word += c == '\\' && quote != '\'' ? take_byte(text) : c;
      }
    }
  }
  return words;
}

std::optional<GitFolder> open_git_folder(const Path& dot_git) {
  Path git_dir =
      is_present(dot_git / "HEAD") ? dot_git : read_path_file(dot_git, "gitdir:").value_or("");
  if (git_dir.empty()) return std::nullopt;
  Path common_dir = read_path_file(git_dir / "commondir", "").value_or(git_dir);
  return GitFolder{.git_dir = std::move(git_dir), .common_dir = std::move(common_dir)};
}

std::optional<GitFolder> find_git_folder(const Path& directory) {
  for (Path folder = directory;; folder = folder.parent_path()) {
    if (std::optional<GitFolder> found = open_git_folder(folder / ".git")) {
      found->top = folder;
      return found;
    }
    if (is_present(folder / "objects") && is_present(folder / "HEAD")) {
      return open_git_folder(folder);
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

std::vector<Path> linked_work_trees(const GitFolder& repository) {
  std::vector<Path> tops;
  const Path folder = repository.common_dir / "worktrees";
  for (const std::string& name : list_folder(folder).value_or(std::vector<std::string>())) {
    if (const auto dot_git = read_path_file(folder / name / "gitdir", ""))
      tops.push_back(dot_git->parent_path());
  }
  return tops;
}

}  // namespace hubward::git
