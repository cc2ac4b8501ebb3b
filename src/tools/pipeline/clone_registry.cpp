#include "tools/pipeline/clone_registry.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::api {
namespace {

/// Each cached codebase has a thread, and keeps its commit's paths in memory.
constexpr std::size_t most_editions_at_hand = 8;

bool is_same_ref(const RepoRef& a, const RepoRef& b) {
  return a.ref == b.ref && equal_ignoring_case(a.repository, b.repository);
}

}  // namespace

CloneRegistry::CloneRegistry(std::optional<DefaultRepo> project, Options supplies)
    : project_(std::move(project)), supplies_(std::move(supplies)) {
  if (project_) {
    own_ = std::make_shared<search::Codebase>(project_->clone, supplies_.cache, supplies_.warn);
  }
}

CloneRegistry::~CloneRegistry() {
  others_.clear();
  own_.reset();
  supplies_.cache.leave();
}

Result<CloneRegistry::Held> CloneRegistry::take(const RepoRef& repo_ref, const github::Api& api) {
  if (Held known = at_hand(repo_ref)) return known;
  if (project_ && !project_->on_github && is_project(repo_ref.repository)) {
    return keep(repo_ref, fresh(project_->clone.remote, repo_ref));
  }

  const Json about =
      TRY(api.get(github::Route::to(TRY(api.host().parse_repository(repo_ref.repository)))));
  const github::Repository current =
      TRY(api.host().parse_repository(string_at(about, "full_name")));
  const RepoRef proper{current.full_name(),
                       repo_ref.ref == string_at(about, "default_branch") ? "" : repo_ref.ref};
  // GitHub counts in KiB, and with the history. The commit itself is measured once it is here.
  const auto size =
      static_cast<std::size_t>(std::max<std::int64_t>(integer_at(about, "size").value_or(0), 0));
  if (!is_project(proper.repository) && size > supplies_.size_limit / 1_KiB) {
    return clone::refuse_size(proper.repository, supplies_.size_limit);
  }
  Held codebase = at_hand(proper);
  if (!codebase) codebase = keep(proper, fresh(supplies_.remote_of(current), proper));
  return keep(repo_ref, std::move(codebase));
}

void CloneRegistry::forget(const Held& codebase) {
  if (codebase == own_) return;
  const clone::Slot& slot = codebase->slot();
  const auto record = clone::CloneFolder{slot.clone}.read_record();
  if (record && !record->complete) supplies_.cache.evict(slot);
  const std::scoped_lock lock(mutex_);
  others_.remove_if([&](const auto& other) { return other.second == codebase; });
}

bool CloneRegistry::is_project(std::string_view repository) const {
  return project_ && equal_ignoring_case(repository, project_->name);
}

CloneRegistry::Held CloneRegistry::at_hand(const RepoRef& repo_ref) {
  if (repo_ref.ref.empty() && is_project(repo_ref.repository)) return own_;
  return keep(repo_ref, nullptr);
}

/// Returns the existing entry instead, if there is one under that name.
CloneRegistry::Held CloneRegistry::keep(const RepoRef& repo_ref, Held codebase) {
  // Destroying a codebase waits for its threads, so that must happen outside the lock.
  Held dropped;
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find_if(
      others_, [&](const auto& other) { return is_same_ref(other.first, repo_ref); });
  if (known != others_.end()) {
    others_.splice(others_.begin(), others_, known);
    return known->second;
  }
  if (!codebase) return nullptr;
  if (others_.size() == most_editions_at_hand) {
    dropped = std::move(others_.back().second);
    others_.pop_back();
  }
  return others_.emplace_front(repo_ref, std::move(codebase)).second;
}

CloneRegistry::Held CloneRegistry::fresh(git::Remote remote, const RepoRef& repo_ref) const {
  remote.ref = repo_ref.ref;
  std::optional<std::size_t> size_limit;
  if (!is_project(repo_ref.repository)) {
    remote.named_by = "repo";
    size_limit = supplies_.size_limit;
  }
  const Path root = supplies_.cache.slot_for(remote).clone;
  return std::make_shared<search::Codebase>(
      clone::Clone{{root},
                   true,
                   std::move(remote),
                   git::Runner::isolated_in(root, supplies_.environment),
                   size_limit},
      supplies_.cache, supplies_.warn);
}

}  // namespace hubward::api
