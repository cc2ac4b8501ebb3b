// Classifies a request to GitHub's API, once the words of gh, curl or wget have been parsed.
#pragma once

#include <string_view>

#include "classify/github/request.hpp"
#include "classify/shell/classifier.hpp"

namespace hubward::guard::programs {

/// Splits a URL, or an endpoint without a host, into `path` and `query`.
classify::ApiRequest request_to(std::string_view address);

/// Returns the value of the last header of that name, or "".
std::string_view header_value(Fields headers, std::string_view name);

/// Adds the request's actions. `host` is its URL or host, and `method` is the span of the words
/// that set the method.
void add_request(Classifier& classifier, classify::ApiRequest request, Fields headers,
                 std::string_view host, Span method);

}  // namespace hubward::guard::programs
