#include "snapshot/recorder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::snapshot {
namespace {

std::string id_in_stage(std::string_view stage) {
  take_until(stage, ' ');
  return std::string(take_until(stage, ' '));
}

bool is_of_submodule(const std::string& stage) { return stage.starts_with("160000"); }

std::vector<git::ConfigEntry> settings_of_branch(std::string_view ref,
                                                 const Repository& repository) {
  std::vector<git::ConfigEntry> settings;
  if (!consume_prefix(ref, "refs/heads/")) return settings;
  std::ranges::copy_if(repository.settings(), std::back_inserter(settings),
                       [section = fmt::format("branch.{}", ref)](const git::ConfigEntry& entry) {
                         return entry.key.substr(0, entry.key.rfind('.')) == section;
                       });
  return settings;
}

}  // namespace

Result<Tracked> Tracked::in(const Repository& repository, const Words& pathspecs) {
  Listing index = TRY(repository.index(pathspecs));
  Tracked tracked{std::move(index)};
  for (Difference& difference : TRY(repository.touched(pathspecs))) {
    tracked.touched.emplace(std::move(difference.path), difference.status);
  }
  // git does not look at these, and yet it overwrites them.
  for (const Listing::Line& line : tracked.index.lines()) {
    if (line.is_assumed_unchanged()) tracked.touched.emplace(line.path, 'M');
  }
  return tracked;
}

Recorder::Recorder(git::GitFolder checkout, Repository repository, ContentWriter& contents,
                   const Deadline& deadline)
    : repository_(std::move(repository)),
      contents_(contents),
      deadline_(deadline),
      part_{.checkout = std::move(checkout)},
      files_(part_.checkout.top, part_.files, contents, deadline),
      git_files_(part_.checkout.own, part_.git_files, contents, deadline) {}

Result<const std::map<std::string, Tip>*> Recorder::tips() {
  if (!tips_) tips_ = TRY(repository_.tips());
  return &*tips_;
}

void Recorder::add_staging(const std::string& path, const Tracked& tracked, bool is_staged) {
  Staging staging = tracked.index.staging_of(path);
  const auto touched = tracked.touched.find(path);
  staging.is_only_intended = touched != tracked.touched.end() && touched->second == 'A';
  for (const std::string& stage : staging.stages) {
    if (is_staged && !is_of_submodule(stage)) needed_objects_.insert(id_in_stage(stage));
  }
  if (!part_.is_whole) part_.index.emplace(path, std::move(staging));
}

Result<> Recorder::add_tracked_file(const std::string& path, const Tracked& tracked) {
  const Staging staging = tracked.index.staging_of(path);
  if (std::ranges::any_of(staging.stages, is_of_submodule)) {
    return part_.is_whole ? files_.add_whole(path) : Result<>();
  }
  const bool is_vouched_for =
      staging.stages.size() == 1 && !staging.is_skipped && !tracked.touched.contains(path);
  return is_vouched_for ? files_.add_indexed(path, id_in_stage(staging.stages.front()))
                        : files_.add_whole(path);
}

Result<> Recorder::add_untracked(const Words& paths,
                                 const std::set<std::string, std::less<>>& ignored) {
  const auto sets_aside = [&](const std::string& path) {
    for (std::string_view above = path; !above.empty(); above = parent_of(above)) {
      if (!ignored.contains(above)) continue;
      ignored_.push_back(path);
      return true;
    }
    return false;
  };
  for (const std::string& path : paths) TRY(files_.add_whole(path, sets_aside));
  return {};
}

void Recorder::add_bystanders(Words paths) {
  std::ranges::move(paths, std::back_inserter(bystanders_));
}

Result<> Recorder::add_if_small(Words paths, bool are_bystanders) {
  // What lies near the top, such as `.env`, goes before the products of a build.
  std::ranges::sort(paths, {}, [](const std::string& path) {
    return std::pair(std::ranges::count(path, '/'), std::string_view(path));
  });
  paths.erase(std::ranges::unique(paths).begin(), paths.end());
  TreeRecorder recorder(part_.checkout.top, part_.files, contents_, deadline_, are_bystanders);
  for (const std::string& path : paths) {
    TRY(deadline_.check());
    const Bulk bulk = recorder.measure(path, small);
    if (!bulk.fits(small) || !bulk.fits(room_) || !contents_.check_room(bulk.bytes)) {
      const std::string reason =
          fmt::format("{}{}", are_bystanders ? "" : "git ignores it, and ",
                      bulk.fits(small) ? "there was no room for it" : "it is large");
      part_.skipped.emplace(path, Omission{reason, are_bystanders});
      continue;
    }
    room_ = {room_.files - bulk.files, room_.bytes - bulk.bytes};
    const Result<> added = recorder.add_whole(path);
    if (added) continue;
    if (!are_bystanders || added.error().interrupted()) return added;
    part_.skipped.emplace(path, Omission{added.error().cause, true});
  }
  return {};
}

Result<> Recorder::add_ref(const std::string& name, bool is_bystander) {
  Ref ref{.settings = settings_of_branch(name, repository_), .is_bystander = is_bystander};
  if (name == "HEAD") {
    ref.value = TRY(repository_.head());
  } else if (const auto* all = TRY(tips()); all->contains(name)) {
    ref.value = all->at(name).id;
  }
  if (!ref.value.empty() && !ref.value.starts_with("refs/")) needed_objects_.insert(ref.value);
  if (!part_.is_whole)
    part_.refs.emplace(name, std::move(ref)).first->second.is_bystander &= is_bystander;
  return {};
}

Result<> Recorder::add_stashes(const Words& ids) {
  part_.stashes = TRY(repository_.stashes());
  std::ranges::copy(ids, std::back_inserter(part_.stash_ids));
  for (const Stash& stash : part_.stashes) {
    if (ids.empty()) part_.stash_ids.push_back(stash.id);
    if (std::ranges::count(part_.stash_ids, stash.id) > 0) needed_objects_.insert(stash.id);
  }
  return {};
}

Result<> Recorder::add_operation() {
  const Path& own = part_.checkout.own;
  const auto is_there = [&](std::string_view name) { return is_present(own / name); };
  if (std::ranges::none_of(signs_of_an_operation, is_there)) return {};
  for (const std::string_view name : operation_files) {
    if (is_there(name)) TRY(git_files_.add_whole(std::string(name)));
  }
  // A rebase that goes on would move its branch, whose reflog then keeps the old commits.
  for (const char* name : {"rebase-merge/head-name", "rebase-apply/head-name"}) {
    const std::string branch(trim(read_file(own / name, 4_KiB).value_or("")));
    if (!TRY(tips())->contains(branch)) continue;
    TRY(add_ref(branch));
    rely_on(part_.refs[branch].value);
  }
  // Giving up may put what was set aside for it on the list of stashes.
  for (const char* name : autostash_files) {
    const std::string id(trim(read_file(own / name, 1_KiB).value_or("")));
    if (!id.empty()) TRY(add_stashes({id}));
  }
  return add_commits_of_operation();
}

Result<> Recorder::add_commits_of_operation() {
  const Path& own = part_.checkout.own;
  std::vector<const char*> names = {"MERGE_HEAD", "CHERRY_PICK_HEAD"};
  std::ranges::copy(autostash_files, std::back_inserter(names));
  for (const char* name : names) {
    const std::string listed = read_file(own / name, 4_KiB).value_or("");
    for (const std::string_view line : split(listed, '\n')) {
      if (std::string id = TRY(repository_.resolve(line)); !id.empty()) {
        needed_objects_.insert(std::move(id));
      }
    }
  }
  return {};
}

Result<> Recorder::add_pack() {
  if (needed_objects_.empty() || !contents_.keeps()) return {};
  std::string revisions = fmt::format("{}\n", fmt::join(needed_objects_, "\n"));
  for (const auto& [name, tip] : *TRY(tips())) {
    if (name != "refs/stash" && !part_.refs.contains(name)) kept_anyway_.push_back(tip.id);
  }
  for (const std::string& id : kept_anyway_) revisions += fmt::format("^{}\n", id);
  const std::string objects = TRY(repository_.git(
      {"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--stdin"},
      {.input = std::move(revisions)}));
  if (objects.empty()) return {};

  // A pack is compressed, so the search for a credential needs the objects themselves.
  Result<> secrecy;
  const auto look = [&](std::string& output) {
    secrecy = contents_.check_secrecy(output, "a commit, a stash or a staged file");
    output.erase(0, output.size() - std::min(output.size(), OwnSecrets::longest));
    return secrecy.has_value();
  };
  TRY(repository_.git({"cat-file", "--batch", "--buffer"}, {.input = objects, .on_output = look}));
  TRY(secrecy);
  const auto fits = [&](const std::string& output) {
    return contents_.check_room(output.size()).has_value();
  };
  const std::string pack = TRY(
      repository_.git({"pack-objects", "--quiet", "--stdout", "--window=0", "--delta-base-offset"},
                      {.input = objects, .on_output = fits, .output_limit = SIZE_MAX}));
  part_.pack = TRY(contents_.add(pack, "a commit"));
  return {};
}

Result<Part> Recorder::finish() && {
  TRY(add_pack());
  TRY(add_if_small(std::move(ignored_), false));
  TRY(add_if_small(std::move(bystanders_), true));
  return std::move(part_);
}

}  // namespace hubward::snapshot
