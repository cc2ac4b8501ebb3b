#include "tools/api/undo_info.hpp"

#include <fmt/format.h>

namespace hubward::api {

std::vector<std::string> UndoInfo::caveats() const {
  std::vector<std::string> sentences;
  if (!caveat.empty()) sentences.emplace_back(caveat);
  if (notifies) sentences.emplace_back("Notifications and automation cannot be called back.");
  return sentences;
}

std::string UndoInfo::describe() const {
  std::string text =
      fmt::format("`hubward undo` {}.", is_irreversible() ? "cannot take it back" : undo);
  for (const std::string& sentence : caveats()) text += ' ' + sentence;
  return text;
}

}  // namespace hubward::api
