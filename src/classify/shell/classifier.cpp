#include "classify/shell/classifier.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "classify/shell/classify.hpp"
#include "classify/shell/invocation.hpp"
#include "classify/shell/programs/programs.hpp"
#include "classify/shell/sent_content.hpp"
#include "protocols/git/address.hpp"
#include "protocols/shell/builtins.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard {

using shell::Budget;
using shell::Override;
namespace unknown = shell::unknown;

namespace {

bool is_ignored(const policy::Action& action) {
  return !action.script.empty() && (!action.uncertainty.empty() || action.effect == Effect::commit);
}

/// Returns the path as if unknown parts beside known text were empty, as in `config.toml$SUFFIX`.
std::string without_unknown_affixes(const std::string& path) {
  if (shell::is_known(path)) return path;
  std::string bare;
  for (const std::string_view part : split(path, '/')) {
    std::string name(part);
    if (!std::ranges::all_of(part, shell::is_unknown)) std::erase_if(name, shell::is_unknown);
    // `.$NAME` and `*$ENDING` are not meant for the whole folder.
    bare.append("/").append(is_among(name, ". ..") || shell::is_glob(name) ? part : name);
  }
  return bare;
}

bool concerns_github(const policy::Action& action) {
  const bool is_commit = action.effect == Effect::commit || action.effect == Effect::commit_tree;
  return !is_ignored(action) && !is_commit &&
         (policy::scope_of(action.effect) == policy::EffectScope::hosted ||
          !(action.repository.empty() || action.repository.starts_with('/')));
}

}  // namespace

policy::Actions classify_command(std::string_view text, const ClassifierInput& input) {
  return Classifier(text, input).collect_actions();
}

policy::Actions classify_edit(std::string_view path, const ClassifierInput& input) {
  const Path home = input.environment.first_of({"HOME"});
  const Path whole = consume_prefix(path, "~/") ? home / path : input.directory / path;
  if (input.footprint != nullptr) {
    input.footprint->paths.insert({input.directory, whole});
    if (is_present(whole)) input.footprint->discards.push_back({Loss::edit, whole});
  }
  for (const Path& spelling : {whole.lexically_normal(), whole}) {
    if (ProtectedPathMatcher(input).matches(spelling, PathAccess::file)) {
      return {{.effect = Effect::tamper, .paths = {whole.lexically_normal()}}};
    }
  }
  return {};
}

bool is_dynamic(std::string_view word) { return !shell::is_known(word) || shell::is_glob(word); }

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

Classifier::Classifier(std::string_view text, const ClassifierInput& input)
    : input_(input), shell_(text, *this, input.directory, input.limits) {
  shell::Scope& scope = shell_.scope();
  for (const std::string_view name : {"HOME", "PATH", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}) {
    if (const auto value = input.environment.find(name)) {
      scope.inherit(name, std::string(*value));
    }
  }
  for (const std::string_view name : secret_variables) scope.inherit(name, {unknown::secret});
  // The user chooses these programs, but only their kind matters, so typical values stand in.
  scope.inherit("SHELL", "/bin/sh");
  scope.inherit("BASH", "/bin/bash");
  scope.inherit("EDITOR", "vi");
  scope.inherit("VISUAL", "vi");
  scope.inherit("PAGER", "less");
}

policy::Actions Classifier::collect_actions() && {
  shell_.interpret();
  // A read-only program's words may have been mistaken for paths.
  if (input_.footprint != nullptr && footprint_.writer_count() == 0)
    input_.footprint->paths.clear();
  std::erase_if(actions_, is_ignored);
  if (const auto first = std::ranges::find_if(actions_, concerns_github); first != actions_.end()) {
    add_checkouts(first->span);
  }
  const policy::Actions& reads = other_checkouts_.reads();
  actions_.insert(actions_.begin(), reads.begin(), reads.end());
  return std::move(actions_);
}

void Classifier::add_checkouts(Span words) {
  note_checkout(git::find_git_folder(input_.directory.lexically_normal()));
  for (const auto& [top, checkout] : checkouts_) {
    for (std::string& remote : git::remotes_on(host(), checkout)) {
      actions_.push_back({.effect = Effect::work_in,
                          .repository = std::move(remote),
                          .paths = {top},
                          .span = words});
    }
  }
}

void Classifier::note_checkout(const std::optional<git::GitFolder>& checkout) {
  if (!checkout) return;
  std::string_view top = (checkout->top.empty() ? checkout->git_dir : checkout->top).native();
  if (top.size() > 1) consume_suffix(top, "/");
  checkouts_.emplace(top, *checkout);
}

bool Classifier::touches_github(const std::function<void()>& work) {
  const std::size_t before = actions_.size();
  work();
  return std::ranges::any_of(std::span(actions_).subspan(before), concerns_github);
}

void Classifier::run(Fields words) {
  const std::string& program = words.front().text;
  if (program.empty()) return;
  // macOS finds `Git` too.
  const std::string name = lowered(base_name(program));
  if (is_dynamic(name)) {
    run_unknown(words);
  } else {
    run_known(name, words);
  }
}

void Classifier::run_known(std::string_view name, Fields words) {
  const Field whole = shell::joined(words);
  if (!shell_.budget().spend(whole.text.size() + words.size() * Budget::units_per_word)) return;
  const Override current(invocation_,
                         std::make_shared<policy::Invocation>(make_invocation(name, words)));
  const Override current_span(span_, whole.span);
  invocation_->is_repeated = shell_.is_repeating();
  for (const std::string_view watched : input_.watched_variables) {
    if (!shell_.scope().is_changed(watched)) continue;
    invocation_->variables.emplace_back(watched, shell_.scope().exported(watched).value_or(""));
  }
  add(Effect::run, span_);
  if (shell_.script().empty() && shell_.scope().text(shell::pseudo::traces) == "on")
    check_output(whole);

  const bool is_path = contains(words.front().text, '/');
  const shell::Builtin builtin = shell::find_builtin(name);
  if (name == "wait" && words.size() == 1 && input_.footprint != nullptr)
    input_.footprint->runs_in_background = false;
  if (builtin != nullptr && !is_path) {
    builtin(shell_, words);
    return;
  }
  const std::size_t first_action = actions_.size();
  const bool was_incomplete = contents_.is_incomplete();
  shell_.in_child([&] {
    const programs::Handler handler = programs::find_handler(name);
    if (is_path || handler == nullptr) programs::script_file(*this, words);
    if (builtin != nullptr) {
      builtin(shell_, words);
    } else {
      (handler != nullptr ? handler : programs::unknown_program)(*this, words);
    }
    // What these programs write shows in the command, or is in the checkout already.
    if (builtin == nullptr &&
        !is_among(name, "git gh rm mv cp ln mkdir rmdir touch chmod sed tee") &&
        !programs::only_reads(*invocation_, words))
      state_.has_run_unknown_writer = true;
    if (is_among(name, "env printenv set export declare typeset") && words.size() <= 2)
      environment_lister_ = span_;
    if (footprint_.footprint() != nullptr && !programs::only_reads(*invocation_, words)) {
      footprint_.may_write(!is_path &&
                           is_among(name, "git rm mv cp ln mkdir rmdir touch chmod truncate sed"));
      if (is_among(name, "setsid tmux screen at batch systemd-run")) note_background();
    }
  });
  add_indirect_content(*this, words, std::span(actions_).subspan(first_action));
  if (contents_.is_incomplete() && !was_incomplete) {
    shell_.report_unreadable(span_, "it sends more text than can be scanned for secrets");
  }
}

/// By custom such a variable names one program, as in `$PYTHON -m pytest`.
bool Classifier::is_toolchain_variable(const Field& word) {
  std::string_view name = word.span.in(shell_.text());
  if (!consume_prefix(name, "$") || consume_prefix(name, "{") != consume_suffix(name, "}"))
    return false;
  return is_among(name,
                  "PYTHON PYTHON3 PY PIP PYTEST NODE NPM YARN CARGO RUSTC GO JAVA MVN RUBY PERL "
                  "PHP CC CXX LD AR MAKE CMAKE") &&
         !contains(shell_.text(), fmt::format("{}=", name)) &&
         !shell_.scope().variables().all().contains(std::string(name));
}

/// A path or one quoted word is a single program, which matters only if its arguments would matter
/// to git, gh, a shell or a wrapper. Any other unknown word may be a whole command.
void Classifier::run_unknown(Fields words) {
  constexpr std::string_view reason = "the program is known only when it runs";
  const Field& program = words.front();
  if (program.text == std::string{unknown::init_code}) return;
  footprint_.may_write();
  state_.has_run_unknown_writer = true;
  const bool is_file = contains(program.text, '/') || shell::is_known(program.text) ||
                       program.text == std::string{unknown::data} || is_toolchain_variable(program);
  if (!is_file && (program.may_split || words.size() == 1)) {
    shell_.report_unknown(program.span, reason);
  }
  print_unknown();
  if (words.size() == 1) return;
  if (!guess_reason_.empty()) {
    shell_.report_unknown(program.span, reason);
    return;
  }
  const std::string pattern = shell::as_glob(base_name(program.text));
  as_possible(reason, [&] {
    for (const std::string_view name : {"git", "gh", "hubward", "sh", "bash", "command"}) {
      if (shell::matches_glob(pattern, name)) start(shell::with_program(words, name));
    }
  });
}

void Classifier::start(Fields words) {
  if (!words.empty()) shell_.in_child([&] { run(words); });
}

void Classifier::start_shell(const Field& code, Fields arguments) {
  shell_.in_child([&] {
    programs::begin_shell(*this, arguments);
    shell_.evaluate(code);
  });
}

void Classifier::start_shell_with(const Field& code, Fields arguments) {
  start_shell({arguments.empty() ? code.text : code.text + " \"$@\"", code.span},
              shell::followed_by({{"sh"}}, arguments));
}

policy::Action& Classifier::add(Effect effect, Span words, Means means) {
  return actions_.emplace_back(
      policy::Action{.effect = effect,
                     .repository = std::string(repository_),
                     .means = means,
                     .invocation = invocation_,
                     .span = shell_.script().empty() ? words : shell_.outer_span(words),
                     .script = shell_.script(),
                     .uncertainty = std::string(guess_reason_)});
}

void Classifier::with_repo(std::string_view repository, const std::function<void()>& work) {
  const Override current(repository_, repository);
  work();
}

void Classifier::add_read(std::string_view repository, Span words, Means means,
                          policy::Visibility visibility) {
  if (repository.starts_with('/') || std::ranges::count(repository, '/') > 1) return;
  policy::Action& read = add(Effect::read, words, means);
  read.repository = repository;
  read.visibility = visibility;
}

void Classifier::add_possible(Effect effect, Span words, std::string_view reason, Means means) {
  add(effect, words, means).uncertainty = reason;
}

void Classifier::add_for_shell(Effect effect, Span words, std::string_view uncertainty) {
  policy::Action& action = add(effect, words);
  action.invocation = nullptr;
  if (!uncertainty.empty()) action.uncertainty = uncertainty;
}

void Classifier::report_uncertainty(shell::Uncertainty kind, Span span, std::string_view reason) {
  footprint_.may_write();
  if (state_.is_in_quoted_word) return;
  if (kind == shell::Uncertainty::unknown) {
    add_for_shell(Effect::unknown, span, reason);
  } else if (guess_reason_.empty()) {
    add_for_shell(Effect::unreadable, span, reason);
  }
}

void Classifier::as_possible(std::string_view reason, const std::function<void()>& work) {
  const Override current(guess_reason_, reason);
  shell_.capture(work);
}

void Classifier::note_write(const Field& path, PathAccess access) {
  const std::size_t units =
      access == PathAccess::name ? Budget::units_per_command : Budget::units_per_file;
  if (path.text.empty() || !shell_.budget().spend(units)) return;
  const std::string whole = shell_.resolve(path.text);
  if (access != PathAccess::name) {
    state_.changed_files.insert(whole);
    footprint_.may_write(true);
  }
  footprint_.add_path(path.text);
  if (protected_paths_.matches(whole, access)) {
    add(Effect::tamper, path.span).paths = {shell::for_display(whole)};
  } else if (const std::string bare = without_unknown_affixes(whole);
             bare != whole && protected_paths_.matches(bare, access)) {
    add_possible(Effect::tamper, path.span, "a variable or a substitution may be empty");
    actions_.back().paths = {bare};
  }
}

void Classifier::note_background() {
  if (input_.footprint != nullptr) input_.footprint->runs_in_background = true;
}

void Classifier::write_file(const Field& path, bool appends) {
  if (path.text.starts_with("/dev/") && !path.text.starts_with("/dev/shm/")) return;
  if (!appends && shell::is_known(path.text)) footprint_.discard(path.text, Loss::removal);
  const Override no_invocation(invocation_, nullptr);
  note_write(path, PathAccess::file);
}

std::vector<std::string> Classifier::expand_glob(const std::string& glob) {
  return FileSet{glob}.roots(shell_.budget());
}

std::string Classifier::content_of(const std::string& path) {
  note_read(path);
  return contents_.reference_to(path);
}

std::string Classifier::content_of(const FileSet& files) {
  note_read(files.root);
  if (files.recursive) {
    shell_.budget().run_capped([&] {
      other_checkouts_.note_read_below(files.root, shell_.outer_span(span_), shell_.budget());
    });
  }
  return contents_.reference_to(files);
}

void Classifier::note_read(const std::string& path) {
  if (path.starts_with("/dev/") || path.starts_with("/proc/")) return;
  const FileSet files{std::string(shell::known_components(path))};
  const Span words = shell_.script().empty() ? span_ : shell_.outer_span(span_);
  shell_.budget().run_capped([&] {
    for (const std::string& root : files.roots(shell_.budget())) {
      other_checkouts_.note_read(root, words, shell_.budget());
    }
  });
}

void Classifier::check_output(const Field& text) {
  const bool lists_token = contains(text.text, unknown::environment) && has_token_in_environment();
  if (lists_token || contains(text.text, unknown::secret)) {
    // In `env | sort`, it is `env` that the agent has to leave out.
    add_for_shell(Effect::reveal_token,
                  lists_token ? environment_lister_.value_or(text.span) : text.span);
  }
}

bool Classifier::names_guarded_program(std::string_view text) {
  if (contains(text, "://api.github.com/")) return true;
  for (const std::string_view name : {"git", "gh", "hubward"}) {
    for (std::size_t at = text.find(name); at != std::string_view::npos;
         at = text.find(name, at + 1)) {
      const std::string_view after = text.substr(at + name.size(), 1);
      const bool starts_word =
          at == 0 || is_space(text[at - 1]) || contains("/;&|(`'\"=", text[at - 1]);
      if (starts_word && (after.empty() || after == " " || after == "\t")) return true;
    }
  }
  return false;
}

void Classifier::print_unknown(char kind) { shell_.print(std::string{kind, '\n'}); }

std::optional<std::string> Classifier::variable(std::string_view name) {
  shell::Scope& scope = shell_.scope();
  if (scope.is_changed(name)) return scope.exported(name);
  if (scope.is_changed(shell::pseudo::cleared_environment)) return std::nullopt;
  const std::optional<std::string_view> inherited = input_.environment.find(name);
  return inherited ? std::optional(std::string(*inherited)) : std::nullopt;
}

bool Classifier::has_token_in_environment() const { return !tokens_in(input_.environment).empty(); }

bool Classifier::is_overridden(std::string_view variable) {
  if (!shell_.scope().is_changed(variable)) return false;
  const std::optional<std::string_view> ours = input_.environment.find(variable);
  return !ours || shell_.scope().exported(variable) != ours;
}

std::optional<std::string> Classifier::read_small_file(std::string_view path) {
  return shell_.read_whole_file(shell_.resolve(path), 1_MiB);
}

}  // namespace hubward::guard
