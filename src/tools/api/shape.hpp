// The form of a result, declared once: which of GitHub's fields it keeps, under which names, and
// which of them other people wrote.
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
    /// `name`, or `name=path` if GitHub has it elsewhere; `*` in the path stands for each element.
    /// With `name?`, it is left out when it is null, empty, 0 or false.
    Field(
        const char* spelling);  // NOLINT(*-explicit-*): a list of fields reads as a list of names.
    /// An object of that shape, or an array of them. The shape has to outlive this one.
    Field(const char* spelling, const Shape& inner);

    std::string_view name;
    std::string_view source;
    bool is_optional = false;
    const Shape* inner = nullptr;
    std::optional<TextKind> writing;
  };

  Shape(std::initializer_list<Field> fields) : fields_(fields) {}

  /// Where, in the result, the author's login is. With none, the enclosing item's author counts.
  [[nodiscard]] Shape by(std::string_view author) &&;
  /// Where, in the result, its repository's name or API address is.
  [[nodiscard]] Shape in(std::string_view repository) &&;
  /// Where, in the result, a truth is that makes the item private.
  [[nodiscard]] Shape private_if(std::string_view truth) &&;
  /// Also keeps every field that is not listed.
  [[nodiscard]] Shape and_the_rest() &&;

  /// Of an array, the array of its elements' shapes.
  [[nodiscard]] Json of(const Json& source) const;

  /// The same from JSON text, as `Api::fetch` takes it. It is much faster than parsing all of it.
  Result<Json> operator()(const std::string& text) const;

  /// For `ToolInfo::items`, where the result has this shape, or an array of it, at `path`.
  [[nodiscard]] std::vector<Items> items(std::string_view path = {}) const;

 private:
  template <typename Source>
  Json project(const Source& source) const;
  void collect(std::vector<Items>& all, std::size_t owner, const std::string& prefix) const;

  std::vector<Field> fields_;
  std::string_view author_;
  std::string_view repository_;
  std::string_view private_if_;
  bool keeps_the_rest_ = false;
};

/// A field that holds a title, a body, a message or the like.
Shape::Field prose(const char* spelling);
/// One that usually holds a few words, such as a person's name, but may hold any text.
Shape::Field phrase(const char* spelling);

}  // namespace hubward::api
