#pragma once

#include <string_view>
#include <vector>

#include "tools/api/items.hpp"

namespace hubward::tools::issues {

/// Converts a label of the REST API for a result. Its `id` is the node id that GraphQL takes.
inline Json shaped_label(const Json& label) {
  return {{"id", string_at(label, "node_id")},
          {"name", string_at(label, "name")},
          {"color", string_at(label, "color")},
          {"description", string_at(label, "description")}};
}

inline std::vector<api::ItemSpec> label_items(std::string_view path = {}) {
  return {{.path = std::string(path), .texts = {{"description"}}}};
}

}  // namespace hubward::tools::issues
