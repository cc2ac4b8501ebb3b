// The registry keeps the clones that the checkout tools read: the default repository, and an LRU
// cache of others. It is thread-safe.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "codesearch/search/codebase.hpp"
#include "protocols/github/api.hpp"

namespace hubward::api {

/// The default repository is the one that GITHUB_REPO names.
struct DefaultRepo {
  /// The name is `owner/name`, or an absolute path.
  std::string name;
  /// `on_github` is empty for a local repository.
  std::optional<github::Repository> on_github;
  clone::Clone clone;
};

/// `repository` has the form of `DefaultRepo::name`. An empty `ref` means the default branch.
struct RepoRef {
  std::string repository;
  std::string ref;
};

class CloneRegistry {
 public:
  using CodebasePtr = std::shared_ptr<search::Codebase>;

  struct Options {
    clone::Cache cache;
    std::function<git::Remote(const github::Repository&)> remote_of;
    const Environment& environment;
    /// The limit applies to every repository except the default one.
    std::size_t size_limit = 0;
    Notify warn;
  };

  CloneRegistry(std::optional<DefaultRepo> default_repo, Options options);
  CloneRegistry(const CloneRegistry&) = delete;
  CloneRegistry& operator=(const CloneRegistry&) = delete;
  ~CloneRegistry();

  /// Returns null if there is no default repository.
  [[nodiscard]] const DefaultRepo* default_repo() const {
    return default_repo_ ? &*default_repo_ : nullptr;
  }
  [[nodiscard]] bool has_local_default_repo() const {
    return default_repo_ && !default_repo_->on_github;
  }
  /// Starts to clone and index the default repository, which must exist.
  void start() { default_codebase_->start(); }

  /// On a cache miss, asks GitHub about the repository first. So an oversized repository is never
  /// cloned, and a clone on disk is not opened if the credential has lost access to it.
  Result<CodebasePtr> get(const RepoRef& repo_ref, const github::Api& api);

  /// Drops a codebase after a failure, so the next call starts over. Deletes an incomplete clone.
  void discard(const CodebasePtr& codebase);

 private:
  [[nodiscard]] bool is_default_repo(std::string_view repository) const;
  CodebasePtr find_cached(const RepoRef& repo_ref);
  CodebasePtr insert(const RepoRef& repo_ref, CodebasePtr codebase);
  [[nodiscard]] CodebasePtr create(git::Remote remote, const RepoRef& repo_ref) const;

  std::optional<DefaultRepo> default_repo_;
  Options options_;
  CodebasePtr default_codebase_;
  std::mutex mutex_;
  /// The most recently used entry is first. One codebase may be listed under several names.
  std::list<std::pair<RepoRef, CodebasePtr>> others_;
};

}  // namespace hubward::api
