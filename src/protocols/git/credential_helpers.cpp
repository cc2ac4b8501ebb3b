#include "protocols/git/credential_helpers.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include "base/ancestry.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "protocols/git/address.hpp"

namespace hubward::git {
namespace {

/// "" if the process is no git.
std::string_view git_command_of(std::span<const std::string> argv) {
  if (argv.empty() || Path(argv.front()).filename() != "git") return {};
  for (std::size_t i = 1; i < argv.size(); ++i) {
    if (!argv[i].starts_with('-')) return argv[i];
    if (argv[i] == "-c" || argv[i] == "-C" || argv[i] == "--git-dir" || argv[i] == "--work-tree")
      ++i;
  }
  return {};
}

bool stores_nothing(std::string_view helper) {
  return contains(helper, "auth git-credential") ||
         (contains(helper, "hubward") && contains(helper, " git-credential"));
}

}  // namespace

CredentialQuery parse_credential_query(std::string_view text) {
  CredentialQuery query;
  for (std::string_view line = take_line(text); !line.empty(); line = take_line(text)) {
    const std::string_view key = take_until(line, '=');
    query.emplace(key, line);
  }
  return query;
}

bool is_asked_by_a_push() {
  // A shell, git's helper for http, perhaps Git LFS and its hook, and the gits in between.
  constexpr int most_levels = 8;
  std::optional<Ancestor> process = Ancestor::of(getppid());
  for (int level = 0; process && level < most_levels; ++level) {
    const std::string_view command = git_command_of(process->argv);
    if (command == "push") return true;
    if (command == "fetch" || command == "clone" || command == "ls-remote") return false;
    process = Ancestor::of(process->parent);
  }
  return false;
}

Result<std::vector<std::string>> storing_helpers(std::string_view origin,
                                                 const Environment& environment,
                                                 const Deadline& deadline) {
  std::error_code deleted;
  const ProcessResult listed = TRY(
      run({.argv = {"git", "config", "--null", "--get-regexp", R"(^credential\.(.*\.)?helper$)"},
           .directory = "/" / std::filesystem::current_path(deleted),
           .environment = environment},
          deadline));
  if (listed.exit_code > 1) {
    return fail(ErrorKind::failed,
                fmt::format("git cannot read its settings: {}", trim(listed.diagnostics)));
  }
  std::vector<std::string> helpers;
  for (std::string_view helper : split(listed.output, '\0')) {
    std::string_view scope = take_until(helper, '\n');
    consume_prefix(scope, "credential.");
    consume_suffix(scope, "helper");
    consume_suffix(scope, ".");
    const bool is_certain = scope.empty() || scope == origin || scope == fmt::format("{}/", origin);
    const std::string pattern = host_of(scope);
    // A scope may also have a wildcard, a path or a user. In doubt a helper counts, and a reset
    // not.
    if (!is_certain && !pattern.empty() &&
        fnmatch(pattern.c_str(), host_of(origin).c_str(), 0) != 0) {
      continue;
    }
    if (helper.empty() && is_certain) helpers.clear();
    if (!helper.empty() && !stores_nothing(helper)) helpers.emplace_back(helper);
  }
  return helpers;
}

}  // namespace hubward::git
