#include "classify/shell/protected_paths.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard {
namespace {

enum class Overlap : std::uint8_t { none, above, within };

bool name_matches(std::string_view pattern, std::string_view name) {
  if (equal_ignoring_case(pattern, name)) return true;
  return shell::is_glob(pattern) && (pattern.starts_with('.') || !name.starts_with('.')) &&
         shell::matches_glob(lowered(pattern), lowered(name));
}

/// Compares the leading components, and leaves in `target` those that `path` does not cover.
Overlap overlap(std::string_view path, std::string_view& target) {
  while (!target.empty()) {
    if (path.empty()) return Overlap::above;
    if (!name_matches(take_until(path, '/'), take_until(target, '/'))) return Overlap::none;
  }
  return Overlap::within;
}

bool matches_absolute(std::string_view path, std::string_view target, PathAccess access) {
  const Overlap found = overlap(path, target);
  return found == Overlap::within || (found == Overlap::above && access == PathAccess::tree);
}

/// Matches a name that is protected in any folder. A parent folder matches only if the file exists.
bool matches_relative(const std::string& whole, std::string_view target, PathAccess access) {
  if (target.starts_with('.') && !contains(whole, "/.")) return false;
  for (std::string_view path = whole; !path.empty(); take_until(path, '/')) {
    std::string_view rest = target;
    const Overlap found = overlap(path, rest);
    if (found == Overlap::within) return true;
    if (found == Overlap::above && access == PathAccess::tree && is_present(Path(whole) / rest)) {
      return true;
    }
  }
  return false;
}

bool matches_target(const std::string& path, std::string_view target, PathAccess access,
                    std::string_view home) {
  if (!target.starts_with('/')) return matches_relative(path, target, access);
  if (matches_absolute(path, target, access)) return true;
  std::string_view after_unknown = shell::known_suffix(path);
  return after_unknown.size() < path.size() && consume_prefix(after_unknown, "/") &&
         !home.empty() && consume_prefix(target, home) && consume_prefix(target, "/") &&
         matches_absolute(after_unknown, target, PathAccess::name);
}

/// Resolves symlinks, even a dangling last one.
std::string real_path(Path path) {
  constexpr int max_links = 8;
  std::error_code failure;
  for (int link = 0; link < max_links; ++link) {
    const Path target = std::filesystem::read_symlink(path, failure);
    if (failure) break;
    path = path.parent_path() / target;
  }
  return std::filesystem::weakly_canonical(path, failure);
}

}  // namespace

/// Users often keep their settings in a separate folder, and symlink to them.
const ProtectedPaths& ProtectedPathMatcher::real_files() {
  if (!real_files_.empty()) return real_files_;
  for (const std::string& file : input_.protected_files) {
    real_files_.push_back(file.starts_with('/') && is_present(file) ? real_path(file) : file);
  }
  return real_files_;
}

bool ProtectedPathMatcher::matches(const std::string& path, PathAccess access) {
  constexpr std::size_t max_path_bytes = 4096;
  if (path.size() > max_path_bytes) return false;
  const std::string_view home = input_.environment.first_of({"HOME"});
  const auto matches_any = [&](const std::string& from, const ProtectedPaths& files) {
    return std::ranges::any_of(
        files, [&](const std::string& file) { return matches_target(from, file, access, home); });
  };
  return matches_any(path, input_.protected_files) ||
         (access != PathAccess::name && shell::is_known(path) &&
          matches_any(real_path(path), real_files()));
}

}  // namespace hubward::guard
