#include "tools/repos/history.hpp"

#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::history {

using api::prose;
using api::Shape;

const Shape& commit() {
  static const Shape record{
      prose("message"), {"author?", shapes::signature()}, {"committer?", shapes::signature()}};
  static const Shape stats{"additions?", "deletions?", "total?"};
  static const Shape file{"filename", "status?", "additions?", "deletions?", "changes?", "patch?"};
  static const Shape repository{"full_name", "html_url?", "private?"};
  static const Shape shape = Shape{
      "sha",
      "html_url",
      {"commit?", record},
      {"author?", shapes::user()},
      {"committer?", shapes::user()},
      {"stats?", stats},
      {"files?", file},
      {"repository?",
       repository}}.authored_by("author/login");
  return shape;
}

const Shape& full_release() {
  // In full, an asset's uploader would be twice the size of the asset.
  static const Shape uploader{"login", "id"};
  static const Shape asset = Shape{api::phrase("label?"), {"uploader?", uploader}}.keep_rest();
  static const Shape shape = Shape{prose("name?"), prose("body?"), {"assets", asset}}
                                 .keep_rest()
                                 .authored_by("author/login")
                                 .private_if("draft");
  return shape;
}

Result<api::Reply> read_release(const github::Api& github, const github::Route& route) {
  const Json release = TRY(github.get(route));
  return api::Reply{.data = full_release().of(release),
                    .pager = truncate_only("The other assets are at html_url.", "assets")};
}

}  // namespace hubward::tools::history
