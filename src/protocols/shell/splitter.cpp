#include "protocols/shell/splitter.hpp"

#include <utility>

#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {

void Splitter::add(std::string_view text, Quoting quoting, std::string_view separators) {
  if (mode_ == Mode::pattern && quoting == Quoting::quoted) {
    for (const char c : text) current_.text.append(contains("*?[\\(", c) ? "\\" : "") += c;
    return;
  }
  if (mode_ != Mode::fields || quoting != Quoting::expanded) {
    current_.text += text;
    is_started_ |= !text.empty() || quoting == Quoting::quoted;
    follows_blank_ &= !is_started_;
    return;
  }
  for (const char c : text) {
    if (is_unknown(c) || !contains(separators, c)) {
      current_.text += c;
      current_.may_split |= is_unknown(c);
      is_started_ = true;
      follows_blank_ = false;
    } else if (is_space(c)) {
      follows_blank_ |= is_started_;
      end_field();
    } else {
      // Blanks around such a separator belong to it; two of them have an empty field between.
      is_started_ |= !std::exchange(follows_blank_, false);
      end_field();
    }
  }
}

void Splitter::separate() {
  if (mode_ == Mode::fields) {
    end_field();
  } else {
    current_.text += ' ';
  }
}

void Splitter::end_field() {
  if (std::exchange(is_started_, false)) fields_.push_back(std::exchange(current_, {}));
}

std::vector<Field> Splitter::finish() && {
  is_started_ |= mode_ != Mode::fields;
  end_field();
  return std::move(fields_);
}

}  // namespace hubward::shell
