// These functions add the effects that depend on an operation's parameters. Each is a `Refinement`,
// and knows the names that REST, GraphQL and gh use for a parameter.
#pragma once

#include "classify/github/operation.hpp"

namespace hubward::classify::refine {

using policy::Actions;

/// Assigning Copilot starts its agent.
void assignees(Actions& actions, const Parameters& parameters);
/// This form of assigning exists for agents, so an id that is not known may be one.
void actors(Actions& actions, const Parameters& parameters);
void review(Actions& actions, const Parameters& parameters);
void merge(Actions& actions, const Parameters& parameters);
void workflow_run(Actions& actions, const Parameters& parameters);
void rerun(Actions& actions, const Parameters& parameters);
void failed_jobs(Actions& actions, const Parameters& parameters);
void pull_merge(Actions& actions, const Parameters& parameters);

void new_ref(Actions& actions, const Parameters& parameters);
void ref_update(Actions& actions, const Parameters& parameters);
void ref_updates(Actions& actions, const Parameters& parameters);
void ref_deletion(Actions& actions, const Parameters& parameters);
void file_commit(Actions& actions, const Parameters& parameters);
void graphql_commit(Actions& actions, const Parameters& parameters);
void fork_sync(Actions& actions, const Parameters& parameters);
void blob(Actions& actions, const Parameters& parameters);
/// The request that later moves a branch shows no paths, so a workflow is noticed here.
void tree(Actions& actions, const Parameters& parameters);

void new_release(Actions& actions, const Parameters& parameters);
void release_edit(Actions& actions, const Parameters& parameters);
void project_edit(Actions& actions, const Parameters& parameters);
/// Anyone who has the address can read even a secret gist.
void gist(Actions& actions, const Parameters& parameters);

void new_repository(Actions& actions, const Parameters& parameters);
void from_template(Actions& actions, const Parameters& parameters);
void fork(Actions& actions, const Parameters& parameters);
void repository_edit(Actions& actions, const Parameters& parameters);

/// A secret or a key is meant to be sent here, so the text is not scanned.
void without_text(Actions& actions, const Parameters& parameters);
/// The operation touches no repository.
void without_actions(Actions& actions, const Parameters& parameters);

}  // namespace hubward::classify::refine
