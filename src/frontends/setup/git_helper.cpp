#include "frontends/setup/git_helper.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/process.hpp"
#include "base/text.hpp"
#include "frontends/setup/disk.hpp"
#include "protocols/git/config_file.hpp"
#include "protocols/github/url.hpp"

namespace hubward::setup {
namespace {

Words helper_words(std::string_view line) {
  consume_prefix(line, "!");
  return git::split_alias(line);
}

bool runs_helper(std::string_view line, std::string_view program, const Words& arguments) {
  const Words words = helper_words(line);
  return words.size() > arguments.size() && Path(words.front()).filename() == program &&
         std::equal(arguments.begin(), arguments.end(), words.begin() + 1);
}

bool is_own_helper(std::string_view line) {
  return runs_helper(line, "hubward", {"git-credential"});
}

enum class Reach : std::uint8_t { none, some, all };

/// Which of the origin's repositories a key names a helper for. git's patterns may leave out the
/// scheme, have a user or a path, and have `*` in the host.
Reach reach_of(std::string_view key, const github::Url& origin) {
  if (key == "credential.helper") return Reach::all;
  if (!consume_prefix(key, "credential.") || !consume_suffix(key, ".helper")) return Reach::none;
  if (contains(key, "://") && !consume_prefix(key, origin.scheme + "://")) return Reach::none;
  std::string_view site = take_until(key, '/');
  const bool has_user = contains(site, '@');
  if (has_user) take_until(site, '@');
  if (origin.port.empty()) consume_suffix(site, ":443");
  const std::string pattern = lowered(site);
  const std::string ours = origin.port.empty() ? origin.host : origin.host + ':' + origin.port;
  if (!site.empty() && pattern != ours && fnmatch(pattern.c_str(), ours.c_str(), 0) != 0) {
    return Reach::none;
  }
  return has_user || !key.empty() ? Reach::some : Reach::all;
}

/// The file that `git config --global` writes.
Path global_file(const Context& context) {
  if (const Path named = context.environment.first_of({"GIT_CONFIG_GLOBAL"}); named.is_absolute()) {
    return named;
  }
  const Path usual = context.folders.home / ".gitconfig";
  const Path other = context.folders.config.parent_path() / "git/config";
  return !is_present(usual) && is_present(other) ? other : usual;
}

std::string helper_line(const Context& context) {
  const bool is_usual = context.origin == "https://github.1485827954.workers.dev";
  return fmt::format("!{} git-credential{}", shell_word(context.program.native()),
                     is_usual ? "" : " --gh-host " + shell_word(context.origin));
}

Result<> register_helper(ConfigDocument& draft, const Context& context, bool needs_reset) {
  const std::string key = fmt::format("credential.{}.helper", context.origin);
  const auto entry = [&](std::string_view value) { return Json{{"key", key}, {"value", value}}; };
  for (std::size_t index = draft.at({}).size(); index-- > 0;) {
    const std::string line(string_at(draft.at({index}), "value"));
    if (string_at(draft.at({index}), "key") != key || !is_own_helper(line)) continue;
    if (needs_reset) {
      // It has to come after the reset, and that after every other helper.
      TRY(draft.set({index}, nullptr));
      break;
    }
    if (context.leads_to(program_of_helper(line), context.program)) return {};
    return draft.set({index}, entry(helper_line(context)));
  }
  if (needs_reset) {
    TRY(draft.append({}, entry("")));
    draft.tie_to_next();
  }
  TRY(draft.append({}, entry(helper_line(context))));
  return {};
}

}  // namespace

Result<Helpers> helpers_in_force(const Context& context) {
  const ProcessResult git = TRY(run(
      {.argv = {"git", "config", "--list", "--null"},
       .environment = context.environment.for_child({"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL",
                                                     "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"})},
      context.deadline.within(std::chrono::seconds(10))));
  if (git.exit_code != 0) {
    return fail(ErrorKind::failed,
                fmt::format("git cannot read its settings: {}", trim(git.diagnostics)),
                "Fix them, and try again.");
  }
  const github::Url origin = github::Url::parse(context.origin).value_or(github::Url());
  Helpers helpers;
  for (std::string_view line : split(git.output, '\0')) {
    const Reach reach = reach_of(take_until(line, '\n'), origin);
    if (reach == Reach::none) continue;
    if (line.empty()) {
      if (reach == Reach::all) helpers = {};
    } else if (is_own_helper(line)) {
      helpers.own = line;
    } else if (!runs_helper(line, "gh", {"auth", "git-credential"})) {
      helpers.storing.push_back(line.starts_with('!') ? "a shell command"
                                                      : program_of_helper(line));
    }
  }
  return helpers;
}

std::string program_of_helper(std::string_view line) {
  const Words words = helper_words(line);
  return words.empty() ? "" : words.front();
}

bool has_token_for_git(const Context& context) {
  // Of setup's flags, the helper gets the host alone.
  config::Settings settings =
      config::load_settings_leniently(context.folders, context.environment).settings;
  settings.host = context.settings.host;
  const Result<credentials::CredentialSpec> choice =
      credentials::choose({settings, context.folders, context.environment, /*can_log_in=*/false});
  return choice && choice->kind != credentials::Kind::none;
}

Result<> plan_git_helper(Plan& plan, const Context& context) {
  if (!find_executable("git", context.environment)) {
    plan.note("git is not on the PATH, so it gets no credential helper.");
    return {};
  }
  const Helpers helpers = TRY(helpers_in_force(context));
  const bool needs_reset = !helpers.storing.empty() && has_token_for_git(context);
  // The user may keep the line in a file that the global one includes.
  if (!needs_reset && context.leads_to(program_of_helper(helpers.own), context.program)) return {};
  if (needs_reset) {
    plan.note(fmt::format(
        "git would hand hubward's token to your other helpers ({}) to store. The empty `helper =` "
        "line keeps them out of {}, for your own pushes too; they still serve other hosts.",
        fmt::join(helpers.storing, ", "), context.origin));
  }
  return plan.edit(global_file(context), git_format, [&](ConfigDocument& draft) {
    return register_helper(draft, context, needs_reset);
  });
}

}  // namespace hubward::setup
