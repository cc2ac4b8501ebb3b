#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "cli/operator_context.hpp"
#include "enforce/escape.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::cli::labels {
namespace {

Result<Exit> clear(const Desk& desk, const std::vector<enforce::Caller>& callers) {
  for (const enforce::Caller& caller : callers) TRY(refuse_if_run_by(caller));
  for (const enforce::Caller& caller : callers) {
    TRY(desk.enforcer.labels().clear(caller));
    desk.invocation.terminal.note(fmt::format("cleared the labels of {}.", caller.shown()));
    desk.clerk.log("clear the labels of", caller.shown());
  }
  return Exit::done;
}

Result<Exit> list(const Desk& desk, const std::vector<enforce::Caller>& callers) {
  Terminal& terminal = desk.invocation.terminal;
  const bool as_json = desk.invocation.words.has("--json");
  Json listing = Json::array();
  for (const enforce::Caller& caller : callers) {
    Json sources = Json::array();
    std::string text = " has read:";
    for (const enforce::Source& source : TRY(desk.enforcer.labels().still_private(caller))) {
      const std::string visibility = policy::name_of(source.visibility);
      sources.push_back({{"name", source.name},
                         {"visibility", visibility},
                         {"checkout", source.folder.empty() ? Json() : Json(source.folder)}});
      text += fmt::format("\n  {} ({}){}{}", source.name, visibility,
                          source.folder.empty() ? "" : ", by working in ",
                          enforce::on_one_line(source.folder));
    }
    listing.push_back({{"caller", caller.shown()}, {"sources", std::move(sources)}});
    if (!as_json) terminal.print(text, caller.shown());
  }
  if (as_json) terminal.print(to_text(listing));
  return Exit::done;
}

Result<Exit> run(const Invocation& invocation) {
  return at_desk(invocation, [&](const Desk& desk) -> Result<Exit> {
    std::vector<enforce::Caller> callers = TRY(desk.enforcer.labels().callers());
    if (const std::string wanted = invocation.words.one("CALLER"); !wanted.empty()) {
      std::erase_if(callers, [&](const enforce::Caller& caller) {
        return wanted != caller.shown() && wanted != caller.name &&
               wanted != fmt::to_string(caller.process);
      });
      if (callers.empty()) {
        return fail(Fault::not_found, fmt::format("no caller {} has a label", abridged(wanted)),
                    "`hubward labels` lists those that do.");
      }
    }
    if (callers.empty()) invocation.terminal.note("no running agent has read anything private.");
    return invocation.words.has("--clear") ? clear(desk, callers) : list(desk, callers);
  });
}

}  // namespace

Command command() {
  return {.name = "labels",
          .summary = "Show which private data each running agent has read, or clear that",
          .options = {{"CALLER", Takes::optional_operand,
                       "Only this one: its name, its process id, or both"},
                      {"--clear", Takes::nothing,
                       "Forget it, so that writes are no longer held for it"},
                      {"--json", Takes::nothing, "Print JSON"}},
          .run = run};
}

}  // namespace hubward::cli::labels
