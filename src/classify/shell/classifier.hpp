// Turns the programs that a shell text would start into actions. What is particular to a program
// is in its handler, under programs/.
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

namespace hubward::guard {

using policy::Effect;
using policy::Means;

namespace programs {
struct RepositoryMemory;
}

/// What earlier commands of the text have changed for later ones.
struct ScriptState {
  /// From `git config`, which may or may not have run.
  std::vector<git::ConfigEntry> stored_git_settings;
  /// From `git -c`, for the children of that git.
  std::vector<git::ConfigEntry> inline_git_settings;
  /// The checkouts that the text makes, by their tops.
  std::map<std::string, git::GitFolder> new_checkouts;
  /// From `git remote` and `git clone`, by the folder that holds `config`.
  std::map<std::string, std::vector<git::ConfigEntry>> remote_settings;
  /// References to what the present program has taken for a body, but could not see.
  std::string unscanned_input;
  /// Whether the present text is a word that only looks like a command.
  bool is_in_quoted_word = false;
  /// By the folder that holds `config`.
  std::map<std::string, std::shared_ptr<programs::RepositoryMemory>> repositories;
  /// Those that the text writes or removes, by their whole paths.
  std::set<std::string> changed_files;
  bool is_in_git_helper = false;
  /// Under `git submodule foreach`: where that runs, and what stands for each submodule's folder.
  std::pair<std::string, std::string> submodule_walk;
  /// The most that `git add` or `git stash` has taken, which a later discard then reaches too.
  Loss taken_into_git = Loss::possible;
  std::multimap<std::string, std::string> gh_aliases;
};

class Classifier final : public shell::Delegate {
 public:
  Classifier(std::string_view text, const ClassifierInput& situation);

  policy::Actions read() &&;

  void run(Fields words) override;
  /// Runs `words` as a child process.
  void start(Fields words);
  /// Runs `code` as `sh -c` does. `arguments` start with `$0`.
  void start_shell(const Field& code, Fields arguments = {});
  /// Runs `code` with `arguments` after it, as git runs an editor or an alias.
  void start_shell_with(const Field& code, Fields arguments);

  /// An effect of the present program. The action may be filled in further.
  policy::Action& add(Effect effect, Span words, Means means = Means::command);
  /// An effect that it has only if an unknown word falls a certain way.
  void suspect(Effect effect, Span words, std::string_view reason, Means means = Means::command);
  void doubt(shell::Uncertainty kind, Span span, std::string_view reason) override;
  /// Takes all that `work` finds for no more than a suspicion.
  void suppose(std::string_view reason, const std::function<void()>& work);

  [[nodiscard]] bool is_supposing() const { return !supposition_.empty(); }
  /// Gives `repository` to all that `work` finds.
  void concerning(std::string_view repository, const std::function<void()>& work);
  /// A `read`, unless the repository is known not to be on the configured host.
  void add_read(std::string_view repository, Span words, Means means = Means::command,
                policy::Visibility visibility = policy::Visibility::unknown);
  /// Runs `work`, and returns whether it found anything that concerns a hosted repository.
  bool reaches_host(const std::function<void()>& work);
  /// A program that does so runs in this checkout.
  void work_in(const std::optional<git::GitFolder>& checkout);

  /// The present program may change `path`, which is as it was typed.
  void change(const Field& path, PathAccess extent);
  void write_file(const Field& path, bool appends) override;
  void run_script() override { footprint_.may_write(); }
  void run_in_background() override;
  std::vector<std::string> expand_glob(const std::string& glob) override;
  std::string content_of(const std::string& path) override;
  std::string content_of(const FileSet& files);
  /// The present program copies or prints `path`, which is resolved, or what lies below it.
  void take_from(const std::string& path);
  void reveal(const Field& text) override;
  bool names_guarded_program(std::string_view text) override;
  void print_unknown();

  /// What the present program gets: the text's value, or else the host's.
  std::optional<std::string> variable(std::string_view name);
  /// Whether the text has touched it, other than to give it the value that the guard runs with.
  bool has_replaced(std::string_view variable);
  [[nodiscard]] bool has_token_in_environment() const;
  /// A small file, with what the text has written to it; empty if there is none.
  std::optional<std::string> read_small_file(std::string_view path);

  [[nodiscard]] policy::Invocation& invocation() { return *invocation_; }
  /// All the words of the present program.
  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] shell::Interpreter& shell() { return shell_; }
  [[nodiscard]] const Path& starting_directory() const { return situation_.directory; }
  [[nodiscard]] const ClassifierInput& situation() const { return situation_; }
  [[nodiscard]] std::string_view host() const { return situation_.host; }
  [[nodiscard]] FootprintFinder& footprint() { return footprint_; }
  [[nodiscard]] FileContents& contents() { return contents_; }
  [[nodiscard]] ScriptState& memory() { return memory_; }

 private:
  void run_known(std::string_view name, Fields words);
  void run_unknown(Fields words);
  void add_for_shell(Effect effect, Span words, std::string_view doubt = {});
  void add_checkouts(Span words);

  const ClassifierInput& situation_;
  ProtectedPathMatcher protection_{situation_};
  shell::Interpreter shell_;
  FileContents contents_{situation_, shell_.budget()};
  OtherCheckouts other_checkouts_{situation_};
  FootprintFinder footprint_{situation_.footprint, shell_, situation_.directory,
                             situation_.environment.first_of({"HOME"})};
  ScriptState memory_;
  policy::Actions actions_;
  std::shared_ptr<policy::Invocation> invocation_;
  Span span_;
  std::string_view supposition_;
  std::string_view repository_;
  /// By their tops.
  std::map<std::string, git::GitFolder> checkouts_;
};

/// Whether the text leaves open which word it is: it is partly unknown, or a glob.
bool is_dynamic(std::string_view word);

std::string_view base_name(std::string_view path);

}  // namespace hubward::guard
