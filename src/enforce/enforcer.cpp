#include "enforce/enforcer.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "enforce/approvals/approval_service.hpp"
#include "enforce/approvals/consent.hpp"
#include "enforce/messages.hpp"
#include "protocols/git/address.hpp"

namespace hubward::enforce {
namespace {

/// Returns the default repository as `owner/name`. The setting may be a URL, even without a scheme.
std::string issue_repository_of(const config::Settings& settings) {
  const std::string_view name = settings.default_repo;
  if (name.empty() || contains("/~.", name.front())) return {};
  const std::string host = git::host_of(settings.host);
  if (contains(name, ':')) return git::repository_at(name, host);
  const bool has_host = split(name, '/').size() > 2;
  return git::repository_at("https://" + (has_host ? "" : host + '/') + std::string(name), host);
}

std::vector<const config::Settings*> layers_of(const config::Settings& settings) {
  std::vector<const config::Settings*> layers = {&settings};
  if (settings.managed) layers.push_back(settings.managed.get());
  for (const auto& project : settings.projects) layers.push_back(project.get());
  return layers;
}

}  // namespace

policy::RepoFilter repo_filter_of(const config::Settings& settings) {
  policy::RepoFilter repo_filter{.denied = settings.denied_repositories};
  for (const config::Settings* layer : layers_of(settings)) {
    if (!layer->allowed_repositories.empty())
      repo_filter.allowed.push_back(layer->allowed_repositories);
  }
  for (const auto& project : settings.projects)
    std::ranges::copy(project->denied_repositories, std::back_inserter(repo_filter.denied));
  return repo_filter;
}

policy::RepoFilter write_filter_of(const config::Settings& settings) {
  policy::RepoFilter filter;
  for (const config::Settings* layer : layers_of(settings)) {
    if (!layer->writable_repositories.empty())
      filter.allowed.push_back(layer->writable_repositories);
  }
  for (const config::RepoSection& section : settings.sections) {
    if (section.is_read_only) filter.denied.push_back(section.pattern);
  }
  return filter;
}

Enforcer::Enforcer(Storage storage, const config::Settings& settings, const RuleSet& rule_set,
                   const Redactor& redactor, Path audit_file, TenantScope tenant)
    : storage_(std::move(storage)),
      tenant_(std::move(tenant)),
      repo_info_storage_{tenant_.repo_info != nullptr ? *tenant_.repo_info : storage_.store,
                         storage_.now},
      redactor_(redactor),
      repo_filter_(repo_filter_of(settings)),
      write_filter_(write_filter_of(settings)),
      site_filter_{settings.sandbox_sites, settings.sandbox_only_sites},
      rates_{settings.max_issues_per_hour, issue_repository_of(settings),
             settings.writes_per_minute, settings.writes_per_hour},
      repo_info_(repo_info_storage_, git::host_of(settings.host)),
      evaluator_{rule_set,
                 repo_info_,
                 labels_,
                 repo_filter_,
                 write_filter_,
                 site_filter_,
                 settings.audience == "owner" ? policy::Grouping::by_owner
                                              : policy::Grouping::by_repository,
                 redactor},
      approvals_(storage_, std::chrono::ceil<std::chrono::seconds>(settings.approval_lifetime)),
      audit_(std::move(audit_file), redactor),
      notifier_(settings) {
  if (!tenant_.repositories.empty()) repo_filter_.allowed.push_back(tenant_.repositories);
  std::ranges::copy(tenant_.sites, std::back_inserter(site_filter_.named));
}

Enforcer Enforcer::with_settings(const config::Settings& settings, const RuleSet& rule_set) const {
  return {storage_, settings, rule_set, redactor_, audit_.file(), tenant_};
}

Result<> Enforcer::report(const Receipt& receipt, const Outcome& outcome) const {
  if (outcome.wrote_nothing) refund(receipt.reservations);
  if (!receipt.request_digest.empty()) {
    // The command has run, so the user has answered the agent's prompt.
    const auto request = approvals_.find(receipt.request_digest).value_or(std::nullopt);
    if (request && request->status == Status::waiting && approvals_.remove(*request) == true)
      std::ignore = log_answer(audit_.file(), *request,
                               {.approves = true, .approver = std::string(agent_prompt_approver)});
  }
  return audit_.close(receipt, outcome);
}

Receipt Enforcer::receipt_for(const Session& session, const Request& request) const {
  Receipt receipt = request.earlier != nullptr ? *request.earlier : Receipt();
  if (!request.is_command()) receipt.line = audit_.line_for(session, request);
  return receipt;
}

Result<policy::Verdict> Enforcer::evaluate(const Session& session, const Request& request) const {
  return verdict_for(TRY(evaluator_.evaluate(session, request)), request);
}

Result<std::vector<Grant>> Enforcer::grants_for(const Session& session,
                                                const Request& request) const {
  return ConsentChecker{approvals_, evaluator_, tenant_.caller}.covering_grants(
      session, request, TRY(evaluator_.evaluate(session, request)));
}

Result<> Enforcer::log_advice(const Session& session, const Request& request,
                              const policy::Verdict& verdict) const {
  if (verdict.decision == policy::Decision::allow && verdict.rule.empty()) return {};
  // A write has its line from before it ran, and a second would count it twice.
  if (!request.triggers.intersects(policy::before_acting) &&
      std::ranges::any_of(request.actions, is_logged_write))
    return {};
  store::AuditEntry line = audit_.line_for(session, request);
  audit_.set_verdict(line, verdict);
  return audit_.append(std::move(line));
}

Result<> Enforcer::log_change(const Session& session, const Request& request,
                              std::string id) const {
  store::AuditEntry line = audit_.line_for(session, request);
  audit_.set_verdict(line, {});
  line.call = std::move(id);
  return audit_.append(std::move(line));
}

policy::Verdict Enforcer::verdict_for(const Evaluation& evaluation, const Request& request) const {
  const policy::PolicyResult& result = evaluation.policy_result;
  const policy::Rule* rule = result.decisive.rule;
  if (rule == nullptr && result.bypassed.empty()) return {};
  const bool suggests = rule != nullptr && policy::refuses(result.decision) && request.suggest;
  return format_verdict(result, {request.is_command() ? request.text : "",
                                 suggests ? request.suggest(*rule) : "", redactor_});
}

void Enforcer::refund(const std::vector<Reservation>& reservations) const {
  for (const Reservation& reservation : reservations) release_write(storage_, reservation);
}

}  // namespace hubward::enforce
