#include "frontends/setup/hook_entries.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/setup/plan.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::setup {
namespace {

/// A command with variables, a wrapper or more words is the user's own arrangement.
bool is_outdated(std::string_view command, const Agent& host, const Context& context) {
  const Words words = git::split_alias(command);
  if (words.size() != 3 || words[1] != "--host" || Path(words[0]).filename() != hook_program ||
      contains(command, '$') || command.starts_with('~')) {
    return false;
  }
  return words[2] != host.name || !context.leads_to(words[0], context.hook());
}

}  // namespace

std::vector<KeyPath> handlers_running(std::string_view program, const HookEntryFormat& form,
                                      const Json& file, const Hook& hook) {
  const auto elements = [&](const KeyPath& array) {
    std::vector<KeyPath> places;
    const Json& value = value_at(file, array);
    for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
      places.push_back(array / index);
    }
    return places;
  };
  std::vector<KeyPath> found;
  for (const KeyPath& element : elements({"hooks", std::string(hook.event)})) {
    for (KeyPath& handler :
         form.is_grouped ? elements(element / "hooks") : std::vector<KeyPath>{element}) {
      if (contains(string_at(value_at(file, handler), form.command_key), program)) {
        found.push_back(std::move(handler));
      }
    }
  }
  return found;
}

Result<> add_handler(ConfigDocument& draft, const HookEntryFormat& form, const Hook& hook,
                     const std::string& command) {
  KeyPath list{"hooks", std::string(hook.event)};
  if (form.is_grouped) {
    // The group is an edit of its own, so that it stays if the user adds a handler to it.
    Json group = hook.matcher.empty() ? Json::object() : Json{{"matcher", hook.matcher}};
    group["hooks"] = Json::array();
    list = TRY(draft.append(list, group)) / "hooks";
  }
  TRY(draft.append(list, form.handler(command, hook)));
  return {};
}

Result<> register_hooks(ConfigDocument& draft, const Agent& host, const Context& context) {
  const HookEntryFormat& form = host.installation->hook;
  const std::string command =
      fmt::format("{} --host {}", shell_word(context.hook().native()), host.name);
  if (form.has_version && draft.at({"version"}).is_null()) {
    TRY(draft.set({"version"}, 1));
    if (draft.at({"hooks"}).is_null()) draft.tie_to_next();
  }
  for (const Hook& hook : form.hooks) {
    const std::vector<KeyPath> present = handlers_running(hook_program, form, draft.at({}), hook);
    if (present.empty()) TRY(add_handler(draft, form, hook, command));
    for (const KeyPath& handler : present) {
      if (is_outdated(string_at(draft.at(handler), form.command_key), host, context)) {
        TRY(draft.set(handler / std::string(form.command_key), command));
      }
      // The matcher of a group may be for the user's handlers too.
      const KeyPath holder = form.is_grouped ? parent_of(parent_of(handler)) : handler;
      const bool is_alone = !form.is_grouped || draft.at(parent_of(handler)).size() == 1;
      if (is_alone && !hook.outdated_matcher.empty() &&
          string_at(draft.at(holder), "matcher") == hook.outdated_matcher) {
        TRY(draft.set(holder / std::string("matcher"), std::string(hook.matcher)));
      }
    }
  }
  return {};
}

std::vector<Error> obstacles_to_hooks(const Agent& host, const ConfigFiles& files,
                                      const Json& servers, const ConfigDocument& hooks) {
  std::vector<Error> found;
  const auto [comments, trailing_commas] = liberties_in(hooks.patch().text());
  if (trailing_commas || (comments && !host.installation->hook.may_have_comments)) {
    found.push_back(
        {ErrorKind::failed,
         fmt::format("{} has {}, for which {} may ignore the whole file", files.hooks.native(),
                     trailing_commas ? "trailing commas" : "comments", host.installation->title),
         "Take them out."});
  }
  if (host.installation->obstacles != nullptr) {
    const auto read = [](const Path& file) {
      const Result<ConfigDocument> document = open_draft(file, json_format);
      return document ? document->at({}) : Json();
    };
    std::ranges::move(host.installation->obstacles({files, servers, hooks.at({}), read}),
                      std::back_inserter(found));
  }
  return found;
}

}  // namespace hubward::setup
