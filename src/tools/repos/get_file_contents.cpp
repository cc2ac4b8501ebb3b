#include <fmt/format.h>

#include "tools/api/shared_shapes.hpp"
#include "tools/repos/contents/contents.hpp"

namespace hubward::tools::get_file_contents {
namespace {

using contents::Blob;
using contents::Entry;
using contents::Location;

struct Arguments : RepoArgs {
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
  return {{"type", type}, {"path", entry.location.path}, {"sha", string_at(entry.metadata, "sha")}};
}

api::Reply submodule(const Entry& entry) {
  Json data = identity(entry, "submodule");
  data["git_url"] = string_at(entry.metadata, "submodule_git_url");
  return {.data = std::move(data),
          .notes = {"Its files are in the repository at git_url, at the commit sha."}};
}

/// Shows `link` as the data of `file`, whose status line becomes a note.
api::Reply behind_link(api::Reply file, Json link) {
  file.pager = [pager = std::move(file.pager), link = std::move(link)](
                   const Json& kept, std::size_t budget) -> Result<api::Page> {
    api::Page page = TRY(pager(kept, budget));
    page.notes.insert(page.notes.begin(),
                      fmt::format("The link leads to this: {}.", string_at(page.data, "")));
    page.data = link;
    return page;
  };
  return file;
}

/// Says where the link leads and, if GitHub took it for a file, gives that file.
Result<api::Reply> link(const Entry& entry, std::string_view target, const LineRange& range,
                        const api::Context& context) {
  Json data = identity(entry, "symlink");
  data["target"] = target;
  const std::optional<Location> destination = entry.location.follow_link(target);
  if (destination) data["resolved_path"] = destination->path;
  data["content"] = "not_returned";
  if (destination && string_at(entry.metadata, "type") == "file") {
    const Entry source = TRY(look_up(context.github, *destination));
    Blob blob = TRY(read_blob(context, source, range));
    if (!blob.link_target) {
      data["content"] = "dereferenced_target";
      return behind_link(std::move(blob.reply), std::move(data));
    }
  }
  return api::Reply{.data = std::move(data),
                    .notes = {destination ? "To follow the link, call again with resolved_path."
                                          : "The link leads out of the repository."}};
}

Result<api::Reply> show(const Entry& entry, const Arguments& args, const api::Context& context) {
  const LineRange range = args.range();
  const std::string_view type = string_at(entry.metadata, "type");
  if (member(entry.metadata, "submodule_git_url").is_string() || type == "submodule") {
    return submodule(entry);
  }
  if (type == "symlink") return link(entry, string_at(entry.metadata, "target"), range, context);
  if (type == "dir") {
    api::Reply reply = TRY(list_directory(context.github, entry, range));
    reply.selection.names = args.fields;
    return reply;
  }
  Blob blob = TRY(read_blob(context, entry, range));
  if (blob.link_target) return link(entry, *blob.link_target, range, context);
  return std::move(blob.reply);
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  if (const LineRange range = args.range(); range.last.value_or(range.first) < range.first) {
    return fail(ErrorKind::usage, "end_line must not come before start_line");
  }
  if (args.path == "/") args.path.clear();
  if (!args.sha.empty()) args.ref = args.sha;
  return policy::Actions{{.effect = Effect::read,
                          .repository = args.full_name(),
                          .ref = args.ref,
                          .paths = {args.path}}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Location location{{args.owner, args.repo}, args.ref, args.path};
  const Entry entry = TRY(look_up(context.github, location));
  api::Reply reply = TRY(show(entry, args, context));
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
       .scopes = {"repo"},
       .items = shapes::no_prose()},
      {owner(), repo(),
       api::optional("path", &Arguments::path, "", {.format = StringFormat::lenient_path}),
       api::optional("ref", &Arguments::ref,
                     "Branch, tag or refs/pull/N/head; else the default branch",
                     {.format = StringFormat::revision}),
       api::optional("sha", &Arguments::sha, "A commit; overrides ref",
                     {.format = StringFormat::revision}),
       api::optional("fields", &Arguments::fields, "Directory entry fields to keep",
                     {.choices = {"type", "name", "path", "size", "sha", "url", "git_url",
                                  "html_url", "download_url"}}),
       api::optional("start_line", &Arguments::start_line, "Or a directory's first entry",
                     positive_int),
       api::optional("end_line", &Arguments::end_line, "", positive_int),
       api::optional("start_column", &Arguments::start_column, "To continue a cut line",
                     {.minimum = 1, .maximum = LineRange::max_column, .zero_is_absent = true})},
      prepare, run);
}

}  // namespace hubward::tools::get_file_contents
