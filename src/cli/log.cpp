#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/log_row.hpp"
#include "cli/summary_text.hpp"
#include "cli/times.hpp"
#include "enforce/policy/repo_filter.hpp"
#include "frontends/summary/summary.hpp"
#include "protocols/github/host.hpp"
#include "store/audit/verifier.hpp"

namespace hubward::cli::log {
namespace {

using Predicate = std::function<bool(const store::AuditEntry&)>;

constexpr std::size_t default_limit = 50;
constexpr std::size_t max_warnings = 10;

bool matches_pattern(const std::string& pattern, const std::string& name) {
  return fnmatch(lowered(pattern).c_str(), lowered(name).c_str(), 0) == 0;
}

struct Filter {
  std::string_view flag;
  std::string store::AuditEntry::* member;
  /// The choices are empty if the flag takes a pattern.
  std::string_view choices;

  [[nodiscard]] bool matches(const store::AuditEntry& entry, const std::string& given) const {
    const auto matches_name = [&](const std::string& name) {
      if (name.empty()) return false;
      return member == &store::AuditEntry::repository ? policy::matches_repository(given, name)
                                                      : matches_pattern(given, name);
    };
    return matches_name(entry.*member) || (member == &store::AuditEntry::rule &&
                                           std::ranges::any_of(entry.bypassed, matches_name));
  }
};

constexpr auto filters = std::to_array<Filter>({
    {"--caller", &store::AuditEntry::caller},
    {"--tool", &store::AuditEntry::tool},
    {"--repository", &store::AuditEntry::repository},
    {"--verdict", &store::AuditEntry::verdict, "allow nudge ask deny"},
    {"--rule", &store::AuditEntry::rule},
    {"--outcome", &store::AuditEntry::outcome, "done failed uncertain refused held unknown"},
});

Result<Predicate> predicate_from_args(const ParsedArgs& args) {
  std::vector<Predicate> predicates;
  if (args.has("--since")) {
    const Time since = TRY(parse_since(args.value("--since")));
    predicates.emplace_back(
        [since](const store::AuditEntry& entry) { return entry.time >= since; });
  }
  for (const Filter& filter : filters) {
    std::vector<std::string> values = args.values(filter.flag);
    for (std::string& value : values) {
      if (!filter.choices.empty())
        value = TRY(config::parse_choice(filter.choices, value, filter.flag));
    }
    if (values.empty()) continue;
    predicates.emplace_back([&filter, values](const store::AuditEntry& entry) {
      return std::ranges::any_of(
          values, [&](const std::string& value) { return filter.matches(entry, value); });
    });
  }
  return Predicate([predicates](const store::AuditEntry& entry) {
    return std::ranges::all_of(predicates,
                               [&](const Predicate& predicate) { return predicate(entry); });
  });
}

Result<std::size_t> limit_of(App& app) {
  if (!app.args.has("--limit")) return app.terminal.is_interactive() ? default_limit : 0;
  const std::string given = app.args.value("--limit");
  const std::int64_t limit = parse_integer(given).value_or(-1);
  if (limit >= 0) return static_cast<std::size_t>(limit);
  return fail(ErrorKind::usage, fmt::format("--limit cannot be \"{}\"", abridged(given)),
              "Give a number of calls, or 0 for all.");
}

Result<Exit> list(App& app, const Path& file) {
  Terminal& terminal = app.terminal;
  store::AuditQuery query;
  query.matches = TRY(predicate_from_args(app.args));
  query.limit = TRY(limit_of(app));
  const bool as_json = app.args.has("--json");
  const auto show = [&](const store::AuditedCall& call) -> Result<> {
    if (app.interruption.stop_requested()) return fail(ErrorKind::cancelled, "interrupted");
    if (!as_json) terminal.print(log_row(call));
    if (as_json && !call.line.empty()) terminal.print(call.line);
    if (as_json && !call.closing_line.empty()) terminal.print(call.closing_line);
    return {};
  };
  std::size_t warnings = 0;
  const auto warn = [&](std::string_view message) {
    if (++warnings <= max_warnings) terminal.warn(message);
  };
  const std::size_t shown = TRY(store::read_audit_log(file, query, show, warn));
  if (warnings > max_warnings) {
    terminal.warn(fmt::format("in total, {} could not be read", pluralize(warnings, "line")));
  }
  if (!terminal.is_interactive()) return Exit::done;
  if (shown == 0) terminal.note(fmt::format("no calls to show in {}", file.native()));
  if (shown == default_limit && !app.args.has("--limit")) {
    terminal.note(fmt::format("these are the last {}; `-n 0` shows all", default_limit));
  }
  return Exit::done;
}

Result<Exit> summarize(App& app, const config::Folders& folders) {
  if (app.args.has("--limit")) return fail(ErrorKind::usage, "--summary does not go with --limit");
  const Time since = TRY(parse_since(app.args.value("--since", "24h")));
  const Predicate is_wanted = TRY(predicate_from_args(app.args));
  const Result<github::Host> host =
      github::Host::parse(config::load_settings_leniently(folders, app.environment).settings.host);
  summary::Summary summary(host ? host->web.origin() : "https://github.com");
  const store::AuditQuery query{
      .matches =
          [&](const store::AuditEntry& entry) { return entry.time >= since && is_wanted(entry); },
      .since = since};
  TRY(store::read_audit_log(
      folders.audit_file(), query,
      [&](const store::AuditedCall& call) {
        summary.add(call.entry);
        return Result<>();
      },
      app.warn()));
  if (app.args.has("--json")) {
    app.terminal.print(to_text(summary.as_json()));
  } else {
    print_summary(app.terminal, summary.as_json(), since);
  }
  return Exit::done;
}

Result<Exit> verify(App& app, const Path& file) {
  if (app.args.given.size() > 1) {
    return fail(ErrorKind::usage, "--verify checks the whole log", "Leave out the other options.");
  }
  const store::AuditVerification found =
      TRY(store::verify_audit_log(file, [&](std::string_view text) { app.terminal.print(text); }));
  if (found.breaks > 0) {
    return fail(ErrorKind::failed,
                fmt::format("the audit log has {}", pluralize(found.breaks, "break")),
                fmt::format("To start afresh, move {}.* to another folder while no agent runs.",
                            (file.parent_path() / file.stem()).native()));
  }
  if (found.lines == 0) {
    app.terminal.print(fmt::format("OK: nothing is logged in {}", file.native()));
    return Exit::done;
  }
  app.terminal.print(fmt::format(
      "OK: {} in {}{}; head {}", pluralize(found.lines, "line"), pluralize(found.files, "file"),
      found.torn == 0 ? "" : fmt::format(", {} cut short", found.torn), found.head));
  return Exit::done;
}

Result<Exit> run(App& app) {
  // The settings are not read, so that an error in them cannot hide the log.
  if (const auto& settings = app.args.settings; !settings.empty()) {
    const std::string_view flag = settings.front().setting->flag;
    return fail(ErrorKind::usage, fmt::format("{} is a setting, and `log` takes none", flag),
                "To filter, use --repository, --tool or another option of `hubward log --help`.");
  }
  const config::Folders folders = config::Folders::find(app.environment);
  if (folders.state.empty()) {
    return fail(ErrorKind::usage, "the audit log's folder is unknown",
                "Set HOME or XDG_STATE_HOME to an absolute path.");
  }
  if (app.args.has("--summary") && !app.args.has("--verify")) return summarize(app, folders);
  return app.args.has("--verify") ? verify(app, folders.audit_file())
                                  : list(app, folders.audit_file());
}

}  // namespace

Command command() {
  return {.name = "log",
          .summary = "Show or verify the audit log",
          .example = "hubward log --since 2h --verdict deny",
          .options = {{"--since", Arity::value, "From this long ago (2h, 7d) or this ISO time on"},
                      {"--caller", Arity::value, "Only this caller's calls"},
                      {"--tool", Arity::value, "Only this tool's calls"},
                      {"--repository", Arity::value, "Only calls on this repository, or on org/*"},
                      {"--verdict", Arity::value, "Only allow, nudge, ask or deny"},
                      {"--rule", Arity::value, "Only where this rule decided, or was bypassed"},
                      {"--outcome", Arity::value,
                       "Only done, failed, uncertain, refused, held or unknown"},
                      {"--limit", Arity::value,
                       "Only the last N calls; 0 for all [50 on a terminal]", "-n"},
                      {"--json", Arity::none, "Print the lines as they are stored"},
                      {"--summary", Arity::none,
                       "Tell what agents did, by repository; by default in the last 24 hours"},
                      {"--verify", Arity::none, "Look for edited and removed lines"}},
          .run = run};
}

}  // namespace hubward::cli::log
