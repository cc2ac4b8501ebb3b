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
constexpr std::size_t most_pushed_objects = 20'000;
constexpr std::size_t most_unpushed_objects = 500'000;

/// A remote's other branches are deleted all the time, and their commits with them.
bool is_lasting_branch(std::string_view name, const Values& remote_refs) {
  if (is_among(name.substr(name.rfind('/') + 1), "main master trunk develop")) return true;
  return value_in(remote_refs, path_in(parent_of(name), "HEAD")) ==
         std::string(symbolic_prefix).append(name);
}

Result<Names> tips_in(Store& store) {
  Names tips;
  for (const Area area : {Area::head, Area::ref, Area::operation_ref}) {
    for (const std::string& value : *TRY(store.values(area)) | std::views::values)
      tips.insert(value);
  }
  const std::string stashes = TRY(store.value_of({Area::stashes, "refs/stash"}));
  for (Stash& stash : TRY(record_in<Stashes>(store, stashes))) tips.insert(std::move(stash.id));
  for (const auto& [name, value] : *TRY(store.values(Area::git_file))) {
    if (!names_commits(name)) continue;
    const std::string ids = TRY(store.blobs().get(File::from(value).id)).bytes;
    for (const std::string_view id : split(ids, '\n')) tips.emplace(id);
  }
  std::erase_if(tips, std::not_fn(git::is_object_id));
  return tips;
}

/// The blobs of the index that `commit` does not have at the same paths.
Result<Names> staged_blobs(Repository& repository, const std::string& commit) {
  const std::string empty_tree =
      commit.empty() ? TRY(repository.git({"hash-object", "-t", "tree", "--stdin"})) : "";
  const std::string output = TRY(repository.git(
      {"diff-index", "-z", "--cached", commit.empty() ? std::string(trim(empty_tree)) : commit}));
  Names blobs;
  bool has_conflicts = false;
  for (std::string_view rest = output; !rest.empty(); take_until(rest, '\0')) {
    const std::vector<std::string_view> fields = split(take_until(rest, '\0'), ' ');
    has_conflicts |= fields.at(4) == "U";
    if (!is_among(fields.at(1), "000000 160000")) blobs.emplace(fields.at(3));
  }
  if (!has_conflicts) return blobs;
  for (std::string_view line : TRY(repository.names({"ls-files", "-z", "--unmerged"}))) {
    for (std::string& id : Staging{{std::string(take_until(line, '\t'))}}.blobs()) {
      blobs.insert(std::move(id));
    }
  }
  return blobs;
}

}  // namespace

Result<> History::save_in(Store& store) const {
  return store.set_note("history", serialized(*this));
}

Result<HistoryUpdate> HistoryUpdate::plan(Store& store, bool includes_pushed) {
  HistoryUpdate update;
  update.checkpoint_ = store.header().latest;
  update.includes_pushed_ = includes_pushed;
  update.history_ = TRY(History::of(store));
  update.tips_ = TRY(tips_in(store));
  const std::string head = TRY(store.value_of(head_key()));
  update.head_ = commit_of(head, *TRY(store.values(Area::ref)));

  Words bases;
  const Values& remote_refs = *TRY(store.values(Area::remote_ref));
  for (const auto& [name, id] : remote_refs) {
    if (!git::is_object_id(id)) continue;
    update.remote_tips_.push_back(id);
    if (!is_lasting_branch(name, remote_refs)) continue;
    update.default_branches_.push_back(id);
    bases.push_back(name);
  }
  History& history = update.history_;
  // If a base branch is gone, commits that counted as pushed may now exist only here.
  if (!std::ranges::includes(bases, history.bases)) history.tips.clear();
  history.bases = std::move(bases);
  return update;
}

Result<Words> HistoryUpdate::new_objects(Repository& repository, std::size_t most,
                                         const Words& known) const {
  std::string revisions = terminated(tips_, '\n');
  for (const std::string& id : known) revisions += fmt::format("^{}\n", id);
  // Stop the listing once it is too long.
  const std::size_t most_bytes = most * (tips_.begin()->size() + 1);
  const std::string output = TRY(repository.git(
      {"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing",
       "--stdin"},
      {.input = std::move(revisions),
       .on_output = [&](const std::string& so_far) { return so_far.size() <= most_bytes; }}));
  if (output.size() > most_bytes) return fail(ErrorKind::refused, "there are too many objects");
  const std::vector<std::string_view> ids = split(output, '\n');
  return Words(ids.begin(), ids.end());
}

Result<> HistoryUpdate::pack(Repository& repository, const OwnSecrets& secrets, std::size_t room) {
  tips_.merge(TRY(staged_blobs(repository, head_)));
  if (!includes_pushed_ && std::ranges::includes(history_.tips, tips_)) return {};
  if (tips_.empty()) return {};

  const auto with_saved = [&](Words pushed) {
    std::ranges::copy(history_.tips, std::back_inserter(pushed));
    return pushed;
  };
  // Each attempt relies more on the remotes than the one before.
  std::vector<std::pair<Words, std::size_t>> attempts = {
      {with_saved(default_branches_), most_pushed_objects},
      {with_saved(remote_tips_), most_unpushed_objects}};
  if (remote_tips_.empty()) attempts.erase(attempts.begin());
  if (includes_pushed_) {
    attempts.insert(attempts.begin(), {{}, most_pushed_objects});
    tips_.insert(remote_tips_.begin(), remote_tips_.end());
  }
  for (const auto& [known, most] : attempts) {
    made_.clear();
    const Result<> made = [&]() -> Result<> {
      return make_pack(repository, TRY(new_objects(repository, most, known)), secrets, room);
    }();
    if (made || made.error().fault != ErrorKind::refused) return made;
  }
  made_.clear();
  is_too_large_ = true;
  return {};
}

Result<> HistoryUpdate::make_pack(Repository& repository, const Words& objects,
                                  const OwnSecrets& secrets, std::size_t room) {
  // A pack is compressed, so the search for a credential needs the objects themselves.
  std::string packed;
  std::size_t bytes_read = 0;
  const Failure too_much = fail(ErrorKind::refused, "the objects are too large");
  TRY(repository.read_objects(objects, [&](const Object& object) -> Result<> {
    constexpr std::size_t best_compression = 16;
    bytes_read += object.content.size();
    if (bytes_read > room * best_compression) return too_much;
    if (secrets.are_in(object.content)) {
      made_.emplace_back(object.type, object.content);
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
       .on_output = [room](const std::string& so_far) { return so_far.size() <= room; },
       .output_limit = SIZE_MAX}));
  if (pack.size() > room) return too_much;
  made_.emplace_back("pack", std::move(pack));
  return {};
}

Result<> HistoryUpdate::keep(Store& store) const {
  return store.update([&]() -> Result<> {
    StoreHeader& header = store.header();
    History history = TRY(History::of(store));
    if (history_.tips.empty()) {
      history.series = checkpoint_;
      history.began = seconds_since_1970();
      header.is_history_too_large = false;
    }
    for (const auto& [type, content] : made_) {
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

Result<> update_history(Store& store, Repository& repository, std::size_t room,
                        bool includes_pushed) {
  HistoryUpdate update = TRY(HistoryUpdate::plan(store, includes_pushed));
  TRY(update.pack(repository, store.secrets(), room));
  return update.keep(store);
}

Result<> load_history(Store& store, Repository& repository) {
  for (const SavedObjects& saved : TRY(History::of(store)).saved) {
    Result<Blob> blob = store.blobs().get(saved.blob);
    // The check for missing objects comes afterwards, and this one may not be needed.
    if (!blob || blob->lacks_credential) continue;
    Words command = {"hash-object", "-w", "--literally", "-t", saved.type, "--stdin"};
    if (saved.type == "pack") {
      command = blob->bytes.size() > 1_MiB ? Words{"index-pack", "--stdin"}
                                           : Words{"unpack-objects", "-q"};
    }
    TRY(repository.git(command, {.input = std::move(blob->bytes)}));
  }
  return {};
}

}  // namespace hubward::undo::local
