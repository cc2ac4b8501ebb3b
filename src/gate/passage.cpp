#include "gate/passage.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "base/markers.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "enforce/wording.hpp"
#include "gate/placeholders.hpp"
#include "gate/provenance.hpp"
#include "gate/spelling_out.hpp"
#include "policy/names.hpp"

namespace hubward::gate {
namespace {

using policy::Action;
using policy::Decision;
using policy::Effect;

constexpr Duration between_new_reports{100};
/// The same report is repeated this often, since it keeps a client from timing out.
constexpr Duration between_repeated_reports{1000};

Failure bug(std::string_view what) {
  return fail(Fault::failed, std::string(what), "This is a bug in hubward; please report it.");
}

std::vector<std::string> vouched_by(const config::Settings& settings, const Shelf* shelf) {
  std::vector<std::string> patterns = settings.trusted_repositories;
  if (shelf != nullptr && shelf->project() != nullptr) patterns.push_back(shelf->project()->name);
  return patterns;
}

bool is_local(const Action& action) { return extent_of(action.effect) == policy::Extent::local; }

/// Files may come in base64, or as edits. An overlap is sought in what they turn into.
void add_text_of(const Additions& additions, policy::Actions& actions) {
  const auto visible = std::ranges::find_if(actions, enforce::is_visible);
  if (!additions || visible == actions.end()) return;
  std::ignore = additions([&](const git::Addition& addition) -> Result<> {
    visible->text.append(addition.content) += '\n';
    return {};
  });
}

}  // namespace

Passage::Passage(const Gate& gate, const Tool& tool, const Call& call)
    : gate_(gate),
      fixtures_(gate.fixtures_),
      tool_(tool),
      call_(call),
      deadline_(tool.time_limit, call.cancellation),
      progress_(paced(call.progress)),
      surveyor_(fixtures_.enforcer,
                github::Api(call.client, deadline_, progress_, github::Access::read),
                fixtures_.settings.access_cache_ttl),
      escort_(fixtures_.enforcer.reach(), surveyor_),
      lockdown_(surveyor_, vouched_by(fixtures_.settings, call.shelf)),
      trail_escort_(fixtures_.enforcer.reach(), surveyor_),
      trail_(github::Api(call.client, deadline_, progress_, github::Access::read,
                         std::bind_front(&Escort::check, &trail_escort_)),
             fixtures_.redactor),
      case_{.caller = [&call]() -> const enforce::Caller& { return call.caller; },
            .facts = {.triggers = policy::Set<policy::Trigger>::of(
                          {policy::Trigger::pre_shell_tool, policy::Trigger::pre_shell_exec}),
                      .tool = tool.name,
                      .environment = fixtures_.environment},
            .look_up = surveyor_.look_up()},
      entry_{.caller = call.caller.name,
             .tool = std::string(tool.name),
             .process = call.caller.process} {}

Answer Passage::go() {
  try {
    Result<Answer> answer = attempt();
    if (admission_.held) return present_held(*admission_.held);
    return answer ? *std::move(answer) : present_failure(answer.error());
  } catch (const std::exception& exception) {
    return present_failure(bug(exception.what()).value());
  }
}

Result<Answer> Passage::attempt() {
  arguments_ = TRY(check_arguments(tool_.parameters, call_.arguments));
  entry_.command = fixtures_.redactor.redacted(call_in_brief(tool_, arguments_.values));
  TRY(screen_arguments());
  // A write may depend on what was meant, as a merge does on the head that it expects.
  if (arguments_.has_slip && tool_.nature != Nature::reads) {
    return fail(
        Fault::usage, "an argument seems to be misspelt, so nothing was done",
        replace_all(fmt::to_string(fmt::join(arguments_.notes, " ")), ", so it was ignored", ""));
  }
  const Tool::Way& way = *TRY(tool_.way_for(arguments_.values));

  const Prepared prepared = TRY(way.prepare(arguments_.values, context(github::Access::read)));
  const bool writes = std::ranges::any_of(prepared.actions, policy::writes);
  if (prepared.actions.empty()) return bug("the tool did not say what it would do");
  if (writes && tool_.nature == Nature::reads) return bug("a read-only tool prepared a write");
  inverse_ = way.inverse;
  if (writes && !inverse_.is_declared()) return bug("a write does not say how it is undone");
  note_action(prepared.actions.front());
  place_ = entry_.repository;
  TRY(screen_files(prepared));
  TRY(decide(static_cast<const Intent&>(prepared)));
  if (writes) {
    // A local commit sends nothing, and has to work in a sandbox that keeps hubward from its log.
    const Result<> announced = announce();
    if (!std::ranges::all_of(prepared.actions, is_local)) TRY(announced);
    escort_.allow_writes(prepared.actions);
    if (fixtures_.keeps_journal && !inverse_.is_final()) trail_.open();
  } else {
    TRY(check_lockdown(prepared.actions));
  }

  Result<Reply> reply =
      prepared.run(context(writes ? github::Access::write : github::Access::read));
  if (!reply) reply = Reply{.failure = reply.error()};
  if (writes) keep_deed(*reply);
  if (const std::optional<Error>& failure = reply->failure) {
    if (failure->fault != Fault::uncertain) fixtures_.enforcer.withdraw(admission_);
    return present_failure(*failure, reply->output);
  }
  return present(*std::move(reply), way, prepared.actions);
}

Context Passage::context(github::Access access) {
  return {.caller = call_.caller,
          .settings = fixtures_.settings,
          .environment = gate_.child_environment_,
          .deadline = deadline_,
          .progress = progress_,
          .github = github::Api(call_.client, deadline_, progress_, access,
                                std::bind_front(&Escort::check, &escort_)),
          .workspace = WorkspaceAccess(call_.workspace, deadline_, progress_, access,
                                       std::bind_front(&Passage::decide, this)),
          .shelf = call_.shelf,
          .trail = trail_};
}

/// Our own credential goes into no URL or argv by way of an argument, whatever the rules say.
Result<> Passage::screen_arguments() {
  const Redactor& redactor = fixtures_.redactor;
  for (const Parameter& parameter : tool_.parameters) {
    bool holds_ours = false;
    bool holds_marker = false;
    std::optional<std::string_view> secret;
    for_each_string(member(arguments_.values, parameter.name), [&](const std::string& text) {
      holds_ours |= redactor.holds_own_credential(text);
      if (tool_.nature == Nature::reads) return;
      if (!secret) secret = redactor.find_secret(text);
      holds_marker |= enforce::count_markers(text) > 0;
    });
    const auto refusal = [&](std::string_view what) {
      return fail(Fault::refused,
                  fmt::format("{} holds {}, so nothing was done", parameter.name, what),
                  "Take it out and call again.");
    };
    if (holds_ours) {
      entry_.verdict = "deny";
      return refusal("a secret (credential)");
    }
    if (secret) TRY(object(Effect::send_secret, refusal(fmt::format("a secret ({})", *secret))));
    // The content of files is compared with what they held.
    if (holds_marker && parameter.limits.form != Form::text && parameter.type != Type::objects) {
      TRY(object(Effect::send_marker, refusal(fmt::format("an {} tag", marker_name))));
    }
  }
  return {};
}

Result<> Passage::screen_files(const Prepared& prepared) {
  const Redactor& redactor = fixtures_.redactor;
  const Additions& additions = prepared.additions;
  const bool is_checkout = std::ranges::none_of(prepared.actions, enforce::is_visible);
  // A checkout's files come from the disk, so no argument is a file's content.
  if ((!additions || is_checkout) && tool_.nature != Nature::reads &&
      enforce::count_markers(text_in(arguments_.values)) > 0) {
    TRY(object(Effect::send_marker,
               fail(Fault::refused,
                    fmt::format("the text holds an {} tag, so nothing was done", marker_name),
                    "Take it out and call again.")));
  }
  if (!additions) return {};
  const Result<> screened = screen(additions, redactor);
  TRY(is_checkout ? screened : object(Effect::send_secret, screened));
  if (!screened) {
    TRY(additions([&](const git::Addition& addition) {
      return redactor.holds_own_credential(addition.content) ? screened : Result<>();
    }));
  }
  TRY(refuse_placeholders(additions, redactor, is_checkout));
  return is_checkout ? Result<>() : object(Effect::send_marker, refuse_markers(additions));
}

Result<> Passage::object(Effect effect, const Result<>& refusal) {
  if (refusal || refusal.error().fault != Fault::refused) return refusal;
  const enforce::Assessment assessment = TRY(
      fixtures_.enforcer.assess({Action{.effect = effect, .means = policy::Means::tool}}, case_));
  if (assessment.ruling.decision != Decision::deny) {
    objections_.push_back(effect);
    return {};
  }
  entry_.effect = policy::name_of(effect);
  entry_.verdict = "deny";
  entry_.rule = assessment.ruling.decisive.rule->id;
  return refusal;
}

Result<> Passage::decide(Intent intent) {
  const enforce::Enforcer& enforcer = fixtures_.enforcer;
  policy::Actions& actions = intent.actions;
  for (const Effect effect : objections_) actions.push_back({effect, actions.front().repository});
  for (Action& action : actions) {
    action.means = policy::Means::tool;
    const bool exists =
        action.effect != Effect::create_repository && action.effect != Effect::publish;
    if (!exists || action.repository.empty()) continue;
    TRY(escort_.check_reach(action.repository));
    if (!policy::writes(action)) continue;
    // Nobody is asked about a write to a repository that is not there, or with a false token.
    const Result<enforce::Repository> found = surveyor_.find(action.repository);
    if (!found && (found.error().status == 404 || found.error().status == 401))
      return fail(found.error());
  }
  if (const auto visible = std::ranges::find_if(actions, enforce::is_visible);
      visible != actions.end()) {
    visible->text = text_in(arguments_.values);
    if (!call_.directory.empty()) {
      std::ranges::move(work_in(call_.directory, enforcer.atlas().host()),
                        std::back_inserter(actions));
    }
  }
  std::string identity = to_text(arguments_.values) + intent.pin;
  for (const Action& action : actions) {
    if (action.effect != Effect::work_in) {
      identity +=
          fmt::format("\n{} {} {}", policy::name_of(action.effect), action.repository, action.ref);
    }
  }

  enforce::Assessment assessment = TRY(enforcer.assess(std::move(actions), case_));
  const policy::Verdict verdict =
      enforce::put_into_words(assessment.ruling, {.redactor = fixtures_.redactor});
  // An approval of changed hooks is not forgotten for the commit that follows.
  if (entry_.verdict.empty() || verdict.decision > Decision::nudge) {
    entry_.verdict = policy::name_of(verdict.decision);
    entry_.rule = verdict.rule;
  }
  if (verdict.cause) note_action(*verdict.cause);
  for (const Action& action : assessment.actions) {
    if (action.effect == Effect::leak) entry_.sources.push_back(action.source);
  }
  if (verdict.decision == Decision::deny) return fail(Fault::refused, verdict.agent_message);
  if (!intent.to_be_typed.empty() && verdict.decision != Decision::ask) {
    entry_.verdict = "deny";
    return fail(Fault::refused,
                "this needs a name that a person has typed, so no rule can allow it",
                "The user can set its rule back to \"ask\".");
  }
  for (const policy::Nudge& nudge : verdict.nudges) arguments_.notes.push_back(nudge.text);

  Result<enforce::Admission> admission = enforcer.admit(assessment, case_, [&] {
    add_text_of(intent.additions, assessment.actions);
    return enforce::Proposal{.subject = std::string(tool_.name),
                             .identity = identity,
                             .details =
                                 [&] {
                                   return intent.preview
                                              ? intent.preview(context(github::Access::read))
                                              : arguments_in_full(arguments_.values);
                                 },
                             .to_be_typed = intent.to_be_typed,
                             .undoing = undoing()};
  });
  if (!admission) entry_.verdict = "deny";
  admission_ = TRY(std::move(admission));
  if (admission_.held) return fail(Fault::refused, "the call is held");
  if (!admission_.approver.empty()) {
    entry_.approver = admission_.approver;
    entry_.request = admission_.request;
  }
  return {};
}

void Passage::note_action(const Action& action) {
  const Redactor& redactor = fixtures_.redactor;
  entry_.effect = policy::name_of(action.effect);
  entry_.repository = redactor.redacted(action.repository);
  entry_.ref = redactor.redacted(action.ref);
  entry_.paths.clear();
  for (const std::string& path : action.paths) entry_.paths.push_back(redactor.redacted(path));
}

std::string Passage::undoing() const {
  if (!inverse_.is_declared()) return {};
  if (fixtures_.keeps_journal || inverse_.is_final()) return inverse_.in_words();
  return "`hubward undo` cannot take it back, since the caller uses a token of its own.";
}

Result<> Passage::announce() {
  state::AuditEntry entry = entry_;
  entry.time = std::chrono::system_clock::now();
  entry.outcome = "sending";
  entry.call = random_hex<8>();
  if (const Result<> logged = state::append_to_audit_log(fixtures_.folders.audit_file(), entry);
      !logged) {
    fixtures_.enforcer.withdraw(admission_);
    return fail(Fault::refused,
                "a write has to be logged first, so nothing was done: " + logged.error().cause,
                "Tell the user that the audit log cannot be written.");
  }
  entry_.call = entry.call;
  return {};
}

Notify Passage::paced(const Notify& progress) const {
  return [this, &progress, mutex = std::make_shared<std::mutex>(), last = std::string(),
          sent = SteadyClock::time_point()](std::string_view message) mutable {
    const std::scoped_lock lock(*mutex);
    const auto now = SteadyClock::now();
    if (now - sent < (message == last ? between_repeated_reports : between_new_reports)) return;
    last = message;
    sent = now;
    progress(gate_.presenter_.remark(message));
  };
}

}  // namespace hubward::gate
