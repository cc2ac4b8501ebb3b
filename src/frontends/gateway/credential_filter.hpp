// Some replies of the REST API carry a credential, such as the `temp_clone_token` of a private
// repository. This filter replaces their values in JSON that arrives in pieces.
//
// It looks only for the keys, since following every string would slow a long list. Each quote
// within a string is escaped, so a text that quotes such a key does not match.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hubward::gateway {

class CredentialFilter {
 public:
  /// Returns the filtered piece, which is valid until the next call.
  std::string_view filter(std::string_view piece);

 private:
  enum class Position : std::uint8_t { elsewhere, after_key, after_colon, in_value };

  void copy_up_to(std::size_t end);
  /// Reads what follows a credential's key, up to the end of its value or of the piece.
  void read_member();
  void read_value(char c);

  /// This is the piece, after enough of the earlier ones to hold a key.
  std::string text_;
  std::size_t done_ = 0;
  Position position_ = Position::elsewhere;
  bool is_escaped_ = false;
  bool is_value_empty_ = true;
  std::string output_;
};

}  // namespace hubward::gateway
