// Applies a shape to a parsed value, or straight to the text of a reply. GitHub's lists are twenty
// times the size of what is kept, so building only that part saves most of a call's time.
#include <simdjson.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "tools/api/shape.hpp"

namespace hubward::api {
namespace {

using Element = simdjson::dom::element;

/// Adapts a parsed `Json` value for `project`.
struct JsonSource {
  const Json* value;

  [[nodiscard]] bool is_array() const { return value->is_array(); }
  [[nodiscard]] bool is_object() const { return value->is_object(); }
  [[nodiscard]] Json copy() const { return *value; }

  [[nodiscard]] std::optional<JsonSource> find(std::string_view name) const {
    const auto found = value->find(name);
    return found == value->end() ? std::nullopt : std::optional(JsonSource{&*found});
  }

  void for_each(const auto& visit) const {
    for (const Json& element : *value) visit(JsonSource{&element});
  }
};

/// Adapts a simdjson element for `project`.
struct SimdjsonSource {
  Element value;

  [[nodiscard]] bool is_array() const { return value.is_array(); }
  [[nodiscard]] bool is_object() const { return value.is_object(); }

  [[nodiscard]] Json copy() const {
    if (value.is_string()) return value.get_string().value_unsafe();
    if (value.is_int64()) return value.get_int64().value_unsafe();
    if (value.is_bool()) return value.get_bool().value_unsafe();
    return value.is_null() ? Json() : parse_json(simdjson::minify(value)).value_or(Json());
  }

  [[nodiscard]] std::optional<SimdjsonSource> find(std::string_view name) const {
    Element found;
    return value.at_key(name).get(found) == simdjson::SUCCESS ? std::optional(SimdjsonSource{found})
                                                              : std::nullopt;
  }

  void for_each(const auto& visit) const {
    const simdjson::dom::array elements = value.get_array().value_unsafe();
    for (const Element element : elements) visit(SimdjsonSource{element});
  }
};

bool is_empty_value(const Json& value) {
  if (value.is_string()) return string_at(value, "").empty();
  if (value.is_boolean()) return !value.get<bool>();
  return value.empty() || integer_at(value, "") == 0;
}

/// Returns `convert` of the value at `path`. A path with `*` gives an array, without the nulls.
template <typename Source, typename Convert>
Json value_at(const Source& source, std::string_view path, const Convert& convert) {
  if (path.empty()) return convert(source);
  const std::string_view step = take_until(path, '/');
  if (step != "*") {
    const std::optional<Source> inner = source.find(step);
    if (inner) return value_at(*inner, path, convert);
    return contains(path, '*') ? Json::array() : Json();
  }
  Json values = Json::array();
  if (!source.is_array()) return values;
  source.for_each([&](const Source& element) {
    if (Json value = value_at(element, path, convert); !value.is_null()) {
      values.push_back(std::move(value));
    }
  });
  return values;
}

}  // namespace

template <typename Source>
Json Shape::project(const Source& source) const {
  if (source.is_array()) {
    Json shaped = Json::array();
    source.for_each([&](const Source& element) {
      if (element.is_object()) shaped.push_back(project(element));
    });
    return shaped;
  }
  if (!source.is_object()) return {};
  Json shaped = keeps_rest_ ? source.copy() : Json::object();
  // Growing an ordered object copies its members.
  shaped.get_ref<Json::object_t&>().reserve(shaped.size() + fields_.size());
  for (const Field& field : fields_) {
    Json value = value_at(source, field.source, [&field](const Source& found) {
      return field.inner == nullptr ? found.copy() : field.inner->project(found);
    });
    if (!field.is_optional || !is_empty_value(value)) shaped[field.name] = std::move(value);
  }
  return shaped;
}

Json Shape::of(const Json& source) const { return project(JsonSource{&source}); }

Result<Json> Shape::operator()(const std::string& text) const {
  // A parser keeps its memory for the next text, so a large text gets a temporary one.
  static thread_local simdjson::dom::parser reused;
  simdjson::dom::parser temporary;
  Element root;
  if ((text.size() <= 1_MiB ? reused : temporary).parse(text).get(root) == simdjson::SUCCESS) {
    return project(SimdjsonSource{root});
  }
  // simdjson rejects very long integers, and does not say where an error is.
  return of(TRY(parse_json(text)));
}

}  // namespace hubward::api
