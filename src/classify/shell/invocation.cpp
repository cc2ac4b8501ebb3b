#include "classify/shell/invocation.hpp"

#include <map>

#include "base/unicode.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard {
namespace {

void add_operand(policy::Invocation& invocation, std::string_view text, bool may_be_a_value) {
  if (invocation.operands.size() == policy::Invocation::max_operands) return;
  invocation.operands.push_back(
      {shell::is_known(text) ? std::optional(std::string(text)) : std::nullopt, may_be_a_value});
}

}  // namespace

policy::Invocation make_invocation(std::string_view program, Fields words) {
  // The limit is high, so that truncation rarely cuts a secret before it is redacted.
  constexpr std::size_t max_text_bytes = 4096;
  policy::Invocation invocation{.program = std::string(program)};
  const std::string text = shell::joined(words).text;
  invocation.text = shell::for_display(
      text.size() <= max_text_bytes
          ? text
          : text.substr(0, text.rfind(' ', max_text_bytes)).substr(0, max_text_bytes) + " …");

  bool options_ended = false;
  bool follows_option = false;
  for (const Field& word : words.subspan(1)) {
    const std::string_view name = std::string_view(word.text).substr(0, word.text.find('='));
    const bool is_option = !options_ended && name.starts_with('-') && name.size() > 1;
    if (!is_option) {
      invocation.may_have_more_flags |= !options_ended && name.starts_with(shell::unknown::options);
      add_operand(invocation, word.text, follows_option);
    } else if (name == "--") {
      options_ended = true;
    } else {
      invocation.may_have_more_flags |= !shell::is_known(name);
      invocation.flags.emplace_back(name);
      const bool is_cluster = name.size() > 2 && name[1] != '-';
      for (const char letter : is_cluster ? first_bytes(name.substr(1), 32) : "") {
        invocation.flags.push_back({'-', letter});
      }
    }
    follows_option = is_option && !options_ended && name == word.text;
  }
  return invocation;
}

void refine_invocation(policy::Invocation& invocation, std::initializer_list<std::string_view> path,
                       const Arguments& arguments) {
  invocation.operands.clear();
  for (const std::string_view word : path) {
    if (!word.empty()) add_operand(invocation, word, false);
  }
  for (const Field& operand : arguments.operands) add_operand(invocation, operand.text, false);

  std::map<std::string_view, const Option*> last;
  for (const Option& option : arguments.options) last[option.name] = &option;
  invocation.flags.clear();
  for (const auto& [name, option] : last) {
    if (name.size() > 1) {
      invocation.flags.push_back((option->is_on ? "--" : "--no-") + option->name);
    }
    if (option->letter != 0 && option->is_on) invocation.flags.push_back({'-', option->letter});
  }
  invocation.may_have_more_flags = arguments.dynamic_option.has_value();
}

}  // namespace hubward::guard
