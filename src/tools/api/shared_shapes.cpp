#include "tools/api/shared_shapes.hpp"

#include <fmt/format.h>

namespace hubward::tools::shapes {

using api::prose;
using api::Shape;

const Shape& user() {
  static const Shape shape{"login", "id?", "profile_url?=html_url", "avatar_url?"};
  return shape;
}

const Shape& reactions() {
  static const Shape shape{"total_count", "+1",     "-1",     "laugh", "confused",
                           "heart",       "hooray", "rocket", "eyes"};
  return shape;
}

const Shape& comment() {
  static const Shape shape = Shape{"id",
                                   prose("body?"),
                                   "html_url",
                                   {"user?", user()},
                                   "author_association?",
                                   {"reactions?", reactions()},
                                   "created_at?",
                                   "updated_at?"}
                                 .authored_by("user/login");
  return shape;
}

const Shape& signature() {
  static const Shape shape{api::phrase("name?"), api::phrase("email?"), "date?"};
  return shape;
}

Json id_and_url(const Json& created) {
  return {{"id", fmt::to_string(integer_at(created, "id").value_or(0))},
          {"url", string_at(created, "html_url")}};
}

}  // namespace hubward::tools::shapes
