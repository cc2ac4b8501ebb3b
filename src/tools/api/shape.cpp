#include "tools/api/shape.hpp"

#include "base/text.hpp"

namespace hubward::api {
namespace {

std::string join_path(const std::string& prefix, std::string_view name) {
  return prefix.empty() ? std::string(name) : (prefix + '/').append(name);
}

}  // namespace

Shape::Field::Field(const char* spec) : source(spec) {
  const bool has_source = contains(source, '=');
  name = take_until(source, '=');
  is_optional = consume_suffix(name, "?");
  if (!has_source) source = name;
}

Shape::Field::Field(const char* spec, const Shape& inner) : Field(spec) { this->inner = &inner; }

Shape::Field prose(const char* spec) {
  Shape::Field field(spec);
  field.text_kind = TextKind::prose;
  return field;
}

Shape::Field phrase(const char* spec) {
  Shape::Field field(spec);
  field.text_kind = TextKind::phrase;
  return field;
}

Shape Shape::authored_by(std::string_view author) && {
  author_ = author;
  return std::move(*this);
}

Shape Shape::in_repo(std::string_view repository) && {
  repository_ = repository;
  return std::move(*this);
}

Shape Shape::private_if(std::string_view path) && {
  private_if_ = path;
  return std::move(*this);
}

Shape Shape::keep_rest() && {
  keeps_rest_ = true;
  return std::move(*this);
}

std::vector<ItemSpec> Shape::items(std::string_view path) const {
  std::vector<ItemSpec> all = {{std::string(path), author_, repository_, {}, private_if_}};
  collect(all, 0, "");
  return all;
}

void Shape::collect(std::vector<ItemSpec>& all, std::size_t parent,
                    const std::string& prefix) const {
  for (const Field& field : fields_) {
    const std::string path = join_path(prefix, field.name);
    if (field.text_kind) all[parent].texts.push_back({path, *field.text_kind});
    if (field.inner == nullptr) continue;
    if (field.inner->author_.empty() && field.inner->repository_.empty()) {
      field.inner->collect(all, parent, path);
    } else {
      std::ranges::move(field.inner->items(join_path(all[parent].path, path)),
                        std::back_inserter(all));
    }
  }
}

}  // namespace hubward::api
