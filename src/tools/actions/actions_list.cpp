#include "base/parallel.hpp"
#include "tools/actions/runs.hpp"
#include "tools/api/paging.hpp"

namespace hubward::tools::actions_list {
namespace {

using api::Shape;

struct RunFilter {
  std::string actor;
  std::string branch;
  std::string event;
  std::string status;
};

struct JobFilter {
  std::string filter;
};

struct Arguments : runs::OnResource, Paged {
  RunFilter of_runs;
  JobFilter of_jobs;
};

const Shape& page_of_workflows() {
  static const Shape shape{"total_count", {"workflows", runs::workflow()}};
  return shape;
}

const Shape& page_of_jobs() {
  static const Shape shape{"total_count", {"jobs", runs::job()}};
  return shape;
}

const Shape& page_of_artifacts() {
  static const Shape artifact{"id",          "node_id?",     api::phrase("name"), "size_in_bytes",
                              "expired",     "digest?",      "created_at?",       "updated_at?",
                              "expires_at?", "workflow_run?"};
  static const Shape shape{"total_count", {"artifacts", artifact}};
  return shape;
}

Result<api::Reply> list(const Arguments& arguments, const api::Context& context,
                        const github::Route& route, const Shape& shape, std::string_view name) {
  github::Fetched found = TRY(context.github.fetch(arguments.paged(route), std::cref(shape)));
  return api::Reply{.data = std::move(found.body),
                    .pager = by_page(arguments, found.has_next(), name, "per_page")};
}

Result<api::Reply> list_workflows(const Arguments& arguments, const api::Context& context) {
  return list(arguments, context, arguments.actions() / "workflows", page_of_workflows(),
              "workflows");
}

Result<api::Reply> list_runs(const Arguments& arguments, const api::Context& context) {
  static const Shape shape{"total_count", {"workflow_runs", runs::workflow_run()}};
  github::Route route = arguments.actions();
  if (!arguments.resource_id.empty()) route = route / "workflows" / arguments.resource_id;
  const RunFilter& filter = arguments.of_runs;
  route = (route / "runs")
              .with("actor", filter.actor)
              .with("branch", filter.branch)
              .with("event", filter.event)
              .with("status", filter.status);
  return list(arguments, context, route, shape, "workflow_runs");
}

/// Fetches a list that belongs to one run, together with that run's authors.
Result<std::pair<api::Reply, Json>> list_in_run(const Arguments& arguments,
                                                const api::Context& context, const Shape& shape,
                                                std::string_view name, std::string_view filter) {
  const github::Route route =
      (runs::route_to(arguments, arguments.id) / name).with("filter", filter);
  auto [reply, authors] =
      in_parallel([&] { return list(arguments, context, route, shape, name); },
                  [&] { return runs::authors_of(arguments, arguments.id, context); });
  if (!reply) return fail(reply.error());
  if (!authors) return fail(authors.error());
  return std::pair(*std::move(reply), *std::move(authors));
}

/// The official server nests the page inside a second `jobs`, so this result does too.
Result<api::Reply> list_jobs(const Arguments& arguments, const api::Context& context) {
  auto [reply, authors] =
      TRY(list_in_run(arguments, context, page_of_jobs(), "jobs", arguments.of_jobs.filter));
  Json data = {{"jobs", std::move(reply.data)}};
  data.update(authors);
  return api::Reply{.data = std::move(data),
                    .pager = [inner = std::move(reply.pager)](
                                 const Json& whole, std::size_t room) -> Result<api::Page> {
                      api::Page page = TRY(inner(member(whole, "jobs"), room));
                      Json jobs = std::exchange(page.data, whole);
                      page.data["jobs"] = std::move(jobs);
                      return page;
                    }};
}

Result<api::Reply> list_artifacts(const Arguments& arguments, const api::Context& context) {
  auto [reply, authors] =
      TRY(list_in_run(arguments, context, page_of_artifacts(), "artifacts", ""));
  reply.data.update(authors);
  return std::move(reply);
}

api::Bindings<RunFilter> run_filter() {
  return {
      api::optional("actor", &RunFilter::actor, "Who started it"),
      api::optional("branch", &RunFilter::branch, "", {.form = StringFormat::ref}),
      api::optional("event", &RunFilter::event, "",
                    {.choices = {"branch_protection_rule",
                                 "check_run",
                                 "check_suite",
                                 "create",
                                 "delete",
                                 "deployment",
                                 "deployment_status",
                                 "discussion",
                                 "discussion_comment",
                                 "fork",
                                 "gollum",
                                 "issue_comment",
                                 "issues",
                                 "label",
                                 "merge_group",
                                 "milestone",
                                 "page_build",
                                 "public",
                                 "pull_request",
                                 "pull_request_review",
                                 "pull_request_review_comment",
                                 "pull_request_target",
                                 "push",
                                 "registry_package",
                                 "release",
                                 "repository_dispatch",
                                 "schedule",
                                 "status",
                                 "watch",
                                 "workflow_call",
                                 "workflow_dispatch",
                                 "workflow_run"}}),
      api::optional("status", &RunFilter::status, "",
                    {.choices = {"queued", "in_progress", "completed", "requested", "waiting"}})};
}

}  // namespace

api::Tool tool() {
  api::Binding<Paged> page_size = per_page();
  page_size.parameter.name = "per_page";
  return api::declare<Arguments>(
      {.name = "actions_list",
       .title = "List workflows, runs, jobs or artifacts",
       .description = "List GitHub Actions workflows, their runs, or a run's jobs or artifacts.",
       .toolset = "actions",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"}},
      {owner(), repo(),
       api::optional("resource_id", &Arguments::resource_id,
                     "For runs: a workflow's id or file name, or none for all. For jobs and "
                     "artifacts: the run's id",
                     {.form = StringFormat::slug}),
       api::object_of("workflow_runs_filter", &Arguments::of_runs, "", run_filter()),
       api::object_of("workflow_jobs_filter", &Arguments::of_jobs, "",
                      {api::optional("filter", &JobFilter::filter, "Of which attempts",
                                     {.choices = {"latest", "all"}})}),
       page(), std::move(page_size)},
      {},
      {{"list_workflows", acts<Effect::read, Arguments>, list_workflows,
        page_of_workflows().items()},
       {"list_workflow_runs", acts<Effect::read, Arguments>, list_runs,
        runs::by_both_authors(runs::workflow_run().items("workflow_runs"))},
       {"list_workflow_jobs",
        runs::reads_by_id<Arguments>,
        list_jobs,
        runs::by_both_authors(Shape{{"jobs", page_of_jobs()}}.items()),
        {"resource_id"}},
       {"list_workflow_run_artifacts",
        runs::reads_by_id<Arguments>,
        list_artifacts,
        runs::by_both_authors(page_of_artifacts().items()),
        {"resource_id"}}});
}

}  // namespace hubward::tools::actions_list
