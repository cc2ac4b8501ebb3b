// Interprets bash text without running anything, and reports each program that it could start to a
// `Delegate`. Every branch is taken, and what cannot be known statically stays unknown.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "protocols/shell/budget.hpp"
#include "protocols/shell/field.hpp"
#include "protocols/shell/scope.hpp"
#include "protocols/shell/success_tracker.hpp"
#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

inline constexpr std::size_t max_text_bytes = 512_KiB;
/// Compound commands, functions, `eval`s and wrappers all count towards this limit.
inline constexpr std::size_t max_depth = 128;

enum class Uncertainty : std::uint8_t {
  unknown,     ///< What runs cannot be determined without running the text.
  unreadable,  ///< The text is malformed, or exceeds a limit.
};

/// The delegate models everything outside the shell.
class Delegate {
 public:
  Delegate() = default;
  Delegate(const Delegate&) = delete;
  Delegate& operator=(const Delegate&) = delete;
  virtual ~Delegate() = default;

  /// Receives each command that is not a function, including builtins (see builtins.hpp). `words`
  /// is never empty.
  virtual void run(Fields words) = 0;
  /// The path is absolute, but may be partly unknown.
  virtual void write_file(const Field& path, bool appends) = 0;
  /// These two report that a script file runs, or that a command continues in the background. More
  /// may then happen than the interpreter sees.
  virtual void note_script() {}
  virtual void note_background() {}
  /// Returns the paths that an absolute glob matches.
  virtual std::vector<std::string> expand_glob(const std::string& glob) { return {glob}; }
  /// Returns a file's content, for a program that reads it as data.
  virtual std::string content_of(const std::string& path) = 0;
  /// Receives text that reaches the terminal or a file.
  virtual void check_output(const Field& text) = 0;
  /// Returns whether `text` names a program that must not be missed in a script that is too long to
  /// interpret in full.
  virtual bool names_guarded_program(std::string_view text) = 0;
  virtual void report_uncertainty(Uncertainty kind, Span span, std::string_view reason) = 0;
};

/// This is a command's standard input.
struct Input {
  std::string text;
  /// The path is set if the input comes from a file rather than a stream.
  std::string file;
  Span span;
};

class Interpreter {
 public:
  Interpreter(std::string_view text, Delegate& delegate, std::string directory, Limits limits);

  void interpret();

  /// Interprets `code` as `eval` does.
  void evaluate(const Field& code);
  /// Interprets a file as `source` does. A missing file does nothing.
  void source(const Field& file);
  /// Interprets the standard input as commands.
  void evaluate_input();
  /// Runs a command whose first word may name a function.
  void call(Fields words);
  /// Registers code to run when the current process ends.
  void trap(Field code) { traps_.push_back(std::move(code)); }

  /// Runs `work` as a child process.
  void in_child(const std::function<void()>& work);
  /// Runs `work` one level deeper, or reports that the depth limit is exceeded.
  void nested(const std::function<void()>& work);
  std::string capture(const std::function<void()>& work);
  /// Returns the output of a command substitution, or the file name of a process substitution.
  std::string substitute(const Substitution& substitution);

  [[nodiscard]] Input& input() { return input_; }
  void print(std::string_view text);
  /// `echo` expands escapes by default in dash and zsh, but not in bash. Where that can matter, the
  /// whole text is interpreted both ways.
  bool echo_reads_escapes() {
    return output_ != nullptr && script().empty() && echo_dialects_.pick("echo", 2) == 1;
  }

  /// Returns an absolute, normalized path, which may be partly unknown.
  std::string resolve(std::string_view path);
  std::string directory();
  void change_directory(std::string_view path);
  /// Models `cd`, which may fail.
  void try_cd(std::string_view path);
  /// Models `mkdir`, with or without `-p`.
  void make_folders(Fields paths, bool makes_parents);
  /// The path may be a glob.
  void note_removal(std::string_view path);
  void note_return();
  /// Returns a file as data: what the shell text has written to it, or else unknown text.
  std::string read_file(std::string_view path);
  /// Reads a file from disk and applies the shell text's writes to it. `path` must be resolved.
  /// Returns nothing if the file is missing or too long.
  std::optional<std::string> read_whole_file(const std::string& path, std::size_t limit);
  /// Returns enough of a file to tell what kind of program it is.
  std::optional<std::string> start_of_file(const std::string& path);
  void write_file(const Field& path, const std::string& text, bool appends);
  /// Records a file's new content without telling the delegate. `path` must be resolved.
  void note_content(const std::string& path, const std::string& text, bool appends);

  void report_unknown(Span span, std::string_view reason) {
    delegate_.report_uncertainty(Uncertainty::unknown, span, reason);
  }
  void report_unreadable(Span span, std::string_view reason) {
    delegate_.report_uncertainty(Uncertainty::unreadable, span, reason);
  }

  /// Returns an id for this run of the current command, for later use with `has_succeeded`.
  CommandId track_command() { return successes_.track(command_); }
  /// Returns whether the current command runs only if the command `id` has succeeded.
  [[nodiscard]] bool has_succeeded(CommandId id) const { return successes_.has_succeeded(id); }
  /// Returns whether the current command may be skipped.
  [[nodiscard]] bool is_conditional() const { return is_conditional_; }
  /// Returns whether this is the second pass over a loop of unknown length.
  [[nodiscard]] bool is_repeating() const { return is_repeating_; }

  /// Returns the outermost text, which spans point into.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// Returns the script file that contains the current command, or "".
  [[nodiscard]] const std::string& script() const { return source_.script; }
  /// Maps a span of the text being interpreted to the outermost text.
  [[nodiscard]] Span outer_span(Span span) const;
  std::string separators();
  [[nodiscard]] Scope& scope() { return scope_; }
  [[nodiscard]] Budget& budget() { return budget_; }
  [[nodiscard]] Delegate& delegate() { return delegate_; }

 private:
  /// A source says where the text being interpreted comes from.
  struct Source {
    Span span;
    /// Verbatim text appears unchanged at `span`, so its words can have spans of their own.
    bool is_verbatim = false;
    std::string script;
  };

  struct DefinedFunction {
    std::shared_ptr<const Command> body;
    Source source;
    /// These are the arguments of each call in progress.
    std::vector<std::vector<std::string>> calls;
    /// This caches the result of `matters` for the body.
    std::optional<bool> matters;
  };

  struct WrittenFile {
    std::string text;
    /// Appended text follows the content that is on disk.
    bool is_appended = false;
  };

  /// This is the sorted set of directories that the shell may be in.
  using Directories = std::vector<std::string>;

  /// An outcome says where the shell may be after a command, for each exit status.
  struct Outcome {
    Directories succeeded;
    Directories failed;
  };

  struct FolderChange {
    std::string path;
    bool is_made = false;
  };

  // interpreter.cpp
  void run_text(std::string_view text, Source source);
  void run_from(Source source, const std::function<void()>& work);
  Outcome run(const Script& script);
  Outcome run_or_skip(const Statement& statement);
  Outcome run(const Statement& statement);
  void assume_successes(std::span<const Pipeline> chain, SuccessTracker::Mark start);
  Outcome run(const Pipeline& pipeline);
  void run_stages(const Pipeline& pipeline);
  void run(const Command& command);
  void in_subshell(const std::function<void()>& work);
  void run_traps(std::size_t first);

  // run_compound.cpp
  void run(const Group& group);
  void run(const If& choice);
  void run(const Loop& loop);
  void run(const For& loop);
  void run(const Case& choice);
  void run(const Test& test);
  void run(const Function& function);
  Outcome run_condition(const Script& condition);
  void conditionally(const std::function<void()>& work);
  void mark_as_uncertain(std::size_t start);

  // run_simple.cpp
  void run(const SimpleCommand& simple, const Command& command);
  void run_alias(Fields words);
  void call(DefinedFunction& function, Fields words);

  DefinedFunction* find_function(std::string_view name);

  // directories.cpp
  Directories directories();
  /// An empty set leaves the directory unchanged.
  void set_directories(const Directories& paths);
  static void merge(Directories& into, const Directories& more);
  bool is_folder(const std::string& path);
  std::string pick_folder(std::string glob);
  void run_until_return(const std::function<void()>& work);
  /// Returns whether control never reaches what follows, as after `exit`.
  bool always_exits(const Script& script, bool is_in_callee = false);
  bool always_exits(const Pipeline& pipeline, bool is_in_callee = false);

  // scripts.cpp
  void source_script(const Field& path);
  std::string script_text(const std::string& path);
  /// Returns the part of `code` that was not interpreted.
  std::string_view run_script(std::string_view code);
  /// Code matters if it may start a guarded program, or change the directory of a later one.
  template <typename Node>
  bool matters(const std::vector<Node>& nodes);
  bool matters(const Statement& statement);
  bool matters(const Command& command);
  bool matters(const SimpleCommand& simple);
  bool matters(const Word& word);

  // files.cpp
  void with_redirections(const Command& command, const std::function<void()>& work);
  Input input_from(const Field& file);

  std::string_view text_;
  Delegate& delegate_;
  Budget budget_;
  Scope scope_{budget_};

  BranchEnumerator echo_dialects_;
  Source source_;
  const Command* command_ = nullptr;
  Span command_span_;
  SuccessTracker successes_;
  std::size_t depth_ = 0;
  bool is_conditional_ = false;
  bool is_repeating_ = false;
  /// `set -e` does not apply while something tests the current command's status.
  bool is_tested_ = false;
  std::string starting_directory_;
  /// These are the shell's directories if the current pipeline fails. Most pipelines end in the
  /// same directory either way, and leave this unset.
  std::optional<Directories> failed_in_;
  /// This collects the directories at each `return`. It is null outside functions and scripts.
  Directories* returned_in_ = nullptr;
  std::vector<FolderChange> folder_changes_;
  Input input_;
  /// The output is null when it goes to the terminal.
  std::string* output_ = nullptr;
  std::map<const Command*, std::size_t> function_numbers_;
  std::vector<std::unique_ptr<DefinedFunction>> functions_;
  std::vector<Field> traps_;
  std::map<std::string, WrittenFile> files_;
  std::map<std::string, std::optional<std::string>> file_starts_;
  std::vector<std::string> active_scripts_;
  std::vector<std::string> active_aliases_;
};

}  // namespace hubward::shell
