#include "frontends/setup/disk.hpp"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.hpp"
#include "base/text.hpp"

namespace hubward::setup {
namespace {

/// Claude Code's file of servers also holds its history.
constexpr std::size_t max_file_bytes = 64_MiB;

Result<> write_temp_file(const Path& temp_file, const Path& original, std::string_view text) {
  const Descriptor file = TRY(open_file(temp_file, O_WRONLY | O_CREAT | O_EXCL));
  if (struct stat status{}; stat(original.c_str(), &status) == 0) {
    constexpr mode_t permissions = 07777;
    if (fchown(file.get(), status.st_uid, status.st_gid) != 0 ||
        fchmod(file.get(), status.st_mode & permissions) != 0) {
      return fail_with_errno("keep the owner and mode of", original.native());
    }
  }
  TRY(write_all(file.get(), text, original.native()));
  if (fsync(file.get()) != 0) return fail_with_errno("write", original.native());
  return {};
}

/// Has `make` create a temporary file beside `path`, and renames that into place.
Result<> replace_with(const Path& path, const std::function<Result<>(const Path&)>& make) {
  TRY(create_folders(path.parent_path()));
  const Path temp_file = path.native() + ".hubward-" + random_hex<4>();
  Result<> made = make(temp_file);
  if (made && rename(temp_file.c_str(), path.c_str()) != 0) {
    made = fail_with_errno("replace", path.native());
  }
  if (!made) unlink(temp_file.c_str());
  return made;
}

Result<> remove_name(const Path& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) return fail_with_errno("remove", path.native());
  return {};
}

bool is_executable_file(const Path& path) {
  std::error_code ignored;
  return path.is_absolute() && std::filesystem::is_regular_file(path, ignored) &&
         access(path.c_str(), X_OK) == 0;
}

}  // namespace

Path link_target(Path path) {
  constexpr int max_links = 40;
  std::error_code is_no_link;
  for (int link = 0; link < max_links; ++link) {
    const Path target = std::filesystem::read_symlink(path, is_no_link);
    if (is_no_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

Result<Content> read_content(const Path& path) {
  if (access(path.c_str(), F_OK) != 0 && errno == ENOENT) return Content();
  return Content(TRY(read_file(path, max_file_bytes)));
}

Result<> check_replaceable(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  if ((status.st_mode & S_IWUSR) == 0 || access(path.c_str(), W_OK) != 0) {
    return fail(ErrorKind::refused, fmt::format("{} is read-only", path.native()),
                "Make it writable, or make the change where that file comes from.");
  }
  if (status.st_nlink > 1) {
    return fail(ErrorKind::refused,
                fmt::format("{} has hard links, which a change would break", path.native()),
                "Use a symlink instead.");
  }
  return {};
}

Result<> write_content(const Path& path, const Content& content) {
  const Path real = link_target(path);
  if (!content) return remove_name(real);
  return replace_with(
      real, [&](const Path& temp_file) { return write_temp_file(temp_file, real, *content); });
}

Result<> write_program(const Path& path, std::string_view content) {
  return replace_with(path, [&](const Path& temp_file) -> Result<> {
    const Descriptor file = TRY(open_file(temp_file, O_WRONLY | O_CREAT | O_EXCL));
    TRY(write_all(file.get(), content, temp_file.native()));
    if (fchmod(file.get(), S_IRWXU) == 0 && fsync(file.get()) == 0) return {};
    return fail_with_errno("write", temp_file.native());
  });
}

Content read_link(const Path& path) {
  std::error_code is_no_link;
  return is_present(path) ? Content(std::filesystem::read_symlink(path, is_no_link)) : Content();
}

Result<> write_link(const Path& path, const Content& target) {
  if (!target) return remove_name(path);
  return replace_with(path, [&](const Path& temp_file) -> Result<> {
    if (symlink(target->c_str(), temp_file.c_str()) == 0) return {};
    return fail_with_errno("link", path.native());
  });
}

std::vector<Path> missing_folders(Path folder) {
  std::vector<Path> missing;
  for (; folder.has_relative_path() && !is_present(folder); folder = folder.parent_path()) {
    missing.push_back(folder);
  }
  return missing;
}

std::optional<Path> find_executable(std::string_view name, const Environment& environment) {
  if (contains(name, '/'))
    return is_executable_file(name) ? std::optional<Path>(name) : std::nullopt;
  for (const std::string_view folder : split(environment.first_of({"PATH"}), ':')) {
    if (Path path = Path(folder) / name; is_executable_file(path)) return path;
  }
  return std::nullopt;
}

}  // namespace hubward::setup
