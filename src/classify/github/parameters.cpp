#include "classify/github/parameters.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::classify {
namespace {

constexpr std::string_view unknown_prefix = "__hubward_unknown_";

std::string name_of_unknown(char byte) {
  return fmt::format("{}{:x}", unknown_prefix, static_cast<unsigned char>(byte));
}

std::string as_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : to_text(value);
}

/// A server may take base64 without its padding, in the alphabet for URLs, or among other bytes.
std::string leniently_decoded(const std::string& text) {
  if (std::optional<std::string> bytes = base64_decoded(text)) return *std::move(bytes);
  if (!shell::is_known(text)) return text;
  std::string lines = text;
  for (std::string digits : {text, replace_all(replace_all(text, "-", "+"), "_", "/")}) {
    std::erase_if(digits, [](char c) { return !is_alphanumeric(c) && c != '+' && c != '/'; });
    if (digits.size() % 4 == 1) digits.pop_back();
    digits.append((4 - digits.size() % 4) % 4, '=');
    add_line(lines, base64_decoded(digits).value_or(""));
  }
  return lines;
}

void visit_scalars(const Json& value, std::string_view names, bool is_below,
                   const std::function<void(std::string, bool)>& visit) {
  if (value.is_primitive() && !value.is_null()) visit(as_text(value), is_below);
  if (!value.is_structured()) return;
  for (const auto& [key, child] : value.items()) {
    visit_scalars(child, names, is_below || is_among(key, names), visit);
  }
}

}  // namespace

Parameters::Parameters(Json body, std::string_view query)
    : body_(std::move(body)), is_incomplete_(!body_.is_object() && !body_.is_null()) {
  for (std::string_view pair : split(query, '&')) {
    std::string name = percent_decoded(take_until(pair, '='));
    is_incomplete_ |= !shell::is_known(name);
    name.resize(std::min(name.find('['), name.size()));
    query_.emplace(std::move(name), percent_decoded(replace_all(pair, "+", " ")));
  }
  if (!body_.is_object()) return;
  for (const auto& entry : body_.items()) is_incomplete_ |= !shell::is_known(entry.key());
}

void Parameters::bind(std::string_view name, std::string value) {
  bound_.insert_or_assign(std::string(name), std::move(value));
}

std::string Parameters::value(std::string_view path) const {
  if (const auto bound = bound_.find(path); bound != bound_.end()) return bound->second;
  if (is_incomplete_ || query_.contains(path)) return {shell::unknown::text};
  const Json& found = member(body_, path);
  return found.is_null() ? "" : as_text(found);
}

Truth Parameters::is_other_than(std::string_view name, std::string_view harmless) const {
  Truth truth = is_incomplete_ ? Truth::maybe : Truth::no;
  const auto consider = [&](const std::string& text) {
    if (text.empty() || is_among(lowered(text), harmless)) return;
    truth = std::max(truth, shell::is_known(text) ? Truth::yes : Truth::maybe);
  };
  if (const Json& found = member(body_, name); !found.is_null()) consider(as_text(found));
  for (auto [entry, end] = query_.equal_range(name); entry != end; ++entry) consider(entry->second);
  return truth;
}

bool Parameters::has(std::string_view path) const {
  return !member(body_, path).empty() || query_.contains(path) || bound_.contains(path);
}

void Parameters::for_each_value(std::string_view names,
                                const std::function<void(std::string, bool)>& visit) const {
  for (const auto& [name, value] : query_) visit(value, is_among(name, names));
  visit_scalars(body_, names, false, visit);
}

std::vector<std::string> Parameters::all(std::string_view names) const {
  std::vector<std::string> found;
  for_each_value(names, [&](std::string value, bool is_below) {
    if (is_below) found.push_back(std::move(value));
  });
  return found;
}

std::string Parameters::names() const {
  constexpr std::size_t max_value_bytes = 30;
  if (is_incomplete_ || body_.empty()) return "something";
  std::string list;
  for (const auto& [name, value] : body_.items()) {
    if (is_among(name, "operand repositoryId")) continue;
    const std::string text = shell::for_display(as_text(value));
    list.append(list.empty() ? "" : ", ").append(name);
    if (text.size() <= max_value_bytes) list.append(" to ").append(text);
  }
  return list.empty() ? "something" : list;
}

std::string Parameters::text(std::string_view encoded) const {
  std::string lines;
  for_each_value(encoded, [&](const std::string& value, bool is_encoded) {
    add_line(lines, is_encoded ? leniently_decoded(value) : value);
  });
  return lines;
}

std::string with_unknown_named(std::string_view text) {
  std::string named;
  for (const char c : text) named += shell::is_unknown(c) ? name_of_unknown(c) : std::string{c};
  return named;
}

void restore_unknown(std::string& text) {
  if (!contains(text, unknown_prefix)) return;
  for (char byte = shell::unknown::text; shell::is_unknown(byte); --byte) {
    text = replace_all(text, name_of_unknown(byte), {&byte, 1});
  }
}

void add_line(std::string& text, std::string_view line) {
  if (!text.empty() && !line.empty()) text += '\n';
  text += line;
}

}  // namespace hubward::classify
