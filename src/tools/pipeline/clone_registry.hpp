// The repositories that the checkout tools read: the one that GITHUB_REPO names, and the others
// that were asked for most lately. It may be used from several threads at once.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "codesearch/search/codebase.hpp"
#include "protocols/github/api.hpp"

namespace hubward::gate {

/// The repository that GITHUB_REPO names.
struct Project {
  /// `owner/name`, or an absolute path.
  std::string name;
  /// Empty for a local repository.
  std::optional<github::Repository> on_github;
  checkout::Clone clone;
};

/// A repository, named as a project is, at a ref; "" is its default branch.
struct Edition {
  std::string repository;
  std::string ref;
};

class Shelf {
 public:
  using Held = std::shared_ptr<search::Codebase>;

  struct Supplies {
    checkout::Cache cache;
    std::function<git::Remote(const github::Repository&)> remote_of;
    const Environment& environment;
    /// For all repositories but the project.
    std::size_t size_limit = 0;
    Notify warn;
  };

  Shelf(std::optional<Project> project, Supplies supplies);
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;
  ~Shelf();

  /// Null if there is none.
  [[nodiscard]] const Project* project() const { return project_ ? &*project_ : nullptr; }
  [[nodiscard]] bool has_local_project() const { return project_ && !project_->on_github; }
  /// Starts to clone and index the project, which there must be.
  void start() { own_->start(); }

  /// GitHub is asked about an edition that is not at hand, so nothing is cloned that is too large,
  /// and nothing read from the disk that the credential can no longer see.
  Result<Held> take(const Edition& edition, const github::Api& api);

  /// After a failure: the next call starts afresh, and a clone that came to nothing is removed.
  void forget(const Held& codebase);

 private:
  [[nodiscard]] bool is_project(std::string_view repository) const;
  Held at_hand(const Edition& edition);
  Held keep(const Edition& edition, Held codebase);
  [[nodiscard]] Held fresh(git::Remote remote, const Edition& edition) const;

  std::optional<Project> project_;
  Supplies supplies_;
  Held own_;
  std::mutex mutex_;
  /// The latest first. One codebase may go by several names.
  std::list<std::pair<Edition, Held>> others_;
};

}  // namespace hubward::gate
