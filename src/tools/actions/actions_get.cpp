#include "tools/actions/runs.hpp"

namespace hubward::tools::actions_get {
namespace {

using Arguments = runs::OnResource;

constexpr std::string_view about_the_link =
    "Anyone with the link can download the ZIP archive for about a minute. Send no token to it.";

Result<api::Reply> get(const api::Context& context, const github::Route& route,
                       const api::Shape& shape) {
  github::Fetched found = TRY(context.github.fetch(route, std::cref(shape)));
  return api::Reply{.data = std::move(found.body)};
}

Result<api::Reply> get_workflow(const Arguments& arguments, const api::Context& context) {
  return get(context, arguments.actions() / "workflows" / arguments.resource_id, runs::workflow());
}

Result<api::Reply> get_run(const Arguments& arguments, const api::Context& context) {
  return get(context, runs::route_to(arguments, arguments.id), runs::workflow_run());
}

Result<api::Reply> get_job(const Arguments& arguments, const api::Context& context) {
  api::Reply reply = TRY(get(context, arguments.actions() / "jobs" / arguments.id, runs::job()));
  const std::int64_t run_id = integer_at(reply.data, "run_id").value_or(0);
  const Json authors = TRY(runs::authors_of(arguments, run_id, context));
  reply.data.update(authors);
  return reply;
}

Result<api::Reply> get_usage(const Arguments& arguments, const api::Context& context) {
  static const api::Shape usage{"billable", "run_duration_ms?"};
  return get(context, runs::route_to(arguments, arguments.id) / "timing", usage);
}

Result<api::Reply> locate_artifact(const Arguments& arguments, const api::Context& context) {
  const std::string link =
      TRY(context.github.locate(arguments.actions() / "artifacts" / arguments.id / "zip"));
  return api::Reply{.data = {{"artifact_id", arguments.id},
                             {"download_url", link},
                             {"message", "The artifact can be downloaded."},
                             {"note", about_the_link}}};
}

Result<api::Reply> locate_logs(const Arguments& arguments, const api::Context& context) {
  const std::string link =
      TRY(context.github.locate(runs::route_to(arguments, arguments.id) / "logs"));
  return api::Reply{
      .data = {{"logs_url", link},
               {"message", "The logs of all the run's jobs can be downloaded."},
               {"note", about_the_link},
               {"optimization_tip",
                "To see why it failed, call get_job_logs with run_id, failed_only and "
                "return_content."}}};
}

}  // namespace

api::Tool tool() {
  const auto by_id = runs::reads_by_id<Arguments>;
  return api::declare<Arguments>(
      {.name = "actions_get",
       .title = "Get a workflow, run, job or download link",
       .description = "Get a GitHub Actions workflow, run or job, a run's billable time, or a "
                      "link to an artifact or to a run's logs.",
       .toolset = "actions",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"}},
      {owner(), repo(),
       api::required("resource_id", &Arguments::resource_id,
                     "The id of the workflow (or its file name), run, job or artifact",
                     {.form = StringFormat::slug})},
      {},
      {{"get_workflow", acts<Effect::read, Arguments>, get_workflow, runs::workflow().items()},
       {"get_workflow_run", by_id, get_run, runs::by_both_authors(runs::workflow_run().items())},
       {"get_workflow_job", by_id, get_job, runs::by_both_authors(runs::job().items())},
       {"download_workflow_run_artifact", by_id, locate_artifact},
       {"get_workflow_run_usage", by_id, get_usage},
       {"get_workflow_run_logs_url", by_id, locate_logs}});
}

}  // namespace hubward::tools::actions_get
