#pragma once

#include "classify/shell/options.hpp"
#include "support/reading.hpp"

namespace hubward::guard {

struct GuardRoom : ReadingRoom {
  /// Leaves out the ordinary effects, which no rule holds.
  [[nodiscard]] std::string effects(std::string_view command) const {
    policy::Actions actions = read(command);
    std::erase_if(actions, [](const policy::Action& action) {
      return is_among(effects_of({{.effect = action.effect}}),
                      "read work_in create_issue edit_issue comment react create_pull_request "
                      "edit_pull_request review create_branch write_files "
                      "create_repository fork change");
    });
    return effects_of(actions);
  }
};

}  // namespace hubward::guard
