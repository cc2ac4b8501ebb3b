#include "enforce/agent_activity.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view branch_table = "branches";
constexpr std::string_view directory_table = "directories";
constexpr std::string_view head_table = "heads";

std::string key_within(std::string_view repository, std::string_view name) {
  consume_prefix(name, "refs/heads/");
  return fmt::format("{} {}", lowered(repository), name);
}

}  // namespace

void AgentActivity::put(std::string_view table, std::string key, std::string value,
                        std::chrono::seconds lifetime) const {
  const store::Time now = storage_.now();
  std::ignore = storage_.store.fast_store().put(
      table, {std::move(key), std::move(value), now + lifetime}, now);
}

std::string AgentActivity::get(std::string_view table, std::string_view key) const {
  return storage_.store.fast_store().get(table, key, storage_.now()).value_or("");
}

void AgentActivity::note_new_branch(const Caller& caller, const policy::Action& creation) const {
  put(branch_table, key_within(creation.repository, creation.ref), caller.session_id(),
      std::chrono::days(30));
}

bool AgentActivity::has_created(std::span<const std::string> session_ids,
                                std::string_view repository, std::string_view branch) const {
  const std::string creator = get(branch_table, key_within(repository, branch));
  return !creator.empty() && std::ranges::count(session_ids, creator) > 0;
}

void AgentActivity::note_directory(const Caller& caller, const Path& directory) const {
  if (!caller.id.empty() && directory_of(caller) != directory)
    put(directory_table, caller.id, directory, std::chrono::days(7));
}

Path AgentActivity::directory_of(const Caller& caller) const {
  return get(directory_table, caller.id);
}

void AgentActivity::note_shown_head(const policy::Action& merge, const std::string& head) const {
  put(head_table, key_within(merge.repository, merge.item), head, std::chrono::days(1));
}

std::string AgentActivity::shown_head(const policy::Action& merge) const {
  return get(head_table, key_within(merge.repository, merge.item));
}

}  // namespace hubward::enforce
