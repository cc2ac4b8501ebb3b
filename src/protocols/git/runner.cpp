#include "protocols/git/runner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/git/variables.hpp"

namespace hubward::git {
namespace {

std::vector<ConfigEntry> inert_config() {
  return {{"core.hooksPath", "/dev/null"},
          {"core.fsmonitor", "false"},
          {"core.attributesFile", "/dev/null"},
          {"core.excludesFile", "/dev/null"},
          {"credential.helper", ""},
          {"gc.autoDetach", "false"},
          {"submodule.recurse", "false"},
          {"core.protectHFS", "true"}};
}

/// git's lines of diagnostics. It redraws a progress line by ending it with a carriage return.
std::vector<std::string_view> lines_of(std::string_view diagnostics) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(diagnostics, '\n')) {
    for (const std::string_view drawn : split(line, '\r')) lines.push_back(trim(drawn));
  }
  return lines;
}

bool is_progress(std::string_view line) {
  return contains(line, "% (") || contains(line, "Enumerating objects:") ||
         line.starts_with("remote: Total ");
}

void report_progress(std::string_view diagnostics, const Notify& progress) {
  const std::vector<std::string_view> lines = lines_of(diagnostics);
  // What the other side says is not passed on.
  if (!lines.empty() && lines.back().starts_with("Receiving objects:")) progress(lines.back());
}

std::string complaint(const ProcessResult& finished) {
  std::vector<std::string_view> lines = lines_of(finished.diagnostics);
  std::erase_if(lines, [](std::string_view line) { return line.empty() || is_progress(line); });
  if (lines.empty()) return fmt::format("git ended with code {}", finished.exit_code);
  return abridged(fmt::to_string(fmt::join(lines, " ")), 300);
}

}  // namespace

Runner::Runner(Path work_tree, const Environment& environment)
    : work_tree_(std::move(work_tree)),
      environment_(environment.for_child({"TMPDIR", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH"})) {
  environment_.set("GIT_DIR", (work_tree_ / ".git").native());
  environment_.set("GIT_WORK_TREE", work_tree_.native());
  // With no HOME at all, curl would look up the account's, and send passwords from its .netrc.
  environment_.set("HOME", "/dev/null");
  environment_.set("GIT_CONFIG_NOSYSTEM", "1");
  environment_.set("GIT_ATTR_NOSYSTEM", "1");
  environment_.set("GIT_NO_REPLACE_OBJECTS", "1");
  environment_.set("GIT_OPTIONAL_LOCKS", "0");
  environment_.set("GIT_TERMINAL_PROMPT", "0");
  environment_.set("LC_ALL", "C");
}

Result<std::string> Runner::run(Invocation invocation, const Deadline& deadline) const {
  Command command{.argv = std::move(invocation.arguments),
                  .directory = work_tree_,
                  .inherited = std::move(invocation.locks),
                  .on_output = std::move(invocation.on_output)};
  command.argv.insert(command.argv.begin(), "git");
  std::vector<ConfigEntry> settings = inert_config();
  for (auto& [key, value] : invocation.config)
    settings.push_back({std::move(key), std::move(value)});
  command.environment = environment_with(environment_, invocation.variables, settings);
  command.environment.set("GIT_ALLOW_PROTOCOL", invocation.protocol);
  if (invocation.progress) {
    command.on_diagnostics = [&](std::string_view piece) {
      report_progress(piece, invocation.progress);
    };
  }

  ProcessResult finished = TRY(hubward::run(command, deadline));
  if (finished.exit_code != 0) return fail(ErrorKind::failed, complaint(finished));
  return std::move(finished.output);
}

}  // namespace hubward::git
