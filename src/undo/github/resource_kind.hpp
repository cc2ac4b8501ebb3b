// A resource kind is a kind of state on GitHub that an undo can restore. resources/ defines them.
//
// A state is a flat object of fields, or null if the resource does not exist. A missing field is
// null. Each member of a set is its own field, such as "label bug": true, so one comparison works
// for a title, a set of labels and the files of a commit.
//
// The journal stores kind names, addresses and states, so their formats must stay compatible.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocols/github/api.hpp"

namespace hubward::undo {

/// The two states contain only the fields that differ, unless the resource was created or deleted.
struct ResourceChange {
  Json address;
  Json before;
  Json after;

  [[nodiscard]] bool is_create_or_delete() const { return before.is_null() || after.is_null(); }
};

/// Looks up a field. Unlike `member`, this function accepts a name that contains slashes.
const Json& field_of(const Json& state, std::string_view name);

std::vector<std::string> differing_fields(const Json& one, const Json& other);

ResourceChange only_fields(const ResourceChange& change, const std::vector<std::string>& names);

struct ResourceKind {
  struct Fetched {
    /// GitHub's object is null, like the state, if the resource does not exist.
    Json object;
    Json state;
  };

  std::string_view name;
  /// Returns a phrase such as "the comment on o/r#4".
  std::string (*describe)(const Json& address) = nullptr;
  Result<Json> (*fetch)(const Json& address, const github::Api& api) = nullptr;
  Json (*state_of)(const Json& found) = nullptr;
  /// Restores `before`, given the object `found` that shows `after`. Returns GitHub's last reply.
  Result<Json> (*restore)(const ResourceChange& change, const Json& found,
                          const github::Api& api) = nullptr;

  /// Returns a clause on what `restore` could destroy beyond the state, or "" if it is safe.
  Result<std::string> (*restore_blocker)(const ResourceChange& change,
                                         const github::Api& api) = nullptr;
  /// Says what `restore` does, with `{}` for the resource. If empty, the fields are listed.
  std::string_view description;
  /// This takes the place of `description` where the action depends on the change or on `found`.
  std::string (*describe_restore)(const ResourceChange& change, const Json& found) = nullptr;
  /// If `restore` creates something, this is the path of its URL in the reply.
  std::string_view link_path;
  /// Returns a GitHub range such as `a...b` whose diff shows what the change did, or "".
  std::string (*range_of)(const ResourceChange& change) = nullptr;
  /// Returns the range from the change to what is there now, or "".
  std::string (*range_since)(const ResourceChange& change, const Json& found) = nullptr;
  /// For a new resource, the address keeps this under "baseline", for `restore_blocker`.
  Json (*baseline_of)(const Json& found) = nullptr;

  Result<Fetched> fetch_state(const Json& address, const github::Api& api) const;
};

}  // namespace hubward::undo
