// Some replies of the REST API carry a credential, such as the `temp_clone_token` of a private
// repository. This filter replaces their values in JSON that arrives in pieces.
#pragma once

#include <string>
#include <string_view>

namespace hubward::gateway {

class CredentialFilter {
 public:
  /// Returns the filtered piece, which is valid until the next call.
  std::string_view filter(std::string_view piece);

 private:
  enum class Position : std::uint8_t { outside, in_string, in_credential };

  /// Consumes a part of a string, up to and with its closing quote, and returns that part.
  std::string_view take_string(std::string_view& piece);

  Position position_ = Position::outside;
  bool is_escaped_ = false;
  /// This is the start of the latest string.
  std::string text_;
  bool follows_credential_key_ = false;
  std::string output_;
};

}  // namespace hubward::gateway
