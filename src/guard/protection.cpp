#include "guard/protection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "shell/editing.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard {
namespace {

enum class Overlap : std::uint8_t { none, above, within };

bool names(std::string_view pattern, std::string_view name) {
  if (equal_ignoring_case(pattern, name)) return true;
  return shell::is_glob(pattern) && (pattern.starts_with('.') || !name.starts_with('.')) &&
         shell::matches_glob(lowered(pattern), lowered(name));
}

/// Compares the two from their starts, and leaves in `target` what `path` does not get to.
Overlap overlap(std::string_view path, std::string_view& target) {
  while (!target.empty()) {
    if (path.empty()) return Overlap::above;
    if (!names(take_until(path, '/'), take_until(target, '/'))) return Overlap::none;
  }
  return Overlap::within;
}

bool reaches_place(std::string_view path, std::string_view target, Extent extent) {
  const Overlap found = overlap(path, target);
  return found == Overlap::within || (found == Overlap::above && extent == Extent::tree);
}

/// For a name that is protected in any folder. Its folder counts only where it is really there.
bool reaches_name(const std::string& whole, std::string_view target, Extent extent) {
  for (std::string_view path = whole; !path.empty(); take_until(path, '/')) {
    std::string_view rest = target;
    const Overlap found = overlap(path, rest);
    if (found == Overlap::within) return true;
    if (found == Overlap::above && extent == Extent::tree && is_present(Path(whole) / rest)) {
      return true;
    }
  }
  return false;
}

bool reaches(const std::string& path, std::string_view target, Extent extent,
             std::string_view home) {
  if (!target.starts_with('/')) return reaches_name(path, target, extent);
  if (reaches_place(path, target, extent)) return true;
  std::string_view after_unknown = shell::known_end(path);
  return after_unknown.size() < path.size() && consume_prefix(after_unknown, "/") &&
         !home.empty() && consume_prefix(target, home) && consume_prefix(target, "/") &&
         reaches_place(after_unknown, target, Extent::name);
}

/// With symlinks followed, even a last one that dangles.
std::string real_path(Path path) {
  constexpr int most_links = 8;
  std::error_code failure;
  for (int link = 0; link < most_links; ++link) {
    const Path target = std::filesystem::read_symlink(path, failure);
    if (failure) break;
    path = path.parent_path() / target;
  }
  return std::filesystem::weakly_canonical(path, failure);
}

}  // namespace

std::optional<std::string> reached_by(const std::string& path, Extent extent,
                                      const Situation& situation) {
  constexpr std::size_t longest_path = 4096;
  if (path.size() > longest_path) return std::nullopt;
  const std::string_view home = situation.environment.first_of({"HOME"});
  const std::string real = extent != Extent::name && shell::is_known(path) ? real_path(path) : "";
  for (const std::string& target : situation.protected_files) {
    if (reaches(path, target, extent, home)) return target;
    if (real.empty()) continue;
    // People keep their settings in a folder of their own, and link to them.
    const bool exists = target.starts_with('/') && is_present(target);
    if (reaches(real, exists ? real_path(target) : target, extent, home)) return target;
  }
  return std::nullopt;
}

}  // namespace hubward::guard
