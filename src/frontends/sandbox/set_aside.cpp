#include "frontends/sandbox/set_aside.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/random.hpp"

namespace hubward::sandbox {

void restore_access(const SafeFolder& folder) {
  // A path that ends in a dot needs the right to search the folder.
  const Path path = folder.path().parent_path();
  std::error_code ignored;
  std::filesystem::permissions(path, std::filesystem::perms::owner_all,
                               std::filesystem::perm_options::add, ignored);
}

std::optional<std::string> set_aside(const SafeFolder& folder, const std::string& name) {
  if (access(folder.path().c_str(), W_OK | X_OK) != 0) restore_access(folder);
  std::string renamed = name + ".from-sandbox";
  if (folder.status(renamed).st_mode != 0) renamed += '-' + random_hex<8>();
  if (rename((folder.path() / name).c_str(), (folder.path() / renamed).c_str()) != 0)
    return std::nullopt;
  return renamed;
}

std::string set_aside_note(const Path& path, const std::string& renamed, const Path& directory) {
  const Path name = path.lexically_proximate(directory);
  return fmt::format(
      "{} is new and can run programs, so it is now {}. Rename it back once you have read it.",
      name.native(), (name.parent_path() / renamed).native());
}

}  // namespace hubward::sandbox
