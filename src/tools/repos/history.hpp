// Commits and releases, as the tools that read them show them.
#pragma once

#include "protocols/github/api.hpp"
#include "tools/api/reply.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::history {

/// It has `stats` and `files`, or `repository`, where GitHub gives them.
const api::Shape& commit();

/// With all that GitHub says of it.
const api::Shape& whole_release();

/// The release at `route`, in that shape.
Result<api::Reply> read_release(const github::Api& github, const github::Route& route);

}  // namespace hubward::tools::history
