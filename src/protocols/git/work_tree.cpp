#include "protocols/git/work_tree.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"

namespace hubward::git {
namespace {

/// These are `git rev-parse --local-env-vars`, and others that choose what git works on.
constexpr auto repository_variables =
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

bool is_repository_variable(std::string_view name) {
  return std::ranges::count(repository_variables, name) > 0 ||
         name.starts_with("GIT_CONFIG_KEY_") || name.starts_with("GIT_CONFIG_VALUE_") ||
         name.ends_with("_PATHSPECS");
}

Result<WorkTree> locate_work_tree(const Path& directory, const Environment& environment,
                                  const Deadline& deadline) {
  // The runner's own hooksPath would hide the repository's.
  Runner runner(Profile::user_environment, directory, environment);
  runner.config.clear();
  Result<std::string> output =
      runner.run({{"rev-parse", "--git-path", "hooks/pre-commit", "--path-format=absolute",
                   "--show-toplevel", "--git-dir", "--git-common-dir"}},
                 deadline);
  if (!output && output.error().kind == ErrorKind::failed) {
    return fail(
        ErrorKind::not_found,
        fmt::format("git finds no work tree at {}: {}", directory.native(), output.error().cause),
        "Set directory to a folder of the checkout.");
  }
  const std::string text = TRY(std::move(output));
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines.size() != 4) {
    return fail(ErrorKind::failed, "cannot parse the output of git rev-parse",
                "This needs git 2.31 or later, and a repository whose path has no line break.");
  }
  return WorkTree{{.top = lines[1], .git_dir = lines[2], .common_dir = lines[3]},
                  (directory / lines[0]).parent_path(),
                  environment,
                  deadline};
}

}  // namespace

Environment work_tree_environment(const Environment& user, const Redactor& redactor) {
  std::vector<std::string> entries = user.entries();
  std::erase_if(entries, [&](std::string_view entry) {
    const std::string_view name = entry.substr(0, entry.find('='));
    return std::ranges::count(secret_variables, name) > 0 ||
           redactor.contains_own_credential(entry) || is_repository_variable(name);
  });
  Environment environment(std::move(entries));
  environment.set("PATH", environment.for_child({}).first_of({"PATH"}));
  // The terminal that GPG_TTY names belongs to the agent.
  for (const char* name : {"GIT_ASKPASS", "SSH_ASKPASS", "GPG_TTY"}) environment.unset(name);
  environment.set("SSH_ASKPASS_REQUIRE", "never");
  environment.set("GIT_TERMINAL_PROMPT", "0");
  environment.set("GIT_EDITOR", ":");
  environment.set("GIT_PAGER", "cat");
  return environment;
}

Result<WorkTree> WorkTree::find(const Path& directory, const Environment& environment,
                                const Deadline& deadline) {
  WorkTree seen = TRY(locate_work_tree(directory, environment, deadline));
  if (seen.top == directory) return seen;
  // Later commands run at the top, where core.worktree could make git find another repository.
  Result<WorkTree> from_top = locate_work_tree(seen.top, environment, deadline);
  if (!from_top && from_top.error().interrupted()) return from_top;
  if (from_top && from_top->git_dir == seen.git_dir && from_top->top == seen.top) return from_top;
  return fail(ErrorKind::refused,
              fmt::format("core.worktree in {} names {}, which does not lead back to it",
                          seen.git_dir.native(), seen.top.native()),
              "Ask the user to commit there.");
}

Runner WorkTree::runner() const {
  Runner runner(Profile::user_environment, top, environment);
  // Part of a split index would be written into the repository, whichever index is in use.
  runner.config.push_back({"core.splitIndex", "false"});
  std::ranges::copy(config, std::back_inserter(runner.config));
  return runner;
}

Result<std::string> WorkTree::run(const Strings& arguments, std::string input) const {
  return runner().run({.arguments = arguments, .input = std::move(input)}, deadline);
}

Result<std::string> WorkTree::run_line(const Strings& arguments) const {
  const std::string output = TRY(run(arguments));
  return output.substr(0, output.find('\n'));
}

WorkTree WorkTree::with(std::string_view variable, const Path& value) const {
  WorkTree changed = *this;
  changed.environment.set(variable, value.native());
  return changed;
}

}  // namespace hubward::git
