#include "tools/pipeline/call_authorizer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "enforce/policy/names.hpp"
#include "tools/output/format_arguments.hpp"
#include "tools/pipeline/action_inspector.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::api {
namespace {

using policy::Action;
using policy::Effect;

/// Files may arrive in base64 or as edits, so the leak check needs their final content.
std::string text_of_files(const CallPlan& plan) {
  std::string text;
  if (!plan.additions || std::ranges::none_of(plan.actions, enforce::exposes_content)) return text;
  std::ignore = plan.additions([&](const git::Addition& addition) -> Result<> {
    text.append(addition.content) += '\n';
    return {};
  });
  return text;
}

std::string identity_of(const Json& args, const CallPlan& plan) {
  std::string identity = to_text(args) + plan.approval_key;
  for (const Action& action : plan.actions) {
    if (action.effect == Effect::work_in) continue;
    identity +=
        fmt::format("\n{} {} {}", policy::name_of(action.effect), action.repository, action.ref);
  }
  return identity;
}

}  // namespace

CallAuthorizer::CallAuthorizer(CallScope& call) : call_(call), session_(call.request.caller) {
  set_summary("");
}

void CallAuthorizer::set_summary(std::string summary, policy::Actions actions) {
  summary_ = std::move(summary);
  receipt_ = call_.enforcer.receipt_for(session_, request_for(std::move(actions)));
}

Result<> CallAuthorizer::complete_actions(policy::Actions& actions, const Json& args) const {
  for (Action& action : actions) {
    action.means = policy::Means::tool;
    const bool exists =
        action.effect != Effect::create_repository && action.effect != Effect::publish;
    if (!exists || action.repository.empty()) continue;
    TRY(call_.request_checker.check_allowed(action.repository));
    if (!policy::writes(action)) continue;
    // The user is not asked about a write to a missing repository, or with an invalid token.
    const Result<enforce::RepoInfo> found = call_.repo_fetcher.find(action.repository);
    if (!found && (found.error().status == 404 || found.error().status == 401))
      return fail(found.error());
  }
  if (const auto visible = std::ranges::find_if(actions, enforce::exposes_content);
      visible != actions.end()) {
    visible->text = text_sent_by(args);
    if (!call_.request.directory.empty()) {
      std::ranges::move(
          checkout_actions(call_.request.directory, call_.enforcer.repo_info().host()),
          std::back_inserter(actions));
    }
  }
  return {};
}

enforce::Request CallAuthorizer::request_for(policy::Actions actions) const {
  return {.actions = std::move(actions),
          .tool = call_.tool.name,
          .text = summary_,
          .environment = call_.runtime.environment,
          .look_up = call_.repo_fetcher.look_up(),
          .earlier = &receipt_};
}

bool CallAuthorizer::would_deny(policy::Actions actions) const {
  const Result<policy::Verdict> verdict =
      call_.enforcer.evaluate(session_, request_for(std::move(actions)));
  return verdict && verdict->decision == policy::Decision::deny;
}

bool CallAuthorizer::authorize(const CallPlan& plan, const Json& args, const Prompt& prompt) {
  enforce::Request request = request_for(plan.actions);
  request.inspect = [this](const Action& action, bool wants_details) {
    return inspect_action(call_.api(github::Access::read, call_.request_checker), action,
                          wants_details);
  };
  request.confirmation_text = plan.confirmation_text;
  request.make_subject = [&](const policy::Actions& /*with_derived*/) {
    return enforce::ApprovalSubject{.text = std::string(call_.tool.name),
                                    .identity = identity_of(args, plan),
                                    .details = prompt.details,
                                    .undo_note = prompt.undo_text,
                                    .extra_content = text_of_files(plan)};
  };
  enforce::Authorization authorization = call_.enforcer.authorize(session_, request);
  receipt_ = info_of(authorization).receipt;
  const auto* allowed = std::get_if<enforce::Allowed>(&authorization);
  if (allowed == nullptr) {
    refusal_ = std::move(authorization);
    return false;
  }
  for (const policy::Nudge& nudge : allowed->verdict.nudges) nudges_.push_back(nudge.text);
  return true;
}

Result<> CallAuthorizer::report(const enforce::Outcome& outcome) const {
  return call_.enforcer.report(receipt_, outcome);
}

const enforce::ApprovalRequest* CallAuthorizer::pending_request() const {
  const auto* pending = std::get_if<enforce::Pending>(refusal());
  return pending != nullptr && pending->request ? &*pending->request : nullptr;
}

}  // namespace hubward::api
