
#include <fmt/format.h>

#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "enforce/escape.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::cli::labels {
namespace {

Result<Exit> clear(App& app, const std::vector<enforce::Caller>& callers) {
  for (const enforce::Caller& caller : callers) TRY(refuse_if_run_by(caller));
  for (const enforce::Caller& caller : callers) {
    TRY(TRY(app.enforcer())->labels().clear(caller));
    app.terminal.note(fmt::format("cleared the labels of {}.", caller.display_name()));
    TRY(app.approvals())->log("clear the labels of", caller.display_name());
  }
  return Exit::done;
}

Result<Exit> list(App& app, const std::vector<enforce::Caller>& callers) {
  const bool as_json = app.args.has("--json");
  Json listing = Json::array();
  for (const enforce::Caller& caller : callers) {
    Json sources = Json::array();
    std::string text = " has read:";
    for (const enforce::Source& source : TRY(TRY(app.enforcer())->labels().still_private(caller))) {
      const std::string visibility = policy::name_of(source.visibility);
      sources.push_back({{"name", source.name},
                         {"visibility", visibility},
                         {"checkout", text_or_null(source.folder)}});
      text += fmt::format("\n  {} ({}){}{}", source.name, visibility,
                          source.folder.empty() ? "" : ", by working in ",
                          enforce::on_one_line(source.folder));
    }
    listing.push_back({{"caller", caller.display_name()}, {"sources", std::move(sources)}});
    if (!as_json) app.terminal.print(text, caller.display_name());
  }
  if (as_json) app.terminal.print(to_text(listing));
  return Exit::done;
}

Result<Exit> run(App& app) {
  std::vector<enforce::Caller> callers = TRY(TRY(app.enforcer())->labels().callers());
  if (const std::string wanted = app.args.value("CALLER"); !wanted.empty()) {
    std::erase_if(callers, [&](const enforce::Caller& caller) {
      return wanted != caller.display_name() && wanted != caller.name &&
             wanted != fmt::to_string(caller.process);
    });
    if (callers.empty()) {
      return fail(ErrorKind::not_found, fmt::format("no caller {} has a label", abridged(wanted)),
                  "`hubward labels` lists those that do.");
    }
  }
  if (callers.empty()) app.terminal.note("no running agent has read anything private.");
  return app.args.has("--clear") ? clear(app, callers) : list(app, callers);
}

}  // namespace

Command command() {
  return {
      .name = "labels",
      .summary = "Show which private data each running agent has read, or clear that",
      .example = "hubward labels claude --clear",
      .settings = "http.state",
      .options = {{"CALLER", Arity::optional_operand,
                   "Only this one: its name, its process id, or both"},
                  {"--clear", Arity::none, "Forget it, so that writes are no longer held for it"},
                  {"--json", Arity::none, "Print JSON"}},
      .run = run};
}

}  // namespace hubward::cli::labels
