#include "protocols/graphql/document.hpp"

#include <algorithm>
#include <deque>
#include <set>

namespace hubward::graphql {

std::vector<const Selection*> fields_of(const Operation& operation, const Document& document,
                                        Depth depth) {
  std::vector<const Selection*> fields;
  // Fragments may form a cycle or a long chain, so they are queued instead of recursed into.
  std::deque<const std::vector<Selection>*> queue = {&operation.selections};
  std::set<std::string_view> expanded;
  for (; !queue.empty(); queue.pop_front()) {
    for (const Selection& selection : *queue.front()) {
      const bool is_field = selection.kind == Selection::Kind::field;
      if (is_field) fields.push_back(&selection);
      if (selection.kind == Selection::Kind::fragment_spread) {
        const auto fragment = document.fragments.find(selection.name);
        if (fragment != document.fragments.end() && expanded.insert(selection.name).second) {
          queue.push_back(&fragment->second);
        }
      } else if (!is_field || depth == Depth::all) {
        queue.push_back(&selection.selections);
      }
    }
  }
  return fields;
}

bool is_read_only(std::string_view text) {
  const Result<Document> document = parse(text);
  return document && std::ranges::all_of(document->operations, [](const Operation& operation) {
           return operation.type == OperationType::query;
         });
}

}  // namespace hubward::graphql
