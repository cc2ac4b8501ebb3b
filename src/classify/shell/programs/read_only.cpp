// Lists the programs that are known to change no file. Any other program gets a checkpoint first,
// so an omission here costs only a scan.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

using policy::Invocation;

constexpr std::string_view always_read_only =
    "ack ag base32 basename basenc bat batcat bzcat cal cat cksum cmp column comm cut date df diff "
    "dirname du echo egrep expand expr false fgrep fmt fold free getconf getent grep groups hd "
    "head hexdump hostname hubward id join jq locale ls lsof md5sum more nl nproc od paste pgrep "
    "pr printenv printf ps pwd readlink realpath rev seq sha1sum sha256sum sha512sum shasum sleep "
    "stat strings tac tail test tr true tty uname unexpand uptime wc whereis which whoami xzcat "
    "zcat "
    // What these programs start or write is classified separately.
    "env gtimeout nice stdbuf tee time timeout xargs";

/// These programs only read, unless they get a writing option or too many operands.
struct ReadOnlyRule {
  std::string_view names;
  std::string_view writing_options;
  std::size_t max_operands = SIZE_MAX;
};

constexpr auto mostly_read_only = std::to_array<ReadOnlyRule>({
    {"base64 sort tree", "-o --o --ou --out --outp --outpu --output --compress-program"},
    {"file", "-C --compile"},
    {"find", "-delete -fls -fprint -fprint0 -fprintf"},
    {"less", "-o -O --log-file --LOG-FILE"},
    {"rg", "--pre --hostname-bin"},
    {"uniq xxd", "", 1},
    {"yq", "-i --inplace --in-place -s --split-exp"},
    {"curl",
     "-o -O -J -D -c -K -w --output --remote-name --remote-name-all --dump-header --cookie-jar "
     "--config --trace --trace-ascii --stderr --libcurl --etag-save --hsts --alt-svc"},
});

constexpr std::string_view git_read_only =
    "annotate blame cat-file check-attr check-ignore check-ref-format cherry count-objects "
    "describe diff diff-files diff-index diff-tree for-each-ref grep help log ls-files ls-remote "
    "ls-tree merge-base name-rev range-diff rev-list rev-parse shortlog show show-branch show-ref "
    "status var verify-commit verify-tag version whatchanged";

/// These commands only read with one of the verbs or options or, if `lists`, with no operand.
struct ReadOnlyVerbs {
  std::string_view names;
  std::string_view verbs;
  bool lists = false;
};

constexpr auto git_read_only_verbs = std::to_array<ReadOnlyVerbs>({
    {"branch tag", "-l --list --contains --merged --no-merged --points-at --show-current", true},
    {"clean add rm mv", "-n --dry-run"},
    {"config", "get list -l --list --get --get-all --get-regexp --get-urlmatch"},
    {"reflog", "show list exists", true},
    {"remote", "show get-url", true},
    {"stash worktree sparse-checkout notes", "list show"},
    {"submodule", "status summary", true},
});

/// gh's other commands may check out a branch, or write a file.
constexpr auto gh_without_local_writes = std::to_array<ReadOnlyVerbs>({
    {"api browse cache discussion gpg-key label org project ruleset search secret ssh-key status "
     "variable workflow",
     ""},
    {"auth", "status"},
    {"issue",
     "close comment create delete edit list lock pin reopen status transfer unlock unpin view"},
    {"pr", "checks comment diff edit list lock ready reopen review status unlock view"},
    {"release gist", "create edit list upload view"},
    {"repo", "edit list view"},
    {"run", "cancel delete list rerun view watch"},
});

std::string_view operand_of(const Invocation& invocation, std::size_t index) {
  if (index >= invocation.operands.size()) return {};
  const std::optional<std::string>& text = invocation.operands[index].text;
  return text ? std::string_view(*text) : std::string_view();
}

bool has_flag_among(const Invocation& invocation, std::string_view flags) {
  return std::ranges::any_of(invocation.flags,
                             [flags](const std::string& one) { return is_among(one, flags); });
}

bool git_only_reads(const Invocation& invocation) {
  const std::string_view command = operand_of(invocation, 0);
  if (is_among(command, git_read_only) || has_flag_among(invocation, "--help")) return true;
  if (command == "config" && invocation.operands.size() == 2 && invocation.flags.empty()) {
    return contains(operand_of(invocation, 1), '.');
  }
  const bool has_no_operand =
      invocation.operands.size() == 1 &&
      !has_flag_among(invocation, "-u --set-upstream-to --unset-upstream --edit-description");
  return std::ranges::any_of(git_read_only_verbs, [&](const ReadOnlyVerbs& one) {
    return is_among(command, one.names) &&
           ((one.lists && has_no_operand) || has_flag_among(invocation, one.verbs) ||
            (!operand_of(invocation, 1).starts_with('-') &&
             is_among(operand_of(invocation, 1), one.verbs)));
  });
}

bool gh_only_reads(const Invocation& invocation) {
  return std::ranges::any_of(gh_without_local_writes, [&](const ReadOnlyVerbs& one) {
    return is_among(operand_of(invocation, 0), one.names) &&
           (one.verbs.empty() || is_among(operand_of(invocation, 1), one.verbs));
  });
}

/// Takes a text that ends at the next `delimiter` without a backslash before it.
bool take_delimited(std::string_view& script, char delimiter) {
  for (std::size_t at = 0; at < script.size(); at += script[at] == '\\' ? 2 : 1) {
    if (script[at] != delimiter) continue;
    script.remove_prefix(at + 1);
    return true;
  }
  return false;
}

/// A printing sed script has only addresses, substitutions and print commands; no `w` or `e`.
bool is_printing_script(std::string_view script) {
  while (!script.empty()) {
    const char letter = script.front();
    script.remove_prefix(1);
    if (letter == 's' && !script.empty()) {
      const char delimiter = script.front();
      script.remove_prefix(1);
      const bool has_pattern = take_delimited(script, delimiter);
      if (!has_pattern || !take_delimited(script, delimiter)) return false;
    } else if (letter == '/'
                   ? !take_delimited(script, '/')
                   : !is_digit(letter) && !contains("$,;!+~={} \npPdDqQnNgGiIhHx", letter)) {
      return false;
    }
  }
  return true;
}

/// For sed and awk, whose first operand is a program.
bool script_only_reads(const Invocation& invocation, Fields words) {
  const bool is_sed = invocation.program == "sed";
  const auto is_harmless = [&](std::string_view script) {
    if (is_sed) return is_printing_script(script);
    return script.find_first_of(">|@") == std::string_view::npos && !contains(script, "system");
  };
  bool has_script = false;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string_view word = words[at].text;
    const bool is_last = at + 1 == words.size();
    if (is_sed && !is_last && is_among(word, "-e -ne --expression")) {
      has_script = true;
      if (!is_harmless(words[++at].text)) return false;
    } else if (!is_sed && is_among(word, "-F -v")) {
      ++at;
    } else if (word.starts_with('-')) {
      const bool is_plain = is_sed ? word.find_first_not_of("-nErsuz") == std::string_view::npos
                                   : word.starts_with("-F");
      if (!is_plain) return false;
    } else if (!std::exchange(has_script, true) && (!shell::is_known(word) || !is_harmless(word))) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool only_reads(const Invocation& invocation, Fields words) {
  const std::string& program = invocation.program;
  const std::string_view path = words.front().text;
  // A project's own `./test` is no program that we know.
  if (contains(path, '/') && !is_among(path.substr(0, path.rfind('/')),
                                       "/bin /usr/bin /usr/local/bin /opt/homebrew/bin")) {
    return false;
  }
  if (is_among(program, always_read_only)) return true;
  if (invocation.may_have_more_flags) return false;
  if (words.size() == 2 && words[1].text == "--version" && !contains(path, '/')) return true;
  if (program == "git") return git_only_reads(invocation);
  if (program == "gh") return gh_only_reads(invocation);
  if (is_among(program, "sed awk gawk")) return script_only_reads(invocation, words);
  if (is_among(program, "sh bash dash zsh"))
    return words.size() > 2 && is_among(words[1].text, "-c -lc -ec");
  return std::ranges::any_of(mostly_read_only, [&](const ReadOnlyRule& one) {
    return is_among(program, one.names) && !has_flag_among(invocation, one.writing_options) &&
           invocation.operands.size() <= one.max_operands;
  });
}

}  // namespace hubward::guard::programs
