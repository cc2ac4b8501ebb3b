#include "frontends/setup/hook_entries.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/setup/plan.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::setup {
namespace {

/// A command with variables, a wrapper or more words is the user's own arrangement.
bool is_outdated(std::string_view command, const Agent& agent, const Context& context) {
  const Strings words = git::split_alias(command);
  if (words.size() != 3 || words[1] != "--host" || Path(words[0]).filename() != hook_program ||
      contains(command, '$') || command.starts_with('~')) {
    return false;
  }
  return words[2] != agent.name || !context.resolves_to(words[0], context.hook());
}

}  // namespace

std::vector<KeyPath> handlers_running(std::string_view program, const HookEntryFormat& format,
                                      const Json& file, const Hook& hook) {
  const auto elements = [&](const KeyPath& array) {
    std::vector<KeyPath> paths;
    const Json& value = value_at(file, array);
    for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
      paths.push_back(array / index);
    }
    return paths;
  };
  std::vector<KeyPath> found;
  for (const KeyPath& element : elements({"hooks", std::string(hook.event)})) {
    for (KeyPath& handler :
         format.is_grouped ? elements(element / "hooks") : std::vector<KeyPath>{element}) {
      if (contains(string_at(value_at(file, handler), format.command_key), program)) {
        found.push_back(std::move(handler));
      }
    }
  }
  return found;
}

Result<> add_handler(ConfigDocument& document, const HookEntryFormat& format, const Hook& hook,
                     const std::string& command) {
  KeyPath list{"hooks", std::string(hook.event)};
  if (format.is_grouped) {
    // The group is an edit of its own, so that it stays if the user adds a handler to it.
    Json group = hook.matcher.empty() ? Json::object() : Json{{"matcher", hook.matcher}};
    group["hooks"] = Json::array();
    list = TRY(document.append(list, group)) / "hooks";
  }
  TRY(document.append(list, format.handler(command, hook)));
  return {};
}

Result<> register_hooks(ConfigDocument& document, const Agent& agent, const Context& context) {
  const HookEntryFormat& format = agent.installation->hook;
  const std::string command =
      fmt::format("{} --host {}", shell_quote(context.hook().native()), agent.name);
  if (format.has_version && document.at({"version"}).is_null()) {
    TRY(document.set({"version"}, 1));
    if (document.at({"hooks"}).is_null()) document.tie_to_next();
  }
  for (const Hook& hook : format.hooks) {
    const std::vector<KeyPath> present =
        handlers_running(hook_program, format, document.at({}), hook);
    if (present.empty()) TRY(add_handler(document, format, hook, command));
    for (const KeyPath& handler : present) {
      if (is_outdated(string_at(document.at(handler), format.command_key), agent, context)) {
        TRY(document.set(handler / std::string(format.command_key), command));
      }
      // The matcher of a group may be for the user's handlers too.
      const KeyPath holder = matcher_holder(format, handler);
      const bool is_alone = !format.is_grouped || document.at(parent_of(handler)).size() == 1;
      if (is_alone && !hook.outdated_matcher.empty() &&
          string_at(document.at(holder), "matcher") == hook.outdated_matcher) {
        TRY(document.set(holder / std::string("matcher"), std::string(hook.matcher)));
      }
    }
  }
  return {};
}

std::vector<Error> hook_blockers(const Agent& agent, const ConfigFiles& files, const Json& servers,
                                 const ConfigDocument& hooks) {
  std::vector<Error> found;
  const auto [comments, trailing_commas] = json_extensions_in(hooks.patch().text());
  if (trailing_commas || (comments && !agent.installation->hook.may_have_comments)) {
    found.push_back(
        {ErrorKind::failed,
         fmt::format("{} has {}, for which {} may ignore the whole file", files.hooks.native(),
                     trailing_commas ? "trailing commas" : "comments", agent.installation->title),
         "Take them out."});
  }
  if (agent.installation->hook_blockers != nullptr) {
    const auto read = [](const Path& file) {
      const Result<ConfigDocument> document = open_document(file, json_format);
      return document ? document->at({}) : Json();
    };
    std::ranges::move(agent.installation->hook_blockers({files, servers, hooks.at({}), read}),
                      std::back_inserter(found));
  }
  return found;
}

}  // namespace hubward::setup
