#include "enforce/derived_actions.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/untrusted_tag.hpp"

namespace hubward::enforce {
namespace {

using policy::Action;
using policy::Actions;
using policy::Effect;
using policy::Visibility;

bool is_by_tool(const Action& action) { return action.means == policy::Means::tool; }

/// A mention in a comment sets the coding agent to work on a pull request.
bool mentions_copilot(const Action& action) {
  if (action.effect != Effect::comment && action.effect != Effect::review &&
      action.effect != Effect::approve) {
    return false;
  }
  constexpr std::string_view mention = "@copilot";
  const std::string text = lowered(action.text) + ' ';
  for (std::size_t at = text.find(mention); at != std::string::npos;
       at = text.find(mention, at + 1)) {
    if ((at == 0 || !is_alphanumeric(text[at - 1])) &&
        !is_alphanumeric(text[at + mention.size()])) {
      return true;
    }
  }
  return false;
}

class ActionDeriver {
 public:
  ActionDeriver(const Actions& actions, const DerivationContext& context)
      : actions_(actions), context_(context) {}

  Actions derive(const std::vector<Source>& sources) && {
    for (const Action& action : actions_) {
      if (action.effect == Effect::connect) check_site(action, sources);
      if (context_.repo_filter.is_limited() && action.effect != Effect::connect &&
          action.effect != Effect::local_service)
        check_repo_filter(action);
      if (context_.write_filter.is_limited()) check_write_filter(action);
      check_branch(action);
      if (mentions_copilot(action)) add(Effect::start_agent, action);
      if (!is_by_tool(action)) check_text(action);
      if (exposes_content(action) && !sources.empty()) check_flow(action, sources);
    }
    return std::move(derived_);
  }

 private:
  Action& add(Effect effect, const Action& cause) {
    Action& derived = derived_.emplace_back(cause);
    derived.effect = effect;
    derived.text.clear();
    derived.summary.clear();
    derived.variant.clear();
    derived.is_routine = false;
    return derived;
  }

  void check_site(const Action& action, const std::vector<Source>& sources) {
    if (context_.site_filter.is_blocked(action.repository)) {
      add(Effect::blocked_site, action).summary = action.summary;
      return;
    }
    const auto source = std::ranges::find_if(sources, &Source::is_private);
    if (source == sources.end() || context_.site_filter.is_trusted(action.repository)) return;
    add(Effect::leak_to_site, action).summary =
        fmt::format("{} after reading {}", action.summary,
                    source->name.empty() ? "private data" : source->name);
  }

  void check_repo_filter(const Action& action) {
    const bool reads_checkout = action.effect == Effect::read &&
                                action.means == policy::Means::command && !action.paths.empty();
    // These stay on this machine, whichever repository they name.
    if (action.effect == Effect::work_in || action.effect == Effect::commit ||
        action.effect == Effect::commit_tree || reads_checkout) {
      return;
    }
    if (context_.is_relayed && action.effect == Effect::read && !contains(action.repository, '/')) {
      if (!context_.repo_filter.allows_all_of(action.repository)) {
        add(Effect::trespass, action).summary =
            "could read a repository that is blocked. Ask for one repository at a time, by name";
      }
      return;
    }
    if (!action.repository.empty()) {
      const bool is_new =
          action.effect == Effect::create_repository || action.effect == Effect::publish;
      if (is_new ? !context_.repo_filter.allows(action.repository)
                 : !is_allowed_repo(action.repository, context_.repo_filter, context_.look_up)) {
        add(Effect::trespass, action);
      }
      return;
    }
    const bool changes = exposes_content(action) || action.effect == Effect::change_inbox;
    if (is_by_tool(action)) {
      // If a tool reads from no particular repository, the tool runner filters its results.
      if (changes) add(Effect::trespass, action);
    } else if (changes || action.effect == Effect::read) {
      add(Effect::trespass, action).uncertainty = "it does not show which repository it is for";
    }
  }

  void check_write_filter(const Action& action) {
    // A fork writes to its copy, for which there is another action.
    if (!changes_github(action.effect) || names_only_method(action.effect) ||
        action.effect == Effect::fork || action.effect == Effect::change_inbox ||
        action.repository.starts_with('/'))
      return;
    const policy::RepoFilter& filter = context_.write_filter;
    if (action.repository.empty()) {
      Action& blocked = add(Effect::write_read_only, action);
      if (!is_by_tool(action) && !context_.is_relayed)
        blocked.uncertainty = "it does not show which repository it is for";
    } else if (contains(action.repository, '/')
                   ? !is_allowed_repo(action.repository, filter, context_.look_up)
                   : !filter.allows_all_of(action.repository)) {
      add(Effect::write_read_only, action).summary = "writes to " + action.repository;
    }
  }

  [[nodiscard]] bool is_default_branch(const Action& action) const {
    std::string_view ref = action.ref;
    consume_prefix(ref, "refs/heads/");
    if (ref.empty() || !contains(action.repository, '/')) return true;
    const std::optional<RepoInfo> known = context_.look_up(action.repository);
    if (known && !known->default_branch.empty()) return ref == known->default_branch;
    return is_by_tool(action) || ref == "main" || ref == "master";
  }

  void check_branch(const Action& action) {
    if (action.effect != Effect::write_files && action.effect != Effect::delete_files) return;
    if (is_default_branch(action)) add(Effect::write_default_branch, action);
    if (std::ranges::any_of(action.paths, policy::is_workflow)) {
      std::erase_if(add(Effect::write_workflow, action).paths, std::not_fn(policy::is_workflow));
    }
  }

  /// The tool runner scans a tool's text itself, since it can tell what a file held before.
  void check_text(const Action& action) {
    if (action.text.empty()) return;
    const std::vector<SecretMatch> findings = context_.redactor.scan(action.text);
    if (!findings.empty()) {
      const auto certain = std::ranges::find_if(findings, &SecretMatch::is_certain);
      const SecretMatch& worst = certain != findings.end() ? *certain : findings.front();
      const auto line = std::ranges::count(action.text.substr(0, worst.begin), '\n') + 1;
      add(effect_of(worst), action).summary =
          fmt::format("has {} in line {} of what it sends", describe_finding(worst), line);
    }
    const bool writes_back =
        action.effect == Effect::write_files && contains(action.text, Redactor::marker);
    if (writes_back || count_markers(action.text) > 0) add(Effect::send_marker, action);
  }

  [[nodiscard]] policy::Audience audience_of(const Action& write) const {
    const auto fork = std::ranges::find_if(actions_, [&](const Action& other) {
      return other.effect == Effect::fork && other.invocation == write.invocation;
    });
    if (write.effect != Effect::create_repository || fork == actions_.end()) {
      return context_.repo_info.audience_of(write.repository, context_.look_up, write.visibility);
    }
    // A fork is as visible as its parent. In the user's own account, it is so to the same people.
    const policy::Audience parent =
        context_.repo_info.audience_of(fork->repository, context_.look_up);
    policy::Audience copy =
        context_.repo_info.audience_of(write.repository, context_.look_up, Visibility::private_);
    copy.visibility = parent.visibility;
    if (write.repository.empty() || write.visibility == Visibility::personal) {
      copy.owner = parent.owner;
      // Whoever can see the parent, such a fork shows it to nobody new.
      if (parent.visibility == Visibility::unknown) copy.key = parent.key;
    }
    return copy;
  }

  void check_flow(const Action& action, const std::vector<Source>& sources) {
    const policy::Audience write = audience_of(action);
    for (const Source& source : sources) {
      if (!is_wider(write, source, context_.grouping) ||
          !leaks_.emplace(source.key, write.key).second) {
        continue;
      }
      Action& leak = add(Effect::leak, action);
      leak.repository = write.name;
      leak.visibility = write.visibility;
      leak.source = source.name;
      if (source.visibility == Visibility::unknown && !is_by_tool(action)) {
        leak.summary = fmt::format(
            "writes to {} after reading {}, which counts as private until hubward can look it up",
            write.name.empty() ? "GitHub" : write.name, source.name);
      }
    }
  }

  const Actions& actions_;
  const DerivationContext& context_;
  Actions derived_;
  std::set<std::pair<std::string, std::string>> leaks_;
};

}  // namespace

bool exposes_content(const Action& action) {
  return scope_of(action.effect) == policy::EffectScope::hosted &&
         !action.repository.starts_with('/');
}

Actions derive_actions(const Actions& actions, const std::vector<Source>& sources,
                       const DerivationContext& context) {
  return ActionDeriver(actions, context).derive(sources);
}

Effect effect_of(const SecretMatch& finding) {
  return finding.is_certain ? Effect::send_secret : Effect::send_likely_secret;
}

std::string describe_finding(const SecretMatch& finding) {
  return fmt::format("a {}secret ({})", finding.is_certain ? "" : "likely ", finding.kind);
}

std::size_t count_markers(std::string_view text) {
  if (!contains(text, untrusted_tag_name)) return 0;
  std::size_t count = 0;
  for (const std::string& tag :
       {fmt::format("<{} author=", untrusted_tag_name), fmt::format("</{}>", untrusted_tag_name)}) {
    for (std::size_t at = text.find(tag); at != std::string_view::npos;
         at = text.find(tag, at + 1)) {
      ++count;
    }
  }
  return count;
}

}  // namespace hubward::enforce
