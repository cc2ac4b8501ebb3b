// GraphQL names most targets by opaque node ids. The gateway looks them up before it classifies.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace hubward::classify {

struct Node {
  /// This is GraphQL's name for the type, such as "PullRequest".
  std::string type;
  /// The node belongs to this repository, or to none if it is "".
  std::string repository;
  /// An issue, a pull request and a discussion have a number.
  std::int64_t number = 0;
  /// This is a ref's full name, or the name of a pull request's base.
  std::string ref;
};

/// An id that GitHub does not know has no entry.
using Nodes = std::map<std::string, Node, std::less<>>;

/// Lists the values of the arguments, at any depth, whose names say that they are ids.
std::vector<std::string> ids_in(const Json& arguments);

}  // namespace hubward::classify
