// A kind of state on GitHub that an undo can put back. tools/resources has the table of them.
//
// A state is a flat object of fields, or null for a thing that is not there. A field that is left
// out is null. Each member of a set is a field of its own, such as "label bug": true, so the same
// comparison serves a title, a set of labels and the files of a commit.
//
// The journal keeps names, addresses and states, so their forms are a released format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocols/github/api.hpp"

namespace hubward::undo {

/// Unless the thing came or went, the two states hold only the fields that differ.
struct ResourceChange {
  Json address;
  Json before;
  Json after;

  [[nodiscard]] bool is_whole() const { return before.is_null() || after.is_null(); }
};

/// Unlike `member`, it takes a name that has slashes.
const Json& field_of(const Json& state, std::string_view name);

/// The names of the fields in which two states differ.
std::vector<std::string> differences(const Json& one, const Json& other);

/// `change` with only these of its fields.
ResourceChange narrowed(const ResourceChange& change, const std::vector<std::string>& names);

struct ResourceKind {
  struct Fetched {
    /// GitHub's object. Like the state, it is null if there is none.
    Json found;
    Json state;
  };

  std::string_view name;
  /// Such as "the comment on o/r#4".
  std::string (*called)(const Json& address) = nullptr;
  Result<Json> (*fetch)(const Json& address, const github::Api& api) = nullptr;
  Json (*state_in)(const Json& found) = nullptr;
  /// Goes from `after`, which `found` has just shown, to `before`. Gives GitHub's last reply.
  Result<Json> (*restore)(const ResourceChange& change, const Json& found,
                          const github::Api& api) = nullptr;

  /// If `restore` could cost more than the state shows: what, as a clause, or "".
  Result<std::string> (*obstacle)(const ResourceChange& change, const github::Api& api) = nullptr;
  /// What `restore` does, with `{}` for what it is called. By default its fields are listed.
  std::string_view wording;
  /// If `restore` makes something: where its reply has the address of that.
  std::string_view link_at;

  Result<Fetched> observe(const Json& address, const github::Api& api) const;
};

}  // namespace hubward::undo
