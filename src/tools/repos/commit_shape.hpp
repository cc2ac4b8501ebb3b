#pragma once

#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::shapes {

/// The shape has `stats` and `files`, or `repository`, where GitHub returns them.
inline const api::Shape& commit() {
  static const api::Shape record{
      api::prose("message"), {"author?", signature()}, {"committer?", signature()}};
  static const api::Shape stats{"additions?", "deletions?", "total?"};
  static const api::Shape file{"filename",   "status?",  "additions?",
                               "deletions?", "changes?", "patch?"};
  static const api::Shape repository{"full_name", "html_url?", "private?"};
  static const api::Shape shape = api::Shape{
      "sha",
      "html_url",
      {"commit?", record},
      {"author?", user()},
      {"committer?", user()},
      {"stats?", stats},
      {"files?", file},
      {"repository?", repository}}.authored_by("author/login");
  return shape;
}

}  // namespace hubward::tools::shapes
