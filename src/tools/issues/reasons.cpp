#include "tools/issues/reasons.hpp"

#include "base/text.hpp"

namespace hubward::tools::issues {

Json Reasons::for_graphql(Json object) const {
  if (!rationale.empty()) object["rationale"] = rationale;
  if (!confidence.empty()) object["confidence"] = confidence;
  if (is_suggestion) object["suggest"] = true;
  return object;
}

Json Reasons::for_rest(std::string_view key, const std::string& value) const {
  if (!has_reasons()) return value;
  Json object = for_graphql({{key, value}});
  if (!confidence.empty()) object["confidence"] = lowered(confidence);
  return object;
}

api::Binding<Reasons> rationale() {
  return api::optional("rationale", &Reasons::rationale, "Why, in one sentence",
                       {.max_length = 280, .format = StringFormat::prose});
}

api::Binding<Reasons> confidence() {
  return api::optional("confidence", &Reasons::confidence, "",
                       {.choices = {"LOW", "MEDIUM", "HIGH"}});
}

api::Binding<Reasons> is_suggestion() {
  return api::optional("is_suggestion", &Reasons::is_suggestion,
                       "Propose it, for a maintainer to accept");
}

}  // namespace hubward::tools::issues
