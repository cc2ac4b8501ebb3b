#include "gate/shape.hpp"

#include "base/text.hpp"

namespace hubward::gate {
namespace {

/// The value at a path that may hold one `*`.
Json gather(const Json& source, std::string_view path) {
  const std::size_t star = path.find('*');
  if (star == std::string_view::npos) return member(source, path);
  Json values = Json::array();
  for (const Json& element : member(source, path.substr(0, star))) {
    const Json& value = member(element, path.substr(std::min(star + 2, path.size())));
    if (!value.is_null()) values.push_back(value);
  }
  return values;
}

bool says_nothing(const Json& value) {
  if (value.is_string()) return string_at(value, "").empty();
  if (value.is_boolean()) return !value.get<bool>();
  return value.empty() || integer_at(value, "") == 0;
}

std::string below(const std::string& prefix, std::string_view name) {
  return prefix.empty() ? std::string(name) : (prefix + '/').append(name);
}

}  // namespace

Shape::Field::Field(const char* spelling) : source(spelling) {
  const bool is_elsewhere = contains(source, '=');
  name = take_until(source, '=');
  is_optional = consume_suffix(name, "?");
  if (!is_elsewhere) source = name;
}

Shape::Field::Field(const char* spelling, const Shape& inner) : Field(spelling) {
  this->inner = &inner;
}

Shape::Field prose(const char* spelling) {
  Shape::Field field(spelling);
  field.writing = Writing::prose;
  return field;
}

Shape Shape::by(std::string_view author) && {
  author_ = author;
  return std::move(*this);
}

Shape Shape::in(std::string_view repository) && {
  repository_ = repository;
  return std::move(*this);
}

Shape Shape::and_the_rest() && {
  keeps_the_rest_ = true;
  return std::move(*this);
}

Json Shape::of(const Json& source) const {
  if (source.is_array()) {
    Json shaped = Json::array();
    for (const Json& element : source) {
      if (element.is_object()) shaped.push_back(of(element));
    }
    return shaped;
  }
  if (!source.is_object()) return {};
  Json shaped = keeps_the_rest_ ? source : Json::object();
  // Growing an ordered object copies its members.
  shaped.get_ref<Json::object_t&>().reserve(shaped.size() + fields_.size());
  for (const Field& field : fields_) {
    Json value = field.inner == nullptr        ? gather(source, field.source)
                 : contains(field.source, '*') ? field.inner->of(gather(source, field.source))
                                               : field.inner->of(member(source, field.source));
    if (!field.is_optional || !says_nothing(value)) shaped[field.name] = std::move(value);
  }
  return shaped;
}

std::vector<Items> Shape::items(std::string_view path) const {
  std::vector<Items> all = {{std::string(path), author_, repository_}};
  collect(all, 0, "");
  return all;
}

void Shape::collect(std::vector<Items>& all, std::size_t owner, const std::string& prefix) const {
  for (const Field& field : fields_) {
    const std::string path = below(prefix, field.name);
    if (field.writing) all[owner].texts.push_back({path, *field.writing});
    if (field.inner == nullptr) continue;
    if (field.inner->author_.empty() && field.inner->repository_.empty()) {
      field.inner->collect(all, owner, path);
    } else {
      std::ranges::move(field.inner->items(below(all[owner].at, path)), std::back_inserter(all));
    }
  }
}

}  // namespace hubward::gate
