#include "frontends/setup/config_edit/lines.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::setup {

void insert_lines(Patch& patch, std::size_t at, std::string_view lines) {
  const std::string_view before = without_byte_order_mark(Span{0, at}.in(patch.text()));
  const std::string start = before.empty() || before.ends_with('\n') ? "" : "\n";
  patch.insert(at, replace_all(start + std::string(lines) + '\n', "\n", patch.line_break()));
}

void append_section(Patch& patch, std::string_view lines) {
  const std::string gap = without_byte_order_mark(patch.text()).empty() ? "" : "\n";
  insert_lines(patch, patch.text().size(), gap + std::string(lines));
}

void erase_header(Patch& patch, Span line) {
  std::string_view before = Span{0, line.begin}.in(patch.text());
  if (consume_suffix(before, patch.line_break()) && before.ends_with('\n')) {
    line.begin = before.size();
  }
  patch.erase(line);
}

}  // namespace hubward::setup
