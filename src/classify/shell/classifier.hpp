// Turns the programs that shell text would start into actions. The logic for each program is in its
// handler, under programs/.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "classify/shell/file_contents.hpp"
#include "classify/shell/footprint_finder.hpp"
#include "classify/shell/input.hpp"
#include "classify/shell/options.hpp"
#include "classify/shell/other_checkouts.hpp"
#include "classify/shell/protected_paths.hpp"
#include "enforce/policy/action.hpp"
#include "protocols/git/config_file.hpp"
#include "protocols/shell/interpreter.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard {

using policy::Effect;
using policy::Means;

namespace programs {
struct RepositoryState;
}

// These are the usual reasons why an action is only possible.
inline constexpr std::string_view unknown_options = "its options are known only when it runs";
inline constexpr std::string_view unknown_git_command = "git's command is known only when it runs";
inline constexpr std::string_view unknown_git_setting =
    "one of git's settings is known only when it runs";

/// This holds what earlier commands of the shell text have changed for later ones.
struct ScriptState {
  /// These come from `git config`, which may or may not have run.
  std::vector<git::ConfigEntry> stored_git_settings;
  /// These come from `git -c`, and apply to the children of that git.
  std::vector<git::ConfigEntry> inline_git_settings;
  /// These are the checkouts that the text creates, keyed by top folder.
  std::map<std::string, git::GitFolder> new_checkouts;
  /// These come from `git remote` and `git clone`, keyed by the folder that holds `config`.
  std::map<std::string, std::vector<git::ConfigEntry>> remote_settings;
  /// These references stand for content that the current program takes as a body, but is unread.
  std::string unscanned_input;
  /// This is set while classifying a quoted argument that merely looks like a command.
  bool is_in_quoted_word = false;
  /// The key is the folder that holds `config`.
  std::map<std::string, std::shared_ptr<programs::RepositoryState>> repositories;
  /// These are the absolute paths that the text writes or removes.
  std::set<std::string> changed_files;
  /// A program has run that may have written any file.
  bool has_run_unknown_writer = false;
  bool is_in_git_helper = false;
  /// Inside `git submodule foreach`, this holds its directory and the submodule's placeholder path.
  std::pair<std::string, std::string> submodule_foreach;
  /// This is the most that `git add` or `git stash` has taken in, which a later discard also loses.
  Loss staged_loss = Loss::possible;
  std::multimap<std::string, std::string> gh_aliases;
};

class Classifier final : public shell::Delegate {
 public:
  Classifier(std::string_view text, const ClassifierInput& input);

  policy::Actions collect_actions() &&;

  void run(Fields words) override;
  /// Runs `words` as a child process.
  void start(Fields words);
  /// Runs `code` as `sh -c` does. `arguments` start with `$0`.
  void start_shell(const Field& code, Fields arguments = {});
  /// Runs `code` with `arguments` appended, as git runs an editor or an alias.
  void start_shell_with(const Field& code, Fields arguments);

  /// Adds an effect of the current program. The caller may fill in the action further.
  policy::Action& add(Effect effect, Span words, Means means = Means::command);
  /// Adds an effect that happens only for some values of an unknown word.
  void add_possible(Effect effect, Span words, std::string_view reason,
                    Means means = Means::command);
  void report_uncertainty(shell::Uncertainty kind, Span span, std::string_view reason) override;
  /// Marks every action that `work` adds as only possible.
  void as_possible(std::string_view reason, const std::function<void()>& work);

  [[nodiscard]] bool is_guessing() const { return !guess_reason_.empty(); }
  /// Sets `repository` on every action that `work` adds.
  void with_repo(std::string_view repository, const std::function<void()>& work);
  /// Adds a `read`, unless the repository is known not to be on the configured host.
  void add_read(std::string_view repository, Span words, Means means = Means::command,
                policy::Visibility visibility = policy::Visibility::unknown);
  /// Runs `work`, and returns whether it added an action that concerns a hosted repository.
  bool touches_github(const std::function<void()>& work);
  /// Records the checkout in which a program that touches GitHub runs.
  void note_checkout(const std::optional<git::GitFolder>& checkout);

  /// Records that the current program may change `path`, which need not be resolved.
  void note_write(const Field& path, PathAccess access);
  void write_file(const Field& path, bool appends) override;
  void note_script() override { footprint_.may_write(); }
  void note_background() override;
  std::vector<std::string> expand_glob(const std::string& glob) override;
  std::string content_of(const std::string& path) override;
  std::string content_of(const FileSet& files);
  /// Records that the current program copies or prints the resolved `path`, or what lies below it.
  void note_read(const std::string& path);
  void check_output(const Field& text) override;
  bool names_guarded_program(std::string_view text) override;
  /// Prints a line that is one placeholder.
  void print_unknown(char kind = shell::unknown::text);

  /// Returns the value that the current program sees: the shell text's, or else the agent's.
  std::optional<std::string> variable(std::string_view name);
  /// Returns whether the text has changed the variable, other than to the value that hubward has.
  bool is_overridden(std::string_view variable);
  [[nodiscard]] bool has_token_in_environment() const;
  /// Returns a small file with the shell text's writes applied, or nothing if there is none.
  std::optional<std::string> read_small_file(std::string_view path);

  [[nodiscard]] policy::Invocation& invocation() { return *invocation_; }
  /// Returns the span of all the current program's words.
  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] shell::Interpreter& shell() { return shell_; }
  [[nodiscard]] const ClassifierInput& input() const { return input_; }
  [[nodiscard]] std::string_view host() const { return input_.host; }
  [[nodiscard]] FootprintFinder& footprint() { return footprint_; }
  [[nodiscard]] FileContents& contents() { return contents_; }
  [[nodiscard]] ScriptState& state() { return state_; }

 private:
  void run_known(std::string_view name, Fields words);
  void run_unknown(Fields words);
  bool is_toolchain_variable(const Field& word);
  void add_for_shell(Effect effect, Span words, std::string_view uncertainty = {});
  void add_checkouts(Span words);

  const ClassifierInput& input_;
  ProtectedPathMatcher protected_paths_{input_};
  shell::Interpreter shell_;
  FileContents contents_{input_, shell_.budget()};
  OtherCheckouts other_checkouts_{input_};
  FootprintFinder footprint_{input_.footprint, shell_, input_.directory,
                             input_.environment.first_of({"HOME"})};
  ScriptState state_;
  policy::Actions actions_;
  std::shared_ptr<policy::Invocation> invocation_;
  Span span_;
  std::optional<Span> environment_lister_;
  std::string_view guess_reason_;
  std::string_view repository_;
  /// The key is the top folder.
  std::map<std::string, git::GitFolder> checkouts_;
};

/// Returns whether the word is known only at run time: it is partly unknown, or a glob.
bool is_dynamic(std::string_view word);

std::string_view base_name(std::string_view path);

}  // namespace hubward::guard
