#include "frontends/setup/gh_download/release.hpp"

#include <array>

#include <fmt/format.h>
#include <sys/utsname.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"

namespace hubward::gh_download {
namespace {

struct Build {
  std::string_view system;
  std::string_view machines;
  Platform platform;
};

constexpr auto builds = std::to_array<Build>({
    {"Linux", "x86_64", {"linux_amd64", "tar.gz"}},
    {"Linux", "aarch64 arm64", {"linux_arm64", "tar.gz"}},
    {"Linux", "armv6l armv7l armv8l", {"linux_armv6", "tar.gz"}},
    {"Linux", "i386 i486 i586 i686", {"linux_386", "tar.gz"}},
    {"Darwin", "x86_64", {"macOS_amd64", "zip"}},
    {"Darwin", "arm64", {"macOS_arm64", "zip"}},
});

bool is_sha256(std::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

Result<Platform> Platform::of(std::string_view system, std::string_view machine) {
  for (const Build& build : builds) {
    if (build.system == system && is_among(machine, build.machines)) return build.platform;
  }
  return fail(ErrorKind::not_found, fmt::format("gh has no release for {} on {}", system, machine),
              "Install gh with your system's package manager.");
}

Result<Platform> Platform::of_this_machine() {
  utsname names{};
  if (uname(&names) != 0) return fail_with_errno("identify", "this machine");
  return of(names.sysname, names.machine);
}

std::string Release::checksum_file() const { return fmt::format("gh_{}_checksums.txt", version); }

std::string Release::archive() const {
  return fmt::format("gh_{}_{}.{}", version, platform.name, platform.extension);
}

std::string Release::program() const {
  return fmt::format("gh_{}_{}/bin/gh", version, platform.name);
}

Result<std::string> parse_version(std::string_view text) {
  std::string_view version = text;
  consume_prefix(version, "v");
  if (!version.empty() && is_digit(version.front()) && is_alnum_or(version, ".-")) {
    return std::string(version);
  }
  return fail(ErrorKind::usage, fmt::format("\"{}\" is not a version", abridged(text)),
              "Give one such as 2.60.1.");
}

Result<std::string> checksum_of(std::string_view name, std::string_view checksums) {
  const auto refuse = [name](std::string_view problem) {
    return fail(ErrorKind::refused, fmt::format("the checksum file has {} for {}", problem, name));
  };
  std::string found;
  while (!checksums.empty()) {
    std::string_view line = trim(take_line(checksums));
    if (!consume_suffix(line, name)) continue;
    consume_suffix(line, "*");  // sha256sum's mark for a binary file.
    if (!line.empty() && !is_space(line.back())) continue;
    std::string sum = lowered(trim(line));
    if (!is_sha256(sum)) return refuse("a malformed entry");
    if (!found.empty() && found != sum) return refuse("entries that differ");
    found = std::move(sum);
  }
  if (found.empty()) return refuse("no entry");
  return found;
}

}  // namespace hubward::gh_download
