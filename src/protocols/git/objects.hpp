// Reads objects as they are stored, so that no attribute, filter or diff driver applies.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocols/git/work_tree.hpp"

namespace hubward::git {

/// A larger object is an error. A larger file in git-lfs is cut at this size.
inline constexpr std::size_t max_object_bytes = 256_MiB;

struct Object {
  std::string_view id;
  std::string_view type;
  std::string_view content;
};

/// `index` is the position of the object's name in the list.
using ObjectVisitor = std::function<Result<>(std::size_t index, const Object& object)>;

/// Reads all objects through one git process, with one in memory at a time. A missing object is an
/// error. `describe` names an object for the error message.
Result<> read_objects(const WorkTree& tree, const Strings& names, const ObjectVisitor& visit,
                      const std::function<std::string(std::size_t index)>& describe);

/// Returns the id of each revision, or "" for one that names no object.
Result<Strings> resolve_revisions(const WorkTree& tree, const Strings& revisions);

/// Returns the content of the git-lfs file that `blob` points to, which a push would upload.
std::optional<std::string> read_lfs_object(const WorkTree& tree, std::string_view blob);

}  // namespace hubward::git
