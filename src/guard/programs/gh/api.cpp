// `gh api`, through which the token can do all that the other commands can.
#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "guard/programs/gh/commands.hpp"
#include "guard/programs/gh/graphql.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// The values that a request sends, by the last part of their names, at whatever depth.
class Payload {
 public:
  void add(std::string_view name, std::string value) {
    if (consume_suffix(name, "]")) name = name.substr(name.rfind('[') + 1);
    is_open_ |= !shell::is_known(name);
    values_.emplace(name, std::move(value));
  }

  void add_body(const std::string& text) {
    // Unknown stretches within strings survive as a character that JSON allows.
    const Result<Json> body = parse_json(shell::shown(text));
    is_open_ |= !body;
    if (body) add_members(*body, "");
  }

  /// Whether some value of that name is one of `wanted`; empty if that cannot be told.
  [[nodiscard]] std::optional<bool> has(const std::string& name, std::string_view wanted) const {
    bool is_open = is_open_;
    for (const std::string& value : values(name)) {
      if (is_among(lowered(value), wanted)) return true;
      is_open |= !shell::is_known(value);
    }
    return is_open ? std::nullopt : std::optional(false);
  }

  [[nodiscard]] std::vector<std::string> values(const std::string& name) const {
    std::vector<std::string> found;
    for (auto [entry, end] = values_.equal_range(name); entry != end; ++entry) {
      found.push_back(entry->second);
    }
    return found;
  }

  [[nodiscard]] bool is_open() const { return is_open_; }

 private:
  void add_members(const Json& value, const std::string& name) {
    if (!value.is_structured()) {
      add(name, replace_all(value.is_string() ? value.get<std::string>() : to_text(value), "…",
                            {&shell::unknown::text, 1}));
      return;
    }
    for (const auto& [key, child] : value.items()) {
      add_members(child, value.is_array() ? name : key);
    }
  }

  std::multimap<std::string, std::string> values_;
  bool is_open_ = false;
};

std::string content_of(Reader& reader, std::string_view file) {
  const shell::Input& input = reader.shell().input();
  if (file == "-" && input.file.empty()) return input.text;
  return reader.read_small_file(file == "-" ? input.file : file)
      .value_or(std::string{shell::unknown::text});
}

Payload payload_of(const GhCall& call, std::string_view query) {
  Payload payload;
  for (std::string_view pair : split(query, '&')) {
    const std::string name = percent_decoded(take_until(pair, '='));
    payload.add(name, percent_decoded(pair));
  }
  for (const Option& option : call.arguments.options) {
    if (!option.value) continue;
    std::string_view text = option.value->text;
    if (option.name == "input") payload.add_body(content_of(call.reader, text));
    if (!is_among(option.name, "field raw-field")) continue;
    const std::string_view name = take_until(text, '=');
    payload.add(name, option.name == "field" && consume_prefix(text, "@")
                          ? content_of(call.reader, text)
                          : std::string(text));
  }
  return payload;
}

Field method_of(const GhCall& call) {
  const Arguments& arguments = call.arguments;
  const bool has_body =
      arguments.has("field") || arguments.has("raw-field") || arguments.has("input");
  Field method{has_body ? "post" : "get", call.named};
  if (const Option* option = arguments.find("method"); option != nullptr && option->value) {
    method = {lowered(option->value->text), option->span};
  }
  for (const Field& header : arguments.values("header")) {
    const std::string text = lowered(header.text);
    if (std::string_view value = text;
        consume_prefix(value, "x-http-method-override:") && method.text == "post") {
      method = {std::string(trim(value)), header.span};
    }
  }
  return method;
}

/// In lower case, without host or prefix.
std::string route_of(std::string_view endpoint) {
  if (contains(endpoint, "://")) {
    endpoint.remove_prefix(std::min(endpoint.find('/', endpoint.find("://") + 3), endpoint.size()));
  }
  const std::string plain = Path('/' + lowered(percent_decoded(endpoint))).lexically_normal();
  std::string_view route = plain;
  consume_suffix(route, "/");
  for (const std::string_view prefix : {"/", "api/", "v3/"}) consume_prefix(route, prefix);
  return std::string(route);
}

void report(const GhCall& call, Effect effect, std::optional<bool> happens) {
  if (!happens) {
    call.reader.suspect(effect, call.reader.span(), "the request is not spelt out", Means::api);
  }
  if (happens == true) call.add(effect, call.reader.span(), Means::api);
}

void read_ref_update(const GhCall& call, const Payload& payload, const std::string& document,
                     const Mutations& mutations) {
  constexpr std::string_view no_object = "0000000000000000000000000000000000000000";
  report(call, Effect::force_push, payload.has("force", "true"));
  // A variable's default may stand in the document.
  const bool may_default_to_true = contains(document, "true");
  for (const std::string& value : mutations.force_values) {
    const bool is_given_apart = value.starts_with('$') && !may_default_to_true;
    report(call, Effect::force_push,
           is_given_apart ? payload.has(value.substr(1), "true") : value != "false");
  }
  if (contains(document, no_object) || contains(call.reader.invocation().text, no_object) ||
      payload.has("afterOid", no_object) == true) {
    report(call, Effect::graphql_delete, true);
  }
}

void read_graphql(const GhCall& call, const Payload& payload) {
  constexpr std::size_t most_documents = 8;
  const std::vector<std::string> documents = payload.values("query");
  if (documents.empty() ? payload.is_open() : documents.size() > most_documents) {
    report(call, Effect::graphql_delete, std::nullopt);
    return;
  }
  for (const std::string& document : documents) {
    const Mutations mutations = find_mutations(document);
    if (mutations.is_open) report(call, Effect::graphql_delete, std::nullopt);
    for (const std::string& name : mutations.names) {
      if (name.starts_with("delete")) report(call, Effect::graphql_delete, true);
      if (name == "archiveRepository") report(call, Effect::archive_repository, true);
      if (is_among(name,
                   "mergePullRequest enablePullRequestAutoMerge enqueuePullRequest mergeBranch")) {
        report(call, Effect::merge, true);
      }
      if (is_among(name, "updateRef updateRefs")) {
        read_ref_update(call, payload, document, mutations);
      }
    }
  }
}

void read_rest(const GhCall& call, std::string_view method, const std::string& route,
               const Payload& payload) {
  const std::vector<std::string_view> parts = split(route, '/');
  const bool is_of_repository =
      !parts.empty() && (is_among(parts[0], "repos repositories") || !shell::is_known(parts[0]));
  if (!is_of_repository) return;
  if (contains(route, "/git/ref")) report(call, Effect::force_push, payload.has("force", "true 1"));
  if (method == "put" ? contains(route, "/pulls/") && contains(parts.back(), "merge")
                      : parts.size() > 2 && parts.back() == "merges") {
    report(call, Effect::merge, true);
  }
  const bool is_repository_itself =
      parts.size() <= 2 || (parts.size() == 3 && parts[0] == "repos" &&
                            (shell::is_known(parts[1]) || !shell::is_known(parts[2])));
  if (!is_repository_itself) return;
  report(call, Effect::make_public, payload.has("private", "false 0"));
  report(call, Effect::make_public, payload.has("visibility", "public"));
  report(call, Effect::archive_repository, payload.has("archived", "true 1"));
}

}  // namespace

void gh_api(const GhCall& call) {
  const Field method = method_of(call);
  std::string_view query = call.arguments.operand(0);
  const std::string route = route_of(take_until(query, '?'));
  if (method.text == "delete") call.add(Effect::rest_delete, method.span, Means::api);
  if (!shell::is_known(method.text) || call.arguments.open_word) {
    call.reader.suspect(Effect::rest_delete, call.arguments.open_word.value_or(method.span),
                        "the method is not spelt out", Means::api);
  }
  if (is_among(method.text, "get head delete")) return;

  const Payload payload = payload_of(call, query);
  if (route == "graphql") {
    read_graphql(call, payload);
  } else if (route.size() == 1 && !shell::is_known(route)) {
    call.reader.suppose("the endpoint is not spelt out", [&] {
      read_graphql(call, payload);
      for (const char* guess : {"repos/o/r", "repos/o/r/git/refs/x", "repos/o/r/pulls/1/merge"}) {
        read_rest(call, method.text, guess, payload);
      }
    });
  } else {
    read_rest(call, method.text, route, payload);
  }
}

}  // namespace hubward::guard::programs
