// Follows a bash text without running anything, and tells a `Delegate` of each program that it
// could start. Every branch is taken, and what cannot be known stays unknown.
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
#include "protocols/shell/successes.hpp"
#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

inline constexpr std::size_t max_text_bytes = 512_KiB;
/// Of compound commands, functions, `eval`s and wrappers together.
inline constexpr std::size_t max_depth = 128;

enum class Uncertainty : std::uint8_t {
  unknown,     ///< Something that the text does not spell out decides what runs.
  unreadable,  ///< The text is malformed, or past a limit.
};

/// What lies outside the shell.
class Delegate {
 public:
  Delegate() = default;
  Delegate(const Delegate&) = delete;
  Delegate& operator=(const Delegate&) = delete;
  virtual ~Delegate() = default;

  /// A command, of at least one word, that is no function. It may be one of
  /// protocols/shell/builtins.hpp.
  virtual void run(Fields words) = 0;
  /// The path is absolute, but may be partly unknown.
  virtual void write_file(const Field& path, bool appends) = 0;
  /// A script file runs, or a command goes on in the background, so more may happen than is
  /// followed.
  virtual void run_script() {}
  virtual void run_in_background() {}
  /// The paths that a resolved glob stands for.
  virtual std::vector<std::string> expand_glob(const std::string& glob) { return {glob}; }
  /// What a file holds for a program that reads it as data.
  virtual std::string content_of(const std::string& path) = 0;
  /// Text reaches the terminal or a file.
  virtual void reveal(const Field& text) = 0;
  /// Whether the text names a program that must not be overlooked in a script that is too long to
  /// follow in full.
  virtual bool names_guarded_program(std::string_view text) = 0;
  virtual void doubt(Uncertainty kind, Span span, std::string_view reason) = 0;
};

/// A command's standard input.
struct Input {
  std::string text;
  /// The path, if it is a file that the text has not written.
  std::string file;
  Span span;
};

class Interpreter {
 public:
  Interpreter(std::string_view text, Delegate& world, std::string directory, Limits allowance);

  /// Follows the whole text.
  void follow();

  /// As `eval` does.
  void evaluate(const Field& code);
  /// As `source` does. A script that does not exist does nothing.
  void source(const Field& file);
  /// Takes the standard input for commands.
  void evaluate_input();
  /// Runs words that may name a function.
  void call(Fields words);
  /// Keeps code for the end of the present process.
  void trap(Field code) { traps_.push_back(std::move(code)); }

  /// Runs `work` as another process would.
  void in_child(const std::function<void()>& work);
  /// Runs `work` one level deeper, unless that is too deep.
  void nested(const std::function<void()>& work);
  std::string capture(const std::function<void()>& work);
  /// The text or the file's name that stands in its place.
  std::string substitute(const Substitution& substitution);

  [[nodiscard]] Input& input() { return input_; }
  void print(std::string_view text);
  /// dash's and zsh's `echo` reads escapes unasked, and bash's does not. Where that can matter, the
  /// whole text is followed both ways.
  bool echo_reads_escapes() {
    return output_ != nullptr && script().empty() && dialects_.pick("echo", 2) == 1;
  }

  /// Absolute and plain, but perhaps partly unknown.
  std::string resolve(std::string_view path);
  std::string directory();
  void change_directory(std::string_view path);
  /// As `cd` does, which may fail.
  void try_to_enter(std::string_view path);
  /// As `mkdir` does, with or without `-p`.
  void make_folders(Fields paths, bool makes_parents);
  /// The path may be a glob.
  void note_removal(std::string_view path);
  void note_return();
  /// As data: what the text has written to it, and otherwise unknown.
  std::string read_file(std::string_view path);
  /// From disk, with what the text has written to it. `path` is resolved. Empty if there is no
  /// such file, or if it is too long.
  std::optional<std::string> read_whole_file(const std::string& path, std::size_t limit);
  /// Enough of it to tell what kind of program it is.
  std::optional<std::string> start_of_file(const std::string& path);
  void write_file(const Field& path, const std::string& text, bool appends);
  /// Remembers what a file holds from now on, and tells the world nothing. `path` is resolved.
  void note_content(const std::string& path, const std::string& text, bool appends);

  void cannot_know(Span span, std::string_view reason) {
    world_.doubt(Uncertainty::unknown, span, reason);
  }
  void cannot_read(Span span, std::string_view reason) {
    world_.doubt(Uncertainty::unreadable, span, reason);
  }

  /// Names this run of the present command, so that a later one can ask whether it has succeeded.
  CommandId watch_command() { return successes_.watch(command_); }
  /// Whether the present command runs only if that one has succeeded.
  [[nodiscard]] bool has_succeeded(CommandId id) const { return successes_.has_succeeded(id); }
  /// Whether the present command may be skipped.
  [[nodiscard]] bool is_conditional() const { return is_conditional_; }
  /// Whether the present command is followed a second time, for a loop of unknown length.
  [[nodiscard]] bool is_repeating() const { return is_repeating_; }

  /// The outermost text, which spans point into.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// The script file that the present command stands in, or "".
  [[nodiscard]] const std::string& script() const { return source_.script; }
  /// Where a stretch of the present text is in the outermost one.
  [[nodiscard]] Span place(Span span) const;
  std::string separators();
  [[nodiscard]] Scope& scope() { return scope_; }
  [[nodiscard]] Budget& budget() { return budget_; }
  [[nodiscard]] Delegate& world() { return world_; }

 private:
  /// Where the text being followed comes from.
  struct Source {
    Span span;
    /// Whether it stands there letter for letter, so that its words can be pointed at.
    bool is_verbatim = false;
    std::string script;
  };

  struct DefinedFunction {
    std::shared_ptr<const Command> body;
    Source source;
    /// The arguments of its calls that are under way.
    std::vector<std::vector<std::string>> calls;
    /// What `matters` has found for its body.
    std::optional<bool> matters;
  };

  struct WrittenFile {
    std::string text;
    /// Whether the text follows what is on disk.
    bool is_appended = false;
  };

  /// The directories that the shell may be in, sorted.
  using Directories = std::vector<std::string>;

  /// Where the shell is after a command, by that command's status.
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
  Outcome run_in_turn(const Statement& statement);
  Outcome run(const Statement& statement);
  void assume_what_follows(std::span<const Pipeline> chain, Successes::Mark start);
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
  void run(const Simple& simple, const Command& command);
  void run_alias(Fields words);
  void call(DefinedFunction& function, Fields words);

  DefinedFunction* find_function(std::string_view name);

  // directories.cpp
  Directories directories();
  /// Does nothing if there are none.
  void move_to(const Directories& places);
  static void merge(Directories& into, const Directories& more);
  bool is_folder(const std::string& path);
  std::string pick_folder(std::string glob);
  /// Runs work that `return` may leave.
  void until_return(const std::function<void()>& work);
  /// Whether nothing after it runs, as after `exit`.
  bool leaves(const Script& script, bool is_in_callee = false);
  bool leaves(const Pipeline& pipeline, bool is_in_callee = false);

  // scripts.cpp
  void source_script(const Field& path);
  std::string script_text(const std::string& path);
  /// Returns the part that has not been followed.
  std::string_view run_script(std::string_view code);
  /// Whether it may start a guarded program, or change where a later one runs.
  bool matters(const Script& script);
  bool matters(const Statement& statement);
  bool matters(const Command& command);
  bool matters(const Simple& simple);
  bool matters(const Word& word);

  // files.cpp
  void redirected(const Command& command, const std::function<void()>& work);
  Input input_from(const Field& file);

  std::string_view text_;
  Delegate& world_;
  Budget budget_;
  Scope scope_{budget_};

  BranchEnumerator dialects_;
  Source source_;
  const Command* command_ = nullptr;
  Span command_span_;
  Successes successes_;
  std::size_t depth_ = 0;
  bool is_conditional_ = false;
  bool is_repeating_ = false;
  /// Whether something tests the present command's status, so that `set -e` does not apply.
  bool is_tested_ = false;
  std::string starting_directory_;
  /// Where the shell is if the present pipeline fails. Most fail where they would have succeeded,
  /// and leave this unset.
  std::optional<Directories> failed_in_;
  /// Where the present function or sourced script has returned. Null outside of them.
  Directories* returned_in_ = nullptr;
  std::vector<FolderChange> folder_changes_;
  Input input_;
  /// Null for the terminal.
  std::string* output_ = nullptr;
  std::map<const Command*, std::size_t> function_numbers_;
  std::vector<std::unique_ptr<DefinedFunction>> functions_;
  std::vector<Field> traps_;
  std::map<std::string, WrittenFile> files_;
  std::map<std::string, std::optional<std::string>> file_starts_;
  std::vector<std::string> open_scripts_;
  std::vector<std::string> open_aliases_;
};

}  // namespace hubward::shell
