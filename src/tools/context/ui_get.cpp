#include "base/text.hpp"
#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/definitions.hpp"
#include "tools/issues/fields.hpp"
#include "tools/issues/labels.hpp"

namespace hubward::tools::ui_get {
namespace {

constexpr std::size_t max_items = 1000;

struct Listing {
  Json items = Json::array();
  bool has_more = false;
};

Result<Listing> list_all(const github::Route& route, const api::Shape& shape,
                         const api::Context& context) {
  Listing listing;
  TRY(context.github.list(route, [&](const Json& item) {
    listing.has_more = listing.items.size() == max_items;
    if (!listing.has_more) listing.items.push_back(shape.of(item));
    return !listing.has_more;
  }));
  return listing;
}

/// A form cannot ask for a further page, so a list that does not fit only says so.
api::Reply reply_with(std::string_view name, Listing listing) {
  const std::size_t count = listing.items.size();
  return {.data = {{name, std::move(listing.items)},
                   {"totalCount", count},
                   {"has_more", listing.has_more}},
          .pager = [name](const Json& whole, std::size_t budget) -> Result<api::Page> {
            api::Page page{whole};
            if (api::truncate_to_fit(page.data[name], budget)) page.data["has_more"] = true;
            return page;
          }};
}

const api::Shape& account_shape() {
  static const api::Shape shape{"login", "avatar_url"};
  return shape;
}

const api::Shape& milestone_shape() {
  static const api::Shape shape{"number", api::phrase("title"), api::prose("description"),
                                "state",  "open_issues",        "due_on"};
  return shape;
}

const api::Shape& type_shape() {
  static const api::Shape shape =
      api::Shape{api::phrase("name"), api::prose("description")}.keep_rest();
  return shape;
}

const api::Shape& form_field_shape() {
  static const api::Shape option{api::phrase("name"), api::prose("description?"), "color"};
  static const api::Shape shape{
      "id", api::phrase("name"), "data_type", api::prose("description?"), {"options?", option}};
  return shape;
}

const api::Shape& team_shape() {
  static const api::Shape shape{"slug", api::phrase("name")};
  return shape;
}

Result<api::Reply> labels(const RepoArgs& args, const api::Context& context) {
  static const api::Shape shape{"node_id", "name", "color", "description"};
  Listing listing = TRY(list_all(args.route() / "labels", shape, context));
  for (Json& label : listing.items) label = issues::shaped_label(label);
  return reply_with("labels", std::move(listing));
}

Result<api::Reply> assignees(const RepoArgs& args, const api::Context& context) {
  return reply_with("assignees",
                    TRY(list_all(args.route() / "assignees", account_shape(), context)));
}

Result<api::Reply> milestones(const RepoArgs& args, const api::Context& context) {
  Listing listing = TRY(
      list_all((args.route() / "milestones").with("state", "open"), milestone_shape(), context));
  for (Json& milestone : listing.items) {
    std::string_view time = string_at(milestone, "due_on");
    milestone.update(
        {{"due_on", take_until(time, 'T')}, {"description", string_at(milestone, "description")}});
  }
  return reply_with("milestones", std::move(listing));
}

Result<policy::Actions> prepare_types(RepoArgs& args, const api::Context& /*context*/) {
  return private_read(args.owner);
}

Result<api::Reply> issue_types(const RepoArgs& args, const api::Context& context) {
  const github::Route route = github::Route() / "orgs" / args.owner / "issue-types";
  return api::Reply{.data = TRY(context.github.fetch(route, std::cref(type_shape()))).body};
}

Result<api::Reply> branches(const RepoArgs& args, const api::Context& context) {
  static const api::Shape shape{"name", "sha=commit/sha", "protected"};
  return reply_with("branches", TRY(list_all(args.route() / "branches", shape, context)));
}

Result<api::Reply> issue_fields(const RepoArgs& args, const api::Context& context) {
  Json fields = TRY(issues::fetch_fields(args, context));
  for (Json& field : fields) {
    field["data_type"] = lowered(string_at(field, "data_type"));
    if (!field.contains("options")) continue;
    std::ranges::sort(field["options"].get_ref<Json::array_t&>(), {},
                      [](const Json& option) { return integer_at(option, "priority"); });
  }
  return api::Reply{
      .data = {{"fields", form_field_shape().of(fields)}, {"totalCount", fields.size()}}};
}

Result<policy::Actions> prepare_reviewers(RepoArgs& args, const api::Context& /*context*/) {
  return private_read(args.full_name());
}

Result<api::Reply> reviewers(const RepoArgs& args, const api::Context& context) {
  Listing users = TRY(list_all(args.route() / "collaborators", account_shape(), context));
  std::erase_if(users.items.get_ref<Json::array_t&>(),
                [](const Json& user) { return string_at(user, "login").ends_with("[bot]"); });
  // A personal repository has no teams, and a token may be unable to list them.
  Listing teams = list_all(args.route() / "teams", team_shape(), context).value_or(Listing());
  for (Json& team : teams.items) team["org"] = args.owner;
  const std::size_t count = users.items.size() + teams.items.size();
  users.has_more |= teams.has_more;
  api::Reply reply = reply_with("users", std::move(users));
  reply.data.update({{"teams", std::move(teams.items)}, {"totalCount", count}});
  return reply;
}

}  // namespace

api::Tool tool() {
  const auto reads = repo_action<Effect::read, RepoArgs>;
  return api::declare<RepoArgs>(
      {.name = "ui_get",
       .title = "List a form's choices",
       .description =
           "List the choices that hubward's forms offer. It is for the forms, and not for a model.",
       .toolset = "context",
       .scopes = {"repo", "read:org"},
       .authored_by_writers = true,
       .feature = "remote_mcp_ui_apps",
       .is_for_apps = true},
      issues::owner_and_optional_repo(), {},
      {{"labels", reads, labels, issues::label_items("labels"), {"repo"}},
       {"assignees", reads, assignees, shapes::no_prose(), {"repo"}},
       {"milestones", reads, milestones, milestone_shape().items("milestones"), {"repo"}},
       {"issue_types", prepare_types, issue_types, type_shape().items()},
       {"branches", reads, branches, shapes::no_prose(), {"repo"}},
       {"issue_fields", reads, issue_fields, form_field_shape().items("fields"), {"repo"}},
       {"reviewers", prepare_reviewers, reviewers, team_shape().items("teams"), {"repo"}}});
}

}  // namespace hubward::tools::ui_get
