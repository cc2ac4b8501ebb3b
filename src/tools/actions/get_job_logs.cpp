#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/actions/job_log.hpp"
#include "tools/actions/runs.hpp"

namespace hubward::tools::get_job_logs {
namespace {

/// With more jobs, each job's share of the result would be too small to be useful.
constexpr std::size_t max_jobs = 20;
constexpr std::int64_t default_lines = 500;

struct Arguments : RepoArgs {
  std::int64_t job_id = 0;
  std::int64_t run_id = 0;
  bool failed_only = false;
  bool return_content = false;
  std::optional<std::int64_t> tail_lines;
  std::optional<std::int64_t> start_line;
};

/// One job's part of the result.
struct Entry {
  Json data;
  /// The layout is set only if `data` holds a log's text.
  std::optional<job_log::Layout> layout;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  if (args.failed_only ? args.run_id == 0 : args.job_id == 0) {
    return fail(ErrorKind::usage, "either job_id is required, or run_id with failed_only");
  }
  if (args.start_line && args.failed_only) {
    return fail(ErrorKind::usage, "start_line is for one job", "Give job_id, without failed_only.");
  }
  args.return_content |= args.start_line.has_value();
  return repo_action<Effect::read>(args, context);
}

bool has_failed(const Json& job_or_step) {
  const std::string_view conclusion = string_at(job_or_step, "conclusion");
  return conclusion == "failure" || conclusion == "timed_out";
}

/// A step that the job's time limit has stopped counts as cancelled.
Json failed_step_of(const Json& job) {
  for (const Json& step : member(job, "steps")) {
    if (has_failed(step) || string_at(step, "conclusion") == "cancelled") return step;
  }
  return {};
}

Json job_summary(const Json& job) {
  Json data = {{"job_id", member(job, "id")}, {"job_name", member(job, "name")}};
  if (const Json step = failed_step_of(job); !step.is_null()) {
    data["failed_step"] = {{"number", member(step, "number")}, {"name", member(step, "name")}};
  }
  return data;
}

Result<Entry> read_log(const Arguments& args, const api::Context& context, const Json& job,
                       std::size_t budget) {
  const github::Route route =
      args.route() / "actions" / "jobs" / integer_at(job, "id").value_or(0) / "logs";
  Json data = job_summary(job);
  if (!args.return_content) {
    const std::string link = TRY(context.github.download_url(route));
    data["logs_url"] = link;
    data["message"] = "The link lasts about a minute. With return_content, you get the text.";
    return Entry{std::move(data)};
  }
  std::int64_t lines = args.tail_lines.value_or(default_lines);
  if (const std::int64_t window = context.settings.content_window_lines; window > 0)
    lines = std::min(lines, window);
  job_log::Reader reader({.lines = lines,
                          .bytes = budget,
                          .start = args.start_line,
                          .failed_step = failed_step_of(job)});
  TRY(context.github.stream(route, github::HttpRequest().media_type, [&](std::string_view chunk) {
    context.progress("Reading the log");
    reader.feed(chunk);
    return true;
  }));
  job_log::LogBuffer buffer = reader.finish();
  if (args.start_line > buffer.layout.total_lines) {
    const auto lines = static_cast<std::size_t>(buffer.layout.total_lines);
    return fail(ErrorKind::usage, fmt::format("the log has only {}", pluralize(lines, "line")));
  }
  buffer.layout.shows_only_failure = !args.tail_lines && !args.start_line;
  data["original_length"] = buffer.layout.total_lines;
  data["logs_content"] = std::move(buffer.texts);
  return Entry{std::move(data), std::move(buffer.layout)};
}

/// Replaces the buffered text with the lines to show. Returns whether any lines are left out.
bool apply_excerpt(Json& entry, const job_log::Layout& layout, std::size_t budget) {
  job_log::LogExcerpt shown = layout.excerpt(entry["logs_content"], budget);
  entry["logs_content"] = std::move(shown.text);
  Json ranges = Json::array();
  std::int64_t count = 0;
  for (const auto& [first, last] : shown.ranges) {
    ranges.push_back({first, last});
    count += last - first + 1;
  }
  entry["lines_shown"] = std::move(ranges);
  return count < layout.total_lines;
}

api::Pager log_pager(std::vector<std::optional<job_log::Layout>> layouts) {
  return
      [layouts = std::move(layouts)](const Json& whole, std::size_t budget) -> Result<api::Page> {
        api::Page page{whole};
        bool is_cut = false;
        for (std::size_t index = 0; const std::optional<job_log::Layout>& layout : layouts) {
          Json& entry = whole.contains("logs") ? page.data["logs"][index++] : page.data;
          if (!layout || !apply_excerpt(entry, *layout, budget / layouts.size())) continue;
          is_cut |= !layout->reads_forward;
          if (!layout->reads_forward) continue;
          const auto last = entry["lines_shown"].at(0).at(1).get<std::int64_t>();
          if (last < layout->total_lines)
            page.note_next("The log goes on", {{"start_line", last + 1}});
        }
        if (is_cut) page.notes.emplace_back("For other lines, call with job_id and start_line.");
        return page;
      };
}

Result<api::Reply> read_one_job(const Arguments& args, const api::Context& context) {
  const Json job = TRY(context.github.get(args.route() / "actions" / "jobs" / args.job_id));
  const Json authors =
      TRY(runs::fetch_authors(args, integer_at(job, "run_id").value_or(0), context));
  Entry entry =
      TRY(read_log(args, context, job, static_cast<std::size_t>(context.settings.result_bytes)));
  entry.data.update(authors);
  return api::Reply{.data = std::move(entry.data), .pager = log_pager({std::move(entry.layout)})};
}

struct Jobs {
  std::size_t total = 0;
  std::vector<Json> failed;
};

Result<Jobs> list_jobs(const Arguments& args, const api::Context& context) {
  static const api::Shape shape{{"jobs", runs::job_shape()}};
  const github::Route route = (runs::run_route(args, args.run_id) / "jobs")
                                  .with("filter", "latest")
                                  .with("per_page", github::max_page_size);
  Jobs jobs;
  for (int page = 1; page <= github::max_pages; ++page) {
    const github::FetchedPage found =
        TRY(context.github.fetch(route.with("page", page), std::cref(shape)));
    const Json& listed = member(found.body, "jobs");
    jobs.total += listed.size();
    std::ranges::copy_if(listed, std::back_inserter(jobs.failed), has_failed);
    if (!found.has_next()) break;
  }
  return jobs;
}

Result<api::Reply> read_failed_jobs(const Arguments& args, const api::Context& context) {
  auto [listed, authors] =
      in_parallel([&] { return list_jobs(args, context); },
                  [&] { return runs::fetch_authors(args, args.run_id, context); });
  const Jobs jobs = TRY(std::move(listed));
  if (!authors) return fail(authors.error());

  std::vector<std::size_t> indices(std::min(jobs.failed.size(), max_jobs));
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<Result<Entry>> entries(indices.size());
  for_each_in_parallel(indices, [&](std::size_t index) {
    const auto budget = static_cast<std::size_t>(context.settings.result_bytes) / indices.size();
    entries[index] = read_log(args, context, jobs.failed[index], budget);
  });

  Json logs = Json::array();
  std::vector<std::optional<job_log::Layout>> layouts;
  for (const std::size_t index : indices) {
    Result<Entry>& entry = entries[index];
    if (!entry && entry.error().interrupted()) return fail(entry.error());
    logs.push_back(entry ? std::move(entry->data) : job_summary(jobs.failed[index]));
    if (!entry) logs.back()["error"] = entry.error().text();
    layouts.push_back(entry ? std::move(entry->layout) : std::nullopt);
  }
  api::Reply reply{.data = {{"message", fmt::format("{} of {} failed.", jobs.failed.size(),
                                                    pluralize(jobs.total, "job"))},
                            {"run_id", args.run_id},
                            {"total_jobs", jobs.total},
                            {"failed_jobs", jobs.failed.size()},
                            {"logs", std::move(logs)},
                            {"return_format",
                             {{"content", args.return_content}, {"urls", !args.return_content}}}},
                   .pager = log_pager(std::move(layouts))};
  reply.data.update(*authors);
  if (jobs.failed.size() > max_jobs) {
    reply.notes.push_back(fmt::format(
        "These are the first {} failed jobs. actions_list gives the ids of the others.", max_jobs));
  }
  return reply;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  return args.failed_only ? read_failed_jobs(args, context) : read_one_job(args, context);
}

std::vector<api::ItemSpec> items() {
  api::ItemSpec result;
  for (const std::string entry : {"", "logs/"}) {
    result.texts.push_back({entry + "job_name", api::TextKind::phrase});
    result.texts.push_back({entry + "failed_step/name", api::TextKind::phrase});
    result.texts.push_back({entry + "logs_content", api::TextKind::code});
  }
  result.texts.push_back({"logs/error", api::TextKind::phrase});
  return runs::by_both_authors({std::move(result)});
}

}  // namespace

api::Tool tool() {
  api::Binding<Arguments> tail_lines =
      api::optional("tail_lines", &Arguments::tail_lines,
                    "The most lines of each log. Give it for more than the failure", positive_int);
  tail_lines.parameter.default_value = default_lines;
  return api::declare(
      {.name = "get_job_logs",
       .title = "Read job logs",
       .description = "Read the log of a GitHub Actions job, or of each failed job in a run. It "
                      "starts at the failure.",
       .toolset = "actions",
       .scopes = {"repo"},
       .time_limit = std::chrono::minutes(5),
       .items = items()},
      {owner(), repo(), api::optional("job_id", &Arguments::job_id, "", positive_int),
       api::optional("run_id", &Arguments::run_id, "With failed_only", positive_int),
       api::optional("failed_only", &Arguments::failed_only, "All failed jobs of run_id"),
       api::optional("return_content", &Arguments::return_content, "The text, instead of a link"),
       std::move(tail_lines),
       api::optional("start_line", &Arguments::start_line, "Read on from this line instead",
                     positive_int)},
      prepare, run);
}

}  // namespace hubward::tools::get_job_logs
