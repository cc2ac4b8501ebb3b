#pragma once

#include "tools/api/shape.hpp"

namespace hubward::tools::governance {

/// A ruleset's rules have many forms, so its members are kept as GitHub gives them.
inline const api::Shape& ruleset_shape() {
  static const api::Shape rule = api::Shape{api::phrase("parameters?")}.keep_rest();
  static const api::Shape shape = api::Shape{
      api::phrase("name?"),
      api::phrase("parameters?"),
      api::phrase("conditions?"),
      {"rules?", rule}}.keep_rest();
  return shape;
}

/// Refuses a parameter that the type of rule does not have, since GitHub would ignore it.
Result<> check_rule(std::string_view type, const Json& parameters);

}  // namespace hubward::tools::governance
