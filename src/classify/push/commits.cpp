#include "classify/push/commits.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classify/push/repository.hpp"

namespace hubward::push {
namespace {

/// `fields` are the modes, the ids and the status, after a colon for each parent.
FileChange parse_change(std::string_view fields, std::string_view path) {
  const std::size_t parents = std::min(fields.find_first_not_of(':'), fields.size());
  const std::vector<std::string_view> words = split(fields.substr(parents), ' ');
  FileChange change{.path = std::string(path)};
  for (std::size_t side = 0; side <= parents && parents + 1 + side < words.size(); ++side) {
    git::Entry entry{std::string(words[side]), std::string(words[parents + 1 + side])};
    if (side == parents) {
      change.after = std::move(entry);
    } else if (entry.is_blob()) {
      change.earlier_ids.push_back(std::move(entry.id));
    }
  }
  return change;
}

Result<std::vector<SentCommit>> read_changes(const git::WorkTree& repository,
                                             const git::Strings& ids, std::string_view folder) {
  const std::string listing =
      TRY(repository.run({"diff-tree", "--stdin", "--always", "--root", "-r", "-c", "--raw", "-z",
                          "--no-abbrev", "--no-renames", "--ignore-submodules=none"},
                         revision_range(ids, {})));
  std::vector<SentCommit> commits;
  for (std::string_view rest = listing; !rest.empty();) {
    const std::string_view line = take_until(rest, '\0');
    if (!line.starts_with(':')) {
      commits.push_back({std::string(line)});
    } else if (std::string_view path = take_until(rest, '\0');
               !commits.empty() && consume_prefix(path, folder)) {
      commits.back().changes.push_back(parse_change(line, path));
    }
  }
  if (commits.size() != ids.size()) return fail(ErrorKind::failed, "git left out some commits");
  if (!folder.empty()) {
    std::erase_if(commits, [](const SentCommit& commit) { return commit.changes.empty(); });
  }
  return commits;
}

}  // namespace

Result<SentCommits> list_sent_commits(const git::WorkTree& repository, const PlannedPush& push) {
  SentCommits sent;
  git::Strings wanted;
  git::Strings unwanted = push.remote_ids();
  std::ranges::sort(unwanted);
  for (const RefUpdate& update : push.updates) {
    if (!update.sends() || std::ranges::binary_search(unwanted, update.new_id)) continue;
    wanted.push_back(update.new_id);
    if (!update.old_id.empty()) sent.bases.push_back(update.old_id);
  }
  if (wanted.empty()) return sent;
  std::ranges::copy(sent.bases, std::back_inserter(unwanted));

  const std::string listing = TRY(repository.run(
      {"rev-list", "--ignore-missing", "--topo-order", "--reverse", "--boundary", "--stdin"},
      revision_range(wanted, unwanted)));
  git::Strings ids;
  for (std::string_view id : split(listing, '\n')) {
    if (!consume_prefix(id, "-")) {
      ids.emplace_back(id);
    } else if (std::ranges::find(sent.bases, id) == sent.bases.end()) {
      sent.bases.emplace_back(id);
    }
  }
  if (!ids.empty()) sent.commits = TRY(read_changes(repository, ids, push.folder));
  return sent;
}

}  // namespace hubward::push
