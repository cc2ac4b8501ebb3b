// Each client shows its user only one form of error, so a refusal takes the form of its request.
#pragma once

#include "base/redactor.hpp"
#include "classify/github/wire.hpp"
#include "protocols/http/exchange.hpp"

namespace hubward::gateway {

/// Returns redacted text that is safe on a terminal, and that names hubward as its author.
std::string refusal_text(const Error& error, const Redactor& redactor);

http::Response refusal_for(classify::Service service, const Error& error, const Redactor& redactor);

/// Returns the head of a reply of one of git's services, such as "git-upload-pack".
http::Response git_result(std::string_view service, std::string body = {});

}  // namespace hubward::gateway
