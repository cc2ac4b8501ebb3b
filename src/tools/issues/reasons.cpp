#include "tools/issues/reasons.hpp"

#include "base/text.hpp"

namespace hubward::tools::issues {
namespace {

api::Binding<Reasons> required_if(bool is_required, api::Binding<Reasons> binding) {
  binding.parameter.required = is_required;
  return binding;
}

}  // namespace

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

api::Binding<Reasons> rationale(bool is_required) {
  api::Limits limits{.max_length = 280, .format = StringFormat::prose};
  if (is_required) limits.min_length = 1;
  return required_if(
      is_required, api::optional("rationale", &Reasons::rationale, "Why, in one sentence", limits));
}

api::Binding<Reasons> confidence(bool is_required) {
  return required_if(is_required, api::optional("confidence", &Reasons::confidence, "",
                                                {.choices = {"LOW", "MEDIUM", "HIGH"}}));
}

api::Binding<Reasons> is_suggestion(bool is_required) {
  return required_if(is_required, api::optional("is_suggestion", &Reasons::is_suggestion,
                                                "Propose it, for a maintainer to accept"));
}

}  // namespace hubward::tools::issues
