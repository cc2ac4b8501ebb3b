#include "tools/actions/runs.hpp"

namespace hubward::tools::actions_get {
namespace {

using Arguments = runs::ResourceArgs;

constexpr std::string_view link_note =
    "Anyone with the link can download the ZIP archive for about a minute. Send no token to it.";

Result<api::Reply> get(const api::Context& context, const github::Route& route,
                       const api::Shape& shape) {
  github::FetchedPage found = TRY(context.github.fetch(route, std::cref(shape)));
  return api::Reply{.data = std::move(found.body)};
}

Result<api::Reply> get_workflow(const Arguments& args, const api::Context& context) {
  return get(context, args.actions() / "workflows" / args.resource_id, runs::workflow_shape());
}

Result<api::Reply> get_run(const Arguments& args, const api::Context& context) {
  return get(context, runs::run_route(args, args.id), runs::run_shape());
}

Result<api::Reply> get_job(const Arguments& args, const api::Context& context) {
  api::Reply reply = TRY(get(context, args.actions() / "jobs" / args.id, runs::job_shape()));
  const std::int64_t run_id = integer_at(reply.data, "run_id").value_or(0);
  const Json authors = TRY(runs::fetch_authors(args, run_id, context));
  reply.data.update(authors);
  return reply;
}

Result<api::Reply> get_usage(const Arguments& args, const api::Context& context) {
  static const api::Shape usage{"billable", "run_duration_ms?"};
  return get(context, runs::run_route(args, args.id) / "timing", usage);
}

Result<api::Reply> get_artifact_url(const Arguments& args, const api::Context& context) {
  const std::string link =
      TRY(context.github.download_url(args.actions() / "artifacts" / args.id / "zip"));
  return api::Reply{.data = {{"artifact_id", args.id},
                             {"download_url", link},
                             {"message", "The artifact can be downloaded."},
                             {"note", link_note}}};
}

Result<api::Reply> get_logs_url(const Arguments& args, const api::Context& context) {
  const std::string link =
      TRY(context.github.download_url(runs::run_route(args, args.id) / "logs"));
  return api::Reply{
      .data = {{"logs_url", link},
               {"message", "The logs of all the run's jobs can be downloaded."},
               {"note", link_note},
               {"optimization_tip",
                "To see why it failed, call get_job_logs with run_id, failed_only and "
                "return_content."}}};
}

}  // namespace

api::Tool tool() {
  const auto by_id = runs::prepare_by_id<Arguments>;
  return api::declare<Arguments>(
      {.name = "actions_get",
       .title = "Get a workflow, run, job or download link",
       .description = "Get a GitHub Actions workflow, run or job, a run's billable time, or a "
                      "link to an artifact or to a run's logs.",
       .toolset = "actions",
       .scopes = {"repo"}},
      {owner(), repo(),
       api::required("resource_id", &Arguments::resource_id,
                     "The id of the workflow (or its file name), run, job or artifact",
                     {.format = StringFormat::slug})},
      {},
      {{"get_workflow", repo_action<Effect::read, Arguments>, get_workflow,
        runs::workflow_shape().items()},
       {"get_workflow_run", by_id, get_run, runs::by_both_authors(runs::run_shape().items())},
       {"get_workflow_job", by_id, get_job, runs::by_both_authors(runs::job_shape().items())},
       {"download_workflow_run_artifact", by_id, get_artifact_url},
       {"get_workflow_run_usage", by_id, get_usage},
       {"get_workflow_run_logs_url", by_id, get_logs_url}});
}

}  // namespace hubward::tools::actions_get
