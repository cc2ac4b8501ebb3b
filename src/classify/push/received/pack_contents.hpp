// One pass over a pushed pack finds its commits' parents, and the secrets in every object. Objects
// that no ref reaches count too, since GitHub serves them to whoever knows their ids.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/stream_scanner.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

inline constexpr std::size_t max_pack_bytes = 2048_MiB;
inline constexpr std::size_t max_pack_objects = 2'000'000;
inline constexpr std::size_t max_pack_commits = 100'000;
inline constexpr std::size_t max_unpacked_bytes = 16384_MiB;

struct PackedSecret {
  std::string object;
  std::string type;
  FoundSecret found;
};

struct PackContents {
  /// `store` has to hold this pack alone.
  static Result<PackContents> read(const git::WorkTree& store, const Redactor& redactor);

  struct Walk {
    /// The walk has met these commits of the pack, which have no parent in it.
    git::Strings oldest;
    /// The walk has left the pack at these ids.
    std::set<std::string> boundary;
  };
  [[nodiscard]] Walk walk_from(std::string id) const;

  /// These map each commit to its parents, and each tag to its object.
  std::map<std::string, git::Strings> parents;
  std::map<std::string, std::string> tagged;
  std::vector<PackedSecret> secrets;
};

/// Returns the number of objects that a pack's first twelve bytes announce.
Result<std::size_t> count_in_pack_header(std::string_view header);

}  // namespace hubward::push
