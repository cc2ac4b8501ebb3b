#include "frontends/gateway/credential_filter.hpp"

#include "base/redactor.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::gateway {
namespace {

/// Each key includes its closing quote.
constexpr std::string_view credential_keys =
    R"(temp_clone_token" temp_download_token" token" access_token" refresh_token" secret" client_secret" webhook_secret" pem" encoded_jit_config")";
constexpr std::size_t max_key_bytes = 32;

}  // namespace

std::string_view CredentialFilter::take_string(std::string_view& piece) {
  std::size_t size = 0;
  while (size < piece.size() && position_ != Position::outside) {
    const char c = piece[size++];
    if (c == '"' && !is_escaped_) position_ = Position::outside;
    is_escaped_ = c == '\\' && !is_escaped_;
  }
  const std::string_view part = piece.substr(0, size);
  piece.remove_prefix(size);
  text_ += part.substr(0, max_key_bytes - text_.size());
  return part;
}

std::string_view CredentialFilter::filter(std::string_view piece) {
  output_.clear();
  while (!piece.empty()) {
    if (position_ == Position::in_string) {
      output_ += take_string(piece);
    } else if (position_ == Position::in_credential) {
      take_string(piece);
      if (position_ == Position::outside)
        output_ += text_ == "\"" ? text_ : std::string(Redactor::marker) + "credential]\"";
    } else {
      const char c = piece.front();
      piece.remove_prefix(1);
      output_ += c;
      if (c == '"') {
        position_ = follows_credential_key_ ? Position::in_credential : Position::in_string;
        text_.clear();
      }
      if (!is_space(c)) follows_credential_key_ = c == ':' && is_among(text_, credential_keys);
    }
  }
  return output_;
}

}  // namespace hubward::gateway
