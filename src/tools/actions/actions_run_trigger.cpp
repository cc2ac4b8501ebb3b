#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/actions/runs.hpp"

namespace hubward::tools::actions_run_trigger {
namespace {

struct Arguments : InRepository {
  std::string workflow_id;
  std::string ref;
  Json inputs;
  std::int64_t run_id = 0;

  [[nodiscard]] github::Route workflow() const {
    return route() / "actions" / "workflows" / workflow_id;
  }
  [[nodiscard]] github::Route run() const { return runs::route_to(*this, run_id); }
};

/// Quotes the value, so that untrusted text cannot pose as a line of the preview.
std::string quoted_at(const Json& value, std::string_view path) {
  return to_text(string_at(value, path));
}

Result<api::CallPlan> prepare_start(Arguments& arguments, const api::Context& context) {
  static const api::Shape commit{"sha"};
  const github::Route tip = (arguments.route() / "commits").along(arguments.ref);
  const Json workflow = TRY(context.github.get(arguments.workflow()));
  const Json head = TRY(context.github.fetch(tip.with("per_page", 1), std::cref(commit))).body;
  std::string preview =
      fmt::format("Start the workflow {} ({}) on {}, at {}", quoted_at(workflow, "name"),
                  quoted_at(workflow, "path"), arguments.ref, string_at(head, "sha"));
  for (const auto& [name, value] : arguments.inputs.items()) {
    preview += fmt::format("\ninput {}: {}", name, to_text(value));
  }
  return api::CallPlan{
      .actions = {{.effect = Effect::start_workflow,
                   .repository = arguments.full_name(),
                   .ref = arguments.ref}},
      .pin = std::string(string_at(head, "sha")),
      .preview = [preview](const api::Context& /*context*/) { return std::string(preview); }};
}

std::string describe(const Json& run, std::string_view verb) {
  const std::string_view home = string_at(run, "head_repository/full_name");
  const std::string_view conclusion = string_at(run, "conclusion");
  std::string text = fmt::format(
      "{} run {} of the workflow {} ({})\ntitle: {}\ncode: {} at {}\nstarted by {}, on {}\n"
      "attempt {}: {}",
      verb, integer_at(run, "run_number").value_or(0), quoted_at(run, "name"),
      quoted_at(run, "path"), quoted_at(run, "display_title"), quoted_at(run, "head_branch"),
      string_at(run, "head_sha"), string_at(run, "actor/login"), string_at(run, "event"),
      integer_at(run, "run_attempt").value_or(1),
      conclusion.empty() ? string_at(run, "status") : conclusion);
  if (home != string_at(run, "repository/full_name")) {
    text += fmt::format("\nThe code is from a fork: {}", home.empty() ? "since deleted" : home);
  }
  return text;
}

Result<api::CallPlan> on_run(const Arguments& arguments, const api::Context& context, Effect effect,
                             std::string_view verb) {
  const Json run = TRY(context.github.get(arguments.run()));
  return api::CallPlan{.actions = {{.effect = effect, .repository = arguments.full_name()}},
                       .pin = fmt::to_string(integer_at(run, "run_attempt").value_or(1)),
                       .preview = [preview = describe(run, verb)](const api::Context& /*context*/) {
                         return std::string(preview);
                       }};
}

Result<api::CallPlan> prepare_rerun(Arguments& arguments, const api::Context& context) {
  return on_run(arguments, context, Effect::start_workflow, "Re-run all jobs of");
}

Result<api::CallPlan> prepare_rerun_failed(Arguments& arguments, const api::Context& context) {
  return on_run(arguments, context, Effect::start_workflow, "Re-run the failed jobs of");
}

Result<api::CallPlan> prepare_deletion(Arguments& arguments, const api::Context& context) {
  return on_run(arguments, context, Effect::delete_run, "Delete all logs of");
}

Result<api::Reply> start(const Arguments& arguments, const api::Context& context) {
  Json body = {{"ref", arguments.ref}};
  if (!arguments.inputs.empty()) body["inputs"] = arguments.inputs;
  const Json started = TRY(context.github.post(arguments.workflow() / "dispatches", body));
  Json data = {
      {"message", "The run is queued. actions_list shows it within a few seconds."},
      {"workflow_type", parse_integer(arguments.workflow_id) ? "workflow_id" : "workflow_file"},
      {"workflow_id", arguments.workflow_id},
      {"ref", arguments.ref},
      {"inputs", arguments.inputs}};
  if (const auto id = integer_at(started, "workflow_run_id")) data["run_id"] = *id;
  return api::Reply{.data = std::move(data)};
}

api::Reply done(const Arguments& arguments, std::string_view message) {
  return {.data = {{"message", message}, {"run_id", arguments.run_id}}};
}

Result<api::Reply> rerun(const Arguments& arguments, const api::Context& context) {
  TRY(context.github.post(arguments.run() / "rerun", Json::object()));
  return done(arguments, "The run is queued again.");
}

Result<api::Reply> rerun_failed(const Arguments& arguments, const api::Context& context) {
  TRY(context.github.post(arguments.run() / "rerun-failed-jobs", Json::object()));
  return done(arguments, "The failed jobs are queued again.");
}

Result<api::Reply> cancel(const Arguments& arguments, const api::Context& context) {
  TRY(context.github.post(arguments.run() / "cancel", Json()));
  return done(arguments, "The run is being cancelled.");
}

Result<api::Reply> delete_logs(const Arguments& arguments, const api::Context& context) {
  TRY(context.github.remove(arguments.run() / "logs"));
  return done(arguments, "The run's logs are deleted.");
}

}  // namespace

api::Tool tool() {
  constexpr api::UndoInfo started = api::final_since("What a workflow does cannot be undone.");
  api::Binding<Arguments> inputs =
      api::optional("inputs", &Arguments::inputs, "For run_workflow: values by name",
                    {.form = StringFormat::prose});
  inputs.parameter.type = api::Type::object;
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
                     "For run_workflow: its id or file name", {.form = StringFormat::slug}),
       api::optional("ref", &Arguments::ref, "For run_workflow: a branch or tag",
                     {.form = StringFormat::ref}),
       std::move(inputs),
       api::optional("run_id", &Arguments::run_id, "For the other methods", a_number)},
      {},
      {{"run_workflow", prepare_start, start, {}, {"workflow_id", "ref"}, started},
       {"rerun_workflow_run", prepare_rerun, rerun, {}, {"run_id"}, started},
       {"rerun_failed_jobs", prepare_rerun_failed, rerun_failed, {}, {"run_id"}, started},
       {"cancel_workflow_run",
        acts<Effect::change, Arguments>,
        cancel,
        {},
        {"run_id"},
        api::final_since("A cancelled run cannot be resumed, only re-run.")},
       {"delete_workflow_run_logs",
        prepare_deletion,
        delete_logs,
        {},
        {"run_id"},
        api::final_since("GitHub cannot bring back deleted logs.")}});
}

}  // namespace hubward::tools::actions_run_trigger
