// The repositories that the checkout tools read: the one that GITHUB_REPO names, and the others
// that were asked for most lately. It may be used from several threads at once.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "codesearch/search/codebase.hpp"
#include "protocols/github/api.hpp"

namespace hubward::api {

/// The repository that GITHUB_REPO names.
struct DefaultRepo {
  /// `owner/name`, or an absolute path.
  std::string name;
  /// Empty for a local repository.
  std::optional<github::Repository> on_github;
  clone::Clone clone;
};

/// A repository, named as a project is, at a ref; "" is its default branch.
struct RepoRef {
  std::string repository;
  std::string ref;
};

class CloneRegistry {
 public:
  using Held = std::shared_ptr<search::Codebase>;

  struct Options {
    clone::Cache cache;
    std::function<git::Remote(const github::Repository&)> remote_of;
    const Environment& environment;
    /// For all repositories but the project.
    std::size_t size_limit = 0;
    Notify warn;
  };

  CloneRegistry(std::optional<DefaultRepo> project, Options supplies);
  CloneRegistry(const CloneRegistry&) = delete;
  CloneRegistry& operator=(const CloneRegistry&) = delete;
  ~CloneRegistry();

  /// Null if there is none.
  [[nodiscard]] const DefaultRepo* project() const { return project_ ? &*project_ : nullptr; }
  [[nodiscard]] bool has_local_project() const { return project_ && !project_->on_github; }
  /// Starts to clone and index the project, which there must be.
  void start() { own_->start(); }

  /// GitHub is asked about an edition that is not at hand, so nothing is cloned that is too large,
  /// and nothing read from the disk that the credential can no longer see.
  Result<Held> take(const RepoRef& repo_ref, const github::Api& api);

  /// After a failure: the next call starts afresh, and a clone that came to nothing is removed.
  void forget(const Held& codebase);

 private:
  [[nodiscard]] bool is_project(std::string_view repository) const;
  Held at_hand(const RepoRef& repo_ref);
  Held keep(const RepoRef& repo_ref, Held codebase);
  [[nodiscard]] Held fresh(git::Remote remote, const RepoRef& repo_ref) const;

  std::optional<DefaultRepo> project_;
  Options supplies_;
  Held own_;
  std::mutex mutex_;
  /// The latest first. One codebase may go by several names.
  std::list<std::pair<RepoRef, Held>> others_;
};

}  // namespace hubward::api
