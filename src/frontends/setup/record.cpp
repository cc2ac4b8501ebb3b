#include "frontends/setup/record.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>

#include "frontends/setup/disk.hpp"

namespace hubward::setup {
namespace {

Json serialize(const Edit& edit) {
  Json path = Json::array();
  for (const Key& key : edit.path) std::visit([&](const auto& each) { path.push_back(each); }, key);
  return {{"place", path},
          {"before", edit.before},
          {"after", edit.after},
          {"serves_next", edit.tied_to_next}};
}

Json serialize(const Step& step) {
  Json splices = Json::array();
  for (const auto& [inserted, removed] : step.splices) {
    splices.push_back({{"begin", inserted.begin}, {"end", inserted.end}, {"removed", removed}});
  }
  Json edits = Json::array();
  for (const Edit& edit : step.edits) edits.push_back(serialize(edit));
  return {{"before", step.before}, {"after", step.after}, {"splices", splices}, {"edits", edits}};
}

Json serialize(const Entry& entry) {
  Json steps = Json::array();
  for (const Step& step : entry.steps) steps.push_back(serialize(step));
  return {
      {"part", entry.part}, {"path", entry.path.native()}, {"kind", entry.kind}, {"steps", steps}};
}

// The readers throw the library's exceptions, which `load` catches.

Edit read_edit(const Json& json) {
  Edit edit{.before = json.at("before"),
            .after = json.at("after"),
            .tied_to_next = json.at("serves_next").get<bool>()};
  for (std::size_t index = 0; index == 0 || index < json.at("place").size(); ++index) {
    const Json& key = json.at("place").at(index);
    edit.path.push_back(key.is_string() ? Key(key.get<std::string>()) : key.get<std::size_t>());
  }
  return edit;
}

Step read_step(const Json& json) {
  Step step{json.at("before").get<std::string>(), json.at("after").get<std::string>()};
  for (const Json& splice : json.at("splices")) {
    const Span inserted{splice.at("begin").get<std::size_t>(), splice.at("end").get<std::size_t>()};
    step.splices.push_back({inserted, splice.at("removed").get<std::string>()});
  }
  for (const Json& edit : json.at("edits")) step.edits.push_back(read_edit(edit));
  return step;
}

Record read_record(const Json& json) {
  Record record;
  for (const Json& each : json.at("entries")) {
    Entry& entry = record.entries.emplace_back();
    entry.part = each.at("part").get<std::string>();
    entry.path = each.at("path").get<std::string>();
    entry.kind = each.at("kind").get<std::string>();
    for (const Json& step : each.at("steps")) entry.steps.push_back(read_step(step));
  }
  for (const Json& folder : json.at("folders")) record.folders.emplace(folder.get<std::string>());
  return record;
}

}  // namespace

const Format* Entry::format() const {
  for (const Format* format : {&json_format, &toml_format, &git_format}) {
    if (format->name == kind) return format;
  }
  return nullptr;
}

bool Entry::has_written(const Content& content) const {
  return std::ranges::count(steps, hash_of(content), &Step::after) > 0;
}

Result<Record> Record::load(const config::Folders& folders) {
  const std::string file = file_in(folders);
  const Content text = TRY(read_content(file));
  if (!text) return Record();
  const Json json = parse_json(*text).value_or(Json());
  if (integer_at(json, "version") > version) {
    return fail(ErrorKind::refused, fmt::format("{} was written by a later hubward", file),
                "Use that version.");
  }
  try {
    return read_record(json);
  } catch (const Json::exception&) {
    return fail(ErrorKind::failed, fmt::format("setup's record, {}, is damaged", file),
                "Delete it. What setup has added so far then has to be taken out by hand.");
  }
}

Result<> Record::save(const config::Folders& own_folders) {
  // The cache appears with the first use, and `--purge` should leave nothing of that either.
  for (const Path& own : {own_folders.state, own_folders.cache}) {
    for (Path& folder : missing_folders(own)) folders.insert(std::move(folder));
  }
  Json json = {{"version", version}, {"entries", Json::array()}, {"folders", Json::array()}};
  for (const Entry& entry : entries) json["entries"].push_back(serialize(entry));
  for (const Path& folder : folders) json["folders"].push_back(folder.native());
  return write_content(file_in(own_folders), to_text(json) + '\n');
}

const Entry* Record::find(const Path& path) const {
  const auto found = std::ranges::find(entries, path, &Entry::path);
  return found == entries.end() ? nullptr : &*found;
}

void Record::add(Entry entry) {
  const auto found = std::ranges::find(entries, entry.path, &Entry::path);
  if (found == entries.end()) {
    entries.push_back(std::move(entry));
  } else {
    std::ranges::move(entry.steps, std::back_inserter(found->steps));
  }
}

Result<Descriptor> lock_setup(const config::Folders& folders, const Deadline& deadline) {
  constexpr std::chrono::seconds lock_timeout(10);
  Result<Descriptor> held = lock(TRY(open_file(folders.home, O_RDONLY | O_DIRECTORY)),
                                 LockMode::exclusive, deadline.capped_at(lock_timeout));
  if (held || held.error().kind == ErrorKind::cancelled) return held;
  // NFS locks no folders. Each file is still compared just before it is replaced.
  if (held.error().kind != ErrorKind::timed_out) return Descriptor();
  return fail(ErrorKind::failed, "another hubward setup or uninstall is running",
              "Try again when it has ended.");
}

}  // namespace hubward::setup
