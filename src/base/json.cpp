#include "base/json.hpp"

#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward {
namespace {

/// Builds a value as the library does, but stops at the limits and keeps the reason.
class BoundedBuilder : public nlohmann::detail::json_sax_dom_parser<Json> {
 public:
  explicit BoundedBuilder(Json& root) : json_sax_dom_parser(root, false) {}

  bool start_object(std::size_t size) { return enter() && json_sax_dom_parser::start_object(size); }
  bool start_array(std::size_t size) { return enter() && json_sax_dom_parser::start_array(size); }
  bool end_object() { return leave() && json_sax_dom_parser::end_object(); }
  bool end_array() { return leave() && json_sax_dom_parser::end_array(); }

  bool key(std::string& name) {
    if (++members_.back() <= max_json_members) return json_sax_dom_parser::key(name);
    problem_ = fmt::format("a JSON object has more than {} members", max_json_members);
    return false;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& e) {
    // The library's message quotes the input, which may be huge or hold a secret.
    problem_ =
        fmt::format("{} at byte {}",
                    contains(e.what(), "UTF-8 byte") ? "invalid UTF-8" : "invalid JSON", position);
    return false;
  }

  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  bool enter() {
    members_.push_back(0);
    if (members_.size() <= max_json_depth) return true;
    problem_ = fmt::format("JSON is nested more than {} levels deep", max_json_depth);
    return false;
  }

  bool leave() {
    members_.pop_back();
    return true;
  }

  std::vector<std::size_t> members_;
  std::string problem_;
};

}  // namespace

Result<Json> parse_json(std::string_view text) {
  // The library would take a NUL for the end of the text, and ignore what follows.
  if (const auto nul = text.find('\0'); nul != std::string_view::npos) {
    return fail(Fault::usage, fmt::format("invalid JSON at byte {}", nul + 1));
  }
  Json value;
  BoundedBuilder builder(value);
  if (!Json::sax_parse(text, &builder)) return fail(Fault::usage, builder.problem());
  return Result<Json>{tl::in_place, std::move(value)};
}

std::string to_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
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

}  // namespace hubward
