#include "protocols/git/work_tree.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"

namespace hubward::git {
namespace {

/// Those of `git rev-parse --local-env-vars`, and others that say what git is to work on.
constexpr auto binding_variables =
    std::to_array<std::string_view>({"GIT_ALTERNATE_OBJECT_DIRECTORIES",
                                     "GIT_ATTR_SOURCE",
                                     "GIT_COMMON_DIR",
                                     "GIT_CONFIG",
                                     "GIT_CONFIG_COUNT",
                                     "GIT_CONFIG_PARAMETERS",
                                     "GIT_DIR",
                                     "GIT_GRAFT_FILE",
                                     "GIT_IMPLICIT_WORK_TREE",
                                     "GIT_INDEX_FILE",
                                     "GIT_INTERNAL_SUPER_PREFIX",
                                     "GIT_NAMESPACE",
                                     "GIT_NO_REPLACE_OBJECTS",
                                     "GIT_OBJECT_DIRECTORY",
                                     "GIT_PREFIX",
                                     "GIT_QUARANTINE_PATH",
                                     "GIT_REFLOG_ACTION",
                                     "GIT_REPLACE_REF_BASE",
                                     "GIT_SHALLOW_FILE",
                                     "GIT_WORK_TREE"});

bool binds_git(std::string_view name) {
  return std::ranges::count(binding_variables, name) > 0 || name.starts_with("GIT_CONFIG_KEY_") ||
         name.starts_with("GIT_CONFIG_VALUE_") || name.ends_with("_PATHSPECS");
}

Result<WorkTree> locate_work_tree(const Path& directory, const Environment& environment,
                                  const Deadline& deadline) {
  const Command command{
      .argv = {"git", "rev-parse", "--git-path", "hooks/pre-commit", "--path-format=absolute",
               "--show-toplevel", "--git-dir", "--git-common-dir"},
      .directory = directory,
      .environment = environment};
  Result<std::string> output = output_of(command, deadline);
  if (!output && output.error().fault == ErrorKind::failed) {
    return fail(
        ErrorKind::not_found,
        fmt::format("git finds no work tree at {}: {}", directory.native(), output.error().cause),
        "Set directory to a folder of the checkout.");
  }
  const std::string text = TRY(std::move(output));
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines.size() != 4) {
    return fail(ErrorKind::failed, "git's account of the repository cannot be read",
                "It takes git 2.31 or later, and a repository whose path holds no line break.");
  }
  return WorkTree{{.top = lines[1], .own = lines[2], .common = lines[3]},
                  (directory / lines[0]).parent_path(),
                  environment,
                  deadline};
}

/// `git config`, free of the settings that `plumbing` adds.
Result<std::string> list_settings(const WorkTree& tree, const Words& options) {
  Command command{.argv = {"git", "config", "--list", "--null"},
                  .directory = tree.top,
                  .environment = tree.environment};
  std::ranges::copy(options, std::back_inserter(command.argv));
  return output_of(command, tree.deadline);
}

}  // namespace

Environment environment_for_work(const Environment& user, const Redactor& redactor) {
  std::vector<std::string> entries = user.entries();
  std::erase_if(entries, [&](std::string_view entry) {
    const std::string_view name = entry.substr(0, entry.find('='));
    return std::ranges::count(secret_variables, name) > 0 || redactor.holds_own_credential(entry) ||
           binds_git(name);
  });
  Environment environment(std::move(entries));
  environment.set("PATH", environment.for_child({}).first_of({"PATH"}));
  // The terminal that GPG_TTY names belongs to the agent's host.
  for (const char* name : {"GIT_ASKPASS", "SSH_ASKPASS", "GPG_TTY"}) environment.unset(name);
  environment.set("SSH_ASKPASS_REQUIRE", "never");
  environment.set("GIT_TERMINAL_PROMPT", "0");
  environment.set("GIT_EDITOR", ":");
  environment.set("GIT_PAGER", "cat");
  return environment;
}

Result<std::string> output_of(const Command& command, const Deadline& deadline) {
  ProcessResult finished = TRY(run(command, deadline));
  if (finished.exit_code == 0) return std::move(finished.output);
  const std::string_view said = trim(finished.diagnostics);
  return fail(ErrorKind::failed, said.empty()
                                     ? fmt::format("git ended with code {}", finished.exit_code)
                                     : std::string(said));
}

Result<WorkTree> WorkTree::find(const Path& directory, const Environment& environment,
                                const Deadline& deadline) {
  WorkTree seen = TRY(locate_work_tree(directory, environment, deadline));
  if (seen.top == directory) return seen;
  // All else runs at the top. With core.worktree, git could find another repository there.
  Result<WorkTree> from_top = locate_work_tree(seen.top, environment, deadline);
  if (!from_top && from_top.error().interrupted()) return from_top;
  if (from_top && from_top->own == seen.own && from_top->top == seen.top) return from_top;
  return fail(ErrorKind::refused,
              fmt::format("core.worktree in {} names {}, which does not lead back to it",
                          seen.own.native(), seen.top.native()),
              "Ask the user to commit there.");
}

Result<std::vector<Path>> WorkTree::settings_files() const {
  const std::string listing = TRY(list_settings(*this, {"--show-origin", "--name-only"}));
  std::vector<Path> files;
  for (std::string_view rest = listing; !rest.empty(); take_until(rest, '\0')) {
    std::string_view origin = take_until(rest, '\0');
    if (consume_prefix(origin, "file:") && (files.empty() || files.back() != top / origin)) {
      files.push_back(top / origin);
    }
  }
  return files;
}

Result<std::vector<ConfigEntry>> WorkTree::settings_in(const Path& file) const {
  const std::string listing = TRY(list_settings(*this, {"--no-includes", "--file", file}));
  std::vector<ConfigEntry> entries;
  for (std::string_view entry : split(listing, '\0')) {
    const bool has_value = contains(entry, '\n');
    const std::string_view key = take_until(entry, '\n');
    entries.push_back({std::string(key), std::string(has_value ? entry : "true")});
  }
  return entries;
}

Command WorkTree::plumbing(const Words& arguments) const {
  // Part of a split index would be written into the repository, whichever index is in use.
  Command command{.argv = {"git", "--literal-pathspecs", "--no-replace-objects", "-c",
                           "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c",
                           "core.splitIndex=false", "-c", "hook.post-index-change.enabled=false",
                           "-c", "hook.reference-transaction.enabled=false"},
                  .directory = top,
                  .environment = environment};
  std::ranges::copy(arguments, std::back_inserter(command.argv));
  command.environment.set("GIT_ALLOW_PROTOCOL", "");
  command.environment.set("GIT_OPTIONAL_LOCKS", "0");
  return command;
}

Result<std::string> WorkTree::ask(const Words& arguments, std::string input) const {
  Command command = plumbing(arguments);
  command.input = std::move(input);
  return output_of(command, deadline);
}

Result<std::string> WorkTree::ask_line(const Words& arguments) const {
  const std::string output = TRY(ask(arguments));
  return output.substr(0, output.find('\n'));
}

WorkTree WorkTree::with(std::string_view variable, const Path& value) const {
  WorkTree changed = *this;
  changed.environment.set(variable, value.native());
  return changed;
}

}  // namespace hubward::git
