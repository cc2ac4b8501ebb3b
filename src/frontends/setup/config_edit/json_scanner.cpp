#include "frontends/setup/config_edit/json_scanner.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::setup {
namespace {

class JsonScanner {
 public:
  explicit JsonScanner(std::string_view text) : text_(text), rest_(without_byte_order_mark(text)) {}

  Result<ScannedJson> scan() && {
    if (contains(text_, '\0')) return syntax_error("this is not UTF-8 text");
    TRY(skip());
    if (rest_.empty()) return std::move(scanned_);
    if (!rest_.starts_with('{')) return syntax_error("the file has to start with {");
    scanned_.value = TRY(value(scanned_.root, 0));
    TRY(skip());
    if (!rest_.empty()) return syntax_error("there is more after the closing }");
    return std::move(scanned_);
  }

 private:
  [[nodiscard]] std::size_t at() const { return text_.size() - rest_.size(); }

  [[nodiscard]] Failure syntax_error(std::string_view cause) const {
    return fail(ErrorKind::failed, fmt::format("line {}: {}", line_number(text_, at()),
                                               rest_.empty() ? "the file ends too soon" : cause));
  }

  Result<> skip() {
    for (;; scanned_.extensions.comments = true) {
      while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
      if (rest_.starts_with("//")) {
        take_line(rest_);
      } else if (rest_.starts_with("/*")) {
        const std::size_t end = rest_.find("*/", 2);
        if (end == std::string_view::npos) return syntax_error("a comment is not closed");
        rest_.remove_prefix(end + 2);
      } else {
        return {};
      }
    }
  }

  Result<std::string> string() {
    std::size_t end = 1;
    for (; end < rest_.size() && rest_[end] != '"' && rest_[end] != '\n'; ++end) {
      if (rest_[end] == '\\') ++end;
    }
    if (end >= rest_.size() || rest_[end] != '"') return syntax_error("a string is not closed");
    const std::string_view raw = rest_.substr(0, end + 1);
    std::string text(raw.substr(1, end - 1));
    if (contains(text, '\\')) {
      // JavaScript writes half a surrogate pair where it has cut a text. That stays undecoded.
      if (const Result<Json> decoded = parse_json(raw)) {
        text = decoded->get<std::string>();
      } else if (!contains(lowered(text), "\\ud")) {
        return syntax_error("a string has a backslash that starts no escape");
      }
    }
    rest_.remove_prefix(raw.size());
    return text;
  }

  Result<Json> word() {
    const std::string_view raw = rest_.substr(0, rest_.find_first_of(",]}/ \t\r\n"));
    Result<Json> parsed = parse_json(raw);
    if (!parsed) return syntax_error("a value is expected, with text in straight double quotes");
    rest_.remove_prefix(raw.size());
    return parsed;
  }

  Result<std::string> name() {
    if (!rest_.starts_with('"'))
      return syntax_error("a name in straight double quotes is expected");
    std::string key = TRY(string());
    TRY(skip());
    if (!consume_prefix(rest_, ":")) return syntax_error("a colon is missing");
    TRY(skip());
    return key;
  }

  Result<Json> list(Node& node, std::size_t depth) {
    if (depth == max_json_depth) return syntax_error("it is nested too deeply");
    const bool is_object = rest_.starts_with('{');
    const std::string_view close = is_object ? "}" : "]";
    Json items = is_object ? Json::object() : Json::array();
    rest_.remove_prefix(1);
    TRY(skip());
    while (!consume_prefix(rest_, close)) {
      if (!node.children.empty() && !node.children.back().comma) {
        return syntax_error(fmt::format("a comma or {} is missing", close));
      }
      const std::size_t index = node.children.size();
      Node& child = node.children.emplace_back(Node{.keys = {index}, .begin = at()});
      if (is_object) child.keys.front() = TRY(name());
      Json item = TRY(value(child, depth + 1));
      std::visit([&](const auto& key) { items[key] = std::move(item); }, child.keys.front());
      TRY(skip());
      if (consume_prefix(rest_, ",")) child.comma = at() - 1;
      TRY(skip());
    }
    if (!node.children.empty() && node.children.back().comma) {
      scanned_.extensions.trailing_commas = true;
    }
    return items;
  }

  Result<Json> value(Node& node, std::size_t depth) {
    node.value.begin = at();
    Json found;
    if (rest_.starts_with('{') || rest_.starts_with('[')) {
      found = TRY(list(node, depth));
    } else if (rest_.starts_with('"')) {
      found = TRY(string());
    } else {
      found = TRY(word());
    }
    node.value.end = at();
    return found;
  }

  std::string_view text_;
  std::string_view rest_;
  ScannedJson scanned_;
};

}  // namespace

Result<ScannedJson> scan_json(std::string_view text) { return JsonScanner(text).scan(); }

}  // namespace hubward::setup
