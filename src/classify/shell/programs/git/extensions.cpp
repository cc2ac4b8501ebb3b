// The commands that git finds as programs named `git-NAME`.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classify/shell/programs/git/commands.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// These ship with some release of git, and have no row in commands.cpp.
constexpr std::string_view shipped_with_git =
    "add--interactive archimport backfill bugreport check-mailmap checkout--worker checkout-index "
    "citool column cvsexportcommit cvsimport cvsserver daemon diagnose diff-pairs difftool--helper "
    "env--helper fmt-merge-msg format-rev fsck-objects fsmonitor--daemon get-tar-commit-id gui "
    "gui--askpass gui--askyesno hook http-backend http-fetch imap-send index-pack init-db instaweb "
    "interpret-trailers last-modified mailinfo mailsplit maintenance merge-index "
    "merge-octopus merge-one-file merge-ours merge-recursive merge-recursive-ours "
    "merge-recursive-theirs merge-resolve merge-subtree mergetool mktag multi-pack-index p4 "
    "pack-objects pack-redundant patch-id pickaxe prune-packed quiltimport receive-pack refs repo "
    "request-pull send-email sh-i18n--envsubst shell show-index stripspace svn unpack-file "
    "unpack-objects update-server-info upload-archive upload-archive--writer upload-pack url-parse "
    "verify-pack web--browse whatchanged";

/// None of these moves a ref on a remote.
constexpr std::string_view harmless_extensions =
    "lfs absorb authors autofixup changelog chglog clang-format cliff count crypt delta effort "
    "fame graph imerge info open quick-stats recent restore-mtime revise root secret secrets sizer "
    "standup summary who";

bool starts_a_shell(std::string_view start) {
  std::string_view line = take_line(start);
  return consume_prefix(line, "#!") &&
         std::ranges::any_of(split(line, ' '), [](std::string_view word) {
           return is_among(base_name(word), "sh bash dash ash ksh zsh");
         });
}

/// git looks in its exec path, and then on PATH.
std::vector<std::string> folders_of_extensions(Classifier& classifier) {
  const std::string search_path = classifier.variable("PATH").value_or("");
  std::vector<std::string> folders;
  for (const std::string_view folder : split(search_path, ':')) folders.emplace_back(folder);
  if (std::optional<std::string> named = classifier.variable("GIT_EXEC_PATH")) {
    folders.insert(folders.begin(), *std::move(named));
    return folders;
  }
  for (const std::string_view folder : split(search_path, ':')) {
    if (!classifier.shell().budget().spend(shell::Budget::units_per_file)) break;
    std::error_code missing;
    const Path program = std::filesystem::canonical(Path(folder) / "git", missing);
    if (missing) continue;
    const Path prefix = program.parent_path().parent_path();
    folders.insert(folders.begin(), {prefix / "libexec/git-core", prefix / "lib/git-core"});
    break;
  }
  return folders;
}

}  // namespace

void run_extension(Classifier& classifier, Fields words) {
  const Field& name = words.front();
  if (is_among(name.text, shipped_with_git)) return;
  for (const std::string& folder : folders_of_extensions(classifier)) {
    const std::string path =
        classifier.shell().resolve(fmt::format("{}/git-{}", folder, name.text));
    const std::optional<std::string> start = classifier.shell().start_of_file(path);
    // A program may be executable without being readable.
    if (!start && !(shell::is_known(path) && is_present(path))) continue;
    if (start && starts_a_shell(without_byte_order_mark(*start))) {
      classifier.start(
          shell::followed_by({{"sh", name.span}, {path, name.span}}, words.subspan(1)));
    } else if (!is_among(name.text, harmless_extensions)) {
      classifier.shell().report_unknown(
          name.span, "it is an extension of git that hubward neither knows nor can read");
    }
    return;
  }
}

}  // namespace hubward::guard::programs
