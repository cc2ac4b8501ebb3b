#include "frontends/setup/server_entry.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "classify/shell/options.hpp"
#include "frontends/setup/upstream_migration.hpp"

namespace hubward::setup {
namespace {

constexpr std::string_view usual_toolsets = "default,workspace";

std::vector<KeyPath> servers_where(const ServerEntryFormat& form, const Json& file,
                                   bool (*holds)(const Json& entry)) {
  std::vector<KeyPath> found;
  for (const auto& item : member(file, form.table).items()) {
    if (holds(item.value())) found.push_back({std::string(form.table), item.key()});
  }
  return found;
}

bool runs_own_server(const Json& entry) {
  return Path(string_at(entry, "command")).filename() == "hubward" &&
         std::ranges::count(strings_in(member(entry, "args")), "stdio") > 0;
}

bool chooses_tools(const Json& entry) {
  return !member(entry, "env/GITHUB_TOOLSETS").is_null() ||
         !member(entry, "env/GITHUB_TOOLS").is_null() ||
         std::ranges::any_of(strings_in(member(entry, "args")),
                             [](const std::string& word) { return word.starts_with("--tools"); });
}

std::string as_word(const config::GivenFlag& flag) {
  return fmt::format("{}={}", flag.setting->flag, flag.value);
}

class Registration {
 public:
  Registration(Plan& plan, ConfigDocument& draft, const Agent& host, const Context& context)
      : plan_(plan),
        draft_(draft),
        host_(host),
        form_(host.installation->server),
        context_(context) {}

  Result<> run() {
    for (const KeyPath& entry : official_servers(form_, draft_.at({}))) TRY(consider(entry));
    const std::vector<KeyPath> present = own_servers(form_, draft_.at({}));
    for (const KeyPath& entry : present) TRY(mend(entry));
    if (!present.empty()) return {};
    if (!draft_.at(usual_place_).is_null()) {
      plan_.note(name_of(usual_place_) + " is an entry of your own, and stays as it is.");
      return {};
    }
    return draft_.set(usual_place_, new_entry());
  }

 private:
  /// A flag would override the tools that the user's settings select.
  [[nodiscard]] bool has_chosen_tools() const {
    return context_.settings.toolsets || !context_.settings.tools.empty();
  }

  [[nodiscard]] Words arguments() const {
    Words words = {"stdio"};
    if (!has_chosen_tools()) words.insert(words.end(), {"--toolsets", std::string(usual_toolsets)});
    std::ranges::transform(context_.flags, std::back_inserter(words), as_word);
    return words;
  }

  [[nodiscard]] Words names() const {
    using Settings = agents::ForwardedVariables::Settings;
    const auto& [always, if_set, settings, withheld] = form_.forwarded;
    Words names;
    const auto add = [&, withheld = withheld](std::string_view name) {
      if (!is_among(name, withheld) && std::ranges::count(names, name) == 0)
        names.emplace_back(name);
    };
    std::ranges::for_each(context_.token_names(), add);
    std::ranges::for_each(split(always, ' '), add);
    for (const std::string_view name : split(if_set, ' ')) {
      if (context_.environment.find(name)) add(name);
    }
    for (const std::string& name : context_.setting_names()) {
      if (settings == Settings::all || (settings == Settings::secret && sounds_secret(name)))
        add(name);
    }
    return names;
  }

  [[nodiscard]] std::string reference_to(std::string_view name) const {
    return replace_all(form_.reference, "NAME", name);
  }

  [[nodiscard]] Json new_entry() const {
    Json entry = {{"command", context_.program.native()}, {"args", arguments()}};
    entry.update(parse_json(form_.extras).value_or(Json::object()));
    for (const std::string& name : names()) {
      if (form_.reference.empty()) {
        entry[std::string(form_.list_of_names)].push_back(name);
      } else {
        entry["env"][name] = reference_to(name);
      }
    }
    return entry;
  }

  /// Returns where the entry forwards the variable by name, if it does.
  [[nodiscard]] std::optional<KeyPath> naming(const KeyPath& entry, const std::string& name) const {
    if (!form_.reference.empty()) {
      const KeyPath place = entry / "env" / name;
      return draft_.at(place) == reference_to(name) ? std::optional(place) : std::nullopt;
    }
    const KeyPath list = entry / std::string(form_.list_of_names);
    for (std::size_t index = 0; index < draft_.at(list).size(); ++index) {
      if (draft_.at(list / index) == name) return list / index;
    }
    return std::nullopt;
  }

  Result<> pass(const KeyPath& entry, const std::string& name) {
    if (naming(entry, name) || !draft_.at(entry / "env" / name).is_null() ||
        is_among(name, form_.forwarded.withheld)) {
      return {};
    }
    if (!form_.reference.empty()) return draft_.set(entry / "env" / name, reference_to(name));
    TRY(draft_.append(entry / std::string(form_.list_of_names), name));
    return {};
  }

  /// An entry that has its token in the user's own way keeps it.
  Result<> mend_variables(const KeyPath& entry) {
    bool names_token = false;
    bool gives_token = false;
    for (const std::string_view variable : token_variables) {
      const std::string name(variable);
      const std::optional<KeyPath> named = naming(entry, name);
      names_token = names_token || named;
      gives_token = gives_token || (!named && !draft_.at(entry / "env" / name).is_null());
      if (named && entry == usual_place_ && context_.token_names().empty()) {
        TRY(draft_.set(*named, nullptr));
      }
    }
    const bool is_guess = context_.credential.kind == credentials::Kind::none;
    const bool keeps_token = gives_token || (names_token && (is_guess || entry != usual_place_));
    for (const std::string& name : names()) {
      if (!keeps_token || !is_token_variable(name)) TRY(pass(entry, name));
    }
    return {};
  }

  /// Replaces an existing flag in either spelling, since the values of a list would add up.
  Result<> mend_flag(const KeyPath& arguments, const config::GivenFlag& flag) {
    const Words words = strings_in(draft_.at(arguments));
    bool is_there = false;
    for (std::size_t index = 0; index < words.size(); ++index) {
      std::string_view rest = words[index];
      if (take_until(rest, '=') != flag.setting->flag) continue;
      is_there = true;
      const bool value_follows = words[index] == flag.setting->flag && !flag.setting->is_switch();
      TRY(value_follows ? draft_.set(arguments / (index + 1), flag.value)
                        : draft_.set(arguments / index, as_word(flag)));
    }
    if (!is_there) TRY(draft_.append(arguments, as_word(flag)));
    return {};
  }

  Result<> mend(const KeyPath& entry) {
    const std::string command(string_at(draft_.at(entry), "command"));
    if (!contains(command, '$') && !context_.leads_to(command, context_.program)) {
      TRY(draft_.set(entry / "command", context_.program.native()));
    }
    for (const config::GivenFlag& flag : context_.flags) TRY(mend_flag(entry / "args", flag));
    return mend_variables(entry);
  }

  Result<> convert(const KeyPath& entry, const Conversion& conversion) {
    // An earlier run may have put a second entry beside it.
    if (is_same(draft_.at(usual_place_), new_entry())) TRY(draft_.set(usual_place_, nullptr));
    TRY(draft_.set(entry / "command", context_.program.native()));
    if (draft_.at(entry / "args") != Json(conversion.arguments)) {
      draft_.tie_to_next();
      TRY(draft_.set(entry / "args", conversion.arguments));
    }
    for (const auto& [name, value] : conversion.variables) {
      if (draft_.at(entry / "env" / name).is_null()) TRY(draft_.set(entry / "env" / name, value));
    }
    for (const std::string& name : conversion.passed_names) TRY(pass(entry, name));
    if (chooses_tools(draft_.at(entry)) || has_chosen_tools()) {
      plan_.note(name_of(entry) +
                 " keeps its choice of tools. The toolset `workspace` adds git_commit.");
      return {};
    }
    TRY(draft_.append(entry / "args", fmt::format("--toolsets={}", usual_toolsets)));
    return {};
  }

  Result<> consider(const KeyPath& entry) {
    const Result<Conversion> conversion = conversion_of(draft_.at(entry));
    if (conversion && context_.carried_over.contains(host_.name))
      return convert(entry, *conversion);
    if (conversion) {
      plan_.offer(
          fmt::format("the official server's entry, {}, which bypasses hubward", name_of(entry)));
    } else {
      plan_.note(fmt::format("{} is the official server, and bypasses hubward. It stays, since {}",
                             name_of(entry), conversion.error().text()));
    }
    return {};
  }

  Plan& plan_;
  ConfigDocument& draft_;
  const Agent& host_;
  const ServerEntryFormat& form_;
  const Context& context_;
  KeyPath usual_place_{std::string(form_.table), "hubward"};
};

}  // namespace

bool is_switched_off(const Json& entry) {
  return member(entry, "enabled") == false || member(entry, "disabled") == true;
}

std::vector<KeyPath> own_servers(const ServerEntryFormat& form, const Json& file) {
  return servers_where(form, file, runs_own_server);
}

std::vector<KeyPath> official_servers(const ServerEntryFormat& form, const Json& file) {
  return servers_where(form, file, [](const Json& entry) {
    return is_official_server(entry) && !is_switched_off(entry);
  });
}

std::optional<Error> withheld_credential(const Agent& host, const Context& context) {
  if (context.credential.kind != credentials::Kind::variable) return std::nullopt;
  for (const std::string_view variable : token_variables) {
    if (!is_among(variable, host.installation->server.forwarded.withheld) &&
        (variable == context.credential.name || !token_in(context.environment, variable).empty())) {
      return std::nullopt;
    }
  }
  return Error{ErrorKind::failed,
               fmt::format("{} keeps {} from its servers", host.installation->title,
                           context.credential.name),
               fmt::format("Run `gh auth login`, or put the token into {}, or set GH_TOKEN.",
                           context.folders.secrets_file().native())};
}

Result<> register_server(Plan& plan, ConfigDocument& draft, const Agent& host,
                         const Context& context) {
  return Registration(plan, draft, host, context).run();
}

}  // namespace hubward::setup
