#include <fmt/format.h>

#include "base/config/duration.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/operator_context.hpp"
#include "frontends/mcp_server/http/keys.hpp"
#include "frontends/mcp_server/selection.hpp"

namespace hubward::cli::key {
namespace {

constexpr std::string_view usual_lifetime = "90d";

Result<store::Time> expiry_in(const ParsedArgs& words, store::Time now) {
  const std::string typed =
      lowered(words.has("--expires") ? words.one("--expires") : usual_lifetime);
  if (typed == "never") return store::never;
  const auto time = config::parse_duration(typed);
  if (!time || *time < std::chrono::seconds(1)) {
    return fail(ErrorKind::usage, "--expires takes a duration such as 8h or 30d, or never");
  }
  return now + std::chrono::floor<std::chrono::seconds>(*time);
}

/// From the flags alone: what the server's own settings say binds every key anyway. A limit that a
/// key cannot hold, or a slip in one, must not pass unnoticed.
Result<team::Key> limits_in(const ParsedArgs& words) {
  config::Settings given;
  for (const auto& [setting, value] : words.settings) {
    const std::string_view flag = setting->flag;
    if (std::ranges::count(split("--allow-repos --toolsets --tools --read-only --state", ' '),
                           flag) == 0) {
      return fail(ErrorKind::usage, fmt::format("a key cannot hold {}", flag),
                  "It can hold --allow-repos, --toolsets, --tools and --read-only.");
    }
    if (trim(replace_all(value, ",", "")).empty())
      return fail(ErrorKind::usage, fmt::format("{} is empty", flag));
    TRY(setting->assign(given, value, flag));
  }
  std::string doubt;
  TRY(server::select_tools(given, [&](std::string_view warning) {
    if (!contains(warning, "--features")) doubt = warning;
  }));
  if (!doubt.empty()) return fail(ErrorKind::usage, doubt);
  return team::Key{.name = words.one("NAME"),
                   .repositories = given.allowed_repositories,
                   .toolsets = given.toolsets.value_or(config::Names()),
                   .tools = given.tools,
                   .read_only = given.read_only};
}

std::string limits_of(const team::Key& key) {
  config::Names tools = key.toolsets;
  std::ranges::copy(key.tools, std::back_inserter(tools));
  const auto listed = [](const config::Names& names, std::string_view otherwise) {
    return names.empty() ? std::string(otherwise) : fmt::to_string(fmt::join(names, ", "));
  };
  return fmt::format("{}{} on {}", listed(tools, "the server's tools"),
                     key.read_only ? ", read-only," : "",
                     listed(key.repositories, "all the server's repositories"));
}

Result<> add(const OperatorContext& context, const team::Keys& keys) {
  team::Key key = TRY(limits_in(context.invocation.words));
  key.expiry = TRY(expiry_in(context.invocation.words, context.enforcer.now()));
  const Secret secret = TRY(keys.add(key));
  Terminal& terminal = context.invocation.terminal;
  terminal.print(context.invocation.words.has("--json")
                     ? to_text({{"name", lowered(key.name)}, {"key", secret.reveal()}})
                     : secret.reveal());
  terminal.note(fmt::format("this key gives {}, {}. It cannot be shown again.", limits_of(key),
                            context.how_long(key.expiry)));
  context.approval_service.log("add the key",
                               fmt::format("{}: {}", lowered(key.name), limits_of(key)));
  return {};
}

Result<> list(const OperatorContext& context, const team::Keys& keys) {
  Terminal& terminal = context.invocation.terminal;
  const bool as_json = context.invocation.words.has("--json");
  Json listing = Json::array();
  for (const team::Key& key : TRY(keys.list())) {
    listing.push_back(
        {{"name", key.name},
         {"repositories", key.repositories},
         {"toolsets", key.toolsets},
         {"tools", key.tools},
         {"read_only", key.read_only},
         {"time", enforce::in_seconds(key.made)},
         {"expiry", key.expiry == store::never ? Json() : Json(enforce::in_seconds(key.expiry))}});
    if (!as_json)
      terminal.print(fmt::format(", {}: {}", context.how_long(key.expiry), limits_of(key)),
                     key.name);
  }
  if (as_json) terminal.print(to_text(listing));
  if (!as_json && listing.empty())
    terminal.note("there is no key. `hubward key add NAME` makes one.");
  return {};
}

Result<> revoke(const OperatorContext& context, const team::Keys& keys) {
  const std::string name = context.invocation.words.one("NAME");
  TRY(keys.revoke(name));
  context.invocation.terminal.note(fmt::format("revoked {}.", name));
  context.approval_service.log("revoke the key", name);
  return {};
}

Result<Exit> run(const Invocation& invocation) {
  const std::string verb =
      TRY(config::choose("add list revoke", invocation.words.one("VERB"), "the word after `key`"));
  if (invocation.words.has("NAME") == (verb == "list")) {
    return fail(ErrorKind::usage,
                fmt::format("`key {}` takes {} name", verb, verb == "list" ? "no" : "a"));
  }
  return with_operator_context(invocation, [&](const OperatorContext& context) -> Result<Exit> {
    const team::Keys keys({context.store});
    if (verb == "list") TRY(list(context, keys));
    if (verb == "add") TRY(add(context, keys));
    if (verb == "revoke") TRY(revoke(context, keys));
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {.name = "key",
          .summary = "Add, list or revoke the keys of a broker's agents",
          .options = {{"VERB", Arity::operand,
                       "add, list or revoke. With add, --allow-repos, --toolsets, --tools and "
                       "--read-only limit the key",
                       "", [] { return std::vector<std::string>{"add", "list", "revoke"}; }},
                      {"NAME", Arity::optional_operand,
                       "The agent's name, in letters, digits and hyphens"},
                      {"--expires", Arity::value,
                       "How long the key lasts, such as 8h, or never; by default 90d"},
                      {"--json", Arity::nothing, "Print JSON"}},
          .run = run};
}

}  // namespace hubward::cli::key
