#include "frontends/watch/event.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/storage.hpp"

namespace hubward::watch {

std::string Event::reference() const {
  constexpr std::size_t short_sha = 7;
  return number != 0 ? fmt::format("#{}", number) : sha.substr(0, short_sha);
}

std::string Event::description() const {
  if (kind == "branch") return "the default branch was rewritten to this";
  if (kind == "review") return fmt::format("review: {}", replace_all(change, "_", " "));
  const bool shows_state = !state.empty() && state != "open" && state != change;
  return fmt::format("{} {}{}{}", change, replace_all(kind, "_", " "), shows_state ? ", " : "",
                     shows_state ? state : "");
}

Json json_of(const Event& event) {
  Json record = {{"id", event.id},
                 {"repository", event.repository},
                 {"private", event.is_private},
                 {"kind", event.kind},
                 {"change", event.change}};
  if (event.number != 0) record["number"] = event.number;
  for (const auto& [name, text] : {std::pair("state", &event.state),
                                   {"sha", &event.sha},
                                   {"url", &event.url},
                                   {"time", &event.time},
                                   {"author", &event.author},
                                   {"title", &event.title}}) {
    if (!text->empty()) record[name] = *text;
  }
  if (event.is_enriched) record.update({{"labels", event.labels}, {"preview", event.preview}});
  if (event.is_withheld) record["withheld"] = true;
  return record;
}

Event event_from(const Json& record) {
  const auto text = std::bind_front(enforce::text_at, std::cref(record));
  return {.id = text("id"),
          .repository = text("repository"),
          .is_private = member(record, "private") == true,
          .kind = text("kind"),
          .change = text("change"),
          .number = integer_at(record, "number").value_or(0),
          .state = text("state"),
          .sha = text("sha"),
          .url = text("url"),
          .time = text("time"),
          .author = text("author"),
          .title = text("title"),
          .is_enriched = record.contains("preview"),
          .labels = strings_in(member(record, "labels")),
          .preview = text("preview"),
          .is_withheld = member(record, "withheld") == true};
}

}  // namespace hubward::watch
