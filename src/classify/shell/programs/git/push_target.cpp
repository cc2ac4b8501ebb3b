// Describes the repository that a push goes to, as far as the checkout knows it.
#include <algorithm>

#include "base/text.hpp"
#include "classify/push/default_branch.hpp"
#include "classify/shell/programs/git/push.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "protocols/git/address.hpp"
#include "protocols/git/refspec.hpp"

namespace hubward::guard::programs {
namespace {

/// `insteadOf` may lead such an address to a proxy, which passes the push on.
bool is_written_as_github(const GitCall& call, const std::string& remote) {
  std::vector<std::string> addresses = call.settings.all("remote." + remote + ".pushurl");
  if (addresses.empty()) addresses = call.settings.all("remote." + remote + ".url");
  if (addresses.empty()) addresses = {remote};
  return std::ranges::any_of(addresses, [&](const std::string& address) {
    return is_on_github(git::repository_at(address, call.classifier.host()));
  });
}

}  // namespace

PushTarget PushTarget::find(const GitCall& call, std::string remote, std::string repository) {
  PushTarget target{std::move(remote), std::move(repository)};
  const Remotes remotes(call.classifier, call.settings);
  const bool is_unknown = target.repository.empty();
  bool has_github_remote = false;
  for (const std::string& name : remotes.names()) {
    has_github_remote |= is_written_as_github(call, name) ||
                         std::ranges::any_of(remotes.pushed_to(name), is_on_github);
    // With several addresses, its tracking refs may be those of another.
    const Repositories sources = remotes.fetched_from(name);
    if (is_unknown ||
        (sources.size() == 1 && equal_ignoring_case(*sources.begin(), target.repository))) {
      target.tracking_remotes.insert(name);
    }
  }
  target.is_github = is_on_github(target.repository) || (is_unknown && has_github_remote) ||
                     is_written_as_github(call, target.remote);
  target.may_expose_secrets =
      target.is_github || (has_github_remote && !target.repository.starts_with('/'));

  push::DefaultBranchEvidence evidence;
  const auto& default_branch_of = call.classifier.input().default_branch_of;
  if (default_branch_of && is_on_github(target.repository)) {
    evidence.reported = default_branch_of(target.repository);
  }
  git::Refs* stored = call.settings.history().stored();
  for (const std::string& name : stored != nullptr ? remotes.names() : std::vector<std::string>()) {
    const bool is_tracking = target.tracking_remotes.contains(name);
    if (!is_tracking && name != target.remote) continue;
    const std::string folder = "refs/remotes/" + name + '/';
    if (const std::string head = stored->target_of(folder + "HEAD"); head.starts_with(folder)) {
      evidence.remote_heads.insert(head.substr(folder.size()));
    }
    for (const auto& [ref, id] : stored->list_under(folder)) {
      if (!call.classifier.shell().budget().spend(shell::Budget::units_per_word)) break;
      const std::string branch = ref.substr(folder.size());
      evidence.remote_branches.insert(branch);
      if (is_tracking) target.refs.emplace(branch_ref(branch), id);
    }
  }
  if (target.is_github || !is_unknown) {
    target.presumed_default_branches = push::presumed_default_branches(evidence);
  }
  target.default_branches = std::move(evidence.remote_heads);
  if (!evidence.reported.empty()) target.default_branches.insert(evidence.reported);
  return target;
}

std::optional<std::string> PushTarget::checked_id(const std::string& ref,
                                                  const PushFindings& findings) const {
  const std::string name = git::short_name(ref);
  const auto is_doubt = [](const policy::Action& found) {
    return found.effect == Effect::drop_commits || found.effect == Effect::unreadable;
  };
  if (!ref.starts_with(git::branch_prefix) || default_branches.contains(name) ||
      presumed_default_branches.contains(name) || !findings.inspected_refs.contains(ref) ||
      std::ranges::any_of(findings.actions, is_doubt))
    return std::nullopt;
  const auto tracked = refs.find(ref);
  return tracked == refs.end() ? "" : tracked->second;
}

}  // namespace hubward::guard::programs
