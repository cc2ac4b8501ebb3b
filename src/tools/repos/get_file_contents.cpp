#include "tools/api/shared_shapes.hpp"
#include "tools/repos/contents/directory.hpp"
#include "tools/repos/contents/file.hpp"

namespace hubward::tools::get_file_contents {
namespace {

using contents::Entry;
using contents::File;
using contents::Place;

struct Arguments : InRepository {
  std::string path = "/";
  std::string ref;
  std::string sha;
  std::vector<std::string> fields;
  std::optional<std::int64_t> start_line;
  std::optional<std::int64_t> end_line;
  std::optional<std::int64_t> start_column;

  [[nodiscard]] LineRange range() const {
    return {start_line.value_or(1), end_line, start_column.value_or(1)};
  }
};

Json identity(const Entry& entry, std::string_view type) {
  return {{"type", type}, {"path", entry.place.path}, {"sha", string_at(entry.facts, "sha")}};
}

api::Reply submodule(const Entry& entry) {
  Json data = identity(entry, "submodule");
  data["git_url"] = string_at(entry.facts, "submodule_git_url");
  return {.data = std::move(data),
          .notes = {"Its files are in the repository at git_url, at the commit sha."}};
}

/// Says where the link leads and, if GitHub took it for a file, gives that file.
Result<api::Reply> link(const Entry& entry, std::string_view target, const LineRange& range,
                        const api::Context& context) {
  Json data = identity(entry, "symlink");
  data["target"] = target;
  const std::optional<Place> destination = entry.place.through(target);
  if (destination) data["resolved_path"] = destination->path;
  data["content"] = "not_returned";
  if (destination && string_at(entry.facts, "type") == "file") {
    const Entry source = TRY(look_up(context.github, *destination));
    File file = TRY(File::read(context, source, range));
    if (!file.link_target()) {
      data["content"] = "dereferenced_target";
      return std::move(file).reply(std::move(data));
    }
  }
  return api::Reply{.data = std::move(data),
                    .notes = {destination ? "To follow the link, call again with resolved_path."
                                          : "The link leads out of the repository."}};
}

Result<api::Reply> show(const Entry& entry, const Arguments& arguments,
                        const api::Context& context) {
  const LineRange range = arguments.range();
  const std::string_view type = string_at(entry.facts, "type");
  if (member(entry.facts, "submodule_git_url").is_string() || type == "submodule") {
    return submodule(entry);
  }
  if (type == "symlink") return link(entry, string_at(entry.facts, "target"), range, context);
  if (type == "dir") {
    api::Reply reply = TRY(list_directory(context.github, entry, range));
    reply.selection.names = arguments.fields;
    return reply;
  }
  File file = TRY(File::read(context, entry, range));
  if (const auto target = file.link_target()) return link(entry, *target, range, context);
  return std::move(file).reply();
}

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& /*context*/) {
  if (const LineRange range = arguments.range(); range.last.value_or(range.first) < range.first) {
    return fail(ErrorKind::usage, "end_line must not come before start_line");
  }
  if (arguments.path == "/") arguments.path.clear();
  if (!arguments.sha.empty()) arguments.ref = arguments.sha;
  return policy::Actions{{.effect = Effect::read,
                          .repository = arguments.full_name(),
                          .ref = arguments.ref,
                          .paths = {arguments.path}}};
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const Place place{{arguments.owner, arguments.repo}, arguments.ref, arguments.path};
  const Entry entry = TRY(look_up(context.github, place));
  api::Reply reply = TRY(show(entry, arguments, context));
  reply.notes.insert(reply.notes.begin(), entry.notes.begin(), entry.notes.end());
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_file_contents",
       .title = "Read a file or directory",
       .description = "Read a file, or some of its lines, with its blob SHA; or list a directory.",
       .toolset = "repos",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = shapes::no_prose()},
      {owner(), repo(), api::optional("path", &Arguments::path, "", {.form = StringFormat::place}),
       api::optional("ref", &Arguments::ref,
                     "Branch, tag or refs/pull/N/head; else the default branch",
                     {.form = StringFormat::revision}),
       api::optional("sha", &Arguments::sha, "A commit; overrides ref",
                     {.form = StringFormat::revision}),
       api::optional("fields", &Arguments::fields, "Directory entry fields to keep",
                     {.choices = {"type", "name", "path", "size", "sha", "url", "git_url",
                                  "html_url", "download_url"}}),
       api::optional("start_line", &Arguments::start_line, "Or a directory's first entry",
                     a_number),
       api::optional("end_line", &Arguments::end_line, "", a_number),
       api::optional("start_column", &Arguments::start_column, "To continue a cut line",
                     {.minimum = 1, .maximum = LineRange::last_column, .zero_is_absent = true})},
      prepare, run);
}

}  // namespace hubward::tools::get_file_contents
