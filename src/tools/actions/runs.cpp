#include "tools/actions/runs.hpp"

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::runs {

using api::phrase;
using api::prose;
using api::Shape;

Result<std::int64_t> parse_id(std::string_view resource_id) {
  if (const auto id = parse_integer(resource_id); id && *id > 0) return *id;
  return fail(ErrorKind::usage, "resource_id must be a number for this method",
              "actions_list gives the ids of runs, jobs and artifacts.");
}

const Shape& workflow_shape() {
  static const Shape shape{"id",          "node_id?",    phrase("name"), "path",      "state",
                           "created_at?", "updated_at?", "html_url?",    "badge_url?"};
  return shape;
}

const Shape& run_shape() {
  static const Shape commit{prose("message")};
  static const Shape referenced{"path", "sha", "ref?"};
  static const Shape shape{"id",
                           phrase("name"),
                           prose("display_title?"),
                           "workflow_id",
                           "run_number",
                           "run_attempt",
                           "event?",
                           "status",
                           "conclusion?",
                           "head_branch?",
                           "head_sha?",
                           {"head_commit?", commit},
                           "head_owner?=head_repository/owner/login",
                           "path?",
                           "html_url?",
                           "pull_requests?=pull_requests/*/number",
                           {"actor?", shapes::user()},
                           {"triggering_actor?", shapes::user()},
                           {"referenced_workflows?", referenced},
                           "created_at?",
                           "updated_at?",
                           "run_started_at?"};
  return shape;
}

const Shape& job_shape() {
  static const Shape step{phrase("name"), "status",      "conclusion?",
                          "number",       "started_at?", "completed_at?"};
  static const Shape shape{"id",
                           "run_id",
                           phrase("name"),
                           phrase("workflow_name?"),
                           "status",
                           "conclusion?",
                           "head_branch?",
                           "head_sha?",
                           "html_url?",
                           "run_attempt?",
                           "runner_id?",
                           phrase("runner_name?"),
                           "runner_group_id?",
                           phrase("runner_group_name?"),
                           phrase("labels?"),
                           {"steps?", step},
                           "created_at?",
                           "started_at?",
                           "completed_at?"};
  return shape;
}

github::Route run_route(const RepoArgs& repository, std::int64_t run_id) {
  return repository.route() / "actions" / "runs" / run_id;
}

Result<Json> fetch_authors(const RepoArgs& repository, std::int64_t run_id,
                           const api::Context& context) {
  static const Shape login{"login"};
  static const Shape shape{{"actor?", login}, "head_owner?=head_repository/owner/login"};
  return TRY(context.github.fetch(run_route(repository, run_id), std::cref(shape))).body;
}

std::vector<api::ItemSpec> by_both_authors(std::vector<api::ItemSpec> items) {
  api::ItemSpec texts = std::move(items.front());
  texts.author = "actor/login";
  // The tool runner treats the first of several kinds only as the enclosing result.
  return {{}, {.path = texts.path, .author = "head_owner"}, texts};
}

}  // namespace hubward::tools::runs
