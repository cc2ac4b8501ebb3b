// What a command of gh's adds to the actions, and the text that goes with it.
#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// The first operand has the name "operand". gh takes the last value of an option, but adds up
/// assignees.
classify::Parameters parameters_of(const Arguments& arguments) {
  Json values = Json::object();
  bool is_complete = !arguments.dynamic_option;
  for (const Option& option : arguments.options) {
    is_complete = is_complete && values.size() < max_json_members;
    if (!is_complete) break;
    Json& value = values[option.name];
    if (option.value && is_among(option.name, "assignee add-assignee")) {
      value.push_back(option.value->text);
    } else if (option.value && option.is_on) {
      // gh reads `--draft=1` and `--draft=t` as true.
      const bool is_true = is_among(lowered(option.value->text), "1 t true");
      value = is_true && option.name == "draft" ? "true" : option.value->text;
    } else {
      value = option.is_on;
    }
  }
  if (!arguments.operands.empty()) values["operand"] = arguments.operand(0);
  classify::Parameters parameters(std::move(values));
  if (!is_complete) parameters.mark_incomplete();
  return parameters;
}

void add_write_at(const GhCall& call, const std::string& text, Span words) {
  const classify::Parameters parameters = parameters_of(call.arguments);
  for (const std::string& repository : call.repositories) {
    if (call.classifier.shell().budget().is_spent()) return;
    policy::Actions actions =
        classify::classify_gh_write(call.command, repository, parameters, text);
    for (policy::Action& action : actions) {
      if (!call.item.empty()) action.item = call.item;
    }
    add_classified(call.classifier, actions, words);
  }
}

}  // namespace

void add_classified(Classifier& classifier, const policy::Actions& actions, Span words,
                    Means means) {
  for (const policy::Action& action : actions) {
    if (action.effect == Effect::read) {
      classifier.add_read(action.repository, words, means, action.visibility);
      continue;
    }
    policy::Action& added = classifier.add(action.effect, words, means);
    added.repository = action.repository;
    added.ref = action.ref;
    added.paths = action.paths;
    added.visibility = action.visibility;
    added.text = shell::for_display(action.text);
    added.summary = action.summary;
    added.item = action.item;
    added.variant = action.variant;
    added.creates_branch = action.creates_branch;
    added.is_routine = action.is_routine;
    if (!action.uncertainty.empty()) added.uncertainty = action.uncertainty;
    const std::size_t units = shell::Budget::units_per_command + action.text.size() +
                              (action.paths.size() * shell::Budget::units_per_word);
    if (!classifier.shell().budget().spend(units)) return;
  }
}

void GhCall::add_read() const {
  for (const std::string& repository : repositories) classifier.add_read(repository, name_span);
}

void GhCall::add_write(const std::string& text) const { add_write_at(*this, text, name_span); }

bool GhCall::add_write_if_given(std::string_view option) const {
  const GhCall variant = with_command(fmt::format("{} --{}", command, option));
  if (const Option* given = arguments.find(option)) {
    add_write_at(variant, {}, given->span);
    return !given->value || shell::is_known(given->value->text);
  }
  if (arguments.dynamic_option) {
    classifier.as_possible(unknown_options,
                           [&] { add_write_at(variant, {}, *arguments.dynamic_option); });
  }
  return false;
}

GhCall GhCall::with_repos(Repositories others) const {
  return {classifier, settings, arguments, name_span, host, command, std::move(others), item};
}

GhCall GhCall::with_command(std::string other_command) const {
  return {classifier,   settings, arguments, name_span, host, std::move(other_command),
          repositories, item};
}

GhCall GhCall::with_item(std::string_view other) const {
  GhCall call = *this;
  call.item = shell::is_known(other) && !arguments.dynamic_option ? other : "";
  return call;
}

void send_files(const GhCall& call, std::string text, Fields files, bool takes_input) {
  for (const Field& file : files) add_line(text, content_to_scan(call.classifier, file.text));
  if (takes_input) add_line(text, content_to_scan(call.classifier, "-"));
  call.add_write(text);
}

std::string text_of(const GhCall& call) {
  std::string text;
  for (const Option& option : call.arguments.options) {
    if (!option.value) continue;
    std::string_view value = option.value->text;
    if (is_among(option.name, "field raw-field")) take_until(value, '=');
    // An attachment may have a label after `#`.
    if (option.name == "attach") value = value.substr(0, value.find('#'));
    if (is_among(option.name, "body-file notes-file env-file from-file file recover add attach") ||
        (option.name == "field" && consume_prefix(value, "@"))) {
      add_line(text, content_to_scan(call.classifier, value));
    } else if (is_among(option.name,
                        "title body notes subject comment message description desc readme text "
                        "value homepage name filename tag label add-label add-topic "
                        "single-select-options field raw-field")) {
      add_line(text, value);
    }
  }
  return text;
}

}  // namespace hubward::guard::programs
