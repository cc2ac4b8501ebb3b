#include "enforce/flow/repo_info_cache.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view repository_table = "repositories";
constexpr std::string_view pusher_table = "pushers";
/// Entries live this long because the hook has nothing newer to go by.
constexpr std::chrono::days repository_lifetime{90};

}  // namespace

bool is_repository_name(std::string_view target) {
  return !target.starts_with('/') && std::ranges::count(target, '/') == 1;
}

std::string RepoInfoCache::key_of(std::string_view target) const {
  if (target.empty() || target.starts_with('/')) return std::string(target);
  return lowered(std::ranges::count(target, '/') > 1 ? std::string(target)
                                                     : fmt::format("{}/{}", host_, target));
}

std::optional<RepoInfo> RepoInfoCache::get(std::string_view name) const {
  const std::string value =
      storage_.store.fast_store().get(repository_table, key_of(name), storage_.now()).value_or("");
  if (value.empty()) return std::nullopt;
  const Json record = parse_or_null(value);
  // The entry may come from a process that has a different configured host.
  const std::string host(is_repository_name(name) ? "" : name.substr(0, name.find('/') + 1));
  return RepoInfo{
      .name = host + text_at(record, "name"),
      .visibility = policy::from_name<policy::Visibility>(string_at(record, "visibility"))
                        .value_or(policy::Visibility::unknown),
      .id = integer_at(record, "id").value_or(0),
      .access_owner = text_at(record, "keeper"),
      .default_branch = text_at(record, "default_branch"),
      .can_push = member(record, "can_push") == true,
      .fetched_at = time_at(record, "learnt")};
}

bool RepoInfoCache::is_recent(const RepoInfo& repository) const {
  return storage_.now() - repository.fetched_at < std::chrono::days(1);
}

void RepoInfoCache::put(std::string_view name, const RepoInfo& repository) const {
  const store::Time now = storage_.now();
  const std::string value = to_text({{"name", repository.name},
                                     {"visibility", policy::name_of(repository.visibility)},
                                     {"id", repository.id},
                                     {"keeper", repository.access_owner},
                                     {"default_branch", repository.default_branch},
                                     {"can_push", repository.can_push},
                                     {"learnt", in_seconds(now)}});
  // An entry that cannot be stored is simply fetched again.
  std::ignore = storage_.store.fast_store().put(
      repository_table, {key_of(name), value, now + repository_lifetime}, now);
  if (!equal_ignoring_case(name, repository.name)) put(repository.name, repository);
}

std::optional<bool> RepoInfoCache::get_push_access(std::string_view repository,
                                                   std::string_view login) const {
  const std::string key = fmt::format("{} {}", key_of(repository), lowered(login));
  return parse_boolean(storage_.store.get(pusher_table, key, storage_.now()).value_or(""));
}

void RepoInfoCache::put_push_access(std::string_view repository, std::string_view login,
                                    bool can_push, store::Time expiry) const {
  const std::string key = fmt::format("{} {}", key_of(repository), lowered(login));
  std::ignore =
      storage_.store.put(pusher_table, {key, fmt::to_string(can_push), expiry}, storage_.now());
}

policy::Audience RepoInfoCache::audience_of(std::string_view target, const Lookup& look_up,
                                            policy::Visibility stated) const {
  const bool needs_lookup =
      stated == policy::Visibility::unknown && contains(target, '/') && !target.starts_with('/');
  const std::optional<RepoInfo> known = needs_lookup ? look_up(target) : std::nullopt;
  policy::Audience audience{.name = known ? known->name : std::string(target),
                            .visibility = known ? known->visibility : stated};
  audience.owner = audience.key = key_of(audience.name);
  if (!contains(target, '/') || target.starts_with('/')) return audience;
  audience.owner.resize(audience.owner.rfind('/'));
  if (known && !known->access_owner.empty()) {
    audience.owner.replace(audience.owner.rfind('/') + 1, std::string::npos,
                           lowered(known->access_owner));
  }
  return audience;
}

bool is_allowed_current_name(std::string_view name, const policy::RepoFilter& repo_filter,
                             const Lookup& look_up) {
  return repo_filter.allows(name) &&
         std::ranges::none_of(repo_filter.denied, [&](const std::string& pattern) {
           if (!is_repository_name(name) || !policy::is_literal_pattern(pattern)) return false;
           const std::optional<RepoInfo> denied = look_up(pattern);
           return denied && equal_ignoring_case(denied->name, name);
         });
}

bool is_allowed_repo(std::string_view target, const policy::RepoFilter& repo_filter,
                     const Lookup& look_up) {
  if (!repo_filter.is_limited()) return true;
  if (!repo_filter.allows(target)) return false;
  const std::optional<RepoInfo> known = is_repository_name(target) ? look_up(target) : std::nullopt;
  return is_allowed_current_name(known ? known->name : target, repo_filter, look_up);
}

}  // namespace hubward::enforce
