#include "classify/shell/programs/git/history.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/refspec.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// An abbreviated id, or what only git can resolve: `FETCH_HEAD`, `@{u}`, `:/words`.
bool is_for_git_to_resolve(std::string_view name) {
  constexpr std::size_t min_id_length = 4;
  return (name.size() >= min_id_length &&
          name.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos) ||
         name.ends_with("_HEAD") || name.find_first_of("{:") != std::string_view::npos ||
         contains(name, "-g");
}

}  // namespace

std::string branch_ref(std::string_view name) { return std::string(git::branch_prefix) += name; }

std::string tag_ref(std::string_view name) { return std::string(git::tag_prefix) += name; }

std::string tracking_ref(std::string_view remote, std::string_view branch) {
  return fmt::format("refs/remotes/{}/{}", remote, git::short_name(branch));
}

History::History(Classifier& classifier, std::optional<git::GitFolder> folder, bool is_guessed)
    : classifier_(classifier) {
  if (!folder) {
    state_ = std::make_shared<RepositoryState>();
    return;
  }
  folder_ = *std::move(folder);
  std::shared_ptr<RepositoryState>& known =
      classifier.state().repositories[is_guessed ? Path() : folder_.common_dir];
  if (!known) known = std::make_shared<RepositoryState>();
  state_ = known;
  stored_ = &state_->stored.try_emplace(folder_.git_dir, folder_).first->second;
}

std::string History::worktree_key(std::string_view name) const {
  return fmt::format("{}/{}", folder_.git_dir.native(), name);
}

std::string History::ref_of(const std::string& branch) const {
  return branch.empty() ? worktree_key("detached") : branch_ref(branch);
}

Tips History::values_of(const std::string& ref, const std::optional<Tip>& on_disk) const {
  Tips values;
  const auto add = [&](const Tip& tip) {
    if (std::ranges::find(values, tip) == values.end()) values.insert(values.begin(), tip);
  };
  if (const auto changes = state_->changes.find(ref); changes != state_->changes.end()) {
    for (const auto& [tip, command] : changes->second | std::views::reverse) {
      add(tip);
      if (!command || classifier_.shell().has_succeeded(*command) ||
          !classifier_.shell().budget().spend(shell::Budget::units_per_word + values.size())) {
        return values;
      }
    }
  }
  if (on_disk) add(*on_disk);
  return values;
}

std::string History::stored_branch() const {
  const std::string target = stored_ != nullptr ? stored_->target_of("HEAD") : "";
  std::string_view name = target;
  return consume_prefix(name, git::branch_prefix) ? std::string(name) : "";
}

std::vector<std::string> History::branches() const {
  const bool is_new = stored_ != nullptr && state_->changes.contains(worktree_key("HEAD")) &&
                      !is_present(folder_.git_dir);
  std::vector<std::string> names;
  for (Tip& value : values_of(worktree_key("HEAD"),
                              is_new ? std::nullopt : std::optional(Tip{stored_branch()}))) {
    names.push_back(std::move(value.revision));
  }
  return names;
}

std::string History::previous_branch() const {
  const auto switches = state_->changes.find(worktree_key("HEAD"));
  if (switches == state_->changes.end()) return {shell::unknown::text};
  const std::size_t count = switches->second.size();
  return count > 1 ? switches->second[count - 2].tip.revision : stored_branch();
}

bool History::has(const std::string& ref) const {
  return state_->changes.contains(ref) ||
         (stored_ != nullptr &&
          classifier_.shell().budget().spend(shell::Budget::units_per_command) &&
          !stored_->id_of(ref).empty());
}

std::string History::find(std::string_view name) const {
  for (const std::string_view prefix :
       {"", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"}) {
    std::string ref = fmt::format("{}{}", prefix, name);
    if (ref.starts_with("refs/") && has(ref)) return ref;
  }
  const std::string head = fmt::format("refs/remotes/{}/HEAD", name);
  return has(head) ? head : "";
}

std::set<std::string> History::refs_below(const std::string& prefix) const {
  std::set<std::string> refs;
  if (stored_ == nullptr) return refs;
  for (const auto& [ref, id] : stored_->list_under(prefix)) refs.insert(ref);
  for (const auto& [ref, changes] : state_->changes) {
    if (ref.starts_with(prefix)) refs.insert(ref);
  }
  classifier_.shell().budget().spend((refs.size() + state_->changes.size()) *
                                     shell::Budget::units_per_word);
  return refs;
}

Tips History::tips_of_ref(const std::string& ref) const {
  const std::string id =
      stored_ != nullptr ? stored_->id_of(ref.starts_with("refs/") ? ref : "HEAD") : "";
  return values_of(ref, id.empty() ? std::nullopt : std::optional(Tip{id}));
}

Tips History::tips_of(std::string_view revision) const {
  const std::string_view name = revision.substr(0, revision.find_first_of("~^"));
  Tips tips;
  if (is_among(name, "HEAD @")) {
    for (const std::string& branch : branches()) {
      std::ranges::move(tips_of_ref(ref_of(branch)), std::back_inserter(tips));
    }
  } else if (const std::string ref = find(name); !ref.empty()) {
    tips = tips_of_ref(ref);
  } else if (!shell::is_known(name) || is_for_git_to_resolve(name)) {
    tips = {{std::string(name)}};
  }
  for (Tip& tip : tips) {
    if (!tip.revision.empty()) tip.revision += revision.substr(name.size());
  }
  return tips;
}

Tip History::tip_of(std::string_view revision) const {
  Tips tips = tips_of(revision);
  if (tips.empty()) tips = tips_of("HEAD");
  return tips.empty() ? Tip() : Tip{tips.back().revision, tips.back().is_rewritten};
}

void History::set(const std::string& ref, Tip tip, bool cannot_fail) {
  const bool is_sure = cannot_fail && !classifier_.shell().is_conditional();
  state_->changes[ref].push_back(
      {std::move(tip),
       is_sure ? std::nullopt : std::optional(classifier_.shell().track_command())});
}

bool History::is_head_pushed() const {
  if (state_->has_pushed) return true;
  const std::string head = tip_of("HEAD").revision;
  if (stored_ == nullptr || head.empty()) return false;
  return std::ranges::any_of(stored_->list_under("refs/remotes/"),
                             [&](const auto& tracking) { return tracking.second == head; });
}

void History::switch_to(std::string branch, bool cannot_fail) {
  set(worktree_key("HEAD"), {std::move(branch)}, cannot_fail);
}

void History::set_head(Tip tip) { set(ref_of(branches().back()), std::move(tip)); }

std::string History::add_step(decltype(push::Step::work) work) {
  state_->steps.push_back({folder_, std::move(work)});
  return push::result_of_step(state_->steps.size() - 1);
}

}  // namespace hubward::guard::programs
