#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "tools/api/declare.hpp"

namespace hubward::tools {

/// A call may have to wait for a large repository's first clone.
inline constexpr std::chrono::minutes clone_timeout{10};

api::Binding<api::RepoRef> clone_repo();
api::Binding<api::RepoRef> clone_ref();

/// Also normalises `repo_ref`, so that the call reads exactly what the policy has checked.
Result<policy::Actions> clone_read(api::RepoRef& repo_ref, const api::Context& context,
                                   std::vector<std::string> paths = {});

struct OpenClone {
  api::CloneRegistry::CodebasePtr codebase;
  clone::LockedTree tree;
};

Result<OpenClone> open_clone(const api::RepoRef& repo_ref, const api::Context& context);
Result<clone::Record> pull_clone(const api::RepoRef& repo_ref, const api::Context& context);

}  // namespace hubward::tools
