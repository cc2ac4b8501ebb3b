#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/actions/runs.hpp"
#include "tools/api/paging.hpp"

namespace hubward::tools::actions_list {
namespace {

using api::Shape;

constexpr std::string_view events =
    "branch_protection_rule check_run check_suite create delete deployment deployment_status "
    "discussion discussion_comment fork gollum issue_comment issues label merge_group milestone "
    "page_build public pull_request pull_request_review pull_request_review_comment "
    "pull_request_target push registry_package release repository_dispatch schedule status watch "
    "workflow_call workflow_dispatch workflow_run";

struct RunFilter {
  std::string actor;
  std::string branch;
  std::string event;
  std::string status;
};

struct JobFilter {
  std::string filter;
};

struct Arguments : runs::ResourceArgs, PageArgs {
  RunFilter runs_filter;
  JobFilter jobs_filter;
};

const Shape& workflows_shape() {
  static const Shape shape{"total_count", {"workflows", runs::workflow_shape()}};
  return shape;
}

const Shape& jobs_shape() {
  static const Shape shape{"total_count", {"jobs", runs::job_shape()}};
  return shape;
}

const Shape& artifacts_shape() {
  static const Shape artifact{"id",          "node_id?",     api::phrase("name"), "size_in_bytes",
                              "expired",     "digest?",      "created_at?",       "updated_at?",
                              "expires_at?", "workflow_run?"};
  static const Shape shape{"total_count", {"artifacts", artifact}};
  return shape;
}

Result<api::Reply> list(const Arguments& args, const api::Context& context,
                        const github::Route& route, const Shape& shape, std::string_view name) {
  return fetch_page(context, args, route, shape, name, "per_page");
}

Result<api::Reply> list_workflows(const Arguments& args, const api::Context& context) {
  return list(args, context, args.actions() / "workflows", workflows_shape(), "workflows");
}

Result<api::Reply> list_runs(const Arguments& args, const api::Context& context) {
  static const Shape shape{"total_count", {"workflow_runs", runs::run_shape()}};
  github::Route route = args.actions();
  if (!args.resource_id.empty()) route = route / "workflows" / args.resource_id;
  const RunFilter& filter = args.runs_filter;
  route = (route / "runs")
              .with("actor", filter.actor)
              .with("branch", filter.branch)
              .with("event", filter.event)
              .with("status", filter.status);
  return list(args, context, route, shape, "workflow_runs");
}

/// Fetches a list that belongs to one run, together with that run's authors.
Result<std::pair<api::Reply, Json>> list_in_run(const Arguments& args, const api::Context& context,
                                                const Shape& shape, std::string_view name,
                                                std::string_view filter) {
  const github::Route route = (runs::run_route(args, args.id) / name).with("filter", filter);
  auto [reply, authors] = in_parallel([&] { return list(args, context, route, shape, name); },
                                      [&] { return runs::fetch_authors(args, args.id, context); });
  if (!reply) return fail(reply.error());
  if (!authors) return fail(authors.error());
  return std::pair(*std::move(reply), *std::move(authors));
}

/// The official server nests the page inside a second `jobs`, so this result does too.
Result<api::Reply> list_jobs(const Arguments& args, const api::Context& context) {
  auto [reply, authors] =
      TRY(list_in_run(args, context, jobs_shape(), "jobs", args.jobs_filter.filter));
  Json data = {{"jobs", std::move(reply.data)}};
  data.update(authors);
  return api::Reply{.data = std::move(data),
                    .pager = [inner = std::move(reply.pager)](
                                 const Json& whole, std::size_t budget) -> Result<api::Page> {
                      api::Page page = TRY(inner(member(whole, "jobs"), budget));
                      Json jobs = std::exchange(page.data, whole);
                      page.data["jobs"] = std::move(jobs);
                      return page;
                    }};
}

Result<api::Reply> list_artifacts(const Arguments& args, const api::Context& context) {
  auto [reply, authors] = TRY(list_in_run(args, context, artifacts_shape(), "artifacts", ""));
  reply.data.update(authors);
  return std::move(reply);
}

api::Bindings<RunFilter> run_filter_bindings() {
  return {
      api::optional("actor", &RunFilter::actor, "Who started it"),
      api::optional("branch", &RunFilter::branch, "", {.format = StringFormat::ref}),
      api::optional("event", &RunFilter::event, "", {.choices = split(events, ' ')}),
      api::optional("status", &RunFilter::status, "",
                    {.choices = {"queued", "in_progress", "completed", "requested", "waiting"}})};
}

}  // namespace

api::Tool tool() {
  api::Binding<PageArgs> page_size = per_page();
  page_size.parameter.name = "per_page";
  return api::declare<Arguments>(
      {.name = "actions_list",
       .title = "List workflows, runs, jobs or artifacts",
       .description = "List GitHub Actions workflows, their runs, or a run's jobs or artifacts.",
       .toolset = "actions",
       .scopes = {"repo"},
       .selects_fields = true},
      {owner(), repo(),
       api::optional("resource_id", &Arguments::resource_id,
                     "For runs: a workflow's id or file name, or none for all. For jobs and "
                     "artifacts: the run's id",
                     {.format = StringFormat::slug}),
       api::object_of("workflow_runs_filter", &Arguments::runs_filter, "", run_filter_bindings()),
       api::object_of("workflow_jobs_filter", &Arguments::jobs_filter, "",
                      {api::optional("filter", &JobFilter::filter, "Of which attempts",
                                     {.choices = {"latest", "all"}})}),
       page(), std::move(page_size)},
      {},
      {{"list_workflows", repo_action<Effect::read, Arguments>, list_workflows,
        workflows_shape().items()},
       {"list_workflow_runs", repo_action<Effect::read, Arguments>, list_runs,
        runs::by_both_authors(runs::run_shape().items("workflow_runs"))},
       {"list_workflow_jobs",
        runs::prepare_by_id<Arguments>,
        list_jobs,
        runs::by_both_authors(Shape{{"jobs", jobs_shape()}}.items()),
        {"resource_id"}},
       {"list_workflow_run_artifacts",
        runs::prepare_by_id<Arguments>,
        list_artifacts,
        runs::by_both_authors(artifacts_shape().items()),
        {"resource_id"}}});
}

}  // namespace hubward::tools::actions_list
