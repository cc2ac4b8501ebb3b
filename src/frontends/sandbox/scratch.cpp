#include "frontends/sandbox/scratch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "base/random.hpp"
#include "frontends/sandbox/safe_folder.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {
namespace {

namespace fs = std::filesystem;

/// Mount points are empty, so any file with content is the program's.
bool has_content(const Path& path) {
  std::error_code ignored;
  const auto is_content = [&](const fs::directory_entry& entry) {
    return !entry.is_symlink(ignored) && entry.is_regular_file(ignored) &&
           entry.file_size(ignored) > 0;
  };
  if (!is_directory(fs::symlink_status(path, ignored)))
    return is_content(fs::directory_entry(path, ignored));
  for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied,
                                              ignored);
       entry != end(entry); entry.increment(ignored)) {
    if (is_content(*entry)) return true;
  }
  return false;
}

/// Go makes its folders read-only, and nothing can be removed from those.
void make_writable(const Path& path) {
  std::error_code ignored;
  if (!is_directory(fs::symlink_status(path, ignored))) return;
  fs::permissions(path, fs::perms::owner_all, ignored);
  for (const std::string& name : list_folder(path).value_or(std::vector<std::string>()))
    make_writable(path / name);
}

}  // namespace

Result<std::unique_ptr<Scratch>> Scratch::create(const config::Folders& folders,
                                                 const Notify& note) {
  const Path parent = resolved(folders.cache) / "sandbox/sessions";
  TRY(create_folders(parent));
  const Descriptor turn =
      TRY(lock_folder(parent, LockMode::exclusive, Deadline(std::chrono::minutes(1))));
  for (const std::string& name : TRY(list_folder(parent))) {
    if (Result<Descriptor> lock =
            lock_folder(parent / name, LockMode::exclusive, Deadline(Duration(0)))) {
      const Scratch abandoned(parent / name, *std::move(lock), folders, note);
    }
  }
  const Path path = parent / random_hex<4>();
  TRY(create_folders(path));
  Descriptor lock = TRY(lock_folder(path, LockMode::exclusive, Deadline(Duration(0))));
  return std::make_unique<Scratch>(path, std::move(lock), folders, note);
}

Result<Path> Scratch::keep(const Path& source, const Path& name) const {
  const SafeFolder from = TRY(SafeFolder::open(source.parent_path()));
  Path kept = resolved(folders_.cache) / "sandbox/kept" / path_.filename() / name;
  const SafeFolder to =
      TRY(TRY(SafeFolder::open("/")).create_subfolder(kept.parent_path().relative_path()));
  if (rename((from.path() / source.filename()).c_str(), (to.path() / kept.filename()).c_str()) != 0)
    return fail_with_errno("keep", name.native());
  return kept;
}

Scratch::~Scratch() {
  const Path backing = View(path_).backing_of(resolved(folders_.home));
  const Result<SafeFolder> home = SafeFolder::open(backing);
  for (const std::string& name : home ? home->list("") : std::vector<std::string>()) {
    if (name.starts_with('.') || !has_content(backing / name)) continue;
    const Result<Path> kept = keep(backing / name, "home" / Path(name));
    if (!kept) return;
    note_(fmt::format("what the sandbox wrote to ~/{} is kept in {}; --write shares a folder.",
                      name, kept->native()));
  }
  if (remove_tree(path_)) return;
  make_writable(path_);
  std::ignore = remove_tree(path_);
}

}  // namespace hubward::sandbox
