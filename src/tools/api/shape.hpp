// A shape is a projection of GitHub's JSON. It declares which fields a result keeps, under which
// names, and which of them other people wrote.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "tools/api/items.hpp"

namespace hubward::api {

class Shape {
 public:
  struct Field {
    /// `spec` is `name`, or `name=path` to read the value from elsewhere; `*` in the path stands
    /// for each element. `name?` omits the field when it is null, empty, 0 or false.
    Field(const char* spec);  // NOLINT(*-explicit-*): a list of fields reads as a list of names.
    /// Declares an object of the shape `inner`, or an array of them. `inner` must outlive this.
    Field(const char* spec, const Shape& inner);

    std::string_view name;
    std::string_view source;
    bool is_optional = false;
    const Shape* inner = nullptr;
    std::optional<TextKind> text_kind;
  };

  Shape(std::initializer_list<Field> fields) : fields_(fields) {}

  /// Sets the result path of the author's login. The default is the enclosing item's author.
  [[nodiscard]] Shape authored_by(std::string_view author) &&;
  /// Sets the result path of the repository's name or API URL.
  [[nodiscard]] Shape in_repo(std::string_view repository) &&;
  /// Sets the result path of a boolean that makes the item private.
  [[nodiscard]] Shape private_if(std::string_view path) &&;
  [[nodiscard]] Shape keep_rest() &&;

  /// Applies the shape to an object, or to each element of an array.
  [[nodiscard]] Json of(const Json& source) const;

  /// Applies the shape to JSON text, for `Api::fetch`. This is much faster than a full parse.
  Result<Json> operator()(const std::string& text) const;

  /// Returns `ToolInfo::items` for a result that has this shape, or an array of it, at `path`.
  [[nodiscard]] std::vector<ItemSpec> items(std::string_view path = {}) const;

 private:
  template <typename Source>
  Json project(const Source& source) const;
  void collect(std::vector<ItemSpec>& all, std::size_t parent, const std::string& prefix) const;

  std::vector<Field> fields_;
  std::string_view author_;
  std::string_view repository_;
  std::string_view private_if_;
  bool keeps_rest_ = false;
};

/// Declares a field of free text, such as a title, a body or a message.
Shape::Field prose(const char* spec);
/// Declares a field that usually has a few words, such as a person's name, but may have any text.
Shape::Field phrase(const char* spec);

}  // namespace hubward::api
