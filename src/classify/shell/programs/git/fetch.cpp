// The commands that read from another repository.
#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/git/history.hpp"
#include "classify/shell/programs/git/remotes.hpp"
#include "protocols/git/address.hpp"
#include "protocols/git/refspec.hpp"

namespace hubward::guard::programs {
namespace {

void add_remote_reads(const GitCall& call, const std::set<std::string>& names,
                      std::string_view relative = {}) {
  const Remotes remotes(call.classifier, call.settings);
  Repositories found;
  for (const std::string& name : names) found.merge(remotes.fetched_from(name, relative));
  for (const std::string& repository : found) add_repo_read(call, repository);
}

/// git tries these endings, in this order.
std::optional<git::GitFolder> checkout_at(const std::string& path) {
  for (const char* ending : {"/.git", "", ".git/.git", ".git"}) {
    const Path candidate = path + ending;
    std::optional<git::GitFolder> found = git::open_git_folder(candidate);
    if (!found) continue;
    found->top = candidate.filename() == ".git" ? candidate.parent_path() : candidate;
    return found;
  }
  return std::nullopt;
}

}  // namespace

void add_repo_read(const GitCall& call, const std::string& repository) {
  Classifier& classifier = call.classifier;
  classifier.add_read(repository, call.name_span);
  if (!repository.starts_with('/') ||
      !classifier.shell().budget().spend(shell::Budget::units_per_file)) {
    return;
  }
  const std::optional<git::GitFolder> checkout = checkout_at(repository);
  if (!checkout) return;
  for (std::string& remote : git::remotes_on(classifier.host(), *checkout)) {
    policy::Action& read = classifier.add(Effect::read, call.name_span);
    read.repository = std::move(remote);
    read.paths = {checkout->top};
  }
}

void note_fetch(const GitCall& call, const std::string& remote, Fields refspecs) {
  const History history = call.settings.history();
  RepositoryState& state = history.state();
  if (refspecs.empty()) {
    state.fetched.insert(shell::as_glob(tracking_ref(remote, "*")));
    state.merged.clear();
  }
  for (const Field& refspec : refspecs) {
    const std::string ref = tracking_ref(remote, git::Refspec::parse(refspec.text).source);
    state.fetched.insert(shell::as_glob(ref));
    state.merged.erase(ref);
  }
}

void add_remote_read(const GitCall& call, const std::string& remote) {
  add_remote_reads(call, {remote});
}

void git_fetch(const GitCall& call) {
  start_option_programs(call);
  const Arguments& arguments = call.arguments;
  if (arguments.has("get-url")) return;
  std::set<std::string> names;
  if (arguments.has("all")) {
    for (std::string& name : Remotes(call.classifier, call.settings).names()) {
      names.insert(std::move(name));
    }
  } else if (arguments.operands.empty()) {
    names = default_remotes(call.settings, Direction::fetch);
  }
  for (const Field& operand : arguments.operands) {
    names.insert(operand.text);
    names.merge(members_of_group(call.settings, operand.text));
    if (!arguments.has("multiple")) break;
  }
  add_remote_reads(call, names);

  if (!is_among(call.command, "fetch pull") || arguments.has("dry-run")) return;
  const Fields refspecs = arguments.has("multiple") ? Fields() : arguments.operands_from(1);
  for (const std::string& name : names) note_fetch(call, name, refspecs);
  if (call.command != "pull") return;
  std::vector<std::string> merged;
  for (const Field& refspec : refspecs) {
    const std::string_view source = git::Refspec::parse(refspec.text).source;
    merged.push_back(arguments.operand(0) == "." ? std::string(source)
                                                 : tracking_ref(arguments.operand(0), source));
  }
  join_histories(call, std::move(merged), arguments.has("squash"));
}

void git_archive(const GitCall& call) {
  start_option_programs(call);
  if (const Field* remote = call.arguments.value("remote")) add_remote_read(call, remote->text);
}

void git_submodule_add(const GitCall& call) {
  const Arguments inner =
      parse_arguments(call.arguments.operands_from(1),
                      "h,help b,branch= name= reference= depth= ref-format=", Dialect::gnu);
  const std::string address(inner.operand(0));
  if (inner.does_nothing) return;
  if (address.starts_with("../") || address.starts_with("./")) {
    add_remote_reads(call, default_remotes(call.settings, Direction::fetch), address);
  } else {
    add_remote_read(call, address);
  }
}

}  // namespace hubward::guard::programs
