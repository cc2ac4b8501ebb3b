#include "tools/api/undo_info.hpp"

#include <fmt/format.h>

namespace hubward::api {

std::vector<std::string> UndoInfo::remains() const {
  std::vector<std::string> sentences;
  if (!stays.empty()) sentences.emplace_back(stays);
  if (notifies) sentences.emplace_back("Notifications and automation cannot be called back.");
  return sentences;
}

std::string UndoInfo::in_words() const {
  std::string text = fmt::format("`hubward undo` {}.", is_final() ? "cannot take it back" : undo);
  for (const std::string& sentence : remains()) text += ' ' + sentence;
  return text;
}

}  // namespace hubward::api
