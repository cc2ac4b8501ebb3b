#include "frontends/setup/schedule.hpp"

#include <fmt/format.h>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"
#include "frontends/setup/disk.hpp"

namespace hubward::setup {
namespace {

constexpr std::string_view entry_mark = " # hubward watch";
/// Debian's cron accepts no longer command.
constexpr std::size_t max_cron_command = 990;

Path schedule_marker_file(const config::Folders& folders) {
  return folders.state / "watch.scheduled";
}

Result<ProcessResult> crontab(std::string argument, std::string input,
                              const Environment& environment, const Deadline& deadline) {
  if (!find_executable("crontab", environment)) {
    return fail(ErrorKind::not_found, "there is no crontab on the PATH",
                "Install cron, or keep `hubward watch run --every 1h` running.");
  }
  Command command{.argv = {"crontab", std::move(argument)},
                  .environment = environment.for_child({"HOME", "USER", "LOGNAME"}),
                  .input = std::move(input)};
  command.environment.set("LC_ALL", "C");
  return run(command, deadline);
}

/// Returns whether there was an entry before.
Result<bool> replace_entry(std::string_view entry, const Environment& environment,
                           const Deadline& deadline) {
  const ProcessResult listed = TRY(crontab("-l", {}, environment, deadline));
  // After any other failure, writing would wipe out what could not be read.
  if (listed.exit_code != 0 && !contains(listed.stderr_text, "no crontab") &&
      !contains(listed.stderr_text, "No such file")) {
    return fail(ErrorKind::failed,
                fmt::format("the crontab cannot be read: {}", trim(listed.stderr_text)));
  }
  std::string table;
  bool had_one = false;
  for (std::string_view rest = listed.output; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    if (!trim_end(line).ends_with(entry_mark) || trim(line).starts_with('#')) {
      table.append(line) += '\n';
    } else if (!std::exchange(had_one, true)) {
      table += entry;
    }
  }
  if (!had_one) table += entry;
  if (table == listed.output) return had_one;
  const ProcessResult written = TRY(crontab("-", std::move(table), environment, deadline));
  if (written.exit_code != 0)
    return fail(ErrorKind::failed,
                fmt::format("crontab has refused the entry: {}", trim(written.stderr_text)));
  return had_one;
}

/// Any address of a proxy, store or webhook may hold a password or be one.
bool is_safe_for_crontab(std::string_view name, std::string_view value, const Redactor& redactor) {
  return std::ranges::count(secret_variables, name) == 0 && name != "HUBWARD_WEBHOOK_URL" &&
         !redactor.find_secret(value) && !(contains(value, "://") && contains(value, '@'));
}

}  // namespace

Path reports_file(const config::Folders& folders) { return folders.state / "watch.md"; }

Result<Strings> schedule(std::string_view cron, const Context& context) {
  const Redactor redactor(tokens_in(context.environment));
  std::vector<std::pair<std::string, std::string>> variables;
  Strings names = context.setting_env_names();
  for (const std::string_view name :
       split("XDG_CONFIG_HOME XDG_STATE_HOME XDG_DATA_HOME GH_CONFIG_DIR HTTPS_PROXY https_proxy "
             "NO_PROXY no_proxy SSL_CERT_FILE",
             ' ')) {
    names.emplace_back(name);
  }
  // cron's PATH is short, and the credential may come from a program.
  const credentials::Kind kind = context.credential.kind;
  if (kind == credentials::Kind::command || kind == credentials::Kind::gh_login)
    names.emplace_back("PATH");
  for (const std::string& name : names)
    variables.emplace_back(name, context.environment.first_of({name}));
  for (const auto& [setting, value] : context.flags)
    variables.emplace_back(setting->variable, value);

  std::string command = "umask 077; ";
  Strings left_out;
  for (const auto& [name, value] : variables) {
    if (value.empty()) continue;
    if (is_safe_for_crontab(name, value, redactor)) {
      command += fmt::format("{}={} ", name, shell_quote(value));
    } else {
      left_out.push_back(name);
    }
  }
  command += fmt::format("{} watch run --quiet --unmarked >>{} 2>&1",
                         shell_quote(context.program.native()),
                         shell_quote(reports_file(context.folders).native()));
  if (command.find_first_of("%\n\r") != std::string::npos ||
      command.size() + entry_mark.size() > max_cron_command) {
    return fail(ErrorKind::refused,
                "the entry would be too long for cron, or hold a % or a line break",
                "Move settings from variables and flags into config.toml.");
  }
  // The marker comes first, so that uninstall knows of the entry whatever happens next.
  TRY(create_folders(context.folders.state));
  TRY(replace_file(schedule_marker_file(context.folders), cron));
  TRY(replace_entry(fmt::format("{} {}{}\n", cron, command, entry_mark), context.environment,
                    context.deadline));
  return left_out;
}

Result<bool> unschedule(const Environment& environment, const config::Folders& folders,
                        const Deadline& deadline) {
  const bool had_one =
      find_executable("crontab", environment) && TRY(replace_entry({}, environment, deadline));
  TRY(remove_tree(schedule_marker_file(folders)));
  return had_one;
}

std::optional<Outcome> uninstall_schedule(const Environment& environment,
                                          const config::Folders& folders, const Deadline& deadline,
                                          Mode mode) {
  if (!is_present(schedule_marker_file(folders))) return std::nullopt;
  Outcome outcome{"schedule", "The watch's schedule"};
  if (const Result<bool> done =
          mode == Mode::apply ? unschedule(environment, folders, deadline) : true;
      done) {
    outcome.changes.push_back(
        {"crontab", "change", fmt::format("- the line that ends in{}\n", entry_mark)});
  } else {
    outcome.error = done.error();
  }
  return outcome;
}

}  // namespace hubward::setup
