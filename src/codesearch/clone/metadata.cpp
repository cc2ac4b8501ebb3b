#include "codesearch/clone/metadata.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::clone {
namespace {

/// These override the repository's own attributes, so files are written exactly as committed.
constexpr std::string_view verbatim_attributes = "* -text -filter -ident -working-tree-encoding\n";

std::string settings_for(const git::Remote& remote) {
  std::string url = replace_all(remote.url, "\\", "\\\\");
  url = replace_all(replace_all(url, "\"", "\\\""), "\n", "\\n");
  return fmt::format(
      "[core]\n\trepositoryformatversion = 0\n\tlogAllRefUpdates = false\n\tfileMode = false\n"
      "[gc]\n\tpackRefs = false\n\tpruneExpire = 1.hour.ago\n"
      "[remote \"origin\"]\n\turl = \"{}\"\n",
      url);
}

/// Removes the entries of `folder`, if there is one, whose names are `unwanted`.
Result<> remove_from(const Path& folder, bool (*unwanted)(std::string_view name)) {
  for (const std::string& name : list_folder(folder).value_or(std::vector<std::string>())) {
    if (unwanted(name)) TRY(remove_tree(folder / name));
  }
  return {};
}

bool is_leftover(std::string_view name) {
  return name.ends_with(".lock") || name.ends_with(".keep") || name.starts_with("tmp_") ||
         name.starts_with("shallow_");
}

bool is_not_ours(std::string_view name) { return name != "hubward"; }

}  // namespace

bool is_real_folder(const Path& path) {
  std::error_code ignored;
  return is_directory(std::filesystem::symlink_status(path, ignored));
}

std::string read_git_file(const Clone& clone, std::string_view name) {
  return std::string(trim(read_file(clone.git_folder() / name, 16_MiB).value_or("")));
}

Result<> restore_metadata(const Clone& clone) {
  const Path git = clone.git_folder();
  for (const char* folder :
       {"", "info", "objects", "objects/info", "objects/pack", "refs", "refs/hubward"}) {
    // Through a symlink, what follows would change some other folder.
    if (!is_real_folder(git / folder)) TRY(remove_tree(git / folder));
    TRY(create_folders(git / folder));
    // We hold the update lock, so git's own locks are stale.
    TRY(remove_from(git / folder, is_leftover));
  }
  // Through these, git would take settings or objects from somewhere else.
  for (const char* file : {"commondir", "objects/info/alternates"}) TRY(remove_tree(git / file));
  TRY(replace_file(git / "config", settings_for(clone.remote)));
  TRY(replace_file(git / "info/attributes", verbatim_attributes));
  if (!is_present(git / "HEAD")) TRY(replace_file(git / "HEAD", fmt::format("{}\n", unborn_head)));
  return {};
}

Result<> point_head_at(const Clone& clone, std::string_view commit) {
  const Path git = clone.git_folder();
  TRY(replace_file(git / "HEAD", fmt::format("{}\n", commit)));
  for (const char* name : {"packed-refs", "logs", "FETCH_HEAD", "ORIG_HEAD"}) {
    TRY(remove_tree(git / name));
  }
  return remove_from(git / "refs", is_not_ours);
}

Result<> discard_repository(const Clone& clone) {
  TRY(remove_from(clone.git_folder(), is_not_ours));
  return restore_metadata(clone);
}

}  // namespace hubward::clone
