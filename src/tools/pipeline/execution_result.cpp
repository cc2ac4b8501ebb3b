#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/approvals/prompts.hpp"
#include "protocols/git/address.hpp"
#include "tools/pipeline/execution.hpp"
#include "tools/pipeline/source_collector.hpp"
#include "undo/journal/journal.hpp"

namespace hubward::api {
namespace {

enforce::Outcome::Kind kind_of_outcome(const ToolResult& answer, bool is_refused) {
  using enum enforce::Outcome::Kind;
  if (answer.is_held) return held;
  if (is_refused) return refused;
  if (!answer.fault) return done;
  return answer.fault == ErrorKind::uncertain ? uncertain : failed;
}

/// An account counts as private, unless the call has found that what it reads there is public.
bool reads_in_public(const policy::Actions& actions, std::string_view place) {
  return !contains(place, '/') &&
         std::ranges::any_of(actions, [place](const policy::Action& action) {
           return !policy::writes(action) && action.visibility == policy::Visibility::everyone &&
                  equal_ignoring_case(action.repository, place);
         });
}

/// Whether a tool put it into words from what it had read.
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

/// A write that failed counts too, as far as it came or may have come.
void ToolExecution::record_undo(Reply& reply) {
  const bool is_uncertain = reply.failure && reply.failure->fault == ErrorKind::uncertain;
  const bool has_changes = !write_recorder_.changes().empty();
  if (!services_.keeps_journal || !has_begun_to_write()) return;
  if (reply.failure && !is_uncertain && !has_changes && write_recorder_.gaps().empty()) return;

  std::vector<std::string> remains = write_recorder_.gaps();
  if (is_uncertain) {
    remains.emplace_back("The call broke off, and may have done more than is known.");
  }
  if (has_changes || undo_info_.is_final()) {
    std::ranges::move(undo_info_.remains(), std::back_inserter(remains));
  } else if (remains.empty()) {
    remains.emplace_back("It left all as it was.");
  }
  const std::string& id = receipt_.open_writes.front();
  const Result<> kept =
      undo::Journal(services_.enforcer.storage(), services_.settings.undo_lifetime)
          .keep({.id = id,
                 .time = std::chrono::system_clock::now(),
                 .caller = call_.caller,
                 .subject = brief_,
                 .place = place_,
                 .host = git::host_of(services_.settings.host),
                 .changes = write_recorder_.changes(),
                 .remains = std::move(remains)});
  if (kept || !has_changes) return;
  services_.warn(fmt::format("the call {} cannot be undone: {}", id, kept.error().text()));
  reply.notes.emplace_back("hubward could not record this, so it cannot be undone. Tell the user.");
}

/// What is read at an outsider's revision is theirs, whoever its items name.
Result<> ToolExecution::check_lockdown(const policy::Actions& actions) {
  if (!services_.settings.lockdown) return {};
  for (const policy::Action& action : actions) {
    if (action.repository.empty()) continue;
    // Of one that cannot be found, that is the better thing to say.
    if (const auto found = repo_fetcher_.find(action.repository);
        !found && enforce::is_repository_name(action.repository) &&
        !lockdown_.is_ours(action.repository)) {
      return fail(found.error());
    }
    if (!lockdown_.trusts_revision(action.ref, action.repository)) return withheld_whole();
  }
  return {};
}

Result<ToolResult> ToolExecution::present(Reply reply, const Tool::Handler& way,
                                          const policy::Actions& actions) {
  const config::Settings& settings = services_.settings;
  const bool reads = std::ranges::none_of(actions, policy::writes);
  const std::string& repository = actions.front().repository;
  std::ranges::copy(arguments_.notes, std::back_inserter(reply.notes));
  // A receipt tells nothing of the repository.
  if (!reads && way.items.empty()) {
    return gate_.renderer_.present(std::move(reply), way.items, repository);
  }

  // A result that declares no items is its repository's as a whole.
  static const std::vector<Items> as_a_whole(1);
  const ResultFilter filter{.reach = services_.enforcer.reach(),
                            .repo_fetcher = repo_fetcher_,
                            .lockdown = settings.lockdown ? &lockdown_ : nullptr,
                            .items = way.items.empty() ? as_a_whole : way.items,
                            .repository = repository,
                            .is_search = request_checker_.has_searched(),
                            .may_count_hidden_hits = request_checker_.may_have_counted_too_much()};
  const bool sifts = settings.lockdown || filter.reach.is_limited();
  SourceCollector source_collector(services_.enforcer, repo_fetcher_);
  Result<> shown = sifts ? filter.prepare(reply.data) : Result<>();
  if (shown) {
    for (const policy::Action& action : actions) {
      if (action.effect == policy::Effect::read) {
        source_collector.add(action.repository, action.visibility);
      }
    }
    for (const std::string& place : request_checker_.visited()) {
      if (!reads_in_public(actions, place)) source_collector.add(place);
    }
    source_collector.add_result(reply.data, filter);
    shown = label(source_collector, false);
  }
  if (!shown && reads) return fail(shown.error());
  // An error would invite the write a second time.
  if (!shown) {
    reply = {.data = Json::object(),
             .notes = {"It was done, but its result is not shown: " + shown.error().text()}};
  }

  ToolResult answer = gate_.renderer_.present(std::move(reply), way.items, repository,
                                              sifts && shown ? FilterItems(filter) : FilterItems());
  if (!answer.fault && std::ranges::count(settings.features, "ifc_labels") > 0) {
    answer.label = source_collector.as_label(settings.lockdown ||
                                             (tool_.is_curated && lockdown_.is_ours(repository)));
  }
  return answer;
}

/// An error may quote what it is about, such as the names of files.
ToolResult ToolExecution::present_failure(const Error& error, std::string_view output) {
  if (request_checker_.has_stopped_a_trespass()) outcome_.denied_by = enforce::trespass_rule;
  if (outcome_.denied_by) return gate_.renderer_.present(error, output);
  SourceCollector source_collector(services_.enforcer, repo_fetcher_);
  for (const std::string& place : request_checker_.visited()) source_collector.add(place);
  if (const Result<> labelled = label(source_collector, true); !labelled) {
    return gate_.renderer_.present(
        {error.fault, labelled.error().cause, labelled.error().next_step});
  }
  if (services_.settings.lockdown && may_quote_content(error) &&
      !std::ranges::all_of(request_checker_.visited(),
                           std::bind_front(&Lockdown::is_ours, &lockdown_))) {
    return gate_.renderer_.present(
        {error.fault,
         "the call failed, and lockdown withheld 1 item: the reason, which may quote "
         "an outsider's repository",
         withheld_whole().value().next_step});
  }
  return present_marked(gate_.renderer_, error, output);
}

Result<> ToolExecution::label(SourceCollector& source_collector, bool has_failed) {
  if (const Result<> labelled = source_collector.label(call_.caller, has_failed); !labelled) {
    return fail(
        ErrorKind::refused,
        "private data is shown only if its reading can be recorded: " + labelled.error().cause,
        labelled.error().next_step);
  }
  outcome_.sources = source_collector.private_sources();
  return {};
}

ToolResult ToolExecution::present_stop() const {
  if (const enforce::ApprovalRequest* request = waiting()) return present_held(*request);
  const auto& denied = std::get<enforce::Denied>(stopped_.value());  // NOLINT(*-optional-access)
  if (denied.rejected) return present_held(*denied.rejected);
  if (denied.obstacle) return gate_.renderer_.present(*denied.obstacle);
  const std::optional<policy::Action>& cause = denied.verdict.cause;
  const Error* refusal = cause ? objections_.refusal_for(cause->effect) : nullptr;
  return gate_.renderer_.present(
      refusal != nullptr ? *refusal : Error{ErrorKind::refused, denied.verdict.agent_message});
}

ToolResult ToolExecution::present_held(const enforce::ApprovalRequest& request) const {
  const bool waits = request.status != enforce::Status::rejected;
  std::string text = waits ? "hubward holds this call for the user's approval, so nothing was done."
                           : "Nothing was done.";
  for (std::size_t told = 0; const enforce::ApprovalReason& hold : request.holds) {
    constexpr std::size_t most_reasons_told = 3;
    if (++told <= most_reasons_told) {
      text += gate_.renderer_.remark(fmt::format(" Rule {}: {}", hold.rule, hold.advice));
    }
  }
  Json result = {{"error", fmt::format("{} {}", text,
                                       next_step_for(request, services_.folders.settings_file()))},
                 {"request_id", request.id}};
  if (const std::string lines = settings_lines_for(request); waits && !lines.empty()) {
    result["settings_line"] = lines;
  }
  return {.text = to_text(result), .fault = ErrorKind::refused, .is_held = waits};
}

const enforce::ApprovalRequest* ToolExecution::waiting() const {
  const auto* pending = stopped_ ? std::get_if<enforce::Pending>(&*stopped_) : nullptr;
  return pending != nullptr && pending->request ? &*pending->request : nullptr;
}

void ToolExecution::report(const ToolResult& answer) {
  outcome_.kind = kind_of_outcome(answer, stopped_ || outcome_.denied_by);
  outcome_.error = answer.error;
  gate_.warn_unless(services_.enforcer.report(receipt_, outcome_));
}

}  // namespace hubward::api
