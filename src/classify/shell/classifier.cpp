#include "classify/shell/classifier.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "classify/shell/classify.hpp"
#include "classify/shell/invocation.hpp"
#include "classify/shell/programs/programs.hpp"
#include "classify/shell/programs/read_only.hpp"
#include "classify/shell/sent_content.hpp"
#include "protocols/git/address.hpp"
#include "protocols/shell/builtins.hpp"
#include "protocols/shell/editing.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard {

using shell::Budget;
using shell::Override;
namespace unknown = shell::unknown;

namespace {

bool is_passed_over(const policy::Action& action) {
  return !action.script.empty() && (!action.doubt.empty() || action.effect == Effect::commit);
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

bool concerns_a_host(const policy::Action& action) {
  const bool is_commit = action.effect == Effect::commit || action.effect == Effect::commit_tree;
  return !is_passed_over(action) && !is_commit &&
         (policy::extent_of(action.effect) == policy::EffectScope::hosted ||
          !(action.repository.empty() || action.repository.starts_with('/')));
}

}  // namespace

policy::Actions classify_command(std::string_view text, const ClassifierInput& situation) {
  return Classifier(text, situation).read();
}

policy::Actions classify_edit(std::string_view path, const ClassifierInput& situation) {
  const Path home = situation.environment.first_of({"HOME"});
  const Path whole = consume_prefix(path, "~/") ? home / path : situation.directory / path;
  if (situation.footprint != nullptr) {
    situation.footprint->places.insert({situation.directory, whole});
    if (is_present(whole)) situation.footprint->discards.push_back({Loss::edit, whole});
  }
  for (const Path& spelling : {whole.lexically_normal(), whole}) {
    if (ProtectedPathMatcher(situation).covers(spelling, PathAccess::file)) {
      return {{.effect = Effect::tamper, .paths = {whole.lexically_normal()}}};
    }
  }
  return {};
}

bool is_dynamic(std::string_view word) { return !shell::is_known(word) || shell::is_glob(word); }

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

Classifier::Classifier(std::string_view text, const ClassifierInput& situation)
    : situation_(situation), shell_(text, *this, situation.directory, situation.allowance) {
  shell::Scope& scope = shell_.scope();
  for (const std::string_view name : {"HOME", "PATH", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}) {
    if (const auto value = situation.environment.find(name)) {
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

policy::Actions Classifier::read() && {
  shell_.follow();
  // A read-only program's words may have been mistaken for paths.
  if (situation_.footprint != nullptr && footprint_.writers() == 0)
    situation_.footprint->places.clear();
  std::erase_if(actions_, is_passed_over);
  if (const auto first = std::ranges::find_if(actions_, concerns_a_host); first != actions_.end()) {
    add_checkouts(first->words);
  }
  const policy::Actions& reads = other_checkouts_.reads();
  actions_.insert(actions_.begin(), reads.begin(), reads.end());
  return std::move(actions_);
}

void Classifier::add_checkouts(Span words) {
  work_in(git::find_git_folder(situation_.directory.lexically_normal()));
  for (const auto& [top, checkout] : checkouts_) {
    for (std::string& remote : git::remotes_on(host(), checkout)) {
      actions_.push_back({.effect = Effect::work_in,
                          .repository = std::move(remote),
                          .paths = {top},
                          .words = words});
    }
  }
}

void Classifier::work_in(const std::optional<git::GitFolder>& checkout) {
  if (!checkout) return;
  std::string_view top = (checkout->top.empty() ? checkout->own : checkout->top).native();
  if (top.size() > 1) consume_suffix(top, "/");
  checkouts_.emplace(top, *checkout);
}

bool Classifier::reaches_host(const std::function<void()>& work) {
  const std::size_t before = actions_.size();
  work();
  return std::ranges::any_of(std::span(actions_).subspan(before), concerns_a_host);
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
  const Override current(invocation_, std::make_shared<policy::Invocation>(describe(name, words)));
  const Override current_span(span_, whole.span);
  invocation_->is_repeated = shell_.is_repeating();
  for (const std::string_view watched : situation_.watched_variables) {
    if (!shell_.scope().is_changed(watched)) continue;
    invocation_->variables.emplace_back(watched, shell_.scope().exported(watched).value_or(""));
  }
  add(Effect::run, span_);
  if (shell_.script().empty() && shell_.scope().text(shell::slot::traces) == "on") reveal(whole);

  const bool is_path = contains(words.front().text, '/');
  const shell::Builtin builtin = shell::find_builtin(name);
  if (name == "wait" && words.size() == 1 && situation_.footprint != nullptr)
    situation_.footprint->runs_in_background = false;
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
    if (footprint_.footprint() != nullptr && !programs::only_reads(*invocation_, words)) {
      footprint_.may_write(!is_path &&
                           is_among(name, "git rm mv cp ln mkdir rmdir touch chmod truncate sed"));
      if (is_among(name, "setsid tmux screen at batch systemd-run")) run_in_background();
    }
  });
  add_indirect_content(*this, words, std::span(actions_).subspan(first_action));
  if (contents_.is_incomplete() && !was_incomplete) {
    doubt(shell::Uncertainty::unreadable, span_,
          "it sends more text than can be scanned for secrets");
  }
}

/// A path or one quoted word is a single program, which matters only if its arguments would matter
/// to git, gh, a shell or a wrapper. Any other unknown word may be a whole command.
void Classifier::run_unknown(Fields words) {
  constexpr std::string_view reason = "the program is known only when it runs";
  const Field& program = words.front();
  if (program.text == std::string{unknown::setup}) return;
  footprint_.may_write();
  const bool is_file = contains(program.text, '/') || shell::is_known(program.text) ||
                       program.text == std::string{unknown::datum};
  if (!is_file && (program.may_split || words.size() == 1)) {
    doubt(shell::Uncertainty::unknown, program.span, reason);
  }
  print_unknown();
  if (words.size() == 1) return;
  if (!supposition_.empty()) {
    doubt(shell::Uncertainty::unknown, program.span, reason);
    return;
  }
  std::string pattern(base_name(program.text));
  std::ranges::replace_if(pattern, shell::is_unknown, '*');
  suppose(reason, [&] {
    std::vector<Field> guess(words.begin(), words.end());
    for (const std::string_view name : {"git", "gh", "hubward", "sh", "bash", "command"}) {
      guess.front().text = name;
      if (shell::matches_glob(pattern, name)) start(guess);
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
  std::vector<Field> all = {{"sh"}};
  all.insert(all.end(), arguments.begin(), arguments.end());
  start_shell({arguments.empty() ? code.text : code.text + " \"$@\"", code.span}, all);
}

policy::Action& Classifier::add(Effect effect, Span words, Means means) {
  return actions_.emplace_back(
      policy::Action{.effect = effect,
                     .repository = std::string(repository_),
                     .means = means,
                     .invocation = invocation_,
                     .words = shell_.script().empty() ? words : shell_.place(words),
                     .script = shell_.script(),
                     .doubt = std::string(supposition_)});
}

void Classifier::concerning(std::string_view repository, const std::function<void()>& work) {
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

void Classifier::suspect(Effect effect, Span words, std::string_view reason, Means means) {
  add(effect, words, means).doubt = reason;
}

void Classifier::add_for_shell(Effect effect, Span words, std::string_view doubt) {
  policy::Action& action = add(effect, words);
  action.invocation = nullptr;
  if (!doubt.empty()) action.doubt = doubt;
}

void Classifier::doubt(shell::Uncertainty kind, Span span, std::string_view reason) {
  footprint_.may_write();
  if (memory_.is_in_quoted_word) return;
  if (kind == shell::Uncertainty::unknown) {
    add_for_shell(Effect::unknown, span, reason);
  } else if (supposition_.empty()) {
    add_for_shell(Effect::unreadable, span, reason);
  }
}

void Classifier::suppose(std::string_view reason, const std::function<void()>& work) {
  const Override current(supposition_, reason);
  shell_.capture(work);
}

void Classifier::change(const Field& path, PathAccess extent) {
  const std::size_t units =
      extent == PathAccess::name ? Budget::units_per_command : Budget::units_per_file;
  if (path.text.empty() || !shell_.budget().spend(units)) return;
  const std::string whole = shell_.resolve(path.text);
  if (extent != PathAccess::name) {
    memory_.changed_files.insert(whole);
    footprint_.may_write(true);
  }
  footprint_.name(path.text);
  if (protection_.covers(whole, extent)) {
    add(Effect::tamper, path.span).paths = {shell::shown(whole)};
  } else if (const std::string bare = without_unknown_affixes(whole);
             bare != whole && protection_.covers(bare, extent)) {
    suspect(Effect::tamper, path.span, "a variable or a substitution may be empty");
    actions_.back().paths = {bare};
  }
}

void Classifier::run_in_background() {
  if (situation_.footprint != nullptr) situation_.footprint->runs_in_background = true;
}

void Classifier::write_file(const Field& path, bool appends) {
  if (path.text.starts_with("/dev/") && !path.text.starts_with("/dev/shm/")) return;
  if (!appends && shell::is_known(path.text)) footprint_.discard(path.text, Loss::removal);
  const Override nobody(invocation_, nullptr);
  change(path, PathAccess::file);
}

std::vector<std::string> Classifier::expand_glob(const std::string& glob) {
  return FileSet{glob}.roots(shell_.budget());
}

std::string Classifier::content_of(const std::string& path) {
  take_from(path);
  return contents_.of(path);
}

std::string Classifier::content_of(const FileSet& files) {
  take_from(files.root);
  if (files.descends) {
    shell_.budget().lend([&] {
      other_checkouts_.take_from_below(files.root, shell_.place(span_), shell_.budget());
    });
  }
  return contents_.of(files);
}

void Classifier::take_from(const std::string& path) {
  if (path.starts_with("/dev/") || path.starts_with("/proc/")) return;
  const std::string_view known = shell::known_start(path);
  const FileSet place{
      std::string(known.size() == path.size() ? known : known.substr(0, known.rfind('/')))};
  const Span words = shell_.script().empty() ? span_ : shell_.place(span_);
  shell_.budget().lend([&] {
    for (const std::string& root : place.roots(shell_.budget())) {
      other_checkouts_.take_from(root, words, shell_.budget());
    }
  });
}

void Classifier::reveal(const Field& text) {
  const bool lists_token = contains(text.text, unknown::environment) && has_token_in_environment();
  if (lists_token || contains(text.text, unknown::secret)) {
    add_for_shell(Effect::reveal_token, text.span);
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

void Classifier::print_unknown() { shell_.print(std::string{unknown::text, '\n'}); }

std::optional<std::string> Classifier::variable(std::string_view name) {
  shell::Scope& scope = shell_.scope();
  if (scope.is_changed(name)) return scope.exported(name);
  if (scope.is_changed(shell::slot::cleared_environment)) return std::nullopt;
  const std::optional<std::string_view> inherited = situation_.environment.find(name);
  return inherited ? std::optional(std::string(*inherited)) : std::nullopt;
}

bool Classifier::has_token_in_environment() const {
  return !tokens_in(situation_.environment).empty();
}

bool Classifier::has_replaced(std::string_view variable) {
  if (!shell_.scope().is_changed(variable)) return false;
  const std::optional<std::string_view> ours = situation_.environment.find(variable);
  return !ours || shell_.scope().exported(variable) != ours;
}

std::optional<std::string> Classifier::read_small_file(std::string_view path) {
  return shell_.read_whole_file(shell_.resolve(path), 1_MiB);
}

}  // namespace hubward::guard
