#include "cli/watch_run.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/config/duration.hpp"
#include "base/unicode.hpp"
#include "frontends/watch/report.hpp"
#include "frontends/watch/watch.hpp"

namespace hubward::cli {
namespace {

constexpr std::chrono::hours run_timeout{1};

/// An agent that reads the report has read those repositories.
Result<> taint_caller(const watch::Events& events, const enforce::Enforcer& enforcer) {
  std::map<std::string, std::string> texts;
  for (const watch::Event& event : events) {
    if (event.is_private)
      texts[event.repository] += fmt::format("{}\n{}\n", event.title, event.preview);
  }
  if (texts.empty()) return {};
  const enforce::Caller caller =
      enforce::find_agent_of_command(std::bind_front(&enforce::Labels::knows, &enforcer.labels()));
  const enforce::RepoInfoCache& repo_info = enforcer.repo_info();
  for (const auto& [repository, text] : texts) {
    TRY(enforcer.labels().add(
        caller,
        {repo_info.audience_of(repository,
                               std::bind_front(&enforce::RepoInfoCache::get, &repo_info))},
        text));
  }
  return {};
}

/// Bypasses `Terminal`, which ignores a closed pipe: an unread report must stay in the outbox.
Result<> print_report(App& app, const watch::Context& context, const watch::Findings& findings) {
  const ParsedArgs& args = app.args;
  const bool has_news =
      !findings.changes.empty() || !findings.errors.empty() || !findings.baselined.empty();
  if (!has_news && (args.has("--quiet") || args.has("--every"))) return {};
  const bool is_marked = !args.has("--unmarked") && !app.terminal.is_interactive();
  std::string text = watch::markdown_report(findings, is_marked);
  if (args.has("--json")) {
    Json report = watch::json_report(findings, is_marked);
    if (args.has("--markdown")) report["markdown"] = text;
    text = to_text(report);
  }
  TRY(taint_caller(findings.changes, context.enforcer));
  app.terminal.progress({});
  TRY(write_all(STDOUT_FILENO, printable(text) + '\n', "stdout"));
  if (findings.repositories == 0)
    app.terminal.note("nothing is watched. `hubward watch add OWNER/NAME` starts.");
  return {};
}

Result<bool> run_once(App& app, const watch::Context& context) {
  watch::ImportedCursors imported;
  if (app.args.has("--import")) {
    const Result<watch::ImportedCursors> read =
        watch::import_cursors(context.folders.resolve(app.args.value("--import")));
    if (!read)
      app.terminal.warn(read.error().cause +
                        ", so repositories that are new to hubward are watched from now on.");
    imported = read.value_or(imported);
  }
  const Deadline waiting(run_timeout, app.interruption);
  watch::Watch watch = TRY(watch::Watch::open(context, waiting, app.progress()));
  return watch.run(imported, std::bind_front(print_report, std::ref(app), std::cref(context)),
                   app.warn(), Deadline(run_timeout, app.interruption));
}

}  // namespace

Result<Exit> run_watch(App& app, const watch::Context& context,
                       credentials::CredentialProvider& credential_provider) {
  credential_provider.begin_operation();
  if (!app.args.has("--every")) {
    const bool succeeded = TRY(run_once(app, context));
    return succeeded && !app.interruption.stop_requested() ? Exit::done : Exit::failed;
  }
  const Duration interval = config::parse_duration(app.args.value("--every")).value_or(Duration(0));
  if (interval < std::chrono::seconds(1))
    return fail(ErrorKind::usage, "--every takes a duration such as 15m");
  for (;; credential_provider.begin_operation()) {
    const SteadyClock::time_point next = SteadyClock::now() + interval;
    const Result<bool> ran = run_once(app, context);
    if (!ran && ran.error().kind == ErrorKind::usage) return fail(ran.error());
    if (!ran && !ran.error().interrupted()) app.terminal.error(ran.error().text());
    std::ignore = Deadline(2 * interval, app.interruption)
                      .sleep(std::chrono::ceil<Duration>(next - SteadyClock::now()));
    if (app.interruption.stop_requested()) return Exit::done;
  }
}

}  // namespace hubward::cli
