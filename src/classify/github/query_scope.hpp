// From any repository a GraphQL query can go on to any other. These functions tell whether it does,
// by lists of the fields that are known not to.
#pragma once

#include "protocols/graphql/document.hpp"

namespace hubward::classify {

/// A field's selections are on something inside a repository that was judged, or outside of all.
enum class Position : std::uint8_t { inside, outside };

/// Returns whether the selections of `field` read only that repository, and no more of anything
/// else than what identifies it.
bool stays_in_scope(const graphql::Selection& field, Position position,
                    const graphql::Document& document);

}  // namespace hubward::classify
