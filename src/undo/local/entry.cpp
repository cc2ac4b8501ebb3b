#include "undo/local/entry.hpp"

#include <charconv>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/word_list.hpp"

namespace hubward::undo::local {
namespace {

std::string_view first_part_of(std::string_view path) { return take_until(path, '/'); }

}  // namespace

File File::from(std::string_view value) {
  File file;
  if (value.empty()) return file;
  file.kind = static_cast<Kind>(value.front());
  const std::string_view mode = take_until(value, ' ').substr(1);
  std::from_chars(mode.begin(), mode.end(), file.mode, 8);
  file.id = value;
  return file;
}

std::string File::value() const {
  return kind == Kind::absent ? "" : fmt::format("{}{:o} {}", static_cast<char>(kind), mode, id);
}

Staging Staging::from(std::string_view value) {
  const std::string_view flags = take_until(value, ',');
  Staging staging{.is_only_intended = contains(flags, 'n'),
                  .is_assumed_unchanged = contains(flags, 'a'),
                  .is_skipped = contains(flags, 's')};
  for (const std::string_view stage : split(value, ',')) staging.stages.emplace_back(stage);
  return staging;
}

std::string Staging::value() const {
  if (stages.empty()) return {};
  return fmt::format("{}{}{},{}", is_only_intended ? "n" : "", is_assumed_unchanged ? "a" : "",
                     is_skipped ? "s" : "", fmt::join(stages, ","));
}

Words Staging::blobs() const {
  Words ids;
  for (std::string_view stage : stages) {
    if (take_until(stage, ' ') != "160000") ids.emplace_back(take_until(stage, ' '));
  }
  return ids;
}

std::string Staging::blob() const {
  Words ids = blobs();
  return ids.size() == 1 && !is_only_intended ? std::move(ids.front()) : "";
}

bool holds_files(Area area) { return area == Area::file || area >= Area::git_file; }

bool is_supporting(const Key& key) {
  return key.area == Area::remote_ref ||
         (key.area == Area::git_file && is_among(key.name, "shallow objects/info/alternates"));
}

bool is_of_operation(const Key& key) {
  return key.area == Area::operation_ref ||
         (key.area == Area::git_file && is_among(first_part_of(key.name), operation_files));
}

bool shows_operation(const Key& key) {
  return is_of_operation(key) &&
         is_among(first_part_of(key.name),
                  "MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply sequencer");
}

bool is_optional_ref(const Key& key) {
  return key.area == Area::remote_ref || (key.area == Area::operation_ref &&
                                          is_among(key.name, "AUTO_MERGE ORIG_HEAD REBASE_HEAD"));
}

bool names_commits(std::string_view git_file) {
  return is_among(git_file.substr(git_file.rfind('/') + 1), "MERGE_HEAD autostash onto orig-head");
}

std::string path_in(std::string_view folder, std::string_view name) {
  return folder.empty() ? std::string(name) : std::string(folder).append("/").append(name);
}

bool lies_in(std::string_view path, std::string_view folder) {
  return folder.empty() || (consume_prefix(path, folder) && (path.empty() || path.front() == '/'));
}

}  // namespace hubward::undo::local
