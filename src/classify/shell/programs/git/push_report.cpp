// Reports the actions of a push whose destinations are known.
#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "classify/push/inspection.hpp"
#include "classify/shell/programs/git/push.hpp"
#include "protocols/git/refspec.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard::programs {
namespace {

/// `--tags` names every tag, though the remote has most. Past this limit they are reported as one.
constexpr std::size_t max_named_tags = 10;

bool is_tag(const Destination& destination) { return destination.ref.starts_with(git::tag_prefix); }

Destination head_in(const History& history) {
  return {branch_ref(history.branches().back()), history.tips_of("HEAD")};
}

class PushReport {
 public:
  PushReport(const GitCall& call, const PushTarget& target, PushFindings findings)
      : call_(call), target_(target), findings_(std::move(findings)) {}

  void report(Destinations destinations) {
    for (const auto& [ref, id] : findings_.followed_tags) {
      if (std::ranges::find(destinations, ref, &Destination::ref) == destinations.end()) {
        destinations.push_back({ref, {{id}}});
      }
    }
    merge_many_tags(destinations);
    if (destinations.empty()) destinations.emplace_back();
    for (const Destination& destination : destinations) {
      policy::Action& push = add(Effect::push, destination.ref);
      push.creates_branch = target_.is_github && destination.ref.starts_with(git::branch_prefix) &&
                            !destination.tips.empty() && !target_.refs.contains(destination.ref);
      if (const std::string value = new_value_of(destination); !value.empty()) {
        push.summary = fmt::format("moves {} of {}{}", push.ref, target_name(), value);
      }
      for (const Tip& tip : destination.tips) {
        if (target_.may_expose_secrets) push.text += tip.tag_message.value_or("");
      }
    }
    if (call_.arguments.has("force-with-lease")) report_leases(destinations);
    for (const Destination& destination : destinations) {
      if (!target_.is_github) break;
      add_if_default(Effect::write_default_branch, destination);
      if (!is_tag(destination)) continue;
      add(Effect::write_tag, destination.ref).summary =
          fmt::format("sets the tag {} of {}{}",
                      shell::for_display(destination.ref.substr(git::tag_prefix.size())),
                      target_name(), new_value_of(destination));
    }
    report_findings();
  }

  void report_findings() {
    for (const policy::Action& found : findings_.actions) {
      policy::Action& action = add(found.effect, found.ref);
      action.paths = found.paths;
      action.summary = found.summary;
      if (found.effect != Effect::unreadable) continue;
      action.means = found.means;
      // An uncertain action in a script is ignored, but this push is certain to happen.
      if (action.uncertainty.empty()) action.script.clear();
      action.uncertainty = found.uncertainty;
    }
  }

 private:
  policy::Action& add(Effect effect, std::string_view ref) {
    const Option* lease = call_.arguments.find("force-with-lease");
    const bool is_by_lease =
        lease != nullptr && (effect == Effect::leased_push || effect == Effect::drop_commits ||
                             effect == Effect::leased_default_push);
    policy::Action& action =
        call_.classifier.add(effect, is_by_lease ? lease->span : call_.name_span);
    action.ref = shell::for_display(git::short_name(ref));
    if (effect != Effect::push && effect != Effect::leased_push &&
        call_.settings.is_folder_guessed() && target_.repository.empty()) {
      action.uncertainty = "its folder is known only when it runs";
    }
    return action;
  }

  [[nodiscard]] std::string_view target_name() const {
    return target_.repository.empty() ? std::string_view("the remote") : target_.repository;
  }

  /// An approval is tied to this text, so it lapses when a different commit would be pushed.
  [[nodiscard]] std::string new_value_of(const Destination& destination) const {
    if (destination.tips.empty()) return {};
    const std::string& revision = destination.tips.back().revision;
    const auto resolved = findings_.ids.find(revision);
    const std::string& id = resolved != findings_.ids.end() ? resolved->second : revision;
    if (!git::is_object_id(id)) return {};
    if (push::is_result_of_step(revision)) return " to " + simulated_commit(id);
    return fmt::format(" to {}{}", destination.ref.ends_with('*') ? "commits with the digest " : "",
                       push::abbreviated(id));
  }

  static void merge_many_tags(Destinations& destinations) {
    if (std::cmp_less_equal(std::ranges::count_if(destinations, is_tag), max_named_tags)) return;
    std::string listing;
    std::string messages;
    for (const Destination& destination : destinations) {
      if (!is_tag(destination)) continue;
      for (const Tip& tip : destination.tips) {
        listing += fmt::format("{} {}\n", tip.revision, destination.ref);
        messages += tip.tag_message.value_or("");
      }
    }
    std::erase_if(destinations, is_tag);
    destinations.push_back({"refs/tags/*", {{sha256_hex(listing), false, messages}}});
  }

  void add_if_default(Effect effect, const Destination& destination) {
    const auto has_destination = [&](const std::set<std::string>& branches) {
      return std::ranges::any_of(branches, [&](const std::string& branch) {
        const std::string ref = branch_ref(branch);
        return shell::is_known(destination.ref)
                   ? destination.ref == ref
                   : shell::matches_glob(shell::as_glob(destination.ref), ref);
      });
    };
    const bool is_known_default = has_destination(target_.default_branches);
    if (!is_known_default && !has_destination(target_.presumed_default_branches)) return;
    policy::Action& action = add(effect, destination.ref);
    const bool is_named = shell::is_known(destination.ref);
    if (!is_named) action.uncertainty = "the branch is known only when it runs";
    action.summary =
        fmt::format("moves {}, {}the default branch of {},{}", is_named ? action.ref : "a branch",
                    is_known_default && is_named ? "" : "which may be ", target_name(),
                    new_value_of(destination));
    if (action.summary.ends_with(',')) action.summary.pop_back();
  }

  /// A lease goes by the tracking ref, so after a fetch it covers commits that nobody has seen.
  [[nodiscard]] bool is_lease_refreshed(const std::string& ref) const {
    const std::optional<Lease> lease = Lease::of(call_.arguments, ref);
    if (!lease || lease->expected || !target_.refs.contains(ref) ||
        call_.arguments.has("force-if-includes") ||
        std::ranges::any_of(call_.settings.possible("push.useforceifincludes"), git::is_true)) {
      return false;
    }
    const History history = call_.settings.history();
    const RepositoryState& state = history.state();
    const std::string tracking = tracking_ref(target_.remote, ref);
    return !state.merged.contains(tracking) &&
           std::ranges::any_of(state.fetched, [&](const std::string& glob) {
             return shell::matches_glob(glob, tracking);
           });
  }

  void report_leases(Destinations destinations) {
    for (const Field& lease : call_.arguments.values("force-with-lease")) {
      const std::string name = git::short_name(lease.text.substr(0, lease.text.find(':')));
      const std::string ref = name.starts_with("refs/") ? name : "refs/heads/" + name;
      if (!name.empty() &&
          std::ranges::find(destinations, ref, &Destination::ref) == destinations.end()) {
        destinations.push_back({ref});
      }
    }
    for (const Destination& destination : destinations) {
      add(Effect::leased_push, destination.ref);
      add_if_default(Effect::leased_default_push, destination);
      const bool drops_anyway =
          std::ranges::count(findings_.actions, Effect::drop_commits, &policy::Action::effect) > 0;
      if (drops_anyway || !is_lease_refreshed(destination.ref)) continue;
      policy::Action& action = add(Effect::drop_commits, destination.ref);
      action.uncertainty = "--force-with-lease may overwrite commits that the earlier fetch brings";
      action.old_id = target_.checked_id(destination.ref, findings_);
      action.summary =
          "would pass with --force-if-includes, or with the fetch run on its own first";
    }
  }

  const GitCall& call_;
  const PushTarget& target_;
  PushFindings findings_;
};

}  // namespace

PushFindings report_push(const GitCall& call, const PushTarget& target,
                         const Destinations& destinations, const std::string& folder) {
  PushFindings findings = inspect_push(call, target, destinations, folder);
  PushReport(call, target, findings).report(destinations);
  call.settings.history().state().has_pushed = true;
  return findings;
}

void report_push_of_head(Classifier& classifier, GitSettings& settings, const std::string& remote,
                         const std::string& repository, Span words) {
  const Arguments none;
  const GitCall call{classifier, settings, none, words, "push"};
  classifier.with_repo(repository, [&] {
    report_push(call, PushTarget::find(call, remote, repository), {head_in(settings.history())});
  });
}

void report_first_push(Classifier& classifier, GitSettings& settings, const std::string& repository,
                       Span words) {
  const Arguments none;
  const GitCall call{classifier, settings, none, words, "push"};
  const PushTarget target{.repository = repository, .may_expose_secrets = true};
  const Destination head = head_in(settings.history());
  classifier.with_repo(repository, [&] {
    PushReport(call, target, inspect_push(call, target, {head}, "")).report_findings();
  });
}

}  // namespace hubward::guard::programs
