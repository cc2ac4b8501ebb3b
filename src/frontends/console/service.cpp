#include "frontends/console/service.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "enforce/explanation.hpp"
#include "enforce/policy/names.hpp"
#include "frontends/agents/agents.hpp"
#include "frontends/console/queue.hpp"
#include "frontends/hook/guard.hpp"
#include "tools/resources/resources.hpp"

namespace hubward::console {
namespace {

constexpr std::string_view console_approver = "console";

/// Waits until the view differs from the one whose `tag` the page has.
Result<Json> await_news(const Question& question, const std::function<Result<Json>()>& look) {
  while (true) {
    Json view = TRY(look());
    if (std::string tag = sha256_hex(to_text(view)); tag != string_at(question.input, "tag")) {
      view["tag"] = std::move(tag);
      return view;
    }
    if (!question.pause()) return Json();
  }
}

constexpr std::size_t most_diff_lines = 500;

Json report_of(const undo::Review& review) {
  return {{"changes", review.changes}, {"conflicts", review.conflicts},
          {"remains", review.remains}, {"diff", first_bytes(review.diff, 64_KiB)},
          {"link", review.link},       {"redo", review.redo}};
}

}  // namespace

Service::Service(Means means)
    : means_(std::move(means)),
      clerk_{means_.enforcer.approvals(), means_.surroundings.folders.audit_file(),
             std::string(console_approver), means_.surroundings.warn},
      undoer_(means_.surroundings, means_.journal, tools::aspects::named, console_approver),
      timeline_(clerk_.audit_file, undoer_, means_.journal) {}

Result<> Service::check_is_for_the_person() const {
  std::vector<enforce::Caller> agents = TRY(means_.enforcer.labels().callers());
  for (const enforce::ApprovalRequest& request : TRY(clerk_.approvals.requests())) {
    std::ranges::move(request.askers(), std::back_inserter(agents));
  }
  for (enforce::Deed& deed : TRY(undoer_.standing())) agents.push_back(std::move(deed.caller));
  for (const enforce::Caller& agent : agents) TRY(refuse_if_run_by(agent, clerk_.ancestors));
  return {};
}

void Service::warm_up() { std::ignore = timeline_.view(Json::object()); }

Result<Json> Service::reply_to(std::string_view name, const Question& question) {
  struct Route {
    std::string_view name;
    Result<Json> (Service::*reply)(const Question&);
  };
  static constexpr auto routes = std::to_array<Route>({
      {"queue", &Service::queue},
      {"timeline", &Service::timeline},
      {"answer", &Service::answer},
      {"end-grant", &Service::end_grant},
      {"preview", &Service::preview},
      {"undo", &Service::undo},
      {"explain", &Service::explain},
  });
  const auto route = std::ranges::find(routes, name, &Route::name);
  if (route == routes.end()) return fail(Fault::not_found, "the console has no such service");
  return (this->*route->reply)(question);
}

Result<Json> Service::queue(const Question& question) {
  Json view =
      TRY(await_news(question, [this] { return queue_view(clerk_, means_.enforcer.labels()); }));
  if (!view.is_null()) leave_out_known(view, member(question.input, "known"));
  return view;
}

Result<Json> Service::timeline(const Question& question) {
  return await_news(question, [&] { return timeline_.view(member(question.input, "query")); });
}

Result<Json> Service::answer(const Question& question) {
  return answer_request(question.input, clerk_);
}

Result<Json> Service::end_grant(const Question& question) {
  if (TRY(clerk_.end_grant(string_at(question.input, "id")))) return Json::object();
  return fail(Fault::not_found, "this grant has ended already");
}

Result<enforce::Deed> Service::deed_for(const Question& question) const {
  enforce::Deed deed = TRY(undoer_.find(string_at(question.input, "id")));
  TRY(refuse_if_run_by(deed.caller, clerk_.ancestors));
  return deed;
}

Result<Json> Service::preview(const Question& question) {
  const enforce::Deed deed = TRY(deed_for(question));
  Json report =
      report_of(TRY(undoer_.preview(deed, {.diff_lines = most_diff_lines}, question.cancellation)));
  report["place"] = deed.place;
  return report;
}

/// It cannot be cancelled: a tab that is closed must not leave it half done.
Result<Json> Service::undo(const Question& question) {
  const enforce::Deed deed = TRY(deed_for(question));
  return report_of(TRY(undoer_.take_back(deed, {}, {})));
}

/// With a new guard each time, so that a rule that has just been edited applies.
Result<Json> Service::explain(const Question& question) {
  const Environment& environment = means_.surroundings.environment;
  const std::string_view command = string_at(question.input, "command");
  const std::string_view folder = string_at(question.input, "directory");
  const Path directory =
      folder.empty() ? means_.directory : means_.surroundings.folders.resolve(folder);
  const guard::Guard guard(environment, hosts::protected_files(environment), means_.flags);
  const policy::Verdict verdict = guard.judge({.command = command, .directory = directory});
  const auto [clean, words, message, remedy] =
      enforce::explain(verdict, command, std::bind_front(&guard::Guard::redacted, &guard));
  Json problems = Json::array();
  for (const Error& problem : guard.problems()) problems.push_back(problem.text());
  return Json{{"decision", policy::name_of(verdict.decision)},
              {"rule", verdict.rule},
              {"before", clean.substr(0, words.begin)},
              {"words", words.in(clean)},
              {"after", clean.substr(words.end)},
              {"message", message},
              {"remedy", remedy},
              {"problems", std::move(problems)}};
}

}  // namespace hubward::console
