// Finds gh's command among its words.
#include <algorithm>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "classify/shell/invocation.hpp"
#include "classify/shell/programs/gh/commands.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// Takes out the next word of the command's name. Until gh has found the command it does not know
/// its options, and takes the word after any of them for a value.
std::optional<Field> take_command_word(std::vector<Field>& words) {
  for (auto word = words.begin(); word != words.end() && word->text != "--"; ++word) {
    const std::string& text = word->text;
    if (!text.empty() && !text.starts_with('-')) {
      Field found = std::move(*word);
      words.erase(word);
      return found;
    }
    const bool has_value =
        !contains(text, '=') && (text.starts_with("--") || text.size() == 2) && text != "--help";
    if (has_value && ++word == words.end()) break;
  }
  return std::nullopt;
}

/// Others may be able to read what gh sends to GitHub.
void check_for_token(Classifier& classifier, Fields words, bool takes_secrets) {
  if (takes_secrets) return;
  for (const Field& word : words) {
    if (!lowered(shell::known_prefix(word.text)).starts_with("authorization:"))
      classifier.check_output(word);
  }
  const shell::Input& input = classifier.shell().input();
  if (classifier.shell().budget().spend(input.text.size() / 8)) {
    classifier.check_output({input.text, classifier.span()});
  }
}

/// With no host named, gh is taken to be signed in to the configured one.
std::string host_for(Classifier& classifier, const Arguments& arguments) {
  const Field* option = arguments.value("hostname");
  const std::string host =
      option != nullptr ? option->text : classifier.variable("GH_HOST").value_or("");
  return host.empty() ? std::string(classifier.host()) : host;
}

/// The wrapper needs the hosts of every command, so that gh cannot send the token elsewhere.
void note_hosts(Classifier& classifier, const Arguments& arguments, bool takes_addresses) {
  note_host(classifier, host_for(classifier, arguments));
  const std::string env_repo = classifier.variable("GH_REPO").value_or("");
  std::string name = arguments.value_or("repo", "");
  if (name.empty()) name = env_repo;
  if (contains(name, ':') || std::ranges::count(name, '/') > 1) note_host(classifier, name);
  for (const Field& operand : arguments.operands) {
    const std::string_view start = std::string_view(operand.text).substr(0, operand.text.find('?'));
    if (takes_addresses && (contains(start, "://") || start.starts_with("git@")))
      note_host(classifier, start);
  }
}

/// gh's jq can read the environment, in which the wrapper puts the token.
void check_jq(Classifier& classifier, const Arguments& arguments) {
  const auto is_in_name = [](char c) { return is_alphanumeric(c) || c == '_'; };
  for (const Field& filter : arguments.values("jq")) {
    const std::string text = ' ' + replace_all(filter.text, "$ENV", "env") + ' ';
    for (std::size_t at = text.find("env"); at != std::string::npos;
         at = text.find("env", at + 1)) {
      std::string_view rest = std::string_view(text).substr(at + 3);
      if (is_in_name(text[at - 1]) || contains(".$\"", text[at - 1]) || is_in_name(rest.front()) ||
          contains(":\"", rest.front())) {
        continue;
      }
      const bool is_named = consume_prefix(rest, ".") && is_in_name(rest.front());
      const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_in_name));
      if (is_named && std::ranges::count(secret_variables, name) == 0) continue;
      classifier.add(Effect::reveal_token, filter.span);
      return;
    }
  }
}

/// Returns whether every recent gh has the noun. An older gh treats a newer name as an alias.
bool is_in_every_version(std::string_view noun) {
  return is_among(noun,
                  "alias api auth browse config gist gpg-key issue label pr release repo run "
                  "search secret ssh-key status workflow");
}

}  // namespace

void classify_gh_command(Classifier& classifier, const GhCommand& command,
                         const Arguments& arguments, Span name_span, std::string name) {
  if (command.handler == nullptr || arguments.does_nothing) return;
  GitSettings settings(classifier);
  GhCall call{classifier,     settings, arguments, name_span, host_for(classifier, arguments),
              std::move(name)};
  call.repositories = command.find_repos(call);
  // `gh repo create --source` changes the directory, so the handler runs as a child process.
  const auto classify_call = [&] { classifier.shell().in_child([&] { command.handler(call); }); };
  if (classifier.touches_github(classify_call)) classifier.note_checkout(settings.folder());
}

void gh(Classifier& classifier, Fields words) {
  classifier.invocation().program = "gh";
  // This gh may be the wrapper, which would send its token to the host that those variables name.
  if (sets_hubward_env(classifier)) classifier.add(Effect::override_settings, classifier.span());
  std::vector<Field> rest(words.begin() + 1, words.end());
  const std::optional<Field> noun = take_command_word(rest);
  if (!noun || noun->text == "help") return;
  if (noun->text == "completion") {
    generic_program(classifier, words);
    return;
  }
  const std::string_view canonical_noun = canonical_gh_name(noun->text);
  const bool is_alias = !is_in_every_version(noun->text) && run_gh_alias(classifier, *noun, rest);
  // `co` is an alias that gh has by default.
  if (is_alias && (!is_gh_noun(canonical_noun) || canonical_noun == "co")) return;

  const Field no_verb{"", noun->span};
  const Field verb = find_gh_command(canonical_noun, "") != nullptr
                         ? no_verb
                         : take_command_word(rest).value_or(no_verb);
  const Span name_span = merge_spans(words.front().span, verb.span);
  const bool is_verb_alias =
      !verb.text.empty() &&
      run_gh_alias(classifier, {noun->text + ' ' + verb.text, name_span}, rest);
  const std::string_view canonical_verb = canonical_gh_name(verb.text);
  const GhCommand* command = find_gh_command(canonical_noun, canonical_verb);
  const Arguments arguments = parse_arguments(
      rest,
      command != nullptr ? gh_options(command->options) : "R,repo= hostname= jq=", Dialect::go);
  refine_invocation(classifier.invocation(), {noun->text, verb.text}, arguments);
  classifier.print_unknown();
  if (arguments.has("force") && is_among(canonical_verb, "checkout sync")) {
    classifier.footprint().add(
        {Loss::changes,
         git::find_git_folder(classifier.shell().resolve(".")).value_or(git::GitFolder()).top});
  }
  note_hosts(classifier, arguments, noun->text != "search");
  check_jq(classifier, arguments);
  check_for_token(classifier, rest, is_among(noun->text, "auth secret"));
  if (const Field& last = is_dynamic(noun->text) ? *noun : verb; is_dynamic(last.text)) {
    classifier.shell().report_unknown(last.span, "gh's command is known only when it runs");
    return;
  }
  // Without a verb, gh prints the noun's help. If the program is only guessed to be gh, an unknown
  // command suggests that the guess is wrong.
  const bool prints_help = verb.text.empty() && is_gh_noun(canonical_noun);
  if (command == nullptr && (prints_help || is_verb_alias || classifier.is_guessing())) return;
  constexpr GhCommand unlisted{.handler = gh_unlisted, .find_repos = item_repos};
  classify_gh_command(classifier, command != nullptr ? *command : unlisted, arguments, name_span,
                      std::string(trim(fmt::format("{} {}", canonical_noun, canonical_verb))));
}

}  // namespace hubward::guard::programs
