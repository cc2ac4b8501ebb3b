#include "tools/api/shape.hpp"

#include "base/text.hpp"

namespace hubward::api {
namespace {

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
  field.writing = TextKind::prose;
  return field;
}

Shape::Field phrase(const char* spelling) {
  Shape::Field field(spelling);
  field.writing = TextKind::phrase;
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

Shape Shape::private_if(std::string_view truth) && {
  private_if_ = truth;
  return std::move(*this);
}

Shape Shape::and_the_rest() && {
  keeps_the_rest_ = true;
  return std::move(*this);
}

std::vector<Items> Shape::items(std::string_view path) const {
  std::vector<Items> all = {{std::string(path), author_, repository_, {}, private_if_}};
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

}  // namespace hubward::api
