#include "frontends/service/keys.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::service {
namespace {

constexpr std::string_view keys_table = "keys";
constexpr std::int64_t key_format = 1;
constexpr std::size_t max_key_name_length = 32;

bool is_key_name(std::string_view name) {
  return !name.empty() && name.size() <= max_key_name_length && is_alnum_or(name, "-") &&
         is_alphanumeric(name.front());
}

/// A later format may hold a limit that this one would overlook.
Result<Key> parse_key(std::string_view name, std::string_view stored) {
  const Json record = enforce::parse_or_null(stored);
  if (integer_at(record, "version") != key_format) {
    return fail(ErrorKind::refused, fmt::format("the key {} is stored in an unknown format", name),
                "Upgrade hubward.");
  }
  const auto names = [&](std::string_view list) {
    config::Names all;
    for (const Json& each : member(record, list)) all.push_back(enforce::text_at(each, ""));
    return all;
  };
  return Key{.name = std::string(name),
             .hash = enforce::text_at(record, "hash"),
             .repositories = names("repositories"),
             .toolsets = names("toolsets"),
             .tools = names("tools"),
             .read_only = member(record, "read_only") == true,
             .created = enforce::time_at(record, "made"),
             .expiry = enforce::time_at(record, "expiry")};
}

}  // namespace

Result<Secret> Keys::add(Key key) const {
  key.name = lowered(key.name);
  if (!is_key_name(key.name)) {
    return fail(ErrorKind::usage,
                fmt::format("a key's name has 1 to {} letters, digits and hyphens, unlike \"{}\"",
                            max_key_name_length, abridged(key.name)));
  }
  const store::Time now = storage_.now();
  Secret secret(fmt::format("{}{}_{}", key_prefix, key.name, random_hex<24>()));
  const Json record = {{"version", key_format},
                       {"hash", sha256_hex(secret.reveal())},
                       {"repositories", key.repositories},
                       {"toolsets", key.toolsets},
                       {"tools", key.tools},
                       {"read_only", key.read_only},
                       {"made", enforce::in_seconds(now)},
                       {"expiry", enforce::in_seconds(key.expiry)}};
  if (TRY(storage_.store.compare_and_swap(keys_table, "", {key.name, to_text(record), key.expiry},
                                          now)))
    return secret;
  return fail(ErrorKind::refused, fmt::format("there is a key {} already", key.name),
              fmt::format("Pick another name, or first run `hubward key revoke {}`.", key.name));
}

Result<std::vector<Key>> Keys::list() const {
  std::vector<Key> keys;
  for (const store::Record& record : TRY(storage_.store.list(keys_table, storage_.now()))) {
    keys.push_back(TRY(parse_key(record.key, record.value)));
  }
  return keys;
}

Result<> Keys::revoke(std::string_view name) const {
  const std::string plain = lowered(trim(name));
  if (TRY(storage_.store.get(keys_table, plain, storage_.now())).empty()) {
    return fail(ErrorKind::not_found, fmt::format("there is no key {}", abridged(name)),
                "`hubward key list` has their names.");
  }
  return storage_.store.put(keys_table, {plain}, storage_.now());
}

Result<std::optional<Key>> Keys::find(std::string_view presented) const {
  std::string_view rest = presented;
  const std::string_view name = consume_prefix(rest, key_prefix) ? take_until(rest, '_') : "";
  if (!is_key_name(name)) return std::nullopt;
  const std::string stored = TRY(storage_.store.get(keys_table, name, storage_.now()));
  if (stored.empty()) return std::nullopt;
  Key key = TRY(parse_key(name, stored));
  // The comparison's timing could leak the hash, but that reveals nothing about the key.
  return key.hash == sha256_hex(presented) ? std::optional(std::move(key)) : std::nullopt;
}

}  // namespace hubward::service
