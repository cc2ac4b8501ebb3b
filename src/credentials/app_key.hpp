// A GitHub App authenticates with a JSON Web Token that it signs with its key.
#pragma once

#include <chrono>
#include <string_view>

#include "base/result.hpp"
#include "base/secret.hpp"

namespace hubward::credentials {

/// `pem` is an RSA key in PKCS#1 or PKCS#8, whose line breaks may be spelt `\n`.
Result<Secret> sign_as_app(std::string_view app_id, const Secret& pem,
                           std::chrono::system_clock::time_point now);

/// Encodes in RFC 4648's form for URLs, without padding.
std::string base64_url(std::string_view bytes);

}  // namespace hubward::credentials
