#include "cli/watch_run.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/config/duration.hpp"
#include "base/unicode.hpp"
#include "cli/with_credentials.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "frontends/watch/report.hpp"
#include "frontends/watch/watch.hpp"

namespace hubward::cli {
namespace {

constexpr std::chrono::hours time_for_a_run{1};

/// An agent that reads the report has read those repositories.
Result<> label_reader(const watch::Events& events, const enforce::Enforcer& enforcer) {
  std::map<std::string, std::string> texts;
  for (const watch::Event& event : events) {
    if (event.is_private)
      texts[event.repository] += fmt::format("{}\n{}\n", event.title, event.preview);
  }
  if (texts.empty()) return {};
  const enforce::Caller reader =
      enforce::find_host_of_command(std::bind_front(&enforce::Labels::knows, &enforcer.labels()));
  const enforce::RepoInfoCache& repo_info = enforcer.repo_info();
  for (const auto& [repository, text] : texts) {
    TRY(enforcer.labels().add(
        reader,
        {repo_info.audience_of(repository,
                               std::bind_front(&enforce::RepoInfoCache::recall, &repo_info))},
        text));
  }
  return {};
}

/// Not through the terminal, which forgives a reader that has gone.
Result<> print_report(const Invocation& invocation, const watch::Dependencies& means,
                      const watch::Findings& findings) {
  const ParsedArgs& words = invocation.words;
  const bool has_news =
      !findings.changes.empty() || !findings.errors.empty() || !findings.baselined.empty();
  if (!has_news && (words.has("--quiet") || words.has("--every"))) return {};
  const bool is_marked = !words.has("--unmarked") && !invocation.terminal.is_interactive();
  std::string text = watch::markdown_report(findings, is_marked);
  if (words.has("--json")) {
    Json report = watch::json_report(findings, is_marked);
    if (words.has("--markdown")) report["markdown"] = text;
    text = to_text(report);
  }
  TRY(label_reader(findings.changes, means.enforcer));
  invocation.terminal.progress({});
  TRY(write_all(STDOUT_FILENO, printable(text) + '\n', "stdout"));
  if (findings.repositories == 0)
    invocation.terminal.note("nothing is watched. `hubward watch add OWNER/NAME` starts.");
  return {};
}

Result<bool> run_once(const Invocation& invocation, const watch::Dependencies& means) {
  Terminal& terminal = invocation.terminal;
  watch::ImportedCursors stamps;
  if (invocation.words.has("--import")) {
    const Result<watch::ImportedCursors> read =
        watch::stamps_in(means.folders.resolve(invocation.words.one("--import")));
    if (!read)
      terminal.warn(read.error().cause +
                    ", so repositories that are new to hubward are watched from now on.");
    stamps = read.value_or(stamps);
  }
  const Deadline waiting(time_for_a_run, invocation.interruption);
  watch::Watch watch =
      TRY(watch::Watch::open(means, waiting, std::bind_front(&Terminal::progress, &terminal)));
  return watch.run(stamps, std::bind_front(print_report, std::cref(invocation), std::cref(means)),
                   std::bind_front(&Terminal::warn, &terminal),
                   Deadline(time_for_a_run, invocation.interruption));
}

}  // namespace

Result<Exit> with_watch(const Invocation& invocation,
                        const std::function<Result<Exit>(const watch::Dependencies&,
                                                         credentials::CredentialProvider&)>& work) {
  return with_credentials(
      invocation,
      [&](const credentials::Dependencies& basics,
          credentials::CredentialProvider& credential_provider) -> Result<Exit> {
        const enforce::RuleSet book = TRY(server::load_rules_strict(
            {basics.environment, basics.folders, basics.settings, basics.redactor,
             std::bind_front(&Terminal::warn, &invocation.terminal)}));
        github::Client client(basics.http, basics.host, credential_provider);
        const auto store = store::sqlite_store(basics.folders.state_file());
        const enforce::Enforcer enforcer({*store}, basics.settings, book, basics.redactor,
                                         basics.folders.audit_file());
        return work({basics, client, *store, enforcer}, credential_provider);
      });
}

Result<Exit> run_watch(const Invocation& invocation, const watch::Dependencies& means,
                       credentials::CredentialProvider& credential_provider) {
  credential_provider.begin_operation();
  if (!invocation.words.has("--every")) {
    const bool is_sound = TRY(run_once(invocation, means));
    return is_sound && !invocation.interruption.stop_requested() ? Exit::done : Exit::failed;
  }
  const Duration interval =
      config::parse_duration(invocation.words.one("--every")).value_or(Duration(0));
  if (interval < std::chrono::seconds(1))
    return fail(ErrorKind::usage, "--every takes a duration such as 15m");
  for (;; credential_provider.begin_operation()) {
    const SteadyClock::time_point next = SteadyClock::now() + interval;
    const Result<bool> ran = run_once(invocation, means);
    if (!ran && ran.error().fault == ErrorKind::usage) return fail(ran.error());
    if (!ran && !ran.error().interrupted()) invocation.terminal.error(ran.error().text());
    std::ignore = Deadline(2 * interval, invocation.interruption)
                      .sleep(std::chrono::ceil<Duration>(next - SteadyClock::now()));
    if (invocation.interruption.stop_requested()) return Exit::done;
  }
}

}  // namespace hubward::cli
