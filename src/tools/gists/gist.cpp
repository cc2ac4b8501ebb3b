#include "tools/gists/gist.hpp"

#include <memory>

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/output/format_arguments.hpp"

namespace hubward::tools::gists {
namespace {

/// GitHub's API returns no more of a file than this.
constexpr std::int64_t max_file_bytes = 1'000'000;

}  // namespace

const api::Shape& gist_shape() {
  static const api::Shape shape = api::Shape{"id",
                                             api::prose("description?"),
                                             "public",
                                             {"owner?", shapes::user()},
                                             "comments",
                                             "html_url",
                                             "git_pull_url?",
                                             "created_at",
                                             "updated_at",
                                             "truncated?"}
                                      .authored_by("owner/login")
                                      .in_repo("owner/login")
                                      .private_if("secret");
  return shape;
}

api::Binding<GistArgs> gist_id() {
  return api::required("gist_id", &GistArgs::id, "", {.format = StringFormat::slug});
}

Json shaped_gist(const Json& gist) {
  static const api::Shape file{"filename",   "type?",     "language?", "size",
                               "truncated?", "encoding?", "content?"};
  Json shown = gist_shape().of(gist);
  if (member(gist, "public") != true) shown["secret"] = true;
  Json& files = shown["files"] = Json::array();
  for (const Json& each : member(gist, "files")) {
    if (each.is_object()) files.push_back(file.of(each));
  }
  return shown;
}

void key_files_by_name(Json& gist) {
  Json files = Json::object();
  for (Json& file : gist["files"]) {
    const std::string name(string_at(file, "filename"));
    files[name] = std::move(file);
  }
  gist["files"] = std::move(files);
}

Json File::request() const {
  Json body;
  if (description) body["description"] = *description;
  body["files"][filename]["content"] = content;
  return body;
}

Result<api::CallPlan> File::plan_write(const std::string& account, std::string headline,
                                       std::optional<std::string> previous) const {
  // GitHub deletes a file that is given no content.
  if (trim(content).empty()) return fail(ErrorKind::usage, "content must not be blank");
  const auto file = std::make_shared<const File>(*this);
  const auto additions = [file, previous = std::move(previous)](const git::AdditionVisitor& visit) {
    return visit(
        {file->filename, !previous, file->content, [&]() -> Result<std::vector<std::string>> {
           return previous ? std::vector{*previous} : std::vector<std::string>();
         }});
  };
  const auto preview = [file, headline = std::move(headline)](const api::Context& /*context*/) {
    Json shown = {{"filename", file->filename}};
    if (file->description) shown["description"] = *file->description;
    shown["content"] = file->content;
    return fmt::format("{}\n{}", headline, api::format_arguments(shown));
  };
  return api::CallPlan{.actions = {{.effect = Effect::publish,
                                    .repository = account,
                                    .visibility = policy::Visibility::public_}},
                       .additions = additions,
                       .preview = preview};
}

api::Binding<File> File::filename_binding() {
  return api::required("filename", &File::filename, "", {.format = StringFormat::phrase});
}

api::Binding<File> File::content_binding() {
  return api::required("content", &File::content, "The whole file",
                       {.max_length = max_file_bytes, .format = StringFormat::text});
}

api::Binding<File> File::description_binding() {
  return api::optional("description", &File::description, "", {.format = StringFormat::prose});
}

api::Reply receipt(const Json& gist) {
  return {.data = {{"id", string_at(gist, "id")}, {"url", string_at(gist, "html_url")}}};
}

}  // namespace hubward::tools::gists
