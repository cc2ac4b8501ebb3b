#include "gate/reply.hpp"

#include <fmt/format.h>

namespace hubward::gate {

void Page::goes_on(std::string_view what, const Json& next_arguments) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : next_arguments.items()) {
    assignments.push_back(fmt::format("{}={}", name, to_text(value)));
  }
  notes.push_back(
      fmt::format("{}. For the rest, call again with {}.", what, fmt::join(assignments, " and ")));
}

void Page::continues(std::string_view what, Json next_arguments) {
  goes_on(what, next_arguments);
  data["truncated"] = true;
  data["next"] = std::move(next_arguments);
}

bool keep_what_fits(Json& list, std::size_t room, std::size_t least) {
  auto& elements = list.get_ref<Json::array_t&>();
  std::size_t used = 0;
  for (std::size_t kept = 0; kept < elements.size(); ++kept) {
    used += to_text(elements[kept]).size() + 1;
    if (used > room && kept >= least) {
      elements.resize(kept);
      return true;
    }
  }
  return false;
}

}  // namespace hubward::gate
