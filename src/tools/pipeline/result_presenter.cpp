#include "tools/pipeline/result_presenter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/approvals/prompts.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::api {
namespace {

/// An account counts as private, unless the call has found that what it reads there is public.
bool reads_in_public(const policy::Actions& actions, std::string_view place) {
  return !contains(place, '/') &&
         std::ranges::any_of(actions, [place](const policy::Action& action) {
           return !policy::writes(action) && action.visibility == policy::Visibility::everyone &&
                  equal_ignoring_case(action.repository, place);
         });
}

/// Returns whether a tool may have built the message from content that it read.
bool may_quote_content(const Error& error) {
  const bool is_a_finding = error.fault == ErrorKind::usage ||
                            error.fault == ErrorKind::not_found ||
                            error.fault == ErrorKind::refused;
  return is_a_finding && error.status == 0 && error.server_message.empty() && !error.is_fixed_text;
}

/// GitHub passes on others' words, such as a check's name or what a hook printed, in quotes or on
/// lines of their own. Such a message is shown as output, which is marked.
ToolResult present_marked(const OutputRenderer& renderer, Error error, std::string_view output) {
  const std::string& message = error.server_message;
  if (message.find_first_of("\"\n") == std::string::npos) return renderer.present(error, output);
  const std::string quoted = fmt::format("{}\n{}", message, output);
  error.cause = replace_all(error.cause, message, "its message follows");
  return renderer.present(error, quoted);
}

}  // namespace

/// Content at an outsider's revision counts as the outsider's, whatever authors its items name.
Result<> ResultPresenter::check_lockdown(const policy::Actions& actions) {
  if (!call_.runtime.settings.lockdown) return {};
  for (const policy::Action& action : actions) {
    if (action.repository.empty()) continue;
    // For a missing repository, the look-up's error is more useful than a lockdown refusal.
    if (const auto found = call_.repo_fetcher.find(action.repository);
        !found && enforce::is_repository_name(action.repository) &&
        !call_.lockdown.is_ours(action.repository)) {
      return fail(found.error());
    }
    if (!call_.lockdown.trusts_revision(action.ref, action.repository)) return withheld_whole();
  }
  return {};
}

Result<ToolResult> ResultPresenter::present(Reply reply, const Tool::Handler& handler,
                                            const policy::Actions& actions) {
  const config::Settings& settings = call_.runtime.settings;
  const bool reads = std::ranges::none_of(actions, policy::writes);
  const std::string& repository = actions.front().repository;
  // A write's bare confirmation reveals nothing about the repository.
  if (!reads && handler.items.empty()) {
    return call_.renderer.present(std::move(reply), handler.items, repository);
  }

  // A result that declares no items counts as one item of its repository.
  static const std::vector<Items> as_a_whole(1);
  const ResultFilter filter{
      .reach = call_.enforcer.reach(),
      .repo_fetcher = call_.repo_fetcher,
      .lockdown = settings.lockdown ? &call_.lockdown : nullptr,
      .items = handler.items.empty() ? as_a_whole : handler.items,
      .repository = repository,
      .is_search = call_.request_checker.has_searched(),
      .may_count_hidden_hits = call_.request_checker.may_have_counted_too_much()};
  const bool sifts = settings.lockdown || filter.reach.is_limited();
  SourceCollector source_collector(call_.enforcer, call_.repo_fetcher);
  Result<> shown = sifts ? filter.prepare(reply.data) : Result<>();
  if (shown) {
    for (const policy::Action& action : actions) {
      if (action.effect == policy::Effect::read) {
        source_collector.add(action.repository, action.visibility);
      }
    }
    for (const std::string& place : call_.request_checker.visited()) {
      if (!reads_in_public(actions, place)) source_collector.add(place);
    }
    source_collector.add_result(reply.data, filter);
    shown = label(source_collector, false);
  }
  if (!shown && reads) return fail(shown.error());
  // An error would make the caller repeat the write.
  if (!shown) {
    reply = {.data = Json::object(),
             .notes = {"It was done, but its result is not shown: " + shown.error().text()}};
  }

  ToolResult answer = call_.renderer.present(std::move(reply), handler.items, repository,
                                             sifts && shown ? FilterItems(filter) : FilterItems());
  if (!answer.fault && std::ranges::count(settings.features, "ifc_labels") > 0) {
    answer.label = source_collector.as_label(
        settings.lockdown || (call_.tool.is_curated && call_.lockdown.is_ours(repository)));
  }
  return answer;
}

/// An error may quote what it is about, such as the names of files.
ToolResult ResultPresenter::present_failure(const Error& error, std::string_view output) {
  SourceCollector source_collector(call_.enforcer, call_.repo_fetcher);
  for (const std::string& place : call_.request_checker.visited()) source_collector.add(place);
  if (const Result<> labelled = label(source_collector, true); !labelled) {
    return call_.renderer.present(
        {error.fault, labelled.error().cause, labelled.error().next_step});
  }
  if (call_.runtime.settings.lockdown && may_quote_content(error) &&
      !std::ranges::all_of(call_.request_checker.visited(),
                           std::bind_front(&Lockdown::is_ours, &call_.lockdown))) {
    return call_.renderer.present(
        {error.fault,
         "the call failed, and lockdown withheld 1 item: the reason, which may quote "
         "an outsider's repository",
         withheld_whole().value().next_step});
  }
  return present_marked(call_.renderer, error, output);
}

Result<> ResultPresenter::label(SourceCollector& source_collector, bool has_failed) {
  if (const Result<> labelled = source_collector.label(call_.request.caller, has_failed);
      !labelled) {
    return fail(
        ErrorKind::refused,
        "private data is shown only if its reading can be recorded: " + labelled.error().cause,
        labelled.error().next_step);
  }
  private_sources_ = source_collector.private_sources();
  return {};
}

ToolResult ResultPresenter::present_refusal(const enforce::Authorization& refusal,
                                            const ContentFindings& findings) const {
  if (const auto* pending = std::get_if<enforce::Pending>(&refusal)) {
    return present_held(
        pending->request.value());  // NOLINT(*-optional-access): a tool always has one.
  }
  const auto& denied = std::get<enforce::Denied>(refusal);
  if (denied.rejected) return present_held(*denied.rejected);
  if (denied.obstacle) return call_.renderer.present(*denied.obstacle);
  const std::optional<policy::Action>& cause = denied.verdict.cause;
  const Error* reason = cause ? findings.refusal_for(cause->effect) : nullptr;
  return call_.renderer.present(
      reason != nullptr ? *reason : Error{ErrorKind::refused, denied.verdict.agent_message});
}

ToolResult ResultPresenter::present_held(const enforce::ApprovalRequest& request) const {
  const bool waits = request.status != enforce::Status::rejected;
  std::string text = waits ? "hubward holds this call for the user's approval, so nothing was done."
                           : "Nothing was done.";
  for (std::size_t told = 0; const enforce::ApprovalReason& hold : request.holds) {
    constexpr std::size_t most_reasons_told = 3;
    if (++told <= most_reasons_told) {
      text += call_.renderer.remark(fmt::format(" Rule {}: {}", hold.rule, hold.advice));
    }
  }
  Json result = {
      {"error",
       fmt::format("{} {}", text, next_step_for(request, call_.runtime.folders.settings_file()))},
      {"request_id", request.id}};
  if (const std::string lines = settings_lines_for(request); waits && !lines.empty()) {
    result["settings_line"] = lines;
  }
  return {.text = to_text(result), .fault = ErrorKind::refused, .is_held = waits};
}

}  // namespace hubward::api
