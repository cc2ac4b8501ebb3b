#include "base/json.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward {
namespace {

/// Builds a value from the parser's events. It stops at the limits, and records why.
class BoundedBuilder {
 public:
  explicit BoundedBuilder(Json& root) : next_(&root) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(Json::number_integer_t value) { return add(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
  bool number_float(Json::number_float_t value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& value) { return add(value); }
  bool binary(Json::binary_t& value) { return add(std::move(value)); }
  bool start_object(std::size_t /*size*/) { return enter(Json::object()); }
  bool start_array(std::size_t /*size*/) { return enter(Json::array()); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }

  bool key(std::string& name) {
    if (++open_.back().members > max_json_members) {
      error_ = fmt::format("a JSON object has more than {} members", max_json_members);
      return false;
    }
    next_ = &(*open_.back().value)[name];
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& e) {
    // The library's message quotes the input, which may be huge or hold a secret.
    error_ =
        fmt::format("{} at byte {}",
                    contains(e.what(), "UTF-8 byte") ? "invalid UTF-8" : "invalid JSON", position);
    return false;
  }

  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  struct Container {
    Json* value;
    std::size_t members = 0;
  };

  bool add(Json value) {
    if (!open_.empty() && open_.back().value->is_array())
      next_ = &open_.back().value->emplace_back();
    *next_ = std::move(value);
    return true;
  }

  bool enter(Json container) {
    add(std::move(container));
    open_.push_back({next_});
    if (open_.size() <= max_json_depth) return true;
    error_ = fmt::format("JSON is nested more than {} levels deep", max_json_depth);
    return false;
  }

  bool leave() {
    open_.pop_back();
    return true;
  }

  /// The next value goes here, unless it is appended to an array.
  Json* next_;
  std::vector<Container> open_;
  std::string error_;
};

void write_string(std::string& out, std::string_view text) {
  constexpr std::string_view specials = "\"\\\n\r\t\b\f";
  constexpr std::string_view letters = "\"\\nrtbf";
  const auto is_plain = [](char c) {
    return static_cast<signed char>(c) >= ' ' && c != '"' && c != '\\';
  };
  out += '"';
  while (true) {
    const std::string_view plain(text.begin(), std::ranges::find_if_not(text, is_plain));
    out += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) break;
    const std::string_view start = text;
    if (const std::size_t special = specials.find(start.front());
        special != std::string_view::npos) {
      out += '\\';
      out += letters[special];
      text.remove_prefix(1);
    } else if (const char32_t character = take_character(text); character < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
    } else {
      out += character == replacement_character ? "\uFFFD"
                                                : start.substr(0, start.size() - text.size());
    }
  }
  out += '"';
}

/// The library's writer copies strings byte by byte, which took a third of a call's time.
void write_compactly(std::string& out, const Json& value) {
  const auto close = [&out](char bracket) {
    if (out.back() == ',') out.pop_back();
    out += bracket;
  };
  if (value.is_string()) {
    write_string(out, value.get_ref<const std::string&>());
  } else if (value.is_object()) {
    out += '{';
    for (const auto& [name, inner] : value.get_ref<const Json::object_t&>()) {
      write_string(out, name);
      write_compactly(out += ':', inner);
      out += ',';
    }
    close('}');
  } else if (value.is_array()) {
    out += '[';
    for (const Json& element : value) {
      write_compactly(out, element);
      out += ',';
    }
    close(']');
  } else {
    const std::optional<std::int64_t> integer = integer_at(value, "");
    out += integer ? fmt::to_string(*integer) : value.dump();
  }
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
  // The library would take a NUL for the end of the text, and ignore what follows.
  if (const auto nul = text.find('\0'); nul != std::string_view::npos) {
    return fail(ErrorKind::usage, fmt::format("invalid JSON at byte {}", nul + 1));
  }
  Json value;
  BoundedBuilder builder(value);
  if (!Json::sax_parse(text, &builder)) return fail(ErrorKind::usage, builder.error());
  return Result<Json>{tl::in_place, std::move(value)};
}

std::string to_text(const Json& value, int indent) {
  if (indent >= 0) return value.dump(indent, ' ', false, Json::error_handler_t::replace);
  std::string text;
  write_compactly(text, value);
  return text;
}

const Json& member(const Json& value, std::string_view path) {
  static const Json null;
  const Json* current = &value;
  while (!path.empty()) {
    const auto found = current->find(take_until(path, '/'));
    if (found == current->end()) return null;
    current = &*found;
  }
  return *current;
}

std::string_view string_at(const Json& value, std::string_view path) {
  const auto* text = member(value, path).get_ptr<const std::string*>();
  return text != nullptr ? std::string_view(*text) : std::string_view();
}

std::optional<std::int64_t> integer_at(const Json& value, std::string_view path) {
  const Json& number = member(value, path);
  if (!number.is_number_integer()) return std::nullopt;
  if (number.is_number_unsigned() && number.get<std::uint64_t>() > INT64_MAX) return std::nullopt;
  return number.get<std::int64_t>();
}

std::vector<std::string> strings_in(const Json& array) {
  std::vector<std::string> strings;
  if (!array.is_array()) return strings;
  for (const Json& element : array) {
    if (element.is_string()) strings.push_back(element.get<std::string>());
  }
  return strings;
}

}  // namespace hubward
