#include "classify/shell/programs/selectors.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <regex.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

constexpr std::int64_t last_line = std::numeric_limits<std::int64_t>::max();

/// A part that overlaps a secret brings its whole line along, since half a token, or a password
/// without its name, would no longer be recognised.
std::string extract_parts(std::string_view line, const std::vector<Span>& parts) {
  const std::vector<SecretMatch> secrets = Redactor().scan(line);
  std::string text;
  for (const Span part : parts) {
    const auto overlaps = [part](const SecretMatch& f) {
      return f.begin < part.end && part.begin < f.end;
    };
    if (std::ranges::any_of(secrets, overlaps)) return std::string(line);
    text += part.in(line);
  }
  return text;
}

class Regex {
 public:
  Regex(const std::string& pattern, int flags)
      : is_valid_(regcomp(&compiled_, pattern.c_str(), flags) == 0) {}
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;
  ~Regex() {
    if (is_valid_) regfree(&compiled_);
  }

  [[nodiscard]] bool is_valid() const { return is_valid_; }

  void add_matches(const std::string& line, std::vector<Span>& matches) const {
    regmatch_t match{};
    for (std::size_t at = 0; at <= line.size() && regexec(&compiled_, line.c_str() + at, 1, &match,
                                                          at > 0 ? REG_NOTBOL : 0) == 0;) {
      matches.push_back(
          {at + static_cast<std::size_t>(match.rm_so), at + static_cast<std::size_t>(match.rm_eo)});
      at = std::max(matches.back().end, at + 1);
    }
  }

 private:
  regex_t compiled_{};
  bool is_valid_;
};

/// Returns whether POSIX regexes read the pattern as the program does, and match it quickly.
bool is_plain_pattern(std::string_view pattern, bool is_posix) {
  constexpr std::size_t max_length = 512;
  for (std::size_t at = pattern.find('\\'); at != std::string_view::npos;
       at = pattern.find('\\', at + 2)) {
    const char next = at + 1 < pattern.size() ? pattern[at + 1] : '0';
    if (is_alphanumeric(next) && !contains("bBsSwW", next)) return false;
    if (!is_posix && contains(pattern.substr(0, at), '[')) return false;
  }
  const std::string_view count = pattern.substr(std::min(pattern.find('{'), pattern.size()));
  const bool repeats_often = std::ranges::count(count, '{') > 1 ||
                             std::ranges::count_if(count.substr(0, count.find('}')), is_digit) > 3;
  return shell::is_known(pattern) && pattern.size() <= max_length && !repeats_often &&
         !contains(pattern, '\n') && !contains(pattern, "(?");
}

struct LineSearch {
  std::vector<std::string> patterns;
  int flags = 0;
  bool inverts = false;
  bool only_matches = false;
  std::size_t context = 0;

  std::string operator()(std::string_view text) const {
    // Matching may take quadratic time, so a longer line is kept without being searched.
    constexpr std::size_t max_line_bytes = 2_KiB;
    std::deque<Regex> regexes;
    for (const std::string& pattern : patterns) {
      if (!regexes.emplace_back(pattern, flags).is_valid()) return std::string(text);
    }
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(take_until(text, '\n'));
    std::string result;
    std::size_t printed = 0;
    for (std::size_t number = 0; number < lines.size(); ++number) {
      const std::string line(lines[number]);
      const bool is_searched = line.size() <= max_line_bytes && !contains(line, '\0');
      std::vector<Span> matches;
      for (const Regex& regex : regexes) {
        if (is_searched) regex.add_matches(line, matches);
      }
      if (is_searched && matches.empty() != inverts) continue;
      if (is_searched && only_matches) {
        result += extract_parts(line, matches) + '\n';
        continue;
      }
      printed = std::max(printed, number - std::min(number, context));
      for (; printed < lines.size() && printed <= number + context; ++printed) {
        result.append(lines[printed]) += '\n';
      }
    }
    return result;
  }
};

/// Lines count from 1. A negative `first` counts from the end.
Selector line_range(std::int64_t first, std::int64_t last) {
  return [first, last](std::string_view text) {
    const auto count = std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1);
    const std::int64_t from = first < 0 ? count + first + 1 : first;
    std::string result;
    for (std::int64_t number = 1; number <= last && !text.empty(); ++number) {
      const std::string_view line = take_until(text, '\n');
      if (number >= from) result.append(line) += '\n';
    }
    return result;
  };
}

Selector head_or_tail(bool is_head, Fields words) {
  std::string_view count = "10";
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string_view word = words[at].text;
    if (word == "-n" && at + 1 < words.size()) {
      count = words[++at].text;
    } else if (consume_prefix(word, "--lines=") || consume_prefix(word, "-n") ||
               (word != "-" && consume_prefix(word, "-"))) {
      if (!parse_integer(word) && !word.starts_with('+')) return {};
      count = word;
    }
  }
  const bool is_from_start = consume_prefix(count, "+");
  const std::optional<std::int64_t> lines = parse_integer(count);
  if (!lines || *lines <= 0) return {};
  return is_head ? line_range(1, *lines) : line_range(is_from_start ? *lines : -*lines, last_line);
}

/// `sed -n 3,7p`
Selector sed_range(Fields words) {
  if (words.size() < 2 || words.size() > 3 || words[0].text != "-n") return {};
  std::string_view script = words[1].text;
  if (!consume_suffix(script, "p")) return {};
  const std::optional<std::int64_t> first = parse_integer(take_until(script, ','));
  const std::optional<std::int64_t> last = script.empty() ? first : parse_integer(script);
  return first && last && *first > 0 ? line_range(*first, std::max(*first, *last)) : Selector();
}

/// `cut -d= -f1`
Selector cut_field(Fields words) {
  const Arguments arguments = parse_arguments(words, "d,delimiter= f,fields=", Dialect::gnu);
  const Field* delimiter = arguments.value("delimiter");
  const Field* fields = arguments.value("fields");
  if (arguments.options.size() != 2 || delimiter == nullptr || fields == nullptr ||
      delimiter->text.size() != 1 || !shell::is_known(delimiter->text) ||
      !parse_integer(fields->text)) {
    return {};
  }
  return [separator = delimiter->text.front(),
          field = parse_integer(fields->text).value_or(1)](std::string_view text) {
    std::string result;
    while (!text.empty()) {
      const std::string_view line = take_until(text, '\n');
      std::string_view rest = line;
      for (std::int64_t n = 1; n < field && !rest.empty() && contains(line, separator); ++n) {
        take_until(rest, separator);
      }
      const std::size_t begin = line.size() - rest.size();
      result += extract_parts(line, {{begin, begin + take_until(rest, separator).size()}}) + '\n';
    }
    return result;
  };
}

/// `jq -r .a.b`, perhaps followed by `| keys` or `| length`.
Selector json_member(Fields words) {
  const Arguments arguments = parse_arguments(words, "r,raw-output c,compact-output", Dialect::gnu);
  std::string_view last_step = arguments.operand(0);
  std::string_view path = trim(take_until(last_step, '|'));
  if (last_step.empty() && !path.starts_with('.')) last_step = std::exchange(path, ".");
  last_step = trim(last_step);
  if (!arguments.has_only("raw-output compact-output e j C M S") || !consume_prefix(path, ".") ||
      !is_alnum_or(path, "_.") || path.starts_with('.') ||
      !(last_step.empty() || is_among(last_step, "keys keys[] length"))) {
    return {};
  }
  return
      [path = replace_all(path, ".", "/"), only_keys = !last_step.empty()](std::string_view text) {
        const Result<Json> whole = parse_json(text);
        if (!whole) return std::string(text);
        const Json& value = path.empty() ? *whole : member(*whole, path);
        if (only_keys) {
          std::string keys;
          for (const auto& item : value.items()) keys += item.key() + '\n';
          return keys;
        }
        // The member's name may be what marks its value as a secret.
        const std::string named = fmt::format("\"{}\": {}\n", path, to_text(value, 2));
        const bool is_plain = value.is_string() && Redactor().scan(named).empty();
        return is_plain ? std::string(string_at(value, "")) + '\n' : named;
      };
}

}  // namespace

std::string_view grep_options(std::string_view program) {
  if (program == "rg") {
    return "e,regexp= f,file= i,ignore-case S,smart-case v,invert-match q,quiet c,count "
           "l,files-with-matches files files-without-match o,only-matching F,fixed-strings "
           "w,word-regexp x,line-regexp n,line-number m,max-count= A,after-context= "
           "B,before-context= C,context= g,glob= t,type= T,type-not= r,replace= M,max-columns= "
           "j,threads= d,max-depth= color= sort= .,hidden u,unrestricted a,text";
  }
  return "e,regexp= f,file= i,ignore-case v,invert-match q,quiet silent c,count "
         "l,files-with-matches L,files-without-match o,only-matching E,extended-regexp "
         "P,perl-regexp F,fixed-strings w,word-regexp x,line-regexp n,line-number m,max-count= "
         "A,after-context= B,before-context= C,context= r,recursive R,dereference-recursive "
         "d,directories= include= exclude= exclude-dir= color=? a,text z,null-data";
}

Selector grep_selector(std::string_view program, const Arguments& arguments, Fields patterns) {
  // None of these makes it print more of a line that the patterns do not pick.
  constexpr std::string_view understood =
      "regexp ignore-case smart-case invert-match only-matching extended-regexp perl-regexp "
      "fixed-strings word-regexp line-regexp line-number max-count recursive dereference-recursive "
      "directories include exclude exclude-dir color glob type type-not hidden unrestricted "
      "no-ignore no-heading max-depth sort text with-filename no-filename no-messages H h I N s";
  const bool is_posix = program.ends_with("grep") && !arguments.has("perl-regexp");
  const bool is_fixed = program == "fgrep" || arguments.has("fixed-strings");
  const bool is_extended = !is_posix || program == "egrep" || arguments.has("extended-regexp");
  const bool ignores_case = arguments.has_any("ignore-case smart-case") || program == "ag";
  LineSearch search{
      .flags = (is_extended && !is_fixed ? REG_EXTENDED : 0) | (ignores_case ? REG_ICASE : 0),
      .inverts = arguments.has("invert-match"),
      .only_matches = arguments.has("only-matching") && !arguments.has("invert-match")};
  for (const Option& option : arguments.options) {
    const auto lines = parse_integer(option.value ? option.value->text : "");
    if (option.name.ends_with("context") && lines && *lines >= 0) {
      search.context = std::max(search.context, static_cast<std::size_t>(*lines));
    } else if (!is_among(option.name, understood) ||
               (search.inverts && is_among(option.name, "word-regexp line-regexp smart-case"))) {
      return {};
    }
  }
  for (const Field& pattern : patterns) {
    std::string& written = search.patterns.emplace_back();
    for (const char c : pattern.text) {
      if (is_fixed && contains("\\.*[^$", c)) written += '\\';
      written += c;
    }
    if (!is_plain_pattern(written, is_posix || is_fixed)) return {};
  }
  return arguments.dynamic_option || patterns.empty() ? Selector() : Selector(std::move(search));
}

Selector filter_selector(std::string_view program, Fields words) {
  if (program == "head" || program == "tail") return head_or_tail(program == "head", words);
  if (program == "sed") return sed_range(words);
  if (program == "cut") return cut_field(words);
  return program == "jq" ? json_member(words) : Selector();
}

}  // namespace hubward::guard::programs
