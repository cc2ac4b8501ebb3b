// Whose work a push touches: the commits that it would drop, and the tags that the user has made.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "classify/push/push.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

struct Person {
  std::string name;
  std::string email;

  /// From `Name <email>`, which anything may follow.
  static Person parse(std::string_view text);

  /// By the address. What is made on GitHub's website has one of GitHub's, and goes by the name.
  [[nodiscard]] bool is(const Person& user) const;
};

/// Whom git would name as the author of a commit. It is nobody if git does not know.
Person configured_user(const git::WorkTree& repository);

struct DroppedCommit {
  std::string id;
  Person author;
};

/// The commits of other people that the update takes off its ref, newest first. One that `kept_ids`
/// lead to is not lost, nor is one that the new history holds in rebased form. Merges are left out,
/// since a rebase drops them. With no new id, all that only this ref holds is dropped.
Result<std::vector<DroppedCommit>> find_dropped_commits(const git::WorkTree& repository,
                                                        const RefUpdate& update,
                                                        const git::Words& kept_ids,
                                                        const std::function<Person()>& find_user);

struct AnnotatedTag {
  std::string ref;
  std::string id;
  Person tagger;
  std::string commit;
};

/// Those that point into the history of `commits`, which is what `--follow-tags` looks for.
Result<std::vector<AnnotatedTag>> find_annotated_tags(const git::WorkTree& repository,
                                                      const git::Words& commits);

}  // namespace hubward::push
