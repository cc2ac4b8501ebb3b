#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::label_write {
namespace {

struct Arguments : RepoArgs {
  std::string name;
  std::string new_name;
  std::string color;
  std::string description;
  /// The label to delete, as the prepare step fetched it.
  Json found;

  [[nodiscard]] github::Route label() const { return route() / "labels" / name; }

  [[nodiscard]] Json address() const { return {{"repository", full_name()}, {"name", name}}; }

  /// Returns `fields` plus the colour and the description, if they were given.
  [[nodiscard]] Json with_details(Json fields) const {
    if (!color.empty()) fields["color"] = color;
    if (!description.empty()) fields["description"] = description;
    return fields;
  }
};

api::Reply success_reply(std::string_view name, std::string_view verb) {
  return {.data = fmt::format("label '{}' {} successfully", name, verb)};
}

Result<policy::Actions> prepare_change(Arguments& args, const api::Context& context) {
  if (args.new_name.empty() && args.color.empty() && args.description.empty()) {
    return fail(ErrorKind::usage, "nothing would change", "Give new_name, color or description.");
  }
  if (!args.color.empty()) {
    constexpr std::size_t digits = 6;
    if (args.color.starts_with('#')) args.color.erase(0, 1);
    if (args.color.size() != digits ||
        args.color.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
      return fail(ErrorKind::usage, "color must be six hexadecimal digits, such as f29513");
    }
  }
  return repo_action<Effect::change>(args, context);
}

Result<api::Reply> create(const Arguments& args, const api::Context& context) {
  const Json label =
      TRY(context.github.post(args.route() / "labels", args.with_details({{"name", args.name}})));
  context.write_recorder.record_creation(undo::resources::label, args.address(), label);
  return success_reply(args.name, "created");
}

Result<api::Reply> update(const Arguments& args, const api::Context& context) {
  Json fields = args.with_details(Json::object());
  undo::ResourceEdit edit{undo::resources::label, args.address(),
                          undo::resources::request_fields(fields)};
  if (!args.new_name.empty()) {
    fields["new_name"] = args.new_name;
    edit.address.update({{"name", args.new_name}, {"former_name", args.name}});
    edit.fields.emplace_back("name");
  }
  TRY(context.write_recorder.record_edit(
      edit, [&] { return context.github.patch(args.label(), fields); }));
  return success_reply(args.new_name.empty() ? args.name : args.new_name, "updated");
}

Result<api::CallPlan> prepare_deletion(Arguments& args, const api::Context& context) {
  args.found = TRY(context.github.get(args.label()));
  return api::CallPlan{
      .actions = {{.effect = Effect::delete_content, .repository = args.full_name()}},
      .approval_key = std::string(string_at(args.found, "node_id")),
      .preview = [name = args.name](const api::Context& /*context*/) {
        return fmt::format(
            "Delete the label {}, and take it off every issue, pull request and discussion",
            to_text(name));
      }};
}

/// Returns the issues and pull requests that have the label, or nothing if not all can be listed.
std::optional<std::vector<std::int64_t>> labelled_issues(const Arguments& args,
                                                         const api::Context& context) {
  constexpr std::size_t max_issues = 300;
  // GitHub would read a name with a comma as a list of labels.
  if (contains(args.name, ',')) return std::nullopt;
  std::vector<std::int64_t> numbers;
  const Result<github::StopReason> stop =
      context.github.list((args.route() / "issues").with("state", "all").with("labels", args.name),
                          [&](const Json& issue) {
                            numbers.push_back(integer_at(issue, "number").value_or(0));
                            return numbers.size() <= max_issues;
                          });
  if (stop != github::StopReason::end_of_list) return std::nullopt;
  return numbers;
}

Result<api::Reply> erase(const Arguments& args, const api::Context& context) {
  undo::WriteRecorder& recorder = context.write_recorder;
  const auto labelled = recorder.is_enabled() ? labelled_issues(args, context) : std::nullopt;
  const Result<Json> removed = context.github.remove(args.label());
  // If the outcome is uncertain, undo checks later whether the deletion happened.
  if (!removed && removed.error().kind != ErrorKind::uncertain) return fail(removed.error());
  if (!labelled)
    recorder.add_caveat("The issues and pull requests that had the label could not all be listed.");
  const std::string field = fmt::format("label {}", string_at(args.found, "name"));
  for (const std::int64_t number : labelled.value_or(std::vector<std::int64_t>())) {
    recorder.record_change(
        undo::resources::issue,
        {undo::resources::make_address(args.full_name(), number), {{field, true}}, Json::object()});
  }
  recorder.record_change(undo::resources::label,
                         {args.address(), undo::resources::label.state_of(args.found)});
  TRY(removed);
  return success_reply(args.name, "deleted");
}

}  // namespace

api::Tool tool() {
  return api::declare<Arguments>(
      {.name = "label_write",
       .title = "Change a label",
       .description = "Create, change or delete one of a repository's labels. To label an issue, "
                      "use issue_write.",
       .toolset = "labels",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      {owner(), repo(),
       api::required("name", &Arguments::name, "", {.format = StringFormat::phrase}),
       api::optional("new_name", &Arguments::new_name, "For update",
                     {.format = StringFormat::phrase}),
       api::optional("color", &Arguments::color, "e.g. f29513; create needs it"),
       api::optional("description", &Arguments::description, "", {.format = StringFormat::prose})},
      {},
      {{"create", prepare_change, create, {}, {"color"}, {"deletes the label"}},
       {"update", prepare_change, update, {}, {}, {"restores its name, colour and description"}},
       {"delete",
        prepare_deletion,
        erase,
        {},
        {},
        {"recreates the label, and puts it back on up to 300 issues and pull requests",
         "Discussions do not get it back."}}});
}

}  // namespace hubward::tools::label_write
