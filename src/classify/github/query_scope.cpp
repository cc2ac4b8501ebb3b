#include "classify/github/query_scope.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/word_list.hpp"

namespace hubward::classify {
namespace {

using graphql::Selection;

/// On anything inside a repository, these fields lead to more of the same repository.
constexpr std::string_view inner_fields =
    "nodes edges node pageInfo issue issues pullRequest pullRequests issueOrPullRequest comments "
    "comment commentEdge labels label labelable assignable milestone milestones commits commit "
    "files "
    "reviews latestReviews latestOpinionatedReviews pullRequestReview reviewThreads thread "
    "reviewRequests reactionGroups reactions reaction statusCheckRollup contexts checkSuite "
    "checkSuites checkRuns workflowRun workflow annotations checkRunCountsByState "
    "statusContextCountsByState status mergeCommit potentialMergeCommit autoMergeRequest "
    "mergeQueueEntry defaultBranchRef baseRef compare ref refs target object tree entries history "
    "parents "
    "blame ranges authors committer signature branchProtectionRule refUpdateRule releases release "
    "latestRelease releaseAssets tag tagCommit discussions discussion discussionCategories "
    "category "
    "answer replies licenseInfo codeOfConduct primaryLanguage languages repositoryTopics topic "
    "issueTemplates pullRequestTemplates issueType issueTypes subIssuesSummary fundingLinks "
    "contactLinks textMatches highlights lockedRecord unlockedRecord minimizedComment";

/// Outside the repository, these fields only identify a user, a team, a project or a linked item.
constexpr std::string_view identifying_fields =
    "__typename id databaseId login name slug url avatarUrl nameWithOwner number title state oid "
    "nodes edges node cursor pageInfo totalCount hasNextPage hasPreviousPage startCursor endCursor "
    "owner repository organization user project column fieldValueByName optionId isPrivate "
    "visibility viewerPermission defaultBranchRef hasIssuesEnabled hasWikiEnabled sshUrl "
    "description mergeCommitAllowed rebaseMergeAllowed squashMergeAllowed email date resourcePath "
    "closed "
    "team teams clientMutationId";

}  // namespace

bool stays_in_scope(const Selection& field, Position position, const graphql::Document& document) {
  std::vector<std::pair<const std::vector<Selection>*, Position>> pending = {
      {&field.selections, position}};
  std::set<std::pair<std::string_view, Position>> expanded;
  while (!pending.empty()) {
    const auto [selections, at] = pending.back();
    pending.pop_back();
    for (const Selection& one : *selections) {
      if (one.kind == Selection::Kind::inline_fragment) {
        pending.emplace_back(&one.selections, at);
      } else if (one.kind == Selection::Kind::fragment_spread) {
        const auto fragment = document.fragments.find(one.name);
        if (fragment == document.fragments.end()) return false;
        if (expanded.emplace(one.name, at).second) pending.emplace_back(&fragment->second, at);
      } else if (at == Position::inside) {
        pending.emplace_back(&one.selections,
                             is_among(one.name, inner_fields) ? at : Position::outside);
      } else {
        const bool names_other_repository = one.name == "repository" && !one.arguments.empty();
        if (!is_among(one.name, identifying_fields) || names_other_repository) return false;
        pending.emplace_back(&one.selections, at);
      }
    }
  }
  return true;
}

}  // namespace hubward::classify
