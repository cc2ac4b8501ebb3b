// `Enforcer::authorize` evaluates, records reads, checks for approval, applies rate caps and logs.
#include <algorithm>

#include <fmt/format.h>

#include "enforce/approvals/consent.hpp"
#include "enforce/enforcer.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

using policy::Action;
using policy::Decision;
using policy::Effect;

/// Each costs requests to GitHub, and the hook has little time.
constexpr std::size_t max_inspections = 8;

constexpr std::string_view state_folder_advice =
    "If this runs in a sandbox, the user has to let it write to hubward's state folder.";

bool writes_to_remote(const Action& action) {
  return changes_github(action.effect) && !action.repository.starts_with('/');
}

/// A call is logged before it runs if it changes anything. Running a changed hook is only a part of
/// such a call.
bool makes_a_change(const Action& action) {
  return policy::writes(action) && action.effect != Effect::work_in &&
         action.effect != Effect::run_new_program;
}

}  // namespace

class Enforcer::Procedure {
 public:
  Procedure(const Enforcer& enforcer, const Session& session, const Request& request)
      : enforcer_(enforcer),
        session_(session),
        request_(request),
        run_(request.is_command() && !(request.clearance && request.clearance->precedes_gateway)
                 ? find_enclosing_run(request.environment)
                 : std::nullopt),
        info_{.receipt = enforcer.receipt_for(session, request)} {}

  Authorization run() && {
    if (request_.clearance && request_.clearance->is_exact) {
      consent_.approver = request_.clearance->approver;
      if (!consent_.approver.empty()) info_.verdict.decision = Decision::ask;
      const auto merge = std::ranges::find(request_.actions, Effect::merge, &Action::effect);
      if (merge != request_.actions.end())
        info_.pinned_head = enforcer_.activity().shown_head(*merge);
      return allow();
    }
    if (enforcer_.tenant_.is_read_only && std::ranges::any_of(request_.actions, writes_to_remote)) {
      return deny(Error{ErrorKind::refused, "this caller may only read, so nothing was sent",
                        "Tell the user if you need to write."});
    }
    if (const Result<> evaluated = evaluate(); !evaluated) return deny(evaluated.error());
    const Decision decision = info_.verdict.decision;
    if (decision == Decision::deny) return deny({});
    if (decision == Decision::ask && request_.prompt_channel == PromptChannel::none)
      return deny({});
    if (decision != Decision::ask && !request_.confirmation_text.empty()) {
      return deny(Error{ErrorKind::refused,
                        "the user has to confirm this by typing a name, so no rule can allow it",
                        "The user can set its rule back to \"ask\"."});
    }
    if (const Result<> recorded = record_reads(); !recorded) return deny(recorded.error());
    return approve_and_reserve();
  }

 private:
  Result<> evaluate() {
    const Evaluator& evaluator = enforcer_.evaluator_;
    const auto may_run = [this] { return evaluation_.policy_result.decision != Decision::deny; };
    const auto is_denied_for_a_leak = [this] {
      const Action* action = evaluation_.policy_result.decisive.action;
      return action != nullptr && action->effect == Effect::leak;
    };
    evaluation_ = TRY(evaluator.evaluate(session_, request_));
    if (!evaluation_.unresolved.empty() && (may_run() || is_denied_for_a_leak())) {
      request_.refresh(evaluation_.unresolved);
      evaluation_ = TRY(evaluator.evaluate(session_, request_));
    }
    const std::optional<Request> refined = inspect_questions();
    const Request& inspected = refined ? *refined : request_;
    if (refined) evaluation_ = TRY(evaluator.evaluate(session_, inspected));
    if (request_.save_work)
      enforcer_.activity().note_directory(
          session_.caller(), enforcer_.redactor_.redacted(request_.directory.native()));
    if (request_.save_work && may_run()) {
      const SavedWork saved = request_.save_work();
      if (saved.loss) {
        const Action loss{.effect = Effect::lose_work, .uncertainty = saved.loss->cause};
        evaluation_ = TRY(evaluator.evaluate(session_, inspected, {loss}));
      }
      // A command that gets a line for its nudge needs no second one for its checkpoint.
      if (saved.must_be_logged || (evaluation_.policy_result.decision == Decision::nudge &&
                                   std::ranges::none_of(request_.actions, is_logged_write)))
        undo_id_ = saved.id;
    }
    evaluation_.inspections = std::move(inspections_);
    info_.verdict = enforcer_.verdict_for(evaluation_, request_);
    for (const policy::RuleMatch& match : evaluation_.policy_result.questions) {
      info_.questions.push_back(*match.action);
    }
    return {};
  }

  /// Returns the request with what GitHub says about its actions, if a rule asks about such ones.
  std::optional<Request> inspect_questions() {
    const policy::PolicyResult& result = evaluation_.policy_result;
    if (result.decision != Decision::ask || !request_.inspect ||
        std::ranges::none_of(result.questions, needs_inspection))
      return std::nullopt;
    std::optional<Request> refined = request_;
    refined->actions.clear();
    for (Action action : request_.actions) {
      const auto is_about_it = [&](const policy::RuleMatch& question) {
        return *question.action == action && needs_inspection(question);
      };
      const bool inspects = inspections_.size() < max_inspections &&
                            std::ranges::any_of(result.questions, is_about_it);
      if (!inspects || refine(action, inspections_.emplace_back(request_.inspect(action, false))))
        refined->actions.push_back(std::move(action));
    }
    return refined;
  }

  /// Returns false if the action turns out not to happen.
  bool refine(Action& action, const Inspection& found) {
    using enum Inspection::Risk;
    const auto is_own_branch = [&] {
      return enforcer_.activity().has_created(
          enforcer_.labels_.ids_of(session_.caller()).value_or(std::vector<std::string>()),
          action.repository, found.branch);
    };
    action.is_routine =
        found.risk == routine || (found.risk == routine_if_created && is_own_branch());
    if (found.is_blocked) action.variant.clear();
    if (action.effect == Effect::merge) {
      info_.pinned_head = found.pull ? found.pull->head : "";
      if (request_.is_command()) enforcer_.activity().note_shown_head(action, info_.pinned_head);
      if (action.ref.empty()) action.ref = found.branch;
    }
    return found.risk != none;
  }

  /// Reads are recorded now, since the hook may never learn whether the command ran. Only a read
  /// known to be private must be stored: a checkout counts again at each write in it, and where
  /// nothing can be stored, no write can be logged either.
  Result<> record_reads() {
    if (!request_.is_command() && !request_.is_relayed) return {};
    const Labels& labels = enforcer_.labels_;
    // Until hubward has any state, there are no labels to link.
    if (!session_.conversation().empty() && is_present(enforcer_.audit_.file().parent_path())) {
      std::ignore = labels.link(session_.caller());
    }
    if (run_ && run_->id != session_.caller().id) {
      run_->conversation = session_.caller().session_id();
      std::ignore = labels.link(*run_);
    }
    for (Source source : evaluation_.read) {
      // A command may put a secret where a repository's name belongs.
      if (enforcer_.redactor_.redact(source.name)) source.key = source.owner = source.name;
      const Result<bool> added = labels.add(session_.caller(), source);
      const bool is_known =
          source.folder.empty() && source.visibility != policy::Visibility::unknown;
      if (request_.is_relayed || is_known) TRY(added);
      if (added == true) new_sources_.push_back(source.name);
    }
    return {};
  }

  Authorization approve_and_reserve() {
    if (info_.verdict.decision == Decision::ask) {
      const ConsentChecker checker{enforcer_.approvals_, enforcer_.evaluator_,
                                   enforcer_.tenant_.caller};
      const Result<Consent> consent = checker.check(session_, request_, evaluation_);
      consent_ = consent.value_or(Consent());
      if (!consent && request_.prompt_channel != PromptChannel::agent) return deny(consent.error());
      if (!consent) info_.problems.push_back(consent.error());
      if (consent_.request && consent_.request->status == Status::rejected) return deny({});
      if (!consent || !consent_.is_given()) return hold_for_approval();
    }
    // The caps come first, so that hitting one does not use up the approval.
    if (Result<> reserved = reserve_writes(); !reserved) {
      is_capped_ = reserved.error().kind == ErrorKind::refused;
      if (!is_capped_) {
        reserved.error().cause.insert(0, "a write has to be counted and logged first: ");
        if (reserved.error().next_step.empty()) reserved.error().next_step = state_folder_advice;
      }
      return deny(reserved.error());
    }
    const Result<bool> is_ours =
        consent_.request ? enforcer_.approvals_.remove(*consent_.request) : true;
    if (!is_ours) return deny(is_ours.error());
    if (*is_ours) return allow();
    enforcer_.refund(std::exchange(reservations_, {}));
    return approve_and_reserve();  // Another call has just used the approval.
  }

  [[nodiscard]] bool is_recorded() const {
    return request_.clearance && request_.clearance->is_recorded;
  }

  Result<> reserve_writes() {
    if (is_recorded() || run_) return {};
    for (policy::RateCap& cap : policy::rate_caps_for(request_.actions, enforcer_.rates_)) {
      cap.key += enforcer_.tenant_.caller.id;
      reservations_.push_back(TRY(reserve_write(enforcer_.storage_, cap)));
    }
    return {};
  }

  /// Returns the audit line for the request as a whole.
  [[nodiscard]] store::AuditEntry line() const {
    const std::optional<store::AuditEntry>& begun = info_.receipt.line;
    store::AuditEntry line = begun ? *begun : enforcer_.audit_.line_for(session_, request_);
    enforcer_.audit_.set_verdict(line, info_.verdict);
    for (const Inspection& inspection : evaluation_.inspections) {
      if (inspection.pull) line.link = inspection.link;
    }
    for (const Action& action : evaluation_.actions) {
      if (action.effect == Effect::leak) line.sources.push_back(action.source);
    }
    if (consent_.request || !consent_.approver.empty()) {
      line.request = consent_.request ? consent_.request->id : "";
      line.approver = consent_.request ? consent_.request->approver : consent_.approver;
    }
    return line;
  }

  Authorization allow() {
    const Result<> logged = log_allowed();
    if (!logged) {
      if (const std::string_view reason = why_log_is_required(); !reason.empty()) {
        return deny(Error{ErrorKind::refused, fmt::format("{}: {}", reason, logged.error().cause),
                          "Tell the user that the audit log cannot be written. " +
                              std::string(state_folder_advice)});
      }
      info_.problems.push_back(logged.error());
    }
    std::ranges::move(reservations_, std::back_inserter(info_.receipt.reservations));
    for (const Action& action : request_.actions) {
      if (action.creates_branch && !is_recorded())
        enforcer_.activity().note_new_branch(session_.caller(), action);
    }
    return Allowed{std::move(info_)};
  }

  /// Returns why the request may not run unlogged, or "". A local commit sends nothing, and has to
  /// work in any sandbox.
  [[nodiscard]] std::string_view why_log_is_required() const {
    if (std::ranges::any_of(request_.actions, writes_to_remote)) {
      return "a write has to be logged first, so nothing was done";
    }
    if (!info_.verdict.bypassed.empty()) return "a bypass counts only if it is logged";
    const bool is_approved = request_.is_command() && info_.verdict.decision == Decision::ask;
    return is_approved ? "an approval counts only if it is logged" : "";
  }

  Result<> log_allowed() {
    if (request_.is_command()) return log_command();
    return request_.is_relayed ? log_relayed() : log_call();
  }

  Result<> log_call() {
    Receipt& receipt = info_.receipt;
    const store::AuditEntry& opening = receipt.line.emplace(line());
    if (receipt.open_writes.empty() && std::ranges::any_of(request_.actions, makes_a_change)) {
      receipt.open_writes.push_back(TRY(enforcer_.audit_.open(opening)));
    }
    return {};
  }

  /// Each write gets a line. A program reads far more than a tool does, so a read gets one only if
  /// it matches a rule, or is the first of a private source.
  Result<> log_relayed() {
    const AuditTrail& audit = enforcer_.audit_;
    Receipt& receipt = info_.receipt;
    receipt.line = line();
    for (WriteLine& write : audit.lines_of_writes(*receipt.line, request_, info_.verdict)) {
      // The lines share one id, since a request is undone as a whole.
      if (!receipt.open_writes.empty()) write.entry.call = receipt.open_writes.front();
      receipt.open_writes.push_back(TRY(audit.open(std::move(write.entry))));
    }
    receipt.line->sources = new_sources_;
    if (info_.verdict.rule.empty() && new_sources_.empty()) receipt.line.reset();
    return {};
  }

  Result<> log_command() {
    const AuditTrail& audit = enforcer_.audit_;
    const policy::Verdict& verdict = info_.verdict;
    const bool writes = std::ranges::any_of(request_.actions, is_logged_write);
    const bool is_plain = verdict.decision == Decision::allow && verdict.rule.empty();
    // What the hook has logged gets a second line only for an approval of its own.
    if (is_recorded() && !consent_.request) return {};
    if (is_plain && !writes && undo_id_.empty()) return {};

    info_.is_logged_for_undo = writes || !undo_id_.empty();
    store::AuditEntry whole = line();
    if (writes) {
      for (WriteLine& write : audit.lines_of_writes(whole, request_, verdict)) {
        if (write.shares_outcome) {
          info_.receipt.open_writes.push_back(TRY(audit.open(std::move(write.entry))));
        } else {
          TRY(audit.append(std::move(write.entry)));
        }
      }
      if (undo_id_.empty()) return {};
      whole = audit.line_for(session_, request_);
      audit.set_verdict(whole, {});
    }
    whole.call = undo_id_;
    return audit.append(std::move(whole));
  }

  Authorization hold_for_approval() {
    store::AuditEntry held = line();
    if (request_.prompt_channel == PromptChannel::agent) {
      Receipt& receipt = info_.receipt;
      if (consent_.request) receipt.request_digest = consent_.request->digest;
      receipt.writes_if_run = enforcer_.audit_.lines_of_writes(held, request_, info_.verdict);
      for (WriteLine& write : receipt.writes_if_run) write.entry.approver = agent_prompt_approver;
    }
    held.call = undo_id_;
    info_.is_logged_for_undo =
        !undo_id_.empty() || std::ranges::any_of(request_.actions, is_logged_write);
    log_refusal(std::move(held), Outcome::Kind::held);
    if (consent_.is_new) enforcer_.notifier_.start(request_.environment);
    return Pending{std::move(info_), std::move(consent_.request)};
  }

  Authorization deny(std::optional<Error> error) {
    enforcer_.refund(reservations_);
    if (error) consent_ = {};
    store::AuditEntry refused = line();
    if (!consent_.request) refused.verdict = policy::name_of(Decision::deny);
    if (error && (request_.is_command() || is_capped_))
      refused.rule = is_capped_ ? rate_cap_rule : storage_error_rule;
    if (error) info_.verdict.rule = refused.rule;
    log_refusal(std::move(refused), Outcome::Kind::refused);
    return Denied{std::move(info_), std::move(consent_.request), std::move(error)};
  }

  /// A refusal stands whether or not it can be logged.
  void log_refusal(store::AuditEntry refusal, Outcome::Kind outcome) {
    if (!request_.is_command()) {
      info_.receipt.line = std::move(refusal);
    } else if (const Result<> logged = enforcer_.audit_.append(std::move(refusal), outcome);
               !logged) {
      info_.problems.push_back(logged.error());
    }
  }

  const Enforcer& enforcer_;
  const Session& session_;
  const Request& request_;
  /// A command within `hubward run` shares its labels with the gateway, which counts its writes.
  std::optional<Caller> run_;
  AuthorizationInfo info_;
  Evaluation evaluation_;
  Consent consent_;
  std::vector<Reservation> reservations_;
  std::string undo_id_;
  bool is_capped_ = false;
  std::vector<Inspection> inspections_;
  std::vector<std::string> new_sources_;
};

Authorization Enforcer::authorize(const Session& session, const Request& request) const {
  return Procedure(*this, session, request).run();
}

}  // namespace hubward::enforce
