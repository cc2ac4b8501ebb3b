#include "undo/local/contents.hpp"

#include "base/unicode.hpp"
#include "protocols/git/scratch_folder.hpp"
#include "undo/local/history.hpp"

namespace hubward::undo::local {

Result<bool> Contents::has_objects(const StringSet& ids) {
  // Newer versions of git ignore a missing object at the start of a walk.
  const std::string listed =
      TRY(repository_.git({"cat-file", "--batch-check"}, {.input = join_terminated(ids, '\n')}));
  if (contains(listed, " missing\n")) return false;
  const Result<std::string> walked = repository_.git(
      {"rev-list", "--quiet", "--objects", "--missing=allow-promisor", "--stdin", "--not", "--all"},
      {.input = join_terminated(ids, '\n')});
  if (!walked && walked.error().interrupted()) return fail(walked.error());
  return walked.has_value();
}

Result<bool> Contents::ensure_objects(const StringSet& ids) {
  if (ids.empty()) return true;
  if (!repository_.exists()) return false;
  if (TRY(has_objects(ids))) return true;
  if (std::exchange(has_loaded_history_, true)) return false;
  TRY(load_history(store_, repository_));
  return has_objects(ids);
}

Result<> Contents::read_each(const StringSet& ids,
                             const std::function<Result<>(std::string_view, const Blob&)>& visit) {
  Strings in_git;
  for (const std::string& id : ids) {
    TRY(deadline_.check());
    if (TRY(store_.blobs().has(id))) {
      TRY(visit(id, TRY(store_.blobs().get(id))));
    } else {
      in_git.push_back(id);
    }
  }
  Repository shared = repository_.shared();
  if (!shared.exists()) return {};
  return shared.read_objects(in_git, [&](const Object& object) {
    return visit(object.id, {std::string(object.content)});
  });
}

Result<std::optional<Blob>> Contents::read(const std::string& id) {
  std::optional<Blob> found;
  const auto keep = [&](std::string_view /*id*/, const Blob& blob) {
    found = blob;
    return Result<>();
  };
  TRY(read_each({id}, keep));
  if (!found && TRY(ensure_objects({id}))) TRY(read_each({id}, keep));
  return found;
}

Result<std::optional<ProcessResult>> Contents::run_on(const Strings& arguments,
                                                      const Strings& ids) {
  const auto scratch = TRY(git::ScratchFolder::create_in(store_.folder() / "scratch"));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::optional<Blob> blob = ids[i].empty() ? Blob() : TRY(read(ids[i]));
    if (!blob) return std::optional<ProcessResult>();
    TRY(overwrite_file(scratch->path() / std::to_string(i), store_.secrets().mask(blob->bytes)));
  }
  return std::optional(
      TRY(run_plain_git(arguments, scratch->path(), stores_.environment(), deadline_)));
}

Result<std::optional<std::string>> Contents::merge(const std::string& base,
                                                   const std::string& present,
                                                   const std::string& saved) {
  std::optional<ProcessResult> result =
      TRY(run_on({"merge-file", "--stdout", "--quiet", "0", "1", "2"}, {present, base, saved}));
  if (!result || result->exit_code != 0) return std::optional<std::string>();
  return std::optional(store_.secrets().unmask(std::move(result->output)));
}

Result<std::string> Contents::diff(const std::string& from, const std::string& to) {
  const std::optional<ProcessResult> diff =
      TRY(run_on({"diff", "--no-index", "--", "0", "1"}, {from, to}));
  if (!diff)
    return "There is no diff, since one version is not in the store or the repository now.\n";
  const std::size_t hunks = diff->output.find("\n@@");
  if (hunks != std::string::npos && is_utf8(diff->output)) return diff->output.substr(hunks + 1);
  return diff->exit_code == 0 ? "" : "The file is binary.\n";
}

}  // namespace hubward::undo::local
