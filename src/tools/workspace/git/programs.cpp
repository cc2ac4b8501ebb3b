#include "tools/workspace/git/programs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::git {
namespace {

/// A `*` stands for any text.
constexpr auto program_keys = std::to_array<std::string_view>({"core.alternaterefscommand",
                                                               "core.askpass",
                                                               "core.gitproxy",
                                                               "core.hookspath",
                                                               "core.sshcommand",
                                                               "credential.*helper",
                                                               "diff.*.command",
                                                               "diff.*.textconv",
                                                               "diff.external",
                                                               "filter.*.clean",
                                                               "filter.*.process",
                                                               "filter.*.smudge",
                                                               "gpg.*program",
                                                               "gpg.ssh.defaultkeycommand",
                                                               "hook.*",
                                                               "init.templatedir",
                                                               "lfs.customtransfer.*",
                                                               "lfs.extension.*",
                                                               "merge.*.driver",
                                                               "protocol.allow",
                                                               "protocol.ext.allow",
                                                               "remote.*.receivepack",
                                                               "remote.*.uploadpack",
                                                               "remote.*.vcs",
                                                               "trailer.*.cmd",
                                                               "trailer.*.command"});

constexpr auto lfs_commands = std::to_array<std::string_view>(
    {"git-lfs clean -- %f", "git-lfs smudge -- %f", "git-lfs smudge --skip -- %f",
     "git-lfs filter-process", "git-lfs filter-process --skip"});

constexpr auto interpreters = std::to_array<std::string_view>(
    {"bash", "bun", "dash", "deno", "ksh", "node", "perl", "php", "pwsh", "python", "python3",
     "ruby", "sh", "source", "ts-node", "tsx", "zsh"});

constexpr auto command_openers = std::to_array<std::string_view>({"{", "do", "else", "if", "then"});

struct HookManager {
  /// A script that contains this text uses the manager.
  std::string_view keyword;
  /// The names are separated by spaces.
  std::string_view files;
};

constexpr auto hook_managers = std::to_array<HookManager>({
    {"husky", "husky/init.sh .huskyrc .huskyrc.json .huskyrc.js husky.config.js"},
    {"lefthook",
     "lefthook.yml lefthook.yaml lefthook.toml lefthook.json .lefthook.yml .lefthook.yaml "
     ".lefthook.toml .lefthook.json lefthook-local.yml .lefthook-local.yml"},
    {"lint-staged",
     ".lintstagedrc .lintstagedrc.json .lintstagedrc.yml .lintstagedrc.yaml .lintstagedrc.js "
     ".lintstagedrc.cjs .lintstagedrc.mjs lint-staged.config.js lint-staged.config.cjs "
     "lint-staged.config.mjs"},
    {"overcommit", ".overcommit.yml"},
    {"pre-commit run", ".pre-commit-config.yaml"},
    {"hook-impl", ".pre-commit-config.yaml"},
});

bool key_matches(std::string_view key, std::string_view pattern) {
  if (!contains(pattern, '*')) return key == pattern;
  return consume_prefix(key, take_until(pattern, '*')) && key.ends_with(pattern);
}

bool runs_a_program(const ConfigEntry& entry) {
  const auto& [key, value] = entry;
  if (key.starts_with("filter.lfs.") && std::ranges::count(lfs_commands, value) > 0) return false;
  if (key == "core.fsmonitor") return !value.empty() && !parse_boolean(value).has_value();
  if (key.starts_with("alias.") || key_matches(key, "submodule.*.update")) {
    return value.starts_with('!');
  }
  return is_include(entry) ||
         std::ranges::any_of(program_keys, std::bind_front(key_matches, std::string_view(key)));
}

/// What is left of a word once the variable or substitution that starts it is taken off.
std::string_view path_in(std::string_view word) {
  if (const std::size_t computed = word.find_last_of("$)}`~"); computed != std::string_view::npos) {
    word.remove_prefix(computed);
    take_until(word, '/');
  }
  return word;
}

bool starts_interpreter(std::string_view word, std::string_view previous) {
  // As an argument, a dot is the working directory.
  if (word == ".") return previous.empty() || std::ranges::count(command_openers, previous) > 0;
  return std::ranges::count(interpreters, word.substr(word.rfind('/') + 1)) > 0;
}

void add_command_mentions(std::string_view command, std::vector<Mention>& mentions) {
  bool awaits_script = false;
  bool is_in_substitution = false;
  std::string_view previous;
  for (std::string_view word : split(command, ' ')) {
    // In `sh $(dirname $0)/x`, the script comes some words after its interpreter.
    is_in_substitution = (is_in_substitution && !contains(word, '/')) || word.ends_with('$') ||
                         word.starts_with('`');
    while (consume_suffix(word, ")") || consume_suffix(word, "`")) continue;
    if (const std::string_view path = path_in(word); !path.empty() && !path.starts_with('-')) {
      mentions.push_back({std::string(path), awaits_script || path.ends_with(".sh")});
    }
    awaits_script = (awaits_script && (is_in_substitution || word.starts_with('-'))) ||
                    starts_interpreter(word, previous);
    previous = word;
  }
}

void add_mentions(std::string line, std::vector<Mention>& mentions) {
  std::erase_if(line, [](char c) { return c == '"' || c == '\''; });
  std::ranges::replace_if(line, [](char c) { return is_space(c) || contains("=(,<>", c); }, ' ');
  std::ranges::replace_if(line, [](char c) { return contains("&|", c); }, ';');
  for (const std::string_view command : split(line, ';')) add_command_mentions(command, mentions);
}

}  // namespace

bool is_commit_hook(std::string_view name) {
  return std::ranges::count(blocking_hooks, name) + std::ranges::count(nonblocking_hooks, name) > 0;
}

bool is_lfs_hook(std::string_view name, std::string_view text) {
  const bool matches_template =
      (name.starts_with("post-") || name == "pre-push") &&
      consume_prefix(text, "#!/bin/sh\ncommand -v git-lfs >/dev/null 2>&1 || { ") &&
      (consume_prefix(text, R"(printf >&2 "\n%s\n\n" ")") ||
       consume_prefix(text, R"(echo >&2 ")")) &&
      consume_suffix(text, " \"$@\"\n") && consume_suffix(text, name) &&
      consume_suffix(text, "\"; exit 2; }\ngit lfs ");
  // The message differs between versions. It is inert as long as it stays within its quotes.
  return matches_template && is_alnum_or(replace_all(text, "\\n", ""), " '(),-./;");
}

bool is_include(const ConfigEntry& entry) {
  return entry.key == "include.path" || key_matches(entry.key, "includeif.*.path");
}

std::vector<ConfigEntry> program_settings(std::vector<ConfigEntry> entries) {
  std::erase_if(entries, std::not_fn(runs_a_program));
  return entries;
}

std::vector<Mention> files_mentioned(std::string_view script) {
  std::vector<Mention> mentions;
  if (contains(script, '\0')) return mentions;
  for (const auto& [keyword, files] : hook_managers) {
    if (!contains(script, keyword)) continue;
    for (const std::string_view file : split(files, ' ')) {
      mentions.push_back({std::string(file), true});
    }
  }
  while (!script.empty()) {
    std::string_view line = trim(take_line(script));
    if (consume_prefix(line, "#!") || !line.starts_with('#')) {
      add_mentions(std::string(line), mentions);
    }
  }
  return mentions;
}

}  // namespace hubward::git
