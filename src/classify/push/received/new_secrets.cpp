#include "classify/push/received/new_secrets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classify/push/repository.hpp"
#include "protocols/git/objects.hpp"

namespace hubward::push {
namespace {

constexpr std::size_t max_earlier_blobs = 200;
constexpr std::size_t max_fetched_blob_bytes = 32_MiB;

struct Origin {
  const SentCommit* commit = nullptr;
  const FileChange* change = nullptr;
};

/// Returns those of `ids` that the remote's branches and tags lead to.
Result<std::set<std::string>> published_among(const git::WorkTree& store, const PlannedPush& push,
                                              const std::set<std::string, std::less<>>& ids) {
  std::set<std::string> published;
  if (push.remote_refs.empty() || ids.empty()) return published;
  const auto on_output = [&](std::string& output) {
    const std::size_t end = output.rfind('\n') + 1;
    for (std::string_view id : split(std::string_view(output).substr(0, end), '\n')) {
      consume_prefix(id, "?");
      if (ids.contains(id)) published.emplace(id);
    }
    output.erase(0, end);
    return true;
  };
  TRY(store.runner().run(
      {.arguments = {"rev-list", "--objects", "--no-object-names", "--missing=print", "--stdin"},
       .input = revision_range(push.remote_ids(), {}),
       .on_output = on_output},
      store.deadline));
  return published;
}

/// Lists the blobs that the file's commit replaces or removes, its own earlier versions first.
git::Strings earlier_blobs(const Origin& origin) {
  git::Strings ids = origin.change->earlier_ids;
  for (const FileChange& change : origin.commit->changes) {
    if (!change.after.exists()) std::ranges::copy(change.earlier_ids, std::back_inserter(ids));
  }
  return ids;
}

SentSecret locate(const PackedSecret& secret, const Origin* origin) {
  SentSecret sent{secret.object, "an object that no ref leads to", secret.found.kind,
                  secret.found.is_certain};
  if (secret.type == "tree") sent.location = "the name of a file";
  if (secret.type == "commit" || secret.type == "tag") sent.location = "the message";
  if (origin == nullptr) return sent;
  sent.object = origin->commit->id;
  sent.location = fmt::format("{}:{}", abridged(origin->change->path, 90), secret.found.line);
  return sent;
}

}  // namespace

Result<std::vector<SentSecret>> find_new_secrets(const ObjectStore& store,
                                                 const git::UploadPack& server,
                                                 const PlannedPush& push, const SentCommits& sent,
                                                 std::vector<PackedSecret> found) {
  std::vector<SentSecret> secrets;
  if (found.empty()) return secrets;

  std::map<std::string_view, Origin> origins;
  for (const SentCommit& commit : sent.commits) {
    for (const FileChange& change : commit.changes)
      origins.emplace(change.after.id, Origin{&commit, &change});
  }
  std::set<std::string, std::less<>> ids;
  std::set<std::string> earlier;
  for (const PackedSecret& secret : found) {
    ids.insert(secret.object);
    if (!origins.contains(secret.object)) continue;
    for (const std::string& id : earlier_blobs(origins.at(secret.object))) {
      if (earlier.size() < max_earlier_blobs) earlier.insert(id);
    }
  }
  ids.insert(earlier.begin(), earlier.end());
  const std::set<std::string> published = TRY(published_among(store.git, push, ids));

  // Any value that a published object holds is known to the remote, wherever else it is sent.
  std::set<std::string> known;
  for (const PackedSecret& secret : found) {
    if (published.contains(secret.object)) known.insert(secret.found.value);
  }
  git::Strings readable;
  std::ranges::set_intersection(earlier, published, std::back_inserter(readable));
  const auto compare = [&](std::size_t /*index*/, const git::Object& blob) -> Result<> {
    for (const PackedSecret& secret : found) {
      if (contains(blob.content, secret.found.value)) known.insert(secret.found.value);
    }
    return {};
  };
  // If the earlier versions cannot be read, their secrets count as new.
  if (fetch_missing_blobs(store, server, readable)) {
    std::ignore = git::read_objects(store.git, readable, compare,
                                    [&](std::size_t index) { return readable[index]; });
  }

  std::ranges::partition(
      found, [&](const PackedSecret& secret) { return origins.contains(secret.object); });
  for (const PackedSecret& secret : found) {
    if (!known.insert(secret.found.value).second) continue;
    const auto origin = origins.find(secret.object);
    secrets.push_back(locate(secret, origin != origins.end() ? &origin->second : nullptr));
  }
  return secrets;
}

Result<> fetch_missing_blobs(const ObjectStore& store, const git::UploadPack& server,
                             const git::Strings& ids) {
  if (ids.empty()) return {};
  const std::string listing =
      TRY(store.git.run({"cat-file", "--batch-check=%(objectname)"}, revision_range(ids, {})));
  git::FetchRequest request{.max_bytes = max_fetched_blob_bytes};
  for (std::string_view line : split(listing, '\n')) {
    if (consume_suffix(line, " missing")) request.wants.emplace_back(line);
  }
  return store.fetch(server, request);
}

}  // namespace hubward::push
