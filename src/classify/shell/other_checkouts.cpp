#include "classify/shell/other_checkouts.hpp"

#include "classify/shell/file_set.hpp"
#include "protocols/git/address.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::guard {

void OtherCheckouts::note_read(Path path, Span words, shell::Budget& budget) {
  const std::string start = (input_.directory / "").lexically_normal();
  // A checkout may lie inside the starting one, so the search goes up as far as that.
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (path.native() + '/' == start || !searched_.insert(path).second) return;
    if (!budget.spend(shell::Budget::units_per_command)) return;
    const bool is_bare = path.extension() == ".git" && is_present(path / "HEAD");
    if (!is_bare && !is_present(path / ".git")) continue;
    const std::optional<git::GitFolder> checkout = git::find_git_folder(path);
    if (!checkout) return;
    if (start.starts_with(path.native() + '/')) {
      const std::optional<git::GitFolder> own = git::find_git_folder(Path(start).parent_path());
      if (own && own->common_dir == checkout->common_dir) return;
    }
    for (std::string& remote : git::remotes_on(input_.host, *checkout)) {
      reads_.push_back({.effect = policy::Effect::read,
                        .repository = std::move(remote),
                        .paths = {path},
                        .span = words});
    }
    return;
  }
}

void OtherCheckouts::note_read_below(const std::string& folder, Span words, shell::Budget& budget) {
  // Nearly every search is of the checkout that the command starts in.
  if (git::find_git_folder(folder)) return;
  for (const char* pattern : {"/*/.git", "/*/*/.git"}) {
    for (const std::string& dot_git : FileSet{folder + pattern}.roots(budget)) {
      if (is_present(dot_git)) note_read(Path(dot_git).parent_path(), words, budget);
    }
  }
}

}  // namespace hubward::guard
