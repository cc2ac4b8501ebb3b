#include "classify/shell/generator.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::guard {
namespace {

std::string in_single_quotes(std::string_view text) {
  return "'" + replace_all(text, "'", R"('\'')") + "'";
}

std::string with_escapes(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) result.append(contains(special, c) ? "\\" : "") += c;
  return result;
}

std::string in_double_quotes(std::string_view text) {
  return '"' + with_escapes(text, "\"\\$`") + '"';
}

std::string in_hexadecimal(std::string_view text) {
  std::string result;
  for (const char c : text) result += fmt::format("\\x{:02x}", c);
  return "$'" + result + "'";
}

/// `~1` stands for the first filling and `~2` for the second.
std::string filled(std::string_view form, std::string_view first, std::string_view second = {}) {
  std::string result;
  for (std::size_t at = 0; at < form.size(); ++at) {
    if (form[at] == '~') {
      result += form[++at] == '1' ? first : second;
    } else {
      result += form[at];
    }
  }
  return result;
}

}  // namespace

std::vector<std::string> CommandGenerator::call() {
  const std::string start =
      one_of({"git push", "git push origin", "git -C sub push", "git commit -m", "git remote",
              "git reset", "git log", "gh pr close 1", "gh api -X", "gh repo"});
  std::vector<std::string> words;
  for (const std::string_view word : split(start, ' ')) words.emplace_back(word);
  for (std::size_t count = 1 + below(3); count > 0; --count) {
    words.push_back(one_of({"-f",   "--force", "-n",     "-d",     "--hard", "+main",     ":old",
                            "main", "rm",      "delete", "DELETE", "-o",     "two words", "it's",
                            "a\"b", "$x",      "a;b",    "#",      "`a`",    "{a,b}"}));
  }
  return words;
}

std::string CommandGenerator::spelt(const std::string& text, std::string& preamble) {
  const bool is_plain = is_alnum_or(text, "-+:");
  const std::string name = fresh_name();
  std::string literal = in_single_quotes(text);
  const std::size_t cut = below(text.size() + 1);
  const auto through = [&](std::string_view setting, std::string_view use) {
    preamble += filled(setting, name, literal) + "; ";
    return is_plain && below(2) == 0 ? filled(use, name, literal)
                                     : '"' + filled(use, name, literal) + '"';
  };
  switch (below(24)) {
    case 0:
      return literal;
    case 1:
      return in_double_quotes(text);
    case 2:
      return in_hexadecimal(text);
    case 3:
      return in_single_quotes(text.substr(0, cut)) + in_double_quotes(text.substr(cut));
    case 4:
      return in_double_quotes(text.substr(0, cut)) + "\\\n" + in_single_quotes(text.substr(cut));
    case 5:
      return through("~1=~2", "$~1");
    case 6:
      return through("~1=no; ~1=~2; (~1=no)", "${~1}");
    case 7:
      return through("~1=(no ~2)", "${~1[1]}");
    case 8:
      return through("~1=xx~2", "${~1#x?}");
    case 9:
      return through("~1=~2.tar.gz", "${~1%%.*}");
    case 10:
      return through("~1=Z~2Z", "${~1//Z}");
    case 11:
      return through("~1=abc~2", "${~1:3}");
    case 12:
      return through("~1=; ~1_=~2", "${~1:-$~1_}");
    case 13:
      return through("~1_=~2; ~1=~1_", "${!~1}");
    case 14:
      return through("read -r ~1 <<< ~2", "$~1");
    case 15:
      return through("~1() { printf %s ~2; }", "$(~1)");
    case 16:
      return through("printf -v ~1 %s ~2", "${~1:?}");
    default:
      return with_escapes(text, " '\"$;#`{");
  }
}

std::string CommandGenerator::simple_command() {
  std::string preamble;
  std::string words = one_of({"", "", "", "A=1 ", "env ", "env -u A B=1 ", "command ", "nice -n 1 ",
                              "timeout -k 9 99 ", "2>/dev/null ", "nohup ", "stdbuf -oL "});
  for (const std::string& word : call()) {
    words += spelt(word, preamble) + one_of({" ", " ", "\t", " \\\n"});
  }
  return fmt::format("{{ {}{}{}; }}", preamble, words,
                     one_of({"", "", ">/dev/null", "2>&1", "</dev/null"}));
}

std::string CommandGenerator::statement(int depth) {
  if (depth == 0) return simple_command();
  std::string inner = statement(depth - 1);
  const std::string name = fresh_name();
  const std::string text = below(2) == 0 ? in_single_quotes(inner) : in_double_quotes(inner);
  switch (below(8)) {
    case 0: {
      const std::string other = statement(depth - 1);
      return filled(one_of({"{ ~1; ~2; }", "{ ~1\n~2\n}", "{ ~1 && ~2; }", "{ ! ~1 || ~2; }",
                            "if ~1; then ~2; fi"}),
                    inner, other);
    }
    case 1:
    case 2:
      return filled(one_of({"( ~1 )", "{ ~1 & wait; }", "{ ~1 | cat; }", "{ : $( ~1 ); }",
                            "{ ~2=\"$( ~1 )\"; }", "{ cat <( ~1 ); }", "{ ~2() { ~1; }; ~2; }",
                            "for ~2 in a b; do ~1; done", "while :; do ~1; break; done",
                            "case a in (a|b) ~1;; esac", "{ ~2=; : \"${~2:-$( ~1 )}\"; }",
                            "{ cat <<~2\n$( ~1 )\n~2\n}"}),
                    inner, name);
    case 3:
    case 4:
      return filled(
          one_of({"{ eval ~1; }", "{ bash -c ~1; }", "{ bash -eo pipefail -c -- ~1 x; }",
                  "{ bash <<< ~1; }", "{ printf '%s\\n' ~1 | bash; }", "{ ~2=~1; eval \"$~2\"; }",
                  "( trap ~1 EXIT; : )", "{ source <(printf %s ~1); }",
                  "{ printf %s ~1 | xargs -0 bash -c; }", "{ bash -c 'eval \"$1\"' x ~1; }"}),
          text, name);
    case 5:
      return filled("{ bash <<'~2'\n~1\n~2\n}", inner, name);
    case 6:  // Text that only mentions a call.
      return filled(one_of({"{ : ~1; }", "{ printf %s ~1 | wc -c; }", "{ ~2=~1; }",
                            "{ bash -n -c ~1; }", "{ ~2() { eval ~1; }; }"}),
                    text, name);
    default:
      return inner;
  }
}

}  // namespace hubward::guard
