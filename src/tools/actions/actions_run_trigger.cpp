#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/actions/runs.hpp"

namespace hubward::tools::actions_run_trigger {
namespace {

struct Arguments : RepoArgs {
  std::string workflow_id;
  std::string ref;
  Json inputs;
  std::int64_t run_id = 0;

  [[nodiscard]] github::Route workflow() const {
    return route() / "actions" / "workflows" / workflow_id;
  }
  [[nodiscard]] github::Route run() const { return runs::run_route(*this, run_id); }
};

/// Quotes the value, so that untrusted text cannot pose as a line of the preview.
std::string quoted_at(const Json& value, std::string_view path) {
  return to_text(string_at(value, path));
}

Result<api::CallPlan> prepare_start(Arguments& args, const api::Context& context) {
  static const api::Shape commit{"sha"};
  const github::Route commit_route = (args.route() / "commits").append_path(args.ref);
  const Json workflow = TRY(context.github.get(args.workflow()));
  const Json head =
      TRY(context.github.fetch(commit_route.with("per_page", 1), std::cref(commit))).body;
  std::string preview =
      fmt::format("Start the workflow {} ({}) on {}, at {}", quoted_at(workflow, "name"),
                  quoted_at(workflow, "path"), args.ref, string_at(head, "sha"));
  for (const auto& [name, value] : args.inputs.items()) {
    preview += fmt::format("\ninput {}: {}", name, to_text(value));
  }
  return api::CallPlan{
      .actions = {{.effect = Effect::start_workflow,
                   .repository = args.full_name(),
                   .ref = args.ref,
                   .variant = "runs of the workflow " + args.workflow_id}},
      .approval_key = std::string(string_at(head, "sha")),
      .preview = [preview](const api::Context& /*context*/) { return std::string(preview); }};
}

std::string describe_run(const Json& run, std::string_view verb) {
  const std::string_view head_repo = string_at(run, "head_repository/full_name");
  const std::string_view conclusion = string_at(run, "conclusion");
  std::string text = fmt::format(
      "{} run {} of the workflow {} ({})\ntitle: {}\ncode: {} at {}\nstarted by {}, on {}\n"
      "attempt {}: {}",
      verb, integer_at(run, "run_number").value_or(0), quoted_at(run, "name"),
      quoted_at(run, "path"), quoted_at(run, "display_title"), quoted_at(run, "head_branch"),
      string_at(run, "head_sha"), string_at(run, "actor/login"), string_at(run, "event"),
      integer_at(run, "run_attempt").value_or(1),
      conclusion.empty() ? string_at(run, "status") : conclusion);
  if (head_repo != string_at(run, "repository/full_name")) {
    text += fmt::format("\nThe code is from a fork: {}",
                        head_repo.empty() ? "since deleted" : head_repo);
  }
  return text;
}

Result<api::CallPlan> plan_for_run(const Arguments& args, const api::Context& context,
                                   policy::Action action, std::string_view verb) {
  const Json run = TRY(context.github.get(args.run()));
  action.repository = args.full_name();
  return api::CallPlan{
      .actions = {std::move(action)},
      .approval_key = fmt::to_string(integer_at(run, "run_attempt").value_or(1)),
      .preview = [preview = describe_run(run, verb)](const api::Context& /*context*/) {
        return std::string(preview);
      }};
}

Result<api::CallPlan> prepare_rerun(Arguments& args, const api::Context& context) {
  return plan_for_run(
      args, context,
      {.effect = Effect::start_workflow, .variant = std::string(policy::rerun_variant)},
      "Re-run all jobs of");
}

Result<api::CallPlan> prepare_rerun_failed(Arguments& args, const api::Context& context) {
  return plan_for_run(args, context,
                      {.effect = Effect::start_workflow,
                       .variant = std::string(policy::rerun_variant),
                       .is_routine = true},
                      "Re-run the failed jobs of");
}

Result<api::CallPlan> prepare_deletion(Arguments& args, const api::Context& context) {
  return plan_for_run(args, context, {.effect = Effect::delete_run}, "Delete all logs of");
}

Result<api::Reply> start(const Arguments& args, const api::Context& context) {
  Json body = {{"ref", args.ref}};
  if (!args.inputs.empty()) body["inputs"] = args.inputs;
  const Json started = TRY(context.github.post(args.workflow() / "dispatches", body));
  Json data = {{"message", "The run is queued. actions_list shows it within a few seconds."},
               {"workflow_type", parse_integer(args.workflow_id) ? "workflow_id" : "workflow_file"},
               {"workflow_id", args.workflow_id},
               {"ref", args.ref},
               {"inputs", args.inputs}};
  if (const auto id = integer_at(started, "workflow_run_id")) data["run_id"] = *id;
  return api::Reply{.data = std::move(data)};
}

api::Reply run_reply(const Arguments& args, std::string_view message) {
  return {.data = {{"message", message}, {"run_id", args.run_id}}};
}

Result<api::Reply> rerun(const Arguments& args, const api::Context& context) {
  TRY(context.github.post(args.run() / "rerun", Json::object()));
  return run_reply(args, "The run is queued again.");
}

Result<api::Reply> rerun_failed(const Arguments& args, const api::Context& context) {
  TRY(context.github.post(args.run() / "rerun-failed-jobs", Json::object()));
  return run_reply(args, "The failed jobs are queued again.");
}

Result<api::Reply> cancel(const Arguments& args, const api::Context& context) {
  TRY(context.github.post(args.run() / "cancel", Json()));
  return run_reply(args, "The run is being cancelled.");
}

Result<api::Reply> delete_logs(const Arguments& args, const api::Context& context) {
  TRY(context.github.remove(args.run() / "logs"));
  return run_reply(args, "The run's logs are deleted.");
}

}  // namespace

api::Tool tool() {
  constexpr api::UndoInfo started = api::irreversible("What a workflow does cannot be undone.");
  return api::declare<Arguments>(
      {.name = "actions_run_trigger",
       .title = "Start, repeat or cancel a workflow run",
       .description =
           "Start a GitHub Actions workflow, or repeat a run, cancel it or delete its logs.",
       .toolset = "actions",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      {owner(), repo(),
       api::optional("workflow_id", &Arguments::workflow_id,
                     "For run_workflow: its id or file name", {.format = StringFormat::slug}),
       api::optional("ref", &Arguments::ref, "For run_workflow: a branch or tag",
                     {.format = StringFormat::ref}),
       api::any_object("inputs", &Arguments::inputs, "For run_workflow: values by name",
                       {.format = StringFormat::prose}),
       api::optional("run_id", &Arguments::run_id, "For the other methods", positive_int)},
      {},
      {{"run_workflow", prepare_start, start, {}, {"workflow_id", "ref"}, started},
       {"rerun_workflow_run", prepare_rerun, rerun, {}, {"run_id"}, started},
       {"rerun_failed_jobs", prepare_rerun_failed, rerun_failed, {}, {"run_id"}, started},
       {"cancel_workflow_run",
        repo_action<Effect::change, Arguments>,
        cancel,
        {},
        {"run_id"},
        api::irreversible("A cancelled run cannot be resumed, only re-run.")},
       {"delete_workflow_run_logs",
        prepare_deletion,
        delete_logs,
        {},
        {"run_id"},
        api::irreversible("GitHub cannot bring back deleted logs.")}});
}

}  // namespace hubward::tools::actions_run_trigger
