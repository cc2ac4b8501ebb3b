#include "frontends/console/service.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "enforce/explanation.hpp"
#include "enforce/policy/names.hpp"
#include "frontends/agents/agents.hpp"
#include "frontends/console/queue.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::console {
namespace {

constexpr std::string_view console_approver = "console";

/// Waits until the view differs from the one whose `tag` the page has.
Result<Json> long_poll(const ApiRequest& request, const std::function<Result<Json>()>& get_view) {
  while (true) {
    Json view = TRY(get_view());
    if (std::string tag = sha256_hex(to_text(view)); tag != string_at(request.input, "tag")) {
      view["tag"] = std::move(tag);
      return view;
    }
    if (member(request.input, "waits") == false || !request.pause()) return Json();
  }
}

constexpr std::size_t max_diff_lines = 500;

Json report_of(const undo::Preview& preview) {
  return {{"changes", preview.changes},
          {"conflicts", preview.conflicts},
          {"remains", preview.caveats},
          {"diff", first_bytes(preview.diff, 64_KiB)},
          {"later_diff", first_bytes(preview.later_diff, 64_KiB)},
          {"link", preview.link},
          {"redo", preview.redo_id}};
}

}  // namespace

Service::Service(Context context)
    : context_(std::move(context)),
      approval_service_{context_.enforcer.approvals(), context_.folders.audit_file(),
                        std::string(console_approver), context_.warn},
      undoer_(static_cast<const config::Runtime&>(context_), context_.journal, console_approver),
      timeline_(approval_service_.audit_file, undoer_, context_.journal, context_.web_origin) {
  approval_service_.why_outdated = context_.why_outdated;
}

Result<> Service::check_not_run_by_agent() const {
  std::vector<enforce::Caller> agents = TRY(context_.enforcer.labels().callers());
  for (const enforce::ApprovalRequest& request : TRY(approval_service_.approvals.requests())) {
    std::ranges::move(request.askers(), std::back_inserter(agents));
  }
  for (undo::JournalEntry& entry : TRY(undoer_.list_active()))
    agents.push_back(std::move(entry.caller));
  for (const enforce::Caller& agent : agents)
    TRY(refuse_if_run_by(agent, approval_service_.ancestors));
  return {};
}

void Service::warm_up() { std::ignore = timeline_.view(Json::object()); }

Result<Json> Service::dispatch(std::string_view name, const ApiRequest& request) {
  if (name == "queue") return queue(request);
  if (name == "timeline") {
    return long_poll(request, [&] { return timeline_.view(member(request.input, "query")); });
  }
  if (name == "answer") return answer(request);
  if (name == "dismiss") return dismiss(request);
  if (name == "end-grant") return end_grant(request);
  if (name == "preview") return preview(request);
  if (name == "undo") return undo(request);
  if (name == "explain") return explain(request);
  return fail(ErrorKind::not_found, "the console has no such service");
}

Result<Json> Service::queue(const ApiRequest& request) {
  Json view = TRY(long_poll(
      request, [this] { return queue_view(approval_service_, context_.enforcer.labels()); }));
  if (!view.is_null()) omit_known(view, member(request.input, "known"));
  return view;
}

Duration Service::check_merges() const {
  std::ignore = approval_service_.remove_outdated();
  const auto requests =
      approval_service_.waiting().value_or(std::vector<enforce::ApprovalRequest>());
  // GitHub gets about one request a second, however many merges wait.
  return std::chrono::seconds(std::max<std::ptrdiff_t>(
      3, std::ranges::count_if(requests,
                               [](const auto& request) { return request.pull.has_value(); })));
}

Result<Json> Service::answer(const ApiRequest& request) {
  constexpr std::size_t max_recent_answers = 100;
  const std::scoped_lock lock(answer_mutex_);
  const auto given =
      std::ranges::find(recent_answers_, request.input, &std::pair<Json, Json>::first);
  if (given != recent_answers_.end() && request.input.contains("attempt")) return given->second;
  Json reply = TRY(answer_request(request.input, approval_service_));
  recent_answers_.emplace_back(request.input, reply);
  if (recent_answers_.size() > max_recent_answers) recent_answers_.pop_front();
  return reply;
}

Result<Json> Service::dismiss(const ApiRequest& request) const {
  TRY(dismiss_requests(member(request.input, "seals"), approval_service_));
  return Json::object();
}

Result<Json> Service::end_grant(const ApiRequest& request) {
  if (TRY(approval_service_.end_grant(string_at(request.input, "id")))) return Json::object();
  return fail(ErrorKind::not_found, "this grant has ended already");
}

Result<undo::JournalEntry> Service::entry_for(const ApiRequest& request) const {
  undo::JournalEntry entry = TRY(undoer_.find(string_at(request.input, "id")));
  TRY(refuse_if_run_by(entry.caller, approval_service_.ancestors));
  return entry;
}

Result<Json> Service::preview(const ApiRequest& request) {
  const undo::JournalEntry entry = TRY(entry_for(request));
  Json report =
      report_of(TRY(undoer_.preview(entry, {.diff_lines = max_diff_lines}, request.cancellation)));
  report["place"] = entry.location;
  return report;
}

/// An undo cannot be cancelled, since closing the tab must not leave it half done.
Result<Json> Service::undo(const ApiRequest& request) {
  const undo::JournalEntry entry = TRY(entry_for(request));
  return report_of(TRY(undoer_.undo_entry(entry, {}, {})));
}

/// Builds a new guard each time, so that a rule that has just been edited applies.
Result<Json> Service::explain(const ApiRequest& request) {
  const Environment& environment = context_.environment;
  const std::string_view command = string_at(request.input, "command");
  const std::string_view folder = string_at(request.input, "directory");
  const Path directory = folder.empty() ? context_.directory : context_.folders.resolve(folder);
  const guard::Guard guard(environment, agents::protected_files(environment), context_.flags,
                           nullptr, directory);
  const auto [verdict, notes] = guard.predict({.command = command, .directory = directory});
  const auto [clean, words, message, remedy] = enforce::explain(
      verdict, command, guard.settings_file(), std::bind_front(&guard::Guard::redacted, &guard));
  Json problems = Json::array();
  for (const Error& problem : guard.problems()) problems.push_back(problem.text());
  return Json{{"decision", policy::name_of(verdict.decision)},
              {"rule", verdict.rule},
              {"before", clean.substr(0, words.begin)},
              {"words", words.in(clean)},
              {"after", clean.substr(words.end)},
              {"message", message},
              {"remedy", remedy},
              {"notes", notes},
              {"problems", std::move(problems)}};
}

}  // namespace hubward::console
