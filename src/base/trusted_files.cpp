#include "base/trusted_files.hpp"

#include <cerrno>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "base/text.hpp"

namespace hubward {
namespace {

constexpr int max_links_followed = 40;

std::string quote_path(const Path& path) {
  if (is_alnum_or(path.native(), "/._-+@")) return path;
  return fmt::format("'{}'", replace_all(path.native(), "'", R"('\'')"));
}

/// Follows a path as the kernel would. Whoever can change one step can choose the file.
class TrustedWalk {
 public:
  TrustedWalk(const Path& path, uid_t owner) : path_(path), owner_(owner) {}

  /// Returns the path with its links resolved. A regular file there is left to `check_file`.
  Result<Path> follow() {
    std::error_code code;
    add_steps(std::filesystem::absolute(path_, code));
    Path here;
    for (int links = 0; !steps_.empty();) {
      const Path step = std::move(steps_.back());
      steps_.pop_back();
      const Path next = step == ".." ? here.parent_path() : here / step;
      if (lstat(next.c_str(), &status_) != 0) return fail_with_errno("open", path_.native());
      if (next == "/") system_owner_ = status_.st_uid;
      if (S_ISDIR(status_.st_mode) || S_ISLNK(status_.st_mode)) TRY(check_step(next));
      if (!S_ISLNK(status_.st_mode)) {
        here = next;
        continue;
      }
      add_steps(std::filesystem::read_symlink(next, code));
      if (code || ++links > max_links_followed) {
        errno = code ? code.value() : ELOOP;
        return fail_with_errno("open", path_.native());
      }
    }
    return here;
  }

  [[nodiscard]] mode_t mode() const { return status_.st_mode; }

  Result<> check_file(const Descriptor& file, const Path& resolved) {
    if (fstat(file.get(), &status_) != 0) return fail_with_errno("open", path_.native());
    if (!has_trusted_owner()) return refuse_owner(resolved);
    if (is_writable_by_others()) return refuse_mode(resolved);
    return {};
  }

 private:
  void add_steps(const Path& path) {
    const auto first = std::ssize(steps_);
    for (const Path& step : path) {
      if (!step.empty() && step != ".") steps_.insert(steps_.begin() + first, step);
    }
  }

  [[nodiscard]] bool has_trusted_owner() const {
    return status_.st_uid == owner_ || status_.st_uid == 0;
  }
  [[nodiscard]] bool is_writable_by_others() const {
    return (status_.st_mode & (S_IWGRP | S_IWOTH)) != 0;
  }

  [[nodiscard]] Result<> check_step(const Path& resolved) const {
    if (!has_trusted_owner() && status_.st_uid != system_owner_) return refuse_owner(resolved);
    const bool is_sticky = (status_.st_mode & S_ISVTX) != 0;
    if (S_ISDIR(status_.st_mode) && is_writable_by_others() && !is_sticky)
      return refuse_mode(resolved);
    return {};
  }

  [[nodiscard]] Failure refuse_owner(const Path& resolved) const {
    return refuse(resolved,
                  fmt::format("belongs to user {}, not to {}", status_.st_uid,
                              owner_ == 0 ? "root" : "you or root"),
                  fmt::format("sudo chown {}{}", S_ISLNK(status_.st_mode) ? "-h " : "",
                              owner_ == 0 ? "root" : fmt::to_string(owner_)));
  }

  [[nodiscard]] Failure refuse_mode(const Path& resolved) const {
    const bool by_all = (status_.st_mode & S_IWOTH) != 0;
    return refuse(resolved, fmt::format("can be written by {}", by_all ? "everyone" : "its group"),
                  "chmod go-w");
  }

  [[nodiscard]] Failure refuse(const Path& resolved, std::string_view cause,
                               std::string_view command) const {
    const std::string subject =
        resolved == path_
            ? "it"
            : fmt::format("{}{}", S_ISDIR(status_.st_mode) ? "the folder " : "", resolved.native());
    return fail(
        ErrorKind::usage, fmt::format("{} is refused: {} {}", path_.native(), subject, cause),
        fmt::format("Check what it holds, then run `{} {}`.", command, quote_path(resolved)));
  }

  const Path& path_;
  uid_t owner_;
  /// In a user namespace, root's folders show another owner.
  uid_t system_owner_ = 0;
  /// This is a stack: the next step is the last element.
  std::vector<Path> steps_;
  struct stat status_{};
};

}  // namespace

bool may_be_present(const Path& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) == 0) return true;
  return errno != ENOENT && errno != ENOTDIR && is_present(path.parent_path());
}

Result<> check_trusted_folder(const Path& path, uid_t owner) {
  TrustedWalk walk(path, owner);
  TRY(walk.follow());
  if (S_ISDIR(walk.mode())) return {};
  return fail(ErrorKind::usage, fmt::format("{} is not a folder", path.native()));
}

Result<std::string> read_trusted_file(const Path& path, std::size_t limit, uid_t owner) {
  TrustedWalk walk(path, owner);
  const Path resolved = TRY(walk.follow());
  if (!S_ISREG(walk.mode())) {
    return fail(ErrorKind::failed, fmt::format("{} is not a regular file", path.native()));
  }
  const Descriptor file = TRY(open_file(resolved, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_NOFOLLOW));
  TRY(walk.check_file(file, resolved));
  return read_all(file.get(), limit, path.native());
}

}  // namespace hubward
