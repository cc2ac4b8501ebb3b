#include "classify/shell/sent_content.hpp"

#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard {
namespace {

bool names_input(std::string_view file) { return file == "-" || file == "/dev/stdin"; }

/// The result may hold references in place of the content.
std::string lazy_content(Classifier& classifier, std::string_view file) {
  shell::Interpreter& shell = classifier.shell();
  if (names_input(file))
    return shell.budget().spend(shell.input().text.size()) ? shell.input().text : "";
  std::error_code missing;
  const Path target = std::filesystem::canonical(shell.resolve(file), missing);
  if (!missing) classifier.note_read(target);
  return shell.read_file(file);
}

/// A credential is meant to be sent, and nobody but the server sees it.
bool is_credential(const Field& word, std::string_view previous) {
  const std::string start = lowered(shell::known_prefix(word.text));
  return is_among(previous, "-u --user --oauth2-bearer --password -H --header") ||
         contains(start, "authorization:") || start.starts_with("--user=") ||
         (start.starts_with("http") && contains(shell::known_suffix(word.text), '@'));
}

/// The handler has decided whether the unknown text is part of what others will see. A request's
/// body always is, even if it could not be parsed.
bool sends_unknown_text(const policy::Action& action) {
  return contains(action.text, "…") ||
         (action.means == Means::api && policy::writes(action) && action.text.empty());
}

}  // namespace

std::string content_of(Classifier& classifier, std::string_view file) {
  const std::string unread = lazy_content(classifier, file);
  const std::string_view path = names_input(file) ? classifier.shell().input().file : file;
  std::string content = path.empty() ? unread : classifier.read_small_file(path).value_or(unread);
  classifier.state().unscanned_input += shell::references_in(content);
  return content;
}

std::string content_to_scan(Classifier& classifier, std::string_view file) {
  return classifier.contents().expand(lazy_content(classifier, file));
}

void add_indirect_content(Classifier& classifier, Fields words, std::span<policy::Action> actions) {
  const std::string input = std::exchange(classifier.state().unscanned_input, {});
  for (policy::Action& action : actions) {
    if (action.invocation.get() != &classifier.invocation() || !sends_unknown_text(action))
      continue;
    const auto add = [&](std::string_view text) {
      const std::string references = shell::references_in(text);
      if (references.empty()) return;
      const std::string outline = shell::for_display(text);
      if (const std::size_t at = action.text.find(outline); at != std::string::npos) {
        action.text.replace(at, outline.size(),
                            shell::for_display(classifier.contents().expand(text)));
      } else {
        action.text += '\n' + shell::for_display(classifier.contents().expand(references));
      }
    };
    std::string_view previous;
    for (const Field& word : words) {
      if (!is_credential(word, std::exchange(previous, word.text))) add(word.text);
    }
    add(input);
  }
}

}  // namespace hubward::guard
