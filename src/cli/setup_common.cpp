#include "cli/setup_common.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace hubward::cli {
namespace {

using Outcomes = std::vector<setup::Outcome>;

bool has_changes(const Outcomes& outcomes) {
  return std::ranges::any_of(outcomes, [](const auto& each) { return !each.changes.empty(); });
}

Exit exit_of(const Outcomes& outcomes) {
  const bool has_failed =
      std::ranges::any_of(outcomes, [](const auto& each) { return each.error.has_value(); });
  return has_failed ? Exit::failed : Exit::done;
}

void print_outcomes_as_json(const Invocation& invocation, const Outcomes& outcomes,
                            bool is_applied) {
  Json parts = Json::array();
  for (const setup::Outcome& outcome : outcomes) {
    Json changes = Json::array();
    for (const auto& [path, action, diff] : outcome.changes) {
      changes.push_back({{"path", path.native()}, {"action", action}, {"diff", diff}});
    }
    parts.push_back({{"part", outcome.part},
                     {"changes", changes},
                     {"notes", outcome.notes},
                     {"offers", outcome.offers},
                     {"error", outcome.error ? Json(outcome.error->text()) : Json()}});
  }
  Json report = {{"applied", is_applied}, {"parts", parts}};
  for_each_string(report, [&](std::string& text) { invocation.redactor.redact(text); });
  invocation.terminal.print(to_text(report, 2));
}

void print_changes(const Invocation& invocation, const Outcomes& outcomes, bool with_diffs) {
  for (const setup::Outcome& outcome : outcomes) {
    std::string text;
    for (const auto& [path, action, diff] : outcome.changes) {
      text += fmt::format("\n  {} {}", action, path.native());
      if (!with_diffs) continue;
      for (const std::string_view line : split(diff, '\n')) text += fmt::format("\n    {}", line);
    }
    if (!text.empty()) invocation.terminal.print(invocation.redactor.redacted(text), outcome.title);
  }
}

void print_remarks(const Invocation& invocation, const Outcomes& outcomes) {
  Terminal& terminal = invocation.terminal;
  for (const setup::Outcome& outcome : outcomes) {
    for (const std::string& note : outcome.notes) terminal.note(outcome.title + ": " + note);
    for (const std::string& offer : outcome.offers) {
      terminal.note(fmt::format("{}: --carry-over would take over {}.", outcome.title, offer));
    }
    if (outcome.error) terminal.error(outcome.title + ": " + outcome.error->text());
  }
}

void report_outcomes(const Invocation& invocation, const Outcomes& outcomes, setup::Mode mode) {
  if (invocation.words.has("--json")) {
    print_outcomes_as_json(invocation, outcomes, mode == setup::Mode::apply);
    return;
  }
  print_changes(invocation, outcomes, mode == setup::Mode::show);
  print_remarks(invocation, outcomes);
  if (!has_changes(outcomes) && exit_of(outcomes) == Exit::done) {
    invocation.terminal.note("There is nothing to change.");
  }
}

bool is_told_to(const ParsedArgs& words) { return words.has("--host") || words.has("--yes"); }

}  // namespace

std::vector<Option> rewiring_options(Option own) {
  return {{"--host", Arity::value,
           "claude, codex, gemini, copilot or cursor; may be repeated. Nothing is asked"},
          {"--yes", Arity::nothing, "Take every host, and do not ask"},
          {"--dry-run", Arity::nothing, "Only show the change"},
          {"--json", Arity::nothing, "Report as JSON"},
          own};
}

Result<std::vector<const setup::Agent*>> named_hosts(const ParsedArgs& words) {
  std::vector<const setup::Agent*> hosts;
  for (const std::string& name : words.all("--host")) {
    const setup::Agent* host = TRY(setup::host_named(name));
    if (std::ranges::count(hosts, host) == 0) hosts.push_back(host);
  }
  return hosts;
}

bool asks_first(const Invocation& invocation) {
  const ParsedArgs& words = invocation.words;
  return invocation.terminal.can_ask() && !is_told_to(words) && !words.has("--dry-run") &&
         !words.has("--json");
}

bool agrees(const Invocation& invocation, std::string_view question) {
  const std::string answer =
      lowered(invocation.terminal.ask(fmt::format("{} [y/N]", question), invocation.interruption)
                  .value_or(""));
  return answer == "y" || answer == "yes";
}

Result<Exit> rewire(const Invocation& invocation, const SetupContext& work,
                    std::string_view when_done) {
  const ParsedArgs& words = invocation.words;
  if (words.has("--dry-run") || !is_told_to(words)) {
    const Outcomes planned = TRY(work(setup::Mode::show));
    report_outcomes(invocation, planned, setup::Mode::show);
    if (words.has("--dry-run") || !has_changes(planned)) return exit_of(planned);
    if (!asks_first(invocation)) {
      return fail(ErrorKind::usage, "nothing was changed, since nobody is there to ask",
                  "Pass --host NAME for each host, or --yes for all.");
    }
    if (!agrees(invocation, "Make these changes?"))
      return fail(ErrorKind::cancelled, "nothing was changed");
  }
  const Outcomes done = TRY(work(setup::Mode::apply));
  report_outcomes(invocation, done, setup::Mode::apply);
  if (has_changes(done) && !words.has("--json")) invocation.terminal.note(when_done);
  return exit_of(done);
}

}  // namespace hubward::cli
