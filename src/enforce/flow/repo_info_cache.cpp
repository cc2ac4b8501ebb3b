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

bool is_repository_name(std::string_view place) {
  return !place.starts_with('/') && std::ranges::count(place, '/') == 1;
}

std::string RepoInfoCache::key_of(std::string_view place) const {
  if (place.empty() || place.starts_with('/')) return std::string(place);
  return lowered(std::ranges::count(place, '/') > 1 ? std::string(place)
                                                    : fmt::format("{}/{}", host_, place));
}

std::optional<RepoInfo> RepoInfoCache::recall(std::string_view name) const {
  const std::string value =
      storage_.store.quick().get(repository_table, key_of(name), storage_.now()).value_or("");
  if (value.empty()) return std::nullopt;
  const Json record = parsed(value);
  // The entry may come from a process that has a different configured host.
  const std::string host(is_repository_name(name) ? "" : name.substr(0, name.find('/') + 1));
  return RepoInfo{.name = host + text_at(record, "name"),
                  .visibility = policy::named<policy::Visibility>(string_at(record, "visibility"))
                                    .value_or(policy::Visibility::unknown),
                  .id = integer_at(record, "id").value_or(0),
                  .keeper = text_at(record, "keeper"),
                  .default_branch = text_at(record, "default_branch"),
                  .can_push = member(record, "can_push") == true,
                  .learnt = time_at(record, "learnt")};
}

bool RepoInfoCache::is_recent(const RepoInfo& repository) const {
  return storage_.now() - repository.learnt < std::chrono::days(1);
}

void RepoInfoCache::learn(std::string_view name, const RepoInfo& repository) const {
  const store::Time now = storage_.now();
  const std::string value = to_text({{"name", repository.name},
                                     {"visibility", policy::name_of(repository.visibility)},
                                     {"id", repository.id},
                                     {"keeper", repository.keeper},
                                     {"default_branch", repository.default_branch},
                                     {"can_push", repository.can_push},
                                     {"learnt", in_seconds(now)}});
  // An entry that cannot be stored is simply fetched again.
  std::ignore = storage_.store.quick().put(repository_table,
                                           {key_of(name), value, now + repository_lifetime}, now);
  if (!equal_ignoring_case(name, repository.name)) learn(repository.name, repository);
}

std::optional<bool> RepoInfoCache::recall_pusher(std::string_view repository,
                                                 std::string_view login) const {
  const std::string key = fmt::format("{} {}", key_of(repository), lowered(login));
  return parse_boolean(storage_.store.get(pusher_table, key, storage_.now()).value_or(""));
}

void RepoInfoCache::learn_pusher(std::string_view repository, std::string_view login, bool can_push,
                                 store::Time expiry) const {
  const std::string key = fmt::format("{} {}", key_of(repository), lowered(login));
  std::ignore =
      storage_.store.put(pusher_table, {key, fmt::to_string(can_push), expiry}, storage_.now());
}

policy::Audience RepoInfoCache::audience_of(std::string_view place, const Lookup& look_up,
                                            policy::Visibility stated) const {
  const bool is_asked =
      stated == policy::Visibility::unknown && contains(place, '/') && !place.starts_with('/');
  const std::optional<RepoInfo> known = is_asked ? look_up(place) : std::nullopt;
  policy::Audience audience{.name = known ? known->name : std::string(place),
                            .visibility = known ? known->visibility : stated};
  audience.owner = audience.key = key_of(audience.name);
  if (!contains(place, '/') || place.starts_with('/')) return audience;
  audience.owner.resize(audience.owner.rfind('/'));
  if (known && !known->keeper.empty()) {
    audience.owner.replace(audience.owner.rfind('/') + 1, std::string::npos,
                           lowered(known->keeper));
  }
  return audience;
}

bool is_in_reach_now(std::string_view name, const policy::RepoFilter& reach,
                     const Lookup& look_up) {
  return reach.covers(name) && std::ranges::none_of(reach.denied, [&](const std::string& pattern) {
           if (!is_repository_name(name) || !policy::is_plain_name(pattern)) return false;
           const std::optional<RepoInfo> denied = look_up(pattern);
           return denied && equal_ignoring_case(denied->name, name);
         });
}

bool is_in_reach(std::string_view place, const policy::RepoFilter& reach, const Lookup& look_up) {
  if (!reach.is_limited()) return true;
  if (!reach.covers(place)) return false;
  const std::optional<RepoInfo> known = is_repository_name(place) ? look_up(place) : std::nullopt;
  return is_in_reach_now(known ? known->name : place, reach, look_up);
}

}  // namespace hubward::enforce
