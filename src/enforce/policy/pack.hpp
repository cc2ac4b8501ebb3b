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

/// Owns what rules borrow. Nothing in it ever moves.
class Arena {
 public:
  template <typename T>
  const T& keep(T value) {
    auto kept = std::make_shared<const T>(std::move(value));
    things_.push_back(kept);
    return *kept;
  }

 private:
  std::vector<std::shared_ptr<const void>> things_;
};

/// An entry of `pack_override`.
struct PackSwitch {
  std::string pack;
  bool enabled = true;
  /// `file:line`.
  std::string place;
};

/// All that is sound in some rule files. Each fault costs no more than the rule that holds it.
struct Packs {
  std::vector<Rule> rules;
  std::vector<PackSwitch> switches;
  /// Each starts with `file:line`.
  std::vector<Error> problems;
  /// Whether a file was refused, or could not be read at all.
  bool lacks_a_file = false;
  Arena arena;
};

/// `file` is for messages, and gives the pack its name if the text does not.
void read_pack(Packs& packs, std::string_view text, const Path& file);

/// Reads each `.yaml` and `.yml` file, in order of name. The folder need not exist. With an
/// `owner`, whatever anyone else but root could have changed is refused.
Packs read_packs(const Path& folder, std::optional<uid_t> owner = std::nullopt);

}  // namespace hubward::policy
