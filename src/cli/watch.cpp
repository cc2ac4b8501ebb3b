#include "frontends/watch/watch.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "cli/watch_run.hpp"
#include "frontends/setup/cron.hpp"
#include "frontends/setup/schedule.hpp"

namespace hubward::cli::watch_command {
namespace {

constexpr std::chrono::minutes time_to_edit{10};

Result<Exit> edit_list(const Invocation& invocation, const watch::Dependencies& means, bool adds) {
  std::vector<std::string> names;
  for (const std::string& typed : invocation.words.all("ARGUMENT"))
    names.push_back(TRY(means.host.parse_repository(typed)).full_name());
  Terminal& terminal = invocation.terminal;
  watch::Watch watch =
      TRY(watch::Watch::open(means, Deadline(time_to_edit, invocation.interruption),
                             std::bind_front(&Terminal::progress, &terminal)));
  Exit exit = Exit::done;
  for (const std::string& name : names) {
    const Result<bool> changed = adds ? watch.add(name) : watch.remove(name);
    if (!changed) {
      terminal.error(changed.error().text());
    } else if (adds) {
      terminal.note(name + (*changed ? " is watched from the next `hubward watch run` on."
                                     : " is watched already."));
    } else if (*changed) {
      terminal.note(name + " is off the list.");
    } else {
      terminal.error(name +
                     " is not on the list. One from watch.repos or from your subscriptions has to "
                     "be taken out there.");
    }
    if (!changed || (!adds && !*changed)) exit = Exit::failed;
  }
  return exit;
}

Result<Exit> list(const Invocation& invocation, const watch::Dependencies& means) {
  watch::WatchState watch_state =
      TRY(watch::WatchState::load(means.store, means.enforcer.repo_info().host()));
  Terminal& terminal = invocation.terminal;
  const bool as_json = invocation.words.has("--json");
  Json listing = Json::array();
  const auto show = [&](const std::string& name, std::string_view source) {
    const watch::RepoCursor* place = watch_state.place_called(name);
    const std::string& now_called = place != nullptr ? place->name : name;
    const bool is_failing = watch_state.failing.contains(now_called);
    listing.push_back({{"repository", now_called}, {"source", source}, {"failing", is_failing}});
    if (!as_json)
      terminal.print(fmt::format(" ({}{})", source, is_failing ? ", failing" : ""), now_called);
  };
  for (const std::string& name :
       TRY(watch::watched_names(watch_state, means.settings, means.host))) {
    show(name, std::ranges::count(watch_state.names, name) > 0 ? "added" : "settings");
  }
  for (const auto& [id, name] : watch_state.subscriptions) {
    if (means.settings.watches_subscriptions && means.enforcer.reach().covers(name))
      show(name, "subscription");
  }
  if (as_json) terminal.print(to_text(listing));
  if (!as_json && listing.empty())
    terminal.note("nothing is watched. `hubward watch add OWNER/NAME` starts.");
  for (const auto& [channel, outbox] : watch_state.outboxes) {
    if (!outbox.events.empty())
      terminal.note(fmt::format("the outbox for {} holds {}.", channel,
                                counted(outbox.events.size(), "item")));
  }
  return Exit::done;
}

Result<Exit> schedule(const Invocation& invocation) {
  const auto& [words, environment, redactor, terminal, interruption] = invocation;
  const std::string when = fmt::to_string(fmt::join(words.all("ARGUMENT"), " "));
  const bool is_off = equal_ignoring_case(trim(when), "off");
  const std::string cron = is_off ? "off" : TRY(setup::cron_for(when));
  if (words.has("--dry-run")) {
    terminal.print(cron);
    return Exit::done;
  }
  const config::Folders folders = TRY(config::Folders::locate(environment));
  const Deadline deadline(time_to_edit, interruption);
  if (is_off) {
    terminal.note(TRY(setup::unschedule(environment, folders, deadline))
                      ? "the watch is out of your crontab."
                      : "the watch was not in your crontab.");
    return Exit::done;
  }
  const config::Settings settings =
      TRY(config::load_settings(folders, environment, words.settings));
  const setup::Context context = TRY(
      setup::Context::gather({settings, folders, environment, false}, words.settings, deadline));
  setup::Words left_out = TRY(setup::schedule(cron, context));
  terminal.note(fmt::format("the watch runs at `{}`, and adds its reports to {}.", cron,
                            setup::reports_file(folders).native()));
  if (context.credential.kind == credentials::Kind::variable)
    left_out.push_back(context.credential.name);
  for (const std::string& name :
       {settings.telegram_secret_key, std::string(webhook_secret_variable)}) {
    if (!environment.first_of({name}).empty()) left_out.push_back(name);
  }
  if (!left_out.empty()) {
    terminal.warn(
        fmt::format("cron will not have {}. Tokens belong in {}, and settings in config.toml.",
                    fmt::join(left_out, ", "), folders.secrets_file().native()));
  }
  return Exit::done;
}

Result<Exit> run(const Invocation& invocation) {
  const ParsedArgs& words = invocation.words;
  const std::string verb = TRY(
      config::choose("run add remove list schedule", words.one("VERB"), "the word after `watch`"));
  if (words.has("ARGUMENT") == (verb == "run" || verb == "list")) {
    const std::string_view wanted =
        verb == "schedule" ? "an interval, cron's five fields, or off" : "repositories";
    return fail(ErrorKind::usage, fmt::format("`watch {}` takes {}", verb,
                                              words.has("ARGUMENT") ? "no further word" : wanted));
  }
  if (verb == "schedule") return schedule(invocation);
  if (words.has("--dry-run"))
    return fail(ErrorKind::usage, "--dry-run is for `watch schedule` alone");
  return with_watch(invocation, [&](const watch::Dependencies& means,
                                    credentials::CredentialProvider& credential_provider) {
    if (verb == "run") return run_watch(invocation, means, credential_provider);
    return verb == "list" ? list(invocation, means) : edit_list(invocation, means, verb == "add");
  });
}

}  // namespace

Command command() {
  return {
      .name = "watch",
      .summary = "Report new activity in repositories",
      .options =
          {{"VERB", Arity::operand, "run, add, remove, list or schedule", "",
            [] { return std::vector<std::string>{"run", "add", "remove", "list", "schedule"}; }},
           {"ARGUMENT", Arity::operands,
            "Repositories, as OWNER/NAME or a URL; or a schedule: 1h, cron's five fields, or off"},
           {"--every", Arity::value, "Keep running, and poll this often, such as 15m"},
           {"--quiet", Arity::nothing, "Print nothing if there is nothing to report"},
           {"--json", Arity::nothing, "Print JSON"},
           {"--markdown", Arity::nothing, "With --json, add the Markdown report to it"},
           {"--unmarked", Arity::nothing,
            "Do not mark other people's text as untrusted, since no model will read it"},
           {"--import", Arity::value,
            "Start new repositories at their stamps in this watch_state.json of Agent Zero's"},
           {"--dry-run", Arity::nothing, "Only print a schedule's five fields"}},
      .run = run};
}

}  // namespace hubward::cli::watch_command
