// A broker identifies its agents by keys, of which it stores only the hashes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/config/settings.hpp"
#include "base/secret.hpp"
#include "enforce/caller.hpp"
#include "enforce/storage.hpp"

namespace hubward::service {

/// A key is `hwk_NAME_SECRET`.
inline constexpr std::string_view key_prefix = "hwk_";

struct Key {
  std::string name;
  std::string hash;
  /// Each list narrows what the server allows, unless it is empty.
  config::Names repositories;
  config::Names toolsets;
  config::Names tools;
  bool read_only = false;
  store::Time created;
  store::Time expiry = store::never;

  /// Labels are stored under the key's name, so a new key for the same agent does not clear them.
  [[nodiscard]] enforce::Caller caller() const {
    return enforce::Caller::remote("key-" + name, "key-" + name);
  }
};

class Keys {
 public:
  explicit Keys(enforce::Storage storage) : storage_(std::move(storage)) {}

  /// Returns the key's secret, which cannot be retrieved later.
  Result<Secret> add(Key key) const;
  /// Returns the keys that have not expired, sorted by name.
  Result<std::vector<Key>> list() const;
  Result<> revoke(std::string_view name) const;
  /// Returns nullopt if the key is wrong, revoked or expired.
  Result<std::optional<Key>> find(std::string_view presented) const;

 private:
  enforce::Storage storage_;
};

}  // namespace hubward::service
