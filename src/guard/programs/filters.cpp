// Programs that pass text on. What matters is whether a command or the token comes out of them.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "guard/programs/programs.hpp"
#include "shell/editing.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// Its input, and the content of each word that may name a file.
std::string all_it_may_read(Reader& reader, Fields words) {
  std::string text = reader.shell().input().text;
  if (!reader.shell().budget().spend(text.size())) return {};
  for (const Field& word : words) {
    if (!word.text.starts_with('-')) text += reader.shell().read_file(word.text);
  }
  return text;
}

void print_something_of(Reader& reader, std::string text) {
  reader.shell().print(shell::blurred({{.items = {std::move(text)}}}).items.front() + '\n');
}

/// Whether a pattern of grep's may pick a token's line from a listing of the environment.
bool may_pick_token(std::string_view patterns, bool ignores_case) {
  for (const std::string_view pattern : split(patterns, '|')) {
    std::string glob = fmt::format("*{}*", replace_all(replace_all(pattern, ".*", "*"), ".", "?"));
    std::erase_if(glob, [](char c) { return contains("^$\\()", c); });
    std::ranges::replace_if(glob, [](char c) { return c == '+' || shell::is_unknown(c); }, '*');
    for (const std::string_view name : secret_variables) {
      const std::string line = fmt::format("{}=ghp_ gho_ github_pat_", name);
      if (ignores_case ? shell::matches_glob(lowered(glob), lowered(line))
                       : shell::matches_glob(glob, line)) {
        return true;
      }
    }
  }
  return false;
}

bool writes_its_files(std::string_view program, Fields words) {
  return std::ranges::any_of(words, [&](const Field& word) {
    const std::string_view text = word.text;
    const std::string_view letters = text.starts_with('-') && !text.starts_with("--") ? text : "";
    if (program == "sort") return contains(letters, 'o') || text.starts_with("--o");
    return is_among(program, "sed yq awk gawk") &&
           (contains(letters, 'i') || text.starts_with("--i"));
  });
}

}  // namespace

void cat(Reader& reader, Fields words) {
  const Arguments arguments = read_arguments(words.subspan(1), "", Dialect::gnu);
  if (!arguments.options.empty()) {
    filter(reader, words);
  } else if (arguments.operands.empty()) {
    reader.shell().print(reader.shell().input().text);
  } else {
    for (const Field& file : arguments.operands) {
      reader.shell().print(reader.shell().read_file(file.text == "-" ? "/dev/stdin" : file.text));
    }
  }
}

void tee(Reader& reader, Fields words) {
  const Arguments arguments = read_arguments(words.subspan(1), "a,append", Dialect::gnu);
  const std::string& text = reader.shell().input().text;
  for (const Field& file : arguments.operands) {
    reader.shell().write_file(file, text, arguments.has("append"));
  }
  reader.shell().print(text);
}

void grep(Reader& reader, Fields words) {
  Arguments arguments = read_arguments(words.subspan(1),
                                       "e,regexp= f,file= i,ignore-case v,invert-match q,quiet "
                                       "c,count l,files-with-matches m,max-count= A= B= C=",
                                       Dialect::gnu);
  std::vector<Field> patterns = arguments.values("regexp");
  Fields files = arguments.operands;
  if (patterns.empty() && !files.empty()) {
    patterns.push_back(std::exchange(files, files.subspan(1)).front());
  }
  if (arguments.has("quiet") || arguments.has("count") || arguments.has("files-with-matches")) {
    reader.print_unknown();
    return;
  }
  std::string text = all_it_may_read(reader, files);
  const bool shows_more = std::ranges::any_of(arguments.options, [](const Option& option) {
    return is_among(option.name, "invert-match file A B C");
  });
  if (contains(text, shell::unknown::environment) && !shows_more) {
    char picked = shell::unknown::text;
    for (const Field& pattern : patterns) {
      if (!may_pick_token(pattern.text, arguments.has("ignore-case")) ||
          picked == shell::unknown::secret) {
        continue;
      }
      picked = contains(lowered(pattern.text), "token") ? shell::unknown::secret
                                                        : shell::unknown::environment;
    }
    std::ranges::replace(text, shell::unknown::environment, picked);
  }
  print_something_of(reader, std::move(text));
}

void printenv(Reader& reader, Fields words) {
  const Arguments arguments = read_arguments(words.subspan(1), "", Dialect::gnu);
  if (arguments.operands.empty()) reader.shell().print({&shell::unknown::environment, 1});
  for (const Field& name : arguments.operands) {
    const char stand_in =
        shell::is_known(name.text) ? shell::stand_in_for(name.text) : shell::unknown::environment;
    reader.shell().print(
        reader.shell().scope().exported(name.text).value_or(std::string{stand_in}) + '\n');
  }
}

/// These lead to the scripts that a script sources.
void path_part(Reader& reader, Fields words) {
  const std::string& program = reader.invocation().program;
  const Arguments arguments = read_arguments(words.subspan(1), "", Dialect::gnu);
  const std::string_view path = arguments.operand(0);
  std::string result = {'/', shell::unknown::datum};
  if (program == "basename") {
    result = arguments.operands.size() == 1 && !path.ends_with('/')
                 ? std::string(base_name(path))
                 : std::string{shell::derived_from(path)};
  } else if (program == "dirname") {
    if (shell::is_known(path)) result = ".";
    if (contains(shell::known_end(path), '/')) {
      result = path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
    }
  } else if (program != "mktemp") {
    result = reader.shell().resolve(path);
  }
  reader.shell().print(result + '\n');
}

void filter(Reader& reader, Fields words) {
  const std::string& program = reader.invocation().program;
  const Fields rest = words.subspan(1);
  if (writes_its_files(program, rest)) {
    for (const Field& word : rest) reader.change(word, Extent::file);
  }
  std::string text = all_it_may_read(reader, rest);
  const std::string spelling = shell::joined(rest).text;
  // `cut -d= -f1` leaves only the names.
  if (program == "cut" && contains(spelling, '=') &&
      (spelling.ends_with("f1") || spelling.ends_with("f 1"))) {
    std::erase(text, shell::unknown::environment);
  }
  const bool reads_variables =
      is_among(program, "awk gawk jq yq") && contains(lowered(spelling), "env");
  const auto is_named = [&](std::string_view name) { return contains(spelling, name); };
  if (contains(spelling, shell::unknown::secret) ||
      (reads_variables && std::ranges::any_of(secret_variables, is_named))) {
    text += shell::unknown::secret;
  }
  print_something_of(reader, std::move(text));
}

void inspector(Reader& reader, Fields words) {
  const bool repeats_token = contains(shell::joined(words).text, shell::unknown::secret);
  reader.shell().print(
      std::string{repeats_token ? shell::unknown::secret : shell::unknown::text, '\n'});
}

}  // namespace hubward::guard::programs
