// What follows from some actions, given what is known of their repositories and of their caller.
// Each consequence is an action too, so that the same rules meet it at every door.
#pragma once

#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "enforce/atlas.hpp"
#include "enforce/labels.hpp"

namespace hubward::enforce {

struct Knowledge {
  const Atlas& atlas;
  const Lookup& look_up;
  const policy::Reach& reach;
  policy::Grouping grouping = policy::Grouping::by_owner;
  const Redactor& redactor;
};

/// Whether other people could see what the action does.
bool is_visible(const policy::Action& action);

/// The private sources that the actions read or work in. A tool counts what it does not know as
/// private; the hook, which cannot find out, leaves that alone.
std::vector<Source> sources_of(const policy::Actions& actions, const Knowledge& knowledge);

/// `sources` are all that the caller has read.
policy::Actions consequences_of(const policy::Actions& actions, const std::vector<Source>& sources,
                                const Knowledge& knowledge);

/// How many of hubward's marks around other people's text it holds.
std::size_t count_markers(std::string_view text);

}  // namespace hubward::enforce
