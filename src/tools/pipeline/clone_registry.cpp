#include "tools/pipeline/clone_registry.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::api {
namespace {

/// Each cached codebase has a thread, and keeps its commit's paths in memory.
constexpr std::size_t max_cached = 8;

bool is_same_ref(const RepoRef& a, const RepoRef& b) {
  return a.ref == b.ref && equal_ignoring_case(a.repository, b.repository);
}

}  // namespace

CloneRegistry::CloneRegistry(std::optional<DefaultRepo> default_repo, Options options)
    : default_repo_(std::move(default_repo)), options_(std::move(options)) {
  if (default_repo_) {
    default_codebase_ =
        std::make_shared<search::Codebase>(default_repo_->clone, options_.cache, options_.warn);
  }
}

CloneRegistry::~CloneRegistry() {
  others_.clear();
  default_codebase_.reset();
  options_.cache.remove_partition();
}

Result<CloneRegistry::CodebasePtr> CloneRegistry::get(const RepoRef& repo_ref,
                                                      const github::Api& api) {
  if (CodebasePtr cached = find_cached(repo_ref)) return cached;
  if (default_repo_ && !default_repo_->on_github && is_default_repo(repo_ref.repository)) {
    return insert(repo_ref, create(default_repo_->clone.remote, repo_ref));
  }

  const Json info =
      TRY(api.get(github::Route::to(TRY(api.host().parse_repository(repo_ref.repository)))));
  const github::Repository current = TRY(api.host().parse_repository(string_at(info, "full_name")));
  const RepoRef canonical{current.full_name(),
                          repo_ref.ref == string_at(info, "default_branch") ? "" : repo_ref.ref};
  // GitHub counts in KiB, and with the history. The commit itself is measured once it is here.
  const auto size =
      static_cast<std::size_t>(std::max<std::int64_t>(integer_at(info, "size").value_or(0), 0));
  if (!is_default_repo(canonical.repository) && size > options_.size_limit / 1_KiB) {
    return clone::refuse_size(canonical.repository, options_.size_limit);
  }
  CodebasePtr codebase = find_cached(canonical);
  if (!codebase) codebase = insert(canonical, create(options_.remote_of(current), canonical));
  return insert(repo_ref, std::move(codebase));
}

void CloneRegistry::discard(const CodebasePtr& codebase) {
  if (codebase == default_codebase_) return;
  const clone::CachedRefFolders& slot = codebase->cache_entry();
  const auto record = clone::CloneFolder{slot.clone}.read_record();
  if (record && !record->complete) options_.cache.evict(slot);
  const std::scoped_lock lock(mutex_);
  others_.remove_if([&](const auto& other) { return other.second == codebase; });
}

bool CloneRegistry::is_default_repo(std::string_view repository) const {
  return default_repo_ && equal_ignoring_case(repository, default_repo_->name);
}

CloneRegistry::CodebasePtr CloneRegistry::find_cached(const RepoRef& repo_ref) {
  if (repo_ref.ref.empty() && is_default_repo(repo_ref.repository)) return default_codebase_;
  return insert(repo_ref, nullptr);
}

/// Returns the existing entry instead, if there is one under that name.
CloneRegistry::CodebasePtr CloneRegistry::insert(const RepoRef& repo_ref, CodebasePtr codebase) {
  // Destroying a codebase waits for its threads, so that must happen outside the lock.
  CodebasePtr evicted;
  const std::scoped_lock lock(mutex_);
  const auto cached = std::ranges::find_if(
      others_, [&](const auto& other) { return is_same_ref(other.first, repo_ref); });
  if (cached != others_.end()) {
    others_.splice(others_.begin(), others_, cached);
    return cached->second;
  }
  if (!codebase) return nullptr;
  if (others_.size() == max_cached) {
    evicted = std::move(others_.back().second);
    others_.pop_back();
  }
  return others_.emplace_front(repo_ref, std::move(codebase)).second;
}

CloneRegistry::CodebasePtr CloneRegistry::create(git::Remote remote,
                                                 const RepoRef& repo_ref) const {
  remote.ref = repo_ref.ref;
  std::optional<std::size_t> size_limit;
  if (!is_default_repo(repo_ref.repository)) {
    remote.named_by = "repo";
    size_limit = options_.size_limit;
  }
  const Path root = options_.cache.entry_for(remote).clone;
  return std::make_shared<search::Codebase>(
      clone::Clone{{root},
                   true,
                   std::move(remote),
                   git::Runner::isolated_in(root, options_.environment),
                   size_limit},
      options_.cache, options_.warn);
}

}  // namespace hubward::api
