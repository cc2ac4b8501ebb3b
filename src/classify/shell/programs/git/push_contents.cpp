// Passes a push to classify/push, which inspects the commits. This is the only place where
// classifying a command starts a program.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/push/inspection.hpp"
#include "classify/push/repository.hpp"
#include "classify/shell/programs/git/push.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "protocols/git/objects.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// The updates have revisions in place of ids.
push::PlannedPush plan_push(const GitCall& call, const PushTarget& target,
                            const Destinations& destinations, const std::string& folder) {
  push::PlannedPush plan{.remote_refs = target.refs, .folder = folder};
  for (const auto& [ref, tips, is_forced] : destinations) {
    const std::optional<Lease> lease = Lease::of(call.arguments, ref);
    const auto tracked = target.refs.find(ref);
    std::string old = tracked != target.refs.end() ? tracked->second : "";
    if (lease && lease->expected && !lease->expected->empty()) {
      old = call.settings.history().tip_of(*lease->expected).revision;
    }
    const bool forces = lease || is_forced || call.arguments.has("force");
    if (!forces && !target.may_expose_secrets) continue;
    for (const Tip& tip : tips) {
      if (tip.revision.empty()) continue;
      plan.updates.push_back({ref, old, tip.revision, forces});
      // What the new history keeps is not known, so it is checked as if it kept nothing.
      if (tip.is_rewritten && forces) plan.updates.push_back({ref, old, "", true});
    }
  }
  return plan;
}

/// A fork takes in the workflows of its parent, which by custom is the remote `upstream`.
git::Strings ids_of_upstream(const GitCall& call, git::Refs& stored) {
  git::Strings ids;
  const Remotes remotes(call.classifier, call.settings);
  if (std::ranges::any_of(remotes.fetched_from("upstream"), is_on_github)) {
    for (const auto& [ref, id] : stored.list_under("refs/remotes/upstream/")) ids.push_back(id);
  }
  return ids;
}

/// Turns the revisions of the updates into ids, and returns the repository that has those.
Result<git::WorkTree> resolve_updates(git::WorkTree repository, RepositoryState& state,
                                      push::PlannedPush& plan, PushFindings& findings) {
  git::Strings revisions;
  for (const push::RefUpdate& update : plan.updates) {
    for (const std::string& revision : {update.old_id, update.new_id}) {
      if (!shell::is_known(revision))
        return fail(ErrorKind::usage, "the command does not show which commit it sends");
      if (!revision.empty()) revisions.push_back(revision);
    }
  }
  git::Strings substituted = revisions;
  if (std::ranges::any_of(revisions, push::is_result_of_step)) {
    if (!state.simulation) state.simulation = TRY(push::Simulation::start(repository));
    TRY(state.simulation->advance(state.steps));
    repository = state.simulation->repository();
    for (std::string& revision : substituted) revision = state.simulation->substitute(revision);
  }
  const git::Strings ids = TRY(git::resolve_revisions(repository, substituted));
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (ids[index].empty() && push::is_result_of_step(revisions[index])) {
      return fail(ErrorKind::failed, "the commits that it makes first cannot be predicted");
    }
    findings.ids[revisions[index]] = ids[index];
  }
  for (push::RefUpdate& update : plan.updates) {
    for (std::string* id : {&update.old_id, &update.new_id}) *id = findings.ids[*id];
  }
  return repository;
}

/// Nobody could look up the id of a commit that has only been simulated.
void mark_simulated_commits(const push::Simulation& simulation, policy::Actions& actions) {
  for (const std::string& id : simulation.results()) {
    for (policy::Action& action : actions) {
      if (id.empty() || contains(action.summary, simulated_commit(id))) continue;
      action.summary = replace_all(action.summary, push::abbreviated(id), simulated_commit(id));
    }
  }
}

Result<> inspect_commits(const GitCall& call, const PushTarget& target, push::PlannedPush plan,
                         PushFindings& findings) {
  const ClassifierInput& input = call.classifier.input();
  const History history = call.settings.history();
  git::Refs& stored = *history.stored();
  if (const std::optional<Error>& problem = stored.read_error()) return fail(*problem);
  const git::WorkTree repository =
      TRY(resolve_updates(push::open_repository(call.settings.folder().value_or(git::GitFolder()),
                                                input.environment, input.inspection->deadline),
                          history.state(), plan, findings));

  if (target.is_github && follows_tags(call) && !call.arguments.has("tags") &&
      !stored.list_under(std::string(git::tag_prefix)).empty()) {
    for (push::RefUpdate& tag : TRY(push::followed_tags(
             repository, plan, [&](std::string_view ref) { return stored.is_packed(ref); }))) {
      findings.followed_tags.emplace(tag.ref, tag.new_id);
      plan.updates.push_back(std::move(tag));
    }
  }
  for (const push::RefUpdate& update : plan.updates) {
    if (!update.new_id.empty()) findings.inspected_refs.insert(update.ref);
  }
  findings.actions =
      push::inspect(repository, plan,
                    {.redactor = target.may_expose_secrets ? &input.inspection->redactor : nullptr,
                     .finds_workflows = target.is_github,
                     .trusted_ids = ids_of_upstream(call, stored)});
  if (const auto& simulation = history.state().simulation) {
    mark_simulated_commits(*simulation, findings.actions);
  }
  return {};
}

}  // namespace

std::string simulated_commit(std::string_view id) {
  return fmt::format("a commit that it makes first (simulated as {})", push::abbreviated(id));
}

/// The push is scanned again and fails closed, so a commit that cannot be predicted passes, and so
/// does what only looks like a secret.
void scan_new_commit(const GitCall& call) {
  const ClassifierInput& input = call.classifier.input();
  const History history = call.settings.history();
  const std::string head = history.tip_of("HEAD").revision;
  if (input.inspection == nullptr || !input.inspection->scans_commits ||
      !push::is_result_of_step(head))
    return;
  push::PlannedPush plan{.updates = {{.ref = "refs/heads/new", .new_id = head}}};
  PushFindings findings;
  const Result<git::WorkTree> repository =
      resolve_updates(push::open_repository(call.settings.folder().value_or(git::GitFolder()),
                                            input.environment, input.inspection->deadline),
                      history.state(), plan, findings);
  if (!repository) return;
  const git::Strings parents = {plan.updates.front().new_id + "^1",
                                plan.updates.front().new_id + "^2"};
  for (const std::string& id :
       git::resolve_revisions(*repository, parents).value_or(git::Strings())) {
    if (!id.empty()) plan.remote_refs.emplace("", id);
  }
  const Result<push::SentCommits> made = push::list_sent_commits(*repository, plan);
  if (!made) return;
  git::Strings places;
  for (const push::SentSecret& secret :
       push::scan_for_secrets(*repository, plan, *made, input.inspection->redactor).secrets) {
    if (secret.is_certain) places.push_back(fmt::format("{} ({})", secret.location, secret.kind));
  }
  if (!places.empty())
    call.classifier.add(Effect::send_secret, call.name_span).summary =
        "would commit " + push::first_few(places);
}

std::optional<Lease> Lease::of(const Arguments& arguments, const std::string& ref) {
  if (!arguments.has("force-with-lease")) return std::nullopt;
  std::optional<Lease> for_all;
  for (const Option& option : arguments.options) {
    if (option.name != "force-with-lease" || !option.is_on) continue;
    std::string_view value = option.value ? std::string_view(option.value->text) : "";
    const bool has_colon = contains(value, ':');
    const std::string_view name = take_until(value, ':');
    if (name.empty()) {
      for_all.emplace();
    } else if (!shell::is_known(name) || ('/' + ref).ends_with(fmt::format("/{}", name))) {
      return Lease{has_colon ? std::optional<std::string>(value) : std::nullopt};
    }
  }
  return for_all;
}

PushFindings inspect_push(const GitCall& call, const PushTarget& target,
                          const Destinations& destinations, const std::string& folder) {
  const History history = call.settings.history();
  if (call.classifier.input().inspection == nullptr || history.stored() == nullptr) return {};
  push::PlannedPush plan = plan_push(call, target, destinations, folder);
  std::string key =
      fmt::format("{}\n{}\n{}\n{}", target.remote, target.repository, folder, follows_tags(call));
  for (const auto& [ref, old_id, new_id, is_forced] : plan.updates) {
    key += fmt::format("\n{} {} {} {}", ref, old_id, new_id, is_forced);
  }
  const auto [entry, is_new] = history.state().findings.try_emplace(std::move(key));
  PushFindings& findings = entry->second;
  if (!is_new) return findings;
  const bool sends_new_commit =
      std::ranges::any_of(plan.updates, push::is_result_of_step, &push::RefUpdate::new_id);
  if (const Result<> outcome = inspect_commits(call, target, std::move(plan), findings); !outcome) {
    findings.actions.push_back(push::unchecked_action(outcome.error()));
  } else if (sends_new_commit && history.state().has_staged_unseen && target.may_expose_secrets) {
    findings.actions.push_back(push::unchecked_action(
        {ErrorKind::failed,
         "it commits files that an earlier program of the same command may write"}));
  }
  return findings;
}

}  // namespace hubward::guard::programs
