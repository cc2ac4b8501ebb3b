// Classifies a request to GitHub's API, once the words of gh, curl or wget have been parsed.
#include <ranges>

#include "base/text.hpp"
#include "classify/shell/programs/gh/commands.hpp"

namespace hubward::guard::programs {

classify::ApiRequest request_to(std::string_view address) {
  std::string_view query = address.substr(0, address.find('#'));
  std::string_view path = take_until(query, '?');
  if (const std::size_t scheme = path.find("://"); scheme != std::string_view::npos) {
    path.remove_prefix(std::min(path.find('/', scheme + 3), path.size()));
  }
  return {.path = std::string(path), .query = std::string(query)};
}

std::string_view header_value(Fields headers, std::string_view name) {
  for (const Field& header : headers | std::views::reverse) {
    std::string_view value = header.text;
    if (equal_ignoring_case(trim(take_until(value, ':')), name)) return trim(value);
  }
  return {};
}

void add_request(Classifier& classifier, classify::ApiRequest request, Fields headers,
                 std::string_view host, Span method) {
  const auto add = [&] {
    for (policy::Action& action : classify::classify_request(request)) {
      action.repository = with_host(classifier, host, action.repository);
      const Span words = action.effect == Effect::rest_delete ? method : classifier.span();
      add_classified(classifier, {std::move(action)}, words, Means::api);
    }
  };
  add();
  // GitHub may or may not honour this header, so both methods count.
  const std::string_view other_method = header_value(headers, "x-http-method-override");
  if (other_method.empty() || !equal_ignoring_case(request.method, "post")) return;
  request.method = other_method;
  add();
}

}  // namespace hubward::guard::programs
