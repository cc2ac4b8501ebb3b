#include "protocols/shell/field.hpp"

namespace hubward::shell {

Field joined(Fields fields) {
  if (fields.empty()) return {};
  Field result{fields.front().text, fields.front().span};
  for (const Field& field : fields.subspan(1)) {
    result.text.append(" ").append(field.text);
    result.span = merge_spans(result.span, field.span);
  }
  return result;
}

std::vector<std::string> texts_of(Fields fields) {
  std::vector<std::string> texts;
  texts.reserve(fields.size());
  for (const Field& field : fields) texts.push_back(field.text);
  return texts;
}

std::vector<Field> followed_by(std::vector<Field> start, Fields rest) {
  start.insert(start.end(), rest.begin(), rest.end());
  return start;
}

std::vector<Field> with_program(Fields words, std::string_view program) {
  std::vector<Field> copy(words.begin(), words.end());
  copy.front().text = program;
  return copy;
}

}  // namespace hubward::shell
