// Programs that start a command for each of some items.
#include <algorithm>

#include "base/text.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/escapes.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

using Items = std::vector<std::string>;

/// Splits the input at `separator`. Unknown input gives one unknown item.
Items items_between(std::string_view input, char separator) {
  Items items;
  for (const std::string_view item : split(input, separator)) items.emplace_back(item);
  return items;
}

std::vector<Field> with_item(Classifier& classifier, Fields command, std::string_view placeholder,
                             std::string_view item) {
  std::vector<Field> words;
  for (const Field& word : command) {
    if (!classifier.shell().budget().spend(shell::Budget::units_per_word +
                                           word.text.size() * (item.size() / 2 + 1))) {
      return {};
    }
    words.push_back({replace_all(word.text, placeholder, item), word.span, word.may_split});
  }
  return words;
}

/// The command does not share the input that the items come from.
void start_without_input(Classifier& classifier, Fields words) {
  const shell::Override no_input(classifier.shell().input(), {});
  classifier.start(words);
}

Items xargs_items(const Arguments& arguments, std::string_view input, bool by_line) {
  if (arguments.has("null")) return items_between(input, '\0');
  if (const Field* delimiter = arguments.value("delimiter")) {
    return items_between(input, shell::unescaped(delimiter->text, shell::EscapeDialect::format)[0]);
  }
  if (!by_line) return git::split_alias(input);  // Both split at blanks, and know quotes.
  Items lines = items_between(input, '\n');
  for (std::string& line : lines) {
    const Items words = git::split_alias(line);
    line.clear();
    for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(word);
  }
  return lines;
}

bool starts_expression(const Field& word) {
  return word.text.starts_with('-') || is_among(word.text, "( ) ! ,");
}

/// Returns a placeholder for a path that find prints below a root. It lists the globs of which the
/// name must match one, each after an unknown byte. See `FileSet::from_path`.
std::string found_path(Fields expression) {
  std::string any = {shell::unknown::data};
  const auto is_name_test = [&](std::size_t at) {
    return at + 1 < expression.size() && is_among(expression[at].text, "-name -iname");
  };
  std::string globs;
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const std::string& word = expression[at].text;
    if (is_among(word, "-exec -execdir -ok -okdir")) break;
    const bool negates_name =
        is_among(word, "! -not") && (is_name_test(at + 1) || is_name_test(at + 2));
    const bool joins_names = at >= 2 && is_name_test(at - 2) && is_name_test(at + 1);
    if (negates_name || word == "," || (is_among(word, "-o -or") && !joins_names)) return any;
    if (!is_name_test(at)) continue;
    const std::string& glob = expression[++at].text;
    if (!is_alnum_or(glob, "*?[]._-")) return any;
    globs += any + (word == "-iname" ? lowered(glob) : glob);
  }
  return globs.empty() ? any : globs;
}

}  // namespace

void xargs(Classifier& classifier, Fields words) {
  const Arguments arguments =
      parse_arguments(words.subspan(1),
                      "0,null a,arg-file= d,delimiter= E= e,eof=? I= i,replace=? J= L,max-lines= "
                      "l=? n,max-args= P,max-procs= R= S= s,max-chars= process-slot-var=",
                      Dialect::leading);
  if (arguments.does_nothing) return;
  std::vector<Field> command = arguments.operands;
  if (command.empty()) command.push_back({"echo", classifier.span()});

  std::string placeholder = arguments.has("replace") ? "{}" : "";
  for (const std::string_view option : {"I", "J", "replace"}) {
    placeholder = arguments.value_or(option, placeholder);
  }
  const Field* file = arguments.value("arg-file");
  const std::string input =
      file != nullptr ? classifier.shell().read_file(file->text) : classifier.shell().input().text;
  if (!classifier.shell().budget().spend(input.size())) return;
  const Items items = xargs_items(arguments, input, !placeholder.empty());
  if (!placeholder.empty()) {
    for (const std::string& item : items.empty() ? Items{{shell::unknown::data}} : items) {
      start_without_input(classifier, with_item(classifier, command, placeholder, item));
    }
    return;
  }

  const std::int64_t max_args =
      parse_integer(arguments.value_or("max-args", "")).value_or(std::ssize(items));
  const auto batch = static_cast<std::size_t>(std::max<std::int64_t>(max_args, 1));
  const std::size_t fixed = command.size();
  std::size_t next = 0;
  do {
    command.resize(fixed);
    for (; next < items.size() && command.size() < fixed + batch; ++next) {
      command.push_back(
          {items[next],
           merge_spans(classifier.span(),
                       file != nullptr ? file->span : classifier.shell().input().span),
           !shell::is_known(items[next])});
    }
    start_without_input(classifier, command);
  } while (next < items.size() && !classifier.shell().budget().is_spent());
}

void parallel(Classifier& classifier, Fields words) {
  const Arguments arguments = parse_arguments(
      words.subspan(1),
      "a,arg-file= C,colsep= d,delimiter= I= j,jobs= L= N= n,max-args= P,max-procs= S,sshlogin= "
      "block= delay= halt= joblog= results= retries= timeout= tmpdir= workdir= q,quote 0,null "
      "dry-run",
      Dialect::leading);
  if (arguments.does_nothing || arguments.has("dry-run")) return;
  const auto is_source = [](const Field& word) { return word.text.starts_with(":::"); };
  const auto source = std::ranges::find_if(arguments.operands, is_source);
  Items items;
  for (const Field& word : Fields(source, arguments.operands.end())) {
    if (!is_source(word)) {
      items.push_back(source->text == ":::" ? word.text : std::string{shell::unknown::text});
    }
  }
  if (source == arguments.operands.end()) {
    items = items_between(classifier.shell().input().text, arguments.has("null") ? '\0' : '\n');
  }
  if (items.empty()) items = {{shell::unknown::text}};

  std::vector<Field> command(arguments.operands.begin(), source);
  if (arguments.has("quote")) {
    for (Field& word : command) {
      word.text = word.text == "{}" ? word.text : shell::quote_word(word.text);
    }
  }
  Field code = shell::joined(command);
  if (!contains(code.text, "{}")) code.text += " {}";
  const shell::Override no_input(classifier.shell().input(), {});
  for (const std::string& item : items) {
    code.span = classifier.span();
    // With no command, each item is itself a command.
    for (const Field& filled : with_item(classifier, {&code, 1}, "{}",
                                         command.empty() ? item : shell::quote_word(item))) {
      classifier.start_shell(filled);
    }
  }
}

void find(Classifier& classifier, Fields words) {
  Fields rest = words.subspan(1);
  while (!rest.empty() && is_among(rest.front().text, "-H -L -P -E -X -d -s -x")) {
    rest = rest.subspan(1);
  }
  std::vector<Field> roots(rest.begin(), std::ranges::find_if(rest, starts_expression));
  if (roots.empty()) roots.push_back({".", classifier.span()});
  const std::string found = found_path(rest);
  for (Field& root : roots) root.text += '/' + found;

  bool prints = true;
  for (auto word = rest.begin(); word != rest.end() && !classifier.shell().budget().is_spent();
       ++word) {
    const bool has_value = word + 1 != rest.end();
    if (word->text == "-delete") {
      for (const Field& root : roots) {
        classifier.note_write(root, PathAccess::name);
        classifier.footprint().discard(
            found.size() > 1 ? root.text : root.text.substr(0, root.text.rfind('/')),
            Loss::removal);
      }
    } else if (is_among(word->text, "-fprint -fprint0 -fprintf -fls") && has_value) {
      classifier.note_write(*++word, PathAccess::file);
    } else if (is_among(word->text, "-name -iname -path -ipath -regex -iregex -printf") &&
               has_value) {
      if ((word++)->text == "-printf") {
        prints = false;
        classifier.print_unknown();
      }
    } else if (is_among(word->text, "-exec -execdir -ok -okdir")) {
      const auto first = word + 1;
      classifier.shell().budget().spend(roots.size());
      for (word = first; word != rest.end() && word->text != ";" &&
                         !(word->text == "+" && (word - 1)->text == "{}");) {
        ++word;
      }
      for (const Field& root : roots) {
        classifier.start(with_item(classifier, {first, word}, "{}", root.text));
      }
      prints = false;
      if (word == rest.end()) break;
    }
  }
  if (!prints) return;
  const bool uses_nul = std::ranges::find(rest, "-print0", &Field::text) != rest.end();
  for (const Field& root : roots) classifier.shell().print(root.text + (uses_nul ? '\0' : '\n'));
}

}  // namespace hubward::guard::programs
