#include "codesearch/clone/clone.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "base/json.hpp"

namespace hubward::clone {

Result<Record> CloneFolder::read_record() const {
  const Json stored = parse_json(read_file(record_file(), 1_MiB).value_or("")).value_or(Json());
  if (integer_at(stored, "version") > Record::format) {
    return fail(ErrorKind::refused,
                fmt::format("a later hubward made the clone in {}", root.native()),
                "Upgrade hubward, or delete that folder.");
  }
  const auto id_at = [&stored](std::string_view key) {
    const std::string_view id = string_at(stored, key);
    return std::string(git::is_object_id(id) ? id : "");
  };
  return Record{.source = std::string(string_at(stored, "source")),
                .commit = id_at("commit"),
                .branch = std::string(string_at(stored, "branch")),
                .subject = std::string(string_at(stored, "subject")),
                .complete = member(stored, "complete") == true && !id_at("commit").empty(),
                .previous_commit = id_at("earlier")};
}

Result<> CloneFolder::write_record(const Record& record) const {
  const std::string text = to_text({{"version", Record::format},
                                    {"source", record.source},
                                    {"commit", record.commit},
                                    {"branch", record.branch},
                                    {"subject", record.subject},
                                    {"complete", record.complete},
                                    {"earlier", record.previous_commit}});
  if (is_ours()) return replace_file(record_file(), text);

  const Path temp = own_folder().concat(".new");
  TRY(create_folders(temp));
  TRY(replace_file(temp / record_file().filename(), text));
  if (rename(temp.c_str(), own_folder().c_str()) != 0) {
    return fail_with_errno("create", own_folder().native());
  }
  return {};
}

Result<Descriptor> CloneFolder::lock_for_update(const Deadline& deadline,
                                                const Notify& progress) const {
  const auto attempt = [&]() -> Result<Descriptor> {
    TRY(create_folders(root));
    return lock_folder(root, LockMode::exclusive, deadline,
                       [&progress] { progress("Waiting for another update of the clone"); });
  };
  Result<Descriptor> locked = attempt();
  // Whoever had the lock may have evicted the clone.
  if (!locked && locked.error().kind == ErrorKind::not_found) return attempt();
  return locked;
}

Result<Descriptor> CloneFolder::lock_tree(LockMode locking, const Deadline& deadline) const {
  // Everyone takes this outer lock first, and the updater holds it until the readers have left.
  // Otherwise overlapping readers could starve the updater.
  const Descriptor turnstile = TRY(lock_folder(git_folder(), LockMode::exclusive, deadline));
  return lock_folder(own_folder(), locking, deadline);
}

Failure refuse_size(std::string_view repository, std::size_t limit) {
  return fail(ErrorKind::refused,
              fmt::format("repository too large: {} is past the limit of {}", repository,
                          format_size(limit)),
              "get_file_contents and search_code need no clone. The user can raise "
              "checkout.max_repository_mib.");
}

}  // namespace hubward::clone
