#include "classify/push/authors.hpp"

#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/push/repository.hpp"

namespace hubward::push {
namespace {

struct ListedCommit {
  /// `<` or `>` for its side of a symmetric difference, or `=` if the other has the same patch.
  std::string mark;
  std::string id;
  Identity author;
  Identity committer;
  std::int64_t commit_time = 0;
  /// The author, their date and the subject, which a rebase keeps even through a conflict.
  std::string origin;
};

Result<std::vector<ListedCommit>> list_commits(const git::WorkTree& repository,
                                               git::Strings options, std::string range) {
  options.insert(options.begin(),
                 {"rev-list", "--no-merges", "--encoding=UTF-8",
                  "--format=%m%x00%H%x00%an <%ae>%x00%cn <%ce>%x00%ct%x00%ae %at %s"});
  options.emplace_back("--stdin");
  const std::string listing = TRY(repository.run(options, std::move(range)));
  std::vector<ListedCommit> commits;
  for (std::string_view line : split(listing, '\n')) {
    if (line.starts_with("commit ")) continue;
    ListedCommit& commit = commits.emplace_back();
    commit.mark = take_until(line, '\0');
    commit.id = take_until(line, '\0');
    commit.author = Identity::parse(take_until(line, '\0'));
    commit.committer = Identity::parse(take_until(line, '\0'));
    commit.commit_time = parse_integer(take_until(line, '\0')).value_or(0);
    commit.origin = line;
  }
  return commits;
}

Result<> drop_rebased(const git::WorkTree& repository, const RefUpdate& update,
                      const Identity& user, std::vector<ListedCommit>& lost) {
  const std::vector<ListedCommit> both_sides =
      TRY(list_commits(repository, {"--left-right", "--cherry-mark"},
                       fmt::format("{}...{}\n", update.old_id, update.new_id)));
  std::map<std::string_view, std::string_view> marks;
  std::map<std::string_view, std::int64_t> rebase_times;
  for (const ListedCommit& commit : both_sides) {
    marks.emplace(commit.id, commit.mark);
    if (commit.mark == ">" && commit.committer.is(user)) {
      rebase_times.emplace(commit.origin, commit.commit_time);
    }
  }
  // A copy that is older than the commit lacks what its author has amended since.
  std::erase_if(lost, [&](const ListedCommit& commit) {
    const auto copy = rebase_times.find(commit.origin);
    return marks[commit.id] == "=" ||
           (copy != rebase_times.end() && copy->second >= commit.commit_time);
  });
  return {};
}

}  // namespace

Identity Identity::parse(std::string_view text) {
  const std::string_view name = trim(take_until(text, '<'));
  return {std::string(name), std::string(take_until(text, '>'))};
}

bool Identity::is(const Identity& user) const {
  if (user.email.empty()) return false;
  return equal_ignoring_case(email, user.email) ||
         (name == user.name && contains(lowered(email), "@users.noreply."));
}

Identity configured_user(const git::WorkTree& repository) {
  return Identity::parse(repository.run_line({"var", "GIT_AUTHOR_IDENT"}).value_or(""));
}

Result<std::vector<DroppedCommit>> find_dropped_commits(
    const git::WorkTree& repository, const RefUpdate& update, const git::Strings& kept_ids,
    const std::function<Identity()>& find_user) {
  std::vector<DroppedCommit> dropped;
  if (update.old_id.empty() || update.old_id == update.new_id) return dropped;
  git::Strings unwanted = kept_ids;
  unwanted.push_back(update.new_id);
  std::vector<ListedCommit> lost =
      TRY(list_commits(repository, {}, revision_range({update.old_id}, unwanted)));
  if (lost.empty()) return dropped;
  const Identity user = find_user();
  std::erase_if(lost, [&](const ListedCommit& commit) { return commit.author.is(user); });
  if (!lost.empty() && !update.new_id.empty()) TRY(drop_rebased(repository, update, user, lost));
  for (ListedCommit& commit : lost) {
    dropped.push_back({std::move(commit.id), std::move(commit.author)});
  }
  return dropped;
}

Result<std::vector<AnnotatedTag>> find_annotated_tags(const git::WorkTree& repository,
                                                      const git::Strings& commits) {
  git::Strings args = {
      "for-each-ref",
      "--format=%(refname) %(objectname) %(*objectname) %(taggername) %(taggeremail)", "refs/tags"};
  for (const std::string& commit : commits) args.push_back("--merged=" + commit);
  const std::string listing = TRY(repository.run(args));
  std::vector<AnnotatedTag> tags;
  for (std::string_view line : split(listing, '\n')) {
    AnnotatedTag tag;
    for (std::string* field : {&tag.ref, &tag.id, &tag.commit}) *field = take_until(line, ' ');
    tag.tagger = Identity::parse(line);
    if (!tag.commit.empty()) tags.push_back(std::move(tag));
  }
  return tags;
}

}  // namespace hubward::push
