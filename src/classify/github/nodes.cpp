#include "classify/github/nodes.hpp"

#include "base/word_list.hpp"

namespace hubward::classify {
namespace {

bool names_ids(std::string_view name) {
  constexpr std::string_view other_ids =
      "clientMutationId externalId singleSelectOptionId multiSelectOptionIds iterationId";
  return (is_among(name, "id ids inReplyTo") || name.ends_with("Id") || name.ends_with("Ids")) &&
         !is_among(name, other_ids);
}

void collect_ids(const Json& value, bool is_id, std::vector<std::string>& ids) {
  if (value.is_structured()) {
    for (const auto& item : value.items()) {
      collect_ids(item.value(), value.is_array() ? is_id : names_ids(item.key()), ids);
    }
  } else if (is_id && !value.is_null()) {
    ids.push_back(value.is_string() ? value.get<std::string>() : to_text(value));
  }
}

}  // namespace

std::vector<std::string> ids_in(const Json& arguments) {
  std::vector<std::string> ids;
  collect_ids(arguments, false, ids);
  return ids;
}

}  // namespace hubward::classify
