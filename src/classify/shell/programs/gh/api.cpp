// `gh api`, through which the token can do all that the other commands can.
#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// What gh puts for `{owner}` or `:owner`, and so on.
using Placeholders = std::vector<std::pair<std::string_view, std::string>>;

bool has_placeholder(const Field& word) {
  return std::ranges::any_of(
      std::array{"{owner}", ":owner", "{repo}", ":repo", "{branch}", ":branch"},
      [&](std::string_view one) { return contains(word.text, one); });
}

/// A placeholder whose value is unknown is left in place, so it matches no real name.
Placeholders placeholders_for(const GhCall& call, std::string_view repository) {
  Placeholders found;
  if (const std::vector<std::string_view> parts = split(repository, '/'); parts.size() > 1) {
    found = {{"owner", std::string(parts[parts.size() - 2])}, {"repo", std::string(parts.back())}};
  }
  const std::string branch = call.settings.is_folder_guessed() ? "" : call.settings.branch();
  if (!branch.empty()) found.emplace_back("branch", branch);
  return found;
}

std::string fill_placeholders(Classifier& classifier, std::string_view text,
                              const Placeholders& placeholders) {
  std::string result;
  while (!text.empty()) {
    const char first = text.front();
    text.remove_prefix(1);
    const auto found = std::ranges::find_if(placeholders, [&](const auto& one) {
      if ((first != '{' && first != ':') || !text.starts_with(one.first)) return false;
      const std::string_view next = text.substr(one.first.size(), 1);
      return first == '{' ? next == "}" : next.empty() || !is_alnum_or(next, "_");
    });
    if (found == placeholders.end()) {
      result += first;
    } else if (classifier.shell().budget().spend(found->second.size())) {
      result += found->second;
      text.remove_prefix(found->first.size() + (first == '{' ? 1 : 0));
    }
  }
  return result;
}

using ApiFields = std::vector<std::pair<std::string, Json>>;

/// gh takes the raw fields first, and gives the others a type.
ApiFields fields_of(const GhCall& call, const Placeholders& placeholders) {
  ApiFields fields;
  for (const std::string_view kind : {"raw-field", "field"}) {
    for (const Field& field : call.arguments.values(kind)) {
      std::string_view text = field.text;
      Json& value = fields.emplace_back(take_until(text, '='), nullptr).second;
      if (kind == "raw-field") {
        value = text;
      } else if (consume_prefix(text, "@")) {
        value = content_of(call.classifier, text);
      } else if (text != "null") {
        value = fill_placeholders(call.classifier, text, placeholders);
      }
    }
  }
  return fields;
}

/// Finds or creates the node for a name such as `a[b][][c]`. Returns null if that is too deep.
Json* find_node(Json& body, std::string_view name) {
  Json* node = &body;
  for (std::size_t depth = 0; depth < max_json_depth; ++depth) {
    std::string_view key = take_until(name, '[');
    consume_suffix(key, "]");
    if (key.empty() && depth > 0) {
      if (!node->is_array()) *node = Json::array();
      // The last element takes further members until one is repeated.
      const std::string_view next = name.substr(0, name.find(']'));
      const bool is_same = !node->empty() && node->back().is_object() && !next.empty() &&
                           (!node->back().contains(next) || contains(name, '['));
      node = is_same ? &node->back() : &node->emplace_back();
    } else {
      if (!node->is_object()) *node = Json::object();
      node = &(*node)[std::string(key)];
    }
    if (name.empty()) return node;
  }
  return nullptr;
}

/// Past a limit, the body is only the fields' text, which the table treats as an unknown body.
Json body_of(const ApiFields& fields, bool is_graphql) {
  Json body;
  Json variables;
  bool fits = fields.size() <= max_json_members;
  std::string text;
  for (const auto& [name, value] : fields) {
    const bool is_variable = is_graphql && !is_among(name, "query operationName");
    Json* node = fits ? find_node(is_variable ? variables : body, name) : nullptr;
    fits = node != nullptr;
    if (fits) *node = value;
    add_line(text, string_at(value, ""));
  }
  if (!variables.is_null()) body["variables"] = std::move(variables);
  return fits ? body : Json(text);
}

Field method_of(const GhCall& call) {
  const Arguments& arguments = call.arguments;
  // An unknown word may hold another `--method`.
  if (arguments.dynamic_option) return {{shell::unknown::text}, *arguments.dynamic_option};
  if (const Option* option = arguments.find("method"); option != nullptr && option->value) {
    return {option->value->text, option->span};
  }
  return {arguments.has_any("field raw-field input") ? "POST" : "GET", call.name_span};
}

void classify_api_call(const GhCall& call, const Placeholders& placeholders) {
  const std::string endpoint =
      fill_placeholders(call.classifier, call.arguments.operand(0), placeholders);
  const Field method = method_of(call);
  const ApiFields fields = fields_of(call, placeholders);
  classify::ApiRequest request = request_to(endpoint);
  request.method = method.text;

  // Beside a body from a file, and in a GET, the fields go into the query.
  const Field* input = call.arguments.value("input");
  if (input != nullptr || equal_ignoring_case(method.text, "get")) {
    for (const auto& [name, value] : fields) {
      request.query +=
          fmt::format("&{}={}", percent_encoded(name), percent_encoded(string_at(value, "")));
    }
  } else {
    request.body = body_of(fields, endpoint == "graphql");
  }
  if (input != nullptr)
    request.body = classify::parse_body(content_of(call.classifier, input->text));
  const bool has_host = contains(std::string_view(endpoint).substr(0, endpoint.find('?')), "://");
  add_request(call.classifier, std::move(request), call.arguments.values("header"),
              has_host ? endpoint : call.host, method.span);
}

}  // namespace

void gh_api(const GhCall& call) {
  const Arguments& arguments = call.arguments;
  if (std::ranges::none_of(arguments.operands, has_placeholder) &&
      std::ranges::none_of(arguments.values("field"), has_placeholder)) {
    classify_api_call(call, {});
    return;
  }
  std::size_t units = arguments.operand(0).size();
  for (const Option& option : arguments.options) {
    units += shell::Budget::units_per_word + (option.value ? option.value->text.size() : 0);
  }
  for (const std::string& repository : base_repo(call)) {
    classify_api_call(call, placeholders_for(call, repository));
    if (!call.classifier.shell().budget().spend(units)) return;
  }
}

}  // namespace hubward::guard::programs
