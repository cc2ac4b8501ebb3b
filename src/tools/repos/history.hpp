#pragma once

#include "protocols/github/api.hpp"
#include "tools/api/reply.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::history {

/// The shape has `stats` and `files`, or `repository`, where GitHub returns them.
const api::Shape& commit();

/// The shape keeps every field that GitHub returns.
const api::Shape& full_release();

/// Reads the release at `route`, in the shape `full_release`.
Result<api::Reply> read_release(const github::Api& github, const github::Route& route);

}  // namespace hubward::tools::history
