// Reads objects as they are stored, so that no attribute, filter or diff driver has a say.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

/// A larger object is an error. Of a larger file in git-lfs, this much is read.
inline constexpr std::size_t largest_object = 256_MiB;

struct Object {
  std::string_view id;
  std::string_view type;
  std::string_view content;
};

/// Gets the place of the object's name in the list.
using ObjectVisitor = std::function<Result<>(std::size_t place, const Object& object)>;

/// Reads them all through one process, holding one at a time. One that is missing is an error.
/// `describe` names an object for an error's message.
Result<> read_objects(const WorkTree& tree, const Words& names, const ObjectVisitor& visit,
                      const std::function<std::string(std::size_t place)>& describe);

/// The id of each revision, or "" for one that names no object.
Result<Words> resolve_revisions(const WorkTree& tree, const Words& revisions);

/// The file in git-lfs's store that `blob` points to, which a push would upload.
std::optional<std::string> stored_in_lfs(const WorkTree& tree, std::string_view blob);

}  // namespace hubward::git
