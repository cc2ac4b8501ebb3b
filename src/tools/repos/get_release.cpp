// get_latest_release and get_release_by_tag, which differ only in how they name the release.
#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools {
namespace {

struct ReleaseTagArgs : RepoArgs {
  std::string tag;
};

/// The shape keeps every field that GitHub returns.
const api::Shape& full_release() {
  // In full, an asset's uploader would be twice the size of the asset.
  static const api::Shape uploader{"login", "id"};
  static const api::Shape asset =
      api::Shape{api::phrase("label?"), {"uploader?", uploader}}.keep_rest();
  static const api::Shape shape =
      api::Shape{api::prose("name?"), api::prose("body?"), {"assets", asset}}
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

Result<api::Reply> read_latest_release(const RepoArgs& args, const api::Context& context) {
  Result<api::Reply> reply = read_release(context.github, args.route() / "releases" / "latest");
  if (!reply && reply.error().status == 404) {
    reply.error().next_step.insert(0, "It may have no full release; see list_releases. ");
  }
  return reply;
}

Result<api::Reply> read_tagged_release(const ReleaseTagArgs& args, const api::Context& context) {
  return read_release(context.github, args.route() / "releases" / "tags" / args.tag);
}

}  // namespace

namespace get_latest_release {

api::Tool tool() {
  return api::declare({.name = "get_latest_release",
                       .title = "Get the latest release",
                       .description = "Get the latest release that is not a draft or prerelease.",
                       .toolset = "repos",
                       .scopes = {"repo"},
                       .items = full_release().items(),
                       .authored_by_writers = true},
                      {owner(), repo()}, repo_action<Effect::read>, read_latest_release);
}

}  // namespace get_latest_release

namespace get_release_by_tag {

api::Tool tool() {
  return api::declare(
      {.name = "get_release_by_tag",
       .title = "Get a tag's release",
       .description = "Get a release with its notes and assets.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = full_release().items(),
       .authored_by_writers = true},
      {owner(), repo(),
       api::required("tag", &ReleaseTagArgs::tag, "", {.format = StringFormat::ref})},
      repo_action<Effect::read>, read_tagged_release);
}

}  // namespace get_release_by_tag
}  // namespace hubward::tools
