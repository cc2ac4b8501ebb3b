// Finds gh's command among its words.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "guard/invocation.hpp"
#include "guard/programs/gh/commands.hpp"
#include "guard/programs/programs.hpp"
#include "shell/unknown.hpp"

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

/// What gh sends to GitHub, others may read.
void look_for_token(Reader& reader, Fields words, bool takes_secrets) {
  if (takes_secrets) return;
  for (const Field& word : words) {
    if (!lowered(shell::known_start(word.text)).starts_with("authorization:")) reader.reveal(word);
  }
  const shell::Input& input = reader.shell().input();
  if (reader.shell().budget().spend(input.text.size() / 8)) {
    reader.reveal({input.text, reader.span()});
  }
}

}  // namespace

void gh(Reader& reader, Fields words) {
  constexpr std::string_view open_command = "gh's command is not spelt out";
  reader.invocation().program = "gh";
  std::vector<Field> rest(words.begin() + 1, words.end());
  const std::optional<Field> noun = take_command_word(rest);
  if (!noun || noun->text == "help") return;
  if (noun->text == "completion") {
    other(reader, words);
    return;
  }
  const bool is_guarded = std::ranges::count(gh_commands(), noun->text, &GhCommand::noun) > 0;
  const bool is_own =
      is_guarded ||
      is_among(noun->text, "issue run workflow search gist label project browse status variable");
  if (is_open(noun->text)) reader.doubt(shell::Doubt::unknown, noun->span, open_command);
  if (!is_own && run_gh_alias(reader, *noun, rest)) return;

  const Field verb = noun->text == "api" ? Field{"", noun->span}
                                         : take_command_word(rest).value_or(Field{"", noun->span});
  if (is_guarded && is_open(verb.text)) {
    reader.doubt(shell::Doubt::unknown, verb.span, open_command);
  }
  const auto command = std::ranges::find_if(gh_commands(), [&](const GhCommand& one) {
    return one.noun == noun->text && (one.verbs.empty() || is_among(verb.text, one.verbs));
  });
  const bool is_modelled = command != gh_commands().end();
  const Span named = covering(words.front().span, verb.span);
  if (!is_modelled && run_gh_alias(reader, {noun->text + ' ' + verb.text, named}, rest)) return;

  const Arguments arguments = read_arguments(
      rest, fmt::format("R,repo= {}", is_modelled ? command->options : ""), Dialect::go);
  refine(reader.invocation(), {noun->text, verb.text}, arguments);
  reader.print_unknown();
  look_for_token(reader, rest, is_among(noun->text, "auth secret"));
  if (!is_modelled || arguments.does_nothing) return;
  const Field* repository = arguments.value("repo");
  if (noun->text == "repo" && !arguments.operands.empty()) repository = arguments.operands.data();
  const bool is_named = repository != nullptr && shell::is_known(repository->text);
  command->read({reader, arguments, named, is_named ? repository->text : ""});
}

}  // namespace hubward::guard::programs
