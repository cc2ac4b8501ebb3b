#include "enforce/evaluation.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace hubward::enforce {
namespace {

using policy::Action;
using policy::Effect;
using policy::Visibility;

bool can_be_looked_up(std::string_view target) {
  return is_repository_name(target) && is_alnum_or(target, "-_./");
}

/// Reads each record of the repository cache only once, however many steps of one evaluation need
/// it.
class RepoInfoMemo {
 public:
  explicit RepoInfoMemo(const RepoInfoCache& repo_info) : repo_info_(repo_info) {}

  const std::optional<RepoInfo>& any(std::string_view name) {
    const auto [known, is_new] = known_.try_emplace(std::string(name));
    if (is_new) known->second = repo_info_.get(name);
    return known->second;
  }

  std::optional<RepoInfo> recent(std::string_view name) {
    const std::optional<RepoInfo>& known = any(name);
    return known && repo_info_.is_recent(*known) ? known : std::nullopt;
  }

 private:
  const RepoInfoCache& repo_info_;
  std::map<std::string, std::optional<RepoInfo>> known_;
};

/// Returns the repositories that the actions read or work in, except those known to be public.
std::vector<Source> sources_in(const policy::Actions& actions, const Request& request,
                               const RepoInfoCache& repo_info, const Lookup& look_up) {
  std::vector<Source> sources;
  for (const Action& action : actions) {
    if (action.effect != Effect::work_in && action.effect != Effect::read &&
        action.effect != Effect::fork) {
      continue;
    }
    const bool is_by_tool = action.means == policy::Means::tool;
    Source source{repo_info.audience_of(action.repository, look_up, action.visibility)};
    if (!action.paths.empty() && (action.effect == Effect::work_in || !is_by_tool)) {
      source.folder = action.paths.front();
    }
    // A dry run looks nothing up, so it suspects only files that come from another checkout.
    const bool is_followed_up = request.refresh || request.is_relayed ||
                                (action.effect == Effect::read && !source.folder.empty());
    if (source.is_private() && (is_by_tool || source.visibility != Visibility::unknown ||
                                (is_followed_up && can_be_looked_up(source.name)))) {
      sources.push_back(std::move(source));
    }
  }
  return sources;
}

std::vector<std::string> unresolved_repositories(const policy::Actions& actions,
                                                 std::vector<Source> sources,
                                                 const RepoInfoCache& repo_info,
                                                 const Lookup& recent, policy::Grouping grouping) {
  resolve_sources(sources, repo_info, recent);
  std::set<std::string> names;
  std::set<std::string_view> destinations;
  for (const Action& action : actions) {
    if (!exposes_content(action) || !destinations.insert(action.repository).second) continue;
    const policy::Audience write =
        repo_info.audience_of(action.repository, recent, action.visibility);
    for (const policy::Audience& source : sources) {
      const bool is_same = source.key == write.key && source.visibility == write.visibility;
      if (is_same || !is_wider(write, source, grouping)) continue;
      for (const policy::Audience* side : {&write, &source}) {
        if (side->visibility == Visibility::unknown && can_be_looked_up(side->name)) {
          names.insert(side->name);
        }
      }
    }
  }
  return {names.begin(), names.end()};
}

/// Local work belongs to the repositories of the checkouts in use.
std::vector<std::string_view> repositories_of(const Action& action, const Request& request) {
  if (!action.repository.empty() || changes_github(action.effect)) return {action.repository};
  std::vector<std::string_view> repositories;
  for (const Action& checkout : request.checkouts) {
    if (!checkout.repository.empty()) repositories.emplace_back(checkout.repository);
  }
  return repositories;
}

/// Returns whether the same rule will see the request itself, if the command turns out to send it.
bool is_asked_by_gateway(const policy::RuleMatch& question) {
  using enum Effect;
  constexpr auto derived =
      policy::Set<Effect>::of({write_default_branch, write_workflow, leak, send_secret,
                               send_likely_secret, trespass, write_read_only, unknown, unreadable});
  const policy::Action& action = *question.action;
  const policy::Match& match = question.rule->match;
  const bool is_for_github =
      split(action.repository, '/').size() <= 2 && !action.repository.starts_with('/');
  // The wire shows exactly what such a request does, and so whether it is routine.
  if (match.skips_routine) return is_for_github;
  // Neither a push's flags nor anything else of the command shows on the wire.
  const bool needs_command = action.effect == force_push || action.effect == mirror_push ||
                             action.effect == prune_push || !match.segments.empty() ||
                             !match.tool_name.empty() || !match.env.empty() ||
                             !(match.means.empty() || match.means.has(policy::Means::api) ||
                               match.means.has(policy::Means::refspec));
  return is_for_github && (changes_github(action.effect) || derived.has(action.effect)) &&
         !needs_command;
}

}  // namespace

Result<Evaluation> Evaluator::evaluate(const Session& session, const Request& request,
                                       const policy::Actions& further) const {
  RepoInfoMemo cache(repo_info);
  const Lookup look_up =
      request.look_up ? request.look_up : std::bind_front(&RepoInfoMemo::any, &cache);
  // A stale "public" is recorded as unknown, and looked up again if it comes to matter.
  const Lookup recent = request.refresh ? std::bind_front(&RepoInfoMemo::recent, &cache) : look_up;
  Evaluation evaluation;
  policy::Actions& actions = evaluation.actions = request.actions;
  actions.insert(actions.end(), further.begin(), further.end());
  if (request.clearance && request.clearance->covers_method) {
    std::erase_if(actions,
                  [](const Action& action) { return policy::names_only_method(action.effect); });
  }
  const bool is_exposing = std::ranges::any_of(actions, [&](const Action& action) {
    return exposes_content(action) ||
           (action.effect == Effect::connect && !site_filter.is_trusted(action.repository));
  });

  // A tool's reads are labelled later, from their results.
  if (is_exposing || request.is_command() || request.is_relayed) {
    evaluation.read = sources_in(actions, request, repo_info, recent);
    std::ranges::move(sources_in(request.checkouts, request, repo_info, recent),
                      std::back_inserter(evaluation.read));
  }
  const Result<std::vector<Source>> recorded =
      is_exposing ? labels.sources_of(session.caller()) : std::vector<Source>();
  if (is_exposing && recorded) {
    std::vector<Source>& sources = evaluation.sources = *recorded;
    sources.insert(sources.end(), evaluation.read.begin(), evaluation.read.end());
    if (request.refresh) {
      evaluation.unresolved =
          unresolved_repositories(actions, sources, repo_info, recent, grouping);
    }
    resolve_sources(sources, repo_info, look_up);
  }
  std::ranges::move(derive_actions(actions, evaluation.sources,
                                   {repo_info, look_up, repo_filter, write_filter, site_filter,
                                    grouping, redactor, request.is_relayed}),
                    std::back_inserter(actions));
  evaluation.policy_result = policy::decide(
      actions,
      [&](const Action& action) { return rule_set.lists_for(repositories_of(action, request)); },
      {request.triggers, request.tool, request.environment},
      request.is_command() ? rule_set.bypass : policy::Bypass::none);
  if (request.clearance && request.clearance->precedes_gateway &&
      evaluation.policy_result.decision == policy::Decision::ask &&
      std::ranges::all_of(evaluation.policy_result.questions, is_asked_by_gateway)) {
    evaluation.policy_result = {};
  }
  // No label could override a denial, and the denial's reason is more useful than this error.
  if (!recorded && evaluation.policy_result.decision != policy::Decision::deny) {
    return fail(recorded.error());
  }
  return evaluation;
}

}  // namespace hubward::enforce
