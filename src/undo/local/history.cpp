#include "undo/local/history.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/word_list.hpp"
#include "protocols/git/refs.hpp"
#include "undo/local/git_state.hpp"

namespace hubward::undo::local {
namespace {

/// Up to this many objects are saved although a remote has them too.
constexpr std::size_t max_pushed_objects = 20'000;
constexpr std::size_t max_unpushed_objects = 500'000;

/// A remote's other branches are deleted all the time, and their commits with them.
bool is_long_lived_branch(std::string_view name, const Values& remote_refs) {
  if (is_among(name.substr(name.rfind('/') + 1), "main master trunk develop")) return true;
  return value_in(remote_refs, join_path(parent_of(name), "HEAD")) ==
         std::string(symbolic_prefix).append(name);
}

Result<StringSet> tips_in(Store& store) {
  StringSet tips;
  for (const Area area : {Area::head, Area::ref, Area::operation_ref}) {
    for (const std::string& value : *TRY(store.values(area)) | std::views::values)
      tips.insert(value);
  }
  const std::string stashes = TRY(store.value_of({Area::stashes, "refs/stash"}));
  for (Stash& stash : TRY(load_record<Stashes>(store, stashes))) tips.insert(std::move(stash.id));
  for (const auto& [name, value] : *TRY(store.values(Area::git_file))) {
    if (!lists_commits(name)) continue;
    const std::string ids = TRY(store.blobs().get(File::from(value).id)).bytes;
    for (const std::string_view id : split(ids, '\n')) tips.emplace(id);
  }
  std::erase_if(tips, std::not_fn(git::is_object_id));
  return tips;
}

/// The blobs of the index that `commit` does not have at the same paths.
Result<StringSet> staged_blobs(Repository& repository, const std::string& commit) {
  const std::string empty_tree =
      commit.empty() ? TRY(repository.git({"hash-object", "-t", "tree", "--stdin"})) : "";
  const std::string output = TRY(repository.git(
      {"diff-index", "-z", "--cached", commit.empty() ? std::string(trim(empty_tree)) : commit}));
  StringSet blobs;
  bool has_conflicts = false;
  for (std::string_view rest = output; !rest.empty(); take_until(rest, '\0')) {
    const std::vector<std::string_view> fields = split(take_until(rest, '\0'), ' ');
    has_conflicts |= fields.at(4) == "U";
    if (!is_among(fields.at(1), "000000 160000")) blobs.emplace(fields.at(3));
  }
  if (!has_conflicts) return blobs;
  for (std::string_view line : TRY(repository.names({"ls-files", "-z", "--unmerged"}))) {
    for (std::string& id : IndexEntry{{std::string(take_until(line, '\t'))}}.blobs()) {
      blobs.insert(std::move(id));
    }
  }
  return blobs;
}

}  // namespace

Result<HistoryUpdate> HistoryUpdate::plan(Store& store, bool includes_pushed) {
  HistoryUpdate update;
  update.checkpoint_ = store.header().latest;
  update.includes_pushed_ = includes_pushed;
  update.history_ = TRY(History::of(store));
  update.tips_ = TRY(tips_in(store));
  const std::string head = TRY(store.value_of(head_key()));
  update.head_ = commit_of(head, *TRY(store.values(Area::ref)));

  Strings bases;
  const Values& remote_refs = *TRY(store.values(Area::remote_ref));
  for (const auto& [name, id] : remote_refs) {
    if (!git::is_object_id(id)) continue;
    update.remote_tips_.push_back(id);
    if (!is_long_lived_branch(name, remote_refs)) continue;
    update.default_branches_.push_back(id);
    bases.push_back(name);
  }
  History& history = update.history_;
  // If a base branch is gone, commits that counted as pushed may now exist only here.
  if (!std::ranges::includes(bases, history.bases)) history.tips.clear();
  history.bases = std::move(bases);
  return update;
}

Result<Strings> HistoryUpdate::new_objects(Repository& repository, std::size_t max_objects,
                                           const Strings& known) const {
  std::string revisions = join_terminated(tips_, '\n');
  for (const std::string& id : known) revisions += fmt::format("^{}\n", id);
  // Stop the listing once it is too long.
  const std::size_t max_bytes = max_objects * (tips_.begin()->size() + 1);
  const std::string output = TRY(repository.git(
      {"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing",
       "--stdin"},
      {.input = std::move(revisions),
       .on_output = [&](const std::string& so_far) { return so_far.size() <= max_bytes; }}));
  if (output.size() > max_bytes) return fail(ErrorKind::refused, "there are too many objects");
  const std::vector<std::string_view> ids = split(output, '\n');
  return Strings(ids.begin(), ids.end());
}

Result<> HistoryUpdate::pack(Repository& repository, const OwnSecrets& secrets,
                             std::size_t budget) {
  tips_.merge(TRY(staged_blobs(repository, head_)));
  if (!includes_pushed_ && std::ranges::includes(history_.tips, tips_)) return {};
  if (tips_.empty()) return {};

  const auto with_saved = [&](Strings pushed) {
    std::ranges::copy(history_.tips, std::back_inserter(pushed));
    return pushed;
  };
  // Each attempt relies more on the remotes than the one before.
  std::vector<std::pair<Strings, std::size_t>> attempts = {
      {with_saved(default_branches_), max_pushed_objects},
      {with_saved(remote_tips_), max_unpushed_objects}};
  if (remote_tips_.empty()) attempts.erase(attempts.begin());
  if (includes_pushed_) {
    attempts.insert(attempts.begin(), {{}, max_pushed_objects});
    tips_.insert(remote_tips_.begin(), remote_tips_.end());
  }
  for (const auto& [known, max_objects] : attempts) {
    outputs_.clear();
    const Result<> result = make_pack(repository, known, max_objects, secrets, budget);
    if (result || result.error().kind != ErrorKind::refused) return result;
  }
  outputs_.clear();
  is_too_large_ = true;
  return {};
}

Result<> HistoryUpdate::make_pack(Repository& repository, const Strings& known,
                                  std::size_t max_objects, const OwnSecrets& secrets,
                                  std::size_t budget) {
  const Strings objects = TRY(new_objects(repository, max_objects, known));
  // A pack is compressed, so the search for a credential needs the objects themselves.
  std::string packed;
  std::size_t bytes_read = 0;
  Failure too_much = fail(ErrorKind::refused, "the objects are too large");
  TRY(repository.read_objects(objects, [&](const Object& object) -> Result<> {
    constexpr std::size_t best_compression = 16;
    bytes_read += object.content.size();
    if (bytes_read > budget * best_compression) return too_much;
    if (secrets.occur_in(object.content)) {
      outputs_.emplace_back(object.type, object.content);
    } else {
      packed.append(object.id) += '\n';
    }
    return {};
  }));
  if (packed.empty()) return {};
  std::string pack = TRY(repository.git(
      {"pack-objects", "--quiet", "--stdout", "--window=0", "--compression=1",
       "--delta-base-offset"},
      {.input = std::move(packed),
       .on_output = [budget](const std::string& so_far) { return so_far.size() <= budget; },
       .output_limit = SIZE_MAX}));
  if (pack.size() > budget) return too_much;
  outputs_.emplace_back("pack", std::move(pack));
  return {};
}

Result<> HistoryUpdate::save(Store& store) const {
  return store.update([&]() -> Result<> {
    StoreHeader& header = store.header();
    History history = TRY(History::of(store));
    if (history_.tips.empty()) {
      history.series = checkpoint_;
      history.began = unix_time();
      header.is_history_too_large = false;
    }
    for (const auto& [type, content] : outputs_) {
      const Priority priority = content.size() > 8_MiB ? Priority::bulk : Priority::work;
      std::string blob = TRY(store.blobs().put(content, header.id_length, priority));
      history.saved.push_back({type, std::move(blob), history.series});
    }
    // After a history that is too large, later commits and staged files are still saved.
    history.tips.assign(tips_.begin(), tips_.end());
    history.bases = history_.bases;
    header.is_history_too_large |= is_too_large_;
    header.is_history_current = header.latest == checkpoint_;
    return history.save_in(store);
  });
}

Result<> update_history(Store& store, Repository& repository, std::size_t budget,
                        bool includes_pushed) {
  HistoryUpdate update = TRY(HistoryUpdate::plan(store, includes_pushed));
  TRY(update.pack(repository, store.secrets(), budget));
  return update.save(store);
}

Result<> load_history(Store& store, Repository& repository) {
  for (const SavedObjects& saved : TRY(History::of(store)).saved) {
    Result<Blob> blob = store.blobs().get(saved.blob);
    // The check for missing objects comes afterwards, and this one may not be needed.
    if (!blob || blob->lacks_credential) continue;
    Strings command = {"hash-object", "-w", "--literally", "-t", saved.type, "--stdin"};
    if (saved.type == "pack") {
      command = blob->bytes.size() > 1_MiB ? Strings{"index-pack", "--stdin"}
                                           : Strings{"unpack-objects", "-q"};
    }
    TRY(repository.git(command, {.input = std::move(blob->bytes)}));
  }
  return {};
}

}  // namespace hubward::undo::local
