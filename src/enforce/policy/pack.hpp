// Reads a rule file: Buckler's format, version 1, with the additions that docs/rules.md describes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "base/files.hpp"
#include "base/result.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::policy {

inline constexpr std::int64_t pack_format = 1;
inline constexpr std::size_t max_pack_bytes = 128_KiB;
inline constexpr std::size_t max_folder_bytes = 512_KiB;

/// The arena owns the strings and lists that rules point to. Its contents never move.
class Arena {
 public:
  template <typename T>
  const T& keep(T value) {
    auto kept = std::make_shared<const T>(std::move(value));
    objects_.push_back(kept);
    return *kept;
  }

 private:
  std::vector<std::shared_ptr<const void>> objects_;
};

/// A switch is one entry of `pack_override`.
struct PackSwitch {
  std::string pack;
  bool enabled = true;
  /// The location has the form `file:line`.
  std::string location;
};

/// Holds the valid parts of some rule files. An error costs only the rule that contains it.
struct Packs {
  std::vector<Rule> rules;
  std::vector<PackSwitch> switches;
  /// Each problem starts with `file:line`.
  std::vector<Error> problems;
  /// A file was refused, or could not be read at all.
  bool has_unread_file = false;
  Arena arena;
};

/// `file` appears in messages, and names the pack if the text does not.
void read_pack(Packs& packs, std::string_view text, const Path& file);

/// Reads each `.yaml` and `.yml` file, in order of name. The folder need not exist. With an
/// `owner`, refuses any file that someone other than the owner or root could have changed.
Packs read_packs(const Path& folder, std::optional<uid_t> owner = std::nullopt);

}  // namespace hubward::policy
