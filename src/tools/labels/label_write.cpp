#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::label_write {
namespace {

struct Arguments : InRepository {
  std::string name;
  std::string new_name;
  std::string color;
  std::string description;
  /// The label to delete, as the prepare step fetched it.
  Json found;

  [[nodiscard]] github::Route label() const { return route() / "labels" / name; }

  [[nodiscard]] Json address() const { return {{"repository", full_name()}, {"name", name}}; }

  /// Returns `fields` plus the colour and the description, if they were given.
  [[nodiscard]] Json described(Json fields) const {
    if (!color.empty()) fields["color"] = color;
    if (!description.empty()) fields["description"] = description;
    return fields;
  }
};

api::Reply outcome(std::string_view name, std::string_view done) {
  return {.data = fmt::format("label '{}' {} successfully", name, done)};
}

Result<policy::Actions> prepare_change(Arguments& arguments, const api::Context& context) {
  if (arguments.new_name.empty() && arguments.color.empty() && arguments.description.empty()) {
    return fail(ErrorKind::usage, "nothing would change", "Give new_name, color or description.");
  }
  if (!arguments.color.empty()) {
    constexpr std::size_t digits = 6;
    if (arguments.color.starts_with('#')) arguments.color.erase(0, 1);
    if (arguments.color.size() != digits ||
        arguments.color.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
      return fail(ErrorKind::usage, "color must be six hexadecimal digits, such as f29513");
    }
  }
  return acts<Effect::change>(arguments, context);
}

Result<api::Reply> create(const Arguments& arguments, const api::Context& context) {
  const Json label = TRY(context.github.post(arguments.route() / "labels",
                                             arguments.described({{"name", arguments.name}})));
  context.trail.made(undo::resources::label, arguments.address(), label);
  return outcome(arguments.name, "created");
}

Result<api::Reply> update(const Arguments& arguments, const api::Context& context) {
  Json fields = arguments.described(Json::object());
  undo::ResourceEdit edit{undo::resources::label, arguments.address(),
                          undo::resources::fields_in(fields)};
  if (!arguments.new_name.empty()) {
    fields["new_name"] = arguments.new_name;
    edit.address.update({{"name", arguments.new_name}, {"former_name", arguments.name}});
    edit.fields.emplace_back("name");
  }
  TRY(context.trail.follow(edit, [&] { return context.github.patch(arguments.label(), fields); }));
  return outcome(arguments.new_name.empty() ? arguments.name : arguments.new_name, "updated");
}

Result<api::CallPlan> prepare_deletion(Arguments& arguments, const api::Context& context) {
  arguments.found = TRY(context.github.get(arguments.label()));
  return api::CallPlan{
      .actions = {{.effect = Effect::delete_content, .repository = arguments.full_name()}},
      .pin = std::string(string_at(arguments.found, "node_id")),
      .preview = [name = arguments.name](const api::Context& /*context*/) {
        return fmt::format(
            "Delete the label {}, and take it off every issue, pull request and discussion",
            to_text(name));
      }};
}

/// Returns the issues and pull requests that have the label, or nothing if not all can be listed.
std::optional<std::vector<std::int64_t>> bearers_of(const Arguments& arguments,
                                                    const api::Context& context) {
  constexpr std::size_t most_bearers = 300;
  // GitHub would read a name with a comma as a list of labels.
  if (contains(arguments.name, ',')) return std::nullopt;
  std::vector<std::int64_t> numbers;
  const Result<github::Stop> stop = context.github.list(
      (arguments.route() / "issues").with("state", "all").with("labels", arguments.name),
      [&](const Json& issue) {
        numbers.push_back(integer_at(issue, "number").value_or(0));
        return numbers.size() <= most_bearers;
      });
  if (stop != github::Stop::end_of_list) return std::nullopt;
  return numbers;
}

Result<api::Reply> erase(const Arguments& arguments, const api::Context& context) {
  undo::WriteRecorder& trail = context.trail;
  const auto bearers = trail.is_open() ? bearers_of(arguments, context) : std::nullopt;
  const Result<Json> removed = context.github.remove(arguments.label());
  // If the outcome is uncertain, undo checks later whether the deletion happened.
  if (!removed && removed.error().fault != ErrorKind::uncertain) return fail(removed.error());
  if (!bearers)
    trail.leave("The issues and pull requests that had the label could not all be listed.");
  const std::string field = fmt::format("label {}", string_at(arguments.found, "name"));
  for (const std::int64_t number : bearers.value_or(std::vector<std::int64_t>())) {
    trail.note(
        undo::resources::issue,
        {undo::resources::at(arguments.full_name(), number), {{field, true}}, Json::object()});
  }
  trail.note(undo::resources::label,
             {arguments.address(), undo::resources::label.state_in(arguments.found)});
  TRY(removed);
  return outcome(arguments.name, "deleted");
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
      {owner(), repo(), api::required("name", &Arguments::name, "", {.form = StringFormat::phrase}),
       api::optional("new_name", &Arguments::new_name, "For update",
                     {.form = StringFormat::phrase}),
       api::optional("color", &Arguments::color, "e.g. f29513; create needs it"),
       api::optional("description", &Arguments::description, "", {.form = StringFormat::prose})},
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
